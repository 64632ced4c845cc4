using UnityEngine;

namespace Meshwright
{
    /// <summary>Lines that were imported from a file.</summary>
    [PreferBinarySerialization]
    [Icon(PackagePaths.Icons + "Streamlines.png")]
    [ManualPage("formats")]
    public sealed class LineAsset : DataAsset
    {
        [SerializeField]
        [HideInInspector]
        private LineSet lines = new LineSet();

        public LineSet Lines
        {
            get => lines;
            set
            {
                lines = value;
                OnValidate();
            }
        }
    }
}
