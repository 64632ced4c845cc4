//! Finds the land that stands in a bridge's way, as it does where the roads at its ends are cut into a hill.

use super::links::Graph;
use super::overpass::Overpass;
use crate::error::Result;
use crate::extrude::junctions::station::Station;
use crate::ground::HeightField;

/// Land that is above a deck by less than this part of the half width of its bed is left alone.
const LEEWAY: f32 = 0.02;
/// One leg is tested in at most this many parts.
const MOST_PARTS: f32 = 1024.0;

/// Visits each short part of a bridge that the ground rises through.
pub fn visit_cuttings(graph: &Graph, field: &HeightField, visit: &mut dyn FnMut([Station; 2])) -> Result {
    // A cutting must keep off the bed of the road below, and each bed is a cell wider than its road.
    let mut crossings = Vec::new();
    for overpass in graph.overpasses.iter().filter_map(|pair| Overpass::locate(graph, pair)) {
        overpass.cover(graph, overpass.half_widths() + 2.0 * field.cell_lengths()[1], 0, &mut crossings);
    }
    for link in (0..graph.links.len()).filter(|&link| graph.sense_of(link) > 0) {
        // A bed ends in a level round, which stands above a deck that falls away from it. That is not in the way.
        let slope = |leg: &[Station]| (leg[1].point.y - leg[0].point.y).abs() / (leg[1].distance - leg[0].distance);
        let steepest = graph.stations[link].windows(2).map(slope).fold(0.0, f32::max);
        for leg in graph.stations[link].windows(2) {
            let leeway = (LEEWAY + steepest) * (leg[0].half_width + field.cell_lengths()[1]);
            let (heading, run) = (leg[1].plan() - leg[0].plan()).normalize_and_length();
            let parts = libm::ceilf(run / leg[0].room()).min(MOST_PARTS);
            for part in 0..parts as u32 {
                let ends = [part, part + 1].map(|end| leg[0].towards(&leg[1], end as f32 / parts));
                let mut is_blocked = false;
                for end in &ends {
                    for side in [-1.0, 0.0, 1.0] {
                        let ground = field.height(end.plan() + heading.perp() * side * end.half_width)?;
                        is_blocked |= ground > end.point.y + leeway;
                    }
                }
                let mut own =
                    crossings.iter().filter(|crossing| crossing.link as usize == link).map(|own| own.distances);
                if is_blocked && !own.any(|[start, end]| start < ends[1].distance && ends[0].distance < end) {
                    visit(ends);
                }
            }
        }
    }
    Ok(())
}
