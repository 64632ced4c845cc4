using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Samples
{
    /// <summary>
    /// A small conquest game. Add it to an empty object under a canvas, in a scene with an EventSystem. Click a province
    /// that borders your realm to take it, and each rival then takes one too. Drag to pan, and scroll to zoom.
    /// </summary>
    [RequireComponent(typeof(RegionGraphic), typeof(MapNavigator))]
    public sealed class ProvinceMap : MonoBehaviour
    {
        public const int Player = 0;
        private const int Realms = 4;
        private const int Columns = 8;
        private const int Rows = 6;

        private static readonly Color32[] RivalColors =
        {
            new Color32(111, 168, 220, 255), new Color32(143, 199, 138, 255), new Color32(240, 220, 130, 255),
        };

        public Color32 playerColor = new Color32(220, 80, 70, 255);
        public bool rivalsMove = true;

        private readonly List<RegionNeighbor> neighbors = new List<RegionNeighbor>();
        private RegionGraphic graphic;

        private RegionLayer Layer => graphic.Layer;

        /// <summary>A grid of provinces on warped ground. Neighbours share their points, so they share borders.</summary>
        private static RegionMap MakeProvinces()
        {
            const int StepsPerSide = 8;
            Vector2[] corners = { new Vector2(0, 0), new Vector2(0, 1), new Vector2(1, 1), new Vector2(1, 0) };
            var points = new List<Vector3>();
            var ringOffsets = new List<int> { 0 };
            for (int province = 0; province < Columns * Rows; province++)
            {
                var cell = new Vector2(province % Columns, province / Columns);
                for (int step = 0; step < 4 * StepsPerSide; step++)
                {
                    Vector2 from = corners[step / StepsPerSide];
                    Vector2 to = corners[((step / StepsPerSide) + 1) % 4];
                    points.Add(Warp(cell + from + ((to - from) * (step % StepsPerSide) / StepsPerSide)));
                }

                ringOffsets.Add(points.Count);
            }

            return new RegionMap(new RegionData { Points = points.ToArray(), RingOffsets = ringOffsets.ToArray() });
        }

        private static Vector3 Warp(Vector2 point) => new Vector3(
            point.x + (0.3f * Mathf.Sin((1.3f * point.y) + point.x)) + (0.06f * Mathf.Sin((7 * point.y) + (2 * point.x))),
            0,
            point.y + (0.3f * Mathf.Sin((1.1f * point.x) - point.y)) + (0.06f * Mathf.Sin((8 * point.x) + (3 * point.y))));

        private void Start()
        {
            graphic = GetComponent<RegionGraphic>();
            FillParentIfUnsized();
            Layer.Map = MakeProvinces();
            Layer.Style.borderColor = new Color32(0, 0, 0, 70);
            Layer.MapStyle.ownCoast = true;
            Layer.MapStyle.bandWidth = 8;

            // Each realm starts with a quarter of the map.
            int[] owners = new int[Columns * Rows];
            for (int province = 0; province < owners.Length; province++)
            {
                bool isEast = province % Columns >= Columns / 2;
                bool isNorth = province / Columns >= Rows / 2;
                owners[province] = (isEast ? 1 : 0) + (isNorth ? 2 : 0);
            }

            Layer.SetOwners(owners);
            Layer.SetOwnerColor(Player, playerColor);
            for (int rival = Player + 1; rival < Realms; rival++)
            {
                Layer.SetOwnerColor(rival, RivalColors[rival - 1]);
            }

            graphic.OnHover.AddListener(province => Layer.Select(province >= 0 && CanAttack(province) ? province : -1));
            graphic.OnClick.AddListener(Attack);
        }

        /// <summary>A new object under a canvas is 100 x 100, which is too small to play on.</summary>
        private void FillParentIfUnsized()
        {
            RectTransform area = graphic.rectTransform;
            if (area.sizeDelta.Equals(new Vector2(100, 100)) && area.parent is RectTransform parent)
            {
                area.sizeDelta = parent.rect.size * 0.9f;
            }
        }

        private bool CanAttack(int province) => Front(province, Player) > 0;

        private void Attack(int province)
        {
            if (!CanAttack(province))
            {
                return;
            }

            Layer.SetOwner(province, Player);
            Layer.Select(-1);
            for (int rival = Player + 1; rival < Realms && rivalsMove; rival++)
            {
                Advance(rival);
            }

            double land = 0;
            for (int realm = 0; realm < Realms; realm++)
            {
                land += graphic.MeasureOwner(realm).Area;
            }

            Debug.Log($"{graphic.MeasureOwner(Player).Area / land:P0} of the land is yours");
        }

        /// <summary>A rival takes the province with which it has the longest border.</summary>
        private void Advance(int rival)
        {
            int target = -1;
            float longest = 0;
            for (int province = 0; province < Layer.Map.RegionCount; province++)
            {
                float front = Front(province, rival);
                if (front > longest)
                {
                    target = province;
                    longest = front;
                }
            }

            if (target >= 0)
            {
                Layer.SetOwner(target, rival);
            }
        }

        /// <summary>The length of a province's border with a realm that does not own it.</summary>
        private float Front(int province, int realm)
        {
            if (Layer.GetOwner(province) == realm)
            {
                return 0;
            }

            float length = 0;
            Layer.Topology.GetNeighbors(province, neighbors);
            foreach (RegionNeighbor neighbor in neighbors)
            {
                length += Layer.GetOwner(neighbor.Region) == realm ? neighbor.Length : 0;
            }

            return length;
        }
    }
}
