//! What lies over a map's fills in a scene: owners' bands, lines and borders.
//!
//! Lines and borders are ribbons. Both vertices of a point lie on the line, and the shader moves them apart by a
//! number of pixels, so a moving camera rebuilds nothing.

use super::bands::Band;
use super::fading::{OwnerBands, Tiling};
use super::style::MwBorderStyle;
use super::view::{Class, MapView};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::surface::{Surface, UP};
use crate::ground::{Draper, HeightField, Sheet};
use crate::mesh::Writer;
use crate::polygon::topology::Topology;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// The memory that ribbons reuse.
#[derive(Default)]
pub struct Ribbons {
    /// The line being drawn, in the mesh's space.
    line: Vec<Vec3>,
    points: Vec<Vec2>,
    indices: Vec<u32>,
    /// The line before it is laid on the ground.
    unlaid: Vec<Vec3>,
    sheet: Sheet,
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
        let on_ground = style.on_ground(view.ground)?;
        let field = on_ground.as_ref().map(|(field, _)| field);
        let mut lift = style.lift;
        if let Some((field, clearance)) = &on_ground {
            scratch.draped.draper.begin(field, clearance.tolerance);
            lift = clearance.lift;
        }
        if view.map_style.band_width > 0.0 {
            let surface = Surface { lift, ..view.surface(topology) };
            self.add_bands(topology, owner_bands, scratch, view, (surface, field), writer)?;
        }
        let raise = |point: Vec2, own_height: f32, rise: f32| {
            let placed = style.place(point);
            let height = if field.is_some() { rise } else { own_height + rise };
            Vec3::new(placed.x, height + lift, placed.y)
        };
        let draper = &mut scratch.draped.draper;
        for (number, lines) in view.lines.iter().enumerate() {
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                let points = line.iter().map(|&point| raise(lines.on_map(point), point[1] * lines.scale, style.height));
                if lines.style.width > 0.0 {
                    self.set_line(points, field, draper)?;
                    self.add_ribbon(lines.style, view, writer);
                }
            }
        }
        for class in Class::ALL.into_iter().filter(|&class| view.border(class).width > 0.0) {
            let arcs = topology.arcs.vertices.iter().zip(&topology.arcs.sides);
            for (vertices, sides) in arcs.filter(|(_, sides)| view.class(**sides) == Some(class)) {
                // Between slabs of two heights, each top has its own border.
                let right = style.slab_height(view.heights, sides.right as usize)?;
                let left = style.slab_height(view.heights, sides.left.unwrap_or(sides.right) as usize)?;
                for rise in std::iter::once(right).chain((left != right).then_some(left)) {
                    let point = |&at: &u32| raise(topology.positions[at as usize], topology.heights[at as usize], rise);
                    self.set_line(vertices.iter().map(point), field, draper)?;
                    self.add_ribbon(view.border(class), view, writer);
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
        (surface, field): (Surface, Option<&HeightField>),
        writer: &mut Writer,
    ) -> Result {
        let first = writer.size().vertices as usize;
        let tiling = Tiling::new(topology, view, 0);
        owner_bands.follow(view.owners);
        let OwnerBands { bands, owned, .. } = owner_bands;
        for members in owned.chunk_by(|&a, &b| view.owners[a as usize] == view.owners[b as usize]) {
            let colors = tiling.shades(view, view.owners[members[0] as usize]);
            // On the lowest slab, a band never floats.
            let mut height = f32::MAX;
            for &region in members {
                height = height.min(view.style.slab_height(view.heights, region as usize)?);
            }
            let surface = Surface { height, ..surface };
            let draw = &mut |band: &Band, scratch: &mut Scratch| {
                for patch in band.patches.get(band.patches.all()) {
                    self.points.clear();
                    self.points.extend(patch.points.iter().map(|&point| view.style.place(point)));
                    self.indices.clear();
                    self.indices.extend(patch.indices.iter().map(|&corner| u32::from(corner)));
                    let start = writer.size().vertices as usize;
                    let triangles = self.indices.as_chunks().0;
                    let shades = &band.shades[patch.vertices.clone()];
                    let color = |vertex: usize| colors[usize::from(shades[vertex])];
                    if let Some(field) = field {
                        self.sheet.lay(&mut scratch.draped.draper, field, &self.points, triangles)?;
                        let laid = &self.sheet.patch;
                        surface.add_top(&laid.points, &laid.heights, &laid.triangles, writer);
                        writer.colors().put_all(start, self.sheet.blends.iter().map(|blend| blend.color(color)));
                    } else {
                        surface.add_top(&self.points, &band.heights[patch.vertices], triangles, writer);
                        writer.colors().put_all(start, (0..self.points.len()).map(color));
                    }
                }
                Ok(())
            };
            bands.for_each_tile(members, tiling, (topology, &topology.arcs.vertices), view, scratch, draw)?;
        }
        // Zeros tell the shader that these are no ribbons.
        let added = first..writer.size().vertices as usize;
        writer.ribbon_streams().into_iter().for_each(|stream| stream.fill(added.clone(), [0.0; 4]));
        Ok(())
    }

    /// Sets the line. On a ground, each point's y is its height above that.
    fn set_line(
        &mut self,
        points: impl Iterator<Item = Vec3>,
        field: Option<&HeightField>,
        draper: &mut Draper,
    ) -> Result {
        let Self { line, unlaid, .. } = self;
        line.clear();
        if let Some(field) = field {
            unlaid.clear();
            unlaid.extend(points);
            for leg in unlaid.windows(2) {
                draper.drape_edge(field, [leg[0].xz(), leg[1].xz()])?;
                let laid = draper.patch.points.iter().zip(&draper.patch.heights);
                line.extend(laid.map(|(point, height)| Vec3::new(point.x, height + leg[0].y, point.y)));
                crate::input::shape_size(line.len())?;
            }
        } else {
            line.extend(points);
        }
        line.dedup();
        Ok(())
    }

    /// Adds the line's left edge, then its right edge. A line that ends where it starts is closed.
    fn add_ribbon(&self, border: MwBorderStyle, view: &MapView, writer: &mut Writer) {
        let line = &self.line;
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
