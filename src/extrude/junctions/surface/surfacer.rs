//! Makes the faces of some stretches and junctions, and brings roads to their ground.

use super::faces::{Faces, SKIRTS, Vertex, raised};
use super::overlay::Overlay;
use super::paving::Paver;
use super::solid::Mason;
use super::strip::add_stretch;
use crate::error::Result;
use crate::extrude::junctions::plan::PartStore;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::tools::refill;
use crate::ground::{Clearance, Draper, HeightField, Sheet};
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3Swizzles};

/// How roads meet a ground.
#[derive(Clone, Copy)]
pub struct Footing<'a> {
    /// The ground.
    pub field: HeightField<'a>,
    /// The lift, and the error that is allowed.
    pub clearance: Clearance,
    /// How far the skirts of graded roads go below the ground. With none, the roads are tracks, and are draped on it.
    pub skirt_depth: Option<f32>,
}

/// The memory for making faces.
#[derive(Default)]
pub struct Surfacer {
    /// The result.
    pub faces: Faces,
    overlay: Overlay,
    paver: Paver,
    mason: Mason,
    /// Tracks before they are draped.
    level: Faces,
    points: Vec<Vec2>,
    draper: Draper,
    sheet: Sheet,
}

impl Surfacer {
    /// Starts on a ground. The builds that follow must pass the same one.
    pub fn begin(&mut self, footing: &Footing) {
        self.draper.begin(&footing.field, footing.clearance.tolerance);
    }

    /// Replaces the faces.
    pub fn build(&mut self, parts: &PartStore, rules: &Rules, footing: Option<&Footing>) -> Result {
        let Self { faces, overlay, .. } = self;
        faces.clear();
        let floor = |point: Vec2| match footing {
            Some(Footing { field, clearance, skirt_depth: Some(_) }) => Ok(field.height(point)? + clearance.lift),
            _ => Ok(f32::MIN),
        };
        for part in parts.parts() {
            if !part.is_junction {
                add_stretch(&part, rules, faces);
                continue;
            }
            overlay.load(&part);
            match rules.is_road {
                true => self.paver.pave(overlay, rules, &floor, faces)?,
                false => self.mason.build(&part, overlay, rules, faces)?,
            }
        }
        match footing.map(|footing| (footing, footing.skirt_depth)) {
            Some((footing, Some(depth))) => self.add_skirts(footing, depth, rules)?,
            Some((footing, None)) => return self.drape(footing),
            None => {}
        }
        self.faces.shade_folds();
        Ok(())
    }

    /// Hangs an upright face from each edge of the roads, down into the ground.
    fn add_skirts(&mut self, footing: &Footing, depth: f32, rules: &Rules) -> Result {
        let Self { faces, draper, .. } = self;
        for at in 0..faces.edges.len() {
            let ends = faces.edges[at].map(|vertex| faces.vertices[vertex as usize]);
            let plan = ends.map(|end| end.position.xz());
            let Some(along) = (plan[1] - plan[0]).try_normalize() else { continue };
            draper.drape_edge(&footing.field, plan)?;
            let lowest =
                draper.patch.heights.iter().copied().chain(ends.map(|end| end.position.y)).fold(f32::MAX, f32::min);
            let foot = lowest - depth - footing.clearance.tolerance;
            let corners =
                [(0, foot), (1, foot), (1, ends[1].position.y), (0, ends[0].position.y)].map(|(end, height)| {
                    // The texture is projected along the nearer axis, so it carries on from edge to edge.
                    let axis = if along.x.abs() > along.y.abs() {
                        Vec2::X * along.x.signum()
                    } else {
                        Vec2::Y * along.y.signum()
                    };
                    let uv = Vec2::new(-plan[end].dot(axis) / rules.uv_size.y, height / rules.uv_height);
                    Vertex::upright(raised(plan[end], height), along, uv, ends[end].color)
                });
            let first = faces.add(corners);
            faces.add_quad(SKIRTS, [first, first + 1, first + 2, first + 3]);
        }
        Ok(())
    }

    /// Cuts the level faces where the ground bends. An edge's cuts depend only on its ends, so no crack opens.
    fn drape(&mut self, footing: &Footing) -> Result {
        let Self { faces, level, points, draper, sheet, .. } = self;
        std::mem::swap(faces, level);
        faces.clear();
        refill(points, level.vertices.iter().map(|vertex| vertex.position.xz()));
        for (material, triangles) in level.triangles.iter().enumerate().filter(|(_, triangles)| !triangles.is_empty()) {
            sheet.lay(draper, &footing.field, points, triangles)?;
            let first = faces.vertices.len() as u32;
            let patch = &sheet.patch;
            faces.triangles[material]
                .extend(patch.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            for (at, blend) in sheet.blends.iter().enumerate() {
                let blended = |value: fn(&Vertex) -> Vec2| {
                    Vec2::from([0, 1].map(|axis| blend.of(|corner| value(&level.vertices[corner])[axis])))
                };
                // The ramp of a bridge rises from the ground.
                let rise = blend.of(|corner| level.vertices[corner].position.y) + footing.clearance.lift;
                let slope = patch.slopes[at] - blended(|vertex| vertex.normal.xz() / vertex.normal.y.max(LEAST_LENGTH));
                let position = raised(patch.points[at], patch.heights[at] + rise);
                let right = blended(|vertex| vertex.tangent.xz()).normalize_or(Vec2::X);
                let color = blend.color(|corner| level.vertices[corner].color);
                faces.add([Vertex::upward(position, slope, right, blended(|vertex| vertex.uv), color)]);
            }
        }
        Ok(())
    }
}
