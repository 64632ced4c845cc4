//! Evenly spaced lines, by Jobard and Lefer's method, in 2D and 3D.
//!
//! A new seed lies one spacing to the side of a placed line, and no nearer than that to any other. Its line runs until
//! it comes within half a spacing of one:
//!
//! ```text
//! ----------------------------------------   a placed line
//!           | spacing            __..--x     the new line ends here, crowded
//!    ------seed---------....--''
//! ```
//!
//! The method places one line at a time. To fill the SIMD lanes, a seed is drawn from each of several *fronts*, which
//! are sides of placed lines. Their lines are traced together, and then trimmed and placed one by one. When the fronts
//! run out, a lattice is searched for parts of the field that no line has reached.

use super::grid::Field;
use super::integrate::{Integrator, Start};
use super::lines::{Half, Halves, MwLineEnd, TracedLines};
use super::occupancy::{Mark, Occupancy};
use super::spacing::Spacing;
use super::style::MwTraceStyle;
use crate::error::Result;
use glam::{UVec3, Vec3};
use std::ops::Range;

/// The seeds that are traced together.
const BATCH: usize = 16;
/// The rest of these are shares of the spacing. A line ends this near another.
const CROWDED: f32 = 0.5;
/// A seed needs this much room. It is under 1 so that the line which the seed came from does not refuse it.
const SEED_ROOM: f32 = 0.95;
/// A line leaves a mark when it has run this far from the last. No step is longer.
const MARK_GAP: f32 = 0.25;
/// A step of a whole gap can come out this share shorter, since it is a chord.
const STEP_ROUNDING: f32 = 0.01;
/// Two marks of one line crowd each other only if they are this far apart along it.
const OWN_NEIGHBOURHOOD: f32 = 1.5;
/// A line that is shorter would read as a speck, and is dropped.
const SHORTEST_LINE: f32 = 2.0;
/// A front tries a seed at every this many marks.
const MARKS_PER_SEED: usize = 2;

/// One side of a placed line, and the marks that it has still to try a seed beside.
struct Front {
    marks: Range<usize>,
    side: usize,
}

/// The memory that placing reuses.
#[derive(Default)]
pub struct Placer {
    occupancy: Occupancy,
    fronts: std::collections::VecDeque<Front>,
    seeds: Vec<[f32; 3]>,
    starts: Vec<Start>,
    batch: Vec<Halves>,
}

impl Placer {
    /// Places every line, and adds those whose numbers are in `wanted`.
    pub fn place(
        &mut self,
        field: Field,
        style: MwTraceStyle,
        spacing: Spacing,
        wanted: Range<usize>,
        lines: &mut TracedLines,
    ) -> Result {
        let integrator =
            Integrator::new(field, MwTraceStyle { step: style.step.min(MARK_GAP * spacing.distance), ..style });
        let sides = if field.flat_axis().is_some() { 2 } else { 4 };
        // Short lines that were asked for, or that are all a small field has room for, are not specks.
        let shortest =
            (SHORTEST_LINE * spacing.distance).min(0.5 * style.length).min(0.25 * field.extent().max_element());
        self.occupancy.reset(field.bounds(), spacing)?;
        self.fronts.clear();

        let mut lattice = lattice(field.bounds(), self.occupancy.size());
        let mut placed = 0;
        while placed < wanted.end {
            // 1. Draw seeds.
            self.draw_from_fronts(&integrator, field.flat_axis(), spacing);
            if self.seeds.is_empty() {
                let Some(seed) = lattice.find(|&seed| has_room(&self.occupancy, seed)) else { break };
                self.seeds.push(seed.into());
            }

            // 2. Trace them among the lines that were placed before.
            let is_crowded = |point| self.occupancy.is_near(point, CROWDED, |_, _| true);
            integrator.run(&self.seeds, &mut self.starts, &mut self.batch, Some(&is_crowded));

            // 3. Place each one that the batch's earlier lines have left room for.
            for halves in &mut self.batch[..self.seeds.len()] {
                let Some(marks) = trim_and_mark(&mut self.occupancy, halves, spacing, shortest) else { continue };
                self.fronts.extend((0..sides).map(|side| Front { marks: marks.clone(), side }));
                if wanted.contains(&placed) {
                    lines.push(halves)?;
                }
                placed += 1;
            }
        }
        Ok(())
    }

    /// Takes the next seed that has room from each of the oldest fronts, and drops those that have none left.
    fn draw_from_fronts(&mut self, integrator: &Integrator, flat_axis: Option<usize>, spacing: Spacing) {
        self.seeds.clear();
        while self.seeds.len() < BATCH
            && let Some(front) = self.fronts.get_mut(self.seeds.len())
        {
            let mut found = None;
            while found.is_none() && front.marks.len() >= 2 {
                let here = self.occupancy.position(front.marks.start);
                let ahead = self.occupancy.position(front.marks.start + 1) - here;
                front.marks.start += MARKS_PER_SEED;
                let side = sideways(ahead * spacing.stretch, flat_axis, front.side);
                let beside = side.map(|side| here + side * spacing.distance / spacing.stretch);
                found = beside.and_then(|seed| integrator.place(seed));
                found = found.filter(|&seed| has_room(&self.occupancy, seed));
            }
            match found {
                Some(seed) => self.seeds.push(seed.into()),
                None => drop(self.fronts.remove(self.seeds.len())),
            }
        }
    }
}

fn has_room(occupancy: &Occupancy, seed: Vec3) -> bool {
    !occupancy.is_near(seed, SEED_ROOM, |_, _| true)
}

/// One of the two unit vectors that are square to a line in 2D, or of four in 3D.
fn sideways(ahead: Vec3, flat_axis: Option<usize>, side: usize) -> Option<Vec3> {
    let ahead = ahead.try_normalize()?;
    let across = match flat_axis {
        Some(axis) => ahead.cross(Vec3::AXES[axis]),
        None => {
            // One of the two is as near to an axis as it can be, so that seeds beside a level line stay level with it.
            let first = ahead.cross(Vec3::AXES[ahead.abs().min_position()]).normalize();
            [first, ahead.cross(first)][side / 2]
        }
    };
    Some(if side.is_multiple_of(2) { across } else { -across })
}

/// The middles of a box's cells, starting from the one in the middle of the box.
fn lattice([min, max]: [Vec3; 2], size: UVec3) -> impl Iterator<Item = Vec3> {
    (0..size.element_product()).map(move |number| {
        let counted = UVec3::new(number, number / size.x, number / (size.x * size.y));
        let cell = (counted + size / 2) % size;
        min + (max - min) * (cell.as_vec3() + 0.5) / size.as_vec3()
    })
}

/// Cuts a line where it is crowded, and adds its marks. Returns their numbers, or `None` if the line is dropped.
fn trim_and_mark(
    occupancy: &mut Occupancy,
    halves: &mut Halves,
    spacing: Spacing,
    shortest: f32,
) -> Option<Range<usize>> {
    let [upstream, downstream] = halves;
    let seed = downstream.samples.first()?.position.into();
    if !has_room(occupancy, seed) {
        return None;
    }
    let first_mark = occupancy.mark_count();
    occupancy.add(Mark { position: seed, along: 0.0 });
    let mut length = trim_half(occupancy, downstream, first_mark, spacing, 1.0);
    if !downstream.is_loop() {
        length += trim_half(occupancy, upstream, first_mark, spacing, -1.0);
    }
    if length < shortest {
        occupancy.truncate(first_mark);
        return None;
    }
    Some(first_mark..occupancy.mark_count())
}

/// Returns the length that is left. The line's own marks start at `first_mark`.
fn trim_half(occupancy: &mut Occupancy, half: &mut Half, first_mark: usize, spacing: Spacing, sign: f32) -> f32 {
    // A loop must be allowed to meet its own start, unless the other half has set off along it already.
    let avoids_itself = !half.is_loop() || occupancy.mark_count() > first_mark + 1;
    let mut length = 0.0;
    let mut marked_length = 0.0;
    let mut marked_samples = 1;
    for at in 1..half.samples.len() {
        let position = Vec3::from(half.samples[at].position);
        length += spacing.measure(position - Vec3::from(half.samples[at - 1].position));
        if length - marked_length < (1.0 - STEP_ROUNDING) * MARK_GAP * spacing.distance && at + 1 < half.samples.len() {
            continue;
        }
        let along = sign * length;
        let counts = |number: usize, mark: &Mark| {
            number < first_mark || (avoids_itself && (mark.along - along).abs() > OWN_NEIGHBOURHOOD * spacing.distance)
        };
        if occupancy.is_near(position, CROWDED, counts) {
            half.samples.truncate(marked_samples);
            half.end = MwLineEnd::Crowded;
            break;
        }
        occupancy.add(Mark { position, along });
        marked_length = length;
        marked_samples = at + 1;
    }
    marked_length
}
