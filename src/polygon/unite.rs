//! Unites rings that overlap, so that the even-odd rule fills what the non-zero rule would.

use super::signed_area;
use super::triangulate::{Filler, Goal, Rings, Rule};
use crate::error::Result;
use crate::input;
use glam::Vec2;

/// Two areas of the same float points differ by less than this share, when only the order of adding differs.
const SAME_AREA: f64 = 1e-11;

/// The memory for uniting.
#[derive(Default)]
pub struct Uniter {
    filler: Filler,
    outline: Rings,
    heights: Vec<f32>,
}

impl Uniter {
    /// Replaces rings of x, height and z by the outline of all that they wind round. Rings that cover nothing twice
    /// are left exactly as they are, so that they still share their points with their neighbours.
    pub fn unite(&mut self, rings: &mut Vec<Vec<[f32; 3]>>) -> Result {
        let Self { filler, outline, heights } = self;
        filler.clear();
        heights.clear();
        input::shape_size(rings.iter().map(Vec::len).sum())?;
        let mut wound_area = 0.0;
        for ring in rings.iter() {
            input::elements("point", ring)?;
            let plan = ring.iter().map(|&[x, _, z]| Vec2::new(x, z));
            wound_area += signed_area(plan.clone().map(|point| point.as_dvec2()));
            filler.add_ring(plan);
            heights.extend(ring.iter().map(|point| point[1]));
        }
        filler.run(Rule::NonZero, Goal::Boundary)?;
        outline.chain(&filler.points, &filler.boundary);

        // Adding the rings' own areas counts an overlap twice, and the outline counts it once.
        let area_of = |ring: &[u32]| signed_area(ring.iter().map(|&point| filler.points[point as usize].as_dvec2()));
        let covered_area = outline.iter().map(area_of).sum::<f64>().abs();
        if (wound_area.abs() - covered_area).abs() <= SAME_AREA * covered_area {
            return Ok(());
        }
        filler.interpolate(heights, |from, to, t| from + (to - from) * t);
        let point_at = |&point: &u32| {
            let plan = filler.points[point as usize];
            [plan.x, heights[point as usize], plan.y]
        };
        *rings = outline.iter().map(|ring| ring.iter().map(point_at).collect()).collect();
        Ok(())
    }
}
