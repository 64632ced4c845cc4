//! The paths that a caller gives, and their centre lines.

use super::style::MwNetworkStyle;
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::Station;
use crate::extrude::openings::MwOpening;
use crate::extrude::{Curve, Knot, MwBezierKnot, MwFrameMode, Spine, WobbleFilter};
use crate::ground::Ground;
use crate::input::{self, Parts};
use crate::limits::MW_MAX_NETWORK_POINTS;
use crate::polygon::topology::Lists;
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_3;
use std::ops::Range;

/// With no `smoothing`, a Bézier spline is followed to within this part of the width.
const BEZIER_TOLERANCE: f32 = 1.0 / 500.0;
/// The steepest bank of a road, in radians.
const GREATEST_ROLL: f32 = FRAC_PI_3;

/// The paths of a network. Each optional array is empty, or has an entry for each point.
#[derive(Clone, Copy, Default)]
pub struct NetworkPaths<'a> {
    /// The points of all the paths.
    pub points: &'a [[f32; 3]],
    /// Where each path starts, and the last one ends.
    pub offsets: &'a [u32],
    /// What multiplies the width and the height.
    pub sizes: &'a [[f32; 2]],
    /// Degrees that a road is banked, clockwise as seen from behind.
    pub rolls: &'a [f32],
    /// What multiplies the colour.
    pub colors: &'a [MwColor],
    /// What makes a path a Bézier spline, unless all of its knots are zeros.
    pub knots: &'a [MwBezierKnot],
    /// Empty, or for each path, its own `smoothing`. The greater of that and the style's applies.
    pub smoothings: &'a [f32],
    /// Empty, or for each path, non-zero if it is a loop.
    pub loops: &'a [u32],
    /// The doors, windows and battlements of walls.
    pub openings: &'a [MwOpening],
    /// What the paths lie on. Their points' own heights then count for nothing.
    pub ground: Option<Ground<'a>>,
    /// The look.
    pub style: MwNetworkStyle,
}

/// The centre lines, and the memory for making them.
#[derive(Default)]
pub struct LineMaker {
    pub lines: Lists<Station>,
    spine: Spine,
    curve: Curve,
    wobble: WobbleFilter,
}

impl<'a> NetworkPaths<'a> {
    pub(super) fn check(&self) -> Result<Parts<'a>> {
        self.style.check()?;
        input::optional("sizes", self.sizes, self.points.len())?;
        input::optional("rolls", self.rolls, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        let parts = Parts::new("offsets", self.offsets, self.points.len())?;
        input::optional("knots", self.knots, self.points.len())?;
        input::optional("smoothings", self.smoothings, parts.count())?;
        input::elements("smoothing", self.smoothings.as_chunks::<1>().0)?;
        input::optional("loops", self.loops, parts.count())?;
        for (number, range) in parts.iter().enumerate() {
            self.check_path(range).map_err(|error| error.within("path", number))?;
        }
        Ok(parts)
    }

    fn check_path(&self, range: Range<usize>) -> Result {
        input::shape_size(range.len())?;
        input::elements("point", &self.points[range.clone()])?;
        input::elements::<9>("knot", bytemuck::cast_slice(self.knots.get(range.clone()).unwrap_or(&[])))?;
        Knot::check_sizes("size", self.sizes.get(range.clone()).unwrap_or(&[]))?;
        input::elements("roll", self.rolls.get(range).unwrap_or(&[]).as_chunks::<1>().0)
    }

    /// The knots of some points, if they are a spline.
    fn spline(&self, range: Range<usize>) -> Option<&'a [MwBezierKnot]> {
        self.knots.get(range).filter(|knots| bytemuck::cast_slice::<_, f32>(knots).iter().any(|&number| number != 0.0))
    }

    fn knot(&self, at: usize) -> Knot {
        let point = Vec3::from(self.points[at]);
        Knot {
            point: if self.ground.is_some() { point.with_y(0.0) } else { point },
            size: self.sizes.get(at).map_or(Vec2::ONE, |size| size.map(Knot::size).into()),
            roll: self.rolls.get(at).map_or(0.0, |roll| roll.to_radians()),
            color: self.colors.get(at).map_or(self.style.color, |color| color.times(self.style.color)),
        }
    }
}

impl LineMaker {
    /// Replaces the lines with those of paths that have been checked.
    pub fn make(&mut self, paths: &NetworkPaths, parts: Parts) -> Result {
        self.lines.clear();
        let style = &paths.style;
        let has_size = style.width >= LEAST_LENGTH && (style.is_road() || style.height >= LEAST_LENGTH);
        for (number, range) in parts.iter().enumerate() {
            if has_size && range.len() == 2 && paths.spline(range.clone()).is_none() {
                // A single leg has nothing to clean or smooth, and a town has many.
                let ends = [range.start, range.start + 1].map(|at| paths.knot(at));
                ends.into_iter().for_each(|knot| self.add_station(knot, number, style));
            } else if has_size && self.set_spine(paths, number, range).map_err(|error| error.within("path", number))? {
                self.spine.entries.clone().for_each(|entry| self.add_station(self.spine.knot(entry), number, style));
            }
            self.lines.end_list();
            let most = MW_MAX_NETWORK_POINTS as usize;
            ensure!(self.lines.items.len() <= most, LimitExceeded, "the network passes the limit of {most} points");
        }
        Ok(())
    }

    /// Makes the spine one path, cleaned and smoothed as a sweep's is. Returns whether it has a length.
    fn set_spine(&mut self, paths: &NetworkPaths, number: usize, range: Range<usize>) -> Result<bool> {
        let Self { spine, curve, wobble, .. } = self;
        let style = &paths.style;
        // A line whose last point is its first is a loop too.
        let points = &paths.points[range.clone()];
        let spline = paths.spline(range.clone());
        let is_loop = paths.loops.get(number).is_some_and(|&is_loop| is_loop != 0)
            || (spline.is_none() && points.len() > 3 && points.first() == points.last());
        let attributes = spine.begin(points);
        for (at, knot) in range.map(|at| paths.knot(at)).enumerate() {
            attributes.widths[at] = knot.size.x;
            attributes.heights[at] = knot.size.y;
            attributes.rolls[at] = knot.roll;
            attributes.colors[at] = knot.color;
        }
        if paths.ground.is_some() {
            spine.points[1][spine.entries.clone()].fill(0.0);
        }
        let smoothing = paths.smoothings.get(number).map_or(style.smoothing, |own| own.max(style.smoothing));
        if let Some(knots) = spline {
            let tolerance = if smoothing > 0.0 { smoothing } else { BEZIER_TOLERANCE * style.width };
            curve.bezier(spine, knots, is_loop, style.width / 2.0, tolerance)?;
            if paths.ground.is_some() {
                spine.points[1][spine.entries.clone()].fill(0.0);
            }
            let has_length = spine.finish(is_loop, MwFrameMode::Upright);
            let ups = knots.iter().map(|knot| Vec3::from(knot.up).normalize_or_zero());
            if has_length && style.is_road() {
                spine.roll_towards(curve.knot_entries().iter().copied().zip(ups.cycle()));
            }
            return Ok(has_length);
        }
        let size = Vec2::new(style.width, if style.is_road() { 0.0 } else { style.height });
        if !(spine.finish(is_loop, MwFrameMode::Upright) && wobble.apply(spine, size)) {
            return Ok(false);
        }
        if smoothing > 0.0 && spine.entries.len() > 2 + usize::from(is_loop) {
            curve.smooth(spine, style.width / 2.0, smoothing)?;
            return Ok(spine.finish(is_loop, MwFrameMode::Upright));
        }
        Ok(true)
    }

    fn add_station(&mut self, knot: Knot, path: usize, style: &MwNetworkStyle) {
        let before = self.lines.items[self.lines.open_start()..].last();
        let mut station = Station {
            point: knot.point,
            half_width: style.width / 2.0 * knot.size.x,
            height: if style.is_road() { style.headroom } else { style.height * knot.size.y },
            path: path as u32,
            distance: before.map_or(0.0, |before| before.distance + before.point.distance(knot.point)),
            color: knot.color,
            ..Station::default()
        };
        if style.is_road() && knot.roll != 0.0 {
            let (sine, cosine) = libm::sincosf(knot.roll.clamp(-GREATEST_ROLL, GREATEST_ROLL));
            station.half_width *= cosine;
            station.bank = -sine / cosine;
        }
        self.lines.items.push(station);
    }
}
