//! Turns a file's vector field into one in Unity's axes, whose planes all rise.

use super::origin::{Origin, Survey, resolve_axes};
use super::placement::{MwPlacement, to_unity};
use crate::error::Result;
use crate::field::Field;
use crate::formats::options::{MwLineOptions, MwProjection};
use crate::formats::vtk::field::FileField;
use crate::{ensure, error};
use glam::DVec3;

/// Planes that are within this share of a cell of even are taken as even, which is quicker to trace.
const UNEVEN: f64 = 1e-4;

/// A vector field that was read from a file.
#[derive(Clone, Debug, Default)]
pub struct FieldSet {
    /// The name of the format.
    pub format: &'static str,
    /// The name of the vectors.
    pub name: String,
    /// The name of each channel of scalars.
    pub scalar_names: Vec<String>,
    /// How the file's positions became the field's. Its vectors were turned and scaled with them.
    pub placement: MwPlacement,
    vectors: Vec<[f32; 3]>,
    scalars: Vec<f32>,
    size: [usize; 3],
    origin: [f32; 3],
    spacing: [f32; 3],
    planes: [Vec<f32>; 3],
}

impl FieldSet {
    /// The field, for tracing.
    pub fn field(&self) -> Field<'_> {
        let Self { vectors, scalars, size, origin, spacing, planes, .. } = self;
        Field {
            vectors,
            scalars,
            size: *size,
            origin: *origin,
            spacing: *spacing,
            planes: planes.each_ref().map(Vec::as_slice),
        }
    }

    fn set_axis(&mut self, axis: usize, planes: &[f64]) {
        let spacing = (planes[planes.len() - 1] - planes[0]) / (planes.len() - 1).max(1) as f64;
        let is_in_place =
            |(at, plane): (usize, &f64)| (plane - planes[0] - spacing * at as f64).abs() <= UNEVEN * spacing;
        self.size[axis] = planes.len();
        self.origin[axis] = planes[0] as f32;
        self.spacing[axis] = spacing as f32;
        if !planes.iter().enumerate().all(is_in_place) {
            self.planes[axis] = planes.iter().map(|&plane| plane as f32).collect();
        }
    }
}

pub fn place(file: FileField, format: &'static str, options: &MwLineOptions) -> Result<FieldSet> {
    ensure!(options.projection == MwProjection::None, InvalidArgument, "a vector field cannot be projected");
    let mut corners = [DVec3::ZERO; 2];
    for axis in &file.axes {
        corners[0][axis.along] = axis.planes[0];
        corners[1][axis.along] = axis.planes[axis.planes.len() - 1];
    }
    let mut survey = Survey::new(resolve_axes(file.space, options.axes));
    survey.add(corners);
    let origin = Origin::from_options(options.origin, options.has_origin, options.center);
    let placement =
        MwPlacement { scale: options.scale.into(), ..survey.placement(origin, options.projection, file.space)? };
    placement.converter()?;

    // 1. Find the axis of the scene that each of the file's becomes, and where the file holds each plane along it.
    let mut set = FieldSet { format, placement, ..FieldSet::default() };
    let mut places: [Vec<usize>; 3] = Default::default();
    let mut stride = 1;
    for axis in &file.axes {
        let direction = to_unity(placement.axes, DVec3::AXES[axis.along]);
        let along = direction.abs().max_position();
        let convert = |plane: &f64| (plane * direction[along] - placement.origin[along]) * placement.scale;
        let mut planes: Vec<f64> = axis.planes.iter().map(convert).collect();
        places[along] = (0..planes.len()).map(|plane| plane * stride).collect();
        if planes.first() > planes.last() {
            planes.reverse();
            places[along].reverse();
        }
        set.set_axis(along, &planes);
        stride *= planes.len();
    }

    // 2. Take the values in the scene's order.
    let [x, y, z] = &places;
    let order = z.iter().flat_map(|z| y.iter().flat_map(move |y| x.iter().map(move |x| x + y + z)));
    let convert =
        |vector: [f32; 3]| (to_unity(placement.axes, vector.map(f64::from).into()) * placement.scale).as_vec3();
    set.vectors = order.clone().map(|at| convert(file.vectors[at]).into()).collect();
    for (name, values) in file.scalars {
        set.scalars.extend(order.clone().map(|at| values[at]));
        set.scalar_names.push(name);
    }
    set.name = file.name;
    set.field().check().map_err(|cause| error!(InvalidFormat, "{cause}"))?;
    Ok(set)
}
