using System;
using System.Collections.Generic;
using System.Diagnostics;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The bands, lines and borders of a map in a scene. They are in pieces, each with a buffer of its own, and a piece is
    /// built again only when the plugin gives it another key.
    /// </summary>
    internal sealed class MapOverlay
    {
        public const long NoTimeLimit = long.MaxValue;

        // As many as a selection and a conquest touch.
        private const int FewPieces = 8;

        private readonly List<Piece> pieces = new List<Piece>();
        private GrowingArray<MwMapPiece> listed;

        public int Count => pieces.Count;

        public bool HasStalePieces => pieces.Exists(piece => piece.IsStale);

        /// <summary>Builds the pieces that have changed. Returns whether they are as many, and of the same layers.</summary>
        /// <param name="style">The placed style, with its border's width in pixels.</param>
        /// <param name="ticks">
        /// After this long on the stopwatch, the rest of the pieces are left stale. A change to a few that were up to date
        /// is followed outside that time, or a selection that moves in every frame would use it all.
        /// </param>
        public bool Build(RegionLayer layer, in MwRegionStyle style, ReadOnlySpan<float> heights, in GroundData ground, long ticks)
        {
            MapDrawing.ListPieces(layer, style, heights, ref listed);
            ReadOnlySpan<MwMapPiece> wanted = listed.Span;
            bool isAlike = wanted.Length == pieces.Count;
            Trim(wanted.Length);
            bool isSmallChange = CountOutdated(wanted) <= FewPieces;
            long spent = 0;
            for (int i = 0; i < wanted.Length; i++)
            {
                if (i == pieces.Count)
                {
                    pieces.Add(new Piece());
                }

                Piece piece = pieces[i];
                bool isSameLayer = piece.Built.layer == wanted[i].layer;
                isAlike &= isSameLayer;
                bool isTimed = piece.IsStale || !isSmallChange;
                piece.IsStale |= piece.Built.key != wanted[i].key || !isSameLayer;
                if (piece.IsStale && (!isTimed || spent < ticks))
                {
                    long start = Stopwatch.GetTimestamp();
                    piece.Buffer.Clear();
                    piece.Buffer.AddMapPiece(layer, style, heights, ground, i);
                    piece.IsStale = false;
                    piece.IsShown = false;
                    spent += isTimed ? Stopwatch.GetTimestamp() - start : 0;
                }

                piece.Built = wanted[i];
            }

            return isAlike;
        }

        /// <summary>Makes the next build take every piece, after a change that keys do not show.</summary>
        public void Invalidate()
        {
            foreach (Piece piece in pieces)
            {
                piece.IsStale = true;
            }
        }

        /// <summary>The same for the pieces that reach into a part of the map, in its own x and z.</summary>
        public unsafe void Invalidate(Rect area)
        {
            foreach (Piece piece in pieces)
            {
                MwMapPiece built = piece.Built;
                piece.IsStale |= built.bounds[0] <= area.max.x && built.bounds[1] <= area.max.y
                    && built.bounds[2] >= area.min.x && built.bounds[3] >= area.min.y;
            }
        }

        /// <summary>Whether a piece has been built since it was last applied to a mesh.</summary>
        public bool IsNew(int piece) => !pieces[piece].IsShown;

        public void ApplyTo(int piece, Mesh mesh)
        {
            pieces[piece].Buffer.ApplyTo(mesh);
            pieces[piece].IsShown = true;
        }

        /// <summary>Unity draws meshes of one queue in order of distance, so each layer has a queue of its own.</summary>
        public StockMaterial MaterialOf(int piece, bool isDraped) => pieces[piece].Built.layer switch
        {
            MwMapLayer.Lines => isDraped ? StockMaterial.DrapedMapLines : StockMaterial.MapLines,
            MwMapLayer.Borders => isDraped ? StockMaterial.DrapedMapBorders : StockMaterial.MapBorders,
            MwMapLayer.OwnerBorders => isDraped ? StockMaterial.DrapedMapOwners : StockMaterial.MapOwners,
            MwMapLayer.Selection => isDraped ? StockMaterial.DrapedMapSelection : StockMaterial.MapSelection,
            _ => isDraped ? StockMaterial.DrapedBorders : StockMaterial.Borders,
        };

        public string NameOf(int piece) => pieces[piece].Built.layer switch
        {
            MwMapLayer.Bands => "Bands",
            MwMapLayer.Lines => "Lines",
            MwMapLayer.OwnerBorders => "Owner Borders",
            MwMapLayer.Selection => "Selection",
            _ => "Borders",
        };

        /// <summary>Frees the pieces past a count.</summary>
        public void Trim(int count)
        {
            for (int i = pieces.Count - 1; i >= count; i--)
            {
                pieces[i].Buffer.Dispose();
                pieces.RemoveAt(i);
            }
        }

        private int CountOutdated(ReadOnlySpan<MwMapPiece> wanted)
        {
            int count = 0;
            for (int i = 0; i < pieces.Count; i++)
            {
                count += !pieces[i].IsStale && pieces[i].Built.key != wanted[i].key ? 1 : 0;
            }

            return count;
        }

        private sealed class Piece
        {
            public readonly MeshBuffer Buffer = new MeshBuffer(MeshChannels.Scene | MeshChannels.Ribbons);
            public MwMapPiece Built;
            public bool IsStale = true;
            public bool IsShown;
        }
    }
}
