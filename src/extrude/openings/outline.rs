//! The edges round the union of a wall's holes, in its elevation.

use super::opening::MwOpeningShape;
use super::placement::Hole;
use super::ruler::{Keyed, sort_keys};
use crate::error::Result;
use crate::extrude::style::HARD_TURN_COSINE;
use crate::input;
use crate::polygon::triangulate::{Filler, Goal, Rings, Rule};
use glam::{DVec2, Vec2};

/// The cosine and sine of one step of an arch: 7.5 degrees. Its chords stray by about a five-hundredth of the radius.
const ARC_STEP: DVec2 = DVec2::new(0.991_444_861_373_810_4, 0.130_526_192_220_051_6);
/// The steps in one side of a round head, which turns by 90 degrees, and of a pointed one, which turns by 60.
const ROUND_STEPS: usize = 12;
const POINTED_STEPS: usize = 8;
/// The height of an equilateral triangle with sides of 1.
const POINTED_RISE: f64 = 0.866_025_403_784_438_6;

/// An edge of the outline that is not vertical. Its two ends are in order of run.
#[derive(Clone, Copy)]
pub struct Edge {
    pub runs: [f64; 2],
    pub heights: [f64; 2],
    /// The unit direction for shading at each end, towards greater runs.
    pub tangents: [Vec2; 2],
    /// The length that a texture has covered at each end.
    pub lengths: [f64; 2],
    /// Whether the hole is above it, as it is above a sill.
    pub is_sill: bool,
}

/// The part of an elevation that a sweep draws.
#[derive(Clone, Copy)]
pub struct View {
    pub runs: [f64; 2],
    /// A height below all of the wall, and one above.
    pub heights: [f64; 2],
    /// The run after which a loop repeats.
    pub lap: Option<f64>,
}

/// The edges, and the memory for finding them.
#[derive(Default)]
pub struct Outline {
    pub edges: Vec<Edge>,
    /// The holes in view, with a copy for each lap that shows one.
    holes: Vec<Hole>,
    order: Vec<Keyed>,
    points: Vec<DVec2>,
    filler: Filler,
    rings: Rings,
}

impl Outline {
    /// Finds the edges of the holes that are in view.
    pub fn set(&mut self, holes: &[Hole], view: View) -> Result {
        self.edges.clear();
        self.gather(holes, view);
        // Only holes that share some run can overlap, so each chain of those is united on its own.
        let mut first = 0;
        let mut reach = f64::NEG_INFINITY;
        for at in 0..self.order.len() {
            let (start, hole) = self.order[at];
            reach = reach.max(start + self.holes[hole as usize].width);
            if self.order.get(at + 1).is_none_or(|next| next.0 >= reach) {
                self.add_union(first..at + 1, view)?;
                input::shape_size(self.edges.len())?;
                first = at + 1;
            }
        }
        Ok(())
    }

    /// Visits the clockwise ring round each hole that is in view, and unites none.
    pub fn visit_rings(&mut self, holes: &[Hole], view: View, visit: &mut dyn FnMut(&[DVec2])) {
        self.gather(holes, view);
        for &(_, hole) in &self.order {
            trace(&self.holes[hole as usize], view, &mut self.points);
            visit(&self.points);
        }
    }

    /// Lists the holes in view, and orders them by where they start.
    fn gather(&mut self, holes: &[Hole], view: View) {
        self.holes.clear();
        self.order.clear();
        // A loop that is drawn through its seam runs on into a second lap, and a hole may straddle either end of that.
        let laps = if view.lap.is_some() { -1..=2 } else { 0..=0 };
        for lap in laps {
            for hole in holes.iter().filter(|hole| hole.width > 0.0 && hole.heights[1] > hole.heights[0]) {
                let middle = hole.middle + f64::from(lap) * view.lap.unwrap_or(0.0);
                let start = middle - hole.width / 2.0;
                if start < view.runs[1] && start + hole.width > view.runs[0] {
                    self.order.push((start, self.holes.len() as u32));
                    self.holes.push(Hole { middle, ..*hole });
                }
            }
        }
        sort_keys(&mut self.order);
    }

    fn add_union(&mut self, chain: std::ops::Range<usize>, view: View) -> Result {
        let Self { edges, holes, order, points, filler, rings } = self;
        if let [(_, hole)] = order[chain.clone()] {
            trace(&holes[hole as usize], view, points);
            add_edges(points, edges);
            return Ok(());
        }
        // The filler takes floats, which are finest near zero.
        let origin = DVec2::new(order[chain.start].0.max(view.runs[0]), view.heights[0]);
        filler.clear();
        for &(_, hole) in &order[chain] {
            trace(&holes[hole as usize], view, points);
            filler.add_ring(points.iter().map(|&point| (point - origin).as_vec2()));
        }
        input::shape_size(filler.points.len())?;
        filler.run(Rule::NonZero, Goal::Boundary)?;
        rings.chain(&filler.points, &filler.boundary);
        for ring in rings.iter() {
            points.clear();
            points.extend(ring.iter().map(|&point| filler.points[point as usize].as_dvec2() + origin));
            add_edges(points, edges);
        }
        Ok(())
    }
}

/// Makes `points` the clockwise ring round a hole.
fn trace(hole: &Hole, view: View, points: &mut Vec<DVec2>) {
    let [bottom, top] = hole.heights;
    let half_width = hole.width / 2.0;
    let sill = if hole.is_open[0] { bottom.min(view.heights[0]) } else { bottom };
    let head = if hole.is_open[1] { top.max(view.heights[1]) } else { top };

    // First the left half, upwards, with x counted from the middle.
    points.clear();
    let mut add = |x: f64, y: f64| points.push(DVec2::new(-half_width * x, y));
    let arc = |steps: usize| std::iter::successors(Some(DVec2::X), |&spoke| Some(ARC_STEP.rotate(spoke))).take(steps);
    match hole.shape {
        MwOpeningShape::Rectangle => [sill, head].into_iter().for_each(|y| add(1.0, y)),
        MwOpeningShape::Arch => {
            let rise = half_width.min(top - bottom);
            add(1.0, sill);
            arc(ROUND_STEPS).for_each(|spoke| add(spoke.x, top - rise * (1.0 - spoke.y)));
            add(0.0, top);
        }
        MwOpeningShape::Pointed => {
            // Each side is an arc round the foot of the other.
            let rise = (hole.width * POINTED_RISE).min(top - bottom);
            add(1.0, sill);
            arc(POINTED_STEPS).for_each(|spoke| add(2.0 * spoke.x - 1.0, top - rise * (1.0 - spoke.y / POINTED_RISE)));
            add(0.0, top);
        }
        MwOpeningShape::Round => {
            let rise = (top - bottom) / 2.0;
            arc(2 * ROUND_STEPS).for_each(|spoke| add(spoke.y, bottom + rise * (1.0 - spoke.x)));
            add(0.0, top);
        }
    }
    for at in (0..points.len()).rev() {
        if points[at].x != 0.0 {
            points.push(points[at] * DVec2::new(-1.0, 1.0));
        }
    }
    points.iter_mut().for_each(|point| point.x += hole.middle);
}

/// Adds the edges of a ring that has the hole on its right.
fn add_edges(ring: &[DVec2], edges: &mut Vec<Edge>) {
    let point = |at: usize| ring[if at < ring.len() { at } else { at % ring.len() }];
    let direction = |from: usize| (point(from + 1) - point(from)).as_vec2().normalize_or_zero();
    let mut before = direction(ring.len() - 1);
    let mut own = direction(0);
    // The length carries on round a curve. Elsewhere it is the run, as on the wall's top.
    let mut carried = None;
    for at in 0..ring.len() {
        let after = direction(at + 1);
        let [from, to] = [point(at), point(at + 1)];
        let is_smooth = [before, after].map(|neighbour| neighbour.dot(own) > HARD_TURN_COSINE);
        if from.x == to.x {
            carried = None;
        } else {
            let is_sill = to.x < from.x;
            let sense = if is_sill { -1.0 } else { 1.0 };
            let tangent =
                |is_smooth: bool, neighbour: Vec2| if is_smooth { (neighbour + own).normalize() } else { own };
            let start = carried.filter(|_| is_smooth[0]).unwrap_or(from.x);
            let end = start + from.distance(to) * f64::from(sense);
            carried = Some(end);
            let mut edge = Edge {
                runs: [from.x, to.x],
                heights: [from.y, to.y],
                tangents: [tangent(is_smooth[0], before) * sense, tangent(is_smooth[1], after) * sense],
                lengths: [start, end],
                is_sill,
            };
            if is_sill {
                [&mut edge.runs, &mut edge.heights, &mut edge.lengths].into_iter().for_each(|ends| ends.reverse());
                edge.tangents.reverse();
            }
            edges.push(edge);
        }
        before = own;
        own = after;
    }
}
