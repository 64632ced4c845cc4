using System;
using System.Collections.Generic;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Meshwright
{
    /// <summary>The buffer, meshes, child objects and last error of one component. None of it is serialized.</summary>
    internal sealed partial class MeshOwner
    {
        private readonly Component owner;
        private readonly List<Mesh> meshes = new List<Mesh>();
        private readonly List<GeneratedPart> parts = new List<GeneratedPart>();
        private MeshBuffer buffer;

        public MeshOwner(Component owner)
        {
            this.owner = owner;

            // A duplicate or a domain reload leaves children that nothing else remembers.
            for (int i = 0; i < owner.transform.childCount; i++)
            {
                if (owner.transform.GetChild(i).TryGetComponent(out GeneratedPart part))
                {
                    part.Number = parts.Count;
                    part.Owner = this;
                    parts.Add(part);
                }
            }
        }

        public string Error { get; private set; }

        /// <summary>The buffer of the last build, or null once it is released.</summary>
        public MeshBuffer Buffer => buffer;

        public List<Mesh> Meshes => meshes;

        /// <summary>An entry is null once something else has destroyed its object.</summary>
        public List<GeneratedPart> Parts => parts;

        /// <summary>Set when something else destroys a child. Being told spares an idle map a look at each region.</summary>
        public bool HasLostAPart { get; set; }

        /// <summary>Whether the owner's OnEnable is running.</summary>
        public bool IsBeingEnabled { get; set; }

        public void NoticeDestroyed(GeneratedPart part) =>
            HasLostAPart |= part.Number < parts.Count && ReferenceEquals(parts[part.Number], part);

        /// <summary>The buffer, emptied.</summary>
        public MeshBuffer Begin(MeshChannels channels)
        {
            if (buffer?.Channels != channels)
            {
                ReleaseBuffer();
                buffer = new MeshBuffer(channels);
            }

            buffer.Clear();
            return buffer;
        }

        public Mesh GetMesh(int number)
        {
            List<Mesh> list = fillsSpares ? Spares : meshes;
            Mesh mesh = number < list.Count ? list[number] : null;
            if (mesh == null)
            {
                mesh = new Mesh { name = "Meshwright", hideFlags = HideFlags.HideAndDontSave };
                Lengthen(list, number + 1);
                list[number] = mesh;
            }

            if (fillsSpares)
            {
                FilledSpares.Add(number);
            }

            return mesh;
        }

        /// <summary>A child at the owner's origin, made by <paramref name="create"/> if it is not there yet.</summary>
        public GameObject GetPart(int number, Func<GameObject> create)
        {
            Lengthen(parts, number + 1);
            if (parts[number] == null)
            {
                parts[number] = create().AddComponent<GeneratedPart>();
                parts[number].Number = number;
                parts[number].Owner = this;
                parts[number].transform.SetParent(owner.transform, false);

                // A new child comes last, which is usually its place already.
                if (number < owner.transform.childCount - 1)
                {
                    parts[number].transform.SetSiblingIndex(number);
                }
            }

            GameObject part = parts[number].gameObject;
            part.hideFlags = HideFlags.DontSave | HideFlags.NotEditable;
            part.layer = owner.gameObject.layer;
            part.transform.localPosition = Vector3.zero;
            return part;
        }

        /// <summary>Destroys the meshes and the children past the given counts.</summary>
        public void Trim(int meshCount, int partCount)
        {
            for (int i = meshes.Count - 1; i >= meshCount; i--)
            {
                Destroy(meshes[i]);
                meshes.RemoveAt(i);
            }

            for (int i = parts.Count - 1; i >= partCount; i--)
            {
                GeneratedPart part = parts[i];
                parts.RemoveAt(i);
                if (part != null)
                {
                    DestroyChild(part.gameObject);
                }
            }
        }

        /// <summary>Records how a build ended. Only the first of a run of failures is logged.</summary>
        public void Report(Exception error)
        {
            if (error != null && Error == null)
            {
                Debug.LogError($"{owner.GetType().Name}: {RichText.Escape(error.Message)}", owner);
            }

            Error = error?.Message;
        }

        /// <summary>The same for what a build threw. A fault in a subclass's own code is logged with its stack.</summary>
        public void ReportThrown(Exception error)
        {
            if (error is not MeshwrightException && Error == null)
            {
                Debug.LogException(error, owner);
                Error = error.Message;
            }

            Report(error);
        }

        /// <summary>
        /// Frees the buffer and the meshes. Unity forbids destroying children while their parent is being disabled.
        /// </summary>
        public void Release()
        {
            ReleaseBuffer();
            DestroySpares();
            Trim(0, parts.Count);
        }

        /// <summary>Destroys the children, once it is certain that their parent is not going too, unless it has built again.</summary>
        public void DestroyPartsLater()
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                UnityEditor.EditorApplication.delayCall += () => Trim(meshes.Count, meshes.Count > 0 ? parts.Count : 0);
                return;
            }
#endif
            Trim(0, 0);
        }

        public static void Destroy(Object target)
        {
            if (Application.isPlaying)
            {
                Object.Destroy(target);
            }
            else
            {
                Object.DestroyImmediate(target);
            }
        }

        private void DestroyChild(GameObject child)
        {
#if UNITY_EDITOR
            // The editor destroys at once, which Unity forbids while the parent is being activated.
            if (IsBeingEnabled && !Application.isPlaying)
            {
                UnityEditor.EditorApplication.delayCall += () => Destroy(child);
                return;
            }
#endif
            Destroy(child);
        }

        private static void Lengthen<T>(List<T> list, int count)
            where T : class
        {
            while (list.Count < count)
            {
                list.Add(null);
            }
        }

        private void ReleaseBuffer()
        {
            buffer?.Dispose();
            buffer = null;
        }
    }
}
