namespace UnityEngine
{
    public partial struct Hash128
    {
        internal string Text;

        public static Hash128 Compute(string data) => new Hash128 { Text = data };
    }
}
