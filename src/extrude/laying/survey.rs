//! Measures the ground between stations exactly, by draping the rectangle that the profile covers there.

use super::station::{Course, Laying, Station};
use crate::error::Result;
use crate::ground::Draper;

/// Finds the foot of each station, and the least base that clears the ground.
pub fn survey(
    list: &mut [Station],
    is_closed: bool,
    laying: &Laying,
    draper: &mut Draper,
    heights: &mut Vec<f32>,
) -> Result {
    heights.clear();
    heights.extend(list.iter().map(|station| station.knot.point.y));
    let steepest = if let Course::Raised(grade) = laying.course { grade.gradient } else { f32::MAX };
    for at in 0..list.len() - 1 {
        let [from, to] = [list[at], list[at + 1]];
        let (forward, length) = (to.point() - from.point()).normalize_and_length();
        let size = from.knot.size.x.max(to.knot.size.x);
        let [left, right] = laying.span.map(|x| -forward.perp() * x * size);
        let start = from.point() - forward * from.mitre;
        let end = to.point() + forward * to.mitre;
        let rectangle = [start + left, end + left, end + right, start + right];
        draper.drape(&laying.field, &rectangle, &[[0, 1], [1, 2], [2, 3], [3, 0]])?;

        // The ground is measured from the chord, so that a steady slope asks for nothing. A landing is level.
        let slope = if from.is_landing || length == 0.0 { 0.0 } else { (to.knot.point.y - from.knot.point.y) / length };
        let chord = |run: f32| from.knot.point.y + slope * run;
        let ground = draper.patch.points.iter().zip(&draper.patch.heights);
        let gaps = ground.map(|(&point, height)| height - chord((point - from.point()).dot(forward)));
        let [lowest, highest] = gaps.fold([0.0_f32; 2], |[low, high], gap| [low.min(gap), high.max(gap)]);

        // A mitre moves each edge along the slope, and a bank lowers one edge and raises the other.
        let mitre = from.mitre.max(to.mitre);
        let bank = laying.reach() * size * libm::sinf(from.knot.roll).abs().max(libm::sinf(to.knot.roll).abs());
        let depth = slope.abs() * mitre + bank + laying.footing.unwrap_or(0.0) + laying.clearance.tolerance;
        for (station, run) in [(at, 0.0), (at + 1, length)] {
            list[station].foot = list[station].foot.min(chord(run) + lowest - depth);
            heights[station] = heights[station].max(chord(run) + highest + slope.abs().min(steepest) * mitre + bank);
        }
    }
    if is_closed {
        let last = list.len() - 1;
        list[0].foot = list[0].foot.min(list[last].foot);
        list[last].foot = list[0].foot;
    }
    Ok(())
}
