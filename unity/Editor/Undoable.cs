using System;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    internal static class Undoable
    {
        /// <summary>Makes a change that can be undone, and that a prefab instance keeps.</summary>
        public static void Change(Component owner, string name, Action change)
        {
            Undo.RecordObject(owner, name);
            change();
            PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
        }
    }
}
