using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A component that can draw a file.</summary>
    internal interface IHasSceneOrigin
    {
        SceneOrigin SceneOrigin { get; }
    }

    /// <summary>A component whose style has lengths, such as the width of a road, that make no sense in degrees.</summary>
    internal interface IDrawsInMeters
    {
    }

    /// <summary>The points of a file, which can be placed again.</summary>
    internal interface IPlacedFile
    {
        Placement Placement { get; }

        ReadOnlySpan<Vector3> Points { get; }

        /// <summary>Whether it holds lines, and not regions.</summary>
        bool IsOfLines { get; }

        /// <summary>A copy that shares all but its points.</summary>
        IPlacedFile WithPlacement(in Placement target);
    }

    /// <summary>
    /// Lines a component's file up with the others in its scene. Each file is read alone and may get an origin of its
    /// own, so a component that is given one takes the origin of a component that already shows the same place.
    /// </summary>
    /// <remarks>
    /// The choice is made once for each file and saved with the component, so nothing that is shown ever moves because
    /// another comes or goes, or wakes first. Only points are converted: no Transform is read or written.
    /// </remarks>
    [Serializable]
    internal sealed class SceneOrigin
    {
        // The placement with which the file was read, and the one with which it is drawn.
        [SerializeField]
        private Placement own;

        [SerializeField]
        private Placement chosen;

        [SerializeField]
        private FileSite site;

        [SerializeField]
        private bool hasFile;

        [NonSerialized]
        private IPlacedFile source;

        [NonSerialized]
        private object sourceRevision;

        [NonSerialized]
        private bool wasOn;

        [NonSerialized]
        private IPlacedFile placed;

        [NonSerialized]
        private Placement placedWith;

        /// <summary>Whether the file is of a place on the earth, and lining up is on.</summary>
        public bool IsOfAPlace => hasFile && site.IsPlace;

        /// <summary>The file as the component draws it. It is the same object until something changes.</summary>
        /// <param name="revision">That of the file's asset, whose contents can change in place.</param>
        public T Place<T>(Component owner, T file, object revision, bool isOn)
            where T : class, IPlacedFile
        {
            // The choice is kept, for a file that is still loading or whose import has failed.
            hasFile = file != null && !file.Points.IsEmpty;
            if (!hasFile)
            {
                Forget();
                return file;
            }

            if (file != source || revision != sourceRevision || isOn != wasOn || !chosen.IsSameAs(placedWith))
            {
                // A prefab in the project has no neighbours, and leaves the choice to its instances.
                if (!owner.gameObject.scene.IsValid())
                {
                    return file;
                }

                Choose(owner, file, isOn);
                placed = Convert(file);
                placedWith = chosen;
                source = file;
                sourceRevision = revision;
                wasOn = isOn;
            }

            return (T)placed;
        }

        /// <summary>Follows the inspector or Undo, which may have written into the file itself.</summary>
        public void Forget()
        {
            source = null;
            placed = null;
        }

        // Unity saves a change to a prefab's instance, or to a scene that is otherwise clean, only if it is told.
        private static void MarkChanged(Component owner)
        {
#if UNITY_EDITOR
            if (!Application.isPlaying)
            {
                UnityEditor.EditorUtility.SetDirty(owner);
                if (UnityEditor.PrefabUtility.IsPartOfPrefabInstance(owner))
                {
                    UnityEditor.PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
                }
            }
#endif
        }

        private void Choose(Component owner, IPlacedFile file, bool isOn)
        {
            FileSite before = site;
            site = isOn ? FileSite.Of(file.Points, file.Placement) : default;
            Placement read = site.IsPlace ? file.Placement : default;

            // A map that is edited comes back with the origin that was chosen for it.
            bool isSettled = site.HasUnitsOf(before) && read.IsAutomatic == own.IsAutomatic
                && (read.IsSameAs(own) || read.IsSameAs(chosen));
            if (isSettled)
            {
                return;
            }

            bool mayHaveMoved = own.IsAutomatic || read.IsAutomatic;
            own = read;
            SceneOrigin leader = read.IsAutomatic ? FindLeader(owner) : null;
            bool takesMeters = owner is IDrawsInMeters && site.SuitsLocalMeters && read.IsInDegrees && read.IsAutomatic;
            chosen = leader?.chosen ?? (takesMeters ? read.InMetersFrom(site.Middle) : site.BringNear(read));

            // A map's heights stay as they are, since they may have been chosen to suit it. Lines keep their shape.
            if (leader?.site.IsTall != true)
            {
                chosen = chosen.WithHeightsInDegrees(site.IsTall && file.IsOfLines);
            }

            if (mayHaveMoved)
            {
                MarkChanged(owner);
            }
        }

        private IPlacedFile Convert(IPlacedFile file)
        {
            if (!site.IsPlace || chosen.IsSameAs(file.Placement))
            {
                return file;
            }

            try
            {
                return file.WithPlacement(chosen);
            }
            catch (MeshwrightException) when (chosen.IsInLocalMeters)
            {
                // Part of the file is beyond the reach of the other's tangent plane.
                chosen = file.Placement;
                return file;
            }
        }

        /// <summary>
        /// The nearest file that was read with the same origin, since those two line up as they are and must go on doing
        /// so. Failing that, the nearest of the same place. Inactive objects count, as layers that are hidden.
        /// </summary>
        private SceneOrigin FindLeader(Component owner)
        {
            SceneOrigin leader = null;
            (bool Differs, float Distance) best = (true, float.PositiveInfinity);
            foreach (MeshwrightMesh component in Resources.FindObjectsOfTypeAll<MeshwrightMesh>())
            {
                SceneOrigin other = (component as IHasSceneOrigin)?.SceneOrigin;
                if (other == null || other == this || component.gameObject.scene != owner.gameObject.scene
                    || !other.hasFile || !site.HasUnitsOf(other.site) || !own.DiffersOnlyInOriginFrom(other.own))
                {
                    continue;
                }

                (bool Differs, float Distance) rank = (!own.IsSameAs(other.own), site.DistanceTo(other.site, own));
                if ((!rank.Differs || site.IsNear(other.site, own)) && rank.CompareTo(best) < 0)
                {
                    leader = other;
                    best = rank;
                }
            }

            return leader;
        }
    }
}
