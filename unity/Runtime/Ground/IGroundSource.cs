using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>One kind of thing that a ground is made of. Each needs a module that a project may leave out.</summary>
    internal interface IGroundSource
    {
        /// <summary>Finds its kind among some objects, and lists their state. Returns whether there are any.</summary>
        bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch);

        /// <summary>The box round the edits since the last call that touch an area of the world, if any do.</summary>
        Rect? TakeEdits(Rect area);

        /// <summary>Grows a box round its things, and offers their grid if it is finer.</summary>
        void Enclose(ref Rect? extent, ref GroundGrid? grid);

        /// <summary>Writes its heights at some nodes of a window. Those that nothing has covered yet are NaN.</summary>
        void Read(in GroundGrid window, in GroundGrid part, Span<float> heights);
    }
}
