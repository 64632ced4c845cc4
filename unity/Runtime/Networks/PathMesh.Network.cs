namespace Meshwright
{
    /// <content>Being part of a network.</content>
    public sealed partial class PathMesh
    {
        /// <summary>
        /// Whether a <see cref="PathNetwork"/> above it draws this path. A pipe, a custom profile and a path that runs
        /// along another are always drawn alone.
        /// </summary>
        public bool IsInNetwork => style.profile is PathProfile.Box or PathProfile.Ribbon
            && source != PathSource.SharedPath && PathNetwork.Above(this) != null;
    }
}
