//! What a style and an axis count imply. Charts mostly share both, from one call to the next and within a batch.

use super::lanes::LaneTables;
use super::{MwRadarFill, MwRadarGrid, MwRadarStyle, MwRadarUv, MwSeriesColors, Radar};
use crate::error::Result;
use crate::extrude::planar::Placement;
use crate::limits::MW_MAX_AXES;
use crate::polygon::offset::{MwJoin, OffsetLevels};
use crate::simd::*;
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, input};
use glam::Vec2;

/// An outlined value is kept this fraction of the radius from the centre. Edges between zeros then keep their
/// directions, so that their joins do not jump as a value reaches zero.
const LEAST_OUTLINED_FRACTION: f32 = 1.0 / (1 << 20) as f32;

/// A sine or cosine below this is the rounding error of a right angle.
const RIGHT_ANGLE_ERROR: f64 = 1e-12;

/// The fewest corners of a circle. At a radius of 500 pixels it strays by a quarter of one.
const CIRCLE_CORNERS: usize = 96;

/// A style that has passed its checks, with what follows from it.
#[derive(Default)]
pub struct PreparedStyle {
    pub style: MwRadarStyle,
    /// The unit direction of each axis.
    pub directions: Vec<Vec2>,
    pub levels: OffsetLevels,
    pub has_backplate: bool,
    /// Whether a series with no missing value is only a fill and a solid outline.
    pub is_bare: bool,
    /// Whether series may take the route of `small`, for which `lanes` is then filled in.
    pub is_small: bool,
    pub lanes: LaneTables,
    /// The least fraction of the radius to draw.
    pub least_fraction: f32,
    uv_center: Vec2,
    uv_scale: Vec2,
}

impl PreparedStyle {
    /// Takes a style, at the cost of one comparison if it is the last one again.
    #[inline(always)]
    pub fn update(&mut self, style: &MwRadarStyle, axes: usize) -> Result {
        let is_known = input::has_same_bits(style, &self.style) && axes == self.directions.len() && axes > 0;
        if is_known { Ok(()) } else { self.replace(style, axes) }
    }

    #[cold]
    fn replace(&mut self, style: &MwRadarStyle, axes: usize) -> Result {
        ensure!(axes >= 3, InvalidArgument, "a chart needs at least 3 axes, not {axes}");
        ensure!(axes <= MW_MAX_AXES as usize, LimitExceeded, "{axes} axes pass the limit of {MW_MAX_AXES}");
        style.check()?;
        if axes != self.directions.len() || style.start_angle != self.style.start_angle {
            self.directions.clear();
            self.directions.extend(directions(style.start_angle, axes));
        }
        let is_planar = style.uv_mode == MwRadarUv::Planar;
        self.style = *style;
        self.levels = OffsetLevels::new(style.drawn_align(), style.outline_width, style.feather, !is_planar);
        self.least_fraction = style.least_radius.max(if self.levels.len() > 1 { LEAST_OUTLINED_FRACTION } else { 0.0 });
        self.has_backplate = style.grid != MwRadarGrid::None && style.radius > 0.0;
        let (min, max) = (Vec2::from_slice(&style.uv_rect), Vec2::from_slice(&style.uv_rect[2..]));
        self.uv_center = (min + max) / 2.0;
        self.uv_scale = (max - min) / (2.0 * style.radius).max(LEAST_LENGTH);
        self.is_bare = !style.is_dashed() && style.marker_size == 0.0;
        self.is_small =
            axes <= LANES && is_planar && style.join == MwJoin::Miter && style.fill_mode == MwRadarFill::Solid;
        if self.is_small {
            let colors = self.colors(None);
            self.lanes.update(&self.directions, &self.levels, colors);
        }
        Ok(())
    }

    /// Where a chart with planar UVs goes.
    #[inline(always)]
    pub fn placement(&self, origin: Vec2) -> Placement {
        Placement { origin, uv_origin: self.uv_center, uv_scale: self.uv_scale }
    }

    /// Where the backplate and the markers go. A frame or a strip is not meant for them, so they take its centre.
    pub fn plain_placement(&self, origin: Vec2) -> Placement {
        let uv_scale = if self.style.uv_mode == MwRadarUv::Planar { self.uv_scale } else { Vec2::ZERO };
        Placement { uv_scale, ..self.placement(origin) }
    }

    /// The corners of each ring of the backplate. One lies on every axis.
    pub fn grid_corners(&self) -> usize {
        let axes = self.directions.len();
        if self.style.grid == MwRadarGrid::Circle { CIRCLE_CORNERS.next_multiple_of(axes) } else { axes }
    }

    /// Whether a series' fill is its fill colour throughout.
    pub fn is_solid_fill(&self, radar: &Radar) -> bool {
        radar.axis_colors.is_empty() && self.style.fill_mode == MwRadarFill::Solid
    }

    /// The tinted colours of a series.
    pub fn colors(&self, own: Option<&MwSeriesColors>) -> MwSeriesColors {
        let (fill, outline) =
            own.map_or((self.style.fill_color, self.style.outline_color), |own| (own.fill, own.outline));
        MwSeriesColors { fill: fill.times(self.style.tint), outline: outline.times(self.style.tint) }
    }

    /// For eight axes, the value at the centre, and the fraction of the radius that one unit of value takes.
    #[inline(always)]
    pub fn scales<S: Simd>(&self, simd: S, radar: &Radar, axes: &[usize; LANES]) -> Vec2x8<S> {
        let VecNx8([min, max]) = match radar.axis_ranges {
            [] => VecNx8::splat(simd, [self.style.min_value, self.style.max_value]),
            ranges => Vec2x8::from_interleaved(simd, &axes.map(|axis| ranges[axis])),
        };
        VecNx8([min, 1.0 / (max - min)])
    }

    /// The distances from the centre of eight values, from the `scales` of their axes.
    #[inline(always)]
    pub fn radii<S: Simd>(&self, values: f32x8<S>, VecNx8([min, rate]): Vec2x8<S>) -> f32x8<S> {
        let simd = values.simd;
        let fraction = (values - min) * rate;
        // An empty range makes NaN of its own value, which this comparison sends to the centre.
        fraction.simd_gt(self.least_fraction).select(fraction.min(1.0), f32x8::splat(simd, self.least_fraction))
            * self.style.radius
    }

    /// Sets `points` to those of one series, relative to the centre.
    #[inline(always)]
    pub fn place<S: Simd>(&self, simd: S, radar: &Radar, values: &[f32], points: &mut Vec<[f32; 2]>) -> Result {
        let is_complete = values.iter().fold(true, |all, &value| all & input::is_usable(value));
        if !is_complete && let Some(at) = values.iter().position(|&value| !value.is_nan() && !input::is_usable(value)) {
            return Err(input::unusable(format_args!("value {at}"), values[at]));
        }
        points.clear();
        for (first, directions) in (0..).step_by(LANES).zip(self.directions.chunks(LANES)) {
            let axes = std::array::from_fn(|lane| (first + lane).min(values.len() - 1));
            let radii =
                self.radii(f32x8::from_fn(simd, |lane| values[axes[lane]]), self.scales(simd, radar, &axes)).to_array();
            points.extend(directions.iter().zip(radii).map(|(direction, radius)| (direction * radius).to_array()));
        }
        if !is_complete {
            let least_radius = self.least_fraction.min(LEAST_OUTLINED_FRACTION) * self.style.radius;
            super::missing::bridge(values, &self.directions, least_radius, points);
        }
        Ok(())
    }
}

/// Evenly spread unit vectors, clockwise from an angle past straight up.
pub fn directions(start_angle: f32, count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |axis| {
        let (sine, cosine) = libm::sincos((f64::from(start_angle) + 360.0 * axis as f64 / count as f64).to_radians());
        // An axis that should be upright or level is exactly so.
        Vec2::from([sine, cosine].map(|part| if part.abs() < RIGHT_ANGLE_ERROR { 0.0 } else { part as f32 }))
    })
}
