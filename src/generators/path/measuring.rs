//! Places along a path, and the nearest place to a point.

use super::grounded::{Form, GroundScratch, Grounded};
use super::paths::{Paths, Scratch};
use super::style::MwProfile;
use crate::ensure;
use crate::error::Result;
use crate::extrude::openings::{MwOpening, MwOpeningFrame};
use crate::extrude::{MeasuredPath, MwFrameMode, MwPathHit, MwPathSample, NEAR_LEGS, Sweeper};
use crate::input::{self};
use crate::mesh::Output;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// A track's ground is kept for sampling out to this many times the track's reach from its middle.
const SAMPLED_WIDTHS: f32 = 4.0;

/// Measuring round one distance costs about as much as measuring this many points.
const POINTS_FOR_A_SAMPLE: usize = 32;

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
pub(super) fn measure_points(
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
    if let Some(Grounded { laying, form, .. }) = grounded {
        let boxes = stations.boxes(laying, SAMPLED_WIDTHS);
        match form {
            Form::Track => measured.hug(&laying.field, laying.clearance.lift, boxes),
            Form::Standing(_) if laying.runs_above_ground() => {
                measured.stand_on(&laying.field, laying.clearance.lift, boxes)
            }
            _ => {}
        }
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

/// The place of a vehicle that keeps an offset. It is the sample there, except that it rounds each hard corner, so that
/// it always faces the way that it moves.
pub fn steer(path: &MeasuredPath, distance: f32, offset: Vec2) -> Result<MwPathSample> {
    input::numbers(&[("distance", distance), ("offset", offset.x), ("offset", offset.y)])?;
    let sample = path.sample(distance, offset);
    let Some(mut place) = path.round_corner(distance, offset, &sample) else { return Ok(sample) };
    // The curve cuts through crests and over dips, and the vehicle must not.
    let mut hits = [MwPathHit::default()];
    if nearest(path, &[place.position], &mut hits).is_ok() {
        place.position = (Vec3::from(place.position) + Vec3::from(place.up) * (offset.y - hits[0].offset[1])).into();
    }
    Ok(place)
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
        if let Some(length) = sample_near(scratch, paths, points, distances, &mut samples)? {
            return Ok(length);
        }
    }
    let mut measured = std::mem::take(&mut scratch.measured);
    let result = measure(scratch, paths, 0, &mut measured).and_then(|()| sample(&measured, distances, &[], samples));
    scratch.measured = measured;
    result.map(|()| scratch.measured.length())
}

/// Writes each place from the legs round it, and returns the path's length, unless those do not settle some place.
fn sample_near(
    scratch: &mut Scratch,
    paths: &Paths,
    points: Range<usize>,
    distances: &[f32],
    samples: &mut Output<MwPathSample>,
) -> Result<Option<f32>> {
    let style = paths.sweep_style();
    let is_local = has_local_frames(paths) && {
        let line = &paths.points[points.clone()];
        input::shape_size(line.len())?;
        let least_run = scratch.sweeper.wobble_size(&style).max_element() / 2.0;
        // Anything wrong with the points is reported when their spine is made.
        input::elements("point", line).is_ok() && scratch.sweeper.ruler.measure(line, least_run)
    };
    let length = if is_local { scratch.sweeper.ruler.length() } else { paths.set_spine(scratch, 0, points.clone())? };
    if length == 0.0 {
        return Ok(None);
    }
    for (number, &distance) in distances.iter().enumerate() {
        if is_local {
            let part = scratch.sweeper.ruler.points_round(distance, NEAR_LEGS + 1);
            paths.set_spine(scratch, 0, points.start + part.start..points.start + part.end)?;
            let Sweeper { ruler, spine, .. } = &mut scratch.sweeper;
            if spine.entries.len() != part.len() {
                return Ok(None);
            }
            ruler.place(spine, part);
        }
        let Scratch { sweeper, measured, .. } = scratch;
        let distance = if sweeper.spine.is_closed { distance.rem_euclid(length) } else { distance };
        if !sweeper.measure_near(&style, distance, measured) {
            return Ok(None);
        }
        samples.put(number, measured.sample(distance, Vec2::ZERO));
    }
    Ok(Some(length))
}

/// Whether the first path is bare, open, upright and not curved, so that each leg's frame depends on that leg alone.
fn has_local_frames(paths: &Paths) -> bool {
    let style = &paths.style;
    let is_bare = paths.sizes.is_empty() && paths.rolls.is_empty() && paths.knots.is_empty();
    let is_open = paths.loops.first().copied().unwrap_or(style.closed) == 0;
    let is_upright = style.frame_mode == MwFrameMode::Upright && style.profile != MwProfile::Circle;
    is_bare && is_open && is_upright && style.smoothing == 0.0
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
