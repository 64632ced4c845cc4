//! Finds the colours that a soft brush or a resize leaves along a border.
//!
//! A stray colour is nowhere two pixels thick, and most of its pixels are a blend of two solid colours close by. A
//! province of one pixel has a colour of its own, and so is kept.
//!
//! JPEG leaves no blends, but hundreds of thin colours that each nearly match a solid one close by.

use super::grid::{Grid, name};
use crate::color::{MwColor, to_linear};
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
/// Fewer near matches than this may be small provinces in shades of their neighbours.
const LEAST_NOISY_COLORS: usize = 64;

#[derive(Clone, Copy, Default)]
struct Evidence {
    samples: u32,
    blends: u32,
    /// The first blended pixel, and the colours that it mixes.
    example: Option<(IVec2, [MwColor; 2])>,
    /// The first pixel that nearly matches a solid colour, and that colour.
    near_match: Option<(IVec2, MwColor)>,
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
                let nearby = solid_colors_near(grid, pixel);
                let sources = blended_from(&nearby, province.color);
                let matched = nearby.iter().find(|&&solid| contrast(solid, province.color) < LEAST_CONTRAST);
                evidence.near_match = evidence.near_match.or(matched.map(|&solid| (pixel, solid)));
                evidence.samples += 1;
                evidence.blends += u32::from(sources.is_some());
                evidence.example = evidence.example.or(sources.map(|sources| (pixel, sources)));
            }
            x += run.len() as i32;
        }
    }
    check_for_noise(grid, &evidence)?;
    check_for_blends(grid, &evidence)
}

fn check_for_noise(grid: &Grid, evidence: &[Evidence]) -> Result {
    let near_matches = || evidence.iter().filter_map(|evidence| evidence.near_match);
    let count = near_matches().count();
    let solid_count = grid.provinces.iter().filter(|province| province.is_solid).count();
    let is_noisy = count >= LEAST_NOISY_COLORS && count > solid_count;
    let Some((pixel, solid)) = near_matches().next().filter(|_| is_noisy) else { return Ok(()) };
    Err(error!(
        InvalidFormat,
        "the pixel at x {}, y {} from the top left is {}, which is nearly {} (stray colours in all: {count}). Was the \
         image resized, compressed or once a JPEG? Use the original, or set the option to keep stray colours",
        pixel.x,
        pixel.y,
        name(grid.provinces[grid.at(pixel) as usize].color),
        name(solid)
    ))
}

fn check_for_blends(grid: &Grid, evidence: &[Evidence]) -> Result {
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

fn solid_colors_near(grid: &Grid, pixel: IVec2) -> Vec<MwColor> {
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
    nearby
}

/// Two of some colours that another is a mixture of.
fn blended_from(nearby: &[MwColor], color: MwColor) -> Option<[MwColor; 2]> {
    let mut pairs = nearby.iter().enumerate().flat_map(|(at, &to)| nearby[..at].iter().map(move |&from| [from, to]));
    pairs.find(|&[from, to]| is_blend(color, from, to) || is_blend_of_light(color, from, to))
}

/// The greatest difference in any channel.
fn contrast(first: MwColor, second: MwColor) -> f64 {
    first
        .bytes()
        .into_iter()
        .zip(second.bytes())
        .map(|(first, second)| first.abs_diff(second))
        .max()
        .unwrap_or(0)
        .into()
}

/// GIMP and some others mix linear light, which is a curve among sRGB bytes. Each channel allows a range of shares
/// for the second colour, and the ranges of a blend overlap.
fn is_blend_of_light(color: MwColor, from: MwColor, to: MwColor) -> bool {
    if contrast(from, to) < LEAST_CONTRAST || [color.a, from.a, to.a] != [255; 3] {
        return false;
    }
    let light = |byte: f64| f64::from(to_linear((byte / 255.0) as f32));
    let mut least_share: f64 = 0.0;
    let mut most_share: f64 = 1.0;
    for channel in 0..3 {
        let [value, start, end] = [color, from, to].map(|color| f64::from(color.bytes()[channel]));
        if value < start.min(end) - ROUNDING || value > start.max(end) + ROUNDING {
            return false;
        }
        if start != end {
            let share = |value: f64| (light(value) - light(start)) / (light(end) - light(start));
            let [lower, upper] = [value - ROUNDING, value + ROUNDING].map(share);
            least_share = least_share.max(lower.min(upper));
            most_share = most_share.min(lower.max(upper));
        }
    }
    least_share <= most_share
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
