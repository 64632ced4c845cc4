//! The judges themselves, on meshes that are known to be good or bad.

mod picture;
mod property;
mod surface;

use meshwright::color::MwColor;
use meshwright::mesh::OwnedMesh;

/// A mesh of one colour, from the corners of each quad in turn.
fn quads(quads: &[[[f32; 3]; 4]], color: MwColor) -> OwnedMesh {
    let mut mesh = OwnedMesh::default();
    for quad in quads {
        let first = mesh.positions.len() as u32;
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        mesh.positions.extend(quad);
        mesh.colors.extend([color; 4]);
    }
    mesh
}
