//! Exports for 2D lines.

use super::check;
use super::context::MwContext;
use super::generator::{self, Generator};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::generators::stroke::{self, MwStrokeStyle, Strokes};
use crate::mesh::{MwMesh, Writer};
use safer_ffi::layout::derive_ReprC;

/// 2D lines in XY, facing -Z. No line overlaps itself at a corner or a bend, and a translucent one not where it crosses.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwStrokes {
    /// x and y for each point. A point that holds NaN is a gap.
    pub points: *const f32,
    /// The point at which each line starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// What multiplies the style's colour at each point, or null.
    pub colors: *const MwColor,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines.
    pub line_count: u32,
    /// The look.
    pub style: MwStrokeStyle,
}

impl Generator for MwStrokes {
    const NAME: &str = "strokes";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let strokes = Strokes {
            points: check::slice("points", self.points.cast(), self.point_count as usize)?,
            offsets: check::offsets("offsets", self.offsets, self.line_count)?,
            colors: check::optional("colors", self.colors, self.point_count as usize)?,
            style: self.style,
        };
        stroke::build(&mut context.stroke, &strokes, writer)
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_strokes_default(strokes: *mut MwStrokes) {
    check::put_defaults(strokes);
}

/// Appends `count` sets of 2D lines to a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_strokes_build(
    context: *mut MwContext,
    strokes: *const MwStrokes,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, strokes, count, mesh)
}
