//! Finds the colours that a soft brush or a resize leaves along a border.
//!
//! A stray colour is nowhere two pixels thick, and most of its pixels are a blend of two solid colours close by. A
//! province of one pixel has a colour of its own, and so is kept.

use super::grid::{Grid, name};
use crate::color::MwColor;
use crate::error;
use crate::error::Result;
use glam::{DVec4, IVec2};

/// How many pixels away the blended colours may be.
const REACH: i32 = 2;
/// How far a channel of a blend may lie from the straight mixture, which is rounded to bytes.
const ROUNDING: f64 = 1.5;
/// Colours closer than this in every channel are more likely numbered in order than blended.
const LEAST_CONTRAST: f64 = 32.0;
/// How many of a colour's pixels are examined.
const MOST_SAMPLES: u32 = 16;

#[derive(Clone, Copy, Default)]
struct Evidence {
    samples: u32,
    blends: u32,
    /// The first blended pixel, and the colours that it mixes.
    example: Option<(IVec2, [MwColor; 2])>,
}

pub fn check(grid: &Grid) -> Result {
    if grid.provinces.iter().all(|province| province.is_solid) {
        return Ok(());
    }
    let mut evidence = vec![Evidence::default(); grid.provinces.len()];
    for y in 0..grid.height {
        let mut x = 0;
        for run in grid.framed_row(y)[1..=grid.width as usize].chunk_by(u32::eq) {
            let province = &grid.provinces[run[0] as usize];
            let evidence = &mut evidence[run[0] as usize];
            if !province.is_solid && evidence.samples < MOST_SAMPLES {
                let pixel = IVec2::new(x, y);
                let sources = blended_from(grid, pixel, province.color);
                evidence.samples += 1;
                evidence.blends += u32::from(sources.is_some());
                evidence.example = evidence.example.or(sources.map(|sources| (pixel, sources)));
            }
            x += run.len() as i32;
        }
    }
    let likely_strays = evidence.iter().filter(|evidence| 2 * evidence.blends >= evidence.samples);
    let mut examples = likely_strays.filter_map(|evidence| evidence.example);
    let Some((pixel, sources)) = examples.next() else { return Ok(()) };
    Err(error!(
        InvalidFormat,
        "the pixel at x {}, y {} from the top left is {}, which looks like anti-aliasing between {} and {} (stray \
         colours in all: {}). Paint with a hard brush, or set the option to keep stray colours",
        pixel.x,
        pixel.y,
        name(grid.provinces[grid.at(pixel) as usize].color),
        name(sources[0]),
        name(sources[1]),
        1 + examples.count()
    ))
}

/// Two solid colours near a pixel that its own is a mixture of.
fn blended_from(grid: &Grid, pixel: IVec2, color: MwColor) -> Option<[MwColor; 2]> {
    let first = (pixel - REACH).max(IVec2::ZERO);
    let last = (pixel + REACH).min(IVec2::new(grid.width, grid.height) - 1);
    let mut nearby: Vec<MwColor> = Vec::new();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            let province = &grid.provinces[grid.at(IVec2::new(x, y)) as usize];
            if province.is_solid && !nearby.contains(&province.color) {
                nearby.push(province.color);
            }
        }
    }
    let mut pairs = nearby.iter().enumerate().flat_map(|(at, &to)| nearby[..at].iter().map(move |&from| [from, to]));
    pairs.find(|&[from, to]| is_blend(color, from, to))
}

fn is_blend(color: MwColor, from: MwColor, to: MwColor) -> bool {
    // Paint programs mix colours that are multiplied by their opacity.
    let premultiplied = |color: MwColor| {
        let channels = DVec4::from(color.bytes().map(f64::from));
        (channels.truncate() * channels.w / 255.0).extend(channels.w)
    };
    let span = premultiplied(to) - premultiplied(from);
    let offset = premultiplied(color) - premultiplied(from);
    let share = offset.dot(span) / span.length_squared();
    span.abs().max_element() >= LEAST_CONTRAST
        && (0.0..=1.0).contains(&share)
        && (offset - span * share).abs().max_element() <= ROUNDING
}
