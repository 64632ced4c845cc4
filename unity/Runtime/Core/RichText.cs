namespace Meshwright
{
    internal static class RichText
    {
        /// <summary>
        /// A message can quote a user's file, whose angle brackets the console would read as markup. A zero-width space
        /// after each keeps it from opening a tag.
        /// </summary>
        public static string Escape(string message) => message.Replace("<", "<\u200b");
    }
}
