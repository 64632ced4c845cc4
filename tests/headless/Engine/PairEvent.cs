namespace UnityEngine.Events
{
    public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);

    [System.Serializable]
    public partial class UnityEvent<T0, T1>
    {
        private UnityAction<T0, T1> listeners;

        public void AddListener(UnityAction<T0, T1> call) => listeners += call;
        public void Invoke(T0 arg0, T1 arg1) => listeners?.Invoke(arg0, arg1);
    }
}
