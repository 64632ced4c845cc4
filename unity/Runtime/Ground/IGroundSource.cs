using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>One kind of thing that a ground is made of. Each needs a module that a project may leave out.</summary>
    internal interface IGroundSource
    {
        /// <summary>How many pixels its things may be drawn away from where they are, as of the last <see cref="Collect"/>.</summary>
        float PixelError { get; }

        /// <summary>Finds its kind among some objects, and lists their state and places. Returns whether there are any.</summary>
        /// <remarks>If the state leaves out their places, their heights are kept when they move together with the owner.</remarks>
        bool Collect(ReadOnlySpan<GameObject> objects, Transform owner, ChangeWatch watch, GroundPlaces places);

        /// <summary>Lists the box round each edit since the last call. One whose place is not known is of a whole area.</summary>
        void TakeEdits(Rect area, List<Rect> edits);

        /// <summary>Returns whether its things may have been edited without a report since the last call, as by an Undo.</summary>
        bool TakeDoubt();

        /// <summary>Grows an extent round its things, and offers their grid if it is finer.</summary>
        void Enclose(ref GroundExtent extent);

        /// <summary>Refuses to read so many nodes, if that would take too long. With an automatic cell, a coarser one is then tried.</summary>
        void CheckWork(List<GroundGrid> parts, bool isAutomatic);

        /// <summary>Raises some nodes, row after row, to its heights. Those that nothing has covered yet are NaN.</summary>
        void Read(in GroundGrid part, GroundStore store);
    }

    /// <summary>Where the things of a ground are, in the world.</summary>
    internal struct GroundExtent
    {
        public Rect? Area;
        public float Lowest;
        public float Highest;

        /// <summary>The finest of their own grids, if any has one.</summary>
        public GroundGrid? Grid;

        public void Add(Rect area, float lowest, float highest)
        {
            Lowest = Area == null ? lowest : Math.Min(Lowest, lowest);
            Highest = Area == null ? highest : Math.Max(Highest, highest);
            Area = GroundGrid.Union(Area ?? area, area);
        }
    }
}
