using System.Collections.Generic;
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

        /// <summary>
        /// The component is disabled and not removed. Enabling it goes back to editing, and disabling it to the bake.
        /// </summary>
        public static void Bake(MeshwrightMesh component, string path)
        {
            component.Refresh();
            if (component.Error != null || component.Meshes.All(mesh => mesh.vertexCount == 0))
            {
                EditorUtility.DisplayDialog(UndoName, component.Error ?? "There is no mesh to bake.", "OK");
                return;
            }

            Mesh[] meshes = SaveMeshes(component, path);
            if (!component.TryGetComponent(out BakedMeshes baked))
            {
                baked = Undo.AddComponent<BakedMeshes>(component.gameObject);
            }

            List<MeshFilter> filters = FitChildren(component, baked, meshes);
            Component[] changed = filters.SelectMany(MeshHolders).Append(baked).Append(component).ToArray();
            foreach (Component target in changed)
            {
                Undo.RecordObject(target, UndoName);
            }

            baked.Filters.Clear();
            baked.Filters.AddRange(filters);
            baked.Meshes.Clear();
            baked.Meshes.AddRange(meshes);
            baked.Materials.Clear();
            baked.Materials.AddRange(Enumerable.Range(0, meshes[0].subMeshCount).Select(component.SuppliedMaterialOf));
            component.enabled = false;
            baked.Show();
            foreach (Component target in changed)
            {
                PrefabUtility.RecordPrefabInstancePropertyModifications(target);
            }
        }

        private static Mesh[] SaveMeshes(MeshwrightMesh component, string path)
        {
            var baked = new Mesh[component.Meshes.Count];
            for (int i = 0; i < baked.Length; i++)
            {
                baked[i] = Object.Instantiate(component.Meshes[i]);
                baked[i].hideFlags = HideFlags.None;
                baked[i].name = i == 0 ? component.name : component.Output.Parts[i - 1].name;

                // Hairlines have no surface, and ribbons keep their directions in the lightmap's channel.
                if (baked[i].vertexCount > 0 && (i == 0 || component.Output.Parts[i - 1].Overlay == null)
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
            return baked;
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

        /// <summary>The object's own filter, then a child's for each other mesh. Those of the last bake are used again.</summary>
        private static List<MeshFilter> FitChildren(MeshwrightMesh component, BakedMeshes baked, Mesh[] meshes)
        {
            var filters = new List<MeshFilter> { component.GetComponent<MeshFilter>() };
            foreach (MeshFilter child in baked.Filters.Skip(1).Where(child => child != null))
            {
                // A child that belongs to a prefab cannot be destroyed, so it stays, empty.
                if (filters.Count < meshes.Length || PrefabUtility.IsPartOfPrefabInstance(child))
                {
                    filters.Add(child);
                }
                else
                {
                    Undo.DestroyObjectImmediate(child.gameObject);
                }
            }

            for (int i = 1; i < meshes.Length; i++)
            {
                if (i == filters.Count)
                {
                    filters.Add(AddChild(component));
                }

                Imitate(component.Output.Parts[i - 1].gameObject, filters[i].gameObject);
            }

            return filters;
        }

        private static MeshFilter AddChild(MeshwrightMesh component)
        {
            var child = new GameObject("Part", typeof(MeshFilter), typeof(MeshRenderer));
            GameObjectUtility.SetParentAndAlign(child, component.gameObject);
            child.isStatic = component.gameObject.isStatic;
            Undo.RegisterCreatedObjectUndo(child, UndoName);
            return child.GetComponent<MeshFilter>();
        }

        /// <summary>Gives a baked child the name and the settings of the generated one that it replaces.</summary>
        private static void Imitate(GameObject part, GameObject child)
        {
            Undo.RecordObject(child, UndoName);
            child.name = part.name;
            PrefabUtility.RecordPrefabInstancePropertyModifications(child);
            CopySettings<MeshRenderer>(part, child);
#if MESHWRIGHT_PHYSICS
            CopySettings<MeshCollider>(part, child);
#endif
        }

        private static void CopySettings<T>(GameObject part, GameObject child)
            where T : Component
        {
            if (!part.TryGetComponent(out T model))
            {
                return;
            }

            T copy = child.TryGetComponent(out T existing) ? existing : Undo.AddComponent<T>(child);
            Undo.RecordObject(copy, UndoName);
            EditorUtility.CopySerialized(model, copy);

            // The flags that keep a generated part out of the scene's file were copied too.
            copy.hideFlags = HideFlags.None;
            PrefabUtility.RecordPrefabInstancePropertyModifications(copy);
        }

        private static IEnumerable<Component> MeshHolders(MeshFilter filter)
        {
            yield return filter;
#if MESHWRIGHT_PHYSICS
            if (filter.TryGetComponent(out MeshCollider collider))
            {
                yield return collider;
            }
#endif
        }
    }
}
