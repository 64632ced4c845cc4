//! The soft edge of a coast that no line hides.
//!
//! ```text
//!   - - - - - - - - -   clear     The fill is drawn back from the coast by half the feather, and a skirt fades from
//!   -----------------   coast     there to as far outside. So the ramp is centred on the true edge, and the land
//!   =================   opaque    looks no larger for it. A vertex moves in every region that has it, so neighbours
//!   ///// fill //////             still meet exactly.
//! ```
//!
//! The distance is rounded to a power of two in the map's units, so the fills last for a doubling of scale.

use super::detail::Level;
use super::fills::Fills;
use super::parts::Parts;
use super::sheet::Triangles;
use super::strip::{LEAST_MITER_DIVISOR, right_of};
use crate::color::MwColor;
use crate::compact_sort;
use crate::generators::region::style::MwRegionStyle;
use crate::polygon::topology::{DirectedArc, Topology};
use glam::Vec2;
use std::f32::consts::SQRT_2;

/// No skirt reaches more than this many feathers from its coast: half of one, rounded up, at the longest mitre.
pub const SKIRT_REACH: f32 = 1.5;

/// An edge of a coast, seen from one of its ends.
#[derive(Clone, Copy)]
struct Leg {
    /// The unit normal on the side of the land.
    inwards: Vec2,
    inset: f32,
}

/// One level of a map, with its coasts drawn back.
#[derive(Default)]
pub struct Shore {
    /// The rank of that level and the distance, once they have been set.
    made_for: Option<(u8, f32)>,
    /// Where each of the topology's vertices has gone.
    pub positions: Vec<Vec2>,
    /// Whether each part has a vertex that has moved. The others keep their level's fills.
    pub is_coastal: Vec<bool>,
    pub fills: Fills,
    /// The first and the last leg of each coast, with its vertex.
    end_legs: Vec<(u32, Leg)>,
}

impl Shore {
    /// Draws the coasts back to suit a feather, given in the map's units, unless they suit it already.
    pub fn follow(&mut self, topology: &Topology, parts: &Parts, level: &Level, feather: f32) {
        // Keeping only the exponent rounds down, and the factor makes that the nearest power of two.
        let inset = f32::from_bits((SQRT_2 * feather / 2.0).to_bits() & f32::INFINITY.to_bits());
        if self.made_for == Some((level.rank, inset)) {
            return;
        }
        self.made_for = Some((level.rank, inset));
        self.fills.reset(parts.rings.count());
        self.move_coasts(topology, parts, level, inset);

        let has_moved = |vertex: u32| self.positions[vertex as usize] != topology.positions[vertex as usize];
        let is_coastal = |&directed: &DirectedArc| {
            topology.arcs.beyond(directed).is_none() || has_moved(topology.arcs.ends(directed)[0])
        };
        let arcs_of = |ring: &u32| &topology.arcs.rings[*ring as usize];
        self.is_coastal.clear();
        self.is_coastal.extend(parts.rings.iter().map(|rings| rings.iter().flat_map(arcs_of).any(is_coastal)));
    }

    /// Adds the skirt along some vertices of a coast.
    pub fn add_skirt(
        &self,
        topology: &Topology,
        vertices: &[u32],
        style: &MwRegionStyle,
        color: MwColor,
        triangles: &mut Triangles,
    ) {
        let first = triangles.points.len() as u32;
        for &vertex in vertices {
            let coast = style.place(topology.positions[vertex as usize]);
            let inner = style.place(self.positions[vertex as usize]);
            triangles.points.extend([coast + (coast - inner), inner]);
            triangles.colors.extend([color.faded(), color]);
        }
        let legs = 0..vertices.len() as u32 - 1;
        let start = triangles.indices.len();
        triangles.indices.extend(legs.flat_map(|leg| [0, 2, 3, 0, 3, 1].map(|corner| first + 2 * leg + corner)));
        triangles.unfold(start..triangles.indices.len());
    }

    fn move_coasts(&mut self, topology: &Topology, parts: &Parts, level: &Level, inset: f32) {
        let Self { positions, end_legs, .. } = self;
        topology.positions.clone_into(positions);
        end_legs.clear();
        let position = |vertex: u32| topology.positions[vertex as usize];
        let mut draw_back = |vertex: u32, before: Leg, after: Leg| {
            // Past the limit, the mitre shortens again, so that the tip of a needle stays where it is.
            let divisor = (1.0 + before.inwards.dot(after.inwards)).max(LEAST_MITER_DIVISOR);
            let miter = (before.inwards + after.inwards) / divisor;
            positions[vertex as usize] = position(vertex) + miter * before.inset.min(after.inset);
        };
        for arc in (0..level.arcs.count()).filter(|&arc| topology.arcs.sides[arc].left.is_none()) {
            // The two coasts of a thin part must not pass each other.
            let inset = inset.min(parts.arcs[arc].thickness / 2.0);
            let leg = |edge: &[u32]| Leg { inwards: right_of(position(edge[0]), position(edge[1])), inset };
            let vertices = &level.arcs[arc];
            let mut before = leg(vertices);
            end_legs.push((vertices[0], before));
            for edge in vertices[1..].windows(2) {
                let after = leg(edge);
                draw_back(edge[0], before, after);
                before = after;
            }
            end_legs.push((vertices[vertices.len() - 1], before));
        }

        // Where more than two legs meet, two shores touch at a point, and no direction leads into both.
        compact_sort::unstable_by_key(end_legs, |&(vertex, _)| vertex);
        for meeting in end_legs.chunk_by(|a, b| a.0 == b.0) {
            if let &[(vertex, one), (_, other)] = meeting {
                draw_back(vertex, one, other);
            }
        }
    }
}
