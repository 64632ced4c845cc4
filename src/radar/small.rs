//! Series of up to eight axes with mitred corners, with an axis in each lane.

use super::plan::Plan;
use super::{MwSeriesColors, Radar};
use crate::mesh::limits::MW_MAX_MAGNITUDE;
use crate::mesh::simd::*;
use crate::mesh::{MwColor, Writer};
use crate::planar::outline::{Canvas, Corners, FACING, Legs, MwJoin, Rows};
use glam::Vec2;

/// Lanes past the last axis repeat the first ones, so no lane needs masking.
#[derive(Default)]
pub struct SmallPlan {
    axes: [usize; LANES],
    directions: [[f32; LANES]; 2],
    next_directions: [[f32; LANES]; 2],
    /// The permutations to the next axis and to the one before.
    neighbors: [[u8; 4 * LANES]; 2],
    colors: [MwColor; 8],
    indices: Vec<u32>,
    shape: u64,
}

impl SmallPlan {
    pub fn update(&mut self, directions: &[Vec2], rows: &Rows, colors: MwSeriesColors) {
        let count = directions.len();
        let shape =
            rows.bands().fold(1 << 63 | (count << 16 | rows.len() << 8) as u64, |shape, band| shape | 1 << band);
        if shape != self.shape {
            self.shape = shape;
            self.axes = std::array::from_fn(|lane| lane % count);
            self.neighbors = [1, count - 1].map(|step| permutation(self.axes.map(|axis| (axis + step) % count)));
            let edges =
                |row: usize| (0..count).map(move |axis| [axis, (axis + 1) % count].map(|at| (row * count + at) as u32));
            self.indices.clear();
            for ([a, b], [c, d]) in rows.bands().flat_map(|band| edges(band).zip(edges(band + 1))) {
                self.indices.extend([c, a, b, c, b, d]);
            }
            self.indices.extend(edges(rows.len() - 1).flat_map(|[a, b]| [(rows.len() * count) as u32, a, b]));
        }
        [self.directions, self.next_directions] =
            [0, 1].map(|step| [0, 1].map(|part| self.axes.map(|axis| directions[(axis + step) % count][part])));
        self.colors = row_colors(rows, colors);
    }
}

fn row_colors(rows: &Rows, colors: MwSeriesColors) -> [MwColor; 8] {
    std::array::from_fn(|row| rows.get(row).map_or(colors.fill, |row| row.color(colors.outline, colors.fill)))
}

#[inline(always)]
fn table<S: Simd>(simd: S, [x, y]: &[[f32; LANES]; 2]) -> Wide2<S> {
    Wide([f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y)])
}

/// The corners of a series and their mitres, or `None` if it needs more than mitres.
#[inline(always)]
fn trace<S: Simd>(simd: S, plan: &Plan, radar: &Radar, values: &[f32]) -> Option<[Wide2<S>; 2]> {
    let (small, rows) = (&plan.small, &plan.rows);
    let value = |lane: usize| values[small.axes[lane]];
    let values =
        f32x8::load_array(simd, [values[0], values[1], values[2], value(3), value(4), value(5), value(6), value(7)]);
    let radii = plan.radii(radar, values, &small.axes);
    let points = table(simd, &small.directions) * radii;
    let legs = Legs::between(points, table(simd, &small.next_directions) * radii.swizzle_dyn(small.neighbors[0]));
    let corners = Corners::between(legs.direction.permuted(&small.neighbors[1]), legs.direction);

    // For each unit of offset, a mitre takes this much from each of its edges.
    let retreat = corners.miter.dot(legs.direction);
    let (shrinkage, clearance) = (retreat + retreat.swizzle_dyn(small.neighbors[0]), legs.direction.cross(points));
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
    let (canvas, size) = (Canvas::new(writer, plan.placement(Vec2::ZERO), true), rows.len() * count + 1);
    let (first, mut bounds, mut drawn) = (writer.add_vertices(0), WideBounds::new(simd), 0);
    let mut outlines = [[Wide::splat(simd, Vec2::ZERO); 2]; GROUP];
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
