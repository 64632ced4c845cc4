//! What lies over a map's fills in a scene: owners' bands, lines and borders.
//!
//! Lines and borders are ribbons. Both vertices of a point lie on the line, and the shader moves them apart by a
//! number of pixels, so a moving camera rebuilds nothing.

use super::junctions::{Junctions, Meeting};
use super::line_regions::{LineRegions, Stop};
use super::owner_bands::OwnerBands;
use super::style::MwBorderStyle;
use super::tiling::{Tiling, common_part};
use super::tips::{End, MITERED, Tip};
use super::view::{Class, MapView};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::surface::{Surface, UP};
use crate::ground::{Draper, HeightField, Sheet};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::topology::{DirectedArc, Topology};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// One view, and what it lies on.
pub struct Scene<'a> {
    pub topology: &'a Topology,
    pub junctions: &'a Junctions,
    pub view: &'a MapView<'a>,
    pub field: Option<&'a HeightField<'a>>,
    pub lift: f32,
}

impl Scene<'_> {
    /// A point of the map in the mesh's space, on a slab. On a ground, its y is its height above that.
    fn raise(&self, point: Vec2, own_height: f32, rise: f32) -> Vec3 {
        let placed = self.view.style.place(point);
        let height = if self.field.is_some() { rise } else { own_height + rise };
        Vec3::new(placed.x, height + self.lift, placed.y)
    }

    fn vertex(&self, vertex: u32, rise: f32) -> Vec3 {
        self.raise(self.topology.positions[vertex as usize], self.topology.heights[vertex as usize], rise)
    }

    /// The edge by which an arc leaves a junction. On a ground it is level.
    fn first_leg(&self, leaving: DirectedArc) -> Vec3 {
        let [from, to] = leaving.first_edge(&self.topology.arcs.vertices).map(|vertex| self.vertex(vertex, 0.0));
        leg_between(from, to)
    }

    /// How the line of an arc, on a slab of some height, leaves a junction.
    fn tip(&self, leaving: DirectedArc, class: Class, rise: f32) -> Tip {
        let Self { topology, view, .. } = *self;
        let in_plan = |other: DirectedArc| {
            let is_level = view.rises(topology.arcs.sides[other.arc as usize]).is_ok_and(|rises| rises.contains(&rise));
            is_level.then(|| self.first_leg(other).xz().normalize_or(Vec2::X))
        };
        match self.junctions.meeting(topology, view, (leaving, class), in_plan) {
            Meeting::Nothing => Tip::Free,
            Meeting::Abuts { flanks, width } => {
                Tip::Abutting { flanks: flanks.map(|flank| self.first_leg(flank.leaving)), width }
            }
            Meeting::Joins([left, right]) => {
                // Opaque lines may as well overlap, but two that make a corner need its mitre.
                let has_hub = left.leaving != right.leaving;
                if has_hub && !view.border(class).is_translucent() {
                    return Tip::Free;
                }
                let flanks = [self.first_leg(left.leaving), self.first_leg(right.leaving)];
                Tip::Shared { own: self.first_leg(leaving), flanks, has_hub }
            }
        }
    }
}

/// It is never zero, which would tell the shader that its vertex is no ribbon's.
fn leg_between(from: Vec3, to: Vec3) -> Vec3 {
    if from == to { Vec3::X } else { to - from }
}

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
    pub fn add_lines(
        &mut self,
        scene: &Scene,
        line_regions: &mut LineRegions,
        draper: &mut Draper,
        writer: &mut Writer,
    ) -> Result {
        let view = scene.view;
        let has_slabs = !view.heights.is_empty() && !view.lines.is_empty();
        let mut located = if has_slabs { Some(line_regions.find(scene.topology, view)?.iter()) } else { None };
        for (number, lines) in view.lines.iter().enumerate() {
            // Only the map's own points are checked once scaled. These are held within the limits, so that lengths are finite.
            let raise = |Stop { point, region }: Stop| {
                let slab = region.and_then(|region| view.style.slab_height(view.heights, region as usize).ok());
                let rise = slab.unwrap_or(view.style.height);
                let raised = scene.raise(lines.on_map(point), point[1] * lines.scale, rise);
                raised.clamp(Vec3::splat(-MW_MAX_MAGNITUDE), Vec3::splat(MW_MAX_MAGNITUDE))
            };
            for line in lines.checked().map_err(|error| error.within("lines", number))? {
                let stops = located.as_mut().and_then(Iterator::next);
                let stop = |at: usize| stops.map_or_else(|| Stop { point: line[at], region: None }, |stops| stops[at]);
                if lines.style.width > 0.0 {
                    let count = stops.map_or(line.len(), <[Stop]>::len);
                    self.set_line((0..count).map(|at| raise(stop(at))), scene.field, draper)?;
                    self.add_ribbon(lines.style, [Tip::Free; 2], view, writer);
                }
            }
        }
        Ok(())
    }

    pub fn add_border(
        &mut self,
        scene: &Scene,
        arc: u32,
        class: Class,
        draper: &mut Draper,
        writer: &mut Writer,
    ) -> Result {
        let arcs = &scene.topology.arcs;
        // Between slabs of two heights, each top has its own border.
        let [right, left] = scene.view.rises(arcs.sides[arc as usize])?;
        for rise in std::iter::once(right).chain((left != right).then_some(left)) {
            let points = arcs.vertices[arc as usize].iter().map(|&vertex| scene.vertex(vertex, rise));
            self.set_line(points, scene.field, draper)?;
            let tips = [false, true].map(|is_reversed| scene.tip(DirectedArc { arc, is_reversed }, class, rise));
            self.add_ribbon(scene.view.border(class), tips, scene.view, writer);
        }
        Ok(())
    }

    pub fn add_bands(
        &mut self,
        scene: &Scene,
        area: Bounds,
        owner_bands: &mut OwnerBands,
        scratch: &mut Scratch,
        writer: &mut Writer,
    ) -> Result {
        let Scene { topology, view, field, lift, .. } = *scene;
        let first = writer.size().vertices as usize;
        let tiling = Tiling::new(topology, view, 0);
        let area = common_part(area, view.seen());
        owner_bands.follow(view.owners);
        let OwnerBands { bands, owned, .. } = owner_bands;
        bands.set_tiling(topology, tiling);
        for members in view.realms(owned) {
            let owner = view.owners[members[0] as usize];
            let colors = tiling.shades(view, owner);
            let surface = Surface { lift, height: view.lowest_slab(members)?, ..view.surface(topology) };
            for tile in bands.tiles((owner, members), area, topology, scratch)? {
                let band = &tile.band;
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
            }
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
    fn add_ribbon(&self, border: MwBorderStyle, tips: [Tip; 2], view: &MapView, writer: &mut Writer) {
        let line = &self.line;
        let count = line.len();
        if count < 2 {
            return;
        }
        let left = writer.add_vertices(2 * count);
        let right = left + count;
        writer.add_quads(left, right, 1, count - 1);

        let [incoming, outgoing] = writer.ribbon_streams();
        let direction = |leg: usize| leg_between(line[leg], line[leg + 1]);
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
                outgoing.put(vertex, [after.x, after.y, after.z, MITERED]);
            }
            distance += line.get(at + 1).map_or(0.0, |&next| next.distance(point));
            before = after;
        }

        // Seen from the last point, the line's right edge is on the left.
        let last = count - 1;
        let half_width = border.width / 2.0;
        let start = End { point: line[0], along: direction(0), vertices: [left, right], is_last: false, half_width };
        let vertices = [right + last, left + last];
        start.shape(tips[0], writer);
        End { point: line[last], along: direction(last - 1), vertices, is_last: true, half_width }
            .shape(tips[1], writer);

        let added = left..writer.size().vertices as usize;
        writer.colors().fill(added.clone(), border.color.times(view.style.tint));
        writer.face(added, UP.0, UP.1);
    }
}
