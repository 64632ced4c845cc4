using System;

namespace Meshwright.Editor
{
    /// <summary>Names one point of some <see cref="Chains"/>, or the edge that starts there.</summary>
    internal readonly struct PointId : IEquatable<PointId>
    {
        public readonly int Chain;
        public readonly int Index;

        public PointId(int chain, int index)
        {
            Chain = chain;
            Index = index;
        }

        public bool Equals(PointId other) => Chain == other.Chain && Index == other.Index;

        public override bool Equals(object obj) => obj is PointId other && Equals(other);

        public override int GetHashCode() => (Chain, Index).GetHashCode();
    }
}
