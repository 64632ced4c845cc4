//! Walls, roads and pipes: a profile swept along paths.

mod style;

pub use style::{MwPathStyle, MwProfile, MwProfilePoint};

use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::extrude::{Knot, Knots, MATERIALS, MwFrameMode, MwPathSample, Profile, SweepStyle, Sweeper};
use crate::input::{self, Parts};
use crate::mesh::{MwRange, Output, Writer};
use glam::Vec2;
use std::ops::Range;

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
    /// The points of a custom profile.
    pub profile: &'a [MwProfilePoint],
    /// The look.
    pub style: MwPathStyle,
}

/// The memory that paths reuse.
#[derive(Default)]
pub struct Scratch {
    knots: Knots,
    sweeper: Sweeper,
}

/// Appends the paths and returns the range of each material. `ranges` is empty, or takes those of each path.
pub fn build<'a>(
    scratch: &mut Scratch,
    paths: &Paths,
    ranges: impl Into<Output<'a, [MwRange; MATERIALS]>>,
    writer: &mut Writer,
) -> Result<[MwRange; MATERIALS]> {
    let (style, parts) = (&paths.style, paths.check()?);
    paths.set_profile(&mut scratch.sweeper.profile)?;
    let smooth_angle = if style.smoothing > 0.0 { 60.0 } else { style.smooth_angle.min(60.0) };
    let sweep = SweepStyle {
        join: style.join,
        least_smooth_cosine: if smooth_angle > 0.0 { libm::cosf(smooth_angle.to_radians()) } else { 2.0 },
        has_caps: style.caps != 0,
        uv_size: Vec2::new(style.uv_width, style.uv_length),
    };
    scratch.sweeper.begin();
    for (number, points) in parts.iter().enumerate() {
        let length = paths.set_spine(scratch, points).map_err(|error| error.within("path", number))?;
        if length > 0.0 && scratch.sweeper.spine.trim(style.start, style.end) {
            scratch.sweeper.add(&sweep, length, writer)?;
        } else {
            scratch.sweeper.skip(writer);
        }
    }
    Ok(scratch.sweeper.finish(writer, ranges.into()))
}

/// Writes the place at each distance along the first path, and returns that path's length.
pub fn sample<'a>(
    scratch: &mut Scratch,
    paths: &Paths,
    distances: &[f32],
    samples: impl Into<Output<'a, MwPathSample>>,
) -> Result<f32> {
    let mut samples = samples.into();
    samples.require("samples", distances.len())?;
    let points = paths.check()?.iter().next().unwrap_or(0..0);
    input::elements("distance", distances.as_chunks::<1>().0)?;
    ensure!(!points.is_empty() || distances.is_empty(), InvalidArgument, "a path with no points has no places");
    let length = paths.set_spine(scratch, points.clone())?;
    for (at, &distance) in distances.iter().enumerate() {
        let sample = if length > 0.0 {
            scratch.sweeper.spine.sample(distance)
        } else {
            MwPathSample { position: paths.points[points.start], forward: [0.0, 0.0, 1.0], up: [0.0, 1.0, 0.0] }
        };
        samples.put(at, sample);
    }
    Ok(length)
}

impl<'a> Paths<'a> {
    fn check(&self) -> Result<Parts<'a>> {
        self.style.check()?;
        input::optional("sizes", self.sizes, self.points.len())?;
        input::optional("rolls", self.rolls, self.points.len())?;
        input::optional("colors", self.colors, self.points.len())?;
        Parts::new("offsets", self.offsets, self.points.len())
    }

    fn set_profile(&self, profile: &mut Profile) -> Result {
        let MwPathStyle { width, height, sides, centered, closed_profile, .. } = self.style;
        let (size, lift) = (Vec2::new(width, height), if centered == 0 { Vec2::Y / 2.0 } else { Vec2::ZERO });
        match self.style.profile {
            MwProfile::Box => profile.set_box(lift * height, size),
            MwProfile::Ribbon => profile.set([-0.5, 0.5].map(|x| (Vec2::X * x * width, false)).into_iter(), false),
            MwProfile::Circle => profile.set_circle(width, sides),
            MwProfile::Custom => {
                let scaled = |point: &MwProfilePoint| Vec2::from(point.position) * size;
                for (number, point) in self.profile.iter().enumerate() {
                    input::numbers(&scaled(point).to_array().map(|value| ("its position", value)))
                        .map_err(|error| error.within("profile point", number))?;
                }
                profile.set(self.profile.iter().map(|point| (scaled(point), point.smooth != 0)), closed_profile != 0)
            }
        }
    }

    /// Returns the path's length, which is zero if it has no two points that differ.
    fn set_spine(&self, Scratch { knots, sweeper }: &mut Scratch, range: Range<usize>) -> Result<f32> {
        let (style, points) = (&self.style, &self.points[range.clone()]);
        let (sizes, rolls) =
            (self.sizes.get(range.clone()).unwrap_or(&[]), self.rolls.get(range.clone()).unwrap_or(&[]));
        let colors = self.colors.get(range).unwrap_or(&[]);
        input::shape_size(points.len())?;
        input::elements("point", points)?;
        Knot::check_sizes("size", sizes)?;
        input::elements("roll", rolls.as_chunks::<1>().0)?;
        let (spine, is_closed) = (&mut sweeper.spine, style.closed != 0);
        let attributes = spine.begin(points);
        input::fill_from(attributes.widths, sizes, 1.0, |[width, _]| Knot::size(width));
        input::fill_from(attributes.heights, sizes, 1.0, |[_, height]| Knot::size(height));
        input::fill_from(attributes.rolls, rolls, 0.0, f32::to_radians);
        input::fill_from(attributes.colors, colors, style.color, |color| color.times(style.color));
        if style.smoothing > 0.0 {
            spine.begin_with(knots.smooth(spine.knots(), is_closed, style.smoothing)?);
        }
        let has_length = spine
            .finish(is_closed, if style.profile == MwProfile::Circle { MwFrameMode::Follow } else { style.frame_mode });
        Ok(if has_length { spine.length() } else { 0.0 })
    }
}
