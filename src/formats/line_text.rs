//! Line text: `x y z`, with optional `r g b` or `r g b a`, and `===` between lines.

use super::LineSet;
use super::rows::{Row, Rows};
use crate::mesh::simd::*;
use crate::mesh::{MwColor, Result};
use fearless_simd::{f32x4, i32x4};

pub fn read(text: &str) -> Result<LineSet> {
    crate::dispatch!(simd => read_with(simd, text))
}

#[inline(always)]
fn read_with<S: Simd>(simd: S, text: &str) -> Result<LineSet> {
    let (mut rows, mut set) = (Rows::new(text), LineSet::new(false));
    while let Some(row) = rows.next(simd)? {
        let (Row::Numbers(count) | Row::Commas(count, _)) = row else {
            set.end_line()?;
            continue;
        };
        let [x, y, z, r, g, b, a, _] = rows.numbers;
        match count {
            3 => {}
            6 | 7 => {
                let channels = [r, g, b, if count == 7 { a } else { 255.0 }];
                let whole = f32x4::load_array(simd, channels).to_int::<i32x4<S>>() & 0xff;
                if !whole.to_float::<f32x4<S>>().simd_eq(channels).all_true() {
                    return Err(rows.fault(format_args!(
                        "a colour is whole numbers from 0 to 255, not {:?}",
                        &channels[..count - 3]
                    )));
                }
                if set.colors.len() < set.points.len() {
                    set.colors.resize(set.points.len(), MwColor::WHITE);
                }
                set.colors.push(bytemuck::cast(whole.to_array().map(|channel| channel as u8)));
            }
            _ => {
                let hint = if matches!(row, Row::Commas(4.., _)) {
                    ". Decimal commas need semicolons or spaces between fields"
                } else {
                    ""
                };
                return Err(rows.fault(format_args!(
                    "a point is x y z, then any r g b or r g b a, but here are {count} numbers{hint}"
                )));
            }
        }
        set.points.push([x, y, z]);
    }
    if !set.colors.is_empty() {
        set.colors.resize(set.points.len(), MwColor::WHITE);
    }
    set.end_line()?;
    Ok(set)
}
