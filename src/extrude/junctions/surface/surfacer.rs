//! Makes the faces of some stretches and junctions, and brings roads to their ground.

use super::faces::{Faces, PAVING, SKIRTS, Vertex, raised};
use super::overlay::Overlay;
use super::paving::Paver;
use super::solid::Mason;
use super::strip::add_stretch;
use crate::error::Result;
use crate::extrude::junctions::plan::PartStore;
use crate::extrude::junctions::rules::Rules;
use crate::extrude::junctions::tools::refill;
use crate::ground::{Blend, Clearance, Draper, HeightField, Sheet};
use crate::polygon::segment::nearest_fraction;
use crate::tolerance::LEAST_LENGTH;
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

/// Beside a mouth, a corner is raised by no more than the shortfall over this.
const LEAST_LEVERAGE: f32 = 0.25;
/// A track that is less free of the ground than this lies on it.
const LEAST_FREEDOM: f32 = 1e-6;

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
    /// For each of their vertices, the height from which its own counts. It is empty if there is no span.
    datums: Vec<f32>,
    draper: Draper,
    sheet: Sheet,
}

/// The same blend, in a form that rounds alike in the triangles on both sides of an edge.
#[inline(never)]
fn shared_blend(blend: &Blend, point: Vec2, points: &[Vec2]) -> Blend {
    let place = |corner: u32| points[corner as usize];
    if let Some(&corner) = blend.corners.iter().find(|&&corner| place(corner) == point) {
        return Blend { corners: [corner; 3], weights: [0.0; 2] };
    }
    let [a, b, c] = blend.corners;
    let [from, to] = match blend.weights {
        [_, 0.0] => [a, b],
        [0.0, _] => [a, c],
        [second, third] if second + third >= 1.0 - f32::EPSILON => [b, c],
        _ => return *blend,
    };
    let [from, to] = if place(from).to_array() < place(to).to_array() { [from, to] } else { [to, from] };
    Blend { corners: [from, to, from], weights: [nearest_fraction([place(from), place(to)], point), 0.0] }
}

impl Surfacer {
    /// Starts on a ground. The builds that follow must pass the same one.
    pub fn begin(&mut self, footing: &Footing) {
        self.draper.begin(&footing.field, footing.clearance.tolerance);
    }

    /// Replaces the faces.
    pub fn build(&mut self, parts: &PartStore, rules: &Rules, footing: Option<&Footing>) -> Result {
        self.faces.clear();
        let graded = footing.filter(|footing| footing.skirt_depth.is_some());
        for part in parts.parts() {
            let Self { faces, overlay, .. } = self;
            if !part.is_junction {
                add_stretch(&part, rules, faces);
                continue;
            }
            overlay.load(&part);
            if !rules.is_road {
                self.mason.build(&part, overlay, rules, faces)?;
                continue;
            }
            let [first_vertex, first_triangle] = [faces.vertices.len(), faces.triangles[PAVING].len()];
            self.paver.pave(overlay, rules, graded.is_some(), faces)?;
            if let Some(footing) = graded.filter(|_| !overlay.is_in_tunnel()) {
                self.lift_paving(footing, first_vertex, first_triangle)?;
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

    /// Raises each triangle of the last patch that comes too near the ground. The mouths stay put.
    #[inline(never)]
    fn lift_paving(&mut self, footing: &Footing, first_vertex: usize, first_triangle: usize) -> Result {
        let Self { faces: Faces { vertices, triangles, .. }, overlay, paver, draper, .. } = self;
        // A road may be below its lift by one tolerance for leaving out stations, and by another for measuring the
        // ground. To ask more of its paving would put a bump in it.
        let above_measured = footing.clearance.lift - footing.clearance.tolerance;
        let above_exact = above_measured - footing.clearance.tolerance;

        // Each vertex goes first, so that one which is too low does not take its neighbours up with it.
        for (at, Vertex { position, .. }) in vertices[first_vertex..].iter_mut().enumerate() {
            if !paver.is_pinned(overlay, at) {
                position.y = position.y.max(footing.field.height(position.xz())? + above_exact);
            }
        }
        for corners in &triangles[PAVING][first_triangle..] {
            let corners = corners.map(|corner| corner as usize);
            let [a, b, c] = corners.map(|corner| vertices[corner].position);
            let area = (b - a).xz().perp_dot((c - a).xz());
            if area >= 0.0 {
                continue;
            }
            let is_free = Vec3::from(corners.map(|corner| f32::from(!paver.is_pinned(overlay, corner - first_vertex))));
            draper.drape(&footing.field, &[a.xz(), b.xz(), c.xz()], &[[0, 1], [1, 2], [2, 0]])?;
            let mut rise = 0.0_f32;
            for (&point, ground) in draper.patch.points.iter().zip(&draper.patch.heights) {
                let second = ((point - a.xz()).perp_dot((c - a).xz()) / area).clamp(0.0, 1.0);
                let third = ((b - a).xz().perp_dot(point - a.xz()) / area).clamp(0.0, 1.0 - second);
                let height = a.y + (b.y - a.y) * second + (c.y - a.y) * third;
                let free_share = Vec3::new(1.0 - second - third, second, third).dot(is_free);
                let shortfall = ground + above_measured - height;
                rise = rise.max(shortfall / free_share.max(LEAST_LEVERAGE));
            }
            (0..3).for_each(|at| vertices[corners[at]].position.y += rise * is_free[at]);
        }
        Ok(())
    }

    /// Hangs an upright face from each edge of the roads, down into the ground. A bridge is a slab instead.
    fn add_skirts(&mut self, footing: &Footing, depth: f32, rules: &Rules) -> Result {
        let Self { faces, draper, .. } = self;
        for at in 0..faces.decks.len() {
            let first = faces.add(faces.decks[at].map(|vertex| {
                let top = faces.vertices[vertex as usize];
                Vertex { position: top.position - Vec3::Y * depth, ..top.turned_over() }
            }));
            faces.triangles[SKIRTS].push([first, first + 2, first + 1]);
        }
        for at in 0..faces.edges.len() {
            let (edge, is_on_bridge) = faces.edges[at];
            let ends = edge.map(|vertex| faces.vertices[vertex as usize]);
            let plan = ends.map(|end| end.position.xz());
            let Some(along) = (plan[1] - plan[0]).try_normalize() else { continue };
            let mut feet = ends.map(|end| end.position.y - depth);
            if !is_on_bridge {
                draper.drape_edge(&footing.field, plan)?;
                let lowest = draper.patch.heights.iter().fold(feet[0].min(feet[1]), |lowest, y| lowest.min(y - depth));
                feet = [lowest - footing.clearance.tolerance; 2];
            }
            let corners =
                [(0, feet[0]), (1, feet[1]), (1, ends[1].position.y), (0, ends[0].position.y)].map(|(end, height)| {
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
        let Self { faces, level, points, datums, draper, sheet, .. } = self;
        std::mem::swap(faces, level);
        faces.clear();
        refill(points, level.vertices.iter().map(|vertex| vertex.position.xz()));
        datums.clear();
        if level.span_shares.iter().any(|shares| shares.xy() != Vec2::ZERO) {
            for (shares, &point) in level.span_shares.iter().zip(&*points) {
                let freedom = shares.x + shares.y;
                datums.push(if freedom > LEAST_FREEDOM { shares.z / freedom } else { footing.field.height(point)? });
            }
        }
        for (material, triangles) in level.triangles.iter().enumerate().filter(|(_, triangles)| !triangles.is_empty()) {
            sheet.lay(draper, &footing.field, points, triangles)?;
            let first = faces.vertices.len() as u32;
            let patch = &sheet.patch;
            faces.triangles[material]
                .extend(patch.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
            for (at, blend) in sheet.blends.iter().enumerate() {
                let is_level = blend.corners.iter().all(|&corner| level.vertices[corner as usize].position.y == 0.0);
                let blend =
                    if is_level && datums.is_empty() { *blend } else { shared_blend(blend, patch.points[at], points) };
                let blended = |value: fn(&Vertex) -> Vec2| {
                    Vec2::from([0, 1].map(|axis| blend.of(|corner| value(&level.vertices[corner])[axis])))
                };
                // The ramp of a bridge rises from the ground.
                let rise = blend.of(|corner| level.vertices[corner].position.y);
                let own_slope = -blended(|vertex| vertex.normal.xz() / vertex.normal.y.max(LEAST_LENGTH));
                let ground = patch.heights[at];
                let mut height = ground + rise;
                let mut slope = patch.slopes[at] + own_slope;
                if !datums.is_empty() {
                    let [bridge, tunnel] = [0, 1].map(|kind| blend.of(|corner| level.span_shares[corner][kind]));
                    height = ground.lerp(blend.of(|corner| datums[corner]), bridge + tunnel) + rise;
                    slope -= patch.slopes[at] * (bridge + tunnel);
                    // All but a tunnel and its sunken ramps rides over any ground that is in its way.
                    let floor = ground + (1.0 - bridge) * rise.min(0.0);
                    height += (1.0 - tunnel) * (floor - height).max(0.0);
                }
                let position = raised(patch.points[at], height + footing.clearance.lift);
                let right = blended(|vertex| vertex.tangent.xz()).normalize_or(Vec2::X);
                let color = blend.color(|corner| level.vertices[corner].color);
                faces.add([Vertex::upward(position, slope, right, blended(|vertex| vertex.uv), color)]);
            }
        }
        Ok(())
    }
}
