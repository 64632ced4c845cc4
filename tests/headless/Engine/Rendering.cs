using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Headless;

namespace UnityEngine
{
    public partial class Texture : Object { }

    public sealed partial class Texture2D : Texture
    {
        public Texture2D(int width, int height) => (this.width, this.height) = (width, height);

        public static Texture2D whiteTexture { get; } = new Texture2D(1, 1);
    }

    public sealed partial class Sprite : Object
    {
        internal Vector4 UVs = new Vector4(0, 0, 1, 1);

        public Texture2D texture { get; internal set; }
    }

    public sealed partial class Resources
    {
        private static readonly Dictionary<string, Object> Loaded = new Dictionary<string, Object>();

        /// <summary>Finds a material or a style sheet of the package's, or an asset by its name.</summary>
        public static T Load<T>(string path) where T : Object
        {
            if (typeof(T) != typeof(Material))
            {
                return typeof(T) == typeof(UIElements.StyleSheet)
                    ? (T)(Object)UIElements.StyleSheet.Read(path)
                    : FindObjectsOfTypeAll<T>().FirstOrDefault(asset => asset.name == path);
            }

            string file = Path.Combine(
                Environment.GetEnvironmentVariable("MESHWRIGHT_PACKAGE"), "Runtime/Shaders/Resources", path + ".mat");
            Engine.Require(File.Exists(file), "there is no resource " + path);
            return (T)(Loaded.TryGetValue(path, out Object found)
                ? found
                : Loaded[path] = Material.Read(file));
        }
    }

    public sealed partial class MeshFilter : Component
    {
        [SerializeField] private Mesh mesh;

        public Mesh sharedMesh
        {
            get => mesh;
            set
            {
                Engine.Require(!Engine.IsValidating, "sharedMesh is assigned in OnValidate");
                (mesh = value)?.RequireSound();
            }
        }
    }

    public partial class Renderer : Component
    {
        [SerializeField] private Material[] materials = { null };

        [field: SerializeField] public bool enabled { get; set; } = true;
        public Material sharedMaterial { get => materials[0]; set => materials[0] = value; }
        public Material[] sharedMaterials { get => (Material[])materials.Clone(); set => materials = (Material[])value.Clone(); }

        public void GetSharedMaterials(List<Material> m)
        {
            m.Clear();
            foreach (Material material in materials)
            {
                m.Add(material);
            }
        }
    }

    public partial class MeshRenderer : Renderer { }

    public sealed partial class Gizmos
    {
        internal static readonly List<(Vector3 From, Vector3 To)> Lines = new List<(Vector3, Vector3)>();

        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Lines.Add((from, to));
    }

    public partial class Collider : Component { }

    public partial class MeshCollider : Collider
    {
        [SerializeField] private Mesh mesh;

        // It cooks only when it is given a mesh other than the one that it has.
        public Mesh sharedMesh
        {
            get => mesh;
            set
            {
                Engine.Require(value == null
                    || (value.vertexCount > 0 && value.GetTopology(0) == MeshTopology.Triangles),
                    "the mesh cannot be cooked");
                Cooks += value != null && value != mesh && !value.IsBakedFor(this) ? 1 : 0;
                Cooked = value == null ? default : value == mesh ? Cooked : value.bounds;
                mesh = value;
            }
        }

        internal Bounds Cooked { get; private set; }
        internal int Cooks { get; private set; }
    }

    public enum QueryTriggerInteraction { Ignore = 1 }

    public partial struct RaycastHit
    {
        public Collider collider { get; internal set; }
        public float distance { get; internal set; }
    }

    // To a ray, each collider is a level floor through its object.
    public partial class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        public static RaycastHit[] RaycastAll(
            Ray ray, float maxDistance, int layerMask, QueryTriggerInteraction queryTriggerInteraction)
        {
            RaycastHit Hit(Collider floor) =>
                new Plane(Vector3.up, floor.transform.position).Raycast(ray, out float at)
                ? new RaycastHit { collider = floor, distance = at }
                : default;
            return Engine.Objects.OfType<Collider>().Where(floor => floor != null).Select(Hit)
                .Where(hit => hit.collider != null).ToArray();
        }
    }
}

namespace UnityEngine.Sprites
{
    public sealed partial class DataUtility { public static Vector4 GetOuterUV(Sprite sprite) => sprite.UVs; }
}
