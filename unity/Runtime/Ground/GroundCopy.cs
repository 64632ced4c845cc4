using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A copy of a ground that comes as a span, for a build in the background.</summary>
    internal sealed unsafe class GroundCopy
    {
        private readonly GroundStore store = new GroundStore();
        private int columns;
        private int rowPadding;
        private Vector3 origin;
        private Vector3 size;
        private Vector2? xAxis;
        private Vector2? zAxis;
        private GroundDiagonal diagonal;

        public GroundData Data => new GroundData
        {
            Heights = store.Heights,
            HolesFollow = store.HasHoles,
            Columns = columns,
            RowPadding = rowPadding,
            Origin = origin,
            Size = size,
            XAxis = xAxis,
            ZAxis = zAxis,
            Diagonal = diagonal,
        };

        public void Set(in GroundData ground)
        {
            int count = ground.Heights.Length;
            store.Reset(count);
            ground.Heights.CopyTo(store.Heights);
            if (ground.HolesFollow)
            {
                fixed (float* heights = ground.Heights)
                {
                    new ReadOnlySpan<byte>(heights + count, count).CopyTo(store.MakeHoles());
                }
            }

            columns = ground.Columns;
            rowPadding = ground.RowPadding;
            origin = ground.Origin;
            size = ground.Size;
            xAxis = ground.XAxis;
            zAxis = ground.ZAxis;
            diagonal = ground.Diagonal;
        }
    }
}
