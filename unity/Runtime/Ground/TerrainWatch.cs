#if MESHWRIGHT_TERRAIN
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Tells a ground that its Terrains are as they were. In a game, all grounds share one look at the Terrains in each
    /// LateUpdate, so an idle frame does not ask Unity about every tile for every shape.
    /// </summary>
    /// <remarks>It watches their places and settings. <see cref="TerrainSource"/> hears of edits of their heights.</remarks>
    internal sealed class TerrainWatch
    {
        private static readonly HashSet<GameObject> Watched = new HashSet<GameObject>();
        private static readonly ChangeWatch State = new ChangeWatch();

        // It changes whenever a look finds that any of the watched objects has.
        private static int version;
        private static int frameOfLook = -1;

        // The ground's objects when it last found them unchanged. It is empty if the ground must look for itself.
        private readonly List<GameObject> known = new List<GameObject>();
        private int knownVersion;

        /// <summary>Whether a component's LateUpdate is running. At any other time, a script may just have moved a Terrain.</summary>
        public static bool IsInLateUpdate { get; set; }

        // The editor may update components many times within one frame's number.
        private static bool CanShare => IsInLateUpdate && Application.isPlaying;

        /// <summary>Whether the objects are sure to be the same as at the last <see cref="Remember"/>, and unchanged.</summary>
        public bool IsUnchanged(ReadOnlySpan<GameObject> objects)
        {
            if (known.Count == 0 || known.Count != objects.Length || !CanShare || Look() != knownVersion)
            {
                return false;
            }

            for (int i = 0; i < objects.Length; i++)
            {
                if (!ReferenceEquals(objects[i], known[i]))
                {
                    return false;
                }
            }

            return true;
        }

        /// <summary>Starts to watch objects that a ground has just found unchanged, unless one of them is no Terrain.</summary>
        public void Remember(ReadOnlySpan<GameObject> objects)
        {
            if (!CanShare)
            {
                return;
            }

            Forget();
            foreach (GameObject source in objects)
            {
                if (source != null && !source.TryGetComponent(out Terrain _))
                {
                    Forget();
                    return;
                }

                known.Add(source);
                if (source != null)
                {
                    Watched.Add(source);
                }
            }

            knownVersion = Look();
        }

        public void Forget() => known.Clear();

        // Looks at the watched objects, unless it has in this frame, and returns their version.
        private static int Look()
        {
            if (!Setter.Change(ref frameOfLook, Time.frameCount))
            {
                return version;
            }

            version += Watched.RemoveWhere(static source => source == null);
            foreach (GameObject source in Watched)
            {
                bool isTerrain = source.TryGetComponent(out Terrain terrain);
                State.Shape(RuntimeHelpers.GetHashCode(terrain));
                if (isTerrain && terrain.terrainData != null)
                {
                    var tile = new TerrainTile(terrain);
                    tile.Watch(State);
                    State.Shape(tile.Position);
                    State.Shape(TerrainError.Of(terrain));
                }
            }

            version += State.Finish() != MeshChange.None ? 1 : 0;
            return version;
        }
    }
}
#endif
