//! A bitmap with each pixel's colour replaced by the number of its province. Y runs down.

use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::limits::{MW_MAX_BITMAP_COLORS, MW_MAX_BITMAP_SIDES};
use glam::IVec2;
use std::collections::BTreeMap;

/// The province beyond the image's edge.
pub const OUTSIDE: u32 = u32::MAX;

pub struct Province {
    pub color: MwColor,
    /// Whether it has a block of two by two pixels anywhere.
    pub is_solid: bool,
}

pub struct Grid {
    pub width: i32,
    pub height: i32,
    /// In order of their first pixels, from the top left.
    pub provinces: Vec<Province>,
    /// The pixels' provinces, in a frame of `OUTSIDE` that is one pixel wide.
    numbers: Vec<u32>,
}

impl Grid {
    pub fn new(rows: impl ExactSizeIterator<Item: AsRef<[MwColor]>>) -> Result<Self> {
        let mut rows = rows.peekable();
        let height = rows.len();
        let width = rows.peek().map_or(0, |row| row.as_ref().len());
        // The image's own edge is a border. Counting it first also bounds the size of the frame.
        let mut sides = 2 * (width + height);
        check_sides(sides)?;
        let stride = width + 2;
        let mut numbers = Vec::with_capacity(stride * (height + 2));
        let mut provinces: Vec<Province> = Vec::new();
        let mut by_color = BTreeMap::new();

        numbers.resize(stride, OUTSIDE);
        for (y, row) in rows.enumerate() {
            numbers.push(OUTSIDE);
            for run in row.as_ref().chunk_by(|&a, &b| canonical(a) == canonical(b)) {
                let color = canonical(run[0]);
                let above = &numbers[numbers.len() - stride..][..run.len()];
                // Most runs carry on from the row above, which spares looking up their colour.
                let same_above = Some(above[run.len() / 2])
                    .filter(|&number| provinces.get(number as usize).is_some_and(|province| province.color == color));
                let number = same_above.unwrap_or_else(|| {
                    *by_color.entry(u32::from_be_bytes(color.bytes())).or_insert_with(|| {
                        provinces.push(Province { color, is_solid: false });
                        provinces.len() as u32 - 1
                    })
                });
                let province = &mut provinces[number as usize];
                province.is_solid = province.is_solid || above.windows(2).any(|pair| pair == [number; 2]);
                sides += 1 + if y > 0 { above.iter().filter(|&&other| other != number).count() } else { 0 };
                numbers.resize(numbers.len() + run.len(), number);
            }
            numbers.push(OUTSIDE);
            check_sides(sides)?;
            ensure!(
                provinces.len() <= MW_MAX_BITMAP_COLORS as usize,
                LimitExceeded,
                "the bitmap has more than {MW_MAX_BITMAP_COLORS} colours. A province map has one flat colour for each"
            );
        }
        numbers.resize(numbers.len() + stride, OUTSIDE);
        Ok(Self { width: width as i32, height: height as i32, provinces, numbers })
    }

    /// The province of a pixel, which may be one step outside the image.
    #[inline]
    pub fn at(&self, pixel: IVec2) -> u32 {
        self.numbers[((pixel.y + 1) * (self.width + 2) + pixel.x + 1) as usize]
    }

    /// The provinces of a row, with the frame's at each end. It may be one step outside the image.
    pub fn framed_row(&self, y: i32) -> &[u32] {
        let stride = self.width as usize + 2;
        &self.numbers[(y + 1) as usize * stride..][..stride]
    }
}

fn check_sides(sides: usize) -> Result {
    ensure!(
        sides <= MW_MAX_BITMAP_SIDES as usize,
        LimitExceeded,
        "the bitmap's borders are more than {MW_MAX_BITMAP_SIDES} pixels long. Is it dithered, or a photograph?"
    );
    Ok(())
}

/// Clear pixels all look alike, whatever colour a paint program left in them.
#[inline]
pub fn canonical(color: MwColor) -> MwColor {
    if color.a == 0 { MwColor::default() } else { color }
}

/// `#RRGGBB`, or `#RRGGBBAA` for a colour that is not opaque.
pub fn name(color: MwColor) -> String {
    let rgba = u32::from_be_bytes(color.bytes());
    if color.a == 255 { format!("#{:06X}", rgba >> 8) } else { format!("#{rgba:08X}") }
}
