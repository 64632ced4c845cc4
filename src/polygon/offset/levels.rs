//! The offsets at which an outline's colour changes.
//!
//! A feather is a linear ramp of coverage, centred on the edge that it softens. The levels are the ramps' ends:
//!
//! ```text
//!   1 |      .---------.   .--------
//!     |     /  outline  \ /   fill
//!     |    /             X
//!   0 +---o--o---------o---o--------> offset
//!         0  1         2   3          level
//! ```
//!
//! Invariant: the offsets never fall from one level to the next, but for rounding.

use crate::color::MwColor;
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// Enough for a feathered outline with a texture.
const MAX_LEVELS: usize = 8;
/// The bands that a textured outline is cut into.
const TEXTURE_SLICES: usize = 4;

/// Where an outline lies against its shape's edge.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwAlign {
    /// Wholly inside.
    Inside = 0,
    /// Half on each side.
    Center = 1,
    /// Wholly outside.
    Outside = 2,
}

/// One offset, and the coverage there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OffsetLevel {
    /// Its distance inside the shape's edge.
    pub offset: f32,
    /// How much of a pixel there the outline covers.
    pub outline: f32,
    /// How much of a pixel there the fill covers.
    pub fill: f32,
    /// Its place across the outline, from 0 outside to 1 inside.
    pub across: f32,
}

impl OffsetLevel {
    /// The level's colour.
    #[inline]
    pub fn color(&self, outline: MwColor, fill: MwColor) -> MwColor {
        if self.fill == 1.0 {
            return fill;
        } else if self.outline == 1.0 {
            return outline;
        }
        let outline_ink = self.outline * f32::from(outline.a);
        let fill_ink = self.fill * f32::from(fill.a);
        // A transparent level takes its neighbour's hue, or the feather would have a dark fringe.
        let share = if fill_ink > 0.0 {
            fill_ink / (outline_ink + fill_ink)
        } else {
            f32::from(self.across > 0.5 && self.fill + self.outline == 0.0)
        };
        MwColor { a: (outline_ink + fill_ink + 0.5) as u8, ..outline.lerp(fill, share) }
    }
}

/// Levels from the outside in. A band lies between each two whose offsets differ, and the fill lies inside the last.
#[derive(Clone, Copy, Default)]
pub struct OffsetLevels {
    levels: [OffsetLevel; MAX_LEVELS],
    count: usize,
    pub(crate) is_textured: bool,
}

impl OffsetLevels {
    /// The levels of a filled shape. Each feather straddles its edge, so the shape looks no bigger for it.
    /// `is_textured` adds levels within the outline, so that a texture stays in place as a thin shape closes up,
    /// and gives the fill a level of its own.
    pub fn new(align: MwAlign, width: f32, feather: f32, is_textured: bool) -> Self {
        let outer = match align {
            MwAlign::Inside => 0.0,
            MwAlign::Center => -width / 2.0,
            MwAlign::Outside => -width,
        };
        let mut levels = Self { is_textured, ..Self::default() };
        let mut push = |depth: f32, outline: f32, fill: f32| {
            let across = if width > 0.0 { (depth / width).clamp(0.0, 1.0) } else { 1.0 };
            levels.push(OffsetLevel { offset: outer + depth, outline, fill, across });
        };
        let half = feather / 2.0;

        // 1. The outer end of the outer feather.
        if feather > 0.0 {
            push(-half, 0.0, 0.0);
        }

        // 2. The outline. If it is thinner than the feather, its two ramps overlap and it is never solid.
        if width > feather {
            let slices = if is_textured { TEXTURE_SLICES } else { 1 };
            for slice in 0..slices {
                push(half + (width - feather) * slice as f32 / slices as f32, 1.0, 0.0);
            }
            push(width - half, 1.0, 0.0);
        } else if width > 0.0 {
            push(width - half, width / feather, 0.0);
            push(half, width / feather, 1.0 - width / feather);
        }

        // 3. The fill. With a texture, the inner feather and the fill need vertices of their own for their UVs.
        push(width + half, 0.0, 1.0);
        if is_textured && feather > 0.0 {
            push(width + half, 0.0, 1.0);
        }
        levels
    }

    /// The levels of a centred stroke. One thinner than its feather is drawn fainter instead.
    pub fn stroke(width: f32, feather: f32) -> Self {
        let (core, cover) = if width < feather { (0.0, width / feather) } else { ((width - feather) / 2.0, 1.0) };
        let mut levels = Self::default();
        for (offset, outline) in [(-core - feather, 0.0), (-core, cover), (core, cover), (core + feather, 0.0)] {
            if outline > 0.0 || feather > 0.0 {
                levels.push(OffsetLevel { offset, outline, fill: 0.0, across: (0.5 + offset / width).clamp(0.0, 1.0) });
            }
        }
        levels
    }

    fn push(&mut self, level: OffsetLevel) {
        self.levels[self.count] = level;
        self.count += 1;
    }

    /// The outermost and the innermost offset.
    #[inline(always)]
    pub fn extremes(&self) -> [f32; 2] {
        [self.levels[0].offset, self.levels[self.count.wrapping_sub(1) % MAX_LEVELS].offset]
    }

    /// The greatest distance to the left of the line, and to its right.
    #[inline(always)]
    pub fn reach(&self) -> [f32; 2] {
        let [outer, inner] = self.extremes();
        [(-outer).max(0.0), inner.max(0.0)]
    }

    /// The number of each level that has a band inside it.
    pub fn bands(&self) -> impl Iterator<Item = usize> {
        (1..self.count)
            .filter(|&level| self.levels[level].offset > self.levels[level - 1].offset)
            .map(|level| level - 1)
    }
}

impl std::ops::Deref for OffsetLevels {
    type Target = [OffsetLevel];

    #[inline(always)]
    fn deref(&self) -> &[OffsetLevel] {
        &self.levels[..self.count]
    }
}
