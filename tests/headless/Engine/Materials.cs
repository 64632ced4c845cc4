using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Headless;

namespace UnityEngine
{
    public sealed partial class Shader : Object
    {
        private static readonly List<string> Properties = new List<string>();

        /// <summary>The package's one shader.</summary>
        internal static readonly Shader Stock = new Shader { name = "Meshwright" };

        internal static readonly Dictionary<int, Vector4> Globals = new Dictionary<int, Vector4>();

        public static void SetGlobalVector(int nameID, Vector4 value) => Globals[nameID] = value;

        public static int PropertyToID(string name)
        {
            if (!Properties.Contains(name))
            {
                Properties.Add(name);
            }

            return Properties.IndexOf(name);
        }
    }

    public partial class Material : Object
    {
        private readonly Dictionary<int, float> floats = new Dictionary<int, float>();

        internal Material() { }

        public Material(Material source)
        {
            name = source.name;
            shader = source.shader;
            renderQueue = source.renderQueue;
            mainTexture = source.mainTexture;
            color = source.color;
            floats = new Dictionary<int, float>(source.floats);
        }

        public Shader shader { get; set; }
        public int renderQueue { get; set; } = 2000;
        public Texture mainTexture { get; set; }
        public Color color { get; set; } = Color.white;

        public bool HasProperty(int nameID) => floats.ContainsKey(nameID);
        public void SetFloat(string name, float value) => floats[Shader.PropertyToID(name)] = value;
        public float GetFloat(string name) => GetFloat(Shader.PropertyToID(name));

        public float GetFloat(int nameID)
        {
            Engine.Require(floats.ContainsKey(nameID), "the material has no such property");
            return floats[nameID];
        }

        /// <summary>Reads the queue and the numbers of one of the package's .mat files.</summary>
        internal static Material Read(string file)
        {
            var material = new Material { name = Path.GetFileNameWithoutExtension(file), shader = Shader.Stock };
            string text = File.ReadAllText(file);
            int queue = int.Parse(Regex.Match(text, @"m_CustomRenderQueue: (-?\d+)").Groups[1].Value);
            string shader = File.ReadAllText(Path.Combine(Path.GetDirectoryName(file), "../../VertexColor.shader"));
            int shaderQueue = 3000 + int.Parse(Regex.Match(shader, @"""Queue"" = ""Transparent([-+]\d+)").Groups[1].Value);
            material.renderQueue = queue < 0 ? shaderQueue : queue;
            IEnumerable<Match> defaults = Regex.Matches(shader, @" (_\w+) \(.*\) = ([\d.]+)");
            foreach (Match number in defaults.Concat(Regex.Matches(text, @"- (_\w+): (-?[\d.]+)")))
            {
                material.SetFloat(
                    number.Groups[1].Value, float.Parse(number.Groups[2].Value, CultureInfo.InvariantCulture));
            }

            return material;
        }
    }
}

namespace Headless
{
    using UnityEngine;

    /// <summary>The order in which a camera draws whole objects.</summary>
    public static class DrawOrder
    {
        private const int LastOpaqueQueue = 2500;

        /// <summary>By queue. Within a transparent one, from the farthest centre of bounds to the nearest.</summary>
        public static MeshRenderer[] From(Vector3 eye)
        {
            float Distance(Renderer renderer) => Vector3.Distance(
                eye, renderer.transform.TransformPoint(renderer.GetComponent<MeshFilter>().sharedMesh.bounds.center));
            return Engine.Objects.OfType<MeshRenderer>()
                .Where(renderer => renderer != null && renderer.enabled && renderer.gameObject.activeInHierarchy)
                .Where(renderer => renderer.GetComponent<MeshFilter>().sharedMesh != null)
                .OrderBy(renderer => renderer.sharedMaterial.renderQueue)
                .ThenBy(renderer => Distance(renderer) * (renderer.sharedMaterial.renderQueue > LastOpaqueQueue ? -1 : 1))
                .ToArray();
        }
    }
}
