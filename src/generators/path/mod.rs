//! Walls, roads and pipes: a profile swept along paths.
//!
//! ```
//! use meshwright::extrude::MeasuredPath;
//! use meshwright::generators::path::{self, MwPathStyle, MwProfile, Paths, Scratch};
//! use meshwright::mesh::OwnedMesh;
//!
//! // A road 6 wide that turns right.
//! let road = Paths {
//!     points: &[[0.0, 0.0, 0.0], [0.0, 0.0, 20.0], [20.0, 0.0, 20.0]],
//!     offsets: &[0, 3],
//!     style: MwPathStyle { profile: MwProfile::Ribbon, width: 6.0, ..MwPathStyle::default() },
//!     ..Paths::default()
//! };
//! let mut scratch = Scratch::default();
//! let mesh = OwnedMesh::build(|writer| path::build(&mut scratch, &road, &mut [], writer).map(drop))?;
//! assert_eq!(mesh.header.bounds_max, [20.0, 0.0, 23.0]);
//!
//! // Measure it once, then place a car in the right-hand lane.
//! let mut measured = MeasuredPath::default();
//! path::measure(&mut scratch, &road, 0, &mut measured)?;
//! assert_eq!(measured.length(), 40.0);
//! assert_eq!(measured.sample(0.0, [1.5, 0.0].into()).position, [1.5, 0.0, 0.0]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod grounded;
mod style;

pub use style::{MwGroundFit, MwPathStyle, MwProfile, MwProfilePoint};

use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::extrude::openings::{MwOpening, MwOpeningFrame};
use crate::extrude::{
    BendScratch, Course, Curve, HARD_TURN_DEGREES, Knot, LaneFinder, Laying, MATERIALS, MeasuredPath, MwBezierKnot,
    MwFrameMode, MwPathHit, MwPathSample, Profile, SquareSections, SweepStyle, Sweeper, Tolerance,
};
use crate::ground::{Clearance, Earthworks, Ground, RoadSection};
use crate::input::{self, Parts};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::{MwRange, Output, Writer};
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3, Vec3Swizzles};
use grounded::{Form, GroundScratch, Grounded, only_first_material};
use std::ops::Range;

/// The most degrees that a corner may turn and be shaded smoothly.
const GREATEST_SMOOTH_ANGLE: f32 = 60.0;
/// The part of `smoothing` that a curve's chords may use, and its twisted faces too. The two errors seldom peak in the
/// same place and direction, so each gets more than half.
const ERROR_SHARE: f32 = 0.7;
/// With no `smoothing`, a Bézier spline is followed to within this part of the profile's size.
const BEZIER_TOLERANCE: f32 = 1.0 / 500.0;
/// A spline with a knot whose unit up has less height than this turns over, and cannot be upright.
const LEAST_UPRIGHT: f32 = 0.1;

/// A track's ground is kept for sampling out to this many times the track's reach from its middle.
const SAMPLED_WIDTHS: f32 = 4.0;

/// Measuring round one distance costs about as much as measuring this many points.
const POINTS_FOR_A_SAMPLE: usize = 32;

/// Paths to sweep. Each optional array is empty, or has an entry for each point.
#[derive(Clone, Copy, Default)]
pub struct Paths<'a> {
    /// The points of all the paths.
    pub points: &'a [[f32; 3]],
    /// Where each path starts, and the last one ends.
    pub offsets: &'a [u32],
    /// What multiplies the width and the height.
    pub sizes: &'a [[f32; 2]],
    /// Degrees that the profile turns, clockwise as seen from behind.
    pub rolls: &'a [f32],
    /// What multiplies the colour.
    pub colors: &'a [MwColor],
    /// What makes each path a Bézier spline.
    pub knots: &'a [MwBezierKnot],
    /// Empty, or for each path, non-zero if it is a loop. It overrules the style.
    pub loops: &'a [u32],
    /// The points of a custom profile.
    pub profile: &'a [MwProfilePoint],
    /// Doors, windows and battlements.
    pub openings: &'a [MwOpening],
    /// What the paths lie on. Their points' own heights then count for nothing.
    pub ground: Option<Ground<'a>>,
    /// The look.
    pub style: MwPathStyle,
}

/// The memory that paths reuse.
#[derive(Default)]
pub struct Scratch {
    curve: Curve,
    sweeper: Sweeper,
    ground: GroundScratch,
    /// The path in which openings are being placed, or that is sampled once.
    measured: MeasuredPath,
    /// For bending meshes along paths.
    pub bend: BendScratch,
    /// For finding lanes.
    pub lanes: LaneFinder,
}

/// Appends the paths and returns the range of each material. `ranges` is empty, or takes those of each path.
pub fn build<'a>(
    scratch: &mut Scratch,
    paths: &Paths,
    ranges: impl Into<Output<'a, [MwRange; MATERIALS]>>,
    writer: &mut Writer,
) -> Result<[MwRange; MATERIALS]> {
    let parts = paths.check()?;
    let ranges = ranges.into();
    if !ranges.is_empty() {
        ranges.require("ranges", parts.count())?;
    }
    paths.set_profile(&mut scratch.sweeper.profile)?;
    scratch.sweeper.openings.begin(paths.openings)?;
    if let Some(grounded) = paths.grounded(scratch)? {
        return build_on_ground(scratch, paths, parts, &grounded, ranges, writer);
    }
    let style = paths.sweep_style();
    scratch.sweeper.begin();
    for (number, points) in parts.iter().enumerate() {
        let named = |error: crate::error::Error| error.within("path", number);
        if scratch.sweeper.openings.has_any(number) {
            paths.place_openings(scratch, number, points.clone(), None).map_err(named)?;
        }
        let length = paths.set_spine(scratch, number, points).map_err(named)?;
        if length > 0.0 && scratch.sweeper.spine.trim(paths.style.start, paths.style.end) {
            scratch.sweeper.add(&style, length, writer)?;
        } else {
            scratch.sweeper.skip(writer);
        }
    }
    Ok(scratch.sweeper.finish(writer, ranges))
}

fn build_on_ground(
    scratch: &mut Scratch,
    paths: &Paths,
    parts: Parts,
    grounded: &Grounded,
    mut ranges: Output<[MwRange; MATERIALS]>,
    writer: &mut Writer,
) -> Result<[MwRange; MATERIALS]> {
    let mut style = paths.sweep_style();
    if matches!(grounded.laying.course, Course::Stepped(_)) && paths.rolls.is_empty() {
        // A riser changes the height over almost no distance, which looks like a twist. But its faces are flat.
        style.tolerance = Tolerance::Unlimited;
    }
    let mark = writer.mark();
    scratch.sweeper.begin();
    for (number, points) in parts.iter().enumerate() {
        let named = |error: crate::error::Error| error.within("path", number);
        if let Form::Skirted(_) = grounded.form {
            // A curve is divided to suit its profile, so it must be found with the bare ribbon that is measured.
            paths.set_profile(&mut scratch.sweeper.profile)?;
        }
        if scratch.sweeper.openings.has_any(number) {
            paths.place_openings(scratch, number, points.clone(), Some(grounded)).map_err(named)?;
        }
        let length = paths.set_drawn_spine(scratch, number, points, grounded).map_err(named)?;
        let Scratch { sweeper, ground, .. } = scratch;
        if let Form::Skirted(depth) = grounded.form {
            sweeper.profile.set_skirted(Vec2::X * paths.style.offset[0], Vec2::new(paths.style.width, depth))?;
        }
        match (grounded.form, length) {
            (Form::Track, Some(length)) => {
                ground.level.rebuild(|level| {
                    sweeper.begin();
                    sweeper.add(&style, length, level)?;
                    sweeper.finish(level, Output::from(&mut []));
                    Ok(())
                })?;
                ranges.put(number, ground.add_track(&grounded.laying, writer).map_err(named)?);
            }
            (Form::Track, None) => ranges.put(number, only_first_material(writer.mark())),
            (_, Some(length)) => sweeper.add(&style, length, writer)?,
            (_, None) => sweeper.skip(writer),
        }
    }
    Ok(match grounded.form {
        Form::Track => only_first_material(writer.since(mark)),
        _ => scratch.sweeper.finish(writer, ranges),
    })
}

/// Adds the paths to some earthworks, as roads. On a ground of their own they take a course that keeps to the style's
/// gradient, and cuts about as deep as it fills. Without one they keep their points' heights.
pub fn add_earthworks(scratch: &mut Scratch, paths: &Paths, earthworks: &mut Earthworks) -> Result {
    earthworks.gradient = paths.ground.map(|_| paths.style.max_gradient);
    grade(scratch, paths, &mut |leg| earthworks.add_leg(leg))
}

/// Lists the legs of the bed that `add_earthworks` adds.
pub fn grade(scratch: &mut Scratch, paths: &Paths, add_leg: &mut dyn FnMut([RoadSection; 2])) -> Result {
    let parts = paths.check()?;
    paths.set_profile(&mut scratch.sweeper.profile)?;
    let [min, max] = scratch.sweeper.profile.extent();
    let laying = paths.grounded(scratch)?.map(|grounded| Laying {
        course: Course::Balanced(paths.style.grade()),
        clearance: Clearance::new(0.0, 0.0),
        footing: None,
        ..grounded.laying
    });
    for (number, points) in parts.iter().enumerate() {
        let named = |error: crate::error::Error| error.within("path", number);
        if paths.set_spine(scratch, number, points).map_err(named)? == 0.0 {
            continue;
        }
        let Scratch { sweeper, ground: GroundScratch { stations, .. }, .. } = scratch;
        match &laying {
            Some(laying) => stations.lay(&sweeper.spine, laying).map_err(named)?,
            None => stations.copy(&sweeper.spine),
        }
        let drop = if laying.is_some() { 0.0 } else { paths.style.lift };
        for leg in stations.road_legs(min.x.abs().max(max.x.abs())) {
            add_leg(leg.map(|section| RoadSection { height: section.height - drop, ..section }));
        }
    }
    Ok(())
}

/// Measures the whole of one path, whatever the style's `start` and `end`. One with no points is a point at the origin.
/// After an error, `measured` is as it was.
pub fn measure(scratch: &mut Scratch, paths: &Paths, number: usize, measured: &mut MeasuredPath) -> Result {
    let parts = paths.check()?;
    let count = parts.count();
    ensure!(number < count.max(1), InvalidArgument, "there is no path {number} among {count}");
    let points = parts.iter().nth(number).unwrap_or(0..0);
    paths.set_profile(&mut scratch.sweeper.profile)?;
    let grounded = paths.grounded(scratch)?;
    measure_points(scratch, paths, number, points, grounded.as_ref(), measured)
}

/// The same, once the paths have been checked and the profile has been set.
fn measure_points(
    scratch: &mut Scratch,
    paths: &Paths,
    number: usize,
    points: Range<usize>,
    grounded: Option<&Grounded>,
    measured: &mut MeasuredPath,
) -> Result {
    let mut has_length = paths.set_spine(scratch, number, points.clone())? > 0.0;
    let Scratch { sweeper, ground: GroundScratch { stations, .. }, .. } = scratch;
    if let Some(grounded) = grounded.filter(|_| has_length) {
        stations.lay(&sweeper.spine, &grounded.laying)?;
        has_length = stations.set_spine(&mut sweeper.spine, grounded.mode, |station| grounded.measured(station));
    }
    if !has_length {
        let mut point = Vec3::from(paths.points[points].first().copied().unwrap_or_default());
        if let Some(Grounded { laying, .. }) = grounded {
            point.y = laying.field.height(point.xz())? + laying.clearance.lift;
        }
        measured.set_point(point, sweeper.profile.size());
        return Ok(());
    }
    sweeper.measure(&paths.sweep_style(), measured);
    if let Some(Grounded { laying, form: Form::Track, .. }) = grounded {
        measured.hug(&laying.field, laying.clearance.lift, stations.boxes(laying, SAMPLED_WIDTHS));
    }
    Ok(())
}

/// The frame of each copy of each opening that is in a path, given that path's number.
pub fn opening_frames(
    scratch: &mut Scratch,
    path: &MeasuredPath,
    number: usize,
    openings: &[MwOpening],
) -> Result<impl ExactSizeIterator<Item = MwOpeningFrame>> {
    scratch.sweeper.openings.frames(openings, number, path)
}

/// Writes the place at each distance. `offsets` is empty, or moves each to the right and upwards.
pub fn sample<'a>(
    path: &MeasuredPath,
    distances: &[f32],
    offsets: &[[f32; 2]],
    samples: impl Into<Output<'a, MwPathSample>>,
) -> Result {
    let mut samples = samples.into();
    samples.require("samples", distances.len())?;
    input::optional("offsets", offsets, distances.len())?;
    input::elements("distance", distances.as_chunks::<1>().0)?;
    input::elements("offset", offsets)?;
    for (number, &distance) in distances.iter().enumerate() {
        samples.put(number, path.sample(distance, offsets.get(number).copied().unwrap_or_default().into()));
    }
    Ok(())
}

/// Writes the place at each distance along the first path, and returns its length. For a few places on a long path,
/// only the legs round them are laid out.
pub fn sample_once<'a>(
    scratch: &mut Scratch,
    paths: &Paths,
    distances: &[f32],
    samples: impl Into<Output<'a, MwPathSample>>,
) -> Result<f32> {
    let mut samples = samples.into();
    samples.require("samples", distances.len())?;
    input::elements("distance", distances.as_chunks::<1>().0)?;
    let points = paths.check()?.iter().next().unwrap_or(0..0);
    if paths.ground.is_none() && points.len() > distances.len() * POINTS_FOR_A_SAMPLE {
        paths.set_profile(&mut scratch.sweeper.profile)?;
        let length = paths.set_spine(scratch, 0, points)?;
        let Scratch { sweeper, measured, .. } = scratch;
        let style = paths.sweep_style();
        let sample_near = |(number, &distance): (usize, &f32)| {
            let distance = if sweeper.spine.is_closed { distance.rem_euclid(length) } else { distance };
            let is_settled = sweeper.measure_near(&style, distance, measured);
            if is_settled {
                samples.put(number, measured.sample(distance, Vec2::ZERO));
            }
            is_settled
        };
        if length > 0.0 && distances.iter().enumerate().all(sample_near) {
            return Ok(length);
        }
    }
    let mut measured = std::mem::take(&mut scratch.measured);
    let result = measure(scratch, paths, 0, &mut measured).and_then(|()| sample(&measured, distances, &[], samples));
    scratch.measured = measured;
    result.map(|()| scratch.measured.length())
}

/// Writes the place that is nearest to each point.
pub fn nearest<'a>(path: &MeasuredPath, points: &[[f32; 3]], hits: impl Into<Output<'a, MwPathHit>>) -> Result {
    let mut hits = hits.into();
    hits.require("hits", points.len())?;
    input::elements("point", points)?;
    crate::dispatch!(simd => for (number, &point) in points.iter().enumerate() {
        hits.put(number, path.nearest(simd, point.into()));
    });
    Ok(())
}

impl<'a> Paths<'a> {
    fn check(&self) -> Result<Parts<'a>> {
        self.style.check()?;
        input::optional("sizes", self.sizes, self.points.len())?;
        input::optional("rolls", self.rolls, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        input::optional("knots", self.knots, self.points.len())?;
        let parts = Parts::new("offsets", self.offsets, self.points.len())?;
        input::optional("loops", self.loops, parts.count())?;
        Ok(parts)
    }

    /// How the paths lie on their ground, if they have one. The profile must have been set.
    fn grounded(&self, scratch: &mut Scratch) -> Result<Option<Grounded<'a>>> {
        let Some(ground) = &self.ground else { return Ok(None) };
        Ok(Some(Grounded::new(ground.checked()?, &self.style, &mut scratch.sweeper.profile, &mut scratch.ground)))
    }

    /// Has one path's next sweep cut by its openings. They go where the measured path puts them, as their frames do.
    #[inline(never)]
    fn place_openings(
        &self,
        scratch: &mut Scratch,
        number: usize,
        points: Range<usize>,
        grounded: Option<&Grounded>,
    ) -> Result {
        let mut measured = std::mem::take(&mut scratch.measured);
        let result = measure_points(scratch, self, number, points, grounded, &mut measured);
        scratch.measured = measured;
        result?;
        scratch.sweeper.openings.place(self.openings, number, &scratch.measured, self.style.start)
    }

    /// Makes the spine what is swept for one path on the ground. Returns its length before trimming, if any is left.
    fn set_drawn_spine(
        &self,
        scratch: &mut Scratch,
        number: usize,
        range: Range<usize>,
        grounded: &Grounded,
    ) -> Result<Option<f32>> {
        if self.set_spine(scratch, number, range)? == 0.0 {
            return Ok(None);
        }
        let Scratch { sweeper: Sweeper { spine, .. }, ground: GroundScratch { stations, .. }, .. } = scratch;
        let drawn = |station: &_| grounded.drawn(station);
        // The ends are given as distances along the base, which is the line that is measured.
        let mut ends = [self.style.start, self.style.end];
        let is_whole = ends[0] <= 0.0 && ends[1] >= MW_MAX_MAGNITUDE;
        if grounded.form != Form::Track || !is_whole {
            stations.lay(spine, &grounded.laying)?;
            ends = ends.map(|end| stations.convert_distance(end, drawn));
        }
        if grounded.form == Form::Track {
            // Draping finds the ground's creases again, so a track needs only its own points.
            stations.copy(spine);
        }
        if !stations.set_spine(spine, grounded.mode, drawn) {
            return Ok(None);
        }
        let length = spine.length();
        Ok(spine.trim(ends[0], ends[1]).then_some(length))
    }

    fn sweep_style(&self) -> SweepStyle {
        let style = &self.style;
        let is_smoothed = style.smoothing > 0.0 && self.knots.is_empty();
        let smooth_angle = match style.smooth_angle {
            _ if is_smoothed => GREATEST_SMOOTH_ANGLE,
            // The steps of a spline are not corners.
            angle if !self.knots.is_empty() => angle.clamp(HARD_TURN_DEGREES, GREATEST_SMOOTH_ANGLE),
            angle => angle.min(GREATEST_SMOOTH_ANGLE),
        };
        let is_curved = is_smoothed || style.profile == MwProfile::Circle;
        SweepStyle {
            join: style.join,
            // The margin keeps a corner of just that angle hard, however it rounds.
            least_smooth_cosine: libm::cosf(smooth_angle.to_radians()) + 1e-4,
            has_landings: !is_smoothed,
            shared_width: style.shared_width,
            square_sections: if is_curved { SquareSections::Nowhere } else { SquareSections::AtSmoothCorners },
            tolerance: if style.smoothing > 0.0 {
                Tolerance::Absolute(style.smoothing * ERROR_SHARE)
            } else {
                Tolerance::Relative
            },
            has_caps: style.caps != 0,
            uv_size: Vec2::new(style.uv_width, style.uv_length),
        }
    }

    fn set_profile(&self, profile: &mut Profile) -> Result {
        let style = &self.style;
        let size = Vec2::new(style.width, style.height);
        let offset = Vec2::from(style.offset);
        match style.profile {
            MwProfile::Box => {
                let lift = if style.centered == 0 { style.height / 2.0 } else { 0.0 };
                profile.set_box(offset + Vec2::Y * lift, size, style.turn_side_uvs == 0)
            }
            MwProfile::Ribbon => {
                profile.set([-0.5, 0.5].map(|x| (offset + Vec2::X * (x * style.width), false)).into_iter(), false)
            }
            MwProfile::Circle => profile.set_circle_at(offset, style.width, style.sides),
            MwProfile::Custom => {
                let placed = |point: &MwProfilePoint| Vec2::from(point.position) * size + offset;
                for (number, point) in self.profile.iter().enumerate() {
                    input::numbers(&placed(point).to_array().map(|value| ("its position", value)))
                        .map_err(|error| error.within("profile point", number))?;
                }
                let points = self.profile.iter().map(|point| (placed(point), point.smooth != 0));
                profile.set(points, style.closed_profile != 0)
            }
        }
    }

    /// Makes the sweeper's spine one path. Returns its length, which is zero if it has no two points that differ.
    fn set_spine(&self, scratch: &mut Scratch, number: usize, range: Range<usize>) -> Result<f32> {
        let Scratch { curve, sweeper, .. } = scratch;
        let style = &self.style;
        let is_closed = self.loops.get(number).copied().unwrap_or(style.closed) != 0;
        let knots = self.knots.get(range.clone()).unwrap_or(&[]);
        input::elements::<9>("knot", bytemuck::cast_slice(knots))?;
        self.begin_spine(sweeper, range)?;

        let ups = || knots.iter().map(|knot| Vec3::from(knot.up).normalize_or_zero());
        let turns_over = ups().any(|up| up != Vec3::ZERO && up.y < LEAST_UPRIGHT);
        // A rail beside a road has to keep to the road's frame and landings. Any other pipe stays round on slopes.
        let is_rail = style.offset != [0.0; 2] || style.shared_width > 0.0;
        let must_follow = (style.profile == MwProfile::Circle && !is_rail) || turns_over;
        let mode = if must_follow { MwFrameMode::Follow } else { style.frame_mode };
        let radius = sweeper.profile.radius();
        let mut is_curve = !knots.is_empty();
        let has_length = if !knots.is_empty() {
            let default = (sweeper.profile.size().max_element() * BEZIER_TOLERANCE).max(LEAST_LENGTH);
            let tolerance = if style.smoothing > 0.0 { style.smoothing } else { default };
            curve.bezier(&mut sweeper.spine, knots, is_closed, radius, tolerance * ERROR_SHARE)?;
            sweeper.spine.finish(is_closed, mode)
        } else if !sweeper.spine.finish(is_closed, mode)
            || (style.keep_jitter == 0 && !sweeper.remove_wobble(&self.sweep_style()))
        {
            false
        } else if style.smoothing > 0.0 && sweeper.spine.entries.len() > 2 + usize::from(is_closed) {
            is_curve = true;
            curve.smooth(&mut sweeper.spine, radius, style.smoothing * ERROR_SHARE)?;
            sweeper.spine.finish(is_closed, mode)
        } else {
            true
        };
        if !has_length {
            return Ok(0.0);
        }

        let spine = &mut sweeper.spine;
        let height = sweeper.profile.size().y;
        // A curve bends into the vertical gradually, and so has to follow.
        let must_follow =
            height > 0.0 && spine.has_shaft(height) && (is_curve || !spine.stand_shafts(sweeper.profile.extent()));
        if must_follow {
            spine.follow();
        }
        if ups().any(|up| up != Vec3::ZERO) {
            spine.roll_towards(curve.knot_entries().iter().copied().zip(ups().cycle()));
        } else if must_follow {
            spine.roll_towards(spine.entries.clone().map(|entry| (entry, Vec3::Y)));
        }
        spine.spread_twist();
        if is_curve && !is_closed {
            spine.aim_ends(curve.end_directions());
        }
        Ok(spine.length())
    }

    /// Checks one path's points and attributes, and gives them to the spine.
    fn begin_spine(&self, sweeper: &mut Sweeper, range: Range<usize>) -> Result {
        let points = &self.points[range.clone()];
        let sizes = self.sizes.get(range.clone()).unwrap_or(&[]);
        let rolls = self.rolls.get(range.clone()).unwrap_or(&[]);
        let colors = self.colors.get(range).unwrap_or(&[]);
        input::shape_size(points.len())?;
        input::elements("point", points)?;
        Knot::check_sizes("size", sizes)?;
        input::elements("roll", rolls.as_chunks::<1>().0)?;

        let color = self.style.color;
        let attributes = sweeper.spine.begin(points);
        input::fill_from(attributes.widths, sizes, 1.0, |[width, _]| Knot::size(width));
        input::fill_from(attributes.heights, sizes, 1.0, |[_, height]| Knot::size(height));
        input::fill_from(attributes.rolls, rolls, 0.0, f32::to_radians);
        input::fill_from(attributes.colors, colors, color, |given| given.times(color));
        if self.ground.is_some() {
            sweeper.spine.points[1][sweeper.spine.entries.clone()].fill(0.0);
        }
        Ok(())
    }
}
