//! Sweeps paths into a mesh, in the air or on a ground.

use super::grounded::{Form, GroundScratch, Grounded, only_first_material};
use super::measuring::measure_points;
use super::paths::{Paths, Scratch};
use crate::error::Result;
use crate::extrude::{Course, MATERIALS, Sweeper, Tolerance};
use crate::input::Parts;
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::{MwRange, Output, Writer};
use glam::Vec2;
use std::ops::Range;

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

impl Paths<'_> {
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
}
