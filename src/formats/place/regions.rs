//! Turns a map's features into regions: cut at the antimeridian, placed, wound one way, and with no overlaps.

use super::origin::{Origin, Survey, resolve_axes};
use super::placement::MwPlacement;
use super::sets::RegionSet;
use super::{antimeridian, names};
use crate::color::MwColor;
use crate::error::Result;
use crate::formats::options::{MwAxes, MwMapOptions};
use crate::formats::progress::Progress;
use crate::formats::shapes::{Features, Ring, Role, Space};
use crate::polygon::{Uniter, signed_area};
use glam::DVec2;

/// The colour of a shape with no fill of its own, in a file that gives others one. It is SVG's default.
const UNSET_COLOR: MwColor = MwColor::hex(0x0000_00ff);

pub fn place(map: Features, options: &MwMapOptions, progress: Progress) -> Result<RegionSet> {
    let requested = if options.y_down != 0 { MwAxes::YDown } else { MwAxes::ByFormat };
    let axes = resolve_axes(map.space, requested);
    let origin = Origin::from_options([options.origin[0], 0.0, options.origin[1]], options.has_origin, options.center);
    let mut survey = Survey::new(axes);
    survey.add_rings(&map);
    if origin == Origin::Automatic {
        // The file's lines get the same origin, and so lie in register.
        survey.add_lines(&map);
    }
    let placement = survey.placement(origin, options.projection, map.space)?;
    let placement = MwPlacement { origin: [placement.origin[0], 0.0, placement.origin[2]], ..placement };
    let converter = placement.converter()?;
    let is_degrees = map.space == Space::Earth && survey.can_be_degrees();

    let mut set = RegionSet { placement, skipped: map.skipped, ..RegionSet::new() };
    let has_colors = map.features.iter().any(|feature| feature.color.is_some() && !feature.rings.is_empty());
    let mut uniter = Uniter::default();
    let mut labels = Vec::new();
    let feature_count = map.features.len();
    for (number, feature) in map.features.into_iter().enumerate() {
        progress.report(number, feature_count)?;
        set.skipped += u32::from(!feature.lines.is_empty());
        if feature.rings.is_empty() {
            continue;
        }
        let rings = if is_degrees { cut(feature.rings) } else { feature.rings };
        let mut placed = Vec::with_capacity(rings.len());
        for ring in &rings {
            let mut points = Vec::with_capacity(ring.points.len());
            for &position in &ring.points {
                points.push(converter.to_local(position)?);
            }
            if winds_wrongly(ring, axes) {
                points.reverse();
            }
            placed.push(points);
        }
        if may_overlap(&rings) {
            uniter.unite(&mut placed).map_err(|error| error.within("region", labels.len()))?;
        }
        for ring in placed {
            set.points.extend(ring);
            set.end_ring()?;
        }
        set.end_region();
        set.colors.extend(has_colors.then(|| feature.color.unwrap_or(UNSET_COLOR)));
        labels.push(feature.label);
    }
    let names::Columns { names, ids, properties } = names::choose(labels, &options.name_property)?;
    Ok(RegionSet { names, ids, properties, ..set })
}

/// Outer rings run clockwise from above and holes against them, which suits both fill rules. Files disagree.
fn winds_wrongly(ring: &Ring, axes: MwAxes) -> bool {
    let area = signed_area(ring.points.iter().map(|point| point.truncate()));
    let is_anticlockwise = if axes == MwAxes::YDown { area < 0.0 } else { area > 0.0 };
    match ring.role {
        Role::Outer => is_anticlockwise,
        Role::Hole => !is_anticlockwise,
        Role::NonZero | Role::EvenOdd => false,
    }
}

fn cut(rings: Vec<Ring>) -> Vec<Ring> {
    let mut pieces = Vec::with_capacity(rings.len());
    for ring in rings {
        if antimeridian::crosses(&ring.points, true) {
            let cut_rings = antimeridian::cut_ring(&ring.points);
            pieces.extend(cut_rings.into_iter().map(|points| Ring { points, role: ring.role }));
        } else {
            pieces.push(ring);
        }
    }
    pieces
}

/// Whether filling by the even-odd rule might leave out ground that the rings cover twice.
fn may_overlap(rings: &[Ring]) -> bool {
    /// Comparing every pair of more parts than this would cost more than uniting them.
    const MOST_COMPARED: usize = 256;
    if rings.iter().any(|ring| ring.role == Role::NonZero) {
        return true;
    }
    let parts: Vec<&Ring> = rings.iter().filter(|ring| ring.role == Role::Outer).collect();
    if parts.len() < 2 || parts.len() > MOST_COMPARED {
        return parts.len() >= 2;
    }
    let bounds_of = |ring: &&Ring| {
        let plan = ring.points.iter().map(|point| point.truncate());
        plan.fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
    };
    let bounds: Vec<[DVec2; 2]> = parts.iter().map(bounds_of).collect();
    let meet = |a: &[DVec2; 2], b: &[DVec2; 2]| a[0].cmplt(b[1]).all() && b[0].cmplt(a[1]).all();
    bounds.iter().enumerate().any(|(at, part)| bounds[..at].iter().any(|earlier| meet(part, earlier)))
}
