//! Meshes each region on its own: fill, inset border and slab.

use super::footprint;
use super::palette::in_turn;
use super::regions::Regions;
use super::relief::is_uneven;
use super::scratch::Scratch;
use super::shape::{is_usable, place, read_block};
use super::style::{MwFillRule, MwPlane, MwRegionStyle};
use super::surface::{Face, Surface};
use crate::color::MwColor;
use crate::error::Result;
use crate::ground::HeightField;
use crate::mesh::{MwRange, Output, Size, Stream, Writer};
use crate::polygon::offset::{MwJoin, OffsetLevels};
use crate::polygon::triangulate::Goal;
use crate::polygon::{Bounds, RegionRings, in_plan};
use crate::simd::{BlockBounds, LANES, Simd};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use std::ops::Range;

/// The most points that one corner of a ring becomes in a border, with a round join and with any other.
const ROUND_JOIN_POINTS: usize = 18;
const JOIN_POINTS: usize = 2;

/// Where one region is in a mesh.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwRegionRange {
    /// Its vertices and indices.
    pub range: MwRange,
    /// How many of its vertices lie on each row of the border and the fill, in order, for recolouring.
    pub row_counts: [u32; 4],
}

/// An upper bound on what `build` adds, unless the rings or their borders cross themselves, or lie on a ground.
pub fn size(regions: &Regions) -> Result<Size> {
    let style = &regions.style;
    let (rings, selected) = regions.checked()?;
    let bands = style.levels().bands().count();
    let points_per_corner = match (bands, style.join) {
        (0, _) => 1,
        (_, MwJoin::Round) => ROUND_JOIN_POINTS,
        _ => JOIN_POINTS,
    };
    let mut size = Size::default();
    for region in selected {
        let ranges = rings.ranges(region);
        let points = ranges.span().len().saturating_mul(points_per_corner);
        let triangles_per_point = if style.fill_rule == MwFillRule::NonZero { 2 } else { 1 };
        let is_slab = style.slab_height(regions.heights, region)? > 0.0;
        for _face in 0..1 + usize::from(is_slab) {
            size.add(points, 1, 3 * triangles_per_point);
            if style.fill_rule == MwFillRule::EvenOdd {
                // Each hole adds two triangles.
                size.add(ranges.count(), 0, 6);
            }
            size.add(points, 2 * bands, 6 * bands);
        }
        if is_slab {
            size.add(points, 4, 6);
        }
    }
    Ok(size)
}

/// Appends the regions. `ranges` is empty, or takes an entry for each selected region.
#[inline(always)]
pub fn build<'a>(
    scratch: &mut Scratch,
    regions: &Regions,
    ranges: impl Into<Output<'a, MwRegionRange>>,
    writer: &mut Writer,
) -> Result {
    // `Builder::new` would cost a small region more in copying its result than in checks.
    scratch.prepared.update(&regions.style)?;
    let (rings, selected) = regions.checked_rings()?;
    let mut builder = Builder::on_no_ground(scratch, regions, rings, selected);
    builder.fit_to_map(writer.uvs().is_wanted())?;
    builder.add(builder.selected(), ranges.into(), writer)
}

/// Regions that have passed their checks, to be appended a range at a time.
pub struct Builder<'a> {
    scratch: &'a mut Scratch,
    regions: &'a Regions<'a>,
    rings: RegionRings<'a>,
    selected: Range<usize>,
    /// The surface of a region that is no slab.
    flat: Surface,
    field: Option<HeightField<'a>>,
}

impl<'a> Builder<'a> {
    /// Does the work that all the regions share.
    pub fn new(scratch: &'a mut Scratch, regions: &'a Regions<'a>) -> Result<Self> {
        scratch.prepared.update(&regions.style)?;
        let (rings, selected) = regions.checked_rings()?;
        let mut builder = Self::on_no_ground(scratch, regions, rings, selected);
        builder.fit_to_map(true)?;
        Ok(builder)
    }

    /// The scratch memory must have been prepared for the style.
    #[inline(always)]
    fn on_no_ground(
        scratch: &'a mut Scratch,
        regions: &'a Regions<'a>,
        rings: RegionRings<'a>,
        selected: Range<usize>,
    ) -> Self {
        Self { flat: scratch.prepared.flat, scratch, regions, rings, selected, field: None }
    }

    /// Sets what the style alone does not decide: the UVs of a texture that spans the map, and the ground.
    #[inline(always)]
    fn fit_to_map(&mut self, has_uvs: bool) -> Result {
        if has_uvs && self.regions.style.uv_size == 0.0 {
            self.flat = Surface::new(&self.regions.style, || placed_bounds(self.regions));
        }
        if self.regions.ground.is_some() { self.begin_draping() } else { Ok(()) }
    }

    #[inline(never)]
    fn begin_draping(&mut self) -> Result {
        if let Some((field, clearance)) = self.regions.style.on_ground(self.regions.ground)? {
            self.scratch.draped.draper.begin(&field, clearance.tolerance);
            self.flat.lift = clearance.lift;
            self.field = Some(field);
        }
        Ok(())
    }

    /// The numbers of the selected regions.
    pub fn selected(&self) -> Range<usize> {
        self.selected.clone()
    }

    /// Appends some of the selected regions. `ranges` is empty, or takes an entry for each of them.
    #[inline(always)]
    pub fn add(&mut self, numbers: Range<usize>, mut ranges: Output<MwRegionRange>, writer: &mut Writer) -> Result {
        if !ranges.is_empty() {
            ranges.require("ranges", numbers.len())?;
        }
        // A building takes nanoseconds, so the whole loop is compiled for each processor, not just its kernel.
        crate::dispatch!(simd => {
            for (place, region) in numbers.enumerate() {
                let mark = writer.mark();
                let mut row_counts = [0; 4];
                if !self.add_footprint(simd, region, writer) {
                    row_counts = self.add_any(region, writer)?;
                }
                if !ranges.is_empty() || writer.colors().is_wanted() {
                    self.finish_region(region, writer.since(mark), row_counts, (&mut ranges, place), writer);
                }
                writer.check_limits()?;
            }
            Ok(())
        })
    }

    /// Tries the short cut for a plain region of few points, and returns whether it applied.
    #[inline(always)]
    fn add_footprint<S: Simd>(&self, simd: S, region: usize, writer: &mut Writer) -> bool {
        let Regions { style, heights, .. } = self.regions;
        let is_flat = *heights.get(region).unwrap_or(&style.height) == 0.0 && self.field.is_none();
        if !(is_flat && self.scratch.prepared.is_plain) {
            return false;
        }
        let Some(ring) = self.rings.only_ring(region) else { return false };
        footprint::add(simd, ring, style, &self.flat, writer)
    }

    /// Adds all but the colours of a region. Returns the number of vertices on each level of its border.
    #[inline(never)]
    fn add_any(&mut self, region: usize, writer: &mut Writer) -> Result<[u32; 4]> {
        let Self { scratch, regions, rings, flat, field, .. } = self;
        let style = &regions.style;
        let surface = Surface { height: style.slab_height(regions.heights, region)?, ..*flat };
        let row_counts = if let Some(field) = field {
            scratch.draped.draper.patch.skips_slopes = !writer.normals().is_wanted() && !writer.tangents().is_wanted();
            add_draped(scratch, *rings, region, style, field, surface, writer)
        } else if scratch.prepared.levels.len() > 1 {
            add_bordered(scratch, *rings, region, style, surface, writer)
        } else {
            crate::dispatch!(simd => add_plain(simd, scratch, *rings, region, style, surface, writer)).map(|()| [0; 4])
        };
        row_counts.map_err(|error| error.within("region", region))
    }

    /// Colours a region that has been added, and stores where it is at a place among the ranges.
    #[inline(always)]
    fn finish_region(
        &self,
        region: usize,
        range: MwRange,
        mut row_counts: [u32; 4],
        (ranges, place): (&mut Output<MwRegionRange>, usize),
        writer: &Writer,
    ) {
        let levels = &self.scratch.prepared.levels;
        // The fill's colour takes all that is left, such as a slab's walls and underside.
        let left = range.vertex_count.saturating_sub(row_counts.iter().sum());
        for (level, count) in row_counts.iter_mut().enumerate() {
            *count += if level + 1 == levels.len() { left } else { 0 };
        }
        let range = MwRegionRange { range, row_counts };
        ranges.put(place, range);
        paint(&self.regions.style, levels, &range, in_turn(self.regions.colors, region), writer.colors());
    }
}

/// Rewrites the colours of one region that was built in this style.
pub fn recolor(style: &MwRegionStyle, region: &MwRegionRange, color: MwColor, colors: Stream<MwColor>) -> Result {
    style.check()?;
    paint(style, &style.levels(), region, color, colors);
    Ok(())
}

/// The box round every usable point, selected or not, so that the pieces of a split map share one texture.
fn placed_bounds(regions: &Regions) -> Bounds {
    let [min, max] = crate::dispatch!(simd => {
        let mut bounds = BlockBounds::new(simd);
        for at in (0..regions.points.len()).step_by(LANES) {
            let placed = place(read_block(simd, regions.points, at), &regions.style);
            bounds.add_where(placed, is_usable(placed));
        }
        bounds.corners()
    });
    // Processors disagree on the least of 0 and -0, and adding zero makes both 0.
    Bounds { min: Vec2::from_slice(&min) + 0.0, max: Vec2::from_slice(&max) + 0.0 }
}

fn paint(style: &MwRegionStyle, levels: &OffsetLevels, region: &MwRegionRange, fill: MwColor, colors: Stream<MwColor>) {
    let border = style.border_color.times(style.tint);
    let fill = fill.times(style.tint);
    let mut start = region.range.first_vertex as usize;
    let region_end = start + region.range.vertex_count as usize;
    for (level, count) in levels.iter().zip(region.row_counts) {
        let end = region_end.min(start.saturating_add(count as usize));
        colors.before(end).fill(start..end, level.color(border, fill));
        start = end;
    }
}

/// Adds all but the colours of a region with no border.
#[inline(always)]
fn add_plain<S: Simd>(
    simd: S,
    scratch: &mut Scratch,
    rings: RegionRings,
    region: usize,
    style: &MwRegionStyle,
    surface: Surface,
    writer: &mut Writer,
) -> Result {
    let Scratch { shape, relief, .. } = scratch;
    let is_sloping = shape.read(simd, rings, region, style)? && style.plane == MwPlane::Ground;
    shape.resolve(style.fill_rule.into(), if surface.height > 0.0 { Goal::Both } else { Goal::Triangles })?;
    let filler = &mut shape.filler;
    if is_sloping || style.delaunay != 0 {
        relief.flipper.make_delaunay(&filler.points, &mut filler.triangles);
    }
    relief.slopes.clear();
    if is_sloping {
        relief.find_slopes(&filler.points, &shape.heights, &filler.triangles);
    }
    let face = Face { points: &filler.points, heights: &shape.heights, slopes: &relief.slopes };
    surface.add_faces_with(simd, face, &mut filler.triangles, writer);
    if surface.height > 0.0 {
        surface.add_walls(shape.filler.boundary.iter().map(|edge| edge.map(|point| shape.corner(point))), writer);
    }
    Ok(())
}

/// The same for a region with a border or a feather. Returns the number of vertices on each level of its top.
#[inline(never)]
fn add_bordered(
    scratch: &mut Scratch,
    rings: RegionRings,
    region: usize,
    style: &MwRegionStyle,
    surface: Surface,
    writer: &mut Writer,
) -> Result<[u32; 4]> {
    let Scratch { shape, border, places, relief, .. } = scratch;
    let levels = style.levels();
    shape.load(rings, region, style, Goal::Boundary)?;
    let is_sloping = style.plane == MwPlane::Ground && is_uneven(&shape.heights);
    let bands = border.resolve(shape, &levels, style.join, style.feather)?;

    // Grouping the vertices by level lets a region be recoloured from four counts.
    let mut counts = [0; 4];
    shape.clear();
    places.resize(bands.vertices.len(), 0);
    for (level, count) in counts.iter_mut().enumerate().take(levels.len()) {
        for (vertex, place) in bands.vertices.iter().zip(&mut *places).filter(|(vertex, _)| vertex.level == level) {
            *place = shape.filler.add_point(vertex.point);
            shape.heights.push(vertex.value);
            *count += 1;
        }
    }
    for corner in bands.triangles.as_flattened_mut() {
        *corner = places[*corner as usize];
    }

    // On a canvas the fill may share its vertices with a feather, and its triangles never show.
    if is_sloping || (style.delaunay != 0 && style.plane == MwPlane::Ground) {
        let lone_points = rings.checked_rings(region)?.filter(|ring| ring.len() == 1);
        relief.keep_inner_points(lone_points.map(|ring| (style.place(in_plan(ring[0])), ring[0][1])));
        let fill_count = &mut counts[levels.len() - 1];
        let first = shape.heights.len() as u32 - *fill_count;
        relief.refill(shape, first, &mut bands.triangles)?;
        *fill_count = shape.heights.len() as u32 - first;
    }
    relief.slopes.clear();
    if is_sloping {
        relief.find_slopes(&shape.filler.points, &shape.heights, &bands.triangles);
    }
    let face = Face { points: &shape.filler.points, heights: &shape.heights, slopes: &relief.slopes };
    surface.add_faces(face, &mut bands.triangles, writer);
    surface.add_walls(bands.rim.iter().copied(), writer);
    Ok(counts)
}

/// The same for a region on a ground, with or without a border.
#[inline(never)]
fn add_draped(
    scratch: &mut Scratch,
    rings: RegionRings,
    region: usize,
    style: &MwRegionStyle,
    field: &HeightField,
    surface: Surface,
    writer: &mut Writer,
) -> Result<[u32; 4]> {
    let Scratch { shape, border, draped, .. } = scratch;
    let levels = style.levels();
    let fill_level = levels.len() - 1;
    shape.load(rings, region, style, Goal::Boundary)?;
    let mut counts = [0; 4];
    if fill_level == 0 {
        counts[0] = draped.add_plain(field, &shape.filler, surface, writer)?;
    } else {
        let bands = border.resolve(shape, &levels, style.join, style.feather)?;
        [counts[0], counts[fill_level]] = draped.add_bordered(field, bands, fill_level, surface, writer)?;
    }
    Ok(counts)
}
