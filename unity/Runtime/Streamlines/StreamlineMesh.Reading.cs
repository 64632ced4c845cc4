using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    // Choosing scalars, selecting lines and picking them.
    public sealed partial class StreamlineMesh
    {
        private readonly ColorScale colorScale = new ColorScale();
        private readonly ChangeWatch scaleWatch = new ChangeWatch();
        private GrowingArray<bool> mask;
        private LineIndex index;

        [NonSerialized]
        private bool hasBeenPicked;

        [NonSerialized]
        private bool isScaleCurrent;

        /// <summary>The volumes that select lines, in local units. A change shows by itself.</summary>
        public List<FilterVolume> Filters => filters;

        /// <summary>
        /// The channels that lines can be coloured by. They may be a file's text, so show them with rich text off.
        /// </summary>
        public ReadOnlySpan<string> ScalarNames
        {
            get
            {
                LookAtSources();
                return KnownNames;
            }
        }

        /// <summary>
        /// The channel to colour by, in any letter case. Setting one also colours by scalar. With none,
        /// <see cref="ScalarChannel"/> chooses.
        /// </summary>
        public string ScalarName
        {
            get => scalarName;
            set
            {
                SetColorsDirtyIf(Setter.Change(ref scalarName, value ?? ""));
                Coloring = scalarName.Length > 0 ? LineColoring.Scalar : Coloring;
            }
        }

        /// <summary>The same by number. Setting it drops the name.</summary>
        public int ScalarChannel
        {
            get => scalarName.Length > 0 ? FindChannel() : scalarChannel;
            set => SetColorsDirtyIf(Setter.Change(ref scalarChannel, value) | Setter.Change(ref scalarName, ""));
        }

        /// <summary>
        /// The colour map and the range in use, or null if the lines are not coloured by scalar or their build failed.
        /// </summary>
        public ColorScale ColorScale
        {
            get
            {
                try
                {
                    return Error == null ? ReadScale() : null;
                }
                catch (MeshwrightException)
                {
                    // The next build reports the fault.
                    return null;
                }
            }
        }

        private ReadOnlySpan<string> KnownNames =>
            tracedField != null ? tracedField.ScalarNames : Set != null ? Set.ScalarNames : default;

        /// <summary>
        /// Selects only the lines whose entry is true, among those that pass the filters. An empty mask selects all.
        /// It is dropped when the component is given another source of lines, or tracing again changes their number.
        /// </summary>
        public void SetMask(ReadOnlySpan<bool> isSelected)
        {
            mask.Set(isSelected);
            SetDirty();
        }

        public void SetMask(List<bool> isSelected) => SetMask(isSelected.ToSpan());

        /// <summary>Fills a list with the numbers of the lines that pass the mask, the filters and the style.</summary>
        public void GetSelectedLines(List<int> numbers)
        {
            PrepareLines();
            Streamlines.GetSelected(Data, style, numbers);
        }

        /// <summary>
        /// The first selected line within a radius of a ray, or failing that the first dimmed one. The ray, the radius
        /// and the result are in world space.
        /// </summary>
        public LineHit Pick(Ray ray, float radius)
        {
            PrepareLines();
            Vector3 direction = transform.InverseTransformVector(ray.direction);
            var local = new Ray(transform.InverseTransformPoint(ray.origin), direction);
            float localRadius = radius * direction.magnitude;

            // Making an index takes longer than one scan, so it waits until the same points are picked from again.
            if (hasBeenPicked && index == null)
            {
                index = new LineIndex(Data);
            }

            hasBeenPicked = true;
            LineHit hit = index?.Pick(Data, style, local, localRadius) ?? Streamlines.Pick(Data, style, local, localRadius);
            return new LineHit(
                hit.Line, hit.Point, hit.Distance / direction.magnitude, transform.TransformPoint(hit.Position));
        }

        // A field's own channel wins over the tracer's of the same name.
        private int FindChannel()
        {
            ReadOnlySpan<string> names = KnownNames;
            int channel = names.Length - 1;
            while (channel >= 0 && !string.Equals(names[channel], scalarName, StringComparison.OrdinalIgnoreCase))
            {
                channel--;
            }

            return channel;
        }

        private void RequireChannel()
        {
            bool isNamed = scalarName.Length > 0 && !KnownNames.IsEmpty;
            if (isNamed && Streamlines.IsColoredByScalar(Data, style) && FindChannel() < 0)
            {
                throw new MeshwrightException(MeshwrightError.InvalidArgument,
                    $"there is no channel \"{scalarName}\". The channels are {string.Join(", ", KnownNames.ToArray())}");
            }
        }

        // It follows changes that the mesh will show only at the end of the frame.
        private ColorScale ReadScale()
        {
            PrepareLines();
            LineData data = Data;
            if (data.Scalars.IsEmpty || !Streamlines.IsColoredByScalar(data, style))
            {
                return null;
            }

            style.Watch(scaleWatch);
            scaleWatch.Colors(ScalarChannel);
            isScaleCurrent &= scaleWatch.Finish() == MeshChange.None;
            if (!isScaleCurrent)
            {
                colorScale.Read(data, style);
                colorScale.Name = (uint)ScalarChannel < KnownNames.Length ? KnownNames[ScalarChannel] : "";
                isScaleCurrent = true;
            }

            return colorScale;
        }

        /// <summary>Drops all that was worked out from the points.</summary>
        private void ForgetPoints()
        {
            ForgetIndex();
            isScaleCurrent = false;
            measures = null;
            SetDirty();
        }

        private void ForgetIndex()
        {
            index?.Dispose();
            index = null;
            hasBeenPicked = false;
        }
    }
}
