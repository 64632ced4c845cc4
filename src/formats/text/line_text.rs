//! Line text: `x y z`, with optional `r g b` or `r g b a`, and `===` between lines.

use super::records::{Record, RecordReader};
use crate::color::MwColor;
use crate::error::Result;
use crate::formats::place::sets::LineSet;
use crate::formats::shapes::{Points, Polylines, Space, end_line};
use crate::limits::MW_MAX_POINTS;
use crate::simd::Simd;

pub fn read(text: &str) -> Result<Polylines> {
    crate::dispatch!(simd => read_with(simd, text))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &str) -> Result<Polylines> {
    let (mut rows, mut set) = (RecordReader::new(text), LineSet { offsets: vec![0], ..LineSet::default() });
    // Growing by doubling would copy, and touch fresh memory twice over. No row is shorter than 6 bytes.
    let sample = &text.as_bytes()[..text.len().min(4096)];
    let rows_guess = (text.len() / sample.len().max(1) + 1) * memchr::memchr_iter(b'\n', sample).count();
    let rows_guess = (rows_guess + rows_guess / 4).min(text.len() / 6).min(MW_MAX_POINTS as usize);
    set.points.reserve(rows_guess);
    while let Some(row) = rows.next(simd)? {
        let (Record::Numbers(count) | Record::Commas(count, _)) = row else {
            end_line(&mut set.offsets, set.points.len())?;
            continue;
        };
        let (point, channels) = rows.numbers.split_at(3);
        match count {
            3 => {}
            6 | 7 => {
                let (mut color, mut is_valid) = (u32::MAX, true);
                for &channel in channels[..count - 3].iter().rev() {
                    // Adding 2^23 leaves a small whole number in the low bits.
                    let byte = (channel + 8_388_608.0).to_bits() & 0xff;
                    (color, is_valid) = (color << 8 | byte, is_valid & (byte as f32 == channel));
                }
                if !is_valid {
                    return Err(rows.fault(format_args!(
                        "a colour is whole numbers from 0 to 255, not {:?}",
                        &channels[..count - 3]
                    )));
                }
                if set.colors.len() < set.points.len() || set.colors.is_empty() {
                    set.colors.reserve(set.points.capacity() - set.colors.len());
                    set.colors.resize(set.points.len(), MwColor::WHITE);
                }
                set.colors.push(bytemuck::cast(color.to_le_bytes()));
            }
            _ => {
                let hint = if matches!(row, Record::Commas(4.., _)) {
                    ". Decimal commas need semicolons or spaces between fields"
                } else {
                    ""
                };
                return Err(rows.fault(format_args!(
                    "a point is x y z, then any r g b or r g b a, but here are {count} numbers{hint}"
                )));
            }
        }
        set.points.push([point[0], point[1], point[2]]);
    }
    if !set.colors.is_empty() {
        set.colors.resize(set.points.len(), MwColor::WHITE);
    }
    end_line(&mut set.offsets, set.points.len())?;
    Ok(Polylines { colors: set.colors, ..Polylines::new(Points::Single(set.points), set.offsets, Space::Unknown) })
}
