//! The band that fades inwards from an owner's outline, found a square tile at a time.
//!
//! ```text
//!   . . . . . . . . .     A band depends only on the outline within its width. So the outline is cut to a box a
//!   .  +---------+  .     little larger than the tile, its band is found, and that is cut to the tile. The false
//!   .~~|~~.      |  .     band along the box's sides does not reach so far in.
//!   .//|///'~~~~~|~~.
//!   .//+---------+//.     A view then costs the tiles in it, and a conquest those in which the outline has changed.
//!   . . . . . . . . .
//! ```
//!
//! The band's outer edge is the outline as it is drawn. Its inner levels are offsets of a simpler outline, the guide,
//! because each corner's join crosses those of all the corners within reach.

use super::bands::{Band, on_map};
use super::detail::keep_ranks;
use super::patches::Cutter;
use super::view::MapView;
use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::shape::lerp;
use crate::mesh::Writer;
use crate::polygon::Bounds;
use crate::polygon::clip::{Clipped, RingClipper};
use crate::polygon::offset::{MwAlign, OffsetBands, OffsetLevels};
use crate::polygon::predicates::is_clockwise;
use crate::polygon::topology::{DirectedArc, Lists, Outline, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use crate::polyline::rank_of;
use glam::{IVec2, Vec2};
use std::f32::consts::SQRT_2;

/// The farthest that the guide lies from the outline, in widths. The first inner level is a quarter of a width in, so
/// it stays inside the outline.
const GUIDE_TOLERANCE: f32 = 0.1;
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
const DEEPEST_SHADE: usize = 64;

type Rings = Lists<(Vec2, f32)>;

/// All that decides the tiles, besides who owns what. Lengths are in the map's units.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tiling {
    /// The level of detail, or zero for the topology's own arcs.
    rank: u8,
    width: f32,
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

    pub fn width(&self) -> f32 {
        self.width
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

    fn bounds(&self, place: IVec2) -> Bounds {
        Bounds { min: place.as_vec2() * self.side, max: (place + 1).as_vec2() * self.side }
    }

    /// The places of the tiles that cover a box.
    fn cover(&self, bounds: Bounds) -> impl Iterator<Item = IVec2> + use<> {
        let [first, end] = self.span(bounds);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
    }

    /// A test of whether a place is among those that cover the part that two boxes share.
    fn tests(&self, one: Bounds, other: Bounds) -> impl Fn(IVec2) -> bool + use<> {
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

/// One owner's outline, and the tiles of its band that have been in view.
#[derive(Default)]
struct Realm {
    owner: i32,
    members: Vec<u32>,
    outline: Lists<DirectedArc>,
    bounds: Bounds,
    /// In order of row and then of column.
    tiles: Vec<Tile>,
}

#[derive(Default)]
pub struct Tile {
    place: IVec2,
    /// Whether the outline has been looked at since it last changed.
    is_current: bool,
    /// What the band was found from.
    edge: Rings,
    guide: Rings,
    pub band: Band,
    /// No other band of this map has had the same number.
    pub serial: u64,
}

#[derive(Default)]
pub struct FadingBands {
    /// Whether they only stand in for others that are being found, and so gain no tiles.
    pub is_stand_in: bool,
    /// A box in which all the tiles have been found, or an empty one.
    pub found_in: Bounds,
    /// In order of owner.
    realms: Vec<Realm>,
    /// Tiles of an earlier tiling, whose memory can be used again.
    spare: Vec<Tile>,
    outline: Outline,
    tiler: Tiler,
}

impl FadingBands {
    /// The tiling of the tiles that it gives.
    pub fn tiling(&self) -> Tiling {
        self.tiler.tiling
    }

    pub fn set_tiling(&mut self, topology: &Topology, tiling: Tiling) {
        self.is_stand_in = false;
        if self.tiler.tiling != tiling {
            self.tiler.follow(topology, tiling);
            self.found_in = Bounds::EMPTY;
            self.realms.iter_mut().for_each(|realm| self.spare.append(&mut realm.tiles));
        }
    }

    /// Forgets all owners but some.
    pub fn retain(&mut self, is_kept: impl Fn(i32) -> bool) {
        self.realms.retain(|realm| is_kept(realm.owner));
    }

    /// The tiles within `area` that have any of the band of an owner, who has just `members`, which rise.
    pub fn tiles(
        &mut self,
        (owner, members): (i32, &[u32]),
        area: Bounds,
        topology: &Topology,
        scratch: &mut Scratch,
    ) -> Result<impl Iterator<Item = &Tile> + use<'_>> {
        let mut no_limit = usize::MAX;
        self.find_tiles((owner, members), area, topology, scratch, &mut no_limit)?;
        let realm = &self.realms[self.realms.partition_point(|realm| realm.owner < owner)];
        let is_wanted = self.tiling().tests(realm.bounds, area);
        Ok(realm.tiles.iter().filter(move |tile| is_wanted(tile.place) && !tile.band.shades.is_empty()))
    }

    /// Brings those tiles up to date, until `budget` points of outline are spent. Returns whether all of them are.
    pub fn find_tiles(
        &mut self,
        (owner, members): (i32, &[u32]),
        area: Bounds,
        topology: &Topology,
        scratch: &mut Scratch,
        budget: &mut usize,
    ) -> Result<bool> {
        let Self { is_stand_in, realms, spare, outline, tiler, .. } = self;
        let number = realms.partition_point(|realm| realm.owner < owner);
        if realms.get(number).is_none_or(|realm| realm.owner != owner) {
            realms.insert(number, Realm { owner, ..Realm::default() });
        }
        let realm = &mut realms[number];
        realm.follow(members, topology, outline);
        if !*is_stand_in {
            tiler.tiling.cover(common_part(realm.bounds, area)).for_each(|place| realm.add_tile(place, spare));
        }
        let is_wanted = tiler.tiling.tests(realm.bounds, area);
        for tile in realm.tiles.iter_mut().filter(|tile| !tile.is_current && is_wanted(tile.place)) {
            if *budget == 0 {
                return Ok(false);
            }
            let updated = tiler.update(tile, &realm.outline, topology, scratch);
            updated.map_err(|error| error.within("owner", owner as usize))?;
            tile.is_current = true;
            *budget = budget.saturating_sub(tile.edge.items.len() + tile.guide.items.len());
        }
        Ok(true)
    }
}

/// The box that lies within both of two.
pub fn common_part(one: Bounds, other: Bounds) -> Bounds {
    Bounds { min: one.min.max(other.min), max: one.max.min(other.max) }
}

impl Realm {
    /// Traces the outline again, if the owner has gained or lost a region.
    fn follow(&mut self, members: &[u32], topology: &Topology, outline: &mut Outline) {
        if self.members != members {
            members.clone_into(&mut self.members);
            outline.trace(topology, members.iter().copied(), |region| members.binary_search(&region).is_ok());
            std::mem::swap(&mut self.outline, &mut outline.rings);
            let boxes = self.outline.items.iter().map(|directed| topology.arc_bounds()[directed.arc as usize]);
            self.bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
            self.tiles.iter_mut().for_each(|tile| tile.is_current = false);
        }
    }

    /// Adds an empty tile, unless there is one in that place.
    fn add_tile(&mut self, place: IVec2, spare: &mut Vec<Tile>) {
        if let Err(number) = self.tiles.binary_search_by_key(&[place.y, place.x], |tile| [tile.place.y, tile.place.x]) {
            let mut tile = Tile { place, is_current: false, ..spare.pop().unwrap_or_default() };
            tile.clear();
            self.tiles.insert(number, tile);
        }
    }
}

impl Tile {
    fn clear(&mut self) {
        self.edge.clear();
        self.guide.clear();
        self.band.clear();
    }
}

/// What the tiles of one tiling share, and the memory for finding one.
#[derive(Default)]
struct Tiler {
    tiling: Tiling,
    /// The number of bands that have been found.
    found_count: u64,
    /// The vertices that each arc keeps in the tiling's level of detail, unless that is all, and in a guide.
    edge_arcs: Lists<u32>,
    guide_arcs: Lists<u32>,
    clipper: RingClipper<f32>,
    edge: Rings,
    guide: Rings,
    points: Vec<Vec2>,
    /// The shade and the height of each of those points.
    values: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    cutter: Cutter,
}

impl Tiler {
    fn follow(&mut self, topology: &Topology, tiling: Tiling) {
        if tiling.rank > 0 && tiling.rank != self.tiling.rank {
            keep_ranks(&topology.arcs.vertices, topology.ranks(), tiling.rank, &mut self.edge_arcs);
        }
        let tolerance = GUIDE_TOLERANCE * tiling.width;
        keep_ranks(
            &topology.arcs.vertices,
            topology.ranks(),
            rank_of(tolerance * tolerance).max(tiling.rank),
            &mut self.guide_arcs,
        );
        self.tiling = tiling;
    }

    /// Finds a tile's band again, if the outline near it has changed.
    fn update(
        &mut self,
        tile: &mut Tile,
        outline: &Lists<DirectedArc>,
        topology: &Topology,
        scratch: &mut Scratch,
    ) -> Result {
        let Self { tiling, found_count, edge_arcs, guide_arcs, clipper, edge, guide, .. } = self;
        let arcs = if tiling.rank > 0 { &*edge_arcs } else { &topology.arcs.vertices };
        let arc_bounds = topology.arc_bounds();
        let bounds = tiling.bounds(tile.place);
        let near = bounds.grown(tiling.reach());
        let is_near = |directed: &DirectedArc| arc_bounds[directed.arc as usize].meets(near);
        for (arcs, rings) in [(arcs, &mut *edge), (&*guide_arcs, &mut *guide)] {
            rings.clear();
            for ring in outline.iter() {
                // A ring whose box is clear of the tile's neither enters it nor winds round it.
                let boxes = ring.iter().map(|directed| arc_bounds[directed.arc as usize]);
                if !boxes.fold(Bounds::EMPTY, Bounds::union).meets(near) {
                    continue;
                }
                let corner = |vertex: u32| (topology.positions[vertex as usize], topology.heights[vertex as usize]);
                for &directed in ring {
                    if is_near(&directed) {
                        directed.extend(&mut clipper.ring, &arcs[directed.arc as usize], corner);
                    } else {
                        // The arc lies beyond one side, so its chord winds round the box just as it does.
                        clipper.ring.push(corner(topology.arcs.ends(directed)[0]));
                    }
                }
                clipper.cut(near, lerp);
                add_from_least_point(&mut clipper.ring, rings);
            }
        }
        let is_same = |a: &Rings, b: &Rings| a.items == b.items && a.offsets() == b.offsets();
        if is_same(edge, &tile.edge) && is_same(guide, &tile.guide) {
            return Ok(());
        }
        tile.clear();
        *found_count += 1;
        tile.serial = *found_count;

        let Scratch { shape, border, .. } = scratch;
        shape.clear();
        edge.iter().for_each(|ring| shape.add_ring(ring.iter().copied()));
        shape.resolve(Rule::NonZero, Goal::Boundary)?;
        if !shape.filler.boundary.is_empty() {
            let levels = OffsetLevels::new(MwAlign::Inside, tiling.width, 0.0, true);
            let found = border.resolve_with_guide(shape, guide, &levels)?;
            self.store(found, &levels, bounds, &mut tile.band);
        }
        std::mem::swap(&mut self.edge, &mut tile.edge);
        std::mem::swap(&mut self.guide, &mut tile.guide);
        Ok(())
    }

    /// Stores the part of a band that lies within a tile.
    fn store(&mut self, found: &OffsetBands<f32>, levels: &OffsetLevels, bounds: Bounds, band: &mut Band) {
        let Self { points, values, triangles, cutter, .. } = self;
        let shade = |level: usize| levels[level].across * DEEPEST_SHADE as f32;
        points.clear();
        points.extend(found.vertices.iter().map(|vertex| vertex.point));
        values.clear();
        values.extend(found.vertices.iter().map(|vertex| Vec2::new(shade(vertex.level), vertex.value)));
        triangles.clear();

        // What lies inside the band is left to the fill.
        let is_in_band = |corner: &u32| levels[found.vertices[*corner as usize].level].across < 1.0;
        for &triangle in found.triangles.iter().filter(|triangle| triangle.iter().any(is_in_band)) {
            let corners = triangle.map(|corner| (points[corner as usize], values[corner as usize]));
            if corners.iter().all(|&(point, _)| bounds.holds(point)) {
                triangles.push(triangle);
                continue;
            }
            let first = points.len() as u32;
            for &(point, value) in Clipped::new(corners, bounds, Vec2::lerp).corners() {
                points.push(point);
                values.push(value);
            }
            let fan = (first + 2..points.len() as u32).map(|last| [first, last - 1, last]);
            triangles.extend(fan.filter(|triangle| is_clockwise(triangle.map(|corner| points[corner as usize]))));
        }
        band.set(points, triangles, cutter, &|point| ((values[point].x + 0.5) as u8, values[point].y));
    }
}

/// Moves a ring into a list. It starts at its least point there, wherever the tracing of its outline began.
fn add_from_least_point(ring: &mut Vec<(Vec2, f32)>, rings: &mut Rings) {
    let order = |a: Vec2, b: Vec2| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y));
    if let Some(least) = (0..ring.len()).min_by(|&a, &b| order(ring[a].0, ring[b].0)) {
        rings.items.extend_from_slice(&ring[least..]);
        rings.items.extend_from_slice(&ring[..least]);
        ring.clear();
        rings.end_list();
    }
}
