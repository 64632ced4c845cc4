using System.Collections.Generic;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Headless
{
    /// <summary>The stand-in is as strict as Unity where a kinder one would hide faults.</summary>
    public class StandInTests
    {
        [Test]
        public void AScriptIsNotActiveUntilItsOnEnable()
        {
            var root = new GameObject("Root");
            Witness first = root.AddComponent<Witness>();
            first.Other = root.AddComponent<Witness>();
            first = Serializer.Reopen(root).GetComponent<Witness>();
            Assert.That(first.Seen, Is.EqualTo(new[] { "Awake False False", "OnEnable True False" }));
            Assert.That(first.Other.gameObject == first.gameObject && first.Other.isActiveAndEnabled);
        }

        [Test]
        public void ASavedSceneLosesHiddenObjectsAndUnrecordedChangesToAPrefab()
        {
            var instance = (GameObject)PrefabUtility.InstantiatePrefab(new GameObject("Prefab", typeof(Witness)));
            new GameObject("Part") { hideFlags = HideFlags.DontSave }.transform.SetParent(instance.transform, false);
            instance.GetComponent<Witness>().enabled = false;
            instance.transform.localPosition = Vector3.up;
            PrefabUtility.RecordPrefabInstancePropertyModifications(instance.transform);
            GameObject opened = Serializer.Reopen(instance);
            Assert.That(opened.GetComponent<Witness>().enabled && opened.transform.childCount == 0);
            Assert.That(opened.transform.localPosition, Is.EqualTo(Vector3.up));
        }

        [Test]
        public void ADestroyedMeshIsFreed()
        {
            var mesh = new Mesh();
            mesh.SetVertices(new List<Vector3> { Vector3.one });
            Object.Destroy(mesh);
            Assert.That(mesh.Bytes, Is.GreaterThan(0));
            Engine.Frame();
            Assert.That(mesh.Bytes == 0 && Engine.Objects.TrueForAll(found => found != null));
        }

        [Test]
        public void AnEventsMenuOffersOnlyWhatItCanCall()
        {
            string[] offered = EventMenu.Static(typeof(Meshwright.RadarGraphic));
            Assert.That(offered, Has.Member("SetAxisCount").And.Member("Blend").And.No.Member("SetValue"));
        }

        private sealed class Witness : MonoBehaviour
        {
            public readonly List<string> Seen = new List<string>();
            public Witness Other;

            private void Awake() => Note("Awake");

            private void OnEnable() => Note("OnEnable");

            private void Note(string message) =>
                Seen.Add($"{message} {isActiveAndEnabled} {Other != null && Other.isActiveAndEnabled}");
        }
    }
}
