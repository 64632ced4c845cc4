using UnityEngine;

namespace Meshwright
{
    /// <summary>An imported file. Components notice when it is imported again.</summary>
    public abstract class DataAsset : ScriptableObject
    {
        /// <summary>A new object each time that the contents may have changed.</summary>
        internal object Revision { get; private set; }

        protected void OnEnable() => Revision = new object();

        protected void OnValidate() => Revision = new object();
    }
}
