//! Cross-sections, and the legs between them.
//!
//! ```text
//!   left rim  o-------------o
//!              \    leg     |
//!       centre  +--- > -----+      `along` is measured from the first centre, in the leg's direction
//!                \          |
//!      right rim  o---------o
//! ```

use crate::color::MwColor;
use crate::extrude::junctions::rules::resolution;
use crate::hash;
use crate::polygon::Bounds;
use crate::polygon::offset::MwJoin;
use crate::polygon::segment::nearest_fraction;
use glam::{FloatExt, Vec2, Vec3};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
/// No edge of a leg is shorter than this many times its resolution, so that rounding cannot weld its ends.
pub const SHORTEST_EDGE: f32 = 8.0;

/// One end of a cross-section.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rim {
    pub point: Vec2,
    /// A wall's foot and top, or a road's surface and the top of its headroom.
    pub levels: [f32; 2],
    /// The texture coordinate of the upright face here.
    pub u: f32,
}

/// How the faces on one side of a cross-section are shaded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Facing {
    /// The unit direction of the path.
    pub heading: Vec2,
    /// That of each edge, which differs where the path tapers.
    pub edges: [Vec2; 2],
    /// How much each level rises for a unit of run.
    pub rises: [f32; 2],
    pub color: MwColor,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Section {
    pub rims: [Rim; 2],
    pub center: Vec2,
    pub half_width: f32,
    /// The distance that the texture of the top has run.
    pub v: f32,
    /// On the side of the leg that arrives, and of the one that leaves. At a smooth corner they are equal.
    pub facings: [Facing; 2],
    /// The distance in plan from the start of the strand.
    pub distance: f64,
    /// The unit direction of the leg that leaves, or zero if none does.
    pub heading: Vec2,
    /// The length of that leg in plan.
    pub run: f32,
    /// The path that the leg is part of.
    pub path: u32,
    /// The distances along that path of the start and end of the whole leg.
    pub path_distances: [f32; 2],
    /// Above zero if that leg is on a bridge, and below zero if it is in a tunnel.
    pub layer: i8,
    /// As a station has them.
    pub freedom: f32,
    pub datum: f32,
    /// The shape of the outside of a corner at a hub here.
    pub join: MwJoin,
}

/// The convex quadrilateral between two cross-sections.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub from: &'a Section,
    pub to: &'a Section,
}

impl Section {
    /// How much the lower level rises for each unit to the right.
    pub fn bank(&self) -> f32 {
        (self.rims[RIGHT].levels[0] - self.rims[LEFT].levels[0]) / (2.0 * self.half_width)
    }

    /// The slope of a level, as it is shaded on one side.
    pub fn slope(&self, facing: &Facing, level: usize) -> Vec2 {
        facing.heading * facing.rises[level] - facing.heading.perp() * self.bank()
    }

    /// How far a track is a bridge here, how far it is a tunnel, and its datum times the sum of those. Unlike the datum
    /// itself, all three can be blended with those of a track that lies on the ground.
    pub fn span_shares(&self) -> Vec3 {
        Vec3::new(self.freedom.max(0.0), (-self.freedom).max(0.0), self.freedom.abs() * self.datum)
    }

    /// Folds all that faces are made from into a hash.
    pub fn hash(&self, hash: u64) -> u64 {
        let sides = [LEFT, RIGHT].map(|side| {
            let Rim { point, levels, u } = self.rims[side];
            let Facing { heading, edges, rises, .. } = self.facings[side];
            let extra = [self.v, self.half_width][side];
            [point.into(), levels, [u, extra], heading.into(), edges[LEFT].into(), edges[RIGHT].into(), rises]
        });
        let colors = bytemuck::cast(self.facings.map(|facing| facing.color.bytes()));
        let hash = hash::mix(hash::mix(hash, colors), (self.join as u64) << 8 | u64::from(self.layer as u8));
        let hash = hash::mix(hash, bytemuck::cast([self.freedom, self.datum]));
        hash::floats(hash, sides.as_flattened().as_flattened())
    }
}

impl<'a> Leg<'a> {
    /// The leg that leaves a cross-section.
    pub fn at(sections: &'a [Section], number: usize) -> Self {
        Self { from: &sections[number], to: &sections[number + 1] }
    }

    /// One of its two edges, in its own direction.
    pub fn edge(self, side: usize) -> [Vec2; 2] {
        [self.from.rims[side].point, self.to.rims[side].point]
    }

    /// Its corners, clockwise.
    pub fn ring(self) -> [Vec2; 4] {
        let [left, right] = [self.edge(LEFT), self.edge(RIGHT)];
        [left[0], left[1], right[1], right[0]]
    }

    pub fn bounds(self) -> Bounds {
        Bounds::of(self.ring())
    }

    pub fn half_width(self) -> f32 {
        self.from.half_width.max(self.to.half_width)
    }

    pub fn resolution(self) -> f32 {
        resolution(self.from.center.abs().max(self.to.center.abs()).max_element() + self.half_width())
    }

    pub fn along(self, point: Vec2) -> f32 {
        (point - self.from.center).dot(self.from.heading)
    }

    /// How far to the right of the centre line a point is.
    pub fn across(self, point: Vec2) -> f32 {
        (point - self.from.center).perp_dot(self.from.heading)
    }

    /// The fraction of the leg at which a point lies.
    pub fn fraction(self, point: Vec2) -> f32 {
        (self.along(point) / self.from.run).clamp(0.0, 1.0)
    }

    pub fn color(self, t: f32) -> MwColor {
        self.from.facings[1].color.lerp(self.to.facings[0].color, t)
    }

    /// The leg's own shading, which takes no account of its neighbours.
    #[inline(never)]
    pub fn facing(self, t: f32) -> Facing {
        let heading = self.from.heading;
        let middle = |section: &Section, level: usize| {
            (section.rims[LEFT].levels[level] + section.rims[RIGHT].levels[level]) / 2.0
        };
        let datum_rise = self.from.freedom.lerp(self.to.freedom, t).abs() * (self.to.datum - self.from.datum);
        Facing {
            heading,
            edges: [LEFT, RIGHT].map(|side| (self.edge(side)[1] - self.edge(side)[0]).normalize_or(heading)),
            rises: [0, 1].map(|level| (middle(self.to, level) - middle(self.from, level) + datum_rise) / self.from.run),
            color: self.color(t),
        }
    }

    /// The rim a fraction of the way along an edge.
    fn rim(self, side: usize, t: f32) -> Rim {
        let [from, to] = [self.from.rims[side], self.to.rims[side]];
        Rim {
            point: from.point + (to.point - from.point) * t,
            levels: [0, 1].map(|level| from.levels[level].lerp(to.levels[level], t)),
            u: from.u.lerp(to.u, t),
        }
    }

    /// The fraction of an edge that is level with a distance along the leg. It may be outside 0 to 1.
    fn edge_fraction(self, side: usize, along: f32) -> f32 {
        let [start, end] = self.edge(side).map(|point| self.along(point));
        if end > start { (along - start) / (end - start) } else { 0.0 }
    }

    /// The texture coordinate of a point on an edge, or on the line that carries it on.
    pub fn u_at(self, side: usize, point: Vec2) -> f32 {
        self.rim(side, self.edge_fraction(side, self.along(point))).u
    }

    /// The two levels over a point. Beyond the leg they are those of its nearest edge.
    pub fn levels_at(self, point: Vec2) -> [f32; 2] {
        let along = self.along(point);
        let [left, right] = [LEFT, RIGHT].map(|side| self.rim(side, self.edge_fraction(side, along).clamp(0.0, 1.0)));
        let t = nearest_fraction([left.point, right.point], point);
        [0, 1].map(|level| left.levels[level].lerp(right.levels[level], t))
    }

    /// The least and greatest heights that the leg takes up between two distances along it.
    pub fn levels_between(self, alongs: [f32; 2]) -> [f32; 2] {
        let mut range = [f32::MAX, f32::MIN];
        for along in alongs {
            let t = (along / self.from.run).clamp(0.0, 1.0);
            for side in [LEFT, RIGHT] {
                let [low, high] = self.rim(side, t).levels;
                range = [range[0].min(low), range[1].max(high)];
            }
        }
        range
    }

    /// Whether its four corners all have the same levels.
    pub fn is_level(self) -> bool {
        let [left, right] = self.from.rims.map(|rim| rim.levels);
        let is_free = self.from.freedom != 0.0 || self.to.freedom != 0.0;
        !is_free && left == right && self.to.rims.iter().all(|rim| rim.levels == left)
    }

    /// The distances along the leg between which a square cross-section clears both mitres. There may be none.
    pub fn square_zone(self) -> [f32; 2] {
        let [left, right] = [LEFT, RIGHT].map(|side| self.edge(side).map(|point| self.along(point)));
        let room = SHORTEST_EDGE * self.resolution();
        [left[0].max(right[0]) + room, left[1].min(right[1]) - room]
    }

    /// The square cross-section at a distance within that zone.
    pub fn cut(self, along: f32) -> Section {
        self.section([LEFT, RIGHT].map(|side| self.edge_fraction(side, along)), along)
    }

    /// The cross-section at any distance along the leg. It is as nearly square as the mitres allow.
    pub fn cut_anywhere(self, along: f32) -> Section {
        let fraction = |side: usize| match along {
            ..=0.0 => 0.0,
            _ if along >= self.from.run => 1.0,
            _ => self.edge_fraction(side, along).clamp(0.0, 1.0),
        };
        self.section([LEFT, RIGHT].map(fraction), along.clamp(0.0, self.from.run))
    }

    /// The cross-section through the same fraction of both edges.
    pub fn divide(self, t: f32) -> Section {
        self.section([t; 2], t * self.from.run)
    }

    #[inline(never)]
    fn section(self, fractions: [f32; 2], along: f32) -> Section {
        let Self { from, to } = self;
        let t = along / from.run;
        Section {
            rims: [LEFT, RIGHT].map(|side| self.rim(side, fractions[side])),
            center: from.center + (to.center - from.center) * t,
            half_width: from.half_width.lerp(to.half_width, t),
            freedom: from.freedom.lerp(to.freedom, t),
            datum: from.datum.lerp(to.datum, t),
            v: from.v + along,
            facings: [self.facing(t); 2],
            distance: from.distance + f64::from(along),
            run: from.run - along,
            ..*from
        }
    }
}
