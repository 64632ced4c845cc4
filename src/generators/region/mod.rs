//! Filled map regions, with borders and slabs.

mod border;
mod index;
mod measure;
mod style;
mod surface;

pub use index::MwRegionIndex;
pub use measure::{MwRegionMeasure, measure};
pub use style::{MwFillRule, MwPlane, MwRegionStyle};

use crate::color::MwColor;
use crate::error::Result;
use crate::input::{self, Parts};
use crate::mesh::{MwRange, Output, Size, Stream, Writer};
use crate::polygon::offset::OffsetLevels;
use crate::polygon::triangulate::{Filler, Goal};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use surface::Surface;

const PALETTE: [u32; 10] = [
    0x6fa8_dcff,
    0xf2b8_6bff,
    0x8fc7_8aff,
    0xe88b_84ff,
    0xb49c_d9ff,
    0xf0dc_82ff,
    0x72c7_c0ff,
    0xe6a1_c6ff,
    0xc4a4_84ff,
    0xa9b7_c6ff,
];

/// The colour that a region takes when given none.
pub fn palette(region: usize) -> MwColor {
    MwColor::hex(PALETTE[region % PALETTE.len()])
}

/// Regions, each made of rings.
#[derive(Clone, Copy, Default)]
pub struct Regions<'a> {
    /// The points of all the rings: x, height and z.
    pub points: &'a [[f32; 3]],
    /// The point at which each ring starts, and the last one ends.
    pub ring_offsets: &'a [u32],
    /// The ring at which each region starts, and the last one ends. With none, each ring is a region.
    pub region_offsets: &'a [u32],
    /// The colours that regions take in turn, or none for the built-in palette.
    pub colors: &'a [MwColor],
    /// The slab height of each region, or none to use the style's.
    pub heights: &'a [f32],
    /// The first region to use, and the most.
    pub selection: Option<(usize, usize)>,
    /// The look.
    pub style: MwRegionStyle,
}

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

/// The memory that regions reuse.
#[derive(Default)]
pub struct Scratch {
    filler: Filler,
    /// The height of each of the filler's points.
    heights: Vec<f32>,
    border: border::Border,
}

impl<'a> Regions<'a> {
    /// The number and the rings of each selected region.
    fn each(&self) -> Result<impl Iterator<Item = (usize, Parts<'a>)> + use<'a>> {
        self.style.check()?;
        let rings = Parts::new("ring_offsets", self.ring_offsets, self.points.len())?;
        let (offsets, grouped) =
            (self.region_offsets, Parts::new("region_offsets", self.region_offsets, rings.count())?);
        let count = if offsets.is_empty() { rings.count() } else { grouped.count() };
        input::optional("heights", self.heights, count)?;
        let (first, most) = self.selection.unwrap_or((0, count));
        let rings_of = move |number: usize| match offsets.get(number..number + 2) {
            Some(&[start, end]) => rings.slice(start as usize..end as usize),
            _ => rings.slice(number..number + 1),
        };
        Ok((first..count).take(most).map(move |number| (number, rings_of(number))))
    }

    fn slab_height(&self, number: usize) -> Result<f32> {
        let height = self.heights.get(number).copied().unwrap_or(self.style.height);
        input::lengths(&[("its height", height)]).map_err(|error| error.within("region", number))?;
        Ok(if self.style.plane == MwPlane::Ground { height } else { 0.0 })
    }

    #[inline(always)]
    fn plan(&self, [x, _, z]: [f32; 3]) -> Vec2 {
        Vec2::new(x, z) * self.style.scale + Vec2::from(self.style.offset)
    }

    fn check_points(&self, rings: Parts) -> Result {
        input::shape_size(rings.span().len())?;
        for (number, ring) in rings.iter().enumerate() {
            input::elements("point", &self.points[ring]).map_err(|error| error.within("ring", number))?;
        }
        Ok(())
    }

    /// Triangulates or traces one region, and finds the height of every point.
    fn fill(&self, Scratch { filler, heights, .. }: &mut Scratch, rings: Parts, goal: Goal) -> Result {
        self.check_points(rings)?;
        filler.clear();
        heights.clear();
        for ring in rings.iter() {
            let ring = match &self.points[ring.clone()] {
                [first, .., last] if first == last => &self.points[ring.start..ring.end - 1],
                whole => whole,
            };
            filler.add_ring(ring.iter().map(|&point| self.plan(point)));
            heights.extend(ring.iter().map(|point| point[1]));
        }
        if self.style.scale > 1.0 {
            input::elements::<2>("scaled point", bytemuck::cast_slice(&filler.points))?;
        }
        filler.run(self.style.fill_rule.into(), goal)?;
        filler.interpolate(heights, lerp);
        Ok(())
    }
}

fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// An upper bound on what `build` adds, unless the rings or their borders cross themselves.
pub fn size(regions: &Regions) -> Result<Size> {
    let (mut size, style, rows) = (Size::default(), &regions.style, regions.style.rows());
    let bands = rows.bands().count();
    for (number, rings) in regions.each()? {
        let given = rings.span().len();
        // A join adds points to a border: one for a bevel, and up to 17 for a round one.
        let points = given
            * if bands == 0 {
                1
            } else if style.join == crate::polygon::offset::MwJoin::Round {
                18
            } else {
                2
            };
        let fill = if style.fill_rule == MwFillRule::NonZero { 2 * points } else { points + 2 * rings.count() };
        let is_slab = usize::from(regions.slab_height(number)? > 0.0);
        size.add(1 + is_slab, points, 3 * fill);
        size.add((1 + is_slab) * bands, 2 * points, 6 * points);
        size.add(is_slab, 4 * points, 6 * points);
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
    let mut ranges = ranges.into();
    let (each, rows) = (regions.each()?, regions.style.rows());
    let surface = Surface::new(regions);
    for (place, (number, rings)) in each.enumerate() {
        let (mark, height) = (writer.mark(), regions.slab_height(number)?);
        let mut row_counts = draw(scratch, regions, rings, &rows, Surface { height, ..surface }, writer)
            .map_err(|error| error.within("region", number))?;
        let range = writer.since(mark);
        // A slab's walls and underside take the fill's colour.
        row_counts[rows.len() - 1] += range.vertex_count.saturating_sub(row_counts.iter().sum());
        let color = match regions.colors {
            [] => palette(number),
            colors => colors[number % colors.len()],
        };
        let region = MwRegionRange { range, row_counts };
        paint(&regions.style, &rows, &region, color, writer.colors());
        ranges.put(place, region);
        writer.check_limits()?;
    }
    Ok(())
}

/// Rewrites the colours of one region that was built in this style.
pub fn recolor(style: &MwRegionStyle, region: &MwRegionRange, color: MwColor, colors: Stream<MwColor>) -> Result {
    style.check()?;
    paint(style, &style.rows(), region, color, colors);
    Ok(())
}

fn paint(style: &MwRegionStyle, rows: &OffsetLevels, region: &MwRegionRange, color: MwColor, colors: Stream<MwColor>) {
    let (mut at, mut left) = (region.range.first_vertex as usize, region.range.vertex_count as usize);
    for (row, count) in rows.iter().zip(region.row_counts) {
        let (count, color) =
            (left.min(count as usize), row.color(style.border_color.times(style.tint), color.times(style.tint)));
        colors.before(at + count).fill(at..at + count, color);
        (at, left) = (at + count, left - count);
    }
}

/// Adds everything but the colours, and returns the number of vertices on each row of the top.
fn draw(
    scratch: &mut Scratch,
    regions: &Regions,
    rings: Parts,
    rows: &OffsetLevels,
    surface: Surface,
    writer: &mut Writer,
) -> Result<[u32; 4]> {
    let goal = if rows.len() > 1 {
        Goal::Boundary
    } else if surface.height > 0.0 {
        Goal::Both
    } else {
        Goal::Triangles
    };
    regions.fill(scratch, rings, goal)?;
    let Scratch { filler, heights, border } = scratch;
    if goal == Goal::Boundary {
        return border.draw(filler, heights, &regions.style, rows, surface, writer);
    }
    let corner = |point: u32| (filler.points[point as usize], heights[point as usize]);
    let count = surface.add_faces(&filler.points, heights, &mut filler.triangles, writer);
    surface.add_walls(filler.boundary.iter().map(|edge| edge.map(corner)), writer);
    Ok([count, 0, 0, 0])
}
