using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright.Editor
{
    /// <summary>Turns a component's meshes into an asset that the scene uses in its place.</summary>
    internal static class Baker
    {
        private const string UndoName = "Bake to Asset";

        /// <summary>The component is disabled and not removed, so enabling it again goes back to editing.</summary>
        public static void Bake(MeshwrightMesh component, string path)
        {
            component.Refresh();
            var baked = new Mesh[component.Meshes.Count];
            var names = new string[baked.Length];
            for (int i = 0; i < baked.Length; i++)
            {
                baked[i] = Object.Instantiate(component.Meshes[i]);
                baked[i].hideFlags = HideFlags.None;
                baked[i].name = names[i] = i == 0 ? component.name : component.Output.Parts[i - 1].name;

                // Hairlines have no surface, and ribbons keep their directions in the lightmap's channel.
                if (baked[i].vertexCount > 0
                    && !(component is StreamlineMesh lines && lines.Style.shape != LineShape.Tubes))
                {
                    AddLightmapUVs(baked[i]);
                }

                if (i == 0)
                {
                    AssetDatabase.CreateAsset(baked[i], path);
                }
                else
                {
                    AssetDatabase.AddObjectToAsset(baked[i], baked[0]);
                }
            }

            AssetDatabase.SaveAssets();
            Undo.RecordObject(component, UndoName);
            component.enabled = false;
            for (int i = 0; i < baked.Length; i++)
            {
                Show(i == 0 ? component.gameObject : AddChild(component, names[i]), baked[i]);
            }
        }

        private static void AddLightmapUVs(Mesh mesh)
        {
            // Unwrapping splits vertices, which can pass what 16 bits reach. Changing the format empties the indices.
            if (mesh.vertexCount > ushort.MaxValue / 6)
            {
                int[][] submeshes =
                    Enumerable.Range(0, mesh.subMeshCount).Select(submesh => mesh.GetTriangles(submesh)).ToArray();
                mesh.indexFormat = IndexFormat.UInt32;
                mesh.subMeshCount = submeshes.Length;
                for (int i = 0; i < submeshes.Length; i++)
                {
                    mesh.SetTriangles(submeshes[i], i);
                }
            }

            Unwrapping.GenerateSecondaryUVSet(mesh);
        }

        private static GameObject AddChild(MeshwrightMesh component, string name)
        {
            var child = new GameObject(name, typeof(MeshFilter), typeof(MeshRenderer));
            GameObjectUtility.SetParentAndAlign(child, component.gameObject);
            child.GetComponent<MeshRenderer>().sharedMaterial = component.GetComponent<MeshRenderer>().sharedMaterial;
#if MESHWRIGHT_PHYSICS
            if (component.TryGetComponent(out MeshCollider _))
            {
                child.AddComponent<MeshCollider>();
            }
#endif
            Undo.RegisterCreatedObjectUndo(child, UndoName);
            return child;
        }

        private static void Show(GameObject target, Mesh mesh)
        {
            Undo.RecordObject(target.GetComponent<MeshFilter>(), UndoName);
            target.GetComponent<MeshFilter>().sharedMesh = mesh;
#if MESHWRIGHT_PHYSICS
            if (target.TryGetComponent(out MeshCollider collider) && mesh.vertexCount > 0
                && mesh.GetTopology(0) == MeshTopology.Triangles)
            {
                Undo.RecordObject(collider, UndoName);
                collider.sharedMesh = mesh;
            }
#endif
        }
    }
}
