//! VTK's XML files, such as `.vtp`, `.vtu` and `.vti`. `xml_data.rs` decodes their arrays.

use super::dataset::{Cells, Dataset, Grid, Kind};
use super::xml_data::{Decoder, split_appended};
use crate::error::Result;
use crate::formats::arrays::{Array, Purpose};
use crate::formats::decode::budget::Budget;
use crate::formats::decode::xml::{self, children};
use crate::formats::message::excerpt;
use crate::formats::shapes::Points;
use glam::DMat3;
use roxmltree::Node;

/// The pieces of a file.
pub fn read(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Dataset>> {
    let (markup, appended) = split_appended(bytes);
    let text = xml::decode(&markup)?;
    let document = xml::parse(&text)?;
    let root = document.root_element();
    let type_name = root.attribute("type").unwrap_or("");
    let kind = match type_name {
        "PolyData" => Kind::PolyData,
        "UnstructuredGrid" => Kind::UnstructuredGrid,
        "ImageData" => Kind::ImageData,
        "RectilinearGrid" => Kind::RectilinearGrid,
        "StructuredGrid" => Kind::StructuredGrid,
        other => {
            let other = excerpt(other);
            return Err(xml::fault(
                root,
                format_args!("a VTK \"{other}\" is not read. Open one of the files that it lists"),
            ));
        }
    };
    let whole = required_child(root, type_name)?;
    let decoder = &mut Decoder::new(root, appended, budget)?;
    let is_lps = is_lps(whole, decoder)?;
    let grid = read_grid(whole)?;
    let empty = Dataset { kind, is_lps, grid, ..Dataset::default() };
    children(whole, "Piece").map(|piece| read_piece(piece, empty.clone(), decoder)).collect()
}

fn required_child<'a, 'input>(node: Node<'a, 'input>, name: &str) -> Result<Node<'a, 'input>> {
    children(node, name).next().ok_or_else(|| xml::fault(node, format_args!("<{name}> is missing")))
}

/// The arrays inside a section, such as `<Points>`.
fn arrays_in<'a, 'input>(parent: Node<'a, 'input>, section: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    children(parent, section).flat_map(|section| section.children()).filter(|node| node.has_attribute("type"))
}

fn named_array<'a, 'input>(parent: Node<'a, 'input>, section: &str, name: &str) -> Option<Node<'a, 'input>> {
    arrays_in(parent, section).find(|array| array.attribute("Name") == Some(name))
}

/// The numbers of an attribute, if it is there.
fn numbers<const N: usize>(node: Node, name: &str) -> Result<Option<[f64; N]>> {
    let parse = |text: &str| {
        let numbers: Option<Vec<f64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers
            .ok_or_else(|| xml::fault(node, format_args!("{name} is \"{}\", and must be {N} numbers", excerpt(text))))
    };
    node.attribute(name).map(parse).transpose()
}

fn count(node: Node, name: &str) -> Result<Option<usize>> {
    Ok(numbers(node, name)?.map(|[count]| count as u32 as usize))
}

/// 3D Slicer names its space in a string of the field data.
fn is_lps(whole: Node, decoder: &mut Decoder) -> Result<bool> {
    let Some(space) = named_array(whole, "FieldData", "SPACE") else { return Ok(false) };
    Ok(decoder.values::<u32>(space)?.starts_with(&b"LPS".map(u32::from)))
}

fn read_grid(whole: Node) -> Result<Grid> {
    let default = Grid::default();
    Ok(Grid {
        origin: numbers(whole, "Origin")?.map_or(default.origin, Into::into),
        spacing: numbers(whole, "Spacing")?.map_or(default.spacing, Into::into),
        direction: numbers(whole, "Direction")?
            .map_or(default.direction, |rows| DMat3::from_cols_array(&rows).transpose()),
        ..default
    })
}

fn read_piece(piece: Node, mut dataset: Dataset, decoder: &mut Decoder) -> Result<Dataset> {
    if let Some(extent) = numbers::<6>(piece, "Extent")? {
        dataset.grid.extent = [0, 2, 4].map(|at| [extent[at] as i32, extent[at + 1] as i32]);
    }
    for (coordinates, array) in dataset.grid.coordinates.iter_mut().zip(arrays_in(piece, "Coordinates")) {
        *coordinates = decoder.values(array)?;
    }
    if let Some(array) = arrays_in(piece, "Points").next() {
        dataset.points = match array.attribute("type") {
            Some("Float32") => Points::from_singles(decoder.values(array)?),
            _ => Points::from_doubles(&decoder.values(array)?),
        };
    }
    let found = dataset.points.len();
    if let Some(stated) = count(piece, "NumberOfPoints")?.filter(|&stated| stated != found) {
        return Err(xml::fault(piece, format_args!("the piece has {found} of its {stated} points")));
    }

    let count_of = |name: &str| count(piece, name).map(Option::unwrap_or_default);
    if count_of("NumberOfLines")? > 0 {
        let vertex_cells = count_of("NumberOfVerts")?;
        dataset.lines = read_cells(piece, "Lines", decoder)?.after(vertex_cells);
        let counts =
            [vertex_cells, dataset.lines.numbers.len(), count_of("NumberOfPolys")?, count_of("NumberOfStrips")?];
        dataset.cell_count = counts.into_iter().fold(0, usize::saturating_add);
    } else if let Some(types) = named_array(piece, "Cells", "types") {
        let types = decoder.values(types)?;
        dataset.lines = read_cells(piece, "Cells", decoder)?.lines_among(&types)?;
        dataset.cell_count = types.len();
    }
    dataset.point_data = read_data(piece, "PointData", decoder)?;
    dataset.cell_data = read_data(piece, "CellData", decoder)?;
    Ok(dataset)
}

fn read_cells(piece: Node, section: &str, decoder: &mut Decoder) -> Result<Cells> {
    let mut list = |name: &str| {
        let missing = || xml::fault(piece, format_args!("<{section}> has no array \"{name}\""));
        decoder.values::<u32>(named_array(piece, section, name).ok_or_else(missing)?)
    };
    // The file gives where each cell ends.
    let offsets = [vec![0], list("offsets")?].concat();
    Cells::new(offsets, list("connectivity")?).map_err(|error| xml::fault(piece, format_args!("{error}")))
}

fn read_data(piece: Node, section: &str, decoder: &mut Decoder) -> Result<Vec<Array>> {
    const PURPOSES: [(&str, Purpose); 7] = [
        ("Scalars", Purpose::Scalars),
        ("Vectors", Purpose::Vectors),
        ("Normals", Purpose::Bookkeeping),
        ("Tensors", Purpose::Bookkeeping),
        ("TCoords", Purpose::Bookkeeping),
        ("GlobalIds", Purpose::Bookkeeping),
        ("PedigreeIds", Purpose::Bookkeeping),
    ];
    let mut arrays = Vec::new();
    for node in arrays_in(piece, section).filter(|node| !matches!(node.attribute("type"), Some("String" | "Bit"))) {
        let name = node.attribute("Name").unwrap_or("");
        let names_array = |key: &str| node.parent().and_then(|section| section.attribute(key)) == Some(name);
        let array = Array {
            name: name.into(),
            components: count(node, "NumberOfComponents")?.unwrap_or(1),
            values: decoder.values(node)?,
            purpose: PURPOSES.iter().find(|(key, _)| names_array(key)).map_or(Purpose::Other, |&(_, purpose)| purpose),
        };
        arrays.push(array.with_bytes_as_colors(node.attribute("type") == Some("UInt8")));
    }
    Ok(arrays)
}
