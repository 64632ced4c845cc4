//! The colours of a text's points. Channels run to 255, or to 1 in a file that has none greater.

use crate::color::MwColor;
use crate::error;
use crate::error::Result;

#[derive(Default)]
pub struct Colors {
    /// Whole channels, as they were written. A point with no colour is white.
    whole: Vec<MwColor>,
    /// The bits of every whole channel that was written.
    bits: u32,
    /// The points whose colours do not depend on the file's range: hexadecimal ones, and fractions.
    exact: Vec<(usize, MwColor)>,
    first_fraction_line: Option<usize>,
}

impl Colors {
    /// Sets the colour of the last of `points` from three or four channels, which are on a line of the file.
    #[inline(always)]
    pub fn set_channels(&mut self, points: &Vec<[f32; 3]>, channels: &[f32], line: usize) -> Result {
        /// Adding this leaves a small whole number in a float's low bits.
        const TWO_TO_THE_23: f32 = 8_388_608.0;
        let mut color = u32::MAX;
        let mut is_whole = true;
        let mut bits = 0;
        for &channel in channels.iter().rev() {
            let byte = (channel + TWO_TO_THE_23).to_bits() & 0xff;
            color = color << 8 | byte;
            bits |= byte;
            is_whole &= byte as f32 == channel;
        }
        let point = points.len() - 1;
        if !is_whole {
            return self.set_fractions(point, channels, line);
        }
        if self.whole.len() < point || self.whole.is_empty() {
            self.whole.reserve(points.capacity() - self.whole.len());
            self.whole.resize(point, MwColor::WHITE);
        }
        self.whole.push(bytemuck::cast(color.to_le_bytes()));
        self.bits |= bits;
        Ok(())
    }

    #[inline(never)]
    fn set_fractions(&mut self, point: usize, channels: &[f32], line: usize) -> Result {
        if !channels.iter().all(|channel| (0.0..=1.0).contains(channel)) {
            return Err(error!(
                InvalidFormat,
                "line {line}: a colour is whole numbers from 0 to 255, or fractions from 0 to 1, not {channels:?}. If these are no \
                 colour, name the columns in a header"
            ));
        }
        let bytes: [u8; 4] =
            std::array::from_fn(|at| channels.get(at).map_or(255, |channel| (channel * 255.0 + 0.5) as u8));
        self.first_fraction_line.get_or_insert(line);
        self.set(point, bytemuck::cast(bytes));
        Ok(())
    }

    pub fn set(&mut self, point: usize, color: MwColor) {
        self.exact.push((point, color));
    }

    /// A colour for each point, or none if no point had one.
    pub fn finish(mut self, point_count: usize) -> Result<Vec<MwColor>> {
        if self.whole.is_empty() && self.exact.is_empty() {
            return Ok(Vec::new());
        }
        if self.bits <= 1 {
            for channel in bytemuck::cast_slice_mut::<_, u8>(&mut self.whole) {
                *channel = channel.saturating_mul(255);
            }
        } else if let Some(line) = self.first_fraction_line {
            return Err(error!(InvalidFormat, "line {line}: this colour runs from 0 to 1, but others from 0 to 255"));
        }
        self.whole.resize(point_count, MwColor::WHITE);
        for (point, color) in self.exact {
            self.whole[point] = color;
        }
        Ok(self.whole)
    }
}
