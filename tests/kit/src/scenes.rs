//! One input for each generator, with every option drawn from a stream of bytes.

use crate::abi::{Buffers, Context, Layout, Shape, channels};
use crate::check;
use crate::map::Map;
use crate::network::Network;
use meshwright::color::MwColor;
use meshwright::error::MwStatus;
use meshwright::extrude::MwFrameMode;
use meshwright::extrude::openings::{MW_EVERY_PATH, MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright::ffi::{MwGraph, MwGraphSeries, MwLines, MwPaths, MwRadar, MwRegions, MwStrokes};
use meshwright::ffi::{MwGround, MwMapLines, MwMapView};
use meshwright::ffi::{MwNetworkPart, MwNetworkPaths};
use meshwright::generators::network::{MwNetworkKind, MwNetworkStyle};
use meshwright::generators::path::{MwGroundFit, MwPathStyle, MwProfile, MwProfilePoint};
use meshwright::generators::radar::{MwRadarFill, MwRadarGrid, MwRadarStyle, MwRadarUv};
use meshwright::generators::region::map::{MwBorderStyle, MwMapStyle};
use meshwright::generators::region::{MwFillRule, MwPlane, MwRegionStyle};
use meshwright::generators::streamlines::{
    MwColorMap, MwLineColoring, MwLineFilter, MwLineShape, MwLineStyle, MwLineUvMode, MwUnselected,
};
use meshwright::generators::stroke::graph::MwGraphStyle;
use meshwright::generators::stroke::{MwAreaStyle, MwArrows, MwAxisRange, MwGraphAxis, MwStrokeStyle, MwStrokeUv};
use meshwright::ground::{Ground, MwDiagonal};
use meshwright::mesh::MwMesh;
use meshwright::polygon::offset::{MwAlign, MwCap, MwJoin};
use std::cell::RefCell;

/// The generators.
pub const KINDS: [&str; 12] = [
    "openings",
    "radar",
    "strokes",
    "graph",
    "regions",
    "paths",
    "lines",
    "map",
    "network",
    "network on ground",
    "regions on ground",
    "paths on ground",
];
/// Numbers that break careless code.
pub const HOSTILE: [f32; 14] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e12, -1e12, 1e6, 1e-6, 1e-13, 1e-40, -1e-45, -0.0, -1.0];

const JOINS: [MwJoin; 3] = [MwJoin::Miter, MwJoin::Bevel, MwJoin::Round];
const ALIGNS: [MwAlign; 3] = [MwAlign::Inside, MwAlign::Center, MwAlign::Outside];

/// Choices from bytes, and zeros once they run out.
struct Dice<'a> {
    bytes: std::slice::Iter<'a, u8>,
    is_hostile: bool,
}

impl Dice<'_> {
    fn below(&mut self, limit: u32) -> u32 {
        self.bytes.next().map_or(0, |&byte| u32::from(byte) % limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// From 0 to `most`, on a coarse grid half of the time.
    fn number(&mut self, most: f32) -> f32 {
        match self.below(256) {
            250.. if self.is_hostile => self.pick(&HOSTILE),
            coarse @ ..128 => (coarse % 5) as f32 * most / 4.0,
            _ => self.below(256) as f32 * most / 255.0,
        }
    }

    fn maybe(&mut self, most: f32) -> f32 {
        if self.below(2) == 0 { 0.0 } else { self.number(most) }
    }

    fn or_null<T>(&mut self, array: &[T]) -> *const T {
        if self.below(3) == 1 { array.as_ptr() } else { std::ptr::null() }
    }
}

/// One input, and the arrays that it points to.
pub struct Scene {
    /// Calls its export.
    pub build: Build,
    /// Its description, to print.
    pub text: String,
    /// Whether it takes a ground's or a map's smooth normals, which say nothing of its winding.
    may_warp: bool,
    /// Whether it is regions, whose smooth normals can lean away from a cliff. Their winding is judged from above.
    is_judged_in_plan: bool,
}

impl Scene {
    /// Builds into buffers of the queried size, with the one retry that the ABI allows.
    pub fn build_in(&self, context: &mut Context, layout: Layout) -> Result<Buffers, MwStatus> {
        let mut query = MwMesh::default();
        let mut status = (self.build)(context, &mut query);
        for _ in 0..2 {
            let mut buffers = Buffers::new(layout, (query.needed_vertices, query.needed_indices));
            (status, query) = ((self.build)(context, &mut buffers.mesh), buffers.mesh);
            if status == MwStatus::Ok {
                return Ok(buffers);
            }
        }
        Err(status)
    }

    /// Asserts that the scene gives a valid mesh, or is refused with a reason. Returns whether it gave one.
    pub fn verify(&self, context: &mut Context) -> bool {
        match self.build_in(context, Layout { channels: channels::ALL, is_interleaved: false, index_size: 4 }) {
            Ok(buffers) => {
                if self.is_judged_in_plan {
                    check::check_in_plan(buffers.to_owned_mesh())
                } else if self.may_warp {
                    check::check_values(&buffers.to_owned_mesh())
                } else {
                    check::check(&buffers.to_owned_mesh())
                }
                true
            }
            Err(status) => {
                assert!(
                    matches!(status, MwStatus::InvalidArgument | MwStatus::LimitExceeded),
                    "{status:?}: {}",
                    context.error()
                );
                false
            }
        }
    }

    /// The scene that some bytes choose, for one of [`KINDS`].
    pub fn new(kind: &str, bytes: &[u8], allows_hostile: bool) -> Self {
        let dice = &mut Dice { bytes: bytes.iter(), is_hostile: allows_hostile };
        let on_ground = kind.strip_suffix(" on ground");
        let kind = on_ground.unwrap_or(kind);
        let opening_count = if kind == "openings" { 1 + dice.below(4) } else { 0 };
        let openings: Vec<_> = (0..opening_count).map(|_| opening(dice)).collect();
        let on_ground = on_ground.or((opening_count > 0 && dice.below(4) == 1).then_some(kind));
        let terrain = on_ground.map(|_| ground(dice));
        let ground = terrain.as_ref().map_or(std::ptr::null(), |(ground, _)| &raw const **ground);
        let (count, parts) = (3 + dice.below(26), 1 + dice.below(3));
        let numbers: Vec<f32> = (0..3 * count).map(|_| dice.number(4.0)).collect();
        let factors: Vec<f32> = (0..2 * count).map(|_| dice.number(2.0)).collect();
        let colors: Vec<_> = (0..count).map(|at| MwColor::hex(at.wrapping_mul(0x9e37_79b9))).collect();
        let offsets: Vec<_> = (0..=parts).map(|part| part * count / parts).collect();
        let corner = |at: usize| MwProfilePoint {
            position: [factors[2 * at] - 1.0, factors[2 * at + 1]],
            smooth: at as u32 % 2,
        };
        let profile: Vec<_> = (0..3).map(corner).collect();
        let (points, whole) = (numbers.as_ptr(), vec![0, parts]);
        let (sizes, rolls, path_style) = (dice.or_null(&factors), dice.or_null(&numbers), path_style(dice));
        // What is draped takes the ground's smooth normals.
        let is_open = path_style.profile == MwProfile::Custom && path_style.closed_profile == 0;
        let is_draped = on_ground.is_some() && (kind != "paths" || path_style.profile == MwProfile::Ribbon || is_open);
        let may_warp = is_draped || matches!(kind, "map" | "openings" | "network");
        let (build, text) = match kind {
            "radar" => describe(MwRadar {
                values: points,
                axis_ranges: dice.or_null(&factors),
                axis_colors: dice.or_null(&colors),
                axis_count: count,
                series_count: parts,
                center: [dice.maybe(9.0), 0.0],
                style: radar_style(dice),
                ..MwRadar::default()
            }),
            "strokes" => describe(MwStrokes {
                points,
                offsets: offsets.as_ptr(),
                colors: dice.or_null(&colors),
                point_count: count,
                line_count: parts,
                style: stroke_style(dice),
            }),
            "graph" => graph(dice, &numbers),
            "regions" => describe(MwRegions {
                points,
                ring_offsets: offsets.as_ptr(),
                region_offsets: dice.or_null(&whole),
                heights: dice.or_null(&factors),
                point_count: count,
                ring_count: parts,
                region_count: 1,
                ground,
                style: region_style(dice),
                ..MwRegions::default()
            }),
            "network" => network_scene(
                MwNetworkPaths {
                    points,
                    offsets: offsets.as_ptr(),
                    sizes,
                    rolls,
                    colors: dice.or_null(&colors),
                    ground,
                    point_count: count,
                    path_count: parts,
                    style: network_style(dice),
                    ..MwNetworkPaths::default()
                },
                dice,
            ),
            "map" => map_scene(dice, &numbers, &offsets),
            "paths" | "openings" => describe(MwPaths {
                points,
                offsets: offsets.as_ptr(),
                sizes,
                rolls,
                colors: dice.or_null(&colors),
                profile: profile.as_ptr(),
                point_count: count,
                path_count: parts,
                profile_count: 3,
                openings: openings.as_ptr(),
                opening_count,
                ground,
                style: if on_ground.is_some() { on_ground_style(dice, path_style) } else { path_style },
                ..MwPaths::default()
            }),
            _ => describe(MwLines {
                points,
                offsets: offsets.as_ptr(),
                colors: dice.or_null(&colors),
                scalars: factors.as_ptr(),
                times: numbers.as_ptr(),
                point_widths: sizes,
                line_widths: dice.or_null(&factors),
                palette: colors.as_ptr(),
                point_count: count,
                line_count: parts,
                palette_count: 3,
                style: line_style(dice),
                ..MwLines::default()
            }),
        };
        let text =
            format!("{text}\nnumbers {numbers:?}\nfactors {factors:?}\nground {terrain:?}\nopenings {openings:?}");
        let arrays = (terrain, numbers, factors, colors, offsets, profile, whole, openings);
        let build = Box::new(move |context: &mut Context, mesh: &mut MwMesh| {
            let _alive = &arrays;
            build(context, mesh)
        });
        Self { build, text, may_warp, is_judged_in_plan: kind == "regions" }
    }
}

/// Calls an export.
pub type Build = Box<dyn Fn(&mut Context, &mut MwMesh) -> MwStatus>;

fn describe<S: Shape + std::fmt::Debug + 'static>(shape: S) -> (Build, String) {
    (Box::new(move |context, mesh| context.build(&[shape], mesh)), format!("{shape:?}"))
}

/// Sets a network with a door or a window, and builds all of it.
fn network_scene(paths: MwNetworkPaths, dice: &mut Dice) -> (Build, String) {
    let door = MwOpening {
        distance: dice.number(8.0),
        width: dice.maybe(2.0),
        bottom: dice.maybe(1.0),
        ..MwOpening::default()
    };
    let network = RefCell::new(Network::default());
    let build = move |context: &mut Context, mesh: &mut MwMesh| {
        let mut network = network.borrow_mut();
        match network.set(context, &MwNetworkPaths { openings: &door, opening_count: 1, ..paths }) {
            Ok(counts) => {
                context.build(&[MwNetworkPart { ground: paths.ground, ..network.part(0..counts.chunks) }], mesh)
            }
            Err(status) => status,
        }
    };
    (Box::new(build), format!("{paths:?}\n{door:?}"))
}

fn network_style(dice: &mut Dice) -> MwNetworkStyle {
    MwNetworkStyle {
        kind: dice.pick(&[MwNetworkKind::Walls, MwNetworkKind::Roads]),
        width: 0.1 + dice.maybe(0.5),
        height: 2.0 - dice.maybe(2.0),
        snap: dice.number(0.3),
        headroom: dice.number(4.0),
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

/// A ground among the points, and its heights.
fn ground(dice: &mut Dice) -> (Box<MwGround>, Vec<f32>) {
    let columns = 2 + dice.below(4) as usize;
    let heights: Vec<f32> = (0..3 * columns).map(|_| dice.maybe(1.0)).collect();
    let ground = Ground {
        origin: [dice.maybe(2.0), dice.maybe(2.0), 0.0],
        axes: [[1.0, dice.maybe(0.5)], [0.0, dice.pick(&[1.0, -1.0])]],
        diagonal: dice.pick(&[MwDiagonal::Rising, MwDiagonal::Falling]),
        ..Ground::new(&heights, columns, [5.0 - dice.maybe(4.0), 2.0 - dice.maybe(2.0), 4.0])
    };
    (Box::new(ground.into()), heights)
}

fn on_ground_style(dice: &mut Dice, style: MwPathStyle) -> MwPathStyle {
    MwPathStyle {
        ground_fit: dice.pick(&[MwGroundFit::Hug, MwGroundFit::Road, MwGroundFit::Step]),
        lift: dice.maybe(0.2),
        max_gradient: dice.number(1.0),
        gradient_easing: dice.number(4.0),
        step_length: 0.5 + dice.number(4.0),
        ..style
    }
}

fn radar_style(dice: &mut Dice) -> MwRadarStyle {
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

/// Two series of the same heights: one whose x rises, and one that wanders.
fn graph(dice: &mut Dice, numbers: &[f32]) -> (Build, String) {
    let wandering = numbers.as_chunks::<2>().0.to_vec();
    let step = dice.number(0.5);
    let rising = wandering.iter().enumerate().map(|(at, &[_, y])| [(at / 2 + at / 3) as f32 * step, y]).collect();
    let samples: [Vec<[f32; 2]>; 2] = [rising, wandering];
    let series: Vec<MwGraphSeries> = (samples.iter())
        .map(|points| MwGraphSeries {
            points: points.as_ptr().cast(),
            point_count: points.len() as u32,
            style: stroke_style(dice),
            area: MwAreaStyle {
                color: MwColor::hex(dice.pick(&[0, 0x80])),
                baseline: dice.number(4.0),
                ..MwAreaStyle::default()
            },
        })
        .collect();
    let mut axis = || MwGraphAxis {
        range: dice.pick(&[MwAxisRange::Unclipped, MwAxisRange::Fixed, MwAxisRange::Fit, MwAxisRange::FitRounded]),
        min: dice.maybe(1.0),
        max: 1.5 + dice.number(3.0),
        grid_cells: dice.below(5),
    };
    let style = MwGraphStyle { x: axis(), y: axis(), grid_width: dice.number(1.0), ..MwGraphStyle::default() };
    let rect = [0.0, dice.maybe(2.0), dice.number(20.0), 10.0];
    let (build, text) = describe(MwGraph { series: series.as_ptr(), series_count: 1 + dice.below(2), rect, style });
    let text = format!("{text}\n{series:?}\nstep {step}");
    let build = Box::new(move |context: &mut Context, mesh: &mut MwMesh| {
        let _alive = (&samples, &series);
        build(context, mesh)
    });
    (build, text)
}

fn stroke_style(dice: &mut Dice) -> MwStrokeStyle {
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

/// A view of a map that is made by the first build. Each ring is a region, and also a line over the map.
fn map_scene(dice: &mut Dice, numbers: &[f32], offsets: &[u32]) -> (Build, String) {
    let border = |dice: &mut Dice| MwBorderStyle { width: dice.maybe(1.0), color: MwColor::WHITE };
    let regions = MwRegions {
        points: numbers.as_ptr(),
        ring_offsets: offsets.as_ptr(),
        point_count: numbers.len() as u32 / 3,
        ring_count: offsets.len() as u32 - 1,
        style: region_style(dice),
        ..MwRegions::default()
    };
    let lines = MwMapLines {
        points: regions.points,
        offsets: regions.ring_offsets,
        point_count: regions.point_count,
        line_count: regions.ring_count,
        scale: dice.number(2.0),
        offset: [dice.maybe(1.0), 0.0],
        style: border(dice),
    };
    let map_style = MwMapStyle {
        own_coast: dice.below(2),
        coast: border(dice),
        owner_border: border(dice),
        selection_border: border(dice),
        band_width: dice.maybe(1.0),
        pixel_size: 0.01 + dice.maybe(1.0),
        window: [dice.maybe(2.0), dice.maybe(2.0), dice.number(4.0), dice.number(4.0)],
        ..MwMapStyle::default()
    };
    let owners = [(); 3].map(|()| dice.below(3) as i32 - 1);
    let selected = [(); 3].map(|()| dice.below(2) as u8);
    let snap = dice.maybe(0.5);
    let text = format!("{regions:?}\n{lines:?}\n{map_style:?}\nowners {owners:?} selected {selected:?} snap {snap}");
    let map = RefCell::new(None);
    let build = move |context: &mut Context, mesh: &mut MwMesh| {
        let map = &mut *map.borrow_mut();
        let map = match map {
            Some(map) => map,
            None => match Map::new(context, &regions, snap) {
                Ok(made) => map.insert(made),
                Err(status) => return status,
            },
        };
        let view = MwMapView {
            owners: owners.as_ptr(),
            selected: selected.as_ptr(),
            lines: &lines,
            line_set_count: 1,
            style: regions.style,
            map_style,
            ..MwMapView::default()
        };
        map.build(context, &view, mesh)
    };
    (Box::new(build), text)
}

fn region_style(dice: &mut Dice) -> MwRegionStyle {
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

fn opening(dice: &mut Dice) -> MwOpening {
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

fn path_style(dice: &mut Dice) -> MwPathStyle {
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

fn line_style(dice: &mut Dice) -> MwLineStyle {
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
