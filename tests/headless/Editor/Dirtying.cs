namespace UnityEditor
{
    public partial class EditorUtility
    {
        internal static UnityEngine.Object LastDirtied;

        public static void SetDirty(UnityEngine.Object target) => LastDirtied = target;
    }
}
