//! Series of up to eight axes with mitred corners, with an axis in each lane.

use super::lanes::{axes_from, level_colors};
use super::prepared::PreparedStyle;
use super::{MwSeriesColors, Radar};
use crate::extrude::planar::{FACING, PlaneWriter};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::polygon::offset::{ClippedMiters, Corners, Legs, MwJoin};
use crate::simd::*;
use glam::Vec2;

#[inline(always)]
fn table<S: Simd>(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Vec2x8<S> {
    VecNx8([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y)])
}

/// The corners of a series, and how they move for one unit of offset.
#[derive(Clone, Copy)]
struct Outline<S: Simd> {
    points: Vec2x8<S>,
    miters: Vec2x8<S>,
    /// For outer levels: the end of the edge that arrives, and the start of the one that leaves.
    clipped: [Vec2x8<S>; 2],
}

/// The outline of a series, or `None` if it needs more than mitres.
#[inline(always)]
fn trace<S: Simd>(simd: S, prepared: &PreparedStyle, radar: &Radar, values: &[f32]) -> Option<Outline<S>> {
    // With the count known, each shuffle is one instruction.
    match values.len() {
        3 => trace_axes::<S, 3>(simd, prepared, radar, values),
        4 => trace_axes::<S, 4>(simd, prepared, radar, values),
        5 => trace_axes::<S, 5>(simd, prepared, radar, values),
        6 => trace_axes::<S, 6>(simd, prepared, radar, values),
        7 => trace_axes::<S, 7>(simd, prepared, radar, values),
        _ => trace_axes::<S, 8>(simd, prepared, radar, values),
    }
}

#[inline(always)]
fn trace_axes<S: Simd, const N: usize>(
    simd: S,
    prepared: &PreparedStyle,
    radar: &Radar,
    values: &[f32],
) -> Option<Outline<S>> {
    let tables = &prepared.lanes;
    let levels = &prepared.levels;
    let given = values.first_chunk::<N>()?;
    let [axes, next, previous] = const { [axes_from(0, N), axes_from(1, N), axes_from(N - 1, N)] };

    // 1. Place the values, and find the legs and mitres between them.
    let mut lanes = [0.0; LANES];
    lanes.iter_mut().zip(axes).for_each(|(lane, axis)| *lane = given[axis]);
    let values = f32x8::load_array(simd, lanes);
    let radii = prepared.radii(radar, values, &axes);
    let points = table(simd, &tables.directions) * radii;
    let legs = Legs::between(points, table(simd, &tables.next_directions) * permute(radii, next));
    let arriving = legs.direction.permuted(previous);
    let corners = Corners::between(arriving, legs.direction);

    // 2. Outside the polygon, the mitre of a spike is cut off.
    let mut clipped = ClippedMiters { moves: [corners.miter; 2], retreat: corners.retreat };
    if tables.outer_levels > 0 {
        clipped = corners.clipped_on_left(arriving, legs.direction);
    }

    // 3. No offset may shrink a leg past nothing, or move it past the centre.
    let shrinkage = corners.retreat + permute(corners.retreat, next);
    let outer_shrinkage = clipped.retreat + permute(clipped.retreat, next);
    let clearance = legs.direction.cross(points);
    let [outermost, innermost] = levels.extremes();
    let is_plain = values.abs().simd_le(MW_MAX_MAGNITUDE)
        & corners.need_no_join(MwJoin::Miter, [0.0, levels.reach()[1]])
        & (outer_shrinkage * outermost).max(shrinkage * innermost).simd_le(legs.length)
        & clearance.simd_ge(innermost);
    is_plain.all_true().then_some(Outline { points, miters: corners.miter, clipped: clipped.moves })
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
    let color_stream = writer.colors();
    let plane = PlaneWriter::new(writer, prepared.placement(Vec2::ZERO), true);
    let outer_levels = &levels[..tables.outer_levels];
    let size = (levels.len() + outer_levels.len()) * count + 1;
    let first = writer.add_vertices(0);
    let mut bounds = BlockBounds::new(simd);
    let mut drawn = 0;
    let zero = VecNx8::splat(simd, Vec2::ZERO);
    let mut outlines = [Outline { points: zero, miters: zero, clipped: [zero; 2] }; GROUP];
    for centers in centers.chunks(GROUP) {
        let mut traced = 0;
        while traced < centers.len() {
            let Some(outline) = trace(simd, prepared, radar, &values[(drawn + traced) * count..][..count]) else {
                break;
            };
            outlines[traced] = outline;
            traced += 1;
        }
        for (outline, &center) in outlines[..traced].iter().zip(centers) {
            let plane = plane.moved_to(center.into());
            let mut at = writer.add_vertices(size);
            for ring in 0..levels.len() + outer_levels.len() {
                let is_second = ring >= levels.len();
                let level = if is_second { ring - levels.len() } else { ring };
                let moves =
                    if level < outer_levels.len() { &outline.clipped[usize::from(is_second)] } else { &outline.miters };
                bounds.add(plane.put(at, outline.points + *moves * levels[level].offset, count), LANES);
                let color = u32x8::splat(simd, bytemuck::cast(colors[level]));
                color_stream.put_block(at, bytemuck::cast(color.to_array()), count);
                at += count;
            }
            // The centre lies within the levels.
            plane.put_origin(at);
            color_stream.put(at, fill_color);
        }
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
