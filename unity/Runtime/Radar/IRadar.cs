using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Meshwright
{
    /// <summary>What every kind of radar chart has, so that one script can drive any.</summary>
    public interface IRadar
    {
        /// <summary>The values, axes, series and style, with a setter for each.</summary>
        RadarChart Chart { get; }

        /// <summary>How far each series has moved towards its blend values, from 0 to 1.</summary>
        float Blend { get; set; }

        bool IsAnimating { get; }

        /// <summary>Raised with a series when it arrives, unless another animation of it took over.</summary>
        UnityEvent<int> OnAnimationEnd { get; }

        /// <summary>Eases a series to new values, in unscaled time so that it runs while the game is paused.</summary>
        void AnimateTo(ReadOnlySpan<float> values, float seconds, int series = 0);

        /// <summary>The tip of an axis, in local units.</summary>
        Vector2 GetAxisTip(int axis);

        /// <summary>Where a value is drawn, in local units.</summary>
        Vector2 GetValuePoint(int axis, int series = 0);
    }

    /// <summary>Lets any radar chart take its values as an array or a list.</summary>
    public static class RadarExtensions
    {
        /// <summary>Sets the first series, and with it the number of axes.</summary>
        public static void SetValues(this IRadar radar, ReadOnlySpan<float> values) => radar.Chart.SetValues(values);

        /// <inheritdoc cref="SetValues(IRadar, ReadOnlySpan{float})"/>
        public static void SetValues(this IRadar radar, List<float> values) => radar.Chart.SetValues(values);

        /// <inheritdoc cref="IRadar.AnimateTo"/>
        public static void AnimateTo(this IRadar radar, List<float> values, float seconds, int series = 0) =>
            radar.AnimateTo(values.ToSpan(), seconds, series);
    }
}
