//! The area of each region, and a place for its label.

use super::{MwPlane, Regions, Scratch};
use crate::error::Result;
use crate::mesh::Output;
use crate::polygon::triangulate::{Filler, Goal};
use crate::polyline::nearest_on_segment;
use glam::{DVec2, Vec2};
use safer_ffi::layout::derive_ReprC;

/// How many of the largest triangles the search for a label starts from, and how many steps it then takes.
const STARTS: usize = 8;
const STEPS: usize = 12;

/// What one region measures.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwRegionMeasure {
    /// Its area in plan.
    pub area: f64,
    /// A point on its top, well inside it. Zeros if it has no area.
    pub label: [f32; 3],
}

/// Measures each selected region.
pub fn measure<'a>(
    scratch: &mut Scratch,
    regions: &Regions,
    measures: impl Into<Output<'a, MwRegionMeasure>>,
) -> Result {
    let mut measures = measures.into();
    measures.require("measures", regions.each()?.count())?;
    for (place, (number, rings)) in regions.each()?.enumerate() {
        regions.fill(scratch, rings, Goal::Both).map_err(|error| error.within("region", number))?;
        let Scratch { filler, heights, .. } = scratch;
        let area = filler.triangles.iter().map(|triangle| twice_area(corners(filler, triangle))).sum::<f64>() / 2.0;
        let label = match (label(filler), regions.style.plane) {
            (None, _) => [0.0; 3],
            (Some(label), MwPlane::Canvas) => [label.x, label.y, 0.0],
            (Some(label), MwPlane::Ground) => {
                let ground = locate(filler, label).map(|(triangle, weights)| {
                    (0..3).map(|at| weights[at] * heights[triangle[at] as usize]).sum::<f32>()
                });
                [label.x, ground.unwrap_or(heights[0]) + regions.style.lift + regions.slab_height(number)?, label.y]
            }
        };
        measures.put(place, MwRegionMeasure { area, label });
    }
    Ok(())
}

fn corners(filler: &Filler, triangle: &[u32; 3]) -> [DVec2; 3] {
    triangle.map(|corner| filler.points[corner as usize].as_dvec2())
}

fn twice_area([a, b, c]: [DVec2; 3]) -> f64 {
    (c - a).perp_dot(b - a)
}

/// The triangle that holds a point, and the point's weight on each of its corners.
fn locate(filler: &Filler, point: Vec2) -> Option<([u32; 3], [f32; 3])> {
    filler.triangles.iter().find_map(|triangle| {
        let ([a, b, c], point) = (corners(filler, triangle), point.as_dvec2());
        let parts = [[point, b, c], [a, point, c], [a, b, point]].map(twice_area);
        let whole: f64 = parts.iter().sum();
        (whole > 0.0 && parts.iter().all(|&part| part >= 0.0))
            .then(|| (*triangle, parts.map(|part| (part / whole) as f32)))
    })
}

/// Climbs away from the boundary. No step is as long as the distance to it, so the point stays inside.
fn label(filler: &Filler) -> Option<Vec2> {
    let clearance = |point: Vec2| {
        let to_edge = |edge: &[u32; 2]| {
            let [from, to] = edge.map(|end| filler.points[end as usize].extend(0.0));
            nearest_on_segment(from, to, point.extend(0.0)).distance_squared(point.extend(0.0))
        };
        (filler.boundary.iter().map(to_edge).fold(f32::MAX, f32::min).sqrt(), point)
    };
    let clearer = |a: (f32, Vec2), b: (f32, Vec2)| if b.0 > a.0 { b } else { a };
    let (mut largest, mut moment, mut total) = ([(0.0, DVec2::ZERO); STARTS], DVec2::ZERO, 0.0);
    for [a, b, c] in filler.triangles.iter().map(|triangle| corners(filler, triangle)) {
        let (area, middle) = (twice_area([a, b, c]), (a + b + c) / 3.0);
        (moment, total) = (moment + middle * area, total + area);
        if area > largest[0].0 {
            largest[0] = (area, middle);
            largest.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
    }
    let centroid = Some((moment / total).as_vec2()).filter(|&centroid| locate(filler, centroid).is_some());
    let starts = largest.iter().filter(|start| start.0 > 0.0).map(|start| start.1.as_vec2());
    let mut best = centroid.into_iter().chain(starts).map(clearance).reduce(clearer)?;
    let mut reach = 0.6;
    for _ in 0..STEPS {
        let moves = [
            Vec2::X,
            Vec2::Y,
            Vec2::NEG_X,
            Vec2::NEG_Y,
            Vec2::ONE,
            Vec2::NEG_ONE,
            Vec2::ONE.perp(),
            Vec2::NEG_ONE.perp(),
        ];
        let next = moves.into_iter().map(|step| clearance(best.1 + step * reach * best.0)).fold(best, clearer);
        reach = if next == best { reach / 2.0 } else { reach };
        best = next;
    }
    Some(best.1)
}
