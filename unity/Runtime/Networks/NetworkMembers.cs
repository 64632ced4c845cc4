using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Meshwright
{
    /// <summary>A child that a network draws, and what became of it.</summary>
    internal sealed class NetworkMember
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private RelativeSpace space;

        public NetworkMember(PathMesh child) => Child = child;

        public PathMesh Child { get; }

        /// <summary>Whether it has changed since it was last gathered.</summary>
        public bool HasChanged { get; private set; }

        /// <summary>Where its paths and openings are in the network's list.</summary>
        public PathList.Place Place { get; private set; }

        /// <summary>How the network's space scales it: along its paths, upwards and across them.</summary>
        public UnityEngine.Vector3 Scale { get; private set; }

        /// <summary>Looks for a change.</summary>
        public void Poll(PathNetwork network)
        {
            watch.Shape(Child.OwnShapeVersion);
            watch.Shape(Child.Style.color);
            watch.Shape(Child.Progress);
            watch.Shape(Child.NetworkLayer);
            watch.Shape(Child.Collected.Colors);
            watch.Shape<PathOpening>(Child.Openings.ToSpan());
            HasChanged |= space.Update(Child.transform, network.transform) | (watch.Finish() != MeshChange.None);
        }

        /// <summary>Adds its paths to the end of a list.</summary>
        public void Gather(PathList paths, NetworkStyle style)
        {
            PathList.Place start = paths.End;
            Scale = paths.Add(Child, space, style);
            Place = paths.Since(start);
            HasChanged = false;
        }

        /// <summary>Overwrites its paths in a list. Returns false if they no longer fit, and it must be gathered.</summary>
        public bool TryPatch(PathList paths, PathList spare, NetworkStyle style)
        {
            spare.Clear();
            Scale = spare.Add(Child, space, style);
            HasChanged = !paths.TryOverwrite(Place, spare);
            return !HasChanged;
        }
    }

    /// <summary>The children that a network draws, in the order of its hierarchy.</summary>
    internal sealed class NetworkMembers
    {
        private readonly List<PathMesh> children = new List<PathMesh>();
        private readonly Dictionary<PathMesh, NetworkMember> byChild = new Dictionary<PathMesh, NetworkMember>();

        public List<NetworkMember> All { get; } = new List<NetworkMember>();

        public NetworkMember Find(PathMesh child) => byChild.TryGetValue(child, out NetworkMember member) ? member : null;

        /// <summary>Brings the list up to date, and returns whether any child has come, gone or changed its place in it.</summary>
        /// <param name="network">Their network.</param>
        /// <param name="hasAnyChanged">Whether any has changed since it was gathered.</param>
        public bool Poll(PathNetwork network, out bool hasAnyChanged)
        {
            network.GetComponentsInChildren(false, children);
            int count = 0;
            bool isSameList = true;
            for (int i = 0; i < children.Count; i++)
            {
                PathMesh child = children[i];
                if (ReferenceEquals(child.FindNetwork(), network))
                {
                    isSameList &= count < All.Count && ReferenceEquals(All[count].Child, child);
                    children[count++] = child;
                }
            }

            isSameList &= count == All.Count;
            if (!isSameList)
            {
                Replace(count);
            }

            hasAnyChanged = false;
            foreach (NetworkMember member in All)
            {
                member.Poll(network);
                hasAnyChanged |= member.HasChanged;
            }

            return !isSameList;
        }

        /// <summary>The plugin numbers paths and openings through the whole network. This names the child in its message.</summary>
        public string NameIn(string message, PathList paths) => Regex.Replace(message, @"\b(path|opening) (\d{1,9})\b", found =>
        {
            int number = int.Parse(found.Groups[2].Value, CultureInfo.InvariantCulture);
            bool isPath = found.Groups[1].Value == "path";
            NetworkMember member = All.Find(other => isPath
                ? (uint)(number - other.Place.FirstPath) < other.Place.PathCount
                : (uint)(number - other.Place.FirstOpening) < other.Place.OpeningCount);
            if (member == null)
            {
                return found.Value;
            }

            int own = isPath ? number - member.Place.FirstPath : paths.NumberInSource(number);
            return $"{found.Groups[1].Value} {own} of \"{member.Child.name}\"";
        });

        private void Replace(int count)
        {
            All.Clear();
            for (int i = 0; i < count; i++)
            {
                All.Add(Find(children[i]) ?? new NetworkMember(children[i]));
            }

            byChild.Clear();
            foreach (NetworkMember member in All)
            {
                byChild.Add(member.Child, member);
            }
        }
    }
}
