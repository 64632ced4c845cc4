//! The ends of ribbons at a junction. Their angles on the screen depend on the camera, so the shader finishes the work.
//!
//! ```text
//!   ---------+---------      ===================      On the left, each side of a line is given the direction of its
//!            o                        o               neighbour there, and the shader mitres the two. A triangle to the
//!   -------+' '+-------      =======+---+=======      hub (o) fills what is left. On the right, the shader hides as much
//!          |   |                    |   |             of a line's first quad as the lines that pass through cover.
//! ```

use crate::mesh::Writer;
use glam::{Vec3, Vec3Swizzles};

/// The w of `uv2` for a vertex that the shader mitres, with its width in pixels. Its directions are whole legs, so that
/// the shader knows how long a mitre they can hold.
pub const MITERED: f32 = 2.0;
/// The same for a hub, which stays where it is.
const HUB: f32 = 3.0;
/// The same for the corners of a quad that abuts two lines: those at the junction, and those a leg away from it. The
/// bearing and the climb of the line on its left are x and y of `uv2`, and those on its right are its UV. Their half
/// width is z of `uv2`.
const ABUTTING: [f32; 2] = [4.0, 5.0];
/// A line runs alongside another if the angle between them has a greater cosine than this: under 30 degrees.
const ALONGSIDE: f32 = 0.866;

/// How a ribbon ends. Its flanks are the legs by which its left and right neighbours leave the junction.
#[derive(Clone, Copy)]
pub enum Tip {
    /// Square, or joined to its other end if that is in the same place.
    Free,
    /// At the edge of its flanks, which are so many pixels wide.
    Abutting { flanks: [Vec3; 2], width: f32 },
    /// On the bisectors between its own leg and its flanks.
    Shared { own: Vec3, flanks: [Vec3; 2], has_hub: bool },
}

/// One end of a ribbon that has been written.
pub struct End {
    pub point: Vec3,
    /// Its leg, from the ribbon's start towards its finish.
    pub along: Vec3,
    /// Its left and its right vertex, as seen from the junction.
    pub vertices: [usize; 2],
    pub is_last: bool,
    pub half_width: f32,
}

impl End {
    pub fn shape(&self, tip: Tip, writer: &mut Writer) {
        match tip {
            Tip::Free => {}
            Tip::Abutting { flanks, width } => self.abut(flanks, width, writer),
            Tip::Shared { own, flanks, has_hub } => self.share(own, flanks, has_hub, writer),
        }
    }

    /// 1 if the ribbon runs away from the junction, and -1 if towards it.
    fn outwards(&self) -> f32 {
        if self.is_last { -1.0 } else { 1.0 }
    }

    fn share(&self, own: Vec3, flanks: [Vec3; 2], has_hub: bool, writer: &mut Writer) {
        let [incoming, outgoing] = writer.ribbon_streams();
        for ((vertex, side), flank) in self.vertices.into_iter().zip([-1.0, 1.0]).zip(flanks) {
            let [before, after] = if self.is_last { [-own, flank] } else { [-flank, own] };
            incoming.put(vertex, before.extend(side * self.outwards() * self.half_width).into());
            outgoing.put(vertex, after.extend(MITERED).into());
        }
        if has_hub {
            let hub = writer.add_vertices(1);
            writer.put_position(hub, self.point);
            writer.uvs().put(hub, [0.5, 0.0]);
            incoming.put(hub, self.along.extend(self.half_width).into());
            outgoing.put(hub, self.along.extend(HUB).into());
            writer.add_keyed_indices(0, &[hub, self.vertices[0], self.vertices[1]].map(|vertex| vertex as u32));
        }
    }

    /// Gives up to half of the leg to a quad of its own. The other half may be needed at the leg's other end.
    fn abut(&self, flanks: [Vec3; 2], their_width: f32, writer: &mut Writer) {
        let mut leg = self.along * (self.outwards() / 2.0);
        for flank in flanks {
            // The shader takes a flank to run straight on, and would hide this line beside one that has turned away.
            if leg.dot(flank) > ALONGSIDE * leg.length() * flank.length() {
                leg = leg.clamp_length_max(flank.length());
            }
        }
        let far_point = self.point + leg;
        self.vertices.into_iter().for_each(|vertex| writer.put_position(vertex, far_point));

        let [left, right] =
            flanks.map(|flank| [libm::atan2f(flank.x, flank.z), libm::atan2f(flank.y, flank.xz().length())]);
        let first = writer.add_vertices(4);
        writer.add_quads(first, first + 2, 1, 1);
        let [incoming, outgoing] = writer.ribbon_streams();
        for corner in 0..4 {
            let side = if corner < 2 { -1.0 } else { 1.0 };
            writer.put_position(first + corner, [self.point, far_point][corner % 2]);
            writer.uvs().put(first + corner, right);
            incoming.put(first + corner, leg.extend(side * self.half_width).into());
            outgoing.put(first + corner, [left[0], left[1], their_width / 2.0, ABUTTING[corner % 2]]);
        }
    }
}
