using System.Collections.Generic;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Reads and writes one component's points.</summary>
    internal abstract class PointSource
    {
        public abstract Component Owner { get; }

        public virtual PointSpace Space => new PointSpace(Owner.transform);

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

        /// <summary>Whether an object changes with the points, so that they must not land on it.</summary>
        public virtual bool Carries(Transform other) => other.IsChildOf(Owner.transform);

        /// <summary>A place on another object that a point under the pointer would join, if any.</summary>
        public virtual Vector3? FindJoint(Vector2 pointer) => null;

        /// <summary>Is told which points are about to move, and whether what is joined to them must stay behind.</summary>
        public virtual void BeginMove(IEnumerable<PointId> points, bool parts)
        {
        }

        public abstract void Move(PointId point, Vector3 position);

        /// <summary>On a map, a chain one past the last is a new one.</summary>
        public abstract void Insert(PointId point, Vector3 position);

        public abstract void Remove(PointId point);

        /// <summary>Ends a batch of changes, and has the component rebuild.</summary>
        public abstract void Commit();
    }
}
