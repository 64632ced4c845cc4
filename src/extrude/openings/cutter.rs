//! Runs the steps that cut openings out of a sweep, and keeps their memory.

use super::carver::{Carver, Carving, check_triangles};
use super::opening::{MW_EVERY_PATH, MwOpening};
use super::outline::{Outline, View};
use super::placement::{Floor, MwOpeningFrame, Placement, PlainPoint};
use super::ring::Uncut;
use super::ruler::{Keyed, Ruler, sort_keys};
use super::skin::Triangles;
use super::slabs::{Elevation, Slabs};
use super::slices::Slices;
use crate::error::Result;
use crate::extrude::measured::MeasuredPath;
use crate::extrude::sections::CrossSections;
use crate::extrude::surface::DividedProfile;
use crate::mesh::{OwnedMesh, Writer};
use glam::{DVec2, Vec2};

/// A sweep that is ready to be written.
pub(in crate::extrude) struct Wall<'a> {
    pub sections: &'a CrossSections,
    pub profile: &'a DividedProfile,
    /// Writes its grid of vertices.
    pub add_grid: &'a dyn Fn(&mut Writer),
    /// Whether a triangle of that grid could face away from its normals.
    pub may_have_facets: bool,
    /// The profile's least and greatest coordinates.
    pub extent: [Vec2; 2],
    pub is_upright: bool,
    pub is_closed: bool,
    pub has_caps: bool,
    /// The size of one repeat of the texture on reveals, or zero for the whole profile.
    pub uv_width: f32,
}

/// The openings of a batch of sweeps. Call `begin` once. Then, before each sweep is added, call `place` if its path
/// `has_any`.
#[derive(Default)]
pub struct Cutter {
    /// The number of each opening, by its path. Those that are in every path come last.
    by_path: Vec<Keyed>,
    placement: Placement,
    /// If the next sweep is to be cut, the distance along its path at which it starts.
    start: Option<f32>,
    ruler: Ruler,
    slices: Slices,
    outline: Outline,
    slabs: Slabs,
    grid: OwnedMesh,
    carver: Carver,
}

impl Cutter {
    /// Checks the openings of a batch. One whose path is not in the batch is left out.
    pub fn begin(&mut self, openings: &[MwOpening]) -> Result {
        self.cancel();
        self.by_path.clear();
        for (number, opening) in openings.iter().enumerate() {
            opening.check().map_err(|error| error.within("opening", number))?;
            self.by_path.push((opening.path.into(), number as u32));
        }
        sort_keys(&mut self.by_path);
        Ok(())
    }

    /// Whether a path has openings.
    pub fn has_any(&self, path: usize) -> bool {
        !self.by_path.is_empty() && numbers_in(&self.by_path, path).next().is_some()
    }

    /// The numbers of a path's openings.
    pub fn numbers_in(&self, path: usize) -> impl Iterator<Item = u32> {
        numbers_in(&self.by_path, path)
    }

    /// Finds where the batch's openings lie in a path, and has the next sweep cut by them. That sweep starts
    /// at the distance `start`. A flat profile has no openings.
    pub fn place(&mut self, openings: &[MwOpening], path: usize, measured: &MeasuredPath, start: f32) -> Result {
        self.cancel();
        let [min, max] = measured.extent;
        if max.y > min.y && self.placement.begin(measured) {
            self.add_holes(openings, path, &|point| measured.floor(point))?;
            self.start = (!self.placement.holes.is_empty()).then_some(start);
        }
        Ok(())
    }

    /// For a wall that is not swept, visits the outline of each copy of the batch's openings in one path. An outline is
    /// convex and clockwise. Its x is the distance along the wall in plan, and may pass the ends. Its y is that of
    /// space. One that straddles a loop's seam comes twice. The frame of each copy is added to `frames`.
    pub fn visit_outlines(
        &mut self,
        openings: &[MwOpening],
        path: usize,
        (wall, floor): (&[PlainPoint], Floor),
        visit: &mut dyn FnMut(&[DVec2]),
        frames: &mut Vec<MwOpeningFrame>,
    ) -> Result {
        if self.placement.begin_plain(wall) {
            self.add_holes(openings, path, floor)?;
            let Placement { holes, ruler, lap, extent, .. } = &self.placement;
            let [low, high] = heights_around(ruler, *extent);
            let depth = holes.iter().map(|hole| self.placement.depth_of(hole)).fold(0.0, f64::max);
            let view = View { runs: ruler.ends(), heights: [low - depth, high], lap: *lap };
            self.outline.visit_rings(holes, view, visit);
            frames.extend(holes.iter().map(|hole| self.placement.frame(hole)));
        }
        Ok(())
    }

    fn add_holes(&mut self, openings: &[MwOpening], path: usize, floor: Floor) -> Result {
        for number in numbers_in(&self.by_path, path) {
            let added = self.placement.add(&openings[number as usize], number, floor);
            added.map_err(|error| error.within("opening", number as usize))?;
        }
        Ok(())
    }

    /// The frame of each copy of each opening that is in the path with this number, in the order given. A path with no
    /// length has none.
    pub fn frames(
        &mut self,
        openings: &[MwOpening],
        path: usize,
        measured: &MeasuredPath,
    ) -> Result<impl ExactSizeIterator<Item = MwOpeningFrame>> {
        let has_length = self.placement.begin(measured);
        for (number, opening) in openings.iter().enumerate() {
            let named = |error: crate::error::Error| error.within("opening", number);
            opening.check().map_err(named)?;
            if has_length && opening.is_in(path) {
                self.placement.add(opening, number as u32, &|point| measured.floor(point)).map_err(named)?;
            }
        }
        Ok(self.placement.holes.iter().map(|hole| self.placement.frame(hole)))
    }

    /// Whether the next sweep is to be cut.
    pub fn is_pending(&self) -> bool {
        self.start.is_some()
    }

    /// Leaves the next sweep uncut.
    pub fn cancel(&mut self) {
        self.start = None;
    }

    /// Writes the vertices of a wall with the placed openings, and returns its triangles.
    #[inline(never)]
    pub(in crate::extrude) fn cut(&mut self, wall: &Wall, writer: &mut Writer) -> Result<&Triangles> {
        let Self { placement, ruler, slices, outline, slabs, grid, carver, .. } = self;
        let start = self.start.take().unwrap_or_default();
        ruler.is_upright = wall.is_upright;
        ruler.sections.clear();
        ruler.sections.extend((0..wall.sections.len()).map(|number| wall.sections.get(number)));
        let is_from_start = start <= 0.0 || wall.is_closed;
        ruler.measure(if is_from_start { 0.0 } else { placement.run_of(ruler.sections[0].origin, start) });
        slices.set(wall.profile, wall.extent);

        let view = View { runs: ruler.ends(), heights: heights_around(ruler, wall.extent), lap: placement.lap };
        outline.set(&placement.holes, view)?;
        let elevation = Elevation { ruler, slices, is_closed: wall.is_closed };
        slabs.set(elevation, &mut outline.edges)?;

        let count = ruler.sections.len().saturating_mul(slices.points.len());
        check_triangles(count)?;
        // A rebuild is offered room for as many vertices as the mesh has. Too few would cost a refusal, which allocates.
        grid.positions.resize(count, [0.0; 3]);
        grid.rebuild(|writer| {
            (wall.add_grid)(writer);
            Ok(())
        })?;
        let uncut = Uncut { grid, ruler, slices, uv_width: wall.uv_width, may_have_facets: wall.may_have_facets };
        let carving =
            Carving { uncut, slabs, edges: &outline.edges, is_closed: wall.is_closed, has_caps: wall.has_caps };
        carver.carve(carving, writer)?;
        Ok(&carver.triangles)
    }
}

/// The numbers of the openings in a path.
fn numbers_in(by_path: &[Keyed], path: usize) -> impl Iterator<Item = u32> {
    [path as f64, MW_EVERY_PATH.into()].into_iter().flat_map(move |key| {
        let later = &by_path[by_path.partition_point(|opening| opening.0 < key)..];
        later.iter().take_while(move |opening| opening.0 == key).map(|opening| opening.1)
    })
}

/// A height that is clearly below all of a wall, and one that is above.
fn heights_around(ruler: &Ruler, [min, max]: [Vec2; 2]) -> [f64; 2] {
    let margin = max.y - min.y;
    ruler.sections.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], section| {
        let height = |level: f32| f64::from(ruler.base(section)) + f64::from(level * section.size.y);
        [low.min(height(min.y - margin)), high.max(height(max.y + margin))]
    })
}
