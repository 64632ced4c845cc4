//! Sets translucent markers into their series, so that together they are one layer and blend once.
//!
//! Two soft edges, one over the other, never add up to an even tone. So nothing is drawn under a marker's soft edge:
//! there the series itself turns into the marker's colour, and the marker fades out only where the series is absent.
//!
//! ```text
//!     series  | series to marker |
//!   ----------+------------------+  marker
//!     nothing |  clear to marker |
//!           outer              inner
//! ```
//!
//! Every piece is convex, and is split by one line after another (Sutherland and Hodgman, 1974). That needs to know
//! nothing of how the series was drawn, so it serves dashes, textures, gradients and earlier markers alike.

use super::disc::Disc;
use crate::color::MwColor;
use crate::extrude::planar::{FlatVertex, Placement, Recut};
use crate::mesh::{OwnedMesh, Writer};
use crate::polygon::Bounds;
use glam::Vec2;
use std::ops::Range;

/// A side shorter than this share of a marker's radius has no reliable direction, and a thinner piece does not show.
const HAIRLINE: f32 = 1e-3;

/// A convex, clockwise polygon.
#[derive(Clone)]
struct Piece {
    corners: Range<usize>,
    bounds: Bounds,
    /// Whether other pieces lie over it. Only they may stand in for a marker, or its colour would be there twice.
    is_underlay: bool,
}

/// Pieces, and their corners.
#[derive(Default)]
struct Pieces {
    vertices: Vec<FlatVertex>,
    list: Vec<Piece>,
}

impl Pieces {
    fn clear(&mut self) {
        self.vertices.clear();
        self.list.clear();
    }

    /// Adds a polygon, unless it is clear, or no wider than `hairline`.
    fn push(&mut self, polygon: &[FlatVertex], is_underlay: bool, hairline: f32) {
        if polygon.len() < 3 || polygon.iter().all(|vertex| vertex.color.a == 0) {
            return;
        }
        let bounds = Bounds::of(polygon.iter().map(|vertex| vertex.point));
        let spoke = |vertex: &FlatVertex| vertex.point - polygon[0].point;
        let twice_area: f32 = polygon[1..].windows(2).map(|side| spoke(&side[1]).perp_dot(spoke(&side[0]))).sum();
        if twice_area > hairline * bounds.size().max_element() {
            let corners = self.vertices.len()..self.vertices.len() + polygon.len();
            self.vertices.extend_from_slice(polygon);
            self.list.push(Piece { corners, bounds, is_underlay });
        }
    }

    fn corners(&self, piece: &Piece) -> &[FlatVertex] {
        &self.vertices[piece.corners.clone()]
    }
}

/// The shape and colour that all of a series' markers have.
#[derive(Default)]
struct Marker {
    /// The outward normal of each side, clockwise.
    normals: Vec<Vec2>,
    /// The first corner of each side, when the sides are one unit from the centre.
    corners: Vec<Vec2>,
    /// The distances from the centre to the sides, at each end of the soft edge.
    outer: f32,
    inner: f32,
    color: MwColor,
    placement: Placement,
}

impl Marker {
    fn bounds(&self, center: Vec2) -> Bounds {
        Bounds { min: center, max: center }.grown(self.outer * self.corners[0].length())
    }

    /// Whether a polygon lies wholly beyond one side.
    fn misses(&self, center: Vec2, polygon: &[FlatVertex]) -> bool {
        self.normals
            .iter()
            .any(|&normal| polygon.iter().all(|vertex| (vertex.point - center).dot(normal) >= self.outer))
    }

    /// A corner of the outline whose sides are at some distance from the centre.
    fn vertex(&self, center: Vec2, corner: usize, distance: f32, color: MwColor) -> FlatVertex {
        let point = center + self.corners[corner % self.corners.len()] * distance;
        FlatVertex { point, uv: self.placement.uv(point).into(), color }
    }
}

/// Sets markers into series, and holds the memory for it.
#[derive(Default)]
pub struct Inlay {
    marker: Marker,
    /// The triangles that markers meet, as the markers so far have left them, and those markers.
    pieces: Pieces,
    /// The pieces that the marker being set meets.
    met: Vec<Piece>,
    /// Their parts within its outline.
    covered: Pieces,
    /// What no piece has taken of one side's soft edge, before and after one more piece.
    vacant: Pieces,
    still_vacant: Pieces,
    knife: Knife,
    /// The part of one piece that lies in one side's soft edge.
    part: Vec<FlatVertex>,
    recut: Recut,
}

impl Inlay {
    /// Chooses the marker. Its `placement` gives UVs, and the place of the whole series.
    pub fn set_marker(&mut self, disc: &Disc, color: MwColor, placement: Placement) {
        let Disc { corners, radius, .. } = *disc;
        let marker = &mut self.marker;
        marker.normals.clear();
        let normal = |side: usize| (corners[side] + corners[(side + 1) % corners.len()]).normalize();
        marker.normals.extend((0..corners.len()).map(normal));
        let apothem = corners[0].dot(marker.normals[0]);
        marker.corners.clear();
        marker.corners.extend(corners.iter().map(|corner| corner / apothem));
        marker.outer = radius * apothem + disc.drawn_feather() / 2.0;
        marker.inner = radius * apothem - disc.drawn_feather() / 2.0;
        marker.color = color;
        marker.placement = placement;
    }

    /// Appends a series that was drawn round the origin, with a marker at each centre. Its triangles from `first_dash`
    /// on are dashes, which lie over the soft edge of its fill.
    pub fn add(&mut self, series: &OwnedMesh, first_dash: Option<usize>, centers: &[Vec2], writer: &mut Writer) {
        // 1. Most triangles are far from every marker, and stay whole.
        self.recut.start(series, self.marker.placement.origin);
        self.pieces.clear();
        for (number, &triangle) in series.indices.as_chunks::<3>().0.iter().enumerate() {
            let corners = triangle.map(|at| FlatVertex::of(series, at));
            let bounds = Bounds::of(corners.map(|corner| corner.point));
            if centers.iter().any(|&center| self.marker.bounds(center).meets(bounds)) {
                let is_soft = corners.iter().any(|corner| corner.color.a == 0);
                self.pieces.push(&corners, is_soft && first_dash.is_some_and(|first| number < first), 0.0);
            } else {
                self.recut.keep(series, triangle);
            }
        }

        // 2. Set each marker into the others. Zeros put several in one place, where one is enough.
        let hairline = HAIRLINE * self.marker.outer;
        for (number, &center) in centers.iter().enumerate() {
            if centers[..number].iter().all(|earlier| earlier.distance(center) > hairline) {
                self.cut_hole(center);
                self.fill_hole(center, hairline);
            }
        }

        for is_underlay in [true, false] {
            for piece in self.pieces.list.iter().filter(|piece| piece.is_underlay == is_underlay) {
                self.recut.add_polygon(self.pieces.corners(piece).iter().copied());
            }
        }
        self.recut.write(writer);
    }

    /// Moves all that lies within a marker's outline from `pieces` to `covered`.
    fn cut_hole(&mut self, center: Vec2) {
        let Self { marker, pieces, met, covered, knife, .. } = self;
        let bounds = marker.bounds(center);
        let Pieces { vertices, list } = pieces;
        met.clear();
        met.extend(list.extract_if(.., |piece| {
            piece.bounds.meets(bounds) && !marker.misses(center, &vertices[piece.corners.clone()])
        }));
        covered.clear();
        for piece in met {
            knife.take(pieces.corners(piece));
            for &normal in &marker.normals {
                pieces.push(knife.cut_off(center + normal * marker.outer, normal), piece.is_underlay, 0.0);
            }
            covered.push(&knife.rest, piece.is_underlay, 0.0);
        }
    }

    /// Adds a marker's solid middle, and its soft edge a side at a time.
    fn fill_hole(&mut self, center: Vec2, hairline: f32) {
        let Self { marker, pieces, covered, vacant, still_vacant, knife, part, .. } = self;
        let Marker { outer, inner, color, .. } = *marker;
        part.clear();
        part.extend((0..marker.corners.len()).map(|corner| marker.vertex(center, corner, inner, color)));
        pieces.push(part, false, 0.0);
        if inner == outer {
            return;
        }
        for (side, &normal) in marker.normals.iter().enumerate() {
            let soft_edge = [
                marker.vertex(center, side, inner, color),
                marker.vertex(center, side, outer, color.faded()),
                marker.vertex(center, side + 1, outer, color.faded()),
                marker.vertex(center, side + 1, inner, color),
            ];
            let bounds = Bounds::of(soft_edge.map(|corner| corner.point));
            vacant.clear();
            vacant.push(&soft_edge, false, 0.0);
            for piece in covered.list.iter().filter(|piece| piece.bounds.meets(bounds)) {
                // 1. The piece's part in this side's soft edge turns into the marker's colour.
                knife.take(covered.corners(piece));
                knife.cut_off(center + normal * inner, -normal);
                knife.cut_off(center, marker.corners[side].perp());
                knife.cut_off(center, -marker.corners[(side + 1) % marker.corners.len()].perp());
                if knife.rest.len() < 3 {
                    continue;
                }
                part.clear();
                part.extend(knife.rest.iter().map(|&vertex| {
                    let cover = ((outer - (vertex.point - center).dot(normal)) / (outer - inner)).clamp(0.0, 1.0);
                    let goal = if piece.is_underlay { vertex.color.faded() } else { color };
                    FlatVertex { color: vertex.color.lerp(goal, cover), ..vertex }
                }));
                let count = pieces.list.len();
                pieces.push(part, piece.is_underlay, hairline);

                // 2. The marker gives that part up.
                if pieces.list.len() > count && !piece.is_underlay {
                    knife.subtract(vacant, part, hairline, still_vacant);
                    // Swapping would leave the next build's memory in other places, where it might have to grow.
                    vacant.vertices.clone_from(&still_vacant.vertices);
                    vacant.list.clone_from(&still_vacant.list);
                }
            }
            vacant.list.iter().for_each(|piece| pieces.push(vacant.corners(piece), false, 0.0));
        }
    }
}

/// Cuts parts off a convex polygon.
#[derive(Default)]
struct Knife {
    /// What is left of the polygon.
    rest: Vec<FlatVertex>,
    /// The same before the last cut, and what that cut took.
    before: Vec<FlatVertex>,
    offcut: Vec<FlatVertex>,
}

impl Knife {
    fn take(&mut self, polygon: &[FlatVertex]) {
        polygon.clone_into(&mut self.rest);
    }

    /// Removes and returns what lies beyond the line through a point, on the side to which `outward` points.
    fn cut_off(&mut self, point: Vec2, outward: Vec2) -> &[FlatVertex] {
        let height = |vertex: &FlatVertex| (vertex.point - point).dot(outward);
        if self.rest.iter().all(|vertex| height(vertex) <= 0.0) {
            return &[];
        }
        self.before.clone_from(&self.rest);
        self.rest.clear();
        self.offcut.clear();
        let mut from = &self.before[self.before.len() - 1];
        for to in &self.before {
            let is_beyond = height(to) > 0.0;
            if is_beyond != (height(from) > 0.0) {
                // Going from the outer end, two pieces that share this side find the same point.
                let [outside, inside] = if is_beyond { [to, from] } else { [from, to] };
                let crossing = outside.lerp(*inside, height(outside) / (height(outside) - height(inside)));
                self.rest.push(crossing);
                self.offcut.push(crossing);
            }
            if is_beyond { &mut self.offcut } else { &mut self.rest }.push(*to);
            from = to;
        }
        &self.offcut
    }

    /// Replaces `left` with the parts of some pieces that lie outside a convex, clockwise polygon.
    fn subtract(&mut self, pieces: &Pieces, polygon: &[FlatVertex], hairline: f32, left: &mut Pieces) {
        left.clear();
        for piece in &pieces.list {
            self.take(pieces.corners(piece));
            let mut from = polygon[polygon.len() - 1].point;
            for to in polygon.iter().map(|vertex| vertex.point) {
                if from.distance_squared(to) > hairline * hairline {
                    left.push(self.cut_off(from, (to - from).perp()), false, hairline);
                }
                from = to;
            }
        }
    }
}
