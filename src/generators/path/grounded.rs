//! Paths on a ground.
//!
//! | profile | hug | step | road |
//! |---|---|---|---|
//! | ribbon | a *track*: swept level, then draped | the same | graded, with skirts |
//! | open, and lying flat | a track | steps | graded |
//! | standing on the path | a wall with a buried foot | with a stepped top | with a graded top |
//! | any other | follows the middle | steps | graded |

use super::style::{MwGroundFit, MwPathStyle, MwProfile};
use crate::error::Result;
use crate::extrude::{Course, Knot, Laying, MATERIALS, MwFrameMode, Profile, Station, Stations};
use crate::ground::{Clearance, Grade, HeightField, Sheet};
use crate::mesh::{MwRange, OwnedMesh, Writer};
use crate::tolerance::LEAST_LENGTH;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A foot goes below the lowest ground by this part of the profile's size, beside any tolerance.
const FOOTING: f32 = 0.05;
/// A track's face is left out if its normal has less height than this: only rounding says which side of it is up.
const UPRIGHT_COSINE: f64 = 1e-6;

/// What a profile becomes on the ground.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A ribbon, or an open profile that lies flat, that hugs the ground.
    Track,
    /// A ribbon with skirts, which are this deep at a size of one.
    Skirted(f32),
    /// A solid of this height that stands on the path, and is stretched down to its foot.
    Standing(f32),
    /// Any other profile, which only moves up or down.
    Carried,
}

/// How the paths of one call lie on their ground.
#[derive(Clone, Copy)]
pub struct Grounded<'a> {
    pub laying: Laying<'a>,
    pub form: Form,
    pub mode: MwFrameMode,
    /// The height of a ribbon above its path.
    rise: f32,
}

/// The memory that paths on a ground reuse.
#[derive(Default)]
pub struct GroundScratch {
    pub stations: Stations,
    /// A track before it is draped.
    pub level: OwnedMesh,
    points: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    sheet: Sheet,
}

impl MwPathStyle {
    pub(super) fn grade(&self) -> Grade {
        Grade { gradient: self.max_gradient, easing: self.gradient_easing, is_closed: false }
    }
}

impl<'a> Grounded<'a> {
    /// Also starts the scratch memory on the ground, and makes a track's profile fit to be draped.
    pub fn new(
        field: HeightField<'a>,
        style: &MwPathStyle,
        profile: &mut Profile,
        scratch: &mut GroundScratch,
    ) -> Self {
        let is_open = style.profile == MwProfile::Custom && style.closed_profile == 0;
        let is_open_track = is_open && style.ground_fit == MwGroundFit::Hug && profile.lean_uprights();
        let [min, max] = profile.extent();
        let is_ribbon = style.profile == MwProfile::Ribbon;
        let is_solid =
            style.profile == MwProfile::Box || (style.profile == MwProfile::Custom && style.closed_profile != 0);
        let form = match style.ground_fit {
            MwGroundFit::Road if is_ribbon => Form::Skirted(style.width.max(LEAST_LENGTH)),
            _ if is_ribbon || is_open_track => Form::Track,
            _ if is_solid && min.y == 0.0 && max.y > 0.0 => Form::Standing(max.y),
            _ => Form::Carried,
        };
        let course = match style.ground_fit {
            MwGroundFit::Road => Course::Raised(style.grade()),
            MwGroundFit::Step if !is_ribbon => Course::Stepped(style.step_length),
            _ => Course::Hugging,
        };
        let footing = match form {
            Form::Skirted(size) | Form::Standing(size) => Some(FOOTING * size),
            Form::Track | Form::Carried => None,
        };
        let mut clearance = Clearance::new(style.lift, style.ground_tolerance);
        if style.ground_fit == MwGroundFit::Road {
            // Measuring the ground has half of the tolerance, and leaving out stations has the rest.
            clearance.tolerance /= 2.0;
        }
        scratch.stations.draper.begin(&field, clearance.tolerance);
        // A kerb is graded as its road is, so that it keeps to the road's height. Only its foot is its own.
        let (span, foot_span) = match course {
            Course::Raised(_) if style.shared_width > 0.0 => {
                ([-style.shared_width / 2.0, style.shared_width / 2.0], Some([min.x, max.x]))
            }
            _ => ([min.x, max.x], None),
        };
        Self {
            laying: Laying { field, clearance, course, span, foot_span, footing },
            form,
            mode: match (style.profile, form) {
                (MwProfile::Circle, _) => MwFrameMode::Follow,
                (_, Form::Carried) => style.frame_mode,
                _ => MwFrameMode::Upright,
            },
            rise: style.offset[1],
        }
    }

    /// The knot that is measured at a station.
    pub fn measured(&self, station: &Station) -> Knot {
        let knot = station.knot;
        match self.form {
            Form::Track => Knot { roll: 0.0, ..knot },
            _ => knot,
        }
    }

    /// The knot that is swept at a station.
    pub fn drawn(&self, station: &Station) -> Knot {
        let knot = station.knot;
        let reshaped = |y: f32, height: f32| Knot {
            point: knot.point.with_y(y),
            size: knot.size.with_y(Knot::size(height)),
            ..knot
        };
        match self.form {
            Form::Track => Knot { point: knot.point.with_y(0.0), roll: 0.0, ..knot },
            Form::Skirted(depth) => {
                let top = knot.point.y + self.rise * knot.size.y;
                reshaped(top, (top - station.foot) / depth)
            }
            Form::Standing(height) => reshaped(station.foot, knot.size.y + (knot.point.y - station.foot) / height),
            Form::Carried => knot,
        }
    }
}

impl GroundScratch {
    /// Drapes the level track, and appends it. Returns its range in each material.
    pub fn add_track(&mut self, laying: &Laying, writer: &mut Writer) -> Result<[MwRange; MATERIALS]> {
        let Self { stations, level, points, triangles, sheet } = self;
        points.clear();
        points.extend(level.positions.iter().map(|&[x, _, z]| Vec2::new(x, z)));
        let has_plan = |corners: &&[u32; 3]| {
            let [a, b, c] = corners.map(|corner| Vec3::from(level.positions[corner as usize]).as_dvec3());
            let facing = (b - a).cross(c - a);
            // A face that overhangs is turned over, and a level normal cannot tell that it must turn too.
            let is_level = |&corner: &u32| f64::from(level.normals[corner as usize][1].abs()) <= UPRIGHT_COSINE;
            facing.y.abs() > UPRIGHT_COSINE * facing.length() && (facing.y > 0.0 || !corners.iter().any(is_level))
        };
        triangles.clear();
        triangles.extend(level.indices.as_chunks().0.iter().filter(has_plan));
        sheet.lay(&mut stations.draper, &laying.field, points, triangles)?;

        let mark = writer.mark();
        let patch = &sheet.patch;
        let first = writer.add_vertices(patch.points.len());
        let count = if writer.is_within_capacity() { patch.points.len() } else { 0 };
        for (at, blend) in sheet.blends[..count].iter().enumerate() {
            let vertex = first + at;
            let rise = blend.of(|corner| level.positions[corner][1]) + laying.clearance.lift;
            writer.put_position(vertex, Vec3::new(patch.points[at].x, patch.heights[at] + rise, patch.points[at].y));
            writer.uvs().put(vertex, [0, 1].map(|axis| blend.of(|corner| level.uvs[corner][axis])));
            writer.colors().put(vertex, blend.color(|corner| level.colors[corner]));
            let slope = patch.slopes[at];

            // Draping is a shear, which adds the slope to a tangent, and takes it from a normal.
            let normal = Vec3::from([0, 1, 2].map(|axis| blend.of(|corner| level.normals[corner][axis])));
            // The sheet has turned over whatever faced down.
            let normal = if normal.y < 0.0 { -normal } else { normal };
            let normal = normal - Vec3::new(slope.x, 0.0, slope.y) * normal.y;
            let normal = normal.normalize_or(Vec3::Y);
            writer.normals().put(vertex, normal.into());
            if writer.tangents().is_wanted() {
                let across = Vec3::from([0, 1, 2].map(|axis| blend.of(|corner| level.tangents[corner][axis])));
                let sheared = across + Vec3::Y * across.xz().dot(slope);
                // A blend of tangents is not square to the blend of their normals.
                let tangent = sheared.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
                writer.tangents().put(vertex, [tangent.x, tangent.y, tangent.z, -1.0]);
            }
        }
        writer.add_keyed_indices(first, patch.triangles.as_flattened());
        writer.check_limits()?;
        Ok(only_first_material(writer.since(mark)))
    }
}

/// The ranges of something that is all of the first material.
pub fn only_first_material(range: MwRange) -> [MwRange; MATERIALS] {
    let empty = MwRange { first_index: range.first_index.wrapping_add(range.index_count), index_count: 0, ..range };
    [range, empty, empty]
}
