using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object. It lays a banked circuit with a wall on each side and a gate, and sends a
    /// traveller round it.
    /// </summary>
    public sealed class WalledRoad : MonoBehaviour
    {
        [Tooltip("What travels along the road: the camera, say.")]
        public Transform traveller;
        public float speed = 6;

        [Tooltip("What stands along the outer wall: a lamp, say.")]
        public GameObject post;

        [Tooltip("What stands in the gate. It is scaled to fit, so make it 1 wide and 1 high, with its foot at its origin.")]
        public Transform door;

        private void Start()
        {
            PathMesh road = AddPart("Road", new Color32(90, 94, 104, 255));
            road.SetPoints(new[]
            {
                Banked(-14, 0, -8, 12), Banked(-8, 1, 10, 14), Banked(2, 3, 4, -6), Banked(15, 1, 9, 14),
                Banked(11, 0, -10, 12),
            });
            road.Style.profile = PathProfile.Ribbon;
            road.Style.width = 3;
            road.Style.closed = true;
            road.Style.smoothing = 0.02f;

            // The walls share the road's path, so they follow any change to it.
            foreach (float side in new[] { -1.7f, 1.7f })
            {
                PathMesh wall = AddPart("Wall", new Color32(222, 205, 175, 255));
                wall.SharedPath = road;
                wall.Style.width = 0.4f;
                wall.Style.height = 0.8f;
                wall.Style.offset = new Vector2(side, 0);
                wall.Openings.Add(PathOpening.Battlements(width: 0.4f, depth: 0.25f, spacing: 1));
            }

            AddGate(road);

            PathPlacer posts = road.gameObject.AddComponent<PathPlacer>();
            posts.prefab = post;
            posts.offset = new Vector2(-1.7f, 0.8f);

            if (traveller != null)
            {
                PathFollower follower = traveller.gameObject.AddComponent<PathFollower>();
                follower.path = road;
                follower.speed = speed;
                follower.offset = Vector2.up;
            }
        }

        private static PathPoint Banked(float x, float y, float z, float roll) =>
            new PathPoint(new Vector3(x, y, z)) { roll = roll };

        private void AddGate(PathMesh road)
        {
            // One short wall across the road, with an arch to drive through.
            PathSample place = road.GetMeasured().Sample(6);
            Vector3 across = Vector3.Cross(Vector3.up, place.Forward).normalized * 3.5f;
            Vector3 foot = place.Position - Vector3.up;
            PathMesh gate = AddPart("Gate", new Color32(200, 180, 150, 255));
            gate.SetPoints(new[] { foot - across, foot + across });
            gate.Style.width = 1.2f;
            gate.Style.height = 6;
            gate.Openings.Add(PathOpening.Arch(distance: 3.5f, width: 4, height: 4.5f));
            gate.Openings.Add(PathOpening.Battlements(width: 0.6f, depth: 0.5f, spacing: 1.2f));

            if (door != null)
            {
                OpeningFollower follower = door.gameObject.AddComponent<OpeningFollower>();
                follower.path = gate;
                follower.fitsSize = true;
            }
        }

        private PathMesh AddPart(string partName, Color32 color)
        {
            PathMesh part = new GameObject(partName).AddComponent<PathMesh>();
            part.transform.SetParent(transform, false);
            part.Style.color = color;
            return part;
        }
    }
}
