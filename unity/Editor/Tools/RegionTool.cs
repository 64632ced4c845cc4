using UnityEditor.EditorTools;

namespace Meshwright.Editor
{
    /// <summary>Draws and reshapes the regions of a <see cref="RegionMesh"/>.</summary>
    [EditorTool(Name, typeof(RegionMesh))]
    internal sealed class RegionTool : PointTool
    {
        public const string Name = "Edit Regions";

        /// <summary>The tool, while it is on.</summary>
        public static RegionTool Active { get; private set; }

        protected override string Title => Name;

        public override void OnActivated() => Active = this;

        public override void OnWillBeDeactivated()
        {
            Active = null;
            if (target != null && Edits?.OpenRing != null)
            {
                Refresh();
                Edits.FinishRing();
            }
        }

        /// <summary>Makes the next click start a region, even on a neighbour's point or edge.</summary>
        public void StartRegion()
        {
            Refresh();
            Edits.StartRing();
        }

        protected override PointSource CreateSource() => new RegionPointSource((RegionMesh)target);
    }
}
