//! What a command makes: a mesh, and its summary.

use crate::preview::View;
use meshwright::formats::LineSet;
use meshwright::mesh::{MwRange, OwnedMesh};
use std::fmt;

/// A mesh, and what a summary, a preview and an export need to know about it.
pub struct Model {
    pub mesh: OwnedMesh,
    pub shapes: usize,
    pub view: View,
    /// What the reader took from every point.
    pub origin: [f64; 3],
    pub skipped: u32,
    /// The name and the indices of each material. With none, the mesh is all of one.
    pub materials: Vec<(&'static str, MwRange)>,
}

impl Model {
    pub fn new(mesh: OwnedMesh, shapes: usize, view: View) -> Self {
        Self { mesh, shapes, view, origin: [0.0; 3], skipped: 0, materials: Vec::new() }
    }

    /// The mesh of a file's lines. Those in degrees are seen from above, since their heights are in metres.
    pub fn of_lines(mesh: OwnedMesh, set: &LineSet) -> Self {
        let view = if set.placement.is_in_degrees() { View::Top } else { View::Oblique };
        Self { origin: set.placement.offset(), ..Self::new(mesh, set.offsets.len() - 1, view) }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (mesh, size) = (&self.mesh, self.mesh.primitive_size());
        let (shapes, primitives) =
            (if self.shapes == 1 { "shape" } else { "shapes" }, if size == 2 { "segments" } else { "triangles" });
        write!(
            formatter,
            "{} {shapes}, {} vertices, {} {primitives}, ",
            self.shapes,
            mesh.positions.len(),
            mesh.indices.len() / size
        )?;
        write!(formatter, "bounds {:?} to {:?}", mesh.header.bounds_min, mesh.header.bounds_max)?;
        if self.origin != [0.0; 3] {
            write!(formatter, " from the origin {:?}", self.origin)?;
        }
        if self.skipped > 0 {
            write!(formatter, ", {} skipped for not being polygons", self.skipped)?;
        }
        Ok(())
    }
}
