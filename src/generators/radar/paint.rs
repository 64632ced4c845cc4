//! The colour and UV of each vertex of a series.

use super::prepared::PreparedStyle;
use super::{MwRadarFill, MwRadarUv, MwSeriesColors};
use crate::color::MwColor;
use crate::extrude::planar::Placement;
use glam::Vec2;

/// The corners of a frame texture, clockwise from that of the first axis.
const FRAME: [Vec2; 5] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];

pub struct Paint<'a> {
    pub prepared: &'a PreparedStyle,
    pub placement: Placement,
    pub colors: MwSeriesColors,
    pub axis_colors: &'a [MwColor],
}

impl Paint<'_> {
    /// Whether each level has one colour.
    pub fn is_flat(&self) -> bool {
        self.axis_colors.is_empty() && self.prepared.style.fill_mode == MwRadarFill::Solid
    }

    /// The colour at a point of a level, `axis` axes from the first.
    pub fn color(&self, point: Vec2, level: usize, axis: f32) -> MwColor {
        let style = &self.prepared.style;
        let mut fill = match self.axis_colors {
            [] => self.colors.fill,
            colors if point == Vec2::ZERO => mean(colors).times(style.tint),
            colors => {
                let [from, to] = [0, 1].map(|step| colors[(axis as usize + step) % colors.len()]);
                from.lerp(to, axis - axis as usize as f32).times(style.tint)
            }
        };
        if style.fill_mode == MwRadarFill::Radial {
            fill = style.center_color.times(style.tint).lerp(fill, point.length() / style.radius);
        }
        self.prepared.levels[level].color(self.colors.outline, fill)
    }

    /// The UV at a point of a level, `axis` axes and `repeats` strips from the first axis.
    pub fn uv(&self, point: Vec2, level: usize, axis: f32, repeats: f32) -> [f32; 2] {
        let PreparedStyle { style, levels, .. } = self.prepared;
        let is_fill = level + 1 == levels.len();
        let unit = match style.uv_mode {
            MwRadarUv::Planar => return self.placement.uv(point),
            MwRadarUv::Strip if !is_fill => Vec2::new(repeats, 1.0 - levels[level].across),
            MwRadarUv::Frame if !is_fill || point != Vec2::ZERO => {
                let sides = 4.0 * axis / self.prepared.directions.len() as f32;
                let side = (sides as usize).min(3);
                let edge = FRAME[side].lerp(FRAME[side + 1], sides - side as f32);
                edge.lerp(Vec2::splat(0.5), 2.0 * style.frame_border * levels[level].across)
            }
            _ => Vec2::splat(0.5),
        };
        let (min, max) = (Vec2::from_slice(&style.uv_rect), Vec2::from_slice(&style.uv_rect[2..]));
        (min + unit * (max - min)).into()
    }
}

fn mean(colors: &[MwColor]) -> MwColor {
    let channel = |at: usize| colors.iter().map(|color| usize::from(color.bytes()[at])).sum::<usize>() / colors.len();
    bytemuck::cast([0, 1, 2, 3].map(|at| channel(at) as u8))
}
