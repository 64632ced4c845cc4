//! One input for each generator, with every option drawn from a stream of bytes.

mod dice;
mod ground_tools;
mod measured;
mod styles;
mod trace;

pub use dice::HOSTILE;
pub use ground_tools::{GROUND_TOOLS, verify_ground_tool};
pub use trace::{TRACE, verify_trace};

use crate::abi::{Buffers, Context, Layout, Shape, channels};
use crate::check;
use crate::map::Map;
use crate::network::Network;
use crate::team::{Shareable, Team};
use dice::Dice;
use meshwright::color::MwColor;
use meshwright::error::MwStatus;
use meshwright::ffi::{MwGraph, MwGraphSeries, MwLines, MwPaths, MwRadar, MwRegions, MwStrokes};
use meshwright::ffi::{MwGround, MwMapLines, MwMapView};
use meshwright::ffi::{MwNetworkPart, MwNetworkPaths};
use meshwright::generators::path::{MwProfile, MwProfilePoint};
use meshwright::generators::region::MwPlane;
use meshwright::generators::region::map::{MwBorderStyle, MwMapStyle};
use meshwright::generators::stroke::graph::MwGraphStyle;
use meshwright::generators::stroke::{MwAreaStyle, MwAxisRange, MwGraphAxis};
use meshwright::ground::{Ground, MwDiagonal};
use meshwright::mesh::MwMesh;
use std::cell::RefCell;
use styles::{
    line_style, network_style, on_ground_style, opening, path_style, radar_style, region_style, stroke_style,
};

/// Past so many bytes, a longer input makes a longer shape, so that the fuzzer reaches the routes for large ones.
const SHORT_INPUT: usize = 2048;
/// A point takes five numbers, each of up to two bytes.
const BYTES_PER_POINT: usize = 10;

/// The generators.
pub const KINDS: [&str; 13] = [
    "openings",
    "radar",
    "strokes",
    "graph",
    "regions",
    "paths",
    "lines",
    "measured paths",
    "map",
    "network",
    "network on ground",
    "regions on ground",
    "paths on ground",
];

/// One input, and the arrays that it points to.
pub struct Scene {
    /// Calls its export.
    pub build: Build,
    /// Its description, to print.
    pub text: String,
    /// Whether some of it may take a ground's smooth normals.
    is_draped: bool,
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
                } else if self.is_draped {
                    check::check_partly_draped(&buffers.to_owned_mesh())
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
        let count = 3 + dice.below(26) + (bytes.len().saturating_sub(SHORT_INPUT) / BYTES_PER_POINT) as u32;
        let parts = 1 + dice.below(3);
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
        let is_shared = bytes.last().is_some_and(|byte| byte % 4 == 0);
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
            "regions" => describe_shareable(
                is_shared,
                MwRegions {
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
                },
            ),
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
            "paths" | "openings" | "measured paths" => path_scene(
                kind,
                MwPaths {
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
                },
                dice,
            ),
            _ => describe_shareable(
                is_shared,
                MwLines {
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
                },
            ),
        };
        let text =
            format!("{text}\nnumbers {numbers:?}\nfactors {factors:?}\nground {terrain:?}\nopenings {openings:?}");
        let arrays = (terrain, numbers, factors, colors, offsets, profile, whole, openings);
        let build = Box::new(move |context: &mut Context, mesh: &mut MwMesh| {
            let _alive = &arrays;
            build(context, mesh)
        });
        Self { build, text, is_draped, is_judged_in_plan: kind == "regions" }
    }
}

/// Calls an export.
pub type Build = Box<dyn Fn(&mut Context, &mut MwMesh) -> MwStatus>;

fn describe<S: Shape + std::fmt::Debug + 'static>(shape: S) -> (Build, String) {
    (Box::new(move |context, mesh| context.build(&[shape], mesh)), format!("{shape:?}"))
}

fn path_scene(kind: &str, paths: MwPaths, dice: &mut Dice) -> (Build, String) {
    if kind == "measured paths" { measured::scene(paths, dice) } else { describe(paths) }
}

/// The same for a shape that may be built in ranges, by a team of one thread.
fn describe_shareable<S: Shareable + std::fmt::Debug + 'static>(is_shared: bool, shape: S) -> (Build, String) {
    if !is_shared {
        return describe(shape);
    }
    let team = RefCell::new(Team::of(1));
    (Box::new(move |context, mesh| team.borrow_mut().build(context, &shape, mesh)), format!("shared {shape:?}"))
}

/// Sets a network with an opening, first without its last path and then whole, as an edit does. Builds all of it.
fn network_scene(paths: MwNetworkPaths, dice: &mut Dice) -> (Build, String) {
    let door = opening(dice);
    let options = [(); 3].map(|()| styles::network_path_options(dice));
    let network = RefCell::new(None);
    let build = move |context: &mut Context, mesh: &mut MwMesh| {
        let paths = MwNetworkPaths { openings: &door, opening_count: 1, options: options.as_ptr(), ..paths };
        let network = &mut *network.borrow_mut();
        let network: &mut Network = network.get_or_insert_with(|| {
            let mut network = Network::default();
            for path_count in [paths.path_count, paths.path_count, paths.path_count - 1] {
                if network.set(context, &MwNetworkPaths { path_count, ..paths }).is_ok() {
                    (0..=path_count).for_each(|path| network.verify_path(context, path));
                    network.verify_beds(context, &paths);
                }
            }
            network
        });
        match network.set(context, &paths) {
            Ok(counts) => {
                context.build(&[MwNetworkPart { ground: paths.ground, ..network.part(0..counts.chunks) }], mesh)
            }
            Err(status) => status,
        }
    };
    (Box::new(build), format!("{paths:?}\n{door:?}\n{options:?}"))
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

/// A view of a map that is made by the first build. Each ring is a region, and also a line over the map.
fn map_scene(dice: &mut Dice, numbers: &[f32], offsets: &[u32]) -> (Build, String) {
    let border =
        |dice: &mut Dice| MwBorderStyle { width: dice.maybe(1.0), color: MwColor::hex(dice.pick(&[!0, 0x80])) };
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
    let piece = dice.below(4);
    let text = format!("{regions:?}\n{lines:?}\n{map_style:?}\nowners {owners:?} selected {selected:?} snap {snap}");
    let text = format!("{text} piece {piece}");
    let members: Vec<_> = (0..regions.ring_count).filter(|&region| selected[region as usize] == 0).collect();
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
        match map.measure(context, &members, &regions.style) {
            Ok(found) => assert!(found.area >= 0.0 && found.label.iter().all(|at| at.is_finite()), "{found:?}"),
            Err(status) => assert!(matches!(status, MwStatus::InvalidArgument | MwStatus::LimitExceeded), "{status:?}"),
        }
        let view = MwMapView {
            owners: owners.as_ptr(),
            selected: selected.as_ptr(),
            lines: &lines,
            line_set_count: 1,
            style: regions.style,
            map_style,
            ..MwMapView::default()
        };
        if piece > 0 && regions.style.plane == MwPlane::Ground {
            return map.build_piece(context, &view, piece, mesh);
        }
        map.build(context, &view, mesh)
    };
    (Box::new(build), text)
}
