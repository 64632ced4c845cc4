//! A junction of walls: the faces round the layers of its triangles.
//!
//! Each layer has a top and a bottom. On each edge, an upright face stands wherever one side is solid and the other is
//! not. Every height that any layer has at a point is in that point's *column*, and an upright face has a vertex at
//! each of those that it passes. So no vertex lies in the middle of another face's edge, and the solid is closed however
//! the heights round.
//!
//! ```text
//!      o------o
//!      |      |\         a tall wall, a step, and a low wall:
//!      o      o-o----o   the tall face beside the step has the low top's height too
//!      |      | |    |
//!      o------o-o----o
//! ```
//!
//! At a mouth, the stretch counts as a layer on the far side. So the mouth is open just where both sides are solid.
//!
//! Where the uprights divide an edge that a top or a stretch has whole, *slivers* of no area join the parts to it.

use super::faces::{Faces, Vertex, raised};
use super::layers::Layers;
use super::lines::{Line, Lines, between};
use super::overlay::{Overlay, Role};
use super::strip::{cap_u, top_uv};
use crate::compact_sort::{key_of, value_of};
use crate::error::Result;
use crate::extrude::junctions::plan::{LEFT, Leg, Part, RIGHT};
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::tools::{NONE, refill};
use crate::extrude::profile::{CAPS, SIDES, TOP};
use crate::polygon::offset::MwJoin;
use crate::polygon::topology::Lists;
use crate::polygon::triangulate::{Goal, HalfEdges};
use glam::{Vec2, Vec3};

/// An upright face is a leg's side if the cosine between them is above this, and otherwise it is a cap.
const SIDE_COSINE: f32 = 0.5;
/// Two legs whose cosines with a face differ by less than this are equally in line with it.
const SAME_COSINE: f32 = 1e-3;
/// A face is a step of a round join if its cosine with the circle is above this, which is one step of 11.25 degrees.
const ROUND_COSINE: f32 = 0.98;

/// A vertex of a top or a bottom, in a linked list at its point.
#[derive(Clone, Copy)]
struct Shared {
    piece: u32,
    level: usize,
    vertex: u32,
    next: u32,
}

/// The memory for making solids.
#[derive(Default)]
pub struct Mason {
    layers: Layers,
    /// The rising heights at each point.
    columns: Lists<f32>,
    first_shared: Vec<u32>,
    shared: Vec<Shared>,
    half_edges: HalfEdges,
    twins: Vec<u32>,
    lines: Lines,
    keys: Vec<u64>,
}

/// One junction, and where its faces go.
struct Site<'a> {
    part: &'a Part<'a>,
    overlay: &'a Overlay,
    rules: &'a Rules,
    faces: &'a mut Faces,
}

impl Mason {
    /// Adds the solid of an overlay that has been loaded.
    pub fn build(&mut self, part: &Part, overlay: &mut Overlay, rules: &Rules, faces: &mut Faces) -> Result {
        overlay.run(Goal::Triangles)?;
        if !overlay.filler.crossings.is_empty() {
            overlay.keep_crossings();
            overlay.run(Goal::Triangles)?;
        }
        self.layers.find(overlay, rules)?;
        self.find_columns(overlay);
        let site = &mut Site { part, overlay, rules, faces };
        self.add_tops_and_bottoms(site);

        let filler = &overlay.filler;
        refill(&mut self.twins, self.half_edges.twins(filler.points.len(), &filler.triangles).iter().copied());
        for edge in 0..self.twins.len() {
            if self.twins[edge] as usize > edge {
                self.add_uprights(site, edge);
            }
        }
        Ok(())
    }

    fn find_columns(&mut self, overlay: &Overlay) {
        let Self { layers, columns, keys, .. } = self;
        keys.clear();
        for (corners, stack) in overlay.filler.triangles.iter().zip(layers.stacks.iter()) {
            for heights in stack.iter().flat_map(|layer| layer.levels) {
                keys.extend([0, 1, 2].map(|at| key_of(corners[at], heights[at])));
            }
        }
        for (point, readings) in (0..).zip(layers.readings.iter()) {
            for reading in readings.iter().filter(|reading| reading.mouth.is_some()) {
                keys.extend(reading.levels.map(|height| key_of(point, height)));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        columns.clear();
        let mut waiting = keys.iter().peekable();
        for point in 0..overlay.filler.points.len() as u64 {
            while let Some(&key) = waiting.next_if(|&&key| key >> 32 == point) {
                columns.items.push(value_of(key));
            }
            columns.end_list();
        }
    }

    fn add_tops_and_bottoms(&mut self, site: &mut Site) {
        let Self { layers, first_shared, shared, .. } = self;
        let filler = &site.overlay.filler;
        refill(first_shared, filler.points.iter().map(|_| NONE));
        shared.clear();
        for (corners, stack) in filler.triangles.iter().zip(layers.stacks.iter()) {
            for (layer, level) in stack.iter().flat_map(|layer| [(layer, 0), (layer, 1)]) {
                let piece = layer.pieces[level];
                let [a, b, c] = [0, 1, 2].map(|at| {
                    let position = raised(filler.points[corners[at] as usize], layer.levels[level][at]);
                    let first = &mut first_shared[corners[at] as usize];
                    let mut known =
                        std::iter::successors(shared.get(*first as usize), |last| shared.get(last.next as usize));
                    let same = known.find(|known| {
                        (known.piece, known.level) == (piece, level)
                            && site.faces.vertices[known.vertex as usize].position == position
                    });
                    same.map(|same| same.vertex).unwrap_or_else(|| {
                        let vertex = site.add_level_vertex(piece, level, position);
                        shared.push(Shared { piece, level, vertex, next: *first });
                        *first = shared.len() as u32 - 1;
                        vertex
                    })
                });
                let material = site.material(piece, level);
                site.faces.triangles[material].push(if level == 1 { [a, b, c] } else { [a, c, b] });
            }
        }
    }

    /// Adds the upright faces on one half-edge and its twin.
    fn add_uprights(&mut self, site: &mut Site, half_edge: usize) {
        let twin = self.twins[half_edge];
        let [right, corner] = [half_edge / 3, half_edge % 3];
        let left = (twin != NONE).then_some(twin as usize / 3);
        let corners = site.overlay.filler.triangles[right];
        let edge = [corners[corner], corners[(corner + 1) % 3]];

        self.lines.whole.clear();
        self.add_lines(right, [corner, corner + 1], 1);
        if let Some(left) = left {
            self.add_lines(left, [twin as usize + 1, twin as usize], -1);
        }
        if edge.iter().all(|&point| self.layers.is_on_any_mouth(point)) {
            self.meet_mouths(site, edge, [Some(right), left]);
        }
        if self.lines.whole.is_empty() {
            return;
        }

        let Self { layers, lines, columns, .. } = self;
        let ends = edge.map(|point| site.overlay.filler.points[point as usize]);
        let point_at = |t: f32| Vec2::from([0, 1].map(|axis| between(ends.map(|end| end[axis]), t)));
        let along = (ends[1] - ends[0]).normalize_or(Vec2::X);
        lines.find_stops();
        for part in 1..lines.stops.len() {
            let stops = [lines.stops[part - 1], lines.stops[part]];
            lines.cut(stops);
            let points = stops.map(point_at);
            let column = |end: usize| match stops[end] == end as f32 {
                true => &columns[edge[end] as usize],
                false => &lines.columns[end][..],
            };
            let mut depth = 0;
            for pair in lines.parts.windows(2) {
                depth += pair[0].change;
                let face = Upright {
                    ends: points,
                    along,
                    columns: [column(0), column(1)],
                    lines: [pair[0].heights, pair[1].heights],
                    covers: [layers.cover(Some(right)), layers.cover(left)],
                };
                let face = if depth < 0 { face.turned() } else { face };
                (0..depth.abs()).for_each(|_| site.add_upright(&face));
            }
            for line in lines.whole.iter().filter(|_| part > 1) {
                let corners = [0.0, stops[0], stops[1]].map(|t| raised(point_at(t), between(line.heights, t)));
                site.add_sliver(line.piece, line.level, corners, line.change > 0);
            }
        }
    }

    /// Adds the lines of the layers over a triangle, between two of its corners. `sense` is 1 on the edge's right.
    fn add_lines(&mut self, triangle: usize, ends: [usize; 2], sense: i32) {
        for layer in &self.layers.stacks[triangle] {
            for (level, change) in [(0, sense), (1, -sense)] {
                let heights = ends.map(|end| layer.levels[level][end % 3]);
                self.lines.add(Line { heights, change, piece: layer.pieces[level], level });
            }
        }
    }

    /// Adds the lines of each stretch whose mouth an edge is part of. `triangles` are on its right and its left.
    fn meet_mouths(&mut self, site: &mut Site, edge: [u32; 2], triangles: [Option<usize>; 2]) {
        let Self { layers, lines, columns, .. } = self;
        for (side, sense) in [(0, 1), (1, -1)] {
            let beyond = layers.cover(triangles[1 - side]);
            for &piece in layers.cover(triangles[side]).iter().filter(|piece| beyond.binary_search(piece).is_err()) {
                let readings = edge.map(|point| layers.reading(point, piece));
                let Some(end) = readings[0].mouth.filter(|&end| readings[1].mouth == Some(end)) else { continue };
                for (level, change) in [(0, -sense), (1, sense)] {
                    lines.add(Line { heights: readings.map(|reading| reading.levels[level]), change, piece, level });
                }
                let posts = [side, 1 - side].map(|at| Post {
                    point: site.overlay.filler.points[edge[at] as usize],
                    levels: readings[at].levels,
                    column: &columns[edge[at] as usize],
                });
                site.join_to_stretch(piece, end.into(), posts);
            }
        }
    }
}

/// One end of an edge that is part of a mouth.
struct Post<'a> {
    point: Vec2,
    /// The mouth's foot and top there.
    levels: [f32; 2],
    column: &'a [f32],
}

/// An upright face, with the solid on the right of its edge.
struct Upright<'a> {
    ends: [Vec2; 2],
    /// The unit direction of its edge.
    along: Vec2,
    /// The column at each end.
    columns: [&'a [f32]; 2],
    /// The heights of its lower and its upper line.
    lines: [[f32; 2]; 2],
    /// The pieces over the solid side, and over the open side.
    covers: [&'a [u32]; 2],
}

impl Upright<'_> {
    /// The same face, looking the other way.
    fn turned(mut self) -> Self {
        self.ends.reverse();
        self.along = -self.along;
        self.columns.reverse();
        self.lines.iter_mut().for_each(|heights| heights.reverse());
        self.covers.reverse();
        self
    }

    fn middle_height(&self) -> f32 {
        self.lines.as_flattened().iter().sum::<f32>() / 4.0
    }
}

/// The direction that shades one end of an upright face: the face's own, or that of the round join that it is a step of.
fn shading_direction(leg: Leg, point: Vec2, along: Vec2) -> Vec2 {
    let hub = if leg.fraction(point) < 0.5 { leg.from } else { leg.to };
    if hub.join != MwJoin::Round {
        return along;
    }
    let round = -(point - hub.center).perp() / hub.half_width;
    if (round.length() - 1.0).abs() < SAME_COSINE && round.dot(along) > ROUND_COSINE {
        round.normalize()
    } else {
        along
    }
}

impl Site<'_> {
    #[inline(never)]
    fn add_level_vertex(&mut self, piece: u32, level: usize, position: Vec3) -> u32 {
        let piece = &self.overlay.pieces[piece as usize];
        let leg = piece.leg();
        let point = Vec2::new(position.x, position.z);
        let t = leg.fraction(point);
        let slope = if leg.is_level() {
            Vec2::ZERO
        } else if piece.role == Role::Hole {
            // A hole's sill is the top of the wall under it, and its head a bottom.
            let [from, to] = piece.ends.map(|end| {
                (leg.along(end.rims[LEFT].point.midpoint(end.rims[RIGHT].point)), end.rims[LEFT].levels[1 - level])
            });
            leg.from.heading * ((to.1 - from.1) / (to.0 - from.0).max(self.overlay.resolution))
        } else {
            leg.from.heading * leg.facing(t).rises[level]
        };
        let half_width = leg.from.half_width + (leg.to.half_width - leg.from.half_width) * t;
        let uv = top_uv(leg.across(point), half_width, leg.from.v + leg.along(point), self.rules);
        let vertex = Vertex::upward(position, slope, -leg.from.heading.perp(), uv, leg.color(t));
        self.faces.add([if level == 1 { vertex } else { vertex.turned_over() }])
    }

    /// The material of a piece's bottom or top.
    fn material(&self, piece: u32, level: usize) -> usize {
        if self.overlay.pieces[piece as usize].role == Role::Hole { CAPS } else { [SIDES, TOP][level] }
    }

    /// Adds a triangle of no area, which looks like a piece's bottom or top.
    fn add_sliver(&mut self, piece: u32, level: usize, corners: [Vec3; 3], is_reversed: bool) {
        let [a, b, c] = corners.map(|position| self.add_level_vertex(piece, level, position));
        let material = self.material(piece, level);
        self.faces.triangles[material].push(if is_reversed { [a, c, b] } else { [a, b, c] });
    }

    /// Joins part of a mouth, with the junction on its right, to the four edges that the stretch has there. A wall that
    /// passes above or below can divide those.
    fn join_to_stretch(&mut self, piece: u32, end: usize, posts: [Post; 2]) {
        let rims = self.overlay.pieces[piece as usize].ends[end].rims;
        let corners = self.overlay.corners_of(piece, end);
        if posts.iter().all(|post| post.point != corners[LEFT]) {
            for level in [0, 1] {
                let [from, to] = posts.each_ref().map(|post| raised(post.point, post.levels[level]));
                self.add_sliver(piece, level, [raised(corners[LEFT], rims[LEFT].levels[level]), from, to], level == 1);
            }
        }
        for (at, post) in posts.iter().enumerate().filter(|(_, post)| corners.contains(&post.point)) {
            let [foot, top] = post.levels;
            for step in post.column.windows(2).filter(|step| foot < step[0] && step[1] <= top) {
                self.add_sliver(piece, 0, [foot, step[0], step[1]].map(|height| raised(post.point, height)), at == 0);
            }
        }

        // A corner that has been welded to another mouth's is a rounding away from the stretch's own.
        let own_corners = rims.map(|rim| rim.point);
        let first_side = corners.iter().position(|&corner| corner == posts[0].point);
        let Some(side) = first_side.filter(|_| corners != own_corners) else { return };
        let round = [(side, 1), (1 - side, 1), (1 - side, 0), (side, 0), (side, 1)];
        let [welded, own] = [corners, own_corners]
            .map(|points| round.map(|(side, level)| raised(points[side], rims[side].levels[level])));
        for (welded, own) in welded.windows(2).zip(own.windows(2)) {
            self.add_sliver(piece, 0, [welded[0], own[0], own[1]], false);
            self.add_sliver(piece, 0, [welded[0], own[1], welded[1]], false);
        }
    }

    /// The leg whose texture an upright face carries on.
    fn leg_of(&self, face: &Upright, middle: Vec2, along: Vec2) -> Option<Leg<'_>> {
        let pieces = &self.overlay.pieces;
        let [solid, open] = face.covers;
        let height = face.middle_height();
        let is_there = |piece: &&u32| {
            let piece = &pieces[**piece as usize];
            let [low, high] = piece.leg().levels_at(middle);
            piece.role != Role::Hole && (low..=high).contains(&height)
        };
        // Mostly one piece ends at the edge. If none does, the face is the jamb of an opening, or a sliver.
        let mut ending = solid.iter().filter(|piece| !open.contains(piece));
        let piece = match (ending.next(), ending.clone().next()) {
            (Some(only), None) if pieces[*only as usize].role != Role::Hole => only,
            (first, _) => {
                first.into_iter().chain(ending).find(is_there).or(solid.iter().find(is_there)).or(solid.first())?
            }
        };
        let [a, b] = pieces[*piece as usize].legs.map(|leg| self.part.leg(leg as usize));
        let lead = b.from.heading.dot(along).abs() - a.from.heading.dot(along).abs();
        // Each half of a bevel belongs to the leg whose side it starts from.
        let is_second =
            if lead.abs() < SAME_COSINE { b.across(middle).abs() > a.across(middle).abs() } else { lead > 0.0 };
        Some(if is_second { b } else { a })
    }

    fn add_upright(&mut self, face: &Upright) {
        let Upright { ends, along, .. } = *face;
        let leg = self.leg_of(face, ends[0].midpoint(ends[1]), along).unwrap_or(self.overlay.pieces[0].leg());
        let cosine = leg.from.heading.dot(along);
        let is_side = cosine.abs() > SIDE_COSINE;
        let is_end = along.perp_dot(leg.from.heading) > 0.0;
        let corners = ends.map(|point| {
            let u = match is_side {
                true => leg.u_at(if cosine > 0.0 { LEFT } else { RIGHT }, point),
                false => cap_u(if is_end { leg.to } else { leg.from }, leg.across(point), is_end, self.rules),
            };
            (u, leg.color(leg.fraction(point)), shading_direction(leg, point, along))
        });

        // Each end has a row of vertices from the lower line to the upper, which runs downwards if the lines cross.
        let rows = [0, 1].map(|end| {
            let column = face.columns[end];
            let [from, to] = face.lines.map(|line| column.partition_point(|&height| height < line[end]));
            let first = self.faces.vertices.len() as u32;
            for step in 0..=from.abs_diff(to) {
                let height = column[if to > from { from + step } else { from - step }];
                let (u, color, along) = corners[end];
                let uv = Vec2::new(u, height / self.rules.uv_height);
                self.faces.add([Vertex::upright(raised(ends[end], height), along, uv, color)]);
            }
            [first, self.faces.vertices.len() as u32 - 1]
        });
        let [[start, start_top], [end, end_top]] = rows;
        let triangles = &mut self.faces.triangles[if is_side { SIDES } else { CAPS }];
        triangles.extend((end..end_top).map(|low| [start, low, low + 1]));
        triangles.extend((start..start_top).map(|low| [low, end_top, low + 1]));
    }
}
