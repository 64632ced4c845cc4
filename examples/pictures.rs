//! Draws the meshes that the Unity components made on the stand-in engine. `cargo xtask pictures` runs it.

#[allow(dead_code, reason = "the command line uses the rest")]
#[path = "../src/bin/meshwright/preview.rs"]
mod preview;

use ab_glyph::{Font, FontRef, ScaleFont};
use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use meshwright::color::MwColor;
use meshwright::mesh::OwnedMesh;
use preview::{Camera, Picture, View};
use serde::Deserialize;
use std::path::PathBuf;

/// How far lines are drawn in front of the surface that they lie on, in pixels for each of half width, and one
/// more, as the package's shader does.
const RIBBON_PULL: f32 = 8.0;
/// The shader's longest mitre, in half widths.
const MITER_LIMIT: f32 = 2.0;
/// The kind of ribbon vertex that its UV places.
const PLACED: f32 = 3.0;

/// A canvas of the given pixels, or with no size, a scene.
#[derive(Deserialize)]
struct Dump {
    size: Option<[usize; 2]>,
    meshes: Vec<Part>,
    labels: Vec<Label>,
}

#[derive(Deserialize)]
struct Part {
    texture: String,
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    colors: Vec<[u8; 4]>,
    uvs: Vec<[f32; 2]>,
    /// For ribbons, the leg that ends at each vertex, and half the width in pixels: negative on the left.
    incoming: Vec<[f32; 4]>,
    /// The leg that starts there, and the kind of vertex.
    outgoing: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

#[derive(Deserialize)]
struct Label {
    text: String,
    size: f32,
    center: [f32; 3],
    color: [u8; 4],
}

impl Part {
    /// The mesh, with its positions in pixels and its ribbons widened.
    fn in_pixels(&self, to_pixels: impl Fn(Vec3) -> Vec3) -> OwnedMesh {
        let place = |(at, &position): (usize, &[f32; 3])| {
            let center = to_pixels(position.into());
            if self.incoming.is_empty() {
                return center.to_array();
            }
            let [incoming, outgoing] = [self.incoming[at], self.outgoing[at]].map(Vec4::from);
            let on_screen = |leg: Vec4| to_pixels(Vec3::from(position) + leg.xyz().normalize_or_zero()) - center;
            let [before, after] = [incoming, outgoing].map(|leg| on_screen(leg).truncate().normalize_or_zero());
            let shift = if outgoing.w == PLACED {
                before * self.uvs[at][1] - before.perp() * incoming.w * self.uvs[at][0]
            } else {
                let along = (before + after).normalize_or(before);
                -along.perp() * incoming.w / along.dot(before).max(1.0 / MITER_LIMIT)
            };
            (center + shift.extend(-RIBBON_PULL * (incoming.w.abs() + 1.0))).to_array()
        };
        let mut mesh = OwnedMesh::default();
        mesh.positions.extend(self.positions.iter().enumerate().map(place));
        mesh.normals.extend(&self.normals);
        mesh.colors.extend(bytemuck::cast_slice::<_, MwColor>(&self.colors));
        mesh.uvs.extend(&self.uvs);
        mesh.uvs.resize(self.positions.len(), [0.0; 2]);
        mesh.indices.extend(&self.indices);
        mesh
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

impl Label {
    /// A square for each pixel that a letter covers. The stand-in has no font, so these are DejaVu Sans.
    fn to_mesh(&self, font: &FontRef) -> OwnedMesh {
        let font = font.as_scaled(self.size * font.height_unscaled() / font.units_per_em().unwrap_or(1.0));
        let mut mesh = OwnedMesh::default();
        let top = self.center[1] + font.height() * self.text.lines().count() as f32 / 2.0;
        for (row, line) in self.text.lines().enumerate() {
            let advance = |letter: char| font.h_advance(font.glyph_id(letter));
            let mut pen = self.center[0] - line.chars().map(advance).sum::<f32>() / 2.0;
            let baseline = (top - font.ascent() - row as f32 * font.height()).round();
            for letter in line.chars() {
                let glyph = font.glyph_id(letter).with_scale_and_position(font.scale(), (pen, 0.0));
                pen += advance(letter);
                let Some(outline) = font.outline_glyph(glyph) else { continue };
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    let pixel = Vec2::new(corner.x + x as f32, baseline - corner.y - y as f32 - 1.0);
                    self.add_pixel(&mut mesh, pixel, coverage);
                });
            }
        }
        mesh
    }

    fn add_pixel(&self, mesh: &mut OwnedMesh, pixel: Vec2, coverage: f32) {
        let color: MwColor = bytemuck::cast(self.color);
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| mesh.positions.len() as u32 + corner));
        mesh.positions
            .extend([Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|step| (pixel + step).extend(0.0).to_array()));
        mesh.colors.extend([MwColor { a: (f32::from(color.a) * coverage) as u8, ..color }; 4]);
        mesh.uvs.extend([[0.0; 2]; 4]);
    }
}

/// With one sample a pixel, so that the only smoothing is the meshes' own feather.
fn draw_canvas(dump: &Dump, size: [usize; 2], font: &FontRef) -> Picture {
    let mut picture = Picture::new(size, 1);
    for part in &dump.meshes {
        picture.draw(&part.in_pixels(|position| position), |pixel| pixel, false, None, |uv| part.texel(uv));
    }
    for label in &dump.labels {
        picture.draw(&label.to_mesh(font), |pixel| pixel, false, None, |_| Vec4::ONE);
    }
    picture
}

fn draw_scene(dump: &Dump) -> Picture {
    let points: Vec<[f32; 3]> = dump.meshes.iter().flat_map(|part| part.positions.clone()).collect();
    let camera = Camera::fitted(&points, View::Oblique);
    let mut picture = Picture::new(camera.size, preview::SAMPLES);
    for part in &dump.meshes {
        let light = View::Oblique.light().filter(|_| part.incoming.is_empty() && !part.normals.is_empty());
        picture.draw(&part.in_pixels(|position| camera.to_pixels(position)), |pixel| pixel, true, light, |_| Vec4::ONE);
    }
    picture
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: pictures FOLDER DUMP...")?;
    let font = FontRef::try_from_slice(dejavu::sans::regular())?;
    for path in paths {
        let dump: Dump = serde_json::from_slice(&std::fs::read(&path)?)?;
        let picture = match dump.size {
            Some(size) => draw_canvas(&dump, size, &font),
            None => draw_scene(&dump),
        };
        let name = path.with_extension("png");
        picture.write_png(std::fs::File::create(folder.join(name.file_name().unwrap_or_default()))?)?;
    }
    Ok(())
}
