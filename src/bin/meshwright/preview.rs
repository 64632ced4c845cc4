//! A small rasteriser. It culls back faces as Unity does, so a wrong winding shows.

use glam::{DVec2, Mat3, Vec2, Vec3, Vec4, Vec4Swizzles};
use meshwright::mesh::OwnedMesh;
use std::io::Write;

const BACKGROUND: Vec3 = Vec3::new(0.086, 0.098, 0.125);
/// A preview's greatest side in pixels, and the samples along each side of a pixel.
const SIDE: f32 = 900.0;
pub const SAMPLES: usize = 3;

/// Where a mesh is seen from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum View {
    /// Along +Z, unlit and in drawing order, as on a canvas.
    Front,
    /// From above, with +Z up the picture.
    Top,
    /// From above and to one side, lit.
    Oblique,
}

impl View {
    /// The direction to the light, if there is one.
    pub fn light(self) -> Option<Vec3> {
        (self == Self::Oblique).then_some(Vec3::new(0.35, 0.8, -0.49))
    }
}

/// An orthographic camera.
pub struct Camera {
    /// The pixels of its picture.
    pub size: [usize; 2],
    turn_and_scale: Mat3,
    shift: Vec3,
}

impl Camera {
    /// The camera whose picture the points fill, but for a margin.
    pub fn fitted(points: &[[f32; 3]], view: View) -> Self {
        let turn = match view {
            View::Front => Mat3::IDENTITY,
            View::Top => Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y),
            View::Oblique => Mat3::from_rotation_x(-0.68) * Mat3::from_rotation_y(0.42),
        };
        let seen = points.iter().map(|&position| (turn * Vec3::from(position)).truncate());
        let [min, max] = seen
            .map(|point| [point; 2])
            .reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
            .unwrap_or_default();
        let scale = 0.92 * SIDE / (max - min).max_element().max(1e-20);
        let size = ((max - min) * scale + 0.08 * SIDE).round().min(Vec2::splat(SIDE));
        let shift = (size / 2.0 - (min + max) / 2.0 * scale).extend(0.0);
        Self { size: [size.x as usize, size.y as usize], turn_and_scale: turn * scale, shift }
    }

    /// A point's place in the picture, and its depth, in pixels.
    pub fn to_pixels(&self, position: Vec3) -> Vec3 {
        self.turn_and_scale * position + self.shift
    }
}

/// Colours and depths, with y up.
pub struct Picture {
    size: [usize; 2],
    samples: usize,
    colors: Vec<Vec3>,
    depths: Vec<f32>,
}

impl Picture {
    /// A blank picture of the given pixels, each of which averages `samples` squared samples.
    pub fn new(size: [usize; 2], samples: usize) -> Self {
        let size = size.map(|side| side * samples);
        Self { size, samples, colors: vec![BACKGROUND; size[0] * size[1]], depths: vec![f32::MAX; size[0] * size[1]] }
    }

    /// A picture that the mesh fills.
    pub fn of(mesh: &OwnedMesh, view: View) -> Self {
        let camera = Camera::fitted(&mesh.positions, view);
        let mut picture = Self::new(camera.size, SAMPLES);
        picture.draw(mesh, |position| camera.to_pixels(position), view != View::Front, view.light(), |_| Vec4::ONE);
        picture
    }

    /// Draws a mesh whose positions `to_pixels` places.
    pub fn draw(
        &mut self,
        mesh: &OwnedMesh,
        to_pixels: impl Fn(Vec3) -> Vec3,
        has_depth: bool,
        light: Option<Vec3>,
        texture: impl Fn(Vec2) -> Vec4,
    ) {
        let samples = self.samples as f32;
        let vertex = |&index: &u32| {
            let (at, is_lit) = (index as usize, mesh.primitive_size() == 3);
            let shade = light.filter(|_| is_lit).map_or(1.0, |light| 0.6 + 0.45 * light.dot(mesh.normals[at].into()));
            let color = Vec4::from(mesh.colors[at].bytes().map(f32::from)) / 255.0 * Vec3::splat(shade).extend(1.0);
            (to_pixels(mesh.positions[at].into()) * samples, color, Vec2::from(mesh.uvs[at]))
        };
        for primitive in mesh.indices.chunks(mesh.primitive_size()) {
            let [a, b] = [&primitive[0], &primitive[1]].map(vertex);
            match primitive.get(2).map(vertex) {
                Some(c) => self.fill([a.0, b.0, c.0], has_depth, |weights| {
                    (a.1 * weights.x + b.1 * weights.y + c.1 * weights.z)
                        * texture(a.2 * weights.x + b.2 * weights.y + c.2 * weights.z)
                }),
                None => {
                    let side = ((b.0 - a.0).truncate().normalize_or_zero().perp() * samples / 2.0).extend(0.0);
                    self.fill([a.0 - side, a.0 + side, b.0 + side], has_depth, |weights| a.1.lerp(b.1, weights.z));
                    self.fill([a.0 - side, b.0 + side, b.0 - side], has_depth, |weights| b.1.lerp(a.1, weights.x));
                }
            }
        }
    }

    fn fill(&mut self, corners: [Vec3; 3], has_depth: bool, color: impl Fn(Vec3) -> Vec4) {
        // On a grid of 1/256 sample every product below is exact, so a shared edge is drawn once.
        let [a, b, c] = corners.map(|corner| (corner.truncate().as_dvec2() * 256.0).round() / 256.0);
        let area = (c - a).perp_dot(b - a);
        if area <= 0.0 {
            return;
        }
        let (edges, depths) = ([(b, c), (c, a), (a, b)], Vec3::from(corners.map(|corner| corner.z)));
        for y in (a.y.min(b.y).min(c.y) + 0.499) as usize..self.size[1].min((a.y.max(b.y).max(c.y) + 0.5) as usize) {
            let (mut left, mut right, level) = (0.0, self.size[0] as f64, y as f64 + 0.5);
            for (from, to) in edges.into_iter().filter(|(from, to)| from.y != to.y) {
                let x = from.x + (level - from.y) * (to.x - from.x) / (to.y - from.y);
                if to.y > from.y { left = x.max(left) } else { right = x.min(right) }
            }
            for x in (left + 0.499) as usize..self.size[0].min((right + 0.501) as usize) {
                let weights = edges.map(|(from, to)| (DVec2::new(x as f64 + 0.5, level) - from).perp_dot(to - from));
                let covers = weights
                    .iter()
                    .zip(edges)
                    .all(|(&weight, (from, to))| weight > 0.0 || (weight == 0.0 && (from.y, from.x) < (to.y, to.x)));
                let (weights, at) = (Vec3::from(weights.map(|weight| (weight / area) as f32)), y * self.size[0] + x);
                if covers && (!has_depth || weights.dot(depths) <= self.depths[at] + 0.02) {
                    let color = color(weights);
                    (self.colors[at], self.depths[at]) =
                        (self.colors[at].lerp(color.xyz(), color.w), weights.dot(depths));
                }
            }
        }
    }

    /// Encodes the picture.
    pub fn write_png(&self, out: impl Write) -> Result<(), png::EncodingError> {
        let ([width, height], samples) = (self.size.map(|side| side / self.samples), self.samples);
        let mut bytes = Vec::new();
        for (x, y) in (0..height).rev().flat_map(|y| (0..width).map(move |x| (x, y))) {
            let rows =
                (0..samples).map(|row| &self.colors[(y * samples + row) * self.size[0] + x * samples..][..samples]);
            bytes.extend(
                (rows.flatten().sum::<Vec3>() * 255.0 / (samples * samples) as f32 + 0.5)
                    .to_array()
                    .map(|channel| channel as u8),
            );
        }
        let mut encoder = png::Encoder::new(out, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        writer.finish()
    }
}
