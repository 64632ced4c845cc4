using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Places copies of a prefab along a <see cref="PathMesh"/>, evenly, with one at each end and hard corner. They
    /// are its children, follow every change, and are made again when the scene loads instead of being saved.
    /// </summary>
    [ExecuteAlways]
    [AddComponentMenu("Mesh/Meshwright/Path Placer")]
    [Icon(PackagePaths.Icons + "PathPlacer.png")]
    [ManualPage("paths")]
    public sealed class PathPlacer : MonoBehaviour
    {
        /// <summary>The most copies, so that a slip in the spacing cannot hang the editor.</summary>
        public const int MostCopies = 20_000;

        [Tooltip("The path to follow. With none, it is that of this object or a parent.")]
        public PathMesh path;
        public GameObject prefab;

        [Min(0.01f)]
        [Tooltip("About how far apart the copies are, in the path's local units.")]
        public float spacing = 5;

        [Tooltip("To the right of the path and above it. It grows with the path's size.")]
        public Vector2 offset;

        [Tooltip("Keep the copies vertical, as posts are. Otherwise they slope and bank with the path.")]
        public bool upright = true;

        private readonly List<PlacedObject> copies = new List<PlacedObject>();
        private readonly List<float> distances = new List<float>();
        private readonly ChangeWatch watch = new ChangeWatch();
        private RelativeSpace space;
        private MeasuredPath lane;

        [NonSerialized]
        private GameObject placedPrefab;

        [NonSerialized]
        private object placedShape;

        /// <summary>The copies, in order along each path.</summary>
        public IReadOnlyList<PlacedObject> Copies => copies;

        /// <summary>Why the last placing failed, or null.</summary>
        public string Error { get; private set; }

        /// <summary>Places the copies now if anything has changed. It runs by itself in Start and LateUpdate.</summary>
        public void Refresh()
        {
            PathMesh followed = path != null ? path : gameObject.GetComponentInParent<PathMesh>();
            bool isPlacing = followed != null && prefab != null;
            watch.Shape(spacing);
            watch.Shape(offset);
            watch.Shape(upright);
            watch.Shape(isPlacing ? followed.ShapeVersion : 0);
            bool hasChanged = watch.Finish() != MeshChange.None;
            hasChanged |= Setter.Change(ref placedShape, isPlacing ? followed : null);
            hasChanged |= isPlacing && space.Update(followed.transform, transform);
            if (!ReferenceEquals(placedPrefab, prefab))
            {
                placedPrefab = prefab;
                DestroyCopies();
                hasChanged = true;
            }

            if (hasChanged)
            {
                TryPlace(isPlacing ? followed : null);
            }
        }

        private static void DestroyCopy(PlacedObject copy)
        {
            if (copy != null && Application.isPlaying)
            {
                Destroy(copy.gameObject);
            }
            else if (copy != null)
            {
                DestroyImmediate(copy.gameObject);
            }
        }

        private void TryPlace(PathMesh followed)
        {
            try
            {
                int count = 0;
                for (int i = 0; followed != null && i < followed.PathCount; i++)
                {
                    count = Place(followed, Lane(followed.GetMeasured(i)), count);
                }

                for (int i = copies.Count - 1; i >= count; i--)
                {
                    DestroyCopy(copies[i]);
                    copies.RemoveAt(i);
                }

                Error = null;
            }
            catch (MeshwrightException error)
            {
                if (Error == null)
                {
                    Debug.LogError($"{nameof(PathPlacer)}: {RichText.Escape(error.Message)}", this);
                }

                Error = error.Message;
            }
        }

        private MeasuredPath Lane(MeasuredPath measured)
        {
            if (offset.Equals(Vector2.zero))
            {
                return measured;
            }

            lane ??= new MeasuredPath();
            lane.SetLane(measured, offset);
            return lane;
        }

        // Returns the number of copies so far.
        private int Place(PathMesh followed, MeasuredPath measured, int count)
        {
            measured.Space(spacing, distances);
            if (count + distances.Count > MostCopies)
            {
                throw new MeshwrightException(
                    MeshwrightError.LimitExceeded, $"a spacing of {spacing} passes the limit of {MostCopies} copies");
            }

            if (transform.IsChildOf(prefab.transform))
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, "the prefab holds this placer, so its copies would never end");
            }

            foreach (float distance in distances)
            {
                PathSample place = followed.ToWorld(measured.Sample(distance));
                Vector3 up = upright ? followed.transform.up : place.Up;
                Vector3 level = place.Forward - (up * Vector3.Dot(place.Forward, up));

                // On a vertical leg the path's own up is the only heading there is.
                Vector3 forward = level.sqrMagnitude > 1e-6f ? level : place.Up;
                PlacedObject copy = GetCopy(count++);
                copy.Distance = distance;
                copy.transform.position = place.Position;
                copy.transform.rotation = Quaternion.LookRotation(forward, up) * prefab.transform.localRotation;
            }

            return count;
        }

        private PlacedObject GetCopy(int number)
        {
            if (number == copies.Count)
            {
                copies.Add(null);
            }

            if (copies[number] == null)
            {
                GameObject copy = Instantiate(prefab);
                copy.transform.SetParent(transform, false);
                HideFromSaving(copy.transform);
                copies[number] = copy.AddComponent<PlacedObject>();
                copies[number].Placer = this;
            }

            return copies[number];
        }

        private static void HideFromSaving(Transform part)
        {
            part.gameObject.hideFlags = HideFlags.DontSave | HideFlags.NotEditable;
            for (int i = 0; i < part.childCount; i++)
            {
                HideFromSaving(part.GetChild(i));
            }
        }

        // It looks among the children, to find those too that came with a duplicate or outlived a reload.
        private void DestroyCopies()
        {
            copies.Clear();
            for (int i = transform.childCount - 1; i >= 0; i--)
            {
                if (transform.GetChild(i).TryGetComponent(out PlacedObject copy) && copy.Placer == this)
                {
                    DestroyCopy(copy);
                }
            }
        }

        private void Start() => Refresh();

        private void LateUpdate() => Refresh();

        private void OnDisable()
        {
            lane?.Dispose();
            lane = null;

            // Unity forbids destroying children while their parent is being deactivated, and they hide with it anyway.
            if (!enabled && gameObject.activeInHierarchy)
            {
                DestroyCopies();
                placedPrefab = null;
            }
        }

        private void OnDestroy()
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                UnityEditor.EditorApplication.delayCall += () => copies.ForEach(DestroyCopy);
                return;
            }
#endif
            copies.ForEach(DestroyCopy);
        }
    }
}
