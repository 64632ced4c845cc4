using UnityEngine;

namespace Meshwright
{
    /// <summary>Keeps its Transform in an opening of a <see cref="PathMesh"/>. Make a door or a window its child.</summary>
    [AddComponentMenu("Mesh/Meshwright/Opening Follower")]
    [ExecuteAlways]
    [Icon(PackagePaths.Icons + "PathFollower.png")]
    [ManualPage("openings")]
    public sealed class OpeningFollower : MonoBehaviour
    {
        [Tooltip("The wall. With none, it is that of a parent.")]
        public PathMesh path;

        [Min(0)]
        [Tooltip("Which of the wall's openings.")]
        public int opening;

        [Min(0)]
        [Tooltip("Which copy of it, if it repeats.")]
        public int copy;

        [Tooltip("From the middle of the sill, in the opening's widths, heights and depths. A hinge is at x = -0.5 or 0.5.")]
        public Vector3 offset;

        [Tooltip("Scale x and y so that something 1 wide and 1 high fills the opening.")]
        public bool fitsSize;

        /// <summary>Moves into the opening now. LateUpdate calls it. It stays where it is if the wall has no such opening.</summary>
        public void Place()
        {
            PathMesh wall = path != null ? path : gameObject.GetComponentInParent<PathMesh>();
            if (wall == null || wall.Error != null || wall.transform == transform || !TryGetFrame(wall, out OpeningFrame frame))
            {
                return;
            }

            Vector3 across = Vector3.Cross(frame.Up, frame.Forward) * frame.Size.x;
            Vector3 upwards = frame.Up * frame.Size.y;
            Vector3 local = frame.Position + (across * offset.x) + (upwards * offset.y) + (frame.Forward * (frame.Size.z * offset.z));
            PathSample place = wall.ToWorld(new PathSample(local, frame.Forward, frame.Up, 0, 0));

            // Writing a Transform wakes its colliders and marks the scene as changed, even if the value is the same.
            Quaternion rotation = transform.rotation;
            if (transform.position != place.Position || rotation * Vector3.forward != place.Forward || rotation * Vector3.up != place.Up)
            {
                transform.position = place.Position;
                transform.rotation = place.Rotation;
            }

            if (fitsSize)
            {
                var scale = new Vector3(LocalLength(wall, across), LocalLength(wall, upwards), transform.localScale.z);
                if (transform.localScale != scale)
                {
                    transform.localScale = scale;
                }
            }
        }

        private bool TryGetFrame(PathMesh wall, out OpeningFrame frame)
        {
            try
            {
                return wall.TryGetLocalFrame(opening, out frame, copy);
            }
            catch (MeshwrightException)
            {
                // The wall reports its own fault when it next builds.
                frame = default;
                return false;
            }
        }

        // The length, in the parent's space, of a vector in the wall's.
        private float LocalLength(PathMesh wall, Vector3 vector)
        {
            Vector3 world = wall.transform.TransformVector(vector);
            return (transform.parent == null ? world : transform.parent.InverseTransformVector(world)).magnitude;
        }

        private void LateUpdate() => Place();
    }
}
