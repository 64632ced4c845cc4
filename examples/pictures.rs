//! Draws the meshes that the Unity components made on the stand-in engine. `cargo xtask pictures` runs it.

#[allow(dead_code, reason = "the command line uses the rest")]
#[path = "../src/bin/meshwright/preview.rs"]
mod preview;

use glam::{Vec2, Vec3, Vec4};
use meshwright::color::MwColor;
use meshwright::mesh::OwnedMesh;
use preview::{Picture, View};
use serde::Deserialize;
use std::path::PathBuf;

/// A canvas of the given pixels, or with no size, a scene.
#[derive(Deserialize)]
struct Dump {
    size: Option<[usize; 2]>,
    meshes: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    texture: String,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colors: Vec<[u8; 4]>,
    uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

impl Part {
    fn append_to(&self, mesh: &mut OwnedMesh) {
        mesh.indices.extend(self.indices.iter().map(|index| index + mesh.positions.len() as u32));
        mesh.positions.extend(&self.positions);
        mesh.normals.extend(&self.normals);
        mesh.colors.extend(bytemuck::cast_slice::<_, MwColor>(&self.colors));
        mesh.uvs.extend(&self.uvs);
    }

    fn texel(&self, uv: Vec2) -> Vec4 {
        let shade = match self.texture.as_str() {
            "checks" => f32::from(((uv * 8.0).floor().element_sum() as i32) & 1 == 0),
            "frame" => (0.5 - (uv - 0.5).abs().max_element()).mul_add(63.0, 1.0).cos() / 2.0 + 0.5,
            "rope" => ((uv.x + uv.y) * std::f32::consts::TAU).cos() / 2.0 + 0.5,
            _ => 1.0,
        };
        Vec3::splat(0.45 + 0.55 * shade).extend(1.0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: pictures FOLDER DUMP...")?;
    for path in paths {
        let (dump, mut mesh): (Dump, _) = (serde_json::from_slice(&std::fs::read(&path)?)?, OwnedMesh::default());
        let picture = if let Some(size) = dump.size {
            // One sample a pixel, so that the only smoothing is the mesh's own feather.
            let mut picture = Picture::new(size, 1);
            for part in &dump.meshes {
                mesh = OwnedMesh::default();
                part.append_to(&mut mesh);
                picture.draw(&mesh, |position| position, false, None, |uv| part.texel(uv));
            }
            picture
        } else {
            dump.meshes.iter().for_each(|part| part.append_to(&mut mesh));
            Picture::of(&mesh, View::Oblique)
        };
        picture.write_png(std::fs::File::create(
            folder.join(path.with_extension("png").file_name().unwrap_or_default()),
        )?)?;
    }
    Ok(())
}
