using System.Linq;
using Meshwright;
using NUnit.Framework;
using UnityEngine;

namespace Headless
{
    public sealed partial class GroundTests
    {
        [Test]
        public void AWorkerDrapesOnACopyOfTheGroundWithItsHoles()
        {
            Terrain terrain = Hills(Vector3.zero, 129);
            terrain.terrainData.SetHoles(30, 30, new bool[4, 4]);
            RegionMesh atOnce = Square(10, 50);
            RegionMesh inBackground = Square(10, 50);
            inBackground.BuildInBackground = true;
            atOnce.Ground.Add(terrain);
            inBackground.Ground.Add(terrain);
            Jobs.IsHeld = true;
            Engine.Frame();
            Vector3[] before = atOnce.Meshes[0].vertices;

            // The component reads the new heights while its worker has yet to start.
            terrain.terrainData.SetHeights(20, 25, new float[,] { { 1, 1 }, { 1, 0.9f } });
            Engine.Frame();
            Vector3[] first = null;
            inBackground.Rebuilt += () => first ??= inBackground.Meshes[0].vertices;
            do
            {
                Jobs.Drain();
                Engine.Frame();
            }
            while (inBackground.IsBuilding);

            Assert.That(first.SequenceEqual(before) && !atOnce.Meshes[0].vertices.SequenceEqual(before));
            Assert.That(inBackground.Meshes[0].vertices.SequenceEqual(atOnce.Meshes[0].vertices));
        }
    }
}
