//! Sweeps one profile along many lines.

use super::corners::Station;
use super::faces::{CAPS, Faces, LooseVertex};
use super::sections::Sections;
use super::spine::vector;
use super::{MATERIALS, Profile, Spine};
use crate::error::Result;
use crate::mesh::{MwRange, Output, Writer};
use crate::polygon::offset::MwJoin;
use crate::polyline::texture_repeats;
use glam::Vec2;

/// How to sweep.
#[derive(Clone, Copy)]
pub struct SweepStyle {
    /// The outer side of each corner.
    pub join: MwJoin,
    /// A corner whose cosine is at least this is shaded smoothly.
    pub least_smooth_cosine: f32,
    /// Whether to close the ends of an open line.
    pub has_caps: bool,
    /// The length of one repeat of the texture, round the profile and along the line. Zero takes the whole of either.
    pub uv_size: Vec2,
}

/// A batch of sweeps, and the memory for it.
#[derive(Default)]
pub struct Sweeper {
    /// The profile of the whole batch.
    pub profile: Profile,
    /// The line to sweep next.
    pub spine: Spine,
    sections: Sections,
    faces: Faces,
}

/// One sweep in progress.
pub(super) struct Extrusion<'a> {
    pub profile: &'a Profile,
    pub spine: &'a Spine,
    pub sections: &'a mut Sections,
    pub faces: &'a mut Faces,
    pub style: &'a SweepStyle,
    pub uv_scale: Vec2,
    /// On a line that rolls, the last section that was added.
    pub last: Option<Station>,
}

impl Sweeper {
    /// Starts a batch.
    pub fn begin(&mut self) {
        self.faces.clear();
    }

    /// Adds the vertices of a sweep along the spine, which was `length` long before any trimming.
    pub fn add(&mut self, style: &SweepStyle, length: f32, writer: &mut Writer) -> Result {
        let Self { profile, spine, sections, faces } = self;
        if profile.rails.is_empty() {
            self.skip(writer);
            return Ok(());
        }
        let whole = Vec2::new(profile.perimeter(), length);
        let mut uv_scale =
            Vec2::select(style.uv_size.cmpgt(Vec2::ZERO), style.uv_size, whole).max(Vec2::splat(1e-12)).recip();
        if spine.is_closed {
            uv_scale.y = texture_repeats(length, style.uv_size.y, true) / length;
        }
        let mark = writer.mark();
        sections.clear();
        let mut sweep = Extrusion { profile, spine, sections, faces, style, uv_scale, last: None };
        crate::dispatch!(simd => sweep.turn_corners(simd, writer));
        let grid = sweep.sections.add_grid(profile, uv_scale, spine.has_taper || spine.has_roll, writer);
        if style.has_caps && !spine.is_closed && !profile.cap.triangles.is_empty() {
            sweep.add_cap(0, spine.entries.start, -1.0, writer);
            sweep.add_cap(sweep.sections.count - 1, spine.entries.end - 1, 1.0, writer);
        }
        faces.end_shape(writer.since(mark), grid, sections.count, &sections.runs);
        writer.check_limits()
    }

    /// Adds a sweep of nothing, which keeps its place among the ranges.
    pub fn skip(&mut self, writer: &Writer) {
        self.faces.end_shape(writer.mark(), 0, 0, &[]);
    }

    /// Adds the batch's indices, and returns the range of each material. `ranges` may take those of each sweep.
    pub fn finish(&mut self, writer: &mut Writer, ranges: Output<[MwRange; MATERIALS]>) -> [MwRange; MATERIALS] {
        crate::dispatch!(_simd => self.faces.add_indices(&self.profile, writer, ranges))
    }
}

impl Extrusion<'_> {
    /// `sense` is 1 for the cap that faces along the line, and -1 for the one that faces back.
    fn add_cap(&mut self, section: usize, entry: usize, sense: f32, writer: &mut Writer) {
        let (section, normal) = (self.sections.get(section), vector(&self.spine.forward, entry) * sense);
        let (cap, [min, max]) = (&self.profile.cap, self.profile.extent);
        let scale = if self.style.uv_size.x > 0.0 {
            Vec2::splat(self.uv_scale.x)
        } else {
            (max - min).max(Vec2::splat(1e-12)).recip()
        };
        let vertices = cap.points.iter().map(|&point| {
            let across = if sense > 0.0 { max.x - point.x } else { point.x - min.x };
            LooseVertex { position: section.place(point), normal, uv: Vec2::new(across, point.y - min.y) * scale }
        });
        let triangles = if sense > 0.0 { &self.profile.end_cap } else { &cap.triangles };
        self.faces.add_loose(writer, (CAPS, section.color, section.frame[1] * -sense), vertices, triangles);
    }
}
