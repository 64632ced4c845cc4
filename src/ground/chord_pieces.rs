//! Fills the pieces that one or two chords cut from a face, from the table of their corners.

use super::chord::Chord;
use super::events::Event;
use super::face::Side;
use super::field::HeightField;
use super::patch::Patch;
use crate::polygon::predicates::is_clockwise;
use glam::{IVec2, Vec2};
use std::hint::select_unpredictable;

/// More than the error of a triangle's doubled area in single precision, which is below 1.8e-7 of its terms.
const SIDE_ERROR: f32 = 3e-7;

/// Adds the piece of a chord that is alone on its face, and returns whether it could.
#[inline(always)]
pub fn add_chord(field: &HeightField, event: &Event, winding: i32, patch: &mut Patch) -> bool {
    let chord = event.chord.chord();
    if chord.count == 0 || winding != i32::from(chord.winding) {
        return false;
    }
    if !event.is_clear {
        return add_checked_chord(field, event, patch);
    }

    // One corner or two is unpredictable, so a second triangle is always written, and then perhaps dropped.
    let [entry, exit] = event.ends;
    let first = patch.node(field, chord.node(event.cell(), 0));
    let second = patch.node(field, chord.node(event.cell(), 1));
    let before = patch.triangles.len();
    patch.triangles.extend_from_slice(&[[entry, exit, first], [entry, first, second]]);
    if chord.count == 3 {
        let third = patch.node(field, chord.node(event.cell(), 2));
        patch.triangles.push([entry, second, third]);
    }
    patch.triangles.truncate(before + usize::from(chord.count));
    debug_assert!(
        patch.triangles[before..].iter().all(|corners| is_clockwise(corners.map(|at| patch.points[at as usize]))),
        "a chord that is clear of the nodes faces up"
    );
    true
}

/// The piece is convex, but near a node, rounding its points can turn a sliver over.
#[inline(never)]
fn add_checked_chord(field: &HeightField, event: &Event, patch: &mut Patch) -> bool {
    let mut fan = Fan::new(event.ends, patch);
    fan.add_corners(field, event.cell(), event.chord.chord());
    fan.finish()
}

/// Adds the pieces of a face that has two stretches, and returns whether it could.
#[inline(always)]
pub fn add_pair(field: &HeightField, [a, b]: [&Event; 2], winding: i32, patch: &mut Patch) -> bool {
    let [before, after] = select_unpredictable(a.ends[1] == b.ends[0], [a, b], [b, a]);
    let [entry, first_inner] = before.chord.sides();
    let [second_inner, exit] = after.chord.sides();
    let is_inside = |side: usize| side == Side::Unknown as usize;
    if !(before.ends[1] == after.ends[0] && is_inside(first_inner) && is_inside(second_inner)) {
        return add_two_chords(field, [a, b], winding, patch);
    }

    // They meet at a corner of the shape. The face is convex, so the piece is a fan round that corner.
    let chord = before.chord.leaving_by(exit);
    let is_spike = entry == exit && winding == 0;
    if chord.count == 0 || !(is_spike || winding == i32::from(chord.winding)) {
        return false;
    }
    let mut fan = Fan::new(after.ends, patch);
    if !is_spike {
        fan.add_corners(field, a.cell(), chord);
    }
    fan.add(before.ends[0]);
    fan.finish()
}

/// Two chords either cut off a piece each, or have a strip between them, where the winding number is one less.
#[inline(never)]
fn add_two_chords(field: &HeightField, [a, b]: [&Event; 2], winding: i32, patch: &mut Patch) -> bool {
    let [first, second] = [a.chord.chord(), b.chord.chord()];
    if first.count == 0 || second.count == 0 {
        return false;
    }
    let winding_if_apart = i32::from(first.winding + second.winding);
    if winding == winding_if_apart {
        let [a_ends, b_ends] = [a.ends, b.ends].map(|ends| ends.map(|end| patch.points[end as usize]));
        let are_apart =
            is_clockwise([a_ends[1], a_ends[0], b_ends[1]]) && is_clockwise([b_ends[1], b_ends[0], a_ends[1]]);
        let before = patch.triangles.len();
        let faces_up = are_apart && add_checked_chord(field, a, patch) && add_checked_chord(field, b, patch);
        if !faces_up {
            patch.triangles.truncate(before);
        }
        return faces_up;
    }
    if winding != winding_if_apart - 1 {
        return false;
    }
    let mut fan = Fan::new(a.ends, patch);
    fan.add_rim(field, a, b);
    fan.add(b.ends[0]);
    fan.add(b.ends[1]);
    fan.add_rim(field, b, a);
    fan.finish()
}

/// Triangles round one vertex, which are kept only if they all surely face up.
struct Fan<'a> {
    patch: &'a mut Patch,
    first_triangle: usize,
    hub: u32,
    hub_point: Vec2,
    /// The latest vertex on its rim, and the way there from the hub.
    last: u32,
    spoke: Vec2,
    faces_up: bool,
}

impl<'a> Fan<'a> {
    #[inline(always)]
    fn new([hub, last]: [u32; 2], patch: &'a mut Patch) -> Self {
        let hub_point = patch.points[hub as usize];
        let spoke = patch.points[last as usize] - hub_point;
        Self { first_triangle: patch.triangles.len(), patch, hub, hub_point, last, spoke, faces_up: true }
    }

    #[inline(always)]
    fn add(&mut self, vertex: u32) {
        let spoke = self.patch.points[vertex as usize] - self.hub_point;
        let left = self.spoke.x * spoke.y;
        let right = self.spoke.y * spoke.x;
        self.faces_up &= right - left > SIDE_ERROR * (left + right).abs() + f32::MIN_POSITIVE;
        self.patch.triangles.push([self.hub, self.last, vertex]);
        self.last = vertex;
        self.spoke = spoke;
    }

    #[inline(always)]
    fn add_corners(&mut self, field: &HeightField, cell: IVec2, chord: &Chord) {
        for corner in 0..usize::from(chord.count) {
            let vertex = self.patch.node(field, chord.node(cell, corner));
            self.add(vertex);
        }
    }

    /// Adds the corners between the exit of one chord and the entry of the next.
    #[inline(always)]
    fn add_rim(&mut self, field: &HeightField, last: &Event, next: &Event) {
        let [_, exit] = last.chord.sides();
        let [entry, _] = next.chord.sides();
        if exit != entry {
            self.add_corners(field, next.cell(), next.chord.leaving_by(exit));
        }
    }

    /// Returns whether it is kept.
    #[inline(always)]
    fn finish(self) -> bool {
        if !self.faces_up {
            self.patch.triangles.truncate(self.first_triangle);
        }
        self.faces_up
    }
}
