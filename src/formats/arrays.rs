//! Named arrays of numbers, as VTK and TRX store them, and the colours and scalars that they give to lines.

use super::decode::budget::Budget;
use super::message::excerpt;
use super::shapes::Polylines;
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;

/// What a file says that an array is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Nothing is said.
    #[default]
    Other,
    /// The active scalars.
    Scalars,
    /// The active vectors.
    Vectors,
    /// Normals, tensors, texture coordinates or ids, which are seldom worth colouring by.
    Bookkeeping,
    /// Grey, grey and alpha, RGB or RGBA, from 0 to 255.
    Colors,
}

/// A tuple of numbers for each point or cell.
#[derive(Clone, Debug, Default)]
pub struct Array {
    /// The name, decoded.
    pub name: String,
    /// The numbers in a tuple.
    pub components: usize,
    /// Tuple after tuple.
    pub values: Vec<f32>,
    /// What it is for.
    pub purpose: Purpose,
}

impl Array {
    /// The number of tuples.
    pub fn tuple_count(&self) -> usize {
        self.values.len().checked_div(self.components).unwrap_or(0)
    }

    /// A number for each tuple. A vector becomes its length.
    pub(super) fn scalars(&self) -> std::borrow::Cow<'_, [f32]> {
        match self.components {
            0 | 1 => self.values[..].into(),
            components => self.values.chunks_exact(components).map(length).collect(),
        }
    }

    /// Takes an array of three or four bytes for colours, as VTK does.
    pub(super) fn with_bytes_as_colors(self, is_bytes: bool) -> Self {
        if is_bytes && matches!(self.components, 3 | 4) { Self { purpose: Purpose::Colors, ..self } } else { self }
    }

    /// Gives each point of some lines the tuple that `tuples` names for it: as its colour, or as a scalar. A vector
    /// becomes its length. `count` is the number of tuples that the array must have.
    pub(super) fn attach(&self, lines: &mut Polylines, tuples: &[u32], count: usize, budget: &mut Budget) -> Result {
        let found = self.tuple_count();
        ensure!(found == count, InvalidFormat, "the array \"{}\" has {found} of {count} values", excerpt(&self.name));
        budget.spend::<f32>(tuples.len())?;
        if self.purpose == Purpose::Colors {
            if lines.colors.is_empty() {
                let tuple = |&at: &u32| &self.values[at as usize * self.components..][..self.components];
                lines.colors = tuples.iter().map(tuple).map(color).collect();
            }
            return Ok(());
        }
        let scalars = self.scalars();
        lines.scalars.push((self.name.clone(), tuples.iter().map(|&at| scalars[at as usize]).collect()));
        Ok(())
    }
}

/// For each point of some lines, a number that belongs to its line.
pub fn for_each_point(offsets: &[u32], line_numbers: impl IntoIterator<Item = u32>) -> Vec<u32> {
    let lines = offsets.windows(2).zip(line_numbers);
    lines.flat_map(|(ends, number)| std::iter::repeat_n(number, (ends[1] - ends[0]) as usize)).collect()
}

fn length(vector: &[f32]) -> f32 {
    vector.iter().map(|part| part * part).sum::<f32>().sqrt()
}

fn color(channels: &[f32]) -> MwColor {
    let rgba = match *channels {
        [] => [255.0; 4],
        [grey] => [grey, grey, grey, 255.0],
        [grey, alpha] => [grey, grey, grey, alpha],
        [r, g, b] => [r, g, b, 255.0],
        [r, g, b, a, ..] => [r, g, b, a],
    };
    bytemuck::cast(rgba.map(|channel| (channel + 0.5) as u8))
}
