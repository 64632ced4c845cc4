//! Closes the two ends of an open line.

use super::faces::Facet;
use super::placement::{LEAST_SINE_SQUARED, Placement};
use super::rows::DividedProfile;
use super::vertex::{Vertex, add_facet, add_vertex};
use crate::extrude::profile::Profile;
use crate::extrude::sections::{CrossSections, Detail};
use crate::extrude::spine::{Spine, vector};
use crate::mesh::Writer;
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3};

/// The memory for closing the ends.
#[derive(Default)]
pub struct Capper {
    vertices: Vec<Vertex>,
    /// Those of the last two caps. A cap that a fan or a seam has bent may have some.
    pub facets: Vec<Facet>,
}

impl Capper {
    /// Adds the vertices of the cap at the start, then those of the cap at the end. Returns the first.
    /// `uv_width` is the size of one repeat of the texture, or zero for the whole cap.
    pub fn add(
        &mut self,
        sections: &CrossSections,
        spine: &Spine,
        profile: &Profile,
        divided: &DividedProfile,
        uv_width: f32,
        writer: &mut Writer,
    ) -> usize {
        find_vertices(sections, spine, profile, divided, uv_width, &mut self.vertices);
        let first = writer.add_vertices(0);
        self.vertices.iter().for_each(|vertex| _ = add_vertex(vertex, writer));

        self.facets.clear();
        for (end, triangles) in [&divided.start_cap, &divided.end_cap].into_iter().enumerate() {
            let vertices = &self.vertices[end * divided.cap_points.len()..];
            for (triangle, corners) in triangles.iter().enumerate() {
                if let Some(vertex) = add_facet(corners.map(|corner| &vertices[corner as usize]), writer) {
                    self.facets.push(Facet { strip: divided.strips.len() + end, triangle, vertex });
                }
            }
        }
        first
    }
}

/// Makes `vertices` those of both caps.
fn find_vertices(
    sections: &CrossSections,
    spine: &Spine,
    profile: &Profile,
    divided: &DividedProfile,
    uv_width: f32,
    vertices: &mut Vec<Vertex>,
) {
    vertices.clear();
    let points = &divided.cap_points;
    let [min, max] = profile.extent;
    let repeat = if uv_width > 0.0 { Vec2::splat(uv_width) } else { profile.size() };
    let uv_scale = repeat.max(Vec2::splat(LEAST_LENGTH)).recip();
    let detail = sections.detail();

    // `sense` is -1 for the cap that faces back along the line, and 1 for the one that faces along it.
    let ends = [(0, spine.entries.start, -1.0), (sections.len() - 1, spine.last(), 1.0)];
    crate::dispatch!(simd => for (number, entry, sense) in ends {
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

        for &point in points {
            let position = placement.origin + placement.displacement(point, page, at, detail);
            let across = if sense > 0.0 { max.x - point.x } else { point.x - min.x };
            vertices.push(Vertex {
                position: position.lane(0).into(),
                normal: normal * sense,
                tangent,
                uv: Vec2::new(across, point.y - min.y) * uv_scale,
                color: page.colors[at],
            });
        }
    });
}
