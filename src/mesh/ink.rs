//! Colours a finished mesh from a palette or with a tint, so that a change of colour needs no new geometry.
//!
//! For a palette, the mesh is built once with *inks* in place of colours. Generators mix and fade inks as they do colours, so each
//! vertex then says which part it belongs to, where it lies in that part's gradient, and how much of it shows.

use super::stream::Stream;
use crate::color::MwColor;
use crate::ensure;
use crate::error::Result;
use crate::simd::LANES;

/// The alpha at which an ink shows in full. It is below 255, so that an ink can stand for a translucent colour.
const FULL_COVER: u32 = 254;

/// Gives each vertex the colour of its ink. Each entry of the palette is the two ends of a gradient.
pub fn paint(inks: &[MwColor], palette: &[[MwColor; 2]], colors: Stream<MwColor>) -> Result {
    let mut start = 0;
    while let Some(&ink) = inks.get(start) {
        let entry = usize::from(u16::from_le_bytes([ink.r, ink.g]));
        ensure!(entry < palette.len(), InvalidArgument, "ink {start} names entry {entry}, which the palette lacks");
        let [from, to] = palette[entry];
        let color = from.lerp(to, f32::from(ink.b) / 255.0);
        let alpha = (u32::from(color.a) * u32::from(ink.a).min(FULL_COVER) + FULL_COVER / 2) / FULL_COVER;
        let end = start + run_length(bytemuck::cast_slice(&inks[start..]));
        colors.fill(start..end, MwColor { a: alpha as u8, ..color });
        start = end;
    }
    Ok(())
}

/// Gives each vertex its plain colour times `tint`, rounded as [`MwColor::times`] does.
pub fn tint(plain: &[MwColor], tint: MwColor, colors: Stream<MwColor>) {
    crate::dispatch!(_simd => tint_blocks(plain, tint, colors));
}

#[inline(always)]
fn tint_blocks(plain: &[MwColor], tint: MwColor, colors: Stream<MwColor>) {
    let (blocks, rest) = plain.as_chunks::<LANES>();
    let factors: [u8; 4 * LANES] = bytemuck::cast([tint; LANES]);
    for (number, &block) in blocks.iter().enumerate() {
        let mut channels: [u8; 4 * LANES] = bytemuck::cast(block);
        // A loop over bytes in 16 bits is one that the compiler makes vector code of.
        for at in 0..4 * LANES {
            channels[at] = ((u16::from(channels[at]) * u16::from(factors[at]) + 127) / 255) as u8;
        }
        colors.put_block(number * LANES, &bytemuck::cast::<_, [MwColor; LANES]>(channels), LANES);
    }
    colors.put_all(blocks.len() * LANES, rest.iter().map(|color| color.times(tint)));
}

/// How many inks, from the first on, are the same. A line's inks come in long runs.
fn run_length(inks: &[[u8; 4]]) -> usize {
    let block = [inks[0]; LANES];
    let whole = LANES * inks.as_chunks::<LANES>().0.iter().take_while(|&other| *other == block).count();
    whole + inks[whole..].iter().take_while(|&&other| other == inks[0]).count()
}
