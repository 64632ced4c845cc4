using System.Collections.Generic;
using Headless;
using UnityEngine;

namespace UnityEditor.AssetImporters
{
    public partial class AssetImportContext
    {
        /// <summary>The other files whose change would cause another import.</summary>
        internal List<string> Sources { get; } = new List<string>();

        internal IEnumerable<Object> Added => added;

        public void DependsOnSourceAsset(string path)
        {
            Engine.Require(!string.IsNullOrEmpty(path), "a dependency has no path");
            Sources.Add(path);
        }
    }
}
