//! The vector field of VTK datasets, on its grid and in the file's own axes.

use super::dataset::{Dataset, Kind};
use crate::error::Result;
use crate::field::Field;
use crate::formats::arrays::{Array, Purpose};
use crate::formats::message::{excerpt, listing};
use crate::formats::shapes::Space;
use crate::{ensure, error};
use glam::{DVec3, IVec3};

/// A point may lie this share of the grid's size off its planes, which allows for six digits of text.
const OFF_PLANE: f64 = 2e-5;

/// One axis of a grid, as its points are numbered.
#[derive(Clone, Default)]
pub struct GridAxis {
    /// The axis of space that it runs along.
    pub along: usize,
    /// The coordinate of each plane of points. They may rise or fall.
    pub planes: Vec<f64>,
}

/// A field as a file holds it.
#[derive(Default)]
pub struct FileField {
    pub axes: [GridAxis; 3],
    pub space: Space,
    /// The name of the vectors.
    pub name: String,
    pub vectors: Vec<[f32; 3]>,
    /// The other arrays, each with its name. A vector has become its length.
    pub scalars: Vec<(String, Vec<f32>)>,
}

/// The field, or `None` if the file holds lines or has nothing like a field. `name` chooses among several.
pub fn extract(pieces: Vec<Dataset>, name: Option<&str>) -> Result<Option<FileField>> {
    let Some(first) = pieces.first() else { return Ok(None) };
    if matches!(first.kind, Kind::PolyData | Kind::UnstructuredGrid) {
        let has_lines = pieces.iter().any(|piece| !piece.lines.connectivity.is_empty());
        let has_vectors = first.point_data.iter().chain(&first.cell_data).any(|array| rank(array).is_some());
        let kind = if first.kind == Kind::PolyData { "POLYDATA" } else { "an UNSTRUCTURED_GRID" };
        return if has_vectors && !has_lines { Err(other_grid(kind)) } else { Ok(None) };
    }
    let fields = pieces.into_iter().map(|piece| Ok((first_index(&piece), field_of(piece, name)?)));
    join(fields.collect::<Result<_>>()?).map(Some)
}

fn other_grid(kind: &str) -> crate::error::Error {
    error!(
        InvalidFormat,
        "the field is on {kind}, and only grids of axis-aligned planes are traced. Resample it to an image, as \
         ParaView's Resample To Image does"
    )
}

fn first_index(piece: &Dataset) -> IVec3 {
    piece.grid.extent.map(|[first, _]| first).into()
}

/// How likely an array is to be the flow. The least is the most likely, and `None` is no vector at all.
fn rank(array: &Array) -> Option<(bool, bool)> {
    let is_vector =
        matches!(array.components, 2 | 3) && !matches!(array.purpose, Purpose::Bookkeeping | Purpose::Colors);
    let is_velocity = array.name.to_ascii_lowercase().contains("vel") || ["U", "V"].contains(&array.name.as_str());
    is_vector.then_some((!is_velocity, array.purpose != Purpose::Vectors))
}

fn field_of(mut piece: Dataset, name: Option<&str>) -> Result<FileField> {
    // 1. Choose the vectors. Those of cells serve if the points have none.
    let choose = |arrays: &[Array]| {
        let candidates =
            (0..arrays.len()).filter(|&at| name.is_none_or(|name| arrays[at].name.eq_ignore_ascii_case(name)));
        candidates.filter_map(|at| Some((rank(&arrays[at])?, at))).min().map(|(_, at)| at)
    };
    let is_of_cells = choose(&piece.point_data).is_none();
    let Some(chosen) = choose(if is_of_cells { &piece.cell_data } else { &piece.point_data }) else {
        let names = listing(piece.point_data.iter().chain(&piece.cell_data).map(|array| array.name.as_str()));
        let wanted = name.map(|name| format!(" named \"{}\"", excerpt(name))).unwrap_or_default();
        return Err(error!(InvalidFormat, "the grid has no array of vectors{wanted}. It has {names}"));
    };
    let mut arrays = std::mem::take(if is_of_cells { &mut piece.cell_data } else { &mut piece.point_data });

    // 2. Check the arrays against the size, which until then could be anything.
    let size = piece
        .grid
        .extent
        .map(|[first, last]| (i64::from(last) - i64::from(first) + 1).clamp(0, i32::MAX.into()) as usize);
    let tuples = Field::point_count(size.map(|points| if is_of_cells && points > 1 { points - 1 } else { points }));
    let tuples = tuples.map_err(|cause| error!(InvalidFormat, "{cause}"))?;
    for array in &arrays {
        let found = array.tuple_count();
        ensure!(
            found == tuples,
            InvalidFormat,
            "the array \"{}\" has {found} of {tuples} values",
            excerpt(&array.name)
        );
    }

    // 3. Find the planes. A cell's values belong to its middle.
    let space = if piece.is_lps { Space::Lps } else { Space::ZUp };
    let mut axes = find_axes(piece, size)?;
    for axis in axes.iter_mut().filter(|axis| is_of_cells && axis.planes.len() > 1) {
        axis.planes = axis.planes.windows(2).map(|pair| pair[0].midpoint(pair[1])).collect();
    }

    let flow = arrays.remove(chosen);
    let vectors =
        flow.values.chunks_exact(flow.components).map(|tuple| [tuple[0], tuple[1], *tuple.get(2).unwrap_or(&0.0)]);
    let scalars = arrays.into_iter().filter(|array| array.purpose != Purpose::Colors);
    let scalars = scalars.map(|array| (array.name.clone(), array.scalars().into_owned())).collect();
    Ok(FileField { axes, space, vectors: vectors.collect(), name: flow.name, scalars })
}

fn find_axes(piece: Dataset, size: [usize; 3]) -> Result<[GridAxis; 3]> {
    let first = first_index(&piece).as_dvec3();
    let grid = &piece.grid;
    match piece.kind {
        Kind::RectilinearGrid => {
            let fits = (0..3).all(|axis| grid.coordinates[axis].len() == size[axis]);
            ensure!(fits, InvalidFormat, "the grid's coordinates do not agree with its dimensions");
            Ok([0, 1, 2].map(|along| GridAxis { along, planes: grid.coordinates[along].clone() }))
        }
        Kind::StructuredGrid => {
            let points = piece.points.into_doubles();
            let fits = points.len() as u64 == size.iter().map(|&points| points as u64).product::<u64>();
            ensure!(fits, InvalidFormat, "the grid's {} points do not agree with its dimensions", points.len());
            let point = |[i, j, k]: [usize; 3]| points[i + size[0] * (j + size[1] * k)];
            let every_index =
                (0..points.len()).map(|at| [at % size[0], at / size[0] % size[1], at / (size[0] * size[1])]);
            aligned_axes(size, point, every_index).ok_or_else(|| other_grid("a curvilinear STRUCTURED_GRID"))
        }
        _ => {
            let point = |index: [usize; 3]| {
                let index = DVec3::from(index.map(|index| index as f64));
                grid.origin + grid.direction * ((first + index) * grid.spacing)
            };
            let corners = (0..8).map(|corner| [0, 1, 2].map(|axis| (corner >> axis & 1) * (size[axis] - 1)));
            aligned_axes(size, point, corners)
                .ok_or_else(|| other_grid("an image that is turned off the axes, or has no spacing"))
        }
    }
}

/// Reads the planes off the three edges at a grid's first corner, and requires that the `tested` points lie on them.
fn aligned_axes(
    size: [usize; 3],
    point: impl Fn([usize; 3]) -> DVec3,
    mut tested: impl Iterator<Item = [usize; 3]>,
) -> Option<[GridAxis; 3]> {
    let on_edge = |axis: usize, index: usize| point(std::array::from_fn(|other| if other == axis { index } else { 0 }));
    let corner = point([0; 3]);
    let edges = [0, 1, 2].map(|axis| (on_edge(axis, size[axis] - 1) - corner).abs());
    let mut along = edges.map(DVec3::max_position);
    if let Some(flat) = size.iter().position(|&points| points == 1) {
        along[flat] = (0..3).find(|&axis| axis != along[(flat + 1) % 3] && axis != along[(flat + 2) % 3])?;
    }
    let axes = [0, 1, 2].map(|axis| GridAxis {
        along: along[axis],
        planes: (0..size[axis]).map(|index| on_edge(axis, index)[along[axis]]).collect(),
    });
    let slack = OFF_PLANE * (edges[0] + edges[1] + edges[2]).max_element();
    let is_on_planes = |index: [usize; 3]| {
        (0..3).all(|axis| (point(index)[along[axis]] - axes[axis].planes[index[axis]]).abs() <= slack)
    };
    ((0..3).all(|axis| along.contains(&axis)) && tested.all(is_on_planes)).then_some(axes)
}

/// Puts together the pieces of an XML file, each given with its first index.
fn join(mut pieces: Vec<(IVec3, FileField)>) -> Result<FileField> {
    if pieces.len() == 1 {
        return Ok(pieces.remove(0).1);
    }
    let least = pieces.iter().fold(IVec3::MAX, |least, (first, _)| least.min(*first));
    let start = |first: IVec3| [0, 1, 2].map(|axis| first[axis].abs_diff(least[axis]) as usize);
    let end = |(first, piece): &(IVec3, FileField), axis: usize| {
        start(*first)[axis].saturating_add(piece.axes[axis].planes.len())
    };
    let size = [0, 1, 2].map(|axis| pieces.iter().map(|piece| end(piece, axis)).max().unwrap_or(0));
    let count = Field::point_count(size).map_err(|cause| error!(InvalidFormat, "{cause}"))?;
    let given: usize = pieces.iter().map(|(_, piece)| piece.vectors.len()).sum();
    ensure!(given >= count, InvalidFormat, "the file's pieces have {given} of the grid's {count} points");

    let model = &pieces[0].1;
    let mut whole = FileField {
        axes: [0, 1, 2].map(|axis| GridAxis { along: model.axes[axis].along, planes: vec![f64::NAN; size[axis]] }),
        space: model.space,
        name: model.name.clone(),
        vectors: vec![[f32::NAN; 3]; count],
        scalars: Vec::new(),
    };
    let is_alike =
        |piece: &FileField| piece.scalars.iter().map(|(name, _)| name).eq(model.scalars.iter().map(|(name, _)| name));
    ensure!(pieces.iter().all(|(_, piece)| is_alike(piece)), InvalidFormat, "the file's pieces have different arrays");
    whole.scalars.extend(model.scalars.iter().map(|(name, _)| (name.clone(), vec![f32::NAN; count])));

    for (first, piece) in &pieces {
        let start = start(*first);
        for (axis, part) in piece.axes.iter().enumerate() {
            whole.axes[axis].planes[start[axis]..][..part.planes.len()].copy_from_slice(&part.planes);
        }
        let width = piece.axes[0].planes.len();
        let height = piece.axes[1].planes.len();
        for (row, vectors) in piece.vectors.chunks_exact(width).enumerate() {
            let to = start[0] + size[0] * (start[1] + row % height + size[1] * (start[2] + row / height));
            whole.vectors[to..][..width].copy_from_slice(vectors);
            for ((_, all), (_, part)) in whole.scalars.iter_mut().zip(&piece.scalars) {
                all[to..][..width].copy_from_slice(&part[row * width..][..width]);
            }
        }
    }
    Ok(whole)
}
