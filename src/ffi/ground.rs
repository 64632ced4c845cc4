//! Exports for height fields.

use super::check;
use super::context::{MwContext, guard};
use crate::error::{MwStatus, Result};
use crate::ground::{self, Ground, MwDiagonal, normal_of};
use crate::input;
use crate::polygon::{Bounds, in_plan};
use glam::Vec2;
use safer_ffi::layout::derive_ReprC;
use std::ptr::null;

/// A grid of heights for regions and paths to lie on, in their space. Each cell is two triangles. Beyond its edge, the
/// ground carries on at the height of the edge. A call reads only the heights near its shapes, and keeps none.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwGround {
    /// `rows` rows of `columns` heights. Each row runs along x, and the first has the least z. One that is not finite
    /// is an error if a shape lies on it.
    pub heights: *const f32,
    /// Null, or laid out as the heights are. An entry above zero makes a hole of the cell that starts there, which is
    /// cut out of tracks and of regions that are not slabs.
    pub holes: *const u8,
    /// The heights in a row: at least 2.
    pub columns: u32,
    /// The rows: at least 2.
    pub rows: u32,
    /// How many entries lie between the end of a row and the start of the next. Default 0. Below zero the rows overlap,
    /// so an array can hold just the band that a shape needs.
    pub row_padding: i32,
    /// Where the first height is, if it is zero. Default 0.
    pub origin: [f32; 3],
    /// The distance from the first column to the last, what multiplies each height, and the distance from the first
    /// row to the last. Default 1.
    pub size: [f32; 3],
    /// The x and z of one unit along a row, then of one unit from row to row. They turn, scale or mirror the ground.
    /// Default 1, 0, 0, 1.
    pub axes: [f32; 4],
    /// Default rising, as in Unity's terrain.
    pub diagonal: MwDiagonal,
}

impl Default for MwGround {
    fn default() -> Self {
        Self { heights: null(), ..Ground::new(&[], 0, [1.0; 3]).into() }
    }
}

impl From<Ground<'_>> for MwGround {
    fn from(ground: Ground) -> Self {
        Self {
            heights: ground.heights.as_ptr(),
            columns: ground.columns as u32,
            holes: if ground.holes.is_empty() { null() } else { ground.holes.as_ptr() },
            rows: ground.count_rows().unwrap_or(0) as u32,
            row_padding: ground.row_padding as i32,
            origin: ground.origin,
            size: ground.size,
            axes: bytemuck::cast(ground.axes),
            diagonal: ground.diagonal,
        }
    }
}

/// A ground that the caller must give.
pub(super) unsafe fn required_ground<'a>(name: &str, ground: *const MwGround) -> Result<Ground<'a>> {
    let ground = check::one(name, ground)?;
    let count = Ground::length(ground.columns as usize, ground.rows as usize, ground.row_padding as isize);
    Ok(Ground {
        holes: check::optional("the ground's holes", ground.holes, count)?,
        row_padding: ground.row_padding as isize,
        heights: check::slice("the ground's heights", ground.heights, count)?,
        columns: ground.columns as usize,
        origin: ground.origin,
        size: ground.size,
        axes: bytemuck::cast(ground.axes),
        diagonal: ground.diagonal,
    })
}

/// A ground that the caller may leave null.
pub(super) unsafe fn optional_ground<'a>(ground: *const MwGround) -> Result<Option<Ground<'a>>> {
    (!ground.is_null()).then(|| required_ground("the ground", ground)).transpose()
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_default(ground: *mut MwGround) {
    check::put_defaults(ground);
}

/// Finds the ground straight above or below each of `count` points, which are x, y and z. `heights` takes a number for
/// each, and `normals` takes 3 or is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_sample(
    context: *mut MwContext,
    ground: *const MwGround,
    points: *const f32,
    count: u32,
    heights: *mut f32,
    normals: *mut f32,
) -> MwStatus {
    guard(context, |_| {
        let field = required_ground("the ground", ground)?.checked()?;
        let points = check::slice::<[f32; 3]>("points", points.cast(), count as usize)?;
        let mut heights = check::out("heights", heights, points.len())?;
        let mut normals = check::optional_out::<[f32; 3]>("normals", normals.cast(), points.len())?;
        input::elements("point", points)?;
        for (number, &point) in points.iter().enumerate() {
            heights.put(number, field.height(in_plan(point))?);
            normals.put(number, normal_of(field.slope(in_plan(point))).into());
        }
        Ok(())
    })
}

/// Joins tiles into one ground. Each node of `whole` that `tile` covers takes the tile's height there, unless it has a
/// greater one. That is exact if the tile's nodes are among the whole's, and its cells are square multiples of the
/// whole's. `heights` stands for the heights of `whole`. Fill it with NaN before the first tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_paste(
    context: *mut MwContext,
    whole: *const MwGround,
    tile: *const MwGround,
    heights: *mut f32,
) -> MwStatus {
    guard(context, |_| {
        let whole = check::one("the whole ground", whole)?;
        let count = Ground::length(whole.columns as usize, whole.rows as usize, whole.row_padding as isize);
        let heights = changeable("heights", heights, count)?;
        let layout = Ground {
            row_padding: whole.row_padding as isize,
            origin: whole.origin,
            axes: bytemuck::cast(whole.axes),
            ..Ground::new(&[], whole.columns as usize, whole.size)
        };
        let tile = required_ground("the tile", tile)?.checked()?;
        ground::paste(&layout, whole.rows as usize, &tile, |at, height| heights[at] = heights[at].max(height))
    })
}

/// Replaces each NaN among `rows` rows of `columns` heights, by bridging it from the heights beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_fill_gaps(
    context: *mut MwContext,
    heights: *mut f32,
    columns: u32,
    rows: u32,
) -> MwStatus {
    guard(context, |_| {
        let count = (columns as usize).saturating_mul(rows as usize);
        ground::fill_gaps(changeable("heights", heights, count)?, columns as usize)
    })
}

/// Makes a ground of `rows` rows of `columns` samples of a surface, such as the hits of rays. `heights` takes each one,
/// raised clear of any ridge that passes between it and the next. Steps stay level, and a NaN stays. The outer three
/// rows and columns may not be raised. The two arrays may not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_clear_ridges(
    context: *mut MwContext,
    samples: *const f32,
    columns: u32,
    rows: u32,
    heights: *mut f32,
) -> MwStatus {
    guard(context, |_| {
        let count = (columns as usize).saturating_mul(rows as usize);
        let samples = check::slice("samples", samples, count)?;
        let mut heights = check::out("heights", heights, count)?;
        ground::clear_ridges(samples, columns as usize, |at, height| heights.put(at, height))
    })
}

/// Measures how far a terrain strays from its heights at each level of detail, where level L has cells of 2^L.
/// `heights` has `side` rows of `side`, which must be whole blocks of 16 by 16 cells, and whole cells of every level.
/// For each block, row after row, `figures` takes 2 + 2 * `levels` numbers: its lowest and its highest height, then for
/// each level from 1 how far that can stand above the heights, and how far it must stray either way. Both hold
/// whichever way the cells are split. The two arrays may not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_measure_levels(
    context: *mut MwContext,
    heights: *const f32,
    side: u32,
    levels: u32,
    figures: *mut f32,
) -> MwStatus {
    guard(context, |_| {
        let side = side as usize;
        let levels = levels as usize;
        let blocks = ground::count_blocks(side, levels)?;
        let heights = check::slice("heights", heights, side.saturating_mul(side))?;
        let mut figures = check::out::<[f32; 2]>("figures", figures.cast(), blocks * blocks * (levels + 1))?;
        ground::measure_levels(heights, side, levels, |at, pair| figures.put(at, pair))
    })
}

/// Samples `world` for shapes whose space is tilted by up to 60 degrees, so that they can lie on it. `to_world` has 12
/// numbers: where their x, y and z axes point, and where their origin is. `extent` has 4: the least and the greatest x
/// and z of the new grid. `heights` takes its `rows` rows of `columns`, and so does `holes` unless it is null. Make its
/// cells half as large as the world's: it is raised a little wherever it might cut into a ridge.
/// No two arrays may overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_ground_resample(
    context: *mut MwContext,
    world: *const MwGround,
    to_world: *const f32,
    extent: *const f32,
    columns: u32,
    rows: u32,
    heights: *mut f32,
    holes: *mut u8,
) -> MwStatus {
    guard(context, |_| {
        let world = required_ground("the world", world)?.checked()?;
        let to_world = check::slice::<[[f32; 3]; 4]>("to_world", to_world.cast(), 1)?[0];
        let extent = check::slice("extent", extent, 4)?;
        let extent = Bounds { min: Vec2::from_slice(extent), max: Vec2::from_slice(&extent[2..]) };
        let count = (columns as usize).saturating_mul(rows as usize);
        let holes = changeable("holes", holes, if holes.is_null() { 0 } else { count })?;
        ground::resample(&world, to_world, extent, columns as usize, changeable("heights", heights, count)?, holes)
    })
}

/// An array that is both read and written.
unsafe fn changeable<'a, T>(name: &str, data: *mut T, count: usize) -> Result<&'a mut [T]> {
    let count = check::slice(name, data, count)?.len();
    Ok(if count == 0 { &mut [] } else { std::slice::from_raw_parts_mut(data, count) })
}
