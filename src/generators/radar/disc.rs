//! Fans, and the soft-edged discs that serve as markers and as the middle of the backplate.

use crate::color::MwColor;
use crate::extrude::planar::{FACING, Placement, PlaneWriter};
use crate::mesh::Writer;
use crate::polygon::offset::{LineSections, MwAlign, MwJoin, OffsetLevels, Pen, Polyline};
use glam::Vec2;

/// The widest feather, in radii. Half of it lies inside, and must stop short of the centre, which in a triangle is
/// half the radius from the edge.
const MOST_FEATHER: f32 = 0.99;
/// Tells the shape of a fan from those of other pieces.
const FAN_TAG: u64 = 1 << 62;

/// The memory for outlining a polygon.
#[derive(Default)]
pub struct Outliner {
    pub line: Polyline,
    pub sections: LineSections,
}

/// A regular polygon with a soft edge.
pub struct Disc<'a> {
    pub corners: &'a [Vec2],
    pub radius: f32,
    pub feather: f32,
}

impl Disc<'_> {
    /// The width of its soft edge.
    pub fn drawn_feather(&self) -> f32 {
        self.feather.min(MOST_FEATHER * self.radius)
    }

    /// Draws a copy at each place.
    pub fn draw(
        &self,
        outliner: &mut Outliner,
        color: MwColor,
        places: &mut dyn Iterator<Item = Placement>,
        writer: &mut Writer,
    ) {
        let Outliner { line, sections } = outliner;
        if !line.set(self.corners.iter().map(|corner| corner * self.radius)) {
            return;
        }
        let levels = OffsetLevels::new(MwAlign::Inside, 0.0, self.drawn_feather(), false);
        crate::dispatch!(simd => {
            sections.trace(simd, line, &Pen::closed(MwJoin::Miter, levels.reach(), true));
            for placement in places {
                let first = PlaneWriter::new(writer, placement, true).add_grid(simd, writer, sections, &levels);
                for (level, first) in levels.iter().zip((first..).step_by(sections.count())) {
                    writer.colors().fill(first..first + sections.count(), level.color(color, color));
                }
                add_fan(writer, sections.count(), placement, color);
            }
        });
    }
}

/// Fills the ring of `count` vertices that was added last, whose last repeats its first, from a new vertex at the origin.
pub fn add_fan(writer: &mut Writer, count: usize, placement: Placement, color: MwColor) {
    let center = writer.add_vertices(1);
    writer.put_position(center, placement.origin.extend(0.0));
    writer.uvs().put(center, placement.uv_origin.into());
    writer.colors().put(center, color);
    writer.face(center..center + 1, FACING.0, FACING.1);
    if writer.needs_indices(FAN_TAG | count as u64, 3 * (count - 1)) {
        writer.repeat_indices([center, center - count, center - count + 1], [0, 1, 1], count - 1);
    }
}
