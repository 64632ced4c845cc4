//! Legacy VTK polydata: the lines, with their points' scalars and colours. Both cell layouts, ASCII or binary.

mod cursor;

use super::message::excerpt;
use super::place::sets::LineSet;
use super::shapes::{Points, Polylines, Space, checked_count};
use crate::color::MwColor;
use crate::error::Result;
use cursor::Cursor;

struct Reader<'a> {
    cursor: Cursor<'a>,
    has_offsets: bool,
    /// The attributes are in the order of the file's points until the lines are laid out.
    set: LineSet,
    connectivity: Vec<u32>,
    other_cells: usize,
    /// The number of tuples in each attribute of the current section, and whether they belong to points.
    tuples: (usize, bool),
}

pub fn read(bytes: &[u8]) -> Result<Polylines> {
    let text = (!bytes.starts_with(b"#")).then(|| encoding_rs::UTF_8.decode(bytes).0);
    let mut cursor = Cursor::new(text.as_ref().map_or(bytes, |text| text.trim_start().as_bytes()));
    let has_offsets = cursor.line().iter().find(|byte| byte.is_ascii_digit()).is_some_and(|&major| major >= b'5');
    cursor.line();
    match cursor.words().concat().to_ascii_uppercase().as_str() {
        "ASCII" => {}
        "BINARY" => cursor.is_binary = true,
        _ => return Err(cursor.fault(format_args!("a VTK file's third line must be ASCII or BINARY"))),
    }
    let dataset = cursor.words().join(" ");
    if !dataset.eq_ignore_ascii_case("DATASET POLYDATA") {
        return Err(
            cursor.fault(format_args!("only DATASET POLYDATA holds lines, and this is \"{}\"", excerpt(&dataset)))
        );
    }
    let mut reader = Reader {
        cursor,
        has_offsets,
        set: LineSet { offsets: vec![0], ..LineSet::default() },
        connectivity: Vec::new(),
        other_cells: 0,
        tuples: (0, false),
    };
    while let [keyword, words @ ..] = &reader.cursor.words()[..] {
        reader.section(&keyword.to_ascii_uppercase(), words)?;
    }
    reader.lay_out()
}

impl Reader<'_> {
    fn section(&mut self, keyword: &str, words: &[&str]) -> Result {
        let cursor = &mut self.cursor;
        match (keyword, words) {
            ("POINTS", &[count, kind]) => {
                let numbers = cursor.array(cursor.count(&[count, "3"])?, kind, |number| number as f32)?;
                self.set.points = bytemuck::allocation::try_cast_vec(numbers)
                    .unwrap_or_else(|(_, numbers)| numbers.as_chunks().0.to_vec());
            }
            ("LINES", &[count, size]) => (self.set.offsets, self.connectivity) = self.cells(count, size)?,
            ("VERTICES" | "POLYGONS" | "TRIANGLE_STRIPS", &[count, size]) => {
                self.other_cells += self.cells(count, size)?.1.len()
            }
            ("POINT_DATA" | "CELL_DATA", &[count]) => self.tuples = (cursor.count(&[count])?, keyword == "POINT_DATA"),
            ("SCALARS", &[name, kind, ref components @ ..]) => {
                let components = cursor.count(components)?;
                cursor.optional("LOOKUP_TABLE");
                self.attribute(name, kind, components, self.tuples.0)?;
            }
            ("VECTORS", &[name, kind]) => self.attribute(name, kind, 3, self.tuples.0)?,
            ("COLOR_SCALARS", &[_, components]) => self.colors(components)?,
            ("FIELD", &[_, arrays]) => {
                for _ in 0..cursor.count(&[arrays])? {
                    match self.cursor.words()[..] {
                        ["NULL_ARRAY"] => {}
                        [name, components, tuples, kind] => self.attribute(
                            name,
                            kind,
                            self.cursor.count(&[components])?,
                            self.cursor.count(&[tuples])?,
                        )?,
                        _ => {
                            return Err(self
                                .cursor
                                .fault(format_args!("a field array needs a name, two counts and a type")));
                        }
                    }
                }
            }
            ("LOOKUP_TABLE", &[_, size]) => drop(cursor.array(cursor.count(&[size, "4"])?, "unsigned_char", drop)?),
            ("NORMALS", &[_, kind]) => self.skip(kind, "3")?,
            ("TENSORS", &[_, kind]) => self.skip(kind, "9")?,
            ("TENSORS6", &[_, kind]) => self.skip(kind, "6")?,
            ("GLOBAL_IDS" | "PEDIGREE_IDS", &[_, kind]) => self.skip(kind, "1")?,
            ("TEXTURE_COORDINATES", &[_, components, kind]) => self.skip(kind, components)?,
            _ => {
                return Err(cursor.fault(format_args!(
                    "\"{}\" does not start a VTK section. Is the count above too small?",
                    excerpt(&[&[keyword], words].concat().join(" "))
                )));
            }
        }
        Ok(())
    }

    fn skip(&mut self, kind: &str, components: &str) -> Result {
        self.cursor.array(self.cursor.count(&[components])?.saturating_mul(self.tuples.0), kind, drop).map(drop)
    }

    /// The offsets and the connectivity of a list of cells.
    fn cells(&mut self, count: &str, size: &str) -> Result<(Vec<u32>, Vec<u32>)> {
        let (cursor, to_index) = (&mut self.cursor, |number: f64| if number >= 0.0 { number as u32 } else { u32::MAX });
        let (count, size) = (cursor.count(&[count])?, checked_count(cursor.count(&[size])?)? as usize);
        let (mut offsets, mut connectivity) = (vec![0], Vec::new());
        if self.has_offsets {
            for (keyword, count, array) in [("OFFSETS", count, &mut offsets), ("CONNECTIVITY", size, &mut connectivity)]
            {
                *array = match cursor.words()[..] {
                    [found, kind] if found.eq_ignore_ascii_case(keyword) => cursor.array(count, kind, to_index)?,
                    _ => return Err(cursor.fault(format_args!("cells of VTK 5 need {keyword} here"))),
                };
            }
            offsets.resize(count.max(1), 0);
        } else {
            // Each cell is its length and then its points, so the points can be closed up in place.
            connectivity = cursor.array(size, "int", to_index)?;
            let mut at = 0;
            while let Some(&length) = connectivity.get(at).filter(|&&length| (length as usize) < size - at) {
                let start = at + 1 - offsets.len();
                connectivity.copy_within(at + 1..=at + length as usize, start);
                offsets.push(start as u32 + length);
                at += length as usize + 1;
            }
            connectivity.truncate(size.saturating_sub(count));
        }
        let is_consistent =
            offsets[0] == 0 && offsets.is_sorted() && offsets.last() == Some(&(connectivity.len() as u32));
        if !is_consistent || (!self.has_offsets && offsets.len() - 1 != count) {
            return Err(
                cursor.fault(format_args!("the cells' lengths do not agree with the counts {count} and {size}"))
            );
        }
        Ok((offsets, connectivity))
    }

    /// Keeps an attribute of the points: a scalar as it is, bytes as colours, and a vector as its length.
    fn attribute(&mut self, name: &str, kind: &str, components: usize, tuples: usize) -> Result {
        let numbers = self.cursor.array(components.saturating_mul(tuples), kind, |number| number as f32)?;
        if !self.tuples.1 || components == 0 {
            return Ok(());
        }
        self.check_tuples(tuples)?;
        let (name, length) =
            (name.replace("%20", " "), |vector: &[f32]| vector.iter().map(|part| part * part).sum::<f32>().sqrt());
        match components {
            1 => self.set.scalars.push((name, numbers)),
            3 | 4 if kind.eq_ignore_ascii_case("unsigned_char") => {
                self.set.colors = numbers.chunks(components).map(color).collect()
            }
            _ => self.set.scalars.push((name, numbers.chunks(components).map(length).collect())),
        }
        Ok(())
    }

    fn colors(&mut self, components: &str) -> Result {
        let (components, scale) = (self.cursor.count(&[components])?, if self.cursor.is_binary { 1.0 } else { 255.0 });
        let numbers = self
            .cursor
            .array(components.saturating_mul(self.tuples.0), "unsigned_char", |number| (number * scale) as f32)?;
        if self.tuples.1 && components > 0 {
            self.check_tuples(self.tuples.0)?;
            self.set.colors = numbers.chunks(components).map(color).collect();
        }
        Ok(())
    }

    fn check_tuples(&self, tuples: usize) -> Result {
        let points = self.set.points.len();
        if tuples == points {
            Ok(())
        } else {
            Err(self.cursor.fault(format_args!("an attribute has {tuples} values for {points} points")))
        }
    }

    /// Puts the points in the order of the lines.
    fn lay_out(self) -> Result<Polylines> {
        let Self { cursor, mut set, connectivity, other_cells, .. } = self;
        let points = set.points.len();
        if let Some(index) = connectivity.iter().find(|&&index| index as usize >= points) {
            return Err(cursor.fault(format_args!("a line uses point {index}, but there are {points} points")));
        } else if connectivity.is_empty() && points + other_cells > 0 {
            return Err(cursor.fault(format_args!("the file has {points} points but no LINES")));
        } else if set.scalars.iter().any(|(_, values)| values.len() != points)
            || ![0, points].contains(&set.colors.len())
        {
            return Err(cursor.fault(format_args!("the file has a second list of POINTS")));
        }
        checked_count(connectivity.len().saturating_mul(set.scalars.len()))?;
        if !connectivity.iter().copied().eq(0..checked_count(points)?) {
            gather(&mut set.points, &connectivity);
            gather(&mut set.colors, &connectivity);
            set.scalars.iter_mut().for_each(|(_, values)| gather(values, &connectivity));
        }
        set.offsets.dedup();
        Ok(Polylines {
            colors: set.colors,
            scalars: set.scalars,
            ..Polylines::new(Points::Single(set.points), set.offsets, Space::ZUp)
        })
    }
}

fn gather<T: Copy>(values: &mut Vec<T>, indices: &[u32]) {
    if !values.is_empty() {
        *values = indices.iter().map(|&index| values[index as usize]).collect();
    }
}

/// Grey, grey and alpha, RGB or RGBA, from 0 to 255.
fn color(channels: &[f32]) -> MwColor {
    let rgba = match *channels {
        [grey] => [grey, grey, grey, 255.0],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b, ref rest @ ..] => [r, g, b, rest.first().copied().unwrap_or(255.0)],
        [] => [255.0; 4],
    };
    bytemuck::cast(rgba.map(|channel| (channel + 0.5) as u8))
}
