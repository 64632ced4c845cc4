using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object. It lays a road with a kerb wall on each side, and moves a traveller along it.
    /// </summary>
    public sealed class WalledRoad : MonoBehaviour
    {
        [Tooltip("What travels along the road: the camera, say.")]
        public Transform traveller;
        public float speed = 6;

        private PathMesh road;

        private void Start()
        {
            Vector3[] route =
            {
                new Vector3(-14, 0, -8), new Vector3(-8, 1, 10), new Vector3(2, 3, 4), new Vector3(15, 1, 9),
                new Vector3(11, 0, -10),
            };
            road = AddPart("Road", route, new Color32(90, 94, 104, 255));
            (road.Style.profile, road.Style.width) = (PathProfile.Ribbon, 3);
            foreach (float left in new[] { -1.9f, 1.5f })
            {
                PathStyle wall = AddPart("Wall", route, new Color32(222, 205, 175, 255)).Style;
                (wall.profile, wall.width, wall.height) = (PathProfile.Custom, 1, 0.8f);
                wall.customProfile = new[]
                {
                    new ProfilePoint(left, 0), new ProfilePoint(left, 1), new ProfilePoint(left + 0.4f, 1),
                    new ProfilePoint(left + 0.4f, 0),
                };
            }
        }

        private void Update()
        {
            if (traveller != null)
            {
                PathSample place = road.Sample(Time.time * speed);
                traveller.position = place.Position + place.Up;
                traveller.localRotation = place.Rotation;
            }
        }

        private PathMesh AddPart(string partName, Vector3[] route, Color32 color)
        {
            PathMesh part = new GameObject(partName).AddComponent<PathMesh>();
            part.transform.SetParent(transform, false);
            part.SetPoints(route);
            (part.Style.closed, part.Style.smoothing, part.Style.color) = (true, 0.02f, color);
            return part;
        }
    }
}
