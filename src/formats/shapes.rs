//! What a reader hands on: shapes in the file's own coordinates and precision, not yet placed in a scene.

use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_POINTS;
use glam::{DVec2, DVec3};

/// What a format says of its coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Space {
    /// Nothing, so they are taken to be Unity's.
    #[default]
    Unknown,
    /// Right-handed with z up.
    ZUp,
    /// Left, posterior and superior.
    Lps,
    /// East, north and up. They are degrees unless their size rules that out.
    Earth,
    /// Right, up the page, and height. They are never degrees.
    PageUp,
    /// Right, down the page, and height. They are never degrees.
    PageDown,
}

/// Whether a position can be in degrees. Files pass a pole by their rounding, and 180 degrees by a whole turn.
pub fn can_be_degrees(position: DVec2) -> bool {
    position.x.abs() <= 540.0 && position.y.abs() <= 90.001
}

/// What a file says about one feature.
#[derive(Clone, Debug, Default)]
pub struct Label {
    /// Set only by formats that have a place for a name. Otherwise one is chosen from the properties.
    pub name: String,
    pub id: String,
    pub properties: Vec<(String, String)>,
}

/// The part that a ring plays, which decides the way that it must wind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Outer,
    Hole,
    /// It winds as the format says, and is filled by the non-zero rule.
    NonZero,
    /// It is filled by the even-odd rule, as a region is by default.
    EvenOdd,
}

#[derive(Clone)]
pub struct Ring {
    /// The last may repeat the first.
    pub points: Vec<DVec3>,
    pub role: Role,
}

/// One thing on a map. Its rings make one region.
#[derive(Clone, Default)]
pub struct Feature {
    pub label: Label,
    pub color: Option<MwColor>,
    pub rings: Vec<Ring>,
    pub lines: Vec<Vec<DVec3>>,
}

/// What a map format holds.
#[derive(Default)]
pub struct Features {
    pub features: Vec<Feature>,
    pub space: Space,
    /// The number of geometries that are points, or empty.
    pub skipped: u32,
}

/// Points, in the precision that the file needs.
#[derive(Clone, Debug)]
pub enum Points {
    /// Floats, which no choice of origin can improve.
    Single(Vec<[f32; 3]>),
    /// Doubles.
    Double(Vec<DVec3>),
}

impl Default for Points {
    fn default() -> Self {
        Self::Single(Vec::new())
    }
}

impl Points {
    pub(super) fn from_singles(coordinates: Vec<f32>) -> Self {
        let points = bytemuck::allocation::try_cast_vec(coordinates);
        Self::Single(points.unwrap_or_else(|(_, coordinates)| coordinates.as_chunks().0.to_vec()))
    }

    pub(super) fn from_doubles(coordinates: &[f64]) -> Self {
        Self::Double(coordinates.as_chunks::<3>().0.iter().map(|&point| point.into()).collect())
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Single(points) => points.len(),
            Self::Double(points) => points.len(),
        }
    }

    /// The points as doubles.
    pub fn into_doubles(self) -> Vec<DVec3> {
        match self {
            Self::Single(points) => points.into_iter().map(|point| point.map(f64::from).into()).collect(),
            Self::Double(points) => points,
        }
    }
}

/// What a format of lines holds.
#[derive(Clone, Debug)]
pub struct Polylines {
    pub points: Points,
    /// Where each line starts, and the last one ends.
    pub offsets: Vec<u32>,
    /// A colour for each point, or none.
    pub colors: Vec<MwColor>,
    /// Named channels with a value for each point.
    pub scalars: Vec<(String, Vec<f32>)>,
    pub space: Space,
    /// Each feature's label and the first of its points, or none.
    pub labels: Vec<(Label, u32)>,
}

impl Polylines {
    pub fn new(points: Points, offsets: Vec<u32>, space: Space) -> Self {
        Self { points, offsets, colors: Vec::new(), scalars: Vec::new(), space, labels: Vec::new() }
    }

    /// Replaces the points, with their colours and scalars, by those at the indices.
    pub fn gather(&mut self, indices: &[u32]) {
        fn gather<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
            if !values.is_empty() {
                *values = indices.iter().map(|&index| values[index as usize]).collect();
            }
        }
        if indices.iter().copied().eq(0..self.points.len() as u32) {
            return;
        }
        match &mut self.points {
            Points::Single(points) => gather(points, indices),
            Points::Double(points) => gather(points, indices),
        }
        gather(&mut self.colors, indices);
        self.scalars.iter_mut().for_each(|(_, values)| gather(values, indices));
    }
}

/// Ends a line after `point_count` points in all, unless that leaves it empty.
#[inline]
pub fn end_line(offsets: &mut Vec<u32>, point_count: usize) -> Result {
    let end = checked_count(point_count)?;
    if offsets.last() != Some(&end) {
        offsets.push(end);
    }
    Ok(())
}

/// Requires that a count is within `MW_MAX_POINTS`.
pub fn checked_count(count: usize) -> Result<u32> {
    let most = MW_MAX_POINTS as usize;
    ensure!(count <= most, LimitExceeded, "the file holds more than {most} points or values");
    Ok(count as u32)
}

/// A receiver often has no height for a point or two. Those keep the last height, and do not drop to the sea.
pub fn fill_missing_heights(line: &mut [DVec3]) {
    let mut height = line.iter().map(|point| point.z).find(|height| !height.is_nan()).unwrap_or(0.0);
    for point in line {
        height = if point.z.is_nan() { height } else { point.z };
        point.z = height;
    }
}
