//! Draws a canvas mesh as a GPU would and its exact shape as an artist would, to compare the two.
//!
//! A mesh is sampled once, at each pixel's centre, and its triangles are blended in order, so an overlap shows darker
//! and a crack lighter. An exact shape is blended once, by the share of each pixel that it covers.

use crate::exact::{Rule, Shape};
use glam::{DVec2, DVec4, Vec2};
use meshwright::color::MwColor;
use meshwright::mesh::OwnedMesh;
use std::ops::Range;
use std::path::Path;

/// The scan lines in each pixel of an exact shape. Along one, coverage is exact, so a pixel errs by 1/32 at most.
const SCAN_LINES: usize = 16;
/// The pixels left round a shape, for its feather and for what sticks out by mistake.
const MARGIN: f64 = 4.0;

/// The part of the XY plane that a picture shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The lower left corner.
    pub origin: DVec2,
    /// The pixels in one unit.
    pub scale: f64,
    /// The columns of pixels.
    pub width: usize,
    /// The rows of pixels.
    pub height: usize,
}

impl View {
    /// Shows some bounds and a margin. The plane's origin lies at the corner of a pixel.
    pub fn around(bounds: Range<DVec2>, scale: f64) -> Self {
        let least = (bounds.start * scale - MARGIN).floor();
        let size = (bounds.end * scale + MARGIN).ceil() - least;
        Self { origin: least / scale, scale, width: size.x as usize, height: size.y as usize }
    }

    fn in_pixels(&self, point: DVec2) -> DVec2 {
        (point - self.origin) * self.scale
    }

    fn center_of(&self, pixel: usize) -> DVec2 {
        self.origin + (DVec2::new((pixel % self.width) as f64, (pixel / self.width) as f64) + 0.5) / self.scale
    }
}

/// Pixels that start transparent.
#[derive(Clone, Debug)]
pub struct Picture {
    view: View,
    /// Premultiplied RGBA from 0 to 1, with the lowest row first.
    pixels: Vec<DVec4>,
}

/// The greatest error of one kind.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worst {
    /// How much a channel errs, from 0 to 1.
    pub error: f64,
    /// The centre of the pixel, in the mesh's units.
    pub at: DVec2,
}

/// How a picture differs from the exact one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Difference {
    /// The most opacity too much: an overlap or a spike.
    pub excess: Worst,
    /// The most opacity too little: a crack or a lost part.
    pub lack: Worst,
    /// The greatest error in any channel, of colour too.
    pub anywhere: Worst,
    /// The same, where the exact picture is flat for a pixel all round. No kind of anti-aliasing excuses this.
    pub off_edges: Worst,
    /// The sum of all errors in opacity, as a share of the exact picture's ink.
    pub misplaced_ink: f64,
    /// The picture's ink over the exact picture's.
    pub ink_ratio: f64,
}

impl Picture {
    /// An empty picture.
    pub fn new(view: View) -> Self {
        Self { view, pixels: vec![DVec4::ZERO; view.width * view.height] }
    }

    /// A picture of one mesh.
    pub fn of_mesh(view: View, mesh: &OwnedMesh) -> Self {
        let mut picture = Self::new(view);
        picture.draw_mesh(mesh);
        picture
    }

    /// A picture of one exact shape.
    pub fn of_shape(view: View, shape: &Shape, color: MwColor) -> Self {
        let mut picture = Self::new(view);
        picture.draw_shape(shape, color);
        picture
    }

    /// Blends each triangle, whichever way it faces, as seen along Z.
    pub fn draw_mesh(&mut self, mesh: &OwnedMesh) {
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let corners = triangle.map(|vertex| Vec2::from_slice(&mesh.positions[vertex as usize]).as_dvec2());
            let colors = triangle.map(|vertex| channels(mesh.colors[vertex as usize]));
            self.draw_triangle(corners.map(|corner| self.view.in_pixels(corner)), colors);
        }
    }

    /// A centre on an edge that two triangles share belongs to just one of them, as under a GPU's top-left rule.
    fn draw_triangle(&mut self, [a, b, c]: [DVec2; 3], colors: [DVec4; 3]) {
        let twice_area = (b - a).perp_dot(c - a);
        if twice_area == 0.0 {
            return;
        }
        for row in centers_between(a.min(b).min(c).y, a.max(b).max(c).y, self.view.height) {
            let y = row as f64 + 0.5;
            let mut crossings = [(a, b), (b, c), (c, a)].into_iter().filter_map(|(from, to)| crossing(from, to, y));
            let (Some(first), Some(second)) = (crossings.next(), crossings.next()) else { continue };
            for column in centers_between(first.min(second), first.max(second), self.view.width) {
                let from_a = DVec2::new(column as f64 + 0.5, y) - a;
                let weight_b = from_a.perp_dot(c - a) / twice_area;
                let weight_c = (b - a).perp_dot(from_a) / twice_area;
                let color = colors[0] + (colors[1] - colors[0]) * weight_b + (colors[2] - colors[0]) * weight_c;
                self.blend(row * self.view.width + column, color.clamp(DVec4::ZERO, DVec4::ONE));
            }
        }
    }

    /// Blends a shape once, however its parts overlap.
    pub fn draw_shape(&mut self, shape: &Shape, color: MwColor) {
        let mut coverage = vec![0.0; self.pixels.len()];
        for (line, mut spans) in self.scan(shape).into_iter().enumerate() {
            let row = &mut coverage[line / SCAN_LINES * self.view.width..][..self.view.width];
            spans.sort_by(|a, b| a.start.total_cmp(&b.start));
            let mut covered_to = 0.0_f64;
            for span in spans {
                let start = span.start.max(covered_to);
                let end = span.end.min(row.len() as f64);
                for (column, share) in row.iter_mut().enumerate().take(end.ceil() as usize).skip(start as usize) {
                    let overlap = end.min(column as f64 + 1.0) - start.max(column as f64);
                    *share += overlap.max(0.0) / SCAN_LINES as f64;
                }
                covered_to = covered_to.max(end);
            }
        }
        let color = channels(color);
        for (pixel, share) in coverage.into_iter().enumerate() {
            self.blend(pixel, color.with_w(color.w * share));
        }
    }

    /// For each scan line, the spans of x that the shape's pieces cover, in pixels.
    fn scan(&self, shape: &Shape) -> Vec<Vec<Range<f64>>> {
        let mut lines = vec![Vec::new(); self.view.height * SCAN_LINES];
        let in_scan_lines = |point: &DVec2| self.view.in_pixels(*point) * DVec2::new(1.0, SCAN_LINES as f64);
        for piece in &shape.pieces {
            // The scan line, the x and the change in winding number of each crossing.
            let mut crossings: Vec<(usize, f64, i32)> = Vec::new();
            for ring in &piece.rings {
                let points = ring.iter().map(in_scan_lines);
                for (from, to) in points.clone().zip(points.cycle().skip(1)) {
                    let change = if from.y < to.y { 1 } else { -1 };
                    for line in centers_between(from.y.min(to.y), from.y.max(to.y), lines.len()) {
                        crossings.extend(crossing(from, to, line as f64 + 0.5).map(|x| (line, x, change)));
                    }
                }
            }
            crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            // Rings are closed, so the winding number is back at zero by the end of each scan line.
            let mut winding = 0;
            for pair in crossings.windows(2) {
                let (line, x, change) = pair[0];
                winding += change;
                let is_inside = match piece.rule {
                    Rule::EvenOdd => winding % 2 != 0,
                    Rule::NonZero => winding != 0,
                };
                if is_inside {
                    lines[line].push(x..pair[1].1);
                }
            }
        }
        lines
    }

    /// Porter and Duff's "over", for a colour with straight alpha.
    fn blend(&mut self, pixel: usize, color: DVec4) {
        self.pixels[pixel] = color.with_w(1.0) * color.w + self.pixels[pixel] * (1.0 - color.w);
    }

    /// The premultiplied RGBA of the pixel that holds a point.
    #[track_caller]
    pub fn color_at(&self, point: DVec2) -> DVec4 {
        let place = self.view.in_pixels(point);
        let size = DVec2::new(self.view.width as f64, self.view.height as f64);
        assert!(place.cmpge(DVec2::ZERO).all() && place.cmplt(size).all(), "{point} is out of view");
        self.pixels[place.y as usize * self.view.width + place.x as usize]
    }

    /// The area weighted by opacity, in square units.
    pub fn ink(&self) -> f64 {
        self.pixels.iter().map(|pixel| pixel.w).sum::<f64>() / self.view.scale.powi(2)
    }

    /// The greatest opacity. Above the colour's own, something was blended twice.
    pub fn most_opacity(&self) -> f64 {
        self.pixels.iter().map(|pixel| pixel.w).fold(0.0, f64::max)
    }

    /// Compares this picture with the exact one of the same view.
    pub fn difference(&self, exact: &Self) -> Difference {
        assert_eq!(self.view, exact.view);
        let mut difference = Difference::default();
        let mut misplaced_pixels = 0.0;
        for (pixel, (&drawn, &wanted)) in self.pixels.iter().zip(&exact.pixels).enumerate() {
            let error = drawn - wanted;
            let record = |worst: &mut Worst, error: f64| {
                if error > worst.error {
                    *worst = Worst { error, at: self.view.center_of(pixel) };
                }
            };
            let greatest = error.abs().max_element();
            record(&mut difference.excess, error.w);
            record(&mut difference.lack, -error.w);
            record(&mut difference.anywhere, greatest);
            if greatest > difference.off_edges.error && exact.is_flat_round(pixel) {
                record(&mut difference.off_edges, greatest);
            }
            misplaced_pixels += error.w.abs();
        }
        let exact_ink = exact.ink().max(f64::MIN_POSITIVE);
        difference.misplaced_ink = misplaced_pixels / self.view.scale.powi(2) / exact_ink;
        difference.ink_ratio = self.ink() / exact_ink;
        difference
    }

    fn is_flat_round(&self, pixel: usize) -> bool {
        let View { width, height, .. } = self.view;
        let near = |middle: usize, count: usize| middle.saturating_sub(1)..(middle + 2).min(count);
        let is_same = |other: usize| self.pixels[other].abs_diff_eq(self.pixels[pixel], 1e-6);
        near(pixel / width, height).all(|row| near(pixel % width, width).all(|column| is_same(row * width + column)))
    }

    /// Writes a PNG of the picture over dark grey.
    pub fn save(&self, path: impl AsRef<Path>) {
        save_side_by_side(&[self], path.as_ref());
    }

    /// Writes a PNG of three panels: this picture, the exact one, and the errors, red for excess and blue for lack.
    pub fn save_beside(&self, exact: &Self, path: impl AsRef<Path>) {
        assert_eq!(self.view, exact.view);
        let error_color = |(drawn, wanted): (&DVec4, &DVec4)| {
            let excess = drawn.w - wanted.w;
            DVec4::new(excess.max(0.0).sqrt(), 0.0, (-excess).max(0.0).sqrt(), 1.0)
        };
        let errors = Self { view: self.view, pixels: self.pixels.iter().zip(&exact.pixels).map(error_color).collect() };
        save_side_by_side(&[self, exact, &errors], path.as_ref());
    }
}

/// Compares a mesh of one colour with its exact shape, at `scale` pixels to the unit, in a view that holds both.
pub fn compare(mesh: &OwnedMesh, shape: &Shape, color: MwColor, scale: f64) -> Difference {
    let [drawn, exact] = draw_both(mesh, shape, color, scale);
    drawn.difference(&exact)
}

/// The two pictures that [`compare`] compares: the mesh's, then the shape's.
pub fn draw_both(mesh: &OwnedMesh, shape: &Shape, color: MwColor, scale: f64) -> [Picture; 2] {
    let points = mesh.positions.iter().map(|position| Vec2::from_slice(position).as_dvec2());
    let bounds = points.fold(shape.bounds(), |bounds, point| bounds.start.min(point)..bounds.end.max(point));
    let view = View::around(bounds, scale);
    [Picture::of_mesh(view, mesh), Picture::of_shape(view, shape, color)]
}

fn channels(color: MwColor) -> DVec4 {
    DVec4::from(color.bytes().map(f64::from)) / 255.0
}

/// Which of `count` cells have their centre at or above `least`, and below `most`.
fn centers_between(least: f64, most: f64, count: usize) -> Range<usize> {
    (least - 0.5).ceil() as usize..((most - 0.5).ceil() as usize).min(count)
}

/// The x at which an edge meets a level line. The edge holds its lower end only, and rounds alike in both directions.
fn crossing(from: DVec2, to: DVec2, y: f64) -> Option<f64> {
    let [low, high] = if from.y < to.y { [from, to] } else { [to, from] };
    (low.y <= y && y < high.y).then(|| low.x + (y - low.y) / (high.y - low.y) * (high.x - low.x))
}

fn save_side_by_side(panels: &[&Picture], path: &Path) {
    const BACKGROUND: f64 = 0.15;
    let View { width, height, .. } = panels[0].view;
    let mut bytes = Vec::new();
    for row in (0..height).rev() {
        for pixel in panels.iter().flat_map(|panel| &panel.pixels[row * width..][..width]) {
            let shown = pixel.truncate() + BACKGROUND * (1.0 - pixel.w);
            bytes.extend(shown.to_array().map(|channel| (channel * 255.0).round() as u8));
        }
    }
    let file = std::fs::File::create(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut encoder = png::Encoder::new(file, (width * panels.len()) as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
}
