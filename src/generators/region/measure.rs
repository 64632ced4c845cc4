//! The area of each region, and a place for its label.

use super::regions::Regions;
use super::relief::is_uneven;
use super::scratch::Scratch;
use super::shape::Shape;
use super::style::MwPlane;
use crate::error::Result;
use crate::mesh::Output;
use crate::polygon::signed_area;
use crate::polygon::triangulate::Goal;
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;

/// What one region measures.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwRegionMeasure {
    /// Its area in plan.
    pub area: f64,
    /// A point on its top, about as far from its edge as any. Zeros if it has no area.
    pub label: [f32; 3],
}

/// Measures each selected region.
pub fn measure<'a>(
    scratch: &mut Scratch,
    regions: &Regions,
    measures: impl Into<Output<'a, MwRegionMeasure>>,
) -> Result {
    let Scratch { shape, labels, relief, .. } = scratch;
    let style = &regions.style;
    let (rings, selected) = regions.checked()?;
    let mut measures = measures.into();
    measures.require("measures", selected.len())?;
    let on_ground = style.on_ground(regions.ground)?;
    for (place, region) in selected.enumerate() {
        shape.load(rings, region, style, Goal::Both).map_err(|error| error.within("region", region))?;
        if on_ground.is_none() && is_uneven(&shape.heights) {
            relief.flipper.make_delaunay(&shape.filler.points, &mut shape.filler.triangles);
        }
        let filler = &shape.filler;
        let corners = |triangle: &[u32; 3]| triangle.map(|corner| filler.points[corner as usize].as_dvec2());
        // The triangles are clockwise, so their signed areas are negative.
        let area = filler.triangles.iter().fold(0.0, |area, triangle| area - signed_area(corners(triangle)));
        let label = match (labels.find(filler), style.plane) {
            (None, _) => [0.0; 3],
            (Some(label), MwPlane::Canvas) => [label.x, label.y, 0.0],
            (Some(label), MwPlane::Ground) => {
                let underside = match &on_ground {
                    Some((field, clearance)) => field.height(label)? + clearance.lift,
                    None => height_at(shape, label).unwrap_or(shape.heights[0]) + style.lift,
                };
                [label.x, underside + style.slab_height(regions.heights, region)?, label.y]
            }
        };
        measures.put(place, MwRegionMeasure { area, label });
    }
    Ok(())
}

/// The height of the triangle that holds a point, by barycentric weights.
fn height_at(shape: &Shape, point: Vec2) -> Option<f32> {
    let point = point.as_dvec2();
    shape.filler.triangles.iter().find_map(|triangle| {
        let [a, b, c] = triangle.map(|corner| shape.filler.points[corner as usize].as_dvec2());
        let weights = [[point, b, c], [a, point, c], [a, b, point]].map(|part| -signed_area(part));
        let whole: f64 = weights.iter().sum();
        let weighted = |corner: usize| (weights[corner] / whole) as f32 * shape.heights[triangle[corner] as usize];
        (whole > 0.0 && weights.iter().all(|&weight| weight >= 0.0)).then(|| (0..3).map(weighted).sum())
    })
}
