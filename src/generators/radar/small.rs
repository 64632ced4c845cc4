//! Series of up to eight axes with mitred corners, with an axis in each lane.

use super::lanes::{VertexRing, axes_from, level_colors};
use super::prepared::PreparedStyle;
use super::{MwSeriesColors, Radar};
use crate::extrude::planar::{FACING, Placement};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::polygon::offset::{Corners, Legs, MwJoin};
use crate::simd::*;
use glam::Vec2;
use std::mem::MaybeUninit;

/// The most vertices in a series, and a block to spare: two rings for each of four levels, and the centre.
const MOST_VERTICES: usize = 8 * LANES + 1 + LANES;

#[inline(always)]
fn table<S: Simd>(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Vec2x8<S> {
    VecNx8([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y)])
}

/// The corners of a series, and how they move for one unit of offset.
#[derive(Clone, Copy)]
struct Outline<S: Simd> {
    points: Vec2x8<S>,
    legs: Legs<S>,
    /// The moves of each [`CornerPart`](super::lanes::CornerPart). Only outer levels have the last two.
    moves: [Vec2x8<S>; 3],
}

impl<S: Simd> Outline<S> {
    #[inline(always)]
    fn ring(&self, ring: &VertexRing) -> Vec2x8<S> {
        self.points + self.moves[ring.corner as usize] * ring.offset
    }
}

/// Traces a series for each of the outlines. Returns how many come before the first that needs more than mitres.
#[inline(always)]
fn trace<S: Simd, const GROUP: usize>(
    simd: S,
    prepared: &PreparedStyle,
    radar: &Radar,
    values: &[f32],
    outlines: &mut [Outline<S>],
) -> usize {
    // With the count known, each shuffle is one instruction.
    match radar.axes {
        3 => trace_axes::<S, 3, GROUP>(simd, prepared, radar, values, outlines),
        4 => trace_axes::<S, 4, GROUP>(simd, prepared, radar, values, outlines),
        5 => trace_axes::<S, 5, GROUP>(simd, prepared, radar, values, outlines),
        6 => trace_axes::<S, 6, GROUP>(simd, prepared, radar, values, outlines),
        7 => trace_axes::<S, 7, GROUP>(simd, prepared, radar, values, outlines),
        _ => trace_axes::<S, 8, GROUP>(simd, prepared, radar, values, outlines),
    }
}

#[inline(always)]
fn trace_axes<S: Simd, const N: usize, const GROUP: usize>(
    simd: S,
    prepared: &PreparedStyle,
    radar: &Radar,
    values: &[f32],
    outlines: &mut [Outline<S>],
) -> usize {
    let tables = &prepared.lanes;
    let [axes, next] = const { [axes_from(0, N), axes_from(1, N)] };
    let count = outlines.len().min(GROUP);
    let mut plain = 0_u32;
    let scales = prepared.scales(simd, radar, &axes);

    // Place the values, and find the legs between them. A short loop keeps many square roots under way at once.
    for (number, given) in values.as_chunks::<N>().0[..count].iter().enumerate() {
        let mut lanes = [0.0; LANES];
        lanes.iter_mut().zip(axes).for_each(|(lane, axis)| *lane = given[axis]);
        let values = f32x8::load_array(simd, lanes);
        plain |= u32::from(values.abs().simd_le(MW_MAX_MAGNITUDE).all_true()) << number;
        let radii = prepared.radii(values, scales);
        let points = table(simd, &tables.directions) * radii;
        outlines[number].points = points;
        outlines[number].legs = Legs::between(points, table(simd, &tables.next_directions) * permute(radii, next));
    }
    for (number, outline) in outlines[..count].iter_mut().enumerate() {
        plain &= !(u32::from(!miter::<S, N>(prepared, outline)) << number);
    }
    plain.trailing_ones() as usize
}

/// Sets the moves of an outline whose points are placed. Returns whether mitres are enough.
#[inline(always)]
fn miter<S: Simd, const N: usize>(prepared: &PreparedStyle, outline: &mut Outline<S>) -> bool {
    let tables = &prepared.lanes;
    let levels = &prepared.levels;
    let legs = outline.legs;
    let [next, previous] = const { [axes_from(1, N), axes_from(N - 1, N)] };

    // 1. The mitres.
    let arriving = legs.direction.permuted(previous);
    let corners = Corners::between(arriving, legs.direction);
    outline.moves[0] = corners.miter;

    // 2. Outside the polygon, the mitre of a spike is cut off.
    let mut outer_retreat = corners.retreat;
    if tables.outer_levels > 0 {
        let clipped = corners.clipped_on_left(arriving, legs.direction);
        [outline.moves[1], outline.moves[2]] = clipped.moves;
        outer_retreat = clipped.retreat;
    }

    // 3. No offset may shrink a leg past nothing, or move it past the centre.
    let shrinkage = corners.retreat + permute(corners.retreat, next);
    let outer_shrinkage = outer_retreat + permute(outer_retreat, next);
    let clearance = legs.direction.cross(outline.points);
    let [outermost, innermost] = levels.extremes();
    let is_plain = corners.need_no_join(MwJoin::Miter, [0.0, levels.reach()[1]])
        & (outer_shrinkage * outermost).max(shrinkage * innermost).simd_le(legs.length)
        & clearance.simd_ge(innermost);
    is_plain.all_true()
}

/// Draws a series round each centre, up to the first that needs more than mitres. Returns how many it drew.
///
/// Tracing is one long chain of divisions. Doing `GROUP` of them before storing any lets the chains overlap.
#[inline(always)]
pub fn draw<S: Simd, const GROUP: usize>(
    simd: S,
    prepared: &PreparedStyle,
    radar: &Radar,
    (values, centers): (&[f32], &[[f32; 2]]),
    own_colors: Option<&MwSeriesColors>,
    writer: &mut Writer,
) -> usize {
    if !prepared.is_small || !radar.axis_colors.is_empty() {
        return 0;
    }
    let tables = &prepared.lanes;
    let levels = &prepared.levels;
    let count = radar.axes;
    let colors = own_colors.map(|own| level_colors(levels, prepared.colors(Some(own))));
    let colors = colors.as_ref().unwrap_or(&tables.colors);
    let [.., fill_color] = *colors;
    let Placement { uv_origin, uv_scale, .. } = prepared.placement(Vec2::ZERO);
    let rings = &tables.rings[..];
    let size = rings.len() * count + 1;
    let first = writer.add_vertices(0);
    let mut bounds = BlockBounds::new(simd);
    let mut drawn = 0;
    let zero = VecNx8::splat(simd, Vec2::ZERO);
    let legs = Legs { direction: zero, length: zero.0[0] };
    let mut outlines = [Outline { points: zero, legs, moves: [zero; 3] }; GROUP];
    for centers in centers.chunks(GROUP) {
        let group = &mut outlines[..centers.len()];
        let traced = trace::<S, GROUP>(simd, prepared, radar, &values[drawn * count..], group).min(group.len());
        let group = &group[..traced];
        let start = writer.add_vertices(traced * size);

        let mut spare_positions = [[MaybeUninit::uninit(); MOST_VERTICES]; GROUP];
        let mut spare_uvs = [[MaybeUninit::uninit(); MOST_VERTICES]; GROUP];
        let mut spare_colors = [[MaybeUninit::uninit(); MOST_VERTICES]; GROUP];
        let mut positions = writer.positions().run(start, traced * size, spare_positions.as_flattened_mut());
        let mut uvs = writer.uvs().run(start, traced * size, spare_uvs.as_flattened_mut());
        let mut tints = writer.colors().run(start, traced * size, spare_colors.as_flattened_mut());
        for (outline, &center) in group.iter().zip(centers) {
            let mut rest = rings.iter();
            while let Some(mut ring) = rest.next() {
                let VecNx8([x, y]) = outline.ring(ring);
                let placed = VecNx8([x + center[0], y + center[1]]);
                // The outermost level holds all the rest.
                if ring.level == 0 {
                    bounds.add(placed, LANES);
                }
                let position_block = VecNx8([placed.0[0], placed.0[1], zero.0[0]]).interleaved();
                let uv_block = VecNx8([x * uv_scale.x + uv_origin.x, y * uv_scale.y + uv_origin.y]).interleaved();
                loop {
                    let color = u32x8::splat(simd, bytemuck::cast(colors[ring.level % colors.len()]));
                    positions.push_block(position_block, count);
                    uvs.push_block(uv_block, count);
                    tints.push_block(bytemuck::cast(color.to_array()), count);
                    let Some(twin) = ring.has_twin.then(|| rest.next()).flatten() else { break };
                    ring = twin;
                }
            }
            positions.push([center[0], center[1], 0.0]);
            uvs.push(uv_origin.into());
            tints.push(fill_color);
        }
        positions.finish();
        uvs.finish();
        tints.finish();
        drawn += traced;
        if traced < centers.len() {
            break;
        }
    }
    if drawn > 0 {
        writer.enclose(bounds.corners());
        let end = writer.add_vertices(0);
        writer.face(first..end, FACING.0, FACING.1);
        // The number of indices tells how many charts there are.
        if writer.needs_indices(tables.shape, drawn.saturating_mul(tables.indices.len())) {
            for chart in 0..drawn {
                writer.add_indices(first.wrapping_add(chart.wrapping_mul(size)), &tables.indices);
            }
        }
    }
    drawn
}
