//! The bands, rings and spokes behind a chart. They do not depend on the values, so they are built once and copied.

use super::disc::{Disc, Outliner};
use super::prepared::{PreparedStyle, directions};
use super::spokes::Spokes;
use super::stamp::stamp_vertices;
use super::{MwRadarGrid, MwRadarStyle};
use crate::color::MwColor;
use crate::error::Result;
use crate::extrude::planar::stroke::{Stroke, Stroker};
use crate::mesh::{OwnedMesh, Writer};
use glam::Vec2;

/// The most corners, over all its rings, of a backplate that is kept. That many take about 10 MB.
const MOST_KEPT_CORNERS: usize = 1 << 13;
/// Tells the shape of a backplate from those of other pieces.
const SHAPE_TAG: u64 = 1 << 60;

/// The last backplate, and the memory for making another.
#[derive(Default)]
pub struct Backplate {
    /// What `mesh` was built from, if it is whole.
    inputs: Option<Inputs>,
    mesh: OwnedMesh,
    /// Names the mesh's indices.
    shape: u64,
    tools: Tools,
}

/// All that a backplate depends on.
#[derive(Clone, Copy, PartialEq)]
struct Inputs {
    axes: usize,
    grid: MwRadarGrid,
    rings: u32,
    lengths: [f32; 5],
    colors: [MwColor; 4],
    uvs: [Vec2; 2],
}

impl Inputs {
    #[inline(always)]
    fn of(prepared: &PreparedStyle) -> Self {
        let style = &prepared.style;
        let placement = prepared.plain_placement(Vec2::ZERO);
        Self {
            axes: prepared.directions.len(),
            grid: style.grid,
            rings: style.grid_rings,
            lengths: [style.radius, style.start_angle, style.feather, style.grid_width, style.spoke_width],
            colors: [style.grid_color, style.band_color, style.alternate_band_color, style.tint],
            uvs: [placement.uv_origin, placement.uv_scale],
        }
    }
}

impl Backplate {
    #[inline(never)]
    pub fn draw(&mut self, prepared: &PreparedStyle, center: Vec2, writer: &mut Writer) -> Result {
        let inputs = Inputs::of(prepared);
        if self.inputs != Some(inputs) {
            if prepared.grid_corners() * inputs.rings as usize > MOST_KEPT_CORNERS {
                return self.tools.build(prepared, center, writer);
            }
            self.inputs = None;
            self.mesh.rebuild(|writer| self.tools.build(prepared, Vec2::ZERO, writer))?;
            // With the count of vertices in it, the shape also fixes the number of the first.
            let seed = SHAPE_TAG | self.mesh.positions.len() as u64;
            self.shape = self.mesh.indices.iter().fold(seed, |shape, &index| Writer::mix(shape, index.into()));
            self.inputs = Some(inputs);
        }
        crate::dispatch!(_simd => {
            let first = stamp_vertices(&self.mesh, center, writer);
            if writer.needs_indices(self.shape, self.mesh.indices.len()) {
                writer.add_indices(first, &self.mesh.indices);
            }
        });
        Ok(())
    }
}

#[derive(Default)]
struct Tools {
    /// The unit corners of a round grid.
    circle: Vec<Vec2>,
    points: Vec<[f32; 2]>,
    outliner: Outliner,
    stroker: Stroker,
    spokes: Spokes,
}

impl Tools {
    fn build(&mut self, prepared: &PreparedStyle, center: Vec2, writer: &mut Writer) -> Result {
        let Self { circle, points, outliner, stroker, spokes } = self;
        let style: &MwRadarStyle = &prepared.style;
        if style.grid == MwRadarGrid::Circle {
            circle.clear();
            circle.extend(directions(style.start_angle, prepared.grid_corners()));
        }
        let corners = if style.grid == MwRadarGrid::Circle { circle } else { &prepared.directions };
        let placement = prepared.plain_placement(center);
        let feather = style.feather;
        let stroke = |width: f32, color: MwColor| {
            let width = if color.a == 0 { 0.0 } else { width };
            Stroke { feather, placement, ..Stroke::plain(width, color.times(style.tint)) }
        };
        let mut ring = |writer: &mut Writer, radius: f32, stroke: Stroke| {
            points.clear();
            points.extend(corners.iter().map(|corner| (corner * radius).to_array()));
            stroker.draw(writer, points, true, &stroke)
        };

        // 1. The bands, each a ring as thick as the gap between two edges of the grid.
        let step = style.radius / style.grid_rings as f32;
        let band_width = step * corners[0].midpoint(corners[1]).length();
        for band in 0..style.grid_rings {
            let color = if (style.grid_rings - band) % 2 == 1 { style.band_color } else { style.alternate_band_color };
            if band > 0 {
                ring(writer, step * (band as f32 + 0.5), stroke(band_width, color))?;
            } else if color.a > 0 {
                let middle = Disc { corners, radius: step, feather };
                middle.draw(outliner, color.times(style.tint), &mut [placement].into_iter(), writer);
            }
        }

        // 2. The rings.
        for number in 1..=style.grid_rings {
            ring(writer, step * number as f32, stroke(style.grid_width, style.grid_color))?;
        }

        // 3. The spokes.
        spokes.draw(prepared, placement, writer);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_change_to_the_backplate_builds_it_again() {
        let style = MwRadarStyle { grid: MwRadarGrid::Polygon, ..MwRadarStyle::default() };
        let first_color = |backplate: &mut Backplate, style: MwRadarStyle| {
            let mut prepared = PreparedStyle::default();
            prepared.update(&style, 5).unwrap();
            OwnedMesh::build(|writer| backplate.draw(&prepared, Vec2::ONE, writer)).unwrap().colors[0]
        };
        let mut backplate = Backplate::default();
        let built = first_color(&mut backplate, style);
        backplate.mesh.colors[0] = MwColor::WHITE;
        let other_series = MwRadarStyle { max_value: 9.0, outline_width: 3.0, fill_color: MwColor::WHITE, ..style };
        assert_eq!(first_color(&mut backplate, other_series), MwColor::WHITE);
        assert_eq!(first_color(&mut backplate, MwRadarStyle { radius: 50.0, ..style }), built);
    }
}
