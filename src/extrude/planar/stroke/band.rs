//! Draws a graph as the band between its upper and lower envelopes, with vertices only where its outline turns.

use super::paint::{Patch, PatchVertex, Place};
use super::pen::Pen;
use super::union::Union;
use crate::polygon::envelope::{Envelopes, RoundPen, Spoke};
use crate::polygon::monotone::MonotoneFiller;
use crate::polygon::offset::MwCap;
use crate::polyline::{Piece, Pieces};
use glam::Vec2;
use std::ops::Range;

/// A cut across the soft edge of a band.
#[derive(Clone, Copy)]
struct RimSpoke {
    outer: Vec2,
    inner: Vec2,
    place: Place,
}

/// The spokes of one piece, clockwise: the upper envelope from the left, then the lower one from the right.
struct Band {
    spokes: Range<usize>,
    first_lower: usize,
}

/// The band of each piece of a graph, and the memory for finding them.
#[derive(Default)]
pub struct Bands {
    bands: Vec<Band>,
    spokes: Vec<RimSpoke>,
    envelopes: Envelopes,
    /// The distance along the line to each point of a piece, if it is needed.
    distances: Vec<f32>,
    filler: MonotoneFiller,
}

impl Bands {
    /// Finds the bands. If `needs_places`, it measures the line and returns its length.
    pub fn outline(&mut self, line: &Pieces, pen: &Pen, needs_places: bool) -> f32 {
        self.bands.clear();
        self.spokes.clear();
        let mut length = 0.0;
        for piece in line.iter() {
            let is_lone = piece.points.len() == 1;
            if is_lone && pen.lone_cap == MwCap::Butt {
                continue;
            }
            let round = RoundPen {
                outer_radius: pen.outer_radius,
                inner_radius: pen.inner_radius,
                arc: pen.arc,
                cap: pen.cap,
                tolerance: pen.tolerance,
            };
            self.envelopes.trace(piece.points, &round);
            self.distances.clear();
            if needs_places {
                self.distances.push(length);
                for leg in piece.legs(false) {
                    length += leg.length();
                    self.distances.push(length);
                }
            }
            let start = self.spokes.len();
            let Envelopes { upper, lower, .. } = &self.envelopes;
            self.spokes.extend(upper.iter().map(|spoke| locate(spoke, piece, &self.distances, 0.0)));
            self.spokes.extend(lower.iter().rev().map(|spoke| locate(spoke, piece, &self.distances, 1.0)));
            if !upper.is_empty() && !lower.is_empty() {
                self.bands.push(Band { spokes: start..self.spokes.len(), first_lower: start + upper.len() });
            }
        }
        length
    }

    /// Whether any band starts before the previous one has ended.
    pub fn may_touch(&self) -> bool {
        let x = |spoke: usize| self.spokes[spoke].outer.x;
        self.bands.windows(2).any(|pair| x(pair[1].spokes.start) < x(pair[0].first_lower))
    }

    /// Adds the outlines to a union.
    pub fn add_to(&self, union: &mut Union) {
        for band in &self.bands {
            let spokes = self.spokes[band.spokes.clone()].iter();
            union.add_outlines(
                spokes.clone().map(|spoke| (spoke.inner, spoke.place)),
                spokes.map(|spoke| (spoke.outer, spoke.place)),
            );
        }
    }

    /// Replaces a patch with the triangles of each band.
    pub fn fill(&mut self, pen: &Pen, patch: &mut Patch) {
        patch.clear();
        let spokes = &self.spokes;
        patch.vertices.extend(spokes.iter().map(|spoke| PatchVertex {
            point: spoke.inner,
            cover: 1.0,
            place: spoke.place,
        }));
        for band in &self.bands {
            let inner = |spoke: usize| (spoke as u32, spokes[spoke].inner);
            let upper = (band.spokes.start..band.first_lower).map(inner);
            self.filler.fill(upper, (band.first_lower..band.spokes.end).rev().map(inner), &mut patch.triangles);
        }
        if !pen.is_feathered() {
            return;
        }
        patch.vertices.extend(spokes.iter().map(|spoke| PatchVertex {
            point: spoke.outer,
            cover: 0.0,
            place: spoke.place,
        }));
        let to_outer = spokes.len() as u32;
        let mut count = patch.triangles.len();
        patch.triangles.resize(count + 2 * spokes.len(), [0; 3]);
        let triangles = &mut patch.triangles[..];
        for band in &self.bands {
            let mut previous = band.spokes.end - 1;
            for next in band.spokes.clone() {
                let [a, b] = [&spokes[previous], &spokes[next]];
                let [from, to] = [previous as u32, next as u32];
                // Two spokes share an end at a notch, and one of their triangles has no area. Writing both and counting
                // the others avoids a branch that noise makes unpredictable.
                triangles[count] = [from + to_outer, to + to_outer, from];
                count += usize::from((b.outer - a.outer).perp_dot(a.inner - a.outer) < 0.0);
                triangles[count] = [to + to_outer, to, from];
                count += usize::from((b.inner - b.outer).perp_dot(a.inner - b.outer) < 0.0);
                previous = next;
            }
        }
        patch.triangles.truncate(count);
    }
}

/// Finds a spoke's place on the line, if distances are given.
#[inline(always)]
fn locate(spoke: &Spoke, piece: Piece, distances: &[f32], across: f32) -> RimSpoke {
    let mut place = Place::default();
    if let Some(last) = distances.len().checked_sub(1) {
        let at = |point: usize| Place {
            source: piece.sources[point.min(last)],
            distance: distances[point.min(last)],
            across,
        };
        let before = spoke.place as usize;
        place = at(before).lerp(at(before + 1), spoke.place - before as f32);
    }
    RimSpoke { outer: spoke.outer, inner: spoke.inner, place }
}
