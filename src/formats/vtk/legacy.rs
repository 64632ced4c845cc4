//! Legacy VTK: every kind of dataset, ASCII or binary, with cells in the layouts before and after version 5.

use super::cursor::{Cursor, Storage};
use super::dataset::{Cells, Dataset, Kind};
use crate::error::Result;
use crate::formats::arrays::{Array, Purpose};
use crate::formats::decode::binary::NumberType;
use crate::formats::message::excerpt;
use crate::formats::shapes::Points;
use glam::{DMat3, DVec3};

const BYTES: Storage = Storage::Numbers(NumberType::U8);
const INTEGERS: Storage = Storage::Numbers(NumberType::I32);

/// What the arrays that follow belong to.
#[derive(Clone, Copy)]
enum Owner {
    Dataset,
    Points,
    Cells,
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    has_offsets: bool,
    dataset: Dataset,
    /// Vertices come before lines in the cell data, wherever the file lists them.
    vertex_cells: usize,
    /// The cells of an unstructured grid, until their types are read.
    untyped_cells: Cells,
    owner: Owner,
    /// The number of tuples in each of the owner's arrays.
    tuples: usize,
}

pub fn read(bytes: &[u8]) -> Result<Dataset> {
    // A text editor may have put a byte-order mark first.
    let text = (!bytes.starts_with(b"#")).then(|| encoding_rs::UTF_8.decode(bytes).0);
    let mut cursor = Cursor::new(text.as_ref().map_or(bytes, |text| text.trim_start().as_bytes()));
    let major_version = cursor.line().iter().find(|byte| byte.is_ascii_digit());
    let is_lps = memchr::memmem::find(cursor.line(), b"SPACE=LPS").is_some();
    match cursor.keyword().as_str() {
        "ASCII" => {}
        "BINARY" => cursor.is_binary = true,
        _ => return Err(cursor.fault(format_args!("a VTK file's third line must be ASCII or BINARY"))),
    }
    cursor.accept("DATASET");
    let kind = match cursor.keyword().as_str() {
        "POLYDATA" => Kind::PolyData,
        "UNSTRUCTURED_GRID" => Kind::UnstructuredGrid,
        "STRUCTURED_POINTS" => Kind::ImageData,
        "RECTILINEAR_GRID" => Kind::RectilinearGrid,
        "STRUCTURED_GRID" => Kind::StructuredGrid,
        other => return Err(cursor.fault(format_args!("\"{}\" is not a DATASET, such as POLYDATA", excerpt(other)))),
    };
    let mut reader = Reader {
        cursor,
        has_offsets: major_version.is_some_and(|&major| major >= b'5'),
        dataset: Dataset { kind, is_lps, ..Dataset::default() },
        vertex_cells: 0,
        untyped_cells: Cells::default(),
        owner: Owner::Dataset,
        tuples: 0,
    };
    loop {
        let keyword = reader.cursor.keyword();
        if keyword.is_empty() {
            return Ok(Dataset { lines: reader.dataset.lines.after(reader.vertex_cells), ..reader.dataset });
        }
        if !reader.read_geometry(&keyword)? && !reader.read_grid(&keyword)? && !reader.read_data(&keyword)? {
            let keyword = excerpt(&keyword);
            let message = format_args!("\"{keyword}\" does not start a VTK section. Is the count above too small?");
            return Err(reader.cursor.fault(message));
        }
    }
}

/// Each `read_` method reads the section that a keyword starts, or returns false if it is not one of its own.
impl Reader<'_> {
    fn read_geometry(&mut self, keyword: &str) -> Result<bool> {
        match keyword {
            "POINTS" => {
                let count = self.cursor.count()?;
                let storage = self.cursor.storage()?;
                self.dataset.points = if self.cursor.is_binary && storage == Storage::Numbers(NumberType::F32) {
                    Points::from_singles(self.cursor.array(count, 3, storage)?)
                } else {
                    Points::from_doubles(&self.cursor.array(count, 3, storage)?)
                };
            }
            "VERTICES" => self.vertex_cells = self.cells()?.numbers.len(),
            "LINES" => self.dataset.lines = self.cells()?,
            "POLYGONS" | "TRIANGLE_STRIPS" => drop(self.cells()?),
            "CELLS" => self.untyped_cells = self.cells()?,
            "CELL_TYPES" => {
                let count = self.cursor.count()?;
                let types = self.cursor.array(count, 1, INTEGERS)?;
                let lines = std::mem::take(&mut self.untyped_cells).lines_among(&types);
                self.dataset.lines = lines.map_err(|error| self.cursor.fault(format_args!("{error}")))?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn cells(&mut self) -> Result<Cells> {
        let cursor = &mut self.cursor;
        let count = cursor.count()?;
        let size = cursor.count()?;
        let cells = if self.has_offsets {
            let mut list = |keyword: &str, count: usize| {
                if !cursor.accept(keyword) {
                    return Err(cursor.fault(format_args!("cells of VTK 5 need {keyword} here")));
                }
                let storage = cursor.storage()?;
                cursor.array(count, 1, storage)
            };
            let offsets = list("OFFSETS", count)?;
            Cells::new(if count == 0 { vec![0] } else { offsets }, list("CONNECTIVITY", size)?)
        } else {
            split_counted_cells(cursor.array(size, 1, INTEGERS)?, count)
        };
        let cells = cells.map_err(|error| cursor.fault(format_args!("{error}")))?;
        self.dataset.cell_count += cells.numbers.len();
        Ok(cells)
    }

    fn read_grid(&mut self, keyword: &str) -> Result<bool> {
        let Self { cursor, dataset: Dataset { grid, .. }, .. } = self;
        let mut vector = || -> Result<DVec3> { Ok(DVec3::new(cursor.number()?, cursor.number()?, cursor.number()?)) };
        match keyword {
            "DIMENSIONS" => grid.extent = vector()?.to_array().map(|points| [0, (points - 1.0) as i32]),
            "EXTENT" => {
                let [first, second] = [vector()?.as_ivec3(), vector()?.as_ivec3()];
                grid.extent = [[first.x, first.y], [first.z, second.x], [second.y, second.z]];
            }
            "ORIGIN" => grid.origin = vector()?,
            "SPACING" | "ASPECT_RATIO" => grid.spacing = vector()?,
            "DIRECTION" => grid.direction = DMat3::from_cols(vector()?, vector()?, vector()?).transpose(),
            "X_COORDINATES" | "Y_COORDINATES" | "Z_COORDINATES" => {
                let count = cursor.count()?;
                let storage = cursor.storage()?;
                grid.coordinates[usize::from(keyword.as_bytes()[0] - b'X')] = cursor.array(count, 1, storage)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn read_data(&mut self, keyword: &str) -> Result<bool> {
        match keyword {
            "POINT_DATA" | "CELL_DATA" => {
                self.owner = if keyword == "POINT_DATA" { Owner::Points } else { Owner::Cells };
                self.tuples = self.cursor.count()?;
            }
            "SCALARS" => self.scalars()?,
            "COLOR_SCALARS" => self.color_scalars()?,
            "VECTORS" => self.attribute(3, Purpose::Vectors)?,
            "TENSORS" => self.attribute(9, Purpose::Bookkeeping)?,
            "TENSORS6" => self.attribute(6, Purpose::Bookkeeping)?,
            "NORMALS" => self.attribute(3, Purpose::Bookkeeping)?,
            "GLOBAL_IDS" | "PEDIGREE_IDS" | "EDGE_FLAGS" => self.attribute(1, Purpose::Bookkeeping)?,
            "TEXTURE_COORDINATES" => {
                let name = self.cursor.name()?;
                let components = self.cursor.count()?;
                let storage = self.cursor.storage()?;
                self.array(
                    Array { name, components, purpose: Purpose::Bookkeeping, ..Array::default() },
                    self.tuples,
                    storage,
                )?;
            }
            "LOOKUP_TABLE" => {
                self.cursor.word();
                let size = self.cursor.count()?;
                self.cursor.array::<f32>(size, 4, BYTES)?;
            }
            "FIELD" => self.field()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn attribute(&mut self, components: usize, purpose: Purpose) -> Result {
        let name = self.cursor.name()?;
        let storage = self.cursor.storage()?;
        self.array(Array { name, components, purpose, ..Array::default() }, self.tuples, storage)
    }

    fn scalars(&mut self) -> Result {
        let name = self.cursor.name()?;
        let storage = self.cursor.storage()?;
        let mut has_table = self.cursor.accept("LOOKUP_TABLE");
        let components = if has_table || self.cursor.is_at_end_of_line() { 1 } else { self.cursor.count()? };
        has_table = has_table || self.cursor.accept("LOOKUP_TABLE");
        if has_table && !self.cursor.is_at_end_of_line() {
            self.cursor.word();
        }
        self.array(Array { name, components, purpose: Purpose::Scalars, ..Array::default() }, self.tuples, storage)
    }

    /// These are bytes in a binary file, and from 0 to 1 in text.
    fn color_scalars(&mut self) -> Result {
        let name = self.cursor.name()?;
        let components = self.cursor.count()?;
        let mut values: Vec<f32> = self.cursor.array(self.tuples, components, BYTES)?;
        if !self.cursor.is_binary {
            values.iter_mut().for_each(|value| *value *= 255.0);
        }
        self.keep(Array { name, components, values, purpose: Purpose::Colors });
        Ok(())
    }

    fn field(&mut self) -> Result {
        self.cursor.word();
        for _ in 0..self.cursor.count()? {
            let name = self.cursor.name()?;
            if name != "NULL_ARRAY" {
                let components = self.cursor.count()?;
                let tuples = self.cursor.count()?;
                let storage = self.cursor.storage()?;
                self.array(Array { name, components, ..Array::default() }, tuples, storage)?;
            }
        }
        Ok(())
    }

    /// Reads the values of an array that has none yet.
    fn array(&mut self, array: Array, tuples: usize, storage: Storage) -> Result {
        let values = self.cursor.array(tuples, array.components, storage)?;
        self.keep(Array { values, ..array }.with_bytes_as_colors(storage == BYTES));
        Ok(())
    }

    fn keep(&mut self, array: Array) {
        match self.owner {
            Owner::Points if !array.values.is_empty() => self.dataset.point_data.push(array),
            Owner::Cells if !array.values.is_empty() => self.dataset.cell_data.push(array),
            _ => {}
        }
    }
}

/// Before version 5, each cell is its number of points and then those points. They are closed up in place.
fn split_counted_cells(mut list: Vec<u32>, count: usize) -> Result<Cells> {
    let mut offsets = vec![0];
    let mut read = 0;
    let mut written = 0;
    while let Some(length) = list.get(read).map(|&length| length as usize).filter(|&length| length < list.len() - read)
    {
        list.copy_within(read + 1..=read + length, written);
        read += length + 1;
        written += length;
        offsets.push(written as u32);
    }
    let size = list.len();
    let agrees = read == size && offsets.len() - 1 == count;
    crate::ensure!(agrees, InvalidFormat, "the cells' lengths do not agree with the counts {count} and {size}");
    list.truncate(written);
    Cells::new(offsets, list)
}
