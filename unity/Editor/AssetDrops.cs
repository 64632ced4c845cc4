using System;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace Meshwright.Editor
{
    /// <summary>
    /// Makes a component for each imported file that is dragged into the Scene view or the Hierarchy.
    /// </summary>
    internal static class AssetDrops
    {
        [InitializeOnLoadMethod]
        internal static void Register()
        {
#if UNITY_6000_3_OR_NEWER
            DragAndDrop.AddDropHandlerV2(DropInScene);
            DragAndDrop.AddDropHandlerV2((EntityId row, HierarchyDropFlags flags, Transform parent, bool perform) =>
                DropInHierarchy(EditorUtility.EntityIdToObject(row) as GameObject, flags, parent, perform));
#else
            DragAndDrop.AddDropHandler(DropInScene);
            DragAndDrop.AddDropHandler((int row, HierarchyDropFlags flags, Transform parent, bool perform) =>
                DropInHierarchy(EditorUtility.InstanceIDToObject(row) as GameObject, flags, parent, perform));
#endif
        }

        // What Unity calls the world position is the view's pivot, and its viewport position is in screen points.
        private static DragAndDropVisualMode DropInScene(
            Object dropUpon, Vector3 pivot, Vector2 pointer, Transform parent, bool perform)
        {
            if (!HoldsOnlyFiles())
            {
                return DragAndDropVisualMode.None;
            }

            if (perform)
            {
                Vector3 position = PlaceUnder(pointer) ?? pivot;
                var placement = new DropPlacement(position);
                CreateAll(parent, _ => { }, placement.Settle);
            }

            return DragAndDropVisualMode.Copy;
        }

        /// <param name="row">The object that the pointer is on or beside, or null for a scene or empty space.</param>
        private static DragAndDropVisualMode DropInHierarchy(
            GameObject row, HierarchyDropFlags flags, Transform defaultParent, bool perform)
        {
            if (!HoldsOnlyFiles())
            {
                return DragAndDropVisualMode.None;
            }

            if (perform && row != null && (flags & HierarchyDropFlags.DropUpon) == 0)
            {
                int index = row.transform.GetSiblingIndex() + ((flags & HierarchyDropFlags.DropAbove) != 0 ? 0 : 1);
                CreateAll(row.transform.parent, made => PutBeside(made, row, index++), _ => { });
            }
            else if (perform)
            {
                CreateAll(row != null ? row.transform : defaultParent, _ => { },
                    row == null ? made => DropPlacement.TryJoinItsPlace(made) : _ => { });
            }

            return DragAndDropVisualMode.Copy;
        }

        private static bool HoldsOnlyFiles() =>
            DragAndDrop.objectReferences.Length > 0
                && DragAndDrop.objectReferences.All(dragged => dragged is DataAsset);

        private static Vector3? PlaceUnder(Vector2 pointer)
        {
            if (HandleUtility.PlaceObject(pointer, out Vector3 onObject, out _))
            {
                return onObject;
            }

            Ray ray = HandleUtility.GUIPointToWorldRay(pointer);
            return new Plane(Vector3.up, Vector3.zero).Raycast(ray, out float distance) ? ray.GetPoint(distance) : null;
        }

        private static void PutBeside(Transform made, GameObject row, int index)
        {
            if (made.parent == null)
            {
                SceneManager.MoveGameObjectToScene(made.gameObject, row.scene);
            }

            made.SetSiblingIndex(index);
        }

        /// <param name="arrange">Runs before an object has its file.</param>
        /// <param name="settle">Runs once it has a mesh.</param>
        private static void CreateAll(Transform parent, Action<Transform> arrange, Action<MeshwrightMesh> settle)
        {
            // A mesh would not show on a canvas, so there lines go into the map that they are dropped on or with.
            // Anything else that is no map goes into the scene.
            RegionGraphic map = parent != null ? parent.GetComponent<RegionGraphic>() : null;
            foreach (DataAsset asset in DragAndDrop.objectReferences.Cast<DataAsset>()
                .OrderBy(each => parent is RectTransform && each is LineAsset))
            {
                if (map != null && asset is LineAsset lines)
                {
                    AddLines(map, lines);
                    continue;
                }

                GameObject made = NewObjectFor(asset, parent);
                map = made.TryGetComponent(out RegionGraphic madeMap) ? madeMap : map;
                made.name = asset.name;

                // Lining up looks through the object's scene, so the file is given once the object is there.
                bool leavesCanvas = parent is RectTransform && madeMap == null;
                CreateMenu.Place(made, parent != null && !leavesCanvas ? parent.gameObject : null, () =>
                {
                    if (!leavesCanvas)
                    {
                        arrange(made.transform);
                    }

                    Give(made, asset);
                    if (made.TryGetComponent(out MeshwrightMesh component))
                    {
                        settle(component);
                    }
                });
            }
        }

        private static void AddLines(RegionGraphic map, LineAsset lines)
        {
            Undoable.Change(map, "Add Lines", () => map.Layer.Lines.Add(new MapLines { asset = lines }));
            map.SetVerticesDirty();
            Selection.activeGameObject = map.gameObject;
        }

        private static GameObject NewObjectFor(DataAsset asset, Transform parent) => asset switch
        {
            RegionAsset when parent is RectTransform => CreateMenu.NewGraphic<RegionGraphic>(asset.name),
            RegionAsset => new GameObject(asset.name, typeof(RegionMesh)),
            LineAsset lines when Event.current?.alt == true || lines.Lines.FindScalar("width") >= 0 =>
                CreateMenu.NewPath(),
            _ => new GameObject(asset.name, typeof(StreamlineMesh)),
        };

        private static void Give(GameObject made, DataAsset asset)
        {
            if (made.TryGetComponent(out RegionGraphic graphic))
            {
                graphic.Layer.Asset = (RegionAsset)asset;
                return;
            }

            MeshwrightMesh component = made.GetComponent<MeshwrightMesh>();
            switch (component)
            {
                case RegionMesh regions:
                    regions.Layer.Asset = (RegionAsset)asset;
                    break;
                case PathMesh path:
                    path.File = (LineAsset)asset;
                    break;
                case StreamlineMesh flow when asset is FieldAsset field:
                    flow.FieldAsset = field;
                    break;
                case StreamlineMesh lines:
                    lines.Asset = (LineAsset)asset;
                    break;
            }

            component.Refresh();
        }
    }
}
