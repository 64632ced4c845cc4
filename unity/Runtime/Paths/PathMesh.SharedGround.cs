using System;

namespace Meshwright
{
    /// <content>A component that shares a path, and has no ground of its own, lies on that path's.</content>
    public sealed partial class PathMesh
    {
        // A ground keeps what it has read in one object's space, so this is a second one with the same settings.
        [NonSerialized]
        private Ground borrowedGround;

        [NonSerialized]
        private bool borrowsGround;

        /// <summary>Its own ground, or the one that it has borrowed.</summary>
        internal Ground GroundInUse => borrowsGround ? borrowedGround : ground;

        private bool IsGroundStale => borrowsGround ? ground.IsSet : ground.WasSet;

        // Returns whether the ground has changed.
        private bool PollGround()
        {
            bool borrows = source == PathSource.SharedPath && sharedPath != null && !ground.IsSet && sharedPath.GroundInUse.IsSet
                && !sharedPath.isCollecting;
            if (borrows)
            {
                borrowedGround ??= new Ground();
                borrowedGround.Mirror(sharedPath.GroundInUse);
            }

            return Setter.Change(ref borrowsGround, borrows) | GroundInUse.Poll(transform, style.lift + Math.Min(style.offset.y, 0));
        }
    }
}
