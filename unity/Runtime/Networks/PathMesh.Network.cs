using System;
using UnityEngine;

namespace Meshwright
{
    /// <content>Being part of a network.</content>
    public sealed partial class PathMesh
    {
        [SerializeField]
        [Range(-5, 5)]
        [Tooltip("In a network of roads: above zero it is a bridge over those of lower layers, and below zero a tunnel.")]
        private int networkLayer;

        // The network that drew it when it last looked, and the shape that it then had.
        [NonSerialized]
        private PathNetwork knownNetwork;

        [NonSerialized]
        private int? lookedVersion;

        [NonSerialized]
        private NetworkCourses courses;

        /// <summary>
        /// Whether a <see cref="PathNetwork"/> above it draws this path. A pipe, a custom profile and a path that runs
        /// along another are always drawn alone.
        /// </summary>
        public bool IsInNetwork => CanJoinNetwork && PathNetwork.Above(this) != null;

        /// <summary>From -5 to 5. In a network of roads it passes over those of lower layers, and meets them only at an end.</summary>
        public int NetworkLayer
        {
            get => networkLayer;
            set => SetDirtyIf(Setter.Change(ref networkLayer, value));
        }

        /// <summary>The distance at which the drawn part ends.</summary>
        internal float DrawnEnd => progress < 1
            ? Math.Min(style.end, progress * measured.GetGreatestLength(Collected, style, shapeVersion))
            : style.end;

        private bool CanJoinNetwork => style.profile is PathProfile.Box or PathProfile.Ribbon && source != PathSource.SharedPath;

        // Changes whenever what a network has made of its paths does.
        private int CourseVersion => UpdatedCourses()?.Version ?? 0;

        /// <summary>The network that draws it now, or null.</summary>
        internal PathNetwork FindNetwork()
        {
            knownNetwork = CanJoinNetwork && enabled && gameObject.activeInHierarchy ? PathNetwork.Above(this) : null;
            return knownNetwork;
        }

        private MeasuredPath FindInNetwork(int path) => UpdatedCourses()?.Find(path);

        // So that a door or a follower on another path sees this edit in the same frame.
        private void TellNetwork()
        {
            if (knownNetwork is not null)
            {
                knownNetwork.SetDirty();
            }
        }

        // A path that is drawn alone must not pay for a search of its parents at every sample.
        private NetworkCourses UpdatedCourses()
        {
            if (lookedVersion != shapeVersion)
            {
                lookedVersion = shapeVersion;
                FindNetwork();
            }

            if (knownNetwork is not null)
            {
                courses ??= new NetworkCourses();
            }

            courses?.Update(this, shapeVersion);
            return courses;
        }
    }
}
