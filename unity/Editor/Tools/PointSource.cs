using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Reads and writes one component's points, in its local space.</summary>
    internal abstract class PointSource
    {
        public abstract Component Owner { get; }

        /// <summary>
        /// Whether the chains are the rings of a map. Then neighbours share points, and a click on nothing starts a ring.
        /// </summary>
        public virtual bool IsMap => false;

        /// <summary>How far apart two points of a map may be, seen from above, and still be one.</summary>
        public virtual float Snap => 0;

        /// <summary>Whether the points lie in the object's XY plane, and so never on colliders.</summary>
        public virtual bool IsOnCanvas => false;

        /// <summary>Adds every chain to a reading.</summary>
        /// <param name="isDragging">Whether the scale of the last reading must be kept.</param>
        public abstract void Read(Chains chains, bool isDragging);

        public abstract void Move(PointId point, Vector3 position);

        /// <summary>On a map, a chain one past the last is a new one.</summary>
        public abstract void Insert(PointId point, Vector3 position);

        public abstract void Remove(PointId point);

        /// <summary>Ends a batch of changes, and has the component rebuild.</summary>
        public abstract void Commit();
    }
}
