//! GPX 1.0 and 1.1: each segment of a track is a line, and so is each route. Waypoints are not.

use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::decode::xml::{self, children};
use crate::formats::message::excerpt;
use crate::formats::shapes::{Label, Points, Polylines, Space, checked_count, end_line, fill_missing_heights};
use crate::limits::MW_MAX_COLUMNS;
use glam::DVec3;
use roxmltree::{Document, Node};

struct Reader<'a> {
    /// A height that is missing is NaN until its line ends.
    points: Vec<DVec3>,
    scalars: Vec<(String, Vec<f32>)>,
    /// The file's first time, in seconds. A float could not hold a date to the second.
    start_time: Option<f64>,
    budget: &'a mut Budget,
}

pub fn read(document: &Document, budget: &mut Budget) -> Result<Polylines> {
    let mut reader = Reader { points: Vec::new(), scalars: Vec::new(), start_time: None, budget };
    let mut offsets = vec![0];
    let mut labels = Vec::new();
    for feature in document.root_element().children() {
        let (lines, point_name): (Vec<Node>, _) = match feature.tag_name().name() {
            "trk" => (children(feature, "trkseg").collect(), "trkpt"),
            "rte" => (vec![feature], "rtept"),
            _ => continue,
        };
        let first_point = reader.points.len();
        for line in lines {
            let start = reader.points.len();
            children(line, point_name).try_for_each(|point| reader.add_point(point))?;
            fill_missing_heights(&mut reader.points[start..]);
            end_line(&mut offsets, reader.points.len())?;
        }
        if reader.points.len() > first_point {
            labels.push((label(feature), checked_count(first_point)?));
        }
    }
    let Reader { points, mut scalars, budget, .. } = reader;
    budget.spend::<f32>(points.len().saturating_mul(scalars.len()))?;
    scalars.iter_mut().for_each(|(_, values)| values.resize(points.len(), f32::NAN));
    Ok(Polylines { scalars, labels, ..Polylines::new(Points::Double(points), offsets, Space::Earth) })
}

impl Reader<'_> {
    /// Adds a point. Every number inside it, such as a heart rate among its extensions, is a scalar.
    fn add_point(&mut self, point: Node) -> Result {
        let degrees = |name: &str| {
            let text = point.attribute(name).unwrap_or("");
            number(text).ok_or_else(|| xml::fault(point, format_args!("{name} is \"{}\", not a number", excerpt(text))))
        };
        let mut position = DVec3::new(degrees("lon")?, degrees("lat")?, f64::NAN);
        for (name, text) in point.descendants().filter_map(name_and_text) {
            let value = match name {
                "time" => seconds(text).map(|seconds| seconds - *self.start_time.get_or_insert(seconds)),
                "name" | "cmt" | "desc" => None,
                _ => number(text),
            };
            if name == "ele" {
                position.z = value
                    .ok_or_else(|| xml::fault(point, format_args!("ele is \"{}\", not a number", excerpt(text))))?;
            }
            value.map_or(Ok(()), |value| self.set_scalar(name, value))?;
        }
        self.points.push(position);
        Ok(())
    }

    fn set_scalar(&mut self, name: &str, value: f64) -> Result {
        let known = self.scalars.iter().position(|(known, _)| known == name);
        let channel = known.unwrap_or(self.scalars.len());
        if known.is_none() {
            crate::ensure!(
                channel < MW_MAX_COLUMNS as usize,
                LimitExceeded,
                "the points have over {MW_MAX_COLUMNS} values"
            );
            self.scalars.push((name.into(), Vec::new()));
        }
        let values = &mut self.scalars[channel].1;
        self.budget.spend::<f32>(self.points.len().saturating_sub(values.len()))?;
        values.resize(self.points.len(), f32::NAN);
        values.push(value as f32);
        Ok(())
    }
}

fn name_and_text<'a>(node: Node<'a, '_>) -> Option<(&'a str, &'a str)> {
    let text = node.text().filter(|_| node.is_element())?.trim();
    (!text.is_empty()).then(|| (node.tag_name().name(), text))
}

fn label(feature: Node) -> Label {
    let properties = feature.children().filter_map(name_and_text).map(|(name, text)| (name.into(), text.into()));
    Label { properties: properties.collect(), ..Label::default() }
}

fn number(text: &str) -> Option<f64> {
    fast_float2::parse(text.trim()).ok().filter(|number: &f64| number.is_finite())
}

/// The seconds from a fixed day to a time such as `2012-10-24T23:29:40.5Z` or `2012-10-24T19:29:40-04:00`.
fn seconds(text: &str) -> Option<f64> {
    let three_numbers = |text: &str, separator: char| {
        let mut numbers = text.split(separator).map(number);
        Some([numbers.next()??, numbers.next()??, numbers.next().unwrap_or(Some(0.0))?])
    };
    let clock = |text: &str| {
        three_numbers(text, ':').map(|[hours, minutes, seconds]| (hours * 60.0 + minutes) * 60.0 + seconds)
    };
    let (date, time) = text.trim_end_matches('Z').split_once('T')?;
    let (time, zone) = time.split_at(time.find(['+', '-']).unwrap_or(time.len()));
    let zone_seconds = match zone.split_at_checked(1) {
        Some(("-", offset)) => -clock(offset)?,
        Some((_, offset)) => clock(offset)?,
        None => 0.0,
    };

    // A year that starts in March ends with its leap day, and each five of its months have 153 days.
    let [year, month, day] = three_numbers(date, '-')?;
    let year = if month <= 2.0 { year - 1.0 } else { year };
    let months_since_march = if month <= 2.0 { month + 9.0 } else { month - 3.0 };
    let leap_days = (year / 4.0).floor() - (year / 100.0).floor() + (year / 400.0).floor();
    let days = 365.0 * year + leap_days + ((153.0 * months_since_march + 2.0) / 5.0).floor() + day;
    Some(days * 86_400.0 + clock(time)? - zone_seconds)
}
