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

use super::faces::{Faces, Vertex, raised};
use super::layers::Layers;
use super::overlay::{Overlay, Role};
use super::strip::{cap_u, top_uv};
use crate::compact_sort::{Sorter, key_of, value_of};
use crate::error::Result;
use crate::extrude::junctions::plan::{LEFT, Leg, Part, RIGHT, Section};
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

/// The top or bottom of a layer, where it meets an edge.
#[derive(Clone, Copy)]
struct Line {
    /// Its height at the edge's start and end.
    heights: [f32; 2],
    /// What passing it upwards adds to the number of layers on the edge's right, less those on its left.
    change: i32,
}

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
    lines: Vec<Line>,
    keys: Vec<u64>,
    sorter: Sorter,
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
        self.layers.find(overlay, rules);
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
                let is_reveal = site.overlay.pieces[piece as usize].role == Role::Hole;
                let material = if is_reveal { CAPS } else { [SIDES, TOP][level] };
                site.faces.triangles[material].push(if level == 1 { [a, b, c] } else { [a, c, b] });
            }
        }
    }

    /// Adds the upright faces on one half-edge and its twin.
    fn add_uprights(&mut self, site: &mut Site, half_edge: usize) {
        let Self { layers, lines, columns, sorter, .. } = self;
        let twin = self.twins[half_edge];
        let [right, corner] = [half_edge / 3, half_edge % 3];
        let corners = site.overlay.filler.triangles[right];
        let edge = [corners[corner], corners[(corner + 1) % 3]];

        lines.clear();
        let mut add_lines = |triangle: usize, ends: [usize; 2], sense: i32| {
            for layer in &layers.stacks[triangle] {
                for (heights, change) in [(layer.levels[0], sense), (layer.levels[1], -sense)] {
                    let heights = ends.map(|end| heights[end % 3]);
                    // Mostly the two sides have the same lines, which cancel.
                    match lines.iter().position(|line| line.heights == heights && line.change == -change) {
                        Some(at) => drop(lines.remove(at)),
                        None => lines.push(Line { heights, change }),
                    }
                }
            }
        };
        add_lines(right, [corner, corner + 1], 1);
        let left = (twin != NONE).then_some(twin as usize / 3);
        if let Some(left) = left {
            add_lines(left, [twin as usize + 1, twin as usize], -1);
        }
        let middle = |line: &Line| line.heights[0] + line.heights[1];
        if !lines.is_sorted_by_key(middle) {
            sorter.sort(lines, |line| key_of(0, middle(line)));
        }

        let cover = |triangle: Option<usize>| triangle.map_or(&[][..], |triangle| &layers.covers[triangle]);
        let mut depth = 0;
        for pair in lines.windows(2) {
            depth += pair[0].change;
            let mut face =
                Upright { edge, lines: [pair[0].heights, pair[1].heights], covers: [cover(Some(right)), cover(left)] };
            if depth < 0 {
                face.edge.reverse();
                face.lines.iter_mut().for_each(|heights| heights.reverse());
                face.covers.reverse();
            }
            for _ in 0..depth.abs() {
                if !site.meet_mouth(&face) {
                    site.add_upright(&face, columns);
                }
            }
        }
    }
}

/// An upright face, with the solid on the right of its edge.
struct Upright<'a> {
    edge: [u32; 2],
    /// The heights of its lower and its upper line.
    lines: [[f32; 2]; 2],
    /// The pieces over the solid side, and over the open side.
    covers: [&'a [u32]; 2],
}

impl Upright<'_> {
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

    /// Returns whether a face is part of a mouth, which stays open.
    ///
    /// A wall that passes above or below can cut a mouth's edge in parts. Triangles of no area then join those to the
    /// stretch's one edge.
    fn meet_mouth(&mut self, face: &Upright) -> bool {
        let overlay = self.overlay;
        let ends = face.edge.map(|point| overlay.filler.points[point as usize]);
        let height = face.middle_height();
        let holds_face = |mouth: &&Section| {
            let [low, high] = mouth.rims[LEFT].levels;
            (low..=high).contains(&height) && ends.iter().all(|&end| overlay.is_on_mouth(mouth, end))
        };
        let mut ending = face.covers[0].iter().filter(|piece| !face.covers[1].contains(piece));
        let found = ending.find_map(|&piece| Some((piece, overlay.pieces[piece as usize].mouths().find(holds_face)?)));
        let Some((piece, mouth)) = found else { return false };

        let first = mouth.rims[LEFT];
        if !ends.contains(&first.point) {
            for (level, heights) in face.lines.into_iter().enumerate() {
                let corners = [
                    raised(first.point, first.levels[level]),
                    raised(ends[0], heights[0]),
                    raised(ends[1], heights[1]),
                ];
                let [a, b, c] = corners.map(|position| self.add_level_vertex(piece, level, position));
                self.faces.triangles[[SIDES, TOP][level]].push(if level == 1 { [a, c, b] } else { [a, b, c] });
            }
        }
        true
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

    fn add_upright(&mut self, face: &Upright, columns: &Lists<f32>) {
        let ends = face.edge.map(|point| self.overlay.filler.points[point as usize]);
        let along = (ends[1] - ends[0]).normalize_or(Vec2::X);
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
            let column = &columns[face.edge[end] as usize];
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
