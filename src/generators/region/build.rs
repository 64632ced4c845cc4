//! Meshes each region on its own: fill, inset border and slab.

use super::palette::in_turn;
use super::regions::Regions;
use super::relief::is_uneven;
use super::scratch::Scratch;
use super::style::{MwFillRule, MwPlane, MwRegionStyle};
use super::surface::{Face, Surface};
use crate::color::MwColor;
use crate::error::Result;
use crate::ground::HeightField;
use crate::mesh::{MwRange, Output, Size, Stream, Writer};
use crate::polygon::offset::{MwJoin, OffsetLevels};
use crate::polygon::triangulate::Goal;
use crate::polygon::{Bounds, RegionRings, in_plan};
use safer_ffi::layout::derive_ReprC;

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
pub fn build<'a>(
    scratch: &mut Scratch,
    regions: &Regions,
    ranges: impl Into<Output<'a, MwRegionRange>>,
    writer: &mut Writer,
) -> Result {
    let style = &regions.style;
    let (rings, selected) = regions.checked()?;
    let mut ranges = ranges.into();
    if !ranges.is_empty() {
        ranges.require("ranges", selected.len())?;
    }
    let levels = style.levels();
    let mut flat = Surface::new(style, || placed_bounds(regions));
    let on_ground = style.on_ground(regions.ground)?;
    if let Some((field, clearance)) = &on_ground {
        scratch.draped.draper.begin(field, clearance.tolerance);
        scratch.draped.draper.patch.skips_slopes = !writer.normals().is_wanted() && !writer.tangents().is_wanted();
        flat.lift = clearance.lift;
    }
    for (place, region) in selected.enumerate() {
        let mark = writer.mark();
        let surface = Surface { height: style.slab_height(regions.heights, region)?, ..flat };
        let drawn = if let Some((field, _)) = &on_ground {
            add_draped(scratch, rings, region, style, field, surface, writer)
        } else if levels.len() > 1 {
            add_bordered(scratch, rings, region, style, surface, writer)
        } else {
            add_plain(scratch, rings, region, style, surface, writer)
        };
        let mut row_counts = drawn.map_err(|error| error.within("region", region))?;
        let range = writer.since(mark);
        // A slab's walls and underside take the fill's colour.
        row_counts[levels.len() - 1] += range.vertex_count.saturating_sub(row_counts.iter().sum());
        let range = MwRegionRange { range, row_counts };
        paint(style, &levels, &range, in_turn(regions.colors, region), writer.colors());
        ranges.put(place, range);
        writer.check_limits()?;
    }
    Ok(())
}

/// Rewrites the colours of one region that was built in this style.
pub fn recolor(style: &MwRegionStyle, region: &MwRegionRange, color: MwColor, colors: Stream<MwColor>) -> Result {
    style.check()?;
    paint(style, &style.levels(), region, color, colors);
    Ok(())
}

/// The box round every usable point, selected or not, so that the pieces of a split map share one texture.
fn placed_bounds(regions: &Regions) -> Bounds {
    let points = regions.points.iter().map(|&point| regions.style.place(in_plan(point)));
    Bounds::of(points.filter(|point| point.to_array().into_iter().all(crate::input::is_usable)))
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

/// Adds all but the colours of a region with no border. Returns the number of vertices on each level of its top.
fn add_plain(
    scratch: &mut Scratch,
    rings: RegionRings,
    region: usize,
    style: &MwRegionStyle,
    surface: Surface,
    writer: &mut Writer,
) -> Result<[u32; 4]> {
    let Scratch { shape, relief, .. } = scratch;
    shape.load(rings, region, style, if surface.height > 0.0 { Goal::Both } else { Goal::Triangles })?;
    let filler = &mut shape.filler;
    let is_sloping = style.plane == MwPlane::Ground && is_uneven(&shape.heights);
    if is_sloping || style.delaunay != 0 {
        relief.flipper.make_delaunay(&filler.points, &mut filler.triangles);
    }
    relief.slopes.clear();
    if is_sloping {
        relief.find_slopes(&filler.points, &shape.heights, &filler.triangles);
    }
    let face = Face { points: &filler.points, heights: &shape.heights, slopes: &relief.slopes };
    let count = surface.add_faces(face, &mut filler.triangles, writer);
    surface.add_walls(shape.filler.boundary.iter().map(|edge| edge.map(|point| shape.corner(point))), writer);
    Ok([count, 0, 0, 0])
}

/// The same for a region with a border or a feather.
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
