//! The style of each generator, with every option chosen by the dice.

use super::dice::Dice;
use meshwright::color::MwColor;
use meshwright::extrude::MwFrameMode;
use meshwright::extrude::openings::{MW_EVERY_PATH, MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright::generators::network::{MwNetworkKind, MwNetworkPathOptions, MwNetworkStyle};
use meshwright::generators::path::{MwGroundFit, MwPathStyle, MwProfile};
use meshwright::generators::radar::{MwRadarFill, MwRadarGrid, MwRadarStyle, MwRadarUv};
use meshwright::generators::region::{MwFillRule, MwPlane, MwRegionStyle};
use meshwright::generators::streamlines::{
    MwColorMap, MwLineColoring, MwLineFilter, MwLineShape, MwLineStyle, MwLineUvMode, MwUnselected,
};
use meshwright::generators::stroke::{MwArrows, MwStrokeStyle, MwStrokeUv};
use meshwright::polygon::offset::{MwAlign, MwCap, MwJoin};

pub const JOINS: [MwJoin; 3] = [MwJoin::Miter, MwJoin::Bevel, MwJoin::Round];
pub const ALIGNS: [MwAlign; 3] = [MwAlign::Inside, MwAlign::Center, MwAlign::Outside];

pub fn network_style(dice: &mut Dice) -> MwNetworkStyle {
    MwNetworkStyle {
        kind: dice.pick(&[MwNetworkKind::Walls, MwNetworkKind::Roads]),
        width: 0.1 + dice.maybe(0.5),
        height: 2.0 - dice.maybe(2.0),
        snap: dice.number(0.3),
        headroom: dice.number(4.0),
        bridge_height: dice.number(4.0),
        bridges_crossings: u32::from(dice.below(4) == 1),
        kerb_radius: dice.number(0.5),
        smoothing: 0.2 * f32::from(dice.below(4) == 1),
        chunk_size: dice.maybe(3.0),
        uv_width: dice.number(2.0),
        uv_length: 1.0 + dice.maybe(2.0),
        ground_fit: dice.pick(&[MwGroundFit::Hug, MwGroundFit::Road, MwGroundFit::Step]),
        lift: dice.maybe(0.2),
        max_gradient: dice.number(1.0),
        step_length: 0.5 + dice.number(4.0),
        ..MwNetworkStyle::default()
    }
}

pub fn network_path_options(dice: &mut Dice) -> MwNetworkPathOptions {
    let plain = MwNetworkPathOptions::default();
    if dice.below(2) == 0 {
        return plain;
    }
    MwNetworkPathOptions {
        start: dice.maybe(6.0),
        end: plain.end.min(dice.pick(&[1.0, 8.0, f32::MAX])),
        offset: [dice.maybe(0.5), dice.maybe(0.5)],
        join: dice.pick(&[MwJoin::Miter, MwJoin::Bevel, MwJoin::Round]),
        layer: dice.pick(&[0, 1, 2, -1]),
        ..plain
    }
}

pub fn on_ground_style(dice: &mut Dice, style: MwPathStyle) -> MwPathStyle {
    MwPathStyle {
        ground_fit: dice.pick(&[MwGroundFit::Hug, MwGroundFit::Road, MwGroundFit::Step]),
        lift: dice.maybe(0.2),
        max_gradient: dice.number(1.0),
        gradient_easing: dice.number(4.0),
        step_length: 0.5 + dice.number(4.0),
        ..style
    }
}

pub fn radar_style(dice: &mut Dice) -> MwRadarStyle {
    MwRadarStyle {
        min_value: dice.maybe(1.0),
        max_value: 4.0 - dice.maybe(4.0),
        radius: 100.0 - dice.maybe(100.0),
        start_angle: dice.maybe(360.0),
        least_radius: dice.maybe(1.0),
        fill_mode: dice.pick(&[MwRadarFill::Solid, MwRadarFill::Radial]),
        outline_width: dice.number(12.0),
        outline_align: dice.pick(&ALIGNS),
        join: dice.pick(&JOINS),
        feather: dice.maybe(2.0),
        dash_length: dice.number(20.0),
        gap_length: dice.maybe(20.0),
        marker_size: dice.maybe(6.0),
        missing_mark_size: dice.maybe(8.0),
        outline_color: MwColor::hex(dice.pick(&[0x3d9b_ffff, 0x3d9b_ff80])),
        uv_mode: dice.pick(&[MwRadarUv::Planar, MwRadarUv::Frame, MwRadarUv::Strip]),
        frame_border: dice.number(0.5),
        strip_length: dice.number(64.0),
        grid: dice.pick(&[MwRadarGrid::None, MwRadarGrid::Polygon, MwRadarGrid::Circle]),
        grid_rings: dice.below(4),
        grid_width: dice.number(3.0),
        spoke_width: dice.number(3.0),
        uv_rect: [dice.maybe(1.0), 0.0, 1.0, 1.0],
        ..MwRadarStyle::default()
    }
}

pub fn stroke_style(dice: &mut Dice) -> MwStrokeStyle {
    MwStrokeStyle {
        width: dice.number(2.0),
        feather: dice.maybe(1.0),
        join: dice.pick(&JOINS),
        cap: dice.pick(&[MwCap::Butt, MwCap::Square, MwCap::Round]),
        closed: dice.below(2),
        uv_mode: dice.pick(&[MwStrokeUv::Strip, MwStrokeUv::Stretch, MwStrokeUv::Planar]),
        uv_length: dice.number(4.0),
        uv_rect: [dice.maybe(1.0), 0.0, 1.0, 1.0],
        color: MwColor::hex(dice.pick(&[0xffff_ffff, 0xffff_ff80])),
        dashes: if dice.below(3) == 1 {
            [dice.number(2.0), dice.number(2.0), dice.maybe(1.0), dice.maybe(1.0)]
        } else {
            [0.0; 4]
        },
        dash_phase: dice.maybe(9.0),
        arrows: dice.pick(&[MwArrows::None, MwArrows::None, MwArrows::End, MwArrows::Both]),
        arrow_length: dice.number(4.0),
        smooth: u32::from(dice.below(4) == 1),
        pixel_size: dice.maybe(1.0),
        ..MwStrokeStyle::default()
    }
}

pub fn region_style(dice: &mut Dice) -> MwRegionStyle {
    MwRegionStyle {
        plane: dice.pick(&[MwPlane::Ground, MwPlane::Canvas]),
        fill_rule: dice.pick(&[MwFillRule::EvenOdd, MwFillRule::NonZero]),
        scale: 1.0 + dice.maybe(3.0),
        offset: [dice.maybe(9.0), 0.0],
        lift: dice.maybe(1.0),
        height: dice.maybe(2.0),
        border_width: dice.maybe(1.0),
        border_align: dice.pick(&ALIGNS),
        join: dice.pick(&JOINS),
        feather: dice.maybe(0.5),
        uv_size: dice.number(2.0),
        ..MwRegionStyle::default()
    }
}

pub fn opening(dice: &mut Dice) -> MwOpening {
    use MwOpeningShape::{Arch, Pointed, Rectangle, Round};
    let bottom = dice.number(1.0) - dice.maybe(1.0);
    MwOpening {
        distance: dice.number(12.0),
        width: dice.number(3.0),
        bottom,
        top: bottom + dice.number(1.0),
        shape: dice.pick(&[Rectangle, Arch, Pointed, Round]),
        anchor: dice.pick(&[MwOpeningAnchor::Foot, MwOpeningAnchor::Top]),
        repeat: dice.pick(&[MwOpeningRepeat::Once, MwOpeningRepeat::Row, MwOpeningRepeat::Fitted]),
        count: dice.below(5),
        spacing: 0.5 + dice.number(4.0),
        path: dice.pick(&[0, MW_EVERY_PATH, 1]),
    }
}

pub fn path_style(dice: &mut Dice) -> MwPathStyle {
    MwPathStyle {
        profile: dice.pick(&[MwProfile::Box, MwProfile::Ribbon, MwProfile::Circle, MwProfile::Custom]),
        width: dice.number(1.0),
        height: dice.number(1.0),
        sides: 3 + dice.below(6),
        centered: dice.below(2),
        closed_profile: dice.below(2),
        frame_mode: dice.pick(&[MwFrameMode::Upright, MwFrameMode::Follow]),
        join: dice.pick(&JOINS),
        closed: dice.below(2),
        caps: dice.below(2),
        smoothing: dice.maybe(0.5),
        smooth_angle: dice.maybe(90.0),
        start: dice.maybe(4.0),
        end: 99.0 - dice.maybe(99.0),
        uv_width: dice.number(2.0),
        uv_length: dice.number(2.0),
        offset: [dice.maybe(2.0), 0.0],
        turn_side_uvs: dice.below(2),
        keep_jitter: dice.below(2),
        ..MwPathStyle::default()
    }
}

pub fn line_style(dice: &mut Dice) -> MwLineStyle {
    use MwLineColoring::{Direction, Hue, Line, Points, Scalar};
    MwLineStyle {
        shape: dice.pick(&[
            MwLineShape::Hairlines,
            MwLineShape::Ribbons,
            MwLineShape::PixelRibbons,
            MwLineShape::Tubes,
        ]),
        width: dice.number(1.0),
        sides: 3 + dice.below(6),
        coloring: dice.pick(&[Points, Line, Direction, Scalar, Hue]),
        color_map: dice.pick(&[MwColorMap::Viridis, MwColorMap::Diverging, MwColorMap::Palette]),
        scalar_range: [dice.maybe(2.0), dice.maybe(2.0)],
        simplify: dice.maybe(1.0),
        every_nth: 1 + dice.below(2),
        min_length: dice.maybe(9.0),
        max_length: 999.0 - dice.maybe(990.0),
        filter: dice.pick(&[MwLineFilter::None, MwLineFilter::Sphere, MwLineFilter::Box]),
        filter_center: [dice.number(4.0); 3],
        filter_size: [dice.number(9.0); 3],
        unselected: dice.pick(&[MwUnselected::Hidden, MwUnselected::Dimmed]),
        uv_mode: dice.pick(&[MwLineUvMode::Distance, MwLineUvMode::Time]),
        ..MwLineStyle::default()
    }
}
