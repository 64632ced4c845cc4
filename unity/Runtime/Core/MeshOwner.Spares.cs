using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    // A second mesh beside each that is shown, which is filled and cooked out of sight and then takes its place.
    internal sealed partial class MeshOwner
    {
        private bool fillsSpares;

        /// <summary>Numbered as the meshes are. An entry is null until it has been needed.</summary>
        public List<Mesh> Spares { get; } = new List<Mesh>();

        /// <summary>The numbers of the spares that the last upload filled.</summary>
        public List<int> FilledSpares { get; } = new List<int>();

        /// <summary>Runs an upload, during which <see cref="GetMesh"/> gives spares. It may ask for each once.</summary>
        public void UploadToSpares(BackgroundBuild build)
        {
            fillsSpares = true;
            try
            {
                build.Upload();
            }
            finally
            {
                fillsSpares = false;
            }
        }

        /// <summary>Exchanges each filled spare with its mesh.</summary>
        public void SwapInSpares()
        {
            foreach (int number in FilledSpares)
            {
                Lengthen(meshes, number + 1);
                (meshes[number], Spares[number]) = (Spares[number], meshes[number]);
            }
        }

        /// <summary>Gives back the memory of the spares. Call it once no renderer or collider has them.</summary>
        public void EmptySpares()
        {
            foreach (int number in FilledSpares)
            {
                if (Spares[number] != null)
                {
                    Spares[number].Clear(false);
                }
            }

            FilledSpares.Clear();
        }

        private void DestroySpares()
        {
            foreach (Mesh spare in Spares)
            {
                Destroy(spare);
            }

            Spares.Clear();
        }
    }
}
