//! Series of up to eight axes with mitred corners, with an axis in each lane.

use super::plan::Plan;
use super::{MwSeriesColors, Radar};
use crate::color::MwColor;
use crate::extrude::planar::{FACING, PlaneWriter};
use crate::limits::MW_MAX_MAGNITUDE;
use crate::mesh::Writer;
use crate::polygon::offset::{Corners, Legs, MwJoin, OffsetLevels};
use crate::simd::*;
use glam::Vec2;

/// Lanes past the last axis repeat the first ones, so no lane needs masking.
#[derive(Default)]
pub struct SmallPlan {
    directions: [[f32; LANES]; 2],
    next_directions: [[f32; LANES]; 2],
    colors: [MwColor; 8],
    indices: Vec<u32>,
    shape: u64,
}

impl SmallPlan {
    pub fn update(&mut self, directions: &[Vec2], rows: &OffsetLevels, colors: MwSeriesColors) {
        let count = directions.len();
        let shape =
            rows.bands().fold(1 << 63 | (count << 16 | rows.len() << 8) as u64, |shape, band| shape | 1 << band);
        if shape != self.shape {
            self.shape = shape;
            let edges =
                |row: usize| (0..count).map(move |axis| [axis, (axis + 1) % count].map(|at| (row * count + at) as u32));
            self.indices.clear();
            for ([a, b], [c, d]) in rows.bands().flat_map(|band| edges(band).zip(edges(band + 1))) {
                self.indices.extend([c, a, b, c, b, d]);
            }
            self.indices.extend(edges(rows.len() - 1).flat_map(|[a, b]| [(rows.len() * count) as u32, a, b]));
        }
        [self.directions, self.next_directions] =
            [0, 1].map(|step| [0, 1].map(|part| axes_from(step, count).map(|axis| directions[axis][part])));
        self.colors = row_colors(rows, colors);
    }
}

/// The axis in each lane, going round from `first`.
const fn axes_from(first: usize, count: usize) -> [usize; LANES] {
    let (mut axes, mut lane) = ([0; LANES], 0);
    while lane < LANES {
        axes[lane] = (first + lane) % count;
        lane += 1;
    }
    axes
}

fn row_colors(rows: &OffsetLevels, colors: MwSeriesColors) -> [MwColor; 8] {
    std::array::from_fn(|row| rows.get(row).map_or(colors.fill, |row| row.color(colors.outline, colors.fill)))
}

#[inline(always)]
fn table<S: Simd>(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Vec2x8<S> {
    VecNx8([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y)])
}

/// The corners of a series and their mitres, or `None` if it needs more than mitres.
#[inline(always)]
fn trace<S: Simd>(simd: S, plan: &Plan, radar: &Radar, values: &[f32]) -> Option<[Vec2x8<S>; 2]> {
    // With the count known, each shuffle is one instruction.
    match values.len() {
        3 => trace_axes::<S, 3>(simd, plan, radar, values),
        4 => trace_axes::<S, 4>(simd, plan, radar, values),
        5 => trace_axes::<S, 5>(simd, plan, radar, values),
        6 => trace_axes::<S, 6>(simd, plan, radar, values),
        7 => trace_axes::<S, 7>(simd, plan, radar, values),
        _ => trace_axes::<S, 8>(simd, plan, radar, values),
    }
}

#[inline(always)]
fn trace_axes<S: Simd, const N: usize>(simd: S, plan: &Plan, radar: &Radar, values: &[f32]) -> Option<[Vec2x8<S>; 2]> {
    let (small, rows, given) = (&plan.small, &plan.rows, values.first_chunk::<N>()?);
    let [axes, next, previous] = const { [axes_from(0, N), axes_from(1, N), axes_from(N - 1, N)] };
    let mut lanes = [0.0; LANES];
    lanes.iter_mut().zip(axes).for_each(|(lane, axis)| *lane = given[axis]);
    let values = f32x8::load_array(simd, lanes);
    let radii = plan.radii(radar, values, &axes);
    let points = table(simd, &small.directions) * radii;
    let legs = Legs::between(points, table(simd, &small.next_directions) * permute(radii, next));
    let corners = Corners::between(legs.direction.permuted(previous), legs.direction);
    let shrinkage = corners.retreat + permute(corners.retreat, next);
    let clearance = legs.direction.cross(points);
    let [outermost, innermost] = rows.extremes();
    let is_plain = values.abs().simd_le(MW_MAX_MAGNITUDE)
        & corners.need_no_join(MwJoin::Miter, rows.reach())
        & (shrinkage * outermost).max(shrinkage * innermost).simd_le(legs.length)
        & clearance.simd_ge(innermost);
    is_plain.all_true().then_some([points, corners.miter])
}

/// Draws a series round each centre, up to the first that needs more than mitres. Returns how many it drew.
///
/// Tracing is one long chain of divisions. Doing `GROUP` of them before storing any lets the chains overlap.
#[inline(always)]
pub fn draw<S: Simd, const GROUP: usize>(
    simd: S,
    plan: &Plan,
    radar: &Radar,
    (values, centers): (&[f32], &[[f32; 2]]),
    own_colors: Option<&MwSeriesColors>,
    writer: &mut Writer,
) -> usize {
    if !plan.is_small || !radar.axis_colors.is_empty() {
        return 0;
    }
    let (small, rows, count) = (&plan.small, &plan.rows, radar.axes);
    let colors = own_colors.map(|own| row_colors(rows, plan.colors(Some(own))));
    let (colors, color_stream) = (colors.as_ref().unwrap_or(&small.colors), writer.colors());
    let (canvas, size) = (PlaneWriter::new(writer, plan.placement(Vec2::ZERO), true), rows.len() * count + 1);
    let (first, mut bounds, mut drawn) = (writer.add_vertices(0), BlockBounds::new(simd), 0);
    let mut outlines = [[VecNx8::splat(simd, Vec2::ZERO); 2]; GROUP];
    for centers in centers.chunks(GROUP) {
        let mut traced = 0;
        while traced < centers.len() {
            let Some(outline) = trace(simd, plan, radar, &values[(drawn + traced) * count..][..count]) else { break };
            (outlines[traced], traced) = (outline, traced + 1);
        }
        for (&[points, miters], &center) in outlines[..traced].iter().zip(centers) {
            let (canvas, mut at) = (canvas.moved_to(center.into()), writer.add_vertices(size));
            for (row, &color) in rows.iter().zip(colors) {
                bounds.add(canvas.put(at, points + miters * row.offset, count), LANES);
                color_stream.put_block(at, bytemuck::cast(u32x8::splat(simd, bytemuck::cast(color)).to_array()), count);
                at += count;
            }
            // The centre lies within the rows.
            canvas.put_origin(at);
            color_stream.put(at, colors[7]);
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
        if writer.needs_indices(small.shape ^ (drawn as u64) << 24, drawn.saturating_mul(small.indices.len())) {
            for chart in 0..drawn {
                writer.add_indices(first.wrapping_add(chart.wrapping_mul(size)), &small.indices);
            }
        }
    }
    drawn
}
