//! The paths that a caller gives, and their centre lines.

use super::style::{MwNetworkPathOptions, MwNetworkStyle};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::junctions::{Matcher, Results, Station, resolution};
use crate::extrude::openings::MwOpening;
use crate::extrude::{
    BEZIER_TOLERANCE, Curve, GivenPoints, Knot, MwBezierKnot, MwFrameMode, Spine, Tidying, WobbleFilter,
};
use crate::ground::Ground;
use crate::input::{self, Parts};
use crate::limits::MW_MAX_NETWORK_POINTS;
use crate::polygon::offset::MITER_LIMIT;
use crate::tolerance::LEAST_LENGTH;
use crate::{ensure, hash};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_3;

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
    /// Empty, or the options of each path.
    pub options: &'a [MwNetworkPathOptions],
    /// Empty, or for each path, non-zero if it is a loop.
    pub loops: &'a [u32],
    /// The doors, windows and battlements of walls.
    pub openings: &'a [MwOpening],
    /// What the paths lie on. Their points' own heights then count for nothing.
    pub ground: Option<Ground<'a>>,
    /// Zero, or a number that changes whenever the ground's heights do. It saves reading them to find out.
    pub ground_version: u32,
    /// The look.
    pub style: MwNetworkStyle,
}

/// The centre lines, and the memory for making them. A path that has not changed keeps the line that it had.
#[derive(Default)]
pub struct LineMaker {
    /// Which paths have changed.
    pub paths: Matcher,
    /// What is drawn of each path, moved by its offset. A station's distance is along the path as it was given.
    pub drawn: Results<Station>,
    /// The whole of each path that is not all drawn.
    pub wholes: Results<Station>,
    pub options: Vec<MwNetworkPathOptions>,
    spine: Spine,
    curve: Curve,
    wobble: WobbleFilter,
}

impl<'a> NetworkPaths<'a> {
    pub(super) fn check(&self) -> Result<Parts<'a>> {
        self.style.check()?;
        let parts = self.given().check(self.offsets, self.loops)?;
        input::optional("options", self.options, parts.count())?;
        Ok(parts)
    }

    fn given(&self) -> GivenPoints<'a> {
        let Self { points, sizes, rolls, colors, knots, .. } = *self;
        GivenPoints { points, sizes, rolls, colors, knots }
    }

    fn is_closed(&self, path: usize) -> bool {
        self.loops.get(path).is_some_and(|&is_loop| is_loop != 0)
    }
}

/// The knots of a path, if it is a spline.
fn spline<'a>(given: &GivenPoints<'a>) -> Option<&'a [MwBezierKnot]> {
    Some(given.knots).filter(|knots| bytemuck::cast_slice::<_, f32>(knots).iter().any(|&number| number != 0.0))
}

fn hash_path(given: &GivenPoints, options: &MwNetworkPathOptions, is_closed: bool) -> u64 {
    let knots = bytemuck::cast_slice(spline(given).unwrap_or(&[]));
    let arrays = [given.points.as_flattened(), given.sizes.as_flattened(), given.rolls, knots];
    let hash = arrays.into_iter().fold(options.hash(is_closed.into()), hash::floats);
    given.colors.iter().fold(hash, |hash, color| hash::mix(hash, u32::from_le_bytes(color.bytes()).into()))
}

impl LineMaker {
    /// Replaces the lines.
    pub fn make(&mut self, paths: &NetworkPaths, parts: Parts) -> Result {
        self.options.clear();
        self.options.extend_from_slice(paths.options);
        self.options.resize(parts.count(), MwNetworkPathOptions::default());
        let given = paths.given();
        let key = |(number, range)| hash_path(&given.part(range), &self.options[number], paths.is_closed(number));
        self.paths.begin().extend(parts.iter().enumerate().map(key));
        self.paths.pair();

        self.drawn.begin();
        self.wholes.begin();
        for (number, range) in parts.iter().enumerate() {
            if let Some(old) = self.paths.source(number) {
                self.drawn.reuse(old).iter_mut().for_each(|station| station.path = number as u32);
                self.wholes.reuse(old);
            } else {
                self.add_line(paths, &given.part(range), number).map_err(|error| error.within("path", number))?;
            }
            self.drawn.new.end_list();
            self.wholes.new.end_list();
            let most = MW_MAX_NETWORK_POINTS as usize;
            let count = self.drawn.new.items.len().max(self.wholes.new.items.len());
            ensure!(count <= most, LimitExceeded, "the network passes the limit of {most} points");
        }
        Ok(())
    }

    fn add_line(&mut self, paths: &NetworkPaths, given: &GivenPoints, number: usize) -> Result {
        let style = &paths.style;
        let options = self.options[number];
        options.check()?;
        given.begin_spine(&mut self.spine, style.color, paths.ground.is_some())?;
        let has_size = style.width >= LEAST_LENGTH && (style.is_road() || style.height >= LEAST_LENGTH);
        if !has_size || !self.finish_spine(paths, given, number)? {
            return Ok(());
        }

        let drawn = &mut self.drawn.new.items;
        let first = drawn.len();
        // A track takes its bank from the ground.
        let is_banked = style.is_road() && !(paths.ground.is_some() && style.has_tracks());
        for knot in self.spine.entries.clone().map(|entry| self.spine.knot(entry)) {
            let distance = drawn[first..].last().map_or(0.0, |last| last.distance + last.point.distance(knot.point));
            let station = station_at(Knot { roll: if is_banked { knot.roll } else { 0.0 }, ..knot }, style, &options);
            drawn.push(Station { path: number as u32, distance, ..station });
        }
        if options.start > 0.0 || options.end < drawn[drawn.len() - 1].distance {
            let whole = &mut self.wholes.new.items;
            let start = whole.len();
            whole.extend(drawn.drain(first..));
            add_trimmed(&whole[start..], options.start, options.end, drawn);
            shift(&mut whole[start..], options.offset.into(), style);
        }
        shift(&mut drawn[first..], options.offset.into(), style);
        check_precision(&drawn[first..])
    }

    /// Cleans and smooths the spine as a sweep's is. Returns whether it has a length.
    fn finish_spine(&mut self, paths: &NetworkPaths, given: &GivenPoints, number: usize) -> Result<bool> {
        let Self { spine, curve, wobble, .. } = self;
        let style = &paths.style;
        let smoothing = self.options[number].smoothing.max(style.smoothing);
        if let Some(knots) = spline(given) {
            let is_loop = paths.is_closed(number);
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

        // A line whose last point is its first is a loop too.
        let points = given.points;
        let is_loop =
            (points.len() > 2 && paths.is_closed(number)) || (points.len() > 3 && points.first() == points.last());
        let size = Vec2::new(style.width, if style.is_road() { 0.0 } else { style.height });
        let tidying = Tidying { keep_jitter: false, is_for_curve: smoothing > 0.0 };
        if !(spine.finish(is_loop, MwFrameMode::Upright) && (points.len() == 2 || wobble.apply(spine, size, tidying))) {
            return Ok(false);
        }
        if smoothing > 0.0 && spine.entries.len() > 2 + usize::from(is_loop) {
            curve.smooth(spine, style.width / 2.0, smoothing)?;
            return Ok(spine.finish(is_loop, MwFrameMode::Upright));
        }
        Ok(true)
    }
}

/// Refuses a line that is so far from the origin that rounding would make its two edges one.
fn check_precision(line: &[Station]) -> Result {
    let half_width = line.iter().map(|station| station.half_width).fold(0.0, f32::max);
    let distance = line.iter().map(|station| station.plan().abs().max_element()).fold(0.0, f32::max);
    ensure!(
        half_width < LEAST_LENGTH || half_width >= resolution(distance),
        InvalidArgument,
        "a width of {} is too thin for floats at {distance} from the origin. Move it nearer, or make it wider",
        2.0 * half_width
    );
    Ok(())
}

fn station_at(knot: Knot, style: &MwNetworkStyle, options: &MwNetworkPathOptions) -> Station {
    let mut station = Station {
        point: knot.point,
        half_width: style.width / 2.0 * knot.size.x,
        height: if style.is_road() { style.headroom } else { style.height * knot.size.y },
        color: knot.color,
        join: options.join,
        layer: if style.is_road() { options.layer as i8 } else { 0 },
        ..Station::default()
    };
    if knot.roll != 0.0 {
        let (sine, cosine) = libm::sincosf(knot.roll.clamp(-GREATEST_ROLL, GREATEST_ROLL));
        station.half_width *= cosine;
        station.bank = -sine / cosine;
    }
    station
}

/// Moves a line to its right and upwards, with mitred corners. The offset grows with the size, and banks with the line.
pub fn shift(line: &mut [Station], offset: Vec2, style: &MwNetworkStyle) {
    if offset == Vec2::ZERO || line.is_empty() {
        return;
    }
    let heading_from = |from: Vec2, onward: &mut dyn Iterator<Item = &Station>| {
        onward.filter_map(|station| (station.plan() - from).try_normalize()).next()
    };
    let start = line[0].plan();
    let is_loop = start == line[line.len() - 1].plan();
    let first_heading = heading_from(start, &mut line.iter()).filter(|_| is_loop);
    let mut arriving = heading_from(start, &mut line.iter().rev()).filter(|_| is_loop).map(|heading| -heading);
    // The stations of an upright step share one corner.
    let mut first = 0;
    while let Some(point) = line.get(first).map(Station::plan) {
        let count = line[first..].iter().take_while(|station| station.plan() == point).count();
        let leaving = heading_from(point, &mut line[first + count..].iter()).or(first_heading);
        let before = arriving.or(leaving).unwrap_or_default();
        let sum = before + leaving.unwrap_or(before);
        let right = (-sum.perp() / sum.dot(before).max(LEAST_LENGTH)).clamp_length_max(MITER_LIMIT);
        for station in &mut line[first..first + count] {
            let across = offset.x * station.half_width / (style.width / 2.0);
            let rise = offset.y * if style.is_road() { 1.0 } else { station.height / style.height };
            station.point += Vec3::new(right.x * across, rise + station.bank * across, right.y * across);
        }
        arriving = leaving;
        first += count;
    }
}

/// The station at a distance along a line.
pub fn station_along(line: &[Station], distance: f32) -> Station {
    let leg = line[1..line.len() - 1].partition_point(|station| station.distance <= distance);
    let [from, to] = [&line[leg], &line[leg + 1]];
    from.towards(to, ((distance - from.distance) / (to.distance - from.distance)).max(0.0))
}

/// Adds the part of a line between two distances. On a loop, a start beyond the end runs through the seam.
fn add_trimmed(whole: &[Station], start: f32, end: f32, out: &mut Vec<Station>) {
    let length = whole[whole.len() - 1].distance;
    let [start, end] = [start, end].map(|distance| distance.clamp(0.0, length));
    let wraps = start > end && start < length && whole[0].point == whole[whole.len() - 1].point;
    let laps = [(start, if wraps { length } else { end }, 0.0), (0.0, if wraps { end } else { 0.0 }, length)];
    let first = out.len();
    for (from, to, lap) in laps.into_iter().filter(|(from, to, _)| from < to) {
        let inner = whole.iter().copied().filter(|station| from < station.distance && station.distance < to);
        let head = (out.len() == first).then(|| station_along(whole, from));
        let stations = head.into_iter().chain(inner).chain([station_along(whole, to)]);
        out.extend(stations.map(|station| Station { distance: station.distance + lap, ..station }));
    }
}
