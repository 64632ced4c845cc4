using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Meshwright
{
    /// <summary>
    /// What <see cref="RadarGraphic"/> and <see cref="RadarMesh"/> share, so that one script can drive either. The
    /// setters have plain parameters, for UnityEvents and script bridges.
    /// </summary>
    public interface IRadar
    {
        /// <summary>The values, axes, series and style, with a setter for each.</summary>
        RadarChart Chart { get; }

        /// <summary>How far each series has moved towards its blend values, from 0 to 1.</summary>
        float Blend { get; set; }

        bool IsAnimating { get; }

        /// <summary>Raised with a series when it arrives, unless another animation of it took over.</summary>
        UnityEvent<int> OnAnimationEnd { get; }

        void SetValue(int axis, float value);

        /// <summary>Sets the first series, and with it the number of axes.</summary>
        void SetValues(float[] values);

        void SetValues(List<float> values);

        void SetAxisCount(int count);

        /// <summary>Sets the values at the centre and at the rim.</summary>
        void SetRange(float min, float max);

        void SetMaxValue(float max);

        void SetStartAngle(float degrees);

        void SetRadius(float radius);

        void SetFillColor(Color fill);

        void SetOutlineColor(Color outline);

        void AnimateTo(float[] values, float seconds);

        void AnimateTo(List<float> values, float seconds, int series = 0);

        /// <summary>Eases a series to new values, in unscaled time so that it runs while the game is paused.</summary>
        void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0);

        /// <summary>The tip of an axis, in local units.</summary>
        Vector2 GetAxisTip(int axis);

        /// <summary>Where a value is drawn, in local units.</summary>
        Vector2 GetValuePoint(int axis, int series = 0);
    }
}
