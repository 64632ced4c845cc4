//! Turns a file's polylines, or a map's line features, into lines that are ready to draw.

use super::origin::{Origin, Survey, resolve_axes};
use super::placement::{MwPlacement, to_unity};
use super::sets::LineSet;
use super::{antimeridian, names};
use crate::color::MwColor;
use crate::error::Result;
use crate::formats::options::{MwLineOptions, MwProjection};
use crate::formats::shapes::{Features, Points, Polylines, Space, checked_count, end_line};
use glam::DVec3;

/// Places the lines of a map. Its rings help to choose the origin, so that both lie in register.
pub fn place_features(map: Features, options: &MwLineOptions) -> Result<LineSet> {
    let mut survey = Survey::new(resolve_axes(map.space, options.axes));
    if requested_origin(options) == Origin::Automatic {
        survey.add_rings(&map);
    }
    let has_colors = map.features.iter().any(|feature| feature.color.is_some() && !feature.lines.is_empty());
    let mut lines = Polylines::new(Points::Double(Vec::new()), vec![0], map.space);
    let mut points = Vec::new();
    for feature in map.features.into_iter().filter(|feature| !feature.lines.is_empty()) {
        lines.labels.push((feature.label, checked_count(points.len())?));
        for line in feature.lines {
            points.extend(line);
            end_line(&mut lines.offsets, points.len())?;
        }
        if has_colors {
            lines.colors.resize(points.len(), feature.color.unwrap_or(MwColor::WHITE));
        }
    }
    lines.points = Points::Double(points);
    place_with(lines, survey, options)
}

pub fn place(lines: Polylines, options: &MwLineOptions) -> Result<LineSet> {
    let survey = Survey::new(resolve_axes(lines.space, options.axes));
    place_with(lines, survey, options)
}

fn requested_origin(options: &MwLineOptions) -> Origin {
    Origin::from_options(options.origin, options.has_origin, options.center)
}

fn place_with(mut lines: Polylines, mut survey: Survey, options: &MwLineOptions) -> Result<LineSet> {
    let origin = requested_origin(options);
    // Points that are floats already have no precision for an origin to save, so large files are spared the pass.
    let is_plain = origin == Origin::Automatic && options.projection == MwProjection::None;
    for ends in lines.offsets.windows(2) {
        let line = ends[0] as usize..ends[1] as usize;
        match &lines.points {
            Points::Single(_) if is_plain => break,
            Points::Single(points) => survey.add(points[line].iter().map(|&point| widen(point))),
            Points::Double(points) => survey.add(points[line].iter().copied()),
        }
    }
    let placement = survey.placement(origin, options.projection, lines.space)?;
    let placement = MwPlacement { scale: options.scale.into(), ..placement };
    if lines.space == Space::Earth && survey.can_be_degrees() {
        cut_at_antimeridian(&mut lines)?;
    }

    let Polylines { points, offsets, colors, scalars, labels, .. } = lines;
    let line_at = |point: u32| offsets.partition_point(|&start| start < point) as u32;
    let mut feature_offsets: Vec<u32> = labels.iter().map(|&(_, first_point)| line_at(first_point)).collect();
    feature_offsets.extend((!labels.is_empty()).then(|| offsets.len() as u32 - 1));
    let labels = labels.into_iter().map(|(label, _)| label).collect();
    let names::Columns { names, ids, properties } = names::choose(labels, &options.name_property)?;
    let points = convert(points, &placement)?;
    let summary = Default::default();
    Ok(LineSet { points, offsets, colors, scalars, feature_offsets, names, ids, properties, placement, summary })
}

#[inline]
fn widen(point: [f32; 3]) -> DVec3 {
    point.map(f64::from).into()
}

fn convert(points: Points, placement: &MwPlacement) -> Result<Vec<[f32; 3]>> {
    let converter = placement.converter()?;
    match points {
        Points::Single(points) if *placement == MwPlacement::default() => Ok(points),
        Points::Single(mut points) if placement.projection == MwProjection::None => {
            // With no projection nothing can fail, and this loop is several times as fast as the general one.
            let origin = DVec3::from(placement.origin);
            for point in &mut points {
                *point = ((to_unity(placement.axes, widen(*point)) - origin) * placement.scale).as_vec3().into();
            }
            Ok(points)
        }
        points => points.into_doubles().iter().map(|&position| converter.to_local(position)).collect(),
    }
}

/// Parts a line wherever it leaves one side of the map and comes back on the other.
fn cut_at_antimeridian(lines: &mut Polylines) -> Result {
    let Points::Double(points) = &lines.points else { return Ok(()) };
    let line_ranges = || lines.offsets.windows(2).map(|ends| ends[0] as usize..ends[1] as usize);
    let crosses: Vec<bool> = line_ranges().map(|line| antimeridian::crosses(&points[line], false)).collect();
    if !crosses.contains(&true) {
        return Ok(());
    }

    // Each new point takes its colour and scalars from the old point on its side, which is its source.
    let mut sources = Vec::new();
    let mut cut_points = Vec::new();
    let mut offsets = vec![0];
    for (line, crosses) in line_ranges().zip(crosses) {
        for at in line.clone() {
            if crosses && at > line.start && antimeridian::is_jump(points[at - 1], points[at]) {
                cut_points.extend(antimeridian::crossing(points[at - 1], points[at]));
                sources.extend([at as u32 - 1, at as u32]);
                end_line(&mut offsets, cut_points.len() - 1)?;
            }
            cut_points.push(points[at]);
            sources.push(at as u32);
        }
        end_line(&mut offsets, cut_points.len())?;
    }
    for (_, first_point) in &mut lines.labels {
        *first_point = sources.partition_point(|source| source < first_point) as u32;
    }
    lines.gather(&sources);
    lines.points = Points::Double(cut_points);
    lines.offsets = offsets;
    Ok(())
}
