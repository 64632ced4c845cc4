using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>An imported file. Components notice when it is imported again.</summary>
    public abstract class DataAsset : ScriptableObject
    {
        /// <summary>Raised when any asset has a new revision or is unloaded, for what does not look in every frame.</summary>
        internal static event Action AnyRevised;

        /// <summary>A new object each time that the contents may have changed.</summary>
        internal object Revision { get; private set; }

        protected void OnEnable() => Revise();

        protected void OnValidate() => Revise();

        protected void OnDisable() => Revise();

        private void Revise()
        {
            Revision = new object();
            AnyRevised?.Invoke();
        }
    }
}
