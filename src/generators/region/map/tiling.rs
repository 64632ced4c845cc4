//! The grid of square tiles in which owners' bands are found, and the width and the shades that go with it.

use super::bands::on_map;
use super::view::MapView;
use crate::color::MwColor;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::topology::Topology;
use glam::IVec2;
use std::f32::consts::SQRT_2;

/// The farthest that the guide lies from the outline, in widths. The first inner level is a quarter of a width in, so
/// it stays inside the outline.
pub const GUIDE_TOLERANCE: f32 = 0.1;
/// How far a band can reach from its outline, in widths.
const REACH: f32 = 1.0 + GUIDE_TOLERANCE;
/// The least side of a tile, in widths. A smaller one would be mostly margin.
const LEAST_TILE: f32 = 16.0;
/// The most tiles across a view, however narrow the band.
const MOST_TILES_ACROSS: f32 = 16.0;
/// The most blocks of tiles across a map in a scene, or one more where they straddle its edges.
const MOST_BLOCKS_ACROSS: f32 = 8.0;
/// The most tiles from the origin, so that floats hold their sides exactly.
const MOST_TILES_OUT: f32 = 65_536.0;
/// A band up to this many times too wide still looks right, since its gradient can end at its first inner level.
const WIDEST_LIKENESS: f32 = 4.0;
/// A vertex's shade is its depth in the band, from 0 on the outline to this.
pub const DEEPEST_SHADE: usize = 64;

/// All that decides the tiles, besides who owns what. Lengths are in the map's units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tiling {
    /// The level of detail, or zero for the topology's own arcs.
    pub rank: u8,
    pub width: f32,
    side: f32,
}

impl Tiling {
    /// The width is rounded up to a power of the root of two, so that most steps of a zoom reuse the triangles.
    /// [`Tiling::shades`] then ends the gradient at the true width.
    pub fn new(topology: &Topology, view: &MapView, rank: u8) -> Self {
        let wanted = on_map(view.map_style.band_width, view);
        let steps = [1.0, SQRT_2, 2.0].map(|factor| factor * power_below(wanted));
        let width = steps.into_iter().find(|&width| width >= wanted).unwrap_or(wanted);
        let bounds = topology.bounds;
        let seen = bounds.size().min(view.map_style.window().size() / view.style.scale).max_element();
        let farthest = bounds.min.abs().max(bounds.max.abs()).max_element();
        let least_side = (LEAST_TILE * width).max(seen / MOST_TILES_ACROSS).max(farthest / MOST_TILES_OUT);
        Self { rank, width, side: 2.0 * power_below(least_side.max(f32::MIN_POSITIVE)) }
    }

    /// How far a band can reach from its outline.
    pub fn reach(&self) -> f32 {
        REACH * self.width
    }

    /// The greater of two widths over the lesser.
    pub fn misfit(&self, other: &Self) -> f32 {
        self.width.max(other.width) / self.width.min(other.width).max(f32::MIN_POSITIVE)
    }

    /// How well its bands pass for another tiling's, from 0 to 1. One that is too narrow loses ink in proportion. One
    /// that is too wide keeps its ink, and only blurs.
    pub fn likeness(&self, wanted: &Self) -> f32 {
        let nearness = self.misfit(wanted).recip();
        if self.width < wanted.width { nearness } else { nearness.sqrt().sqrt() }
    }

    /// The box of the tiles that cover a box.
    pub fn round_out(&self, bounds: Bounds) -> Bounds {
        let [min, max] = self.span(bounds).map(|place| place.as_vec2() * self.side);
        Bounds { min, max }
    }

    /// The colour of each shade of an owner's band.
    pub fn shades(&self, view: &MapView, owner: i32) -> [MwColor; DEEPEST_SHADE + 1] {
        // A band that stands in for a wider one still fades out. One that is far too wide is that much fainter.
        let excess = (self.width * view.style.scale / view.map_style.band_width).max(1.0);
        let color = view.band_color(owner);
        let color = color.faded().lerp(color, WIDEST_LIKENESS / excess);
        let step = excess / DEEPEST_SHADE as f32;
        std::array::from_fn(|shade| {
            let nearness = (1.0 - shade as f32 * step).max(0.0);
            color.faded().lerp(color, nearness * nearness)
        })
    }

    /// Squares of whole tiles that cover a map, and are few.
    pub fn blocks(&self, map: Bounds) -> impl Iterator<Item = Bounds> + use<> {
        let side = self.side.max(2.0 * power_below(map.size().max_element() / MOST_BLOCKS_ACROSS));
        let blocks = Self { side, ..*self };
        blocks.cover(map).map(move |place| blocks.bounds(place))
    }

    /// A hash of all that it decides.
    pub fn key(&self) -> u64 {
        Writer::mix(self.rank.into(), u64::from(self.width.to_bits()) << 32 | u64::from(self.side.to_bits()))
    }

    pub fn bounds(&self, place: IVec2) -> Bounds {
        Bounds { min: place.as_vec2() * self.side, max: (place + 1).as_vec2() * self.side }
    }

    /// The places of the tiles that cover a box.
    pub fn cover(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        let [first, end] = self.span(bounds);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    /// A test of whether a place is among those that cover the part that two boxes share.
    pub fn tests(&self, one: Bounds, other: Bounds) -> impl Fn(IVec2) -> bool + use<> {
        let [first, end] = self.span(common_part(one, other));
        move |place| (place.cmpge(first) & place.cmplt(end)).all()
    }

    /// The least place that covers any of a box, and the one past the greatest.
    fn span(&self, bounds: Bounds) -> [IVec2; 2] {
        [(bounds.min / self.side).floor().as_ivec2(), (bounds.max / self.side).ceil().as_ivec2()]
    }
}

fn power_below(length: f32) -> f32 {
    f32::from_bits(length.to_bits() & f32::INFINITY.to_bits())
}

/// The box that lies within both of two.
pub fn common_part(one: Bounds, other: Bounds) -> Bounds {
    Bounds { min: one.min.max(other.min), max: one.max.min(other.max) }
}
