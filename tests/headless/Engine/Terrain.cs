using System;
using System.Collections.Generic;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public partial struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) =>
            (x, y, this.width, this.height) = (xMin, yMin, width, height);

        public int x { get; }
        public int y { get; }
        public int width { get; }
        public int height { get; }
    }

    public static partial class TerrainCallbacks
    {
        public delegate void HeightmapChangedCallback(Terrain terrain, RectInt heightRegion, bool synched);

        public static event HeightmapChangedCallback heightmapChanged;

        public delegate void TextureChangedCallback(Terrain terrain, string textureName, RectInt texelRegion, bool synched);

        public static event TextureChangedCallback textureChanged;

        internal static void RaiseForHoles(TerrainData data, RectInt region)
        {
            foreach (Terrain user in Terrain.activeTerrains.Where(terrain => terrain.terrainData == data))
            {
                textureChanged?.Invoke(user, TerrainData.HolesTextureName, region, true);
            }
        }

        internal static void Raise(TerrainData data, RectInt region, bool isSynced)
        {
            foreach (Terrain user in Terrain.activeTerrains.Where(terrain => terrain.terrainData == data))
            {
                heightmapChanged?.Invoke(user, region, isSynced);
            }
        }
    }

#if UNITY_2022_2_OR_NEWER
    [Flags]
    public enum TerrainQualityOverrides { None = 0, PixelError = 1 }

    public sealed partial class QualitySettings : Object
    {
        public static TerrainQualityOverrides terrainQualityOverrides { get; set; }
        public static float terrainPixelError { get; set; }
    }
#endif

    public sealed partial class Terrain : Behaviour
    {
        public static Terrain[] activeTerrains =>
            Engine.Objects.OfType<Terrain>().Where(terrain => terrain != null && terrain.gameObject.activeInHierarchy).ToArray();

        [field: SerializeField] public TerrainData terrainData { get; set; }
        [field: SerializeField] public int groupingID { get; set; }
        [field: SerializeField] public float heightmapPixelError { get; set; } = 5;
        [field: SerializeField] public int heightmapMaximumLOD { get; set; }
#if UNITY_2022_2_OR_NEWER
        [field: SerializeField] public bool ignoreQualitySettings { get; set; }
#endif

        /// <summary>The calls of <see cref="GetActiveTerrains"/>.</summary>
        internal static int Listings { get; private set; }

        public static void GetActiveTerrains(List<Terrain> terrainList)
        {
            Listings++;
            terrainList.Clear();
            foreach (Object found in Engine.Objects)
            {
                if (found is Terrain terrain && terrain != null && terrain.gameObject.activeInHierarchy)
                {
                    terrainList.Add(terrain);
                }
            }
        }
    }

    // As in Unity, a height is held to 0 to 1 and stored in 15 bits, and arrays are indexed by z and then x.
    public sealed partial class TerrainData : Object
    {
        private const float Levels = 32766;

        [SerializeField] private short[] levels = new short[33 * 33];

        private readonly HashSet<(int X, int Z)> holeCells = new HashSet<(int, int)>();

        // The least and greatest of the levels, and the array that they were found in.
        private (short[] Levels, short Least, short Greatest) range;

        public static string HolesTextureName => "holes";

        [field: SerializeField] public Vector3 size { get; set; } = new Vector3(32, 1, 32);

        public int heightmapResolution
        {
            get => (int)Math.Sqrt(levels.Length);
            set
            {
                Engine.Require(value >= 33 && value <= 4097 && ((value - 1) & (value - 2)) == 0, "not a heightmap's resolution");
                levels = new short[value * value];
            }
        }

        /// <summary>The times that <see cref="bounds"/> has been asked for.</summary>
        internal int Looks { get; private set; }

        public Bounds bounds
        {
            get
            {
                Looks++;
                range = range.Levels == levels ? range : (levels, levels.Min(), levels.Max());
                float least = range.Least / Levels * size.y, greatest = range.Greatest / Levels * size.y;
                return new Bounds(new Vector3(size.x, least + greatest, size.z) / 2, new Vector3(size.x, greatest - least, size.z));
            }
        }

        internal bool IsSynced { get; private set; } = true;

        /// <summary>The heights that have been read.</summary>
        internal long Reads { get; private set; }

        public float[,] GetHeights(int xBase, int yBase, int width, int height)
        {
            int side = RequireInside(xBase, yBase, width, height);
            var heights = new float[height, width];
            for (int z = 0; z < height; z++)
            {
                for (int x = 0; x < width; x++)
                {
                    heights[z, x] = levels[((yBase + z) * side) + xBase + x] / Levels;
                }
            }

            Reads += heights.Length;
            return heights;
        }

        public void SetHeights(int xBase, int yBase, float[,] heights) => TerrainCallbacks.Raise(this, Write(xBase, yBase, heights), true);

        public void SetHeightsDelayLOD(int xBase, int yBase, float[,] heights)
        {
            IsSynced = false;
            TerrainCallbacks.Raise(this, Write(xBase, yBase, heights), false);
        }

        // Unity does not say that this raises a callback, so here it raises none.
        public void SyncHeightmap() => IsSynced = true;

        private RectInt Write(int xBase, int yBase, float[,] heights)
        {
            var region = new RectInt(xBase, yBase, heights.GetLength(1), heights.GetLength(0));
            int side = RequireInside(xBase, yBase, region.width, region.height);
            for (int z = 0; z < region.height; z++)
            {
                for (int x = 0; x < region.width; x++)
                {
                    levels[((yBase + z) * side) + xBase + x] = (short)((Mathf.Clamp01(heights[z, x]) * Levels) + 0.5f);
                }
            }

            range = default;
            return region;
        }

        // As in Unity, true is a surface, and there is one entry for each cell.
        public bool[,] GetHoles(int xBase, int yBase, int width, int height)
        {
            Engine.Require(width > 0 && height > 0, "no cells");
            RequireInside(xBase, yBase, width + 1, height + 1);
            var isSolid = new bool[height, width];
            for (int z = 0; z < height; z++)
            {
                for (int x = 0; x < width; x++)
                {
                    isSolid[z, x] = holeCells.Count == 0 || !holeCells.Contains((xBase + x, yBase + z));
                }
            }

            return isSolid;
        }

        public void SetHoles(int xBase, int yBase, bool[,] holes)
        {
            var region = new RectInt(xBase, yBase, holes.GetLength(1), holes.GetLength(0));
            RequireInside(xBase, yBase, region.width + 1, region.height + 1);
            for (int z = 0; z < region.height; z++)
            {
                for (int x = 0; x < region.width; x++)
                {
                    _ = holes[z, x] ? holeCells.Remove((xBase + x, yBase + z)) : holeCells.Add((xBase + x, yBase + z));
                }
            }

            TerrainCallbacks.RaiseForHoles(this, region);
        }

        public float GetInterpolatedHeight(float x, float y)
        {
            int cells = heightmapResolution - 1;
            (x, y) = (Mathf.Clamp01(x) * cells, Mathf.Clamp01(y) * cells);
            int column = Math.Min((int)x, cells - 1), row = Math.Min((int)y, cells - 1);
            float u = x - column, v = y - row;
            float At(int right, int up) => levels[((row + up) * (cells + 1)) + column + right] / Levels * size.y;
            return u > v
                ? (At(0, 0) * (1 - u)) + (At(1, 0) * (u - v)) + (At(1, 1) * v)
                : (At(0, 0) * (1 - v)) + (At(0, 1) * (v - u)) + (At(1, 1) * u);
        }

        private int RequireInside(int x, int y, int width, int height)
        {
            int side = heightmapResolution;
            return x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= side && y + height <= side
                ? side
                : throw new ArgumentException("the heights are not all on the terrain");
        }
    }

    public partial class Physics
    {
        public static void SyncTransforms() { }
    }

    // Only a sphere has a shape, and a collider that a test gives a surface.
    public partial class Collider
    {
        public Bounds bounds => new Bounds(transform.position, Vector3.one * (2 * Radius));

        /// <summary>The height at an x and a z, within the sphere's box. Rays must then go straight down.</summary>
        internal Func<float, float, float> Surface { get; set; }

        private float Radius => this is SphereCollider sphere ? sphere.radius * transform.lossyScale.x : 0;

        public bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance)
        {
            Vector3 toCenter = transform.position - ray.origin;
            float along = Vector3.Dot(toCenter, ray.direction);
            float distance = along - (float)Math.Sqrt((Radius * Radius) - (toCenter - (ray.direction * along)).sqrMagnitude);
            distance = Surface != null ? ray.origin.y - Surface(ray.origin.x, ray.origin.z) : distance;
            hitInfo = new RaycastHit { collider = this, distance = distance };
            return enabled && distance >= 0 && distance <= maxDistance;
        }
    }

    public partial class SphereCollider : Collider
    {
        [field: SerializeField] public float radius { get; set; } = 0.5f;
    }
}
