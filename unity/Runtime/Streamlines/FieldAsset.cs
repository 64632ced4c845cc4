using UnityEngine;

namespace Meshwright
{
    /// <summary>A vector field that was imported from a file.</summary>
    [PreferBinarySerialization]
    [Icon(PackagePaths.Icons + "Field.png")]
    [ManualPage("flow")]
    public sealed class FieldAsset : DataAsset
    {
        [SerializeField]
        [HideInInspector]
        private VectorField grid = new VectorField();

        public VectorField Field
        {
            get => grid;
            set
            {
                grid = value;
                OnValidate();
            }
        }
    }
}
