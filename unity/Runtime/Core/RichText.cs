namespace Meshwright
{
    internal static class RichText
    {
        /// <summary>
        /// A message can quote a user's file, whose angle brackets the console would read as markup. A zero-width space
        /// after each keeps it from opening a tag.
        /// </summary>
        public static string Escape(string message) => message.Replace("<", "<\u200b");

        /// <summary>The same for a label, where TextMeshPro would also read the \t of a name such as \theta as a tab.</summary>
        public static string EscapeForLabel(string name) => Escape(name).Replace("\\", "\\\u200b");
    }
}
