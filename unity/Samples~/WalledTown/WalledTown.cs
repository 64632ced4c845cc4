using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// Add it to an empty object. It builds a town: streets that meet at paved junctions, houses, and a wall with
    /// towers and gates. In play mode, move any wall or street, and its junctions follow.
    /// </summary>
    public sealed class WalledTown : MonoBehaviour
    {
        private const float WallRadius = 42;
        private const float RingRadius = 24;
        private const float SquareRadius = 7;

        private static Vector3 Around(float degrees, float radius) => Quaternion.Euler(0, degrees, 0) * Vector3.forward * radius;

        private static Vector3[] Polygon(Vector3 center, float radius, int sides, float firstDegrees)
        {
            var corners = new Vector3[sides];
            for (int corner = 0; corner < sides; corner++)
            {
                corners[corner] = center + Around(firstDegrees + (360f * corner / sides), radius);
            }

            return corners;
        }

        private static T AddChild<T>(Component parent, string childName)
            where T : Component
        {
            var child = new GameObject(childName);
            child.transform.SetParent(parent.transform, false);
            return child.AddComponent<T>();
        }

        private static PathMesh AddWall(PathNetwork walls, Vector3[] corners, float width, float height)
        {
            PathMesh wall = AddChild<PathMesh>(walls, "Wall");
            wall.SetPoints(corners);
            wall.Style.closed = true;
            wall.Style.width = width;
            wall.Style.height = height;
            wall.Style.color = new Color32(226, 208, 176, 255);
            wall.Openings.Add(PathOpening.Battlements(width: 1, depth: 0.9f, spacing: 2.2f));
            return wall;
        }

        private static PathMesh AddStreet(PathNetwork streets, Vector3[] points, float width)
        {
            PathMesh street = AddChild<PathMesh>(streets, "Street");
            street.SetPoints(points);
            street.Style.profile = PathProfile.Ribbon;
            street.Style.width = width;
            street.Style.color = new Color32(128, 136, 152, 255);
            return street;
        }

        private void Start()
        {
            BuildStreets();
            BuildWalls();
            BuildHouses();
        }

        private void BuildStreets()
        {
            PathNetwork streets = AddChild<PathNetwork>(this, "Streets");
            streets.Style.kind = NetworkKind.Roads;
            streets.Style.kerbRadius = 2;
            AddStreet(streets, Polygon(Vector3.zero, SquareRadius, 32, 0), 3.5f).Style.closed = true;
            AddStreet(streets, Polygon(Vector3.zero, RingRadius, 64, 0), 3.5f).Style.closed = true;
            for (float degrees = 0; degrees < 360; degrees += 90)
            {
                AddStreet(streets, new[] { Around(degrees, SquareRadius), Around(degrees, WallRadius + 12) }, 4);
                AddStreet(streets, new[] { Around(degrees + 45, RingRadius), Around(degrees + 45, WallRadius - 5) }, 2.5f);
            }
        }

        private void BuildWalls()
        {
            PathNetwork walls = AddChild<PathNetwork>(this, "Walls");
            Vector3[] corners = Polygon(Vector3.zero, WallRadius, 8, -22.5f);
            float side = Vector3.Distance(corners[0], corners[1]);

            // A street leaves through the middle of every other side.
            PathOpening gates = PathOpening.Arch(distance: side / 2, width: 5, height: 5).Repeated(count: 4, spacing: 2 * side);
            AddWall(walls, corners, width: 1.4f, height: 7).Openings.Add(gates);
            for (int tower = 0; tower < corners.Length; tower++)
            {
                AddWall(walls, Polygon(corners[tower], 3.8f, 4, (45 * tower) + 22.5f), width: 0.9f, height: 11);
            }
        }

        private void BuildHouses()
        {
            var points = new List<Vector3>();
            var ringOffsets = new List<int> { 0 };
            void AddHouse(float degrees, float radius, float size)
            {
                points.AddRange(Polygon(Around(degrees, radius), size, 4, degrees + 45));
                ringOffsets.Add(points.Count);
            }

            for (float quarter = 0; quarter < 360; quarter += 90)
            {
                AddHouse(quarter + 30, 15.5f, 4);
                AddHouse(quarter + 60, 15.5f, 4);
                foreach (float degrees in new float[] { 15, 31, 59, 75 })
                {
                    AddHouse(quarter + degrees, 31, 3.8f);
                }
            }

            RegionMesh houses = AddChild<RegionMesh>(this, "Houses");
            houses.Layer.Map = new RegionMap(new RegionData { Points = points.ToArray(), RingOffsets = ringOffsets.ToArray() });
            houses.BorderPixels = 0;
            for (int house = 0; house < ringOffsets.Count - 1; house++)
            {
                houses.SetHeight(house, 3 + (house * 5 % 4));
            }
        }
    }
}
