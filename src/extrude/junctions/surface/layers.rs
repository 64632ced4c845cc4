//! Finds what is solid over each triangle of a junction of walls.
//!
//! No edge of any piece crosses a triangle. So over it, each piece is all there or not at all, and the union of the
//! walls less their openings is a few *layers*, each between a lower and an upper plane.
//!
//! On a slope, walls of one height meet with their tops a little askew. At each point, levels that differ by no more
//! than the slope explains are made those of the first piece, so the tops run together with no step.

use super::lines::between;
use super::overlay::{Overlay, Piece, Role};
use crate::compact_sort::{Sorter, key_of};
use crate::ensure;
use crate::error::Result;
use crate::extrude::junctions::rules::{Rules, resolution};
use crate::limits::MW_MAX_JUNCTION_COVERS;
use crate::polygon::segment::nearest_fraction;
use crate::polygon::topology::Lists;
use crate::polygon::{Bounds, BoxIndex};
use glam::{DVec2, Vec3};

/// Levels are never drawn together by more than this part of a wall's height, so that none turns inside out.
const GREATEST_SLACK: f32 = 0.45;
/// Each piece adds this to a junction's limit on covers, so that one which is only long does not reach it.
const COVERS_PER_PIECE: usize = 256;

/// A solid prism over one triangle.
#[derive(Clone, Copy)]
pub struct Layer {
    /// The heights at the three corners of its bottom, and of its top.
    pub levels: [Vec3; 2],
    /// The piece that makes each of those faces.
    pub pieces: [u32; 2],
}

/// The levels of one piece at one point.
#[derive(Clone, Copy)]
pub struct Reading {
    piece: u32,
    pub levels: [f32; 2],
    /// Which end of the piece the point is on, if that is a mouth.
    pub mouth: Option<u8>,
}

/// The layers of a junction, and the memory for finding them.
#[derive(Default)]
pub struct Layers {
    /// The layers over each triangle, from the bottom up.
    pub stacks: Lists<Layer>,
    /// The pieces that cover each triangle, in rising order.
    pub covers: Lists<u32>,
    /// For each point, the readings of the pieces that touch it, in the same order.
    pub readings: Lists<Reading>,
    /// For each piece, how far each of its levels may be drawn to another's.
    slacks: Vec<[f32; 2]>,
    keys: Vec<u64>,
    prisms: Vec<Layer>,
    index: BoxIndex,
    sorter: Sorter,
}

fn slack_of(piece: &Piece, rules: &Rules) -> [f32; 2] {
    let leg = piece.leg();
    if piece.role == Role::Hole || leg.is_level() {
        return [0.0; 2];
    }
    let [foot, top] = leg.from.rims[0].levels;
    let slack = |rise: f32| (rise.abs() * 2.0 * leg.half_width()).min(GREATEST_SLACK * (top - foot));
    let [foot_rise, top_rise] = leg.facing(0.0).rises;
    // A buried foot must not be raised, and a step in it is not seen.
    [if rules.has_ground { 0.0 } else { slack(foot_rise) }, slack(top_rise)]
}

/// The reading of a piece at a point on one of its mouths. It is the stretch's own, and is drawn to no other.
fn read_mouth(overlay: &Overlay, number: u32, point_number: u32) -> Option<Reading> {
    let piece = &overlay.pieces[number as usize];
    let end = (0..2).find(|&end| piece.has_mouth[end] && overlay.is_on_mouth(number, end, point_number))?;
    let point = overlay.filler.points[point_number as usize];
    let rims = piece.ends[end].rims;
    let corners = overlay.corners_of(number, end);
    let t =
        corners.iter().position(|&at| at == point).map_or_else(|| nearest_fraction(corners, point), |side| side as f32);
    let levels = [0, 1].map(|level| between(rims.map(|rim| rim.levels[level]), t));
    Some(Reading { piece: number, levels, mouth: Some(end as u8) })
}

fn reading_of(readings: &[Reading], piece: u32) -> Reading {
    readings[readings.partition_point(|reading| reading.piece < piece)]
}

impl Layers {
    /// Finds the layers of an overlay that has been triangulated.
    pub fn find(&mut self, overlay: &Overlay, rules: &Rules) -> Result {
        self.slacks.clear();
        self.slacks.extend(overlay.pieces.iter().map(|piece| slack_of(piece, rules)));
        self.find_covers(overlay)?;
        self.take_readings(overlay);
        self.stacks.clear();
        for triangle in 0..overlay.filler.triangles.len() {
            self.stack(overlay, triangle);
            self.stacks.end_list();
        }
        Ok(())
    }

    /// The pieces that cover a triangle, if there is one.
    pub fn cover(&self, triangle: Option<usize>) -> &[u32] {
        triangle.map_or(&[], |triangle| &self.covers[triangle])
    }

    /// The reading of a piece at a corner of a triangle that it covers.
    pub fn reading(&self, point: u32, piece: u32) -> Reading {
        reading_of(&self.readings[point as usize], piece)
    }

    pub fn is_on_any_mouth(&self, point: u32) -> bool {
        self.readings[point as usize].iter().any(|reading| reading.mouth.is_some())
    }

    fn find_covers(&mut self, overlay: &Overlay) -> Result {
        let most = MW_MAX_JUNCTION_COVERS as usize + COVERS_PER_PIECE * overlay.pieces.len();
        self.index.build((0..overlay.pieces.len()).map(|piece| (piece as u32, overlay.bounds(piece))));
        self.covers.clear();
        for corners in &overlay.filler.triangles {
            let corners = corners.map(|corner| overlay.filler.points[corner as usize].as_dvec2());
            let middle = corners.into_iter().sum::<DVec2>() / 3.0;
            self.index.meeting(Bounds::of([middle.as_vec2()]), &mut |piece| {
                if overlay.covers(piece, middle) {
                    self.covers.items.push(piece as u32);
                }
            });
            let start = self.covers.open_start();
            let cover = &mut self.covers.items[start..];
            if !cover.is_sorted() {
                self.sorter.sort(cover, |&piece| piece.into());
            }
            self.covers.end_list();
            let is_within = self.covers.items.len() <= most;
            ensure!(is_within, LimitExceeded, "too many walls overlap at one junction. Is the width too great?");
        }
        Ok(())
    }

    fn take_readings(&mut self, overlay: &Overlay) {
        let Self { readings, keys, slacks, .. } = self;
        keys.clear();
        for (corners, cover) in overlay.filler.triangles.iter().zip(self.covers.iter()) {
            for &piece in cover {
                keys.extend(corners.map(|corner| u64::from(corner) << 32 | u64::from(piece)));
            }
        }
        keys.sort_unstable();
        keys.dedup();

        readings.clear();
        let mut waiting = keys.iter().peekable();
        for (point, &position) in (0..).zip(&overlay.filler.points) {
            let start = readings.items.len();
            while let Some(&key) = waiting.next_if(|&&key| (key >> 32) as u32 == point) {
                let piece = key as u32;
                if let Some(reading) = read_mouth(overlay, piece, point) {
                    readings.items.push(reading);
                    continue;
                }
                let mut levels = overlay.pieces[piece as usize].leg().levels_at(position);
                let is_hole = overlay.pieces[piece as usize].role == Role::Hole;
                let rounding = overlay.resolution + resolution(levels[0].abs().max(levels[1].abs()));
                for (level, height) in levels.iter_mut().enumerate() {
                    let near = readings.items[start..].iter().find_map(|other| {
                        let slack = slacks[piece as usize][level].max(slacks[other.piece as usize][level]);
                        let reach = if is_hole { rounding } else { rounding + slack };
                        Some(other.levels[level]).filter(|other| (other - *height).abs() <= reach)
                    });
                    *height = near.unwrap_or(*height);
                }
                readings.items.push(Reading { piece, levels, mouth: None });
            }
            readings.end_list();
        }
    }

    /// Adds the layers over one triangle.
    fn stack(&mut self, overlay: &Overlay, triangle: usize) {
        let Self { stacks, covers, readings, prisms, sorter, .. } = self;
        let corners = overlay.filler.triangles[triangle];
        let prism = |piece: u32| {
            let [a, b, c] = corners.map(|corner| reading_of(&readings[corner as usize], piece).levels);
            Layer { levels: [0, 1].map(|level| Vec3::new(a[level], b[level], c[level])), pieces: [piece; 2] }
        };
        let is_hole = |piece: &u32| overlay.pieces[*piece as usize].role == Role::Hole;
        // Whether the plane `upper` is, on the whole, above `lower`.
        let is_above =
            |upper: Vec3, lower: Vec3| (upper - lower).element_sum() > 3.0 * resolution(upper.abs().max_element());

        let is_at_mouth = |corner: usize| {
            let readings = &readings[corners[corner] as usize];
            covers[triangle].iter().any(|&piece| reading_of(readings, piece).mouth.is_some())
        };
        let are_apart = |upper: &Layer, lower: &Layer| {
            let [bottom, top] = [upper.levels[0], lower.levels[1]];
            let has_gap =
                |corner: usize| bottom[corner] > top[corner] || lower.levels[0][corner] > upper.levels[1][corner];
            (is_above(bottom, top) && bottom.cmpge(top).all())
                || (0..3).any(|corner| has_gap(corner) && is_at_mouth(corner))
        };

        // 1. Unite the walls, from the bottom up. Two that meet at any corner are one, unless that would change a mouth.
        prisms.clear();
        prisms.extend(covers[triangle].iter().filter(|piece| !is_hole(piece)).map(|&piece| prism(piece)));
        if !prisms.is_sorted_by_key(|prism| prism.levels[0].element_sum()) {
            sorter.sort(prisms, |prism| key_of(0, prism.levels[0].element_sum()));
        }
        let start = stacks.items.len();
        for prism in prisms.iter() {
            match stacks.items[start..].last_mut() {
                Some(layer) if !are_apart(prism, layer) => {
                    if is_above(prism.levels[1], layer.levels[1]) {
                        layer.pieces[1] = prism.pieces[1];
                    }
                    layer.levels = [layer.levels[0].min(prism.levels[0]), layer.levels[1].max(prism.levels[1])];
                }
                _ => stacks.items.push(*prism),
            }
        }

        // 2. Take out each opening, which leaves what is under its sill and over its head.
        for hole in covers[triangle].iter().filter(|piece| is_hole(piece)).map(|&piece| prism(piece)) {
            prisms.clear();
            prisms.extend(stacks.items.drain(start..));
            for &layer in prisms.iter() {
                let [bottom, top] = layer.levels;
                if !is_above(hole.levels[1], bottom) || !is_above(top, hole.levels[0]) {
                    stacks.items.push(layer);
                    continue;
                }
                let [sill, head] = hole.levels.map(|level| level.max(bottom).min(top));
                if is_above(sill, bottom) {
                    stacks.items.push(Layer { levels: [bottom, sill], pieces: [layer.pieces[0], hole.pieces[0]] });
                }
                if is_above(top, head) {
                    stacks.items.push(Layer { levels: [head, top], pieces: [hole.pieces[1], layer.pieces[1]] });
                }
            }
        }
    }
}
