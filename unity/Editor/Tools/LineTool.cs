using UnityEditor.EditorTools;

namespace Meshwright.Editor
{
    /// <summary>Edits the samples of a <see cref="LineGraphic"/>.</summary>
    [EditorTool(Name, typeof(LineGraphic))]
    internal sealed class LineTool : PointTool
    {
        public const string Name = "Edit Points";

        protected override string Title => Name;

        /// <summary>
        /// A graph with an error has no scales, and a rectangle with no area shows every sample in one place.
        /// </summary>
        public static bool CanEdit(LineGraphic line) =>
            line.Error == null
                && (!line.Relative || line.rectTransform.rect.width * line.rectTransform.rect.height != 0);

        public override bool IsAvailable() => target is LineGraphic line && CanEdit(line);

        protected override PointSource CreateSource() => new LinePointSource((LineGraphic)target);
    }
}
