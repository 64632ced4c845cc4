//! Exports for walls and roads that meet.

use super::check;
use super::context::{MwContext, guard};
use super::earthworks::MwRoadLeg;
use super::generator::{self, Generator};
use super::ground::{MwGround, optional_ground};
use crate::color::MwColor;
use crate::error::{MwStatus, Result};
use crate::extrude::junctions::{MwNetworkArm, MwNetworkLink, MwNetworkNode};
use crate::extrude::openings::{MwOpening, MwOpeningFrame};
use crate::extrude::{MATERIALS, MwBezierKnot};
use crate::generators::network::{
    self, MwNetworkChunk, MwNetworkPathOptions, MwNetworkPoint, MwNetworkStyle, Network, NetworkPaths,
};
use crate::mesh::{MwMesh, MwRange, Writer};
use safer_ffi::layout::derive_ReprC;
use std::ffi::c_void;

/// The graph and the plan of some paths. Any number of threads may read or build it at once, each with a context of
/// its own, but not while it is set again.
#[derive(Default)]
pub struct MwNetwork(Network);

/// The paths of a network.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwNetworkPaths {
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each path starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// Two factors for each point, from 0 to 10,000, for the width and the height, or null.
    pub sizes: *const f32,
    /// The degrees that a road is banked at each point, clockwise as seen from behind, or null.
    pub rolls: *const f32,
    /// What multiplies the style's colour at each point, or null.
    pub colors: *const MwColor,
    /// Null, or a knot for each point. A path is a Bézier spline unless all of its knots are zeros.
    pub knots: *const MwBezierKnot,
    /// Null, or the options of each path.
    pub options: *const MwNetworkPathOptions,
    /// Null, or for each path, non-zero if it is a loop.
    pub loops: *const u32,
    /// The doors, windows and battlements of walls.
    pub openings: *const MwOpening,
    /// Null, or what the paths lie on. Their points' own heights then count for nothing.
    pub ground: *const MwGround,
    /// The number of points.
    pub point_count: u32,
    /// The number of paths.
    pub path_count: u32,
    /// The number of openings.
    pub opening_count: u32,
    /// Zero, or a number that changes whenever the ground's heights do. It saves reading them to find out.
    pub ground_version: u32,
    /// The look.
    pub style: MwNetworkStyle,
}

/// How much a network holds.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwNetworkCounts {
    /// The nodes.
    pub nodes: u32,
    /// The links. There are twice as many arms.
    pub links: u32,
    /// The points of all the links' centre lines.
    pub points: u32,
    /// The chunks.
    pub chunks: u32,
}

/// Arrays for a network's graph and chunks, each as long as its counts say. Any may be null.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwNetworkArrays {
    /// The nodes.
    pub nodes: *mut MwNetworkNode,
    /// The links.
    pub links: *mut MwNetworkLink,
    /// The arms of each node in turn.
    pub arms: *mut MwNetworkArm,
    /// x, y and z for each point of the links' centre lines, as they are drawn.
    pub points: *mut f32,
    /// The point at which each link starts, and one more entry for where the last one ends.
    pub offsets: *mut u32,
    /// The chunks.
    pub chunks: *mut MwNetworkChunk,
}

/// A run of a network's chunks, to build as one mesh.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwNetworkPart {
    /// The `MwNetwork`.
    pub network: *const c_void,
    /// The ground that the network was set with, or null if it had none.
    pub ground: *const MwGround,
    /// Null, or takes 3 ranges: one for each material.
    pub material_ranges: *mut MwRange,
    /// The first chunk.
    pub first_chunk: u32,
    /// The number of chunks.
    pub chunk_count: u32,
}

unsafe fn network<'a>(network: *const MwNetwork) -> Result<&'a Network> {
    Ok(&check::slice("network", network, 1)?[0].0)
}

impl MwNetworkPaths {
    unsafe fn checked(&self) -> Result<NetworkPaths<'_>> {
        let count = self.point_count as usize;
        Ok(NetworkPaths {
            points: check::slice("points", self.points.cast(), count)?,
            offsets: check::offsets("offsets", self.offsets, self.path_count)?,
            sizes: check::optional("sizes", self.sizes.cast(), count)?,
            rolls: check::optional("rolls", self.rolls, count)?,
            colors: check::optional("colors", self.colors, count)?,
            knots: check::optional("knots", self.knots, count)?,
            options: check::many(
                "options",
                self.options,
                if self.options.is_null() { 0 } else { self.path_count as usize },
            )?,
            loops: check::optional("loops", self.loops, self.path_count as usize)?,
            openings: check::many("openings", self.openings, self.opening_count as usize)?,
            ground: optional_ground(self.ground)?,
            ground_version: self.ground_version,
            style: self.style,
        })
    }
}

impl Generator for MwNetworkPart {
    const NAME: &str = "part";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let mut materials =
            check::optional_out("material_ranges", self.material_ranges.cast::<[MwRange; MATERIALS]>(), 1)?;
        let chunks = self.first_chunk as usize..self.first_chunk.saturating_add(self.chunk_count) as usize;
        let ground = optional_ground(self.ground)?;
        network::build(&mut context.network, network(self.network.cast())?, chunks, ground, writer)
            .map(|found| materials.put(0, found))
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_paths_default(paths: *mut MwNetworkPaths) {
    check::put_defaults(paths);
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_path_options_default(options: *mut MwNetworkPathOptions) {
    check::put_defaults(options);
}

/// A new network, with nothing in it. `mw_network_destroy` frees it.
#[unsafe(no_mangle)]
pub extern "C" fn mw_network_create() -> *mut MwNetwork {
    Box::into_raw(Box::default())
}

/// Frees a network. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_destroy(network: *mut MwNetwork) {
    if !network.is_null() {
        drop(Box::from_raw(network));
    }
}

/// Finds where some paths meet, plans their junctions, and writes the counts. The network keeps no pointer of the
/// caller's. It compares the paths with those that it had, and works only on what lies round the differences. After a
/// refusal it is as it was, or empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_set(
    context: *mut MwContext,
    network: *mut MwNetwork,
    paths: *const MwNetworkPaths,
    counts: *mut MwNetworkCounts,
) -> MwStatus {
    guard(context, |context| {
        check::put("counts", counts, counts_of(self::network(network)?))?;
        let network = &mut (*network).0;
        let result = network.set(&mut context.network, &check::one("paths", paths)?.checked()?);
        check::put("counts", counts, counts_of(network)).and(result)
    })
}

fn counts_of(network: &Network) -> MwNetworkCounts {
    let graph = network.graph();
    MwNetworkCounts {
        nodes: graph.nodes.len() as u32,
        links: graph.links.len() as u32,
        points: graph.stations.items.len() as u32,
        chunks: network.chunks().len() as u32,
    }
}

/// Copies out a network's graph and chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_read(
    context: *mut MwContext,
    network: *const MwNetwork,
    arrays: *const MwNetworkArrays,
) -> MwStatus {
    unsafe fn copy<T: Copy>(name: &str, array: *mut T, items: impl ExactSizeIterator<Item = T>) -> Result {
        let mut array = check::optional_out(name, array, items.len())?;
        items.take(array.len()).enumerate().for_each(|(at, item)| array.put(at, item));
        Ok(())
    }
    guard(context, |_| {
        let network = self::network(network)?;
        let graph = network.graph();
        let arrays = check::one("arrays", arrays)?;
        copy("nodes", arrays.nodes, graph.nodes.iter().copied())?;
        copy("links", arrays.links, graph.links.iter().copied())?;
        copy("arms", arrays.arms, graph.arms.iter().copied())?;
        copy("points", arrays.points.cast(), graph.stations.items.iter().map(|station| station.point.to_array()))?;
        copy("offsets", arrays.offsets, graph.stations.offsets().iter().copied())?;
        copy("chunks", arrays.chunks, network.chunks().iter().copied())
    })
}

/// Finds the shortest route between two nodes. Writes its length, or infinity if nothing joins them, and the number of
/// its steps to `count`. `steps` takes as many of them as `capacity` allows. No route has more than there are links.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_route(
    context: *mut MwContext,
    network: *const MwNetwork,
    from: u32,
    to: u32,
    steps: *mut MwNetworkArm,
    capacity: u32,
    count: *mut u32,
    length: *mut f32,
) -> MwStatus {
    guard(context, |context| {
        let mut steps = check::out("steps", steps, capacity as usize)?;
        let route = self::network(network)?.route(&mut context.network, from, to)?;
        let (whole, arms) = route.unwrap_or((f32::INFINITY, &[]));
        arms.iter().enumerate().for_each(|(at, &arm)| steps.put(at, arm));
        check::put("count", count, arms.len() as u32)?;
        check::put("length", length, whole)
    })
}

/// Finds where a door goes in each copy of each opening of one path, as the network draws it. Writes how many there are
/// to `count`, and as many as `capacity` allows to `frames`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_frame_openings(
    context: *mut MwContext,
    network: *const MwNetwork,
    path: u32,
    frames: *mut MwOpeningFrame,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let mut out = check::out("frames", frames, capacity as usize)?;
        let found = self::network(network)?.opening_frames(path as usize);
        found.iter().take(out.len()).enumerate().for_each(|(at, &frame)| out.put(at, frame));
        check::put("count", count, found.len() as u32)
    })
}

/// Finds the line along which one path is drawn: snapped, on any ground, and with its ramps. It runs from the path's own
/// start, and includes what `start` and `end` leave undrawn, so distances along it are those of the path's openings.
/// Writes how many points it has to `count`, and as many as `capacity` allows to `points`. If nothing of the path is
/// drawn, it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_trace_path(
    context: *mut MwContext,
    network: *const MwNetwork,
    path: u32,
    points: *mut MwNetworkPoint,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |context| {
        let mut out = check::out("points", points, capacity as usize)?;
        let found = self::network(network)?.trace(&mut context.network, path as usize);
        check::put("count", count, found.enumerate().map(|(at, point)| out.put(at, point)).count() as u32)
    })
}

/// Lists the legs of the beds that a network needs, for `mw_ground_shape`: for its roads, junctions and ramps, and
/// through any land in a bridge's way. `ground` is the one that the network was set with, or null. Writes how many legs
/// there are to `count`, and as many as `capacity` allows to `legs`. Beds that lie close together move each other, so
/// set the network on the shaped ground and shape again, until nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_grade(
    context: *mut MwContext,
    network: *const MwNetwork,
    ground: *const MwGround,
    legs: *mut MwRoadLeg,
    capacity: u32,
    count: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let mut legs = check::out("legs", legs, capacity as usize)?;
        let mut found = 0_u32;
        self::network(network)?.grade(optional_ground(ground)?, &mut |leg, max_gradient| {
            legs.put(found as usize, MwRoadLeg::between(leg, max_gradient.unwrap_or(-1.0)));
            found = found.saturating_add(1);
        })?;
        check::put("count", count, found)
    })
}

/// Appends `count` parts of networks to a mesh. Asking for sizes costs a whole build.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_network_build(
    context: *mut MwContext,
    parts: *const MwNetworkPart,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, parts, count, mesh)
}
