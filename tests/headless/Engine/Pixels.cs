using System;
using UnityEngine.Experimental.Rendering;

namespace UnityEngine
{
    public partial class Texture
    {
        public int width { get; internal set; }
        public int height { get; internal set; }
        public bool isReadable { get; internal set; } = true;
        public GraphicsFormat graphicsFormat { get; internal set; } = GraphicsFormat.R8G8B8A8_SRGB;
    }

    public sealed partial class Texture2D
    {
        private Color32[] pixels;

        public Color32[] GetPixels32() => isReadable
            ? (Color32[])pixels?.Clone() ?? new Color32[width * height]
            : throw new ArgumentException("the texture is not readable");

        public void SetPixels32(Color32[] colors) => pixels = colors.Length == width * height
            ? (Color32[])colors.Clone()
            : throw new ArgumentException("the array is not the size of the texture");
    }

    public interface ISerializationCallbackReceiver
    {
        void OnBeforeSerialize();
        void OnAfterDeserialize();
    }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { R8G8B8A8_SRGB = 4, R32G32B32A32_SFloat = 52, RGBA_DXT1_SRGB = 96 }

    public partial class GraphicsFormatUtility
    {
        public static bool IsCompressedFormat(GraphicsFormat format) => format == GraphicsFormat.RGBA_DXT1_SRGB;
    }
}
