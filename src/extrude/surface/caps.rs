//! Closes the two ends of an open line.

use super::placement::{LEAST_SINE_SQUARED, Placement};
use super::rows::DividedProfile;
use crate::extrude::profile::Profile;
use crate::extrude::sections::{CrossSections, Detail};
use crate::extrude::spine::{Spine, vector};
use crate::mesh::Writer;
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};

/// Adds the vertices of the cap at the start, then those of the cap at the end. Returns the first.
/// `uv_width` is the size of one repeat of the texture, or zero for the whole cap.
pub fn add_caps(
    sections: &CrossSections,
    spine: &Spine,
    profile: &Profile,
    divided: &DividedProfile,
    uv_width: f32,
    writer: &mut Writer,
) -> usize {
    let points = &divided.cap_points;
    let first = writer.add_vertices(2 * points.len());
    if !writer.is_within_capacity() {
        return first;
    }
    let [min, max] = profile.extent;
    let repeat = if uv_width > 0.0 { Vec2::splat(uv_width) } else { profile.size() };
    let uv_scale = repeat.max(Vec2::splat(LEAST_LENGTH)).recip();
    let detail = sections.detail();

    // `sense` is -1 for the cap that faces back along the line, and 1 for the one that faces along it.
    let ends = [(0, spine.entries.start, -1.0, first), (sections.len() - 1, spine.last(), 1.0, first + points.len())];
    crate::dispatch!(simd => for (number, entry, sense, first) in ends {
        // The grid's own arithmetic places the cap, in the first lane, so that the two meet exactly.
        let (page, at) = sections.find(number);
        let placement = Placement::new(simd, page, at, detail);
        let mut normal = (vector(&spine.forward, entry - 1) + vector(&spine.forward, entry)).normalize_or(Vec3::Z);
        if detail == Detail::Bent {
            // An end that is part of a fan is no longer square to its leg, nor flat. It takes its triangles' mean normal.
            let section = sections.get(number);
            let place = |corner: u32| section.displacement(section.rolled(points[corner as usize] * section.size));
            let area = |&[a, b, c]: &[u32; 3]| (place(b) - place(a)).cross(place(c) - place(a));
            normal = divided.end_cap.iter().map(area).sum::<Vec3>().try_normalize().unwrap_or(normal);
        }
        let side = normal.cross(vector(&spine.right, entry));
        let right = match side.length_squared() > LEAST_SINE_SQUARED {
            true => side.normalize().cross(normal),
            false => normal.any_orthonormal_vector(),
        };
        let (sine, cosine) = libm::sincosf(spine.rolls[entry]);
        let tangent = (right * cosine - normal.cross(right) * sine) * -sense;

        for (vertex, &point) in (first..).zip(points) {
            let position = placement.origin + placement.displacement(point, page, at, detail);
            let across = if sense > 0.0 { max.x - point.x } else { point.x - min.x };
            writer.put_position(vertex, Vec3::from(position.lane(0)));
            writer.normals().put(vertex, (normal * sense).into());
            writer.tangents().put(vertex, [tangent.x, tangent.y, tangent.z, -1.0]);
            writer.uvs().put(vertex, (Vec2::new(across, point.y - min.y) * uv_scale).into());
            writer.colors().put(vertex, page.colors[at]);
        }
    });
    first
}
