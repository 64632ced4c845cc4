namespace Meshwright
{
    /// <summary>A component that the inspector can tell what kind of edit its OnValidate is for.</summary>
    internal interface IColorEditable
    {
        /// <summary>
        /// True while the inspector applies an edit of nothing but colours. SetDirty then asks only for a recolour.
        /// </summary>
        bool IsEditingColors { get; set; }
    }
}
