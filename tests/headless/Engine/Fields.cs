using System;
using UnityEngine.Experimental.Rendering;

namespace UnityEngine
{
    public partial struct Vector3Int
    {
        [SerializeField] private int m_X, m_Y, m_Z;

        public Vector3Int(int x, int y, int z) => (m_X, m_Y, m_Z) = (x, y, z);

        public int x => m_X;
        public int y => m_Y;
        public int z => m_Z;
        public int this[int index] => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };
    }

    public partial struct Vector3
    {
        public float this[int index]
        {
            get => index switch { 0 => x, 1 => y, 2 => z, _ => throw new IndexOutOfRangeException() };
            set => _ = index switch { 0 => x = value, 1 => y = value, 2 => z = value, _ => throw new IndexOutOfRangeException() };
        }
    }

    public partial class Texture
    {
        internal Color[] Texels;

        public uint updateCount { get; internal set; }

        internal Color[] ReadTexels() =>
            isReadable ? (Color[])Texels.Clone() : throw new ArgumentException("the texture is not readable");
    }

    public sealed partial class Texture2D
    {
        public Color[] GetPixels() => Texels != null ? ReadTexels() : Array.ConvertAll(GetPixels32(), pixel => (Color)pixel);
    }

    public sealed partial class Texture3D : Texture
    {
        public int depth { get; internal set; }

        public Color[] GetPixels() => ReadTexels();
    }
}

namespace UnityEngine.Experimental.Rendering
{
    public partial class GraphicsFormatUtility
    {
        public static bool IsUNormFormat(GraphicsFormat format) => format.ToString().EndsWith("_UNorm", StringComparison.Ordinal);

        public static bool IsSRGBFormat(GraphicsFormat format) => format.ToString().EndsWith("_SRGB", StringComparison.Ordinal);
    }
}
