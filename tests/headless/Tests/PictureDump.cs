using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using NUnit.Framework;
using UnityEngine;
using static System.FormattableString;
using Text = UnityEngine.UI.Text;

namespace Headless
{
    /// <summary>Writes what components and their children draw, as the JSON that examples/pictures.rs reads.</summary>
    internal static class PictureDump
    {
        /// <summary>Saves a part of a canvas, with a pixel to each unit, or with none, a whole scene.</summary>
        public static void Save(string name, IEnumerable<Component> shown, Rect? canvas = null)
        {
            // What a sample makes in its first frame is built by the second.
            Engine.Frame();
            Engine.Frame();
            Transform[] parts = shown.SelectMany(component => ActiveFamily(component.transform)).ToArray();
            Transform[] meshes = parts.Where(part => MeshOf(part)?.vertexCount > 0).ToArray();
            Assert.That(meshes, Is.Not.Empty);
            IEnumerable<Text> labels = parts.Select(part => part.GetComponent<Text>()).Where(label => label != null);

            Vector3 corner = canvas?.min ?? Vector2.zero;
            string size = canvas is Rect area ? Invariant($"[{area.width},{area.height}]") : "null";
            File.WriteAllText(
                Path.Combine(Environment.GetEnvironmentVariable("MESHWRIGHT_PICTURES"), name + ".json"),
                $"{{\"size\":{size},\"meshes\":{List(meshes, part => Describe(part, corner))},"
                + $"\"labels\":{List(labels, label => Describe(label, corner))} }}");
        }

        private static IEnumerable<Transform> ActiveFamily(Transform head) =>
            head.gameObject.activeSelf ? head.Children.SelectMany(ActiveFamily).Prepend(head) : Array.Empty<Transform>();

        private static Mesh MeshOf(Transform part) =>
            part.GetComponent<CanvasRenderer>()?.Mesh ?? part.GetComponent<MeshFilter>()?.sharedMesh;

        private static string Describe(Transform part, Vector3 corner)
        {
            Mesh mesh = MeshOf(part);
            IEnumerable<int> indices = Enumerable.Range(0, mesh.subMeshCount).SelectMany(submesh => mesh.GetIndices(submesh));
            var incoming = new List<Vector4>();
            var outgoing = new List<Vector4>();
            mesh.GetUVs(1, incoming);
            mesh.GetUVs(2, outgoing);
            return $"{{\"texture\":\"{part.GetComponent<CanvasRenderer>()?.Texture.name}\","
                + $"\"positions\":{List(mesh.vertices, vertex => Json(part.TransformPoint(vertex) - corner))},"
                + $"\"normals\":{List(mesh.normals, Json)},"
                + $"\"colors\":{List(mesh.colors32, Json)},"
                + $"\"uvs\":{List(mesh.uv, uv => Invariant($"[{uv.x:R},{uv.y:R}]"))},"
                + $"\"incoming\":{List(incoming, Json)},"
                + $"\"outgoing\":{List(outgoing, Json)},"
                + $"\"indices\":{List(indices, index => $"{index}")} }}";
        }

        private static string Describe(Text label, Vector3 corner)
        {
            Vector3 center = label.transform.TransformPoint(label.rectTransform.rect.center) - corner;
            float size = label.fontSize * label.transform.lossyScale.y;
            return Invariant($"{{\"text\":\"{label.text.Replace("\n", "\\n")}\",\"size\":{size:R},")
                + $"\"center\":{Json(center)},\"color\":{Json((Color32)label.color)} }}";
        }

        private static string List<T>(IEnumerable<T> items, Func<T, string> format) => $"[{string.Join(",", items.Select(format))}]";

        private static string Json(Vector3 vector) => Invariant($"[{vector.x:R},{vector.y:R},{vector.z:R}]");

        private static string Json(Vector4 vector) => Invariant($"[{vector.x:R},{vector.y:R},{vector.z:R},{vector.w:R}]");

        private static string Json(Color32 color) => $"[{color.r},{color.g},{color.b},{color.a}]";
    }
}
