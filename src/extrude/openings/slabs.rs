//! Cuts a wall's elevation into slabs, and finds the bands of wall that are left in each.
//!
//! There is a station at each cross-section, at each corner of the outline, and wherever an edge of the outline passes
//! a level of the profile, as an arch does where it breaks through the top. So within a slab, no line of a band crosses
//! another, nor a level of the profile, and the band has the same faces from end to end.

use super::outline::Edge;
use super::ruler::{Keyed, Ruler, lerp, sort_keys};
use super::slices::Slices;
use crate::error::Result;
use crate::input;
use std::ops::Range;

/// A distance, which is a float, is rounded by less than this part of itself.
const DISTANCE_ROUNDING: f64 = 4.0 * f32::EPSILON as f64;
/// The number of no edge.
const NO_EDGE: u32 = u32::MAX;

/// The lower or upper side of a band.
#[derive(Clone, Copy)]
pub struct Line {
    /// Its level at the slab's start, and at its end.
    pub levels: [f32; 2],
    /// The edge of the outline that it lies on, unless it is the wall's own foot or top.
    pub edge: u32,
}

/// A stretch of solid wall between two lines.
#[derive(Clone, Copy)]
pub struct Band {
    pub lower: Line,
    pub upper: Line,
}

/// The wall between two stations.
#[derive(Clone)]
pub struct Slab {
    /// It lies between this cross-section and the next, from one fraction of the way to another.
    pub section: usize,
    pub fractions: [f64; 2],
    /// Its part of `Slabs::bands`, from the foot upwards.
    pub bands: Range<usize>,
    /// Whether no opening touches it.
    pub is_whole: bool,
}

/// The slabs of one wall, in order, and the memory for finding them.
#[derive(Default)]
pub struct Slabs {
    pub list: Vec<Slab>,
    bands: Vec<Band>,
    /// The run of each end of each edge, with twice the edge's number, plus one for its far end.
    events: Vec<Keyed>,
    /// The edges that span the present slab, with their heights in its middle.
    active: Vec<Keyed>,
    /// The fractions at which they pass levels of the profile.
    crossings: Vec<Keyed>,
}

/// What slabs are made from.
#[derive(Clone, Copy)]
pub struct Elevation<'a> {
    pub ruler: &'a Ruler,
    pub slices: &'a Slices,
    pub is_closed: bool,
}

impl Edge {
    /// How far along it a run is, from 0 to 1.
    pub fn fraction(&self, run: f64) -> f64 {
        ((run - self.runs[0]) / (self.runs[1] - self.runs[0])).clamp(0.0, 1.0)
    }

    fn height_at(&self, run: f64) -> f64 {
        if self.heights[0] == self.heights[1] { self.heights[0] } else { lerp(self.heights, self.fraction(run)) }
    }
}

/// The wall between two cross-sections.
struct Leg {
    section: usize,
    runs: [f64; 2],
    bases: [f64; 2],
    sizes: [f64; 2],
}

impl Leg {
    /// How far an edge is above the path, a fraction `t` of the way along.
    fn rise(&self, edge: &Edge, t: f64) -> f64 {
        edge.height_at(lerp(self.runs, t)) - lerp(self.bases, t)
    }

    fn levels(&self, edge: &Edge, fractions: [f64; 2], slices: &Slices) -> [f32; 2] {
        fractions.map(|t| slices.snapped((self.rise(edge, t) / lerp(self.sizes, t)) as f32))
    }
}

impl Slabs {
    pub fn bands(&self, slab: &Slab) -> &[Band] {
        &self.bands[slab.bands.clone()]
    }

    /// Finds the slabs. It moves the ends of the edges onto their stations.
    pub fn set(&mut self, elevation: Elevation, edges: &mut [Edge]) -> Result {
        let ruler = elevation.ruler;
        self.list.clear();
        self.bands.clear();
        self.active.clear();
        self.list_events(elevation, edges);

        let mut next_event = 0;
        // The cross-sections of a join all have one run. What happens at that run happens halfway through them.
        let mut halfway = 0;
        for section in 0..ruler.runs.len() - 1 {
            let runs = [ruler.runs[section], ruler.runs[section + 1]];
            if section == 0 || ruler.runs[section - 1] < runs[0] {
                halfway = section + ruler.runs[section..].iter().take_while(|&&run| run == runs[0]).count() / 2;
            }
            let [from, to] = [&ruler.sections[section], &ruler.sections[section + 1]];
            if to.link < 0.5 {
                continue;
            }
            let bases = [from, to].map(|section| ruler.base(section).into());
            let leg = Leg { section, runs, bases, sizes: [from.size.y.into(), to.size.y.into()] };
            let takes_its_run = runs[1] > runs[0] || section >= halfway;
            let fraction = |run: f64| (run - runs[0]) / (runs[1] - runs[0]);

            let mut run = runs[0];
            let mut start = 0.0;
            loop {
                let is_reached = |event: &&Keyed| event.0 < run || (event.0 == run && takes_its_run);
                while let Some(&(_, end)) = self.events.get(next_event).filter(is_reached) {
                    self.pass(end);
                    next_event += 1;
                }
                let stop = self.events.get(next_event).map(|event| event.0).filter(|&stop| stop < runs[1]);
                let end = stop.map_or(1.0, fraction);
                if self.active.is_empty() {
                    self.add_whole(section, [start, end], elevation.slices);
                } else {
                    self.add_cut(&leg, [start, end], elevation, edges)?;
                }
                let Some(stop) = stop else { break };
                run = stop;
                start = end;
            }
        }
        Ok(())
    }

    /// Orders the ends of the edges, and welds each to a cross-section or an earlier end that is near enough.
    fn list_events(&mut self, elevation: Elevation, edges: &mut [Edge]) {
        let Elevation { ruler, slices, .. } = elevation;
        let [_, last] = ruler.ends();
        let tolerance = |run: f64| f64::from(slices.tolerance).max(run.abs().min(last) * DISTANCE_ROUNDING);
        self.events.clear();
        self.events.extend(edges.iter().flat_map(|edge| edge.runs).zip(0..));
        sort_keys(&mut self.events);

        let mut section = 0;
        let mut previous = f64::NEG_INFINITY;
        for (run, end) in &mut self.events {
            let tolerance = tolerance(*run);
            while ruler.runs.get(section).is_some_and(|&own| own < *run - tolerance) {
                section += 1;
            }
            if let Some(&own) = ruler.runs.get(section).filter(|&&own| own <= *run + tolerance) {
                *run = own;
            }
            if *run - previous <= tolerance {
                *run = previous;
            }
            previous = *run;
            edges[*end as usize / 2].runs[*end as usize % 2] = *run;
        }
    }

    /// Passes one end of an edge.
    fn pass(&mut self, end: u32) {
        if end.is_multiple_of(2) {
            self.active.push((0.0, end / 2));
        } else {
            self.active.retain(|&(_, edge)| edge != end / 2);
        }
    }

    fn add_whole(&mut self, section: usize, fractions: [f64; 2], slices: &Slices) {
        match self.list.last_mut() {
            Some(last) if last.is_whole && last.section == section => last.fractions[1] = fractions[1],
            Some(last) if last.is_whole => {
                let bands = last.bands.clone();
                self.list.push(Slab { section, fractions, bands, is_whole: true });
            }
            _ => {
                let [lower, upper] = slices.range().map(|level| Line { levels: [level; 2], edge: NO_EDGE });
                self.bands.push(Band { lower, upper });
                self.list.push(Slab {
                    section,
                    fractions,
                    bands: self.bands.len() - 1..self.bands.len(),
                    is_whole: true,
                });
            }
        }
    }

    /// Adds the slabs of a part of a leg that the active edges span.
    fn add_cut(&mut self, leg: &Leg, fractions: [f64; 2], elevation: Elevation, edges: &[Edge]) -> Result {
        let slices = elevation.slices;
        self.crossings.clear();
        for (height, edge) in &mut self.active {
            let edge = &edges[*edge as usize];
            *height = leg.rise(edge, lerp(fractions, 0.5));
            for &level in slices.levels_between(leg.levels(edge, fractions, slices)) {
                let [start, end] = fractions.map(|t| leg.rise(edge, t) - f64::from(level) * lerp(leg.sizes, t));
                self.crossings.push((lerp(fractions, start / (start - end)), 0));
            }
        }
        sort_keys(&mut self.active);
        sort_keys(&mut self.crossings);

        let mut start = fractions[0];
        for crossing in 0..self.crossings.len() {
            let end = self.crossings[crossing].0;
            if start < end && end < fractions[1] {
                self.add_bands(leg, [start, end], elevation, edges)?;
                start = end;
            }
        }
        self.add_bands(leg, [start, fractions[1]], elevation, edges)
    }

    /// Adds one slab, by going up through the active edges.
    fn add_bands(&mut self, leg: &Leg, fractions: [f64; 2], elevation: Elevation, edges: &[Edge]) -> Result {
        let slices = elevation.slices;
        let [foot, top] = slices.range().map(|level| Line { levels: [level; 2], edge: NO_EDGE });
        let first = self.bands.len();
        let before = self.list.last().map_or(0..0, |slab| slab.bands.clone());
        let is_at_seam = elevation.is_closed && leg.section + 2 == elevation.ruler.runs.len() && fractions[1] == 1.0;
        let after = self.list.first().filter(|_| is_at_seam).map_or(0..0, |slab| slab.bands.clone());

        // The last line that was passed, and how many holes cover the wall above it.
        let mut below = foot;
        let mut depth = 0;
        for at in 0..self.active.len() {
            let number = self.active[at].1;
            let edge = &edges[number as usize];
            depth += if edge.is_sill { 1 } else { -1 };
            if depth != i32::from(edge.is_sill) {
                continue;
            }
            let mut levels =
                leg.levels(edge, fractions, slices).map(|level| level.max(foot.levels[0]).min(top.levels[0]));
            for (end, neighbours) in [before.clone(), after.clone()].into_iter().enumerate() {
                let level = welded(levels[end], &self.bands[neighbours], 1 - end, slices.tolerance);
                levels[end] = if level - below.levels[end] < slices.tolerance { below.levels[end] } else { level };
            }
            let line = Line { levels, edge: number };
            if edge.is_sill {
                self.add_band(first, Band { lower: below, upper: line });
            }
            below = line;
        }
        debug_assert_eq!(depth, 0, "each hole has a line below it and one above");
        self.add_band(first, Band { lower: below, upper: top });

        if matches!(self.bands[first..], [band] if band.lower.levels == foot.levels && band.upper.levels == top.levels)
        {
            self.bands.pop();
            self.add_whole(leg.section, fractions, slices);
        } else {
            self.list.push(Slab { section: leg.section, fractions, bands: first..self.bands.len(), is_whole: false });
        }
        input::shape_size(self.bands.len().max(self.list.len()))
    }

    /// Adds a band above those from `first` on, unless it is empty. If it touches the last, they become one.
    fn add_band(&mut self, first: usize, band: Band) {
        match self.bands[first..].last_mut() {
            _ if band.lower.levels == band.upper.levels => {}
            Some(last) if last.upper.levels == band.lower.levels => last.upper = band.upper,
            _ => self.bands.push(band),
        }
    }
}

/// A level, or one that is within the tolerance of it at one end of some bands.
fn welded(level: f32, bands: &[Band], end: usize, tolerance: f32) -> f32 {
    let nearest = bands.get(bands.partition_point(|band| band.upper.levels[end] <= level - tolerance));
    let mut levels = nearest.into_iter().flat_map(|band| [band.lower.levels[end], band.upper.levels[end]]);
    levels.find(|other| (other - level).abs() < tolerance).unwrap_or(level)
}
