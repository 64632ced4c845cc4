namespace Meshwright
{
    /// <summary>Notices when what a network has made of a child may have changed.</summary>
    internal struct NetworkWatch
    {
        private int graphVersion;
        private RelativeSpace toChild;

        /// <summary>The network that draws the child, or null.</summary>
        public PathNetwork Network { get; private set; }

        /// <summary>Takes points from the network's space to the child's.</summary>
        public readonly RelativeSpace ToChild => toChild;

        /// <summary>Brings the network up to date, and returns whether anything may differ since the last call.</summary>
        /// <param name="child">The child.</param>
        /// <param name="hasChanged">Whether the child itself has.</param>
        public bool Update(PathMesh child, bool hasChanged)
        {
            PathNetwork above = child.FindNetwork();
            hasChanged |= !ReferenceEquals(above, Network);
            Network = above;
            if (above == null)
            {
                return hasChanged;
            }

            // A refresh looks at every child, which is too much for each door and follower to ask for in each frame.
            hasChanged |= toChild.Update(above.transform, child.transform);
            if (hasChanged || above.IsDirty)
            {
                above.Refresh();
            }

            return Setter.Change(ref graphVersion, above.GraphVersion) | hasChanged;
        }
    }
}
