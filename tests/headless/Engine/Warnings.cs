namespace UnityEngine
{
    public partial class Debug
    {
        public static void LogWarning(object message, Object context) => Log("Warning: " + message);
    }
}
