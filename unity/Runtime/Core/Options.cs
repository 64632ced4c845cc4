using System;

namespace Meshwright
{
    /// <summary>What a <see cref="MeshBuffer"/> holds. A channel that is left out costs nothing.</summary>
    [Flags]
    public enum MeshChannels
    {
        None = 0,
        Positions = 1,
        Normals = 2,
        Tangents = 4,
        Colors = 8,
        UVs = 16,

        /// <summary>The two further UV channels with which the shader widens ribbons.</summary>
        Ribbons = 32,
        Indices = 64,

        /// <summary>What a canvas needs.</summary>
        Canvas = Positions | Colors | UVs | Indices,

        /// <summary>What a lit material needs.</summary>
        Scene = Canvas | Normals,
    }

    /// <summary>How the outer side of a corner is closed.</summary>
    public enum Join
    {
        /// <summary>The edges run on until they meet, but are cut off at 4 times the offset.</summary>
        Miter = 0,
        Bevel = 1,
        Round = 2,
    }

    /// <summary>Where an outline lies against its shape's edge.</summary>
    public enum OutlineAlign
    {
        Inside = 0,
        Center = 1,
        Outside = 2,
    }

    /// <summary>The part of a mesh that one shape or one material takes.</summary>
    public readonly struct MeshRange
    {
        public readonly int FirstVertex;
        public readonly int VertexCount;
        public readonly int FirstIndex;
        public readonly int IndexCount;

        internal MeshRange(int firstVertex, int vertexCount, int firstIndex, int indexCount)
        {
            FirstVertex = firstVertex;
            VertexCount = vertexCount;
            FirstIndex = firstIndex;
            IndexCount = indexCount;
        }
    }
}
