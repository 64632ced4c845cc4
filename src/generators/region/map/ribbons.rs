//! What lies over a map's fills in a scene: owners' bands, lines and borders.
//!
//! Lines and borders are ribbons. Both vertices of a point lie on the line, and the shader moves them apart by a
//! number of pixels, so a moving camera rebuilds nothing.

use super::bands::{OwnerBands, Recipe, fading_color};
use super::style::MwBorderStyle;
use super::view::{Class, MapView};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::surface::{Surface, UP};
use crate::mesh::Writer;
use crate::polygon::topology::Topology;
use glam::{Vec2, Vec3};

/// The memory that ribbons reuse.
#[derive(Default)]
pub struct Ribbons {
    /// The line being drawn, in the mesh's space.
    line: Vec<Vec3>,
    points: Vec<Vec2>,
    indices: Vec<u32>,
}

impl Ribbons {
    pub fn build(
        &mut self,
        topology: &Topology,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        view: &MapView,
        writer: &mut Writer,
    ) -> Result {
        let style = &view.style;
        if view.map_style.band_width > 0.0 {
            self.add_bands(topology, owner_bands, scratch, view, writer)?;
        }
        let raise = |point: Vec2, height: f32| {
            let placed = style.place(point);
            Vec3::new(placed.x, height + style.lift, placed.y)
        };
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                let height = |point: [f32; 3]| point[1] * lines.scale + style.height;
                let points = line.iter().map(|&point| raise(lines.on_map(point), height(point)));
                self.add_ribbon(points, lines.style, view, writer);
            }
        }
        for class in Class::ALL {
            let arcs = topology.arcs.vertices.iter().zip(&topology.arcs.sides);
            for (vertices, sides) in arcs.filter(|(_, sides)| view.class(**sides) == Some(class)) {
                // Between slabs of two heights, each top has its own border.
                let right = style.slab_height(view.heights, sides.right as usize)?;
                let left = style.slab_height(view.heights, sides.left.unwrap_or(sides.right) as usize)?;
                for rise in std::iter::once(right).chain((left != right).then_some(left)) {
                    let point =
                        |&at: &u32| raise(topology.positions[at as usize], topology.heights[at as usize] + rise);
                    self.add_ribbon(vertices.iter().map(point), view.border(class), view, writer);
                }
            }
        }
        writer.check_limits()
    }

    fn add_bands(
        &mut self,
        topology: &Topology,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        view: &MapView,
        writer: &mut Writer,
    ) -> Result {
        let first = writer.size().vertices as usize;
        let recipe = Recipe::fading(view, 0);
        let levels = recipe.levels();
        owner_bands.follow(view.owners);
        let OwnerBands { bands, owned, .. } = owner_bands;
        for members in owned.chunk_by(|&a, &b| view.owners[a as usize] == view.owners[b as usize]) {
            let owner = view.owners[members[0] as usize];
            let band = bands.get(owner as u32, members, recipe, topology, &topology.arcs.vertices, scratch);
            let band = band.map_err(|error| error.within("owner", owner as usize))?;
            // On the lowest slab, a band never floats.
            let mut height = f32::MAX;
            for &region in members {
                height = height.min(view.style.slab_height(view.heights, region as usize)?);
            }
            let surface = Surface { height, ..view.surface(topology) };
            for patch in band.patches.get(band.patches.all()) {
                self.points.clear();
                self.points.extend(patch.points.iter().map(|&point| view.style.place(point)));
                self.indices.clear();
                self.indices.extend(patch.indices.iter().map(|&corner| u32::from(corner)));
                let start = writer.size().vertices as usize;
                surface.add_top(
                    &self.points,
                    &band.heights[patch.vertices.clone()],
                    self.indices.as_chunks().0,
                    writer,
                );
                let colors =
                    band.levels[patch.vertices].iter().map(|&at| fading_color(view, owner, &levels[usize::from(at)]));
                writer.colors().put_all(start, colors);
            }
        }
        // Zeros tell the shader that these are no ribbons.
        let added = first..writer.size().vertices as usize;
        writer.ribbon_streams().into_iter().for_each(|stream| stream.fill(added.clone(), [0.0; 4]));
        Ok(())
    }

    /// Adds the left edge's vertices, then the right edge's. A line that ends where it starts is closed.
    fn add_ribbon(
        &mut self,
        points: impl Iterator<Item = Vec3>,
        border: MwBorderStyle,
        view: &MapView,
        writer: &mut Writer,
    ) {
        if border.width == 0.0 {
            return;
        }
        let line = &mut self.line;
        line.clear();
        line.extend(points);
        line.dedup();
        let count = line.len();
        if count < 2 {
            return;
        }
        let left = writer.add_vertices(2 * count);
        let right = left + count;
        writer.add_quads(left, right, 1, count - 1);
        writer.colors().fill(left..right + count, border.color.times(view.style.tint));
        writer.face(left..right + count, UP.0, UP.1);

        let [incoming, outgoing] = writer.ribbon_streams();
        let direction = |leg: usize| (line[leg + 1] - line[leg]).normalize_or(Vec3::X);
        let is_closed = line[0] == line[count - 1];
        let mut before = direction(if is_closed { count - 2 } else { 0 });
        let mut distance = 0.0;
        for (at, &point) in line.iter().enumerate() {
            let after = match at + 1 < count {
                true => direction(at),
                false if is_closed => direction(0),
                false => before,
            };
            for (vertex, side) in [(left + at, -0.5), (right + at, 0.5)] {
                writer.put_position(vertex, point);
                writer.uvs().put(vertex, [0.5 + side, distance]);
                incoming.put(vertex, [before.x, before.y, before.z, side * border.width]);
                // The 1 says that the width is in pixels.
                outgoing.put(vertex, [after.x, after.y, after.z, 1.0]);
            }
            distance += line.get(at + 1).map_or(0.0, |&next| (next - point).dot(after));
            before = after;
        }
    }
}
