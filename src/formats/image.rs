//! PNG images, as samples that no colour management has touched.

use crate::color::MwColor;
use crate::error::Result;
use crate::limits::MW_MAX_PIXELS;
use crate::{ensure, error};
use png::{BitDepth, Decoder, Transformations};

/// The most that Deflate can shrink anything: 258 bytes into two bits.
const GREATEST_DEFLATE_RATIO: usize = 1032;

/// An image of any colour type, with any palette and transparent colour applied. The top row comes first.
pub struct Image {
    /// The pixels in a row.
    pub width: usize,
    /// The rows.
    pub height: usize,
    /// The samples in a pixel: grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    /// The bytes in a sample: 1 or 2.
    pub sample_size: usize,
    bytes: Vec<u8>,
}

impl Image {
    /// Decodes a PNG. Its size is checked before any memory is taken.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let broken = |cause| error!(InvalidFormat, "the PNG is damaged or cut short: {cause}");
        let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        check_size(width, height)?;
        let mut reader = decoder.read_info().map_err(broken)?;
        let can_hold_pixels = reader.info().raw_bytes() / GREATEST_DEFLATE_RATIO <= bytes.len();
        ensure!(can_hold_pixels, InvalidFormat, "the PNG is cut short of its {width} by {height} pixels");
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        bytes.truncate(frame.buffer_size());
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            channels: frame.color_type.samples(),
            sample_size: if frame.bit_depth == BitDepth::Sixteen { 2 } else { 1 },
            bytes,
        })
    }

    /// One channel of every pixel, from 0 to 65,535 whatever the file's depth.
    pub fn channel(&self, channel: usize) -> impl Iterator<Item = u16> {
        let first = channel * self.sample_size;
        let last = first + self.sample_size - 1;
        self.bytes
            .chunks_exact(self.channels * self.sample_size)
            .map(move |pixel| u16::from_be_bytes([pixel[first], pixel[last]]))
    }

    /// The colours of each row, to 8 bits.
    pub fn color_rows(&self) -> impl ExactSizeIterator<Item = Vec<MwColor>> {
        let pixel_size = self.channels * self.sample_size;
        let [r, g, b] = if self.channels < 3 { [0; 3] } else { [0, 1, 2].map(|channel| channel * self.sample_size) };
        let alpha = self.channels.is_multiple_of(2).then_some(pixel_size - self.sample_size);
        let color =
            move |pixel: &[u8]| MwColor { r: pixel[r], g: pixel[g], b: pixel[b], a: alpha.map_or(255, |a| pixel[a]) };
        self.bytes
            .chunks_exact(self.width * pixel_size)
            .map(move |row| row.chunks_exact(pixel_size).map(color).collect())
    }
}

/// Requires that an image is within `MW_MAX_PIXELS`, and returns its number of pixels.
pub fn check_size(width: u32, height: u32) -> Result<usize> {
    let pixels = u64::from(width) * u64::from(height);
    ensure!(
        pixels <= MW_MAX_PIXELS.into(),
        LimitExceeded,
        "{width} by {height} pixels pass the limit of {MW_MAX_PIXELS}"
    );
    Ok(pixels as usize)
}
