using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Bends copies of a mesh along a <see cref="PathMesh"/>, end to end: a kerb, a barrier or a fence.</summary>
    [AddComponentMenu("Mesh/Meshwright/Path Bent Mesh")]
    [Icon(PackagePaths.Icons + "PathBentMesh.png")]
    [ManualPage("paths")]
    public sealed class PathBentMesh : MeshwrightMesh
    {
        [SerializeField]
        [Tooltip("The path to follow. With none, it is that of a parent.")]
        private PathMesh path;

        [SerializeField]
        [Min(0)]
        [Tooltip("Which of its paths, where it has several splines or lines.")]
        private int pathIndex;

        [SerializeField]
        [Tooltip("Its z runs along the path, and its y is up. It needs Read/Write in its import settings.")]
        private Mesh mesh;

        [SerializeField]
        [Min(0)]
        [Tooltip("About how long each copy is, or 0 for the mesh's own length.")]
        private float spacing;

        [SerializeField]
        [Tooltip("Moves the copies to the right and upwards. It grows with the path's size.")]
        private Vector2 offset;

        private RelativeSpace space;

        [NonSerialized]
        private object bentShape;

        [NonSerialized]
        private int bentVersion;
        private BendableMesh bendable;
        private MeshRange[] submeshes = Array.Empty<MeshRange>();

        public PathMesh Path
        {
            get => path != null ? path : gameObject.GetComponentInParent<PathMesh>();
            set => path = value;
        }

        public int PathIndex
        {
            get => pathIndex;
            set => pathIndex = value;
        }

        /// <summary>The mesh is copied when it is set. After editing it, call <see cref="SetDirty"/>.</summary>
        public Mesh Mesh
        {
            get => mesh;
            set => SetDirtyIf(Setter.Change(ref mesh, value));
        }

        public float Spacing
        {
            get => spacing;
            set => spacing = value;
        }

        public Vector2 Offset
        {
            get => offset;
            set => offset = value;
        }

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        protected override ReadOnlySpan<MeshRange> Submeshes => submeshes;

        public override void SetDirty()
        {
            bendable = null;
            base.SetDirty();
        }

        protected override void Watch(ChangeWatch watch)
        {
            watch.Shape(pathIndex);
            watch.Shape(spacing);
            watch.Shape(offset);
        }

        protected override void Poll()
        {
            PathMesh followed = Path;
            bool hasChanged = Setter.Change(ref bentShape, followed != null ? followed : null);
            if (followed != null)
            {
                hasChanged |= Setter.Change(ref bentVersion, followed.ShapeVersion);
                hasChanged |= space.Update(followed.transform, transform);
            }

            if (hasChanged)
            {
                Request(MeshChange.Shape);
            }
        }

        protected override void Build(MeshBuffer buffer)
        {
            PathMesh followed = Path;
            if (mesh == null || followed == null)
            {
                submeshes = Array.Empty<MeshRange>();
                return;
            }

            bendable ??= new BendableMesh(mesh);
            Array.Resize(ref submeshes, bendable.SubmeshCount);
            ReadOnlySpan<Vector3> pathSpace = stackalloc Vector3[]
            {
                space.Vector(Vector3.right), space.Vector(Vector3.up), space.Vector(Vector3.forward), space.Point(Vector3.zero),
            };
            bendable.AddTo(buffer, followed.GetMeasured(pathIndex), spacing, offset, submeshes, pathSpace);
        }
    }
}
