//! Walls and roads that meet: one solid, or roads with paved junctions, and the graph of either.
//!
//! A network is *set* from its paths, which finds its graph and its chunks. Then any of the chunks can be built.
//!
//! ```
//! use meshwright::generators::network::{self, Network, NetworkPaths, Scratch};
//! use meshwright::mesh::OwnedMesh;
//!
//! // One wall that ends on another.
//! let walls = NetworkPaths {
//!     points: &[[0.0, 0.0, 0.0], [10.0, 0.0, 0.0], [5.0, 0.0, 6.0], [5.0, 0.0, 0.0]],
//!     offsets: &[0, 2, 4],
//!     ..NetworkPaths::default()
//! };
//! let mut scratch = Scratch::default();
//! let mut network = Network::default();
//! network.set(&mut scratch, &walls)?;
//! assert_eq!(network.graph().nodes[1].arm_count, 3);
//!
//! let chunks = 0..network.chunks().len();
//! let mesh = OwnedMesh::build(|writer| network::build(&mut scratch, &network, chunks.clone(), None, writer).map(drop))?;
//! assert_eq!(mesh.header.bounds_max, [10.0, 2.0, 6.0]);
//! # Ok::<(), meshwright::error::Error>(())
//! ```

mod chunks;
mod grounded;
mod lines;
mod openings;
mod style;

pub use chunks::MwNetworkChunk;
pub use lines::NetworkPaths;
pub use style::{MwNetworkKind, MwNetworkStyle};

use crate::ensure;
use crate::error::Result;
use crate::extrude::MATERIALS;
use crate::extrude::junctions::{Faces, Graph, GraphBuilder, Leveller, MwNetworkArm, Plan, Planner, Router, Surfacer};
use crate::extrude::openings::MwOpeningFrame;
use crate::ground::Ground;
use crate::input::Parts;
use crate::mesh::{MwRange, Writer};
use crate::polygon::topology::Lists;
use chunks::{Chunker, Chunks};
use lines::LineMaker;
use openings::OpeningPlacer;
use std::ops::Range;

/// The graph and the plan of some paths. It keeps nothing of the caller's.
#[derive(Default)]
pub struct Network {
    graph: Graph,
    plan: Plan,
    chunks: Chunks,
    /// The frames of each path's openings. There are no lists if no path has any.
    frames: Lists<MwOpeningFrame>,
    style: MwNetworkStyle,
    has_ground: bool,
}

/// The memory that networks reuse.
#[derive(Default)]
pub struct Scratch {
    lines: LineMaker,
    graph: GraphBuilder,
    leveller: Leveller,
    openings: OpeningPlacer,
    planner: Planner,
    chunker: Chunker,
    surfacer: Surfacer,
    indices: [Vec<u32>; MATERIALS],
    router: Router,
}

impl Network {
    /// Replaces the network, in the same memory. After an error it is empty.
    pub fn set(&mut self, scratch: &mut Scratch, paths: &NetworkPaths) -> Result {
        self.chunks.clear();
        self.frames.clear();
        let result = paths.check().and_then(|parts| self.plan_paths(scratch, paths, parts));
        if result.is_err() {
            self.graph.clear();
            self.frames.clear();
        }
        result
    }

    /// The nodes and links.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The chunks that have anything in them.
    pub fn chunks(&self) -> &[MwNetworkChunk] {
        &self.chunks.list
    }

    /// Where a door goes in each copy of each opening of one path. A path that does not exist has none.
    pub fn opening_frames(&self, path: usize) -> &[MwOpeningFrame] {
        if path < self.frames.count() { &self.frames[path] } else { &[] }
    }

    /// The length and the steps of the shortest route between two nodes, if any joins them.
    pub fn route<'a>(&self, scratch: &'a mut Scratch, from: u32, to: u32) -> Result<Option<(f32, &'a [MwNetworkArm])>> {
        let count = self.graph.nodes.len();
        let greater = from.max(to);
        ensure!((greater as usize) < count, InvalidArgument, "there is no node {greater} among {count}");
        Ok(scratch.router.route(&self.graph, from, to).map(|length| (length, &scratch.router.steps[..])))
    }

    fn plan_paths(&mut self, scratch: &mut Scratch, paths: &NetworkPaths, parts: Parts) -> Result {
        let style = &paths.style;
        let rules = style.rules(paths.ground.is_some());
        self.style = *style;
        self.has_ground = paths.ground.is_some();
        let laying = paths.ground.as_ref().map(|ground| style.laying(ground)).transpose()?;
        scratch.lines.make(paths, parts)?;
        scratch.graph.build(&scratch.lines.lines, &rules, &mut self.graph)?;

        // Tracks are planned level, and only their graph takes the ground's heights.
        if let Some(laying) = laying.filter(|_| !style.has_tracks()) {
            scratch.leveller.lay(&mut self.graph, &laying, &rules)?;
        }
        let openings = if style.is_road() { &[] } else { paths.openings };
        scratch.openings.place(openings, &scratch.lines.lines, &self.graph, &mut self.frames)?;
        scratch.planner.plan(&self.graph, &rules, &scratch.openings.outlines, &mut self.plan)?;
        if let Some(laying) = laying.filter(|_| style.has_tracks()) {
            scratch.leveller.lay(&mut self.graph, &laying, &rules)?;
        }
        scratch.chunker.cut(&self.plan, style.chunk_size, hash_surroundings(paths), &mut self.chunks);
        Ok(())
    }
}

/// A hash of what every chunk's mesh depends on, beside its own part of the plan.
fn hash_surroundings(paths: &NetworkPaths) -> u64 {
    let style = &paths.style;
    let rules = style.rules(paths.ground.is_some());
    let sizes = [rules.uv_size.x, rules.uv_size.y, rules.uv_height, rules.paving_uv_size, rules.kerb_radius];
    let add = |hash: u64, value: f32| Writer::mix(hash, value.to_bits().into());
    let hash = sizes.into_iter().fold(style.kind as u64, add);
    let Some(ground) = paths.ground.as_ref().filter(|_| style.is_road()) else { return hash };
    let hash = [style.lift, style.ground_tolerance, style.width].into_iter().fold(hash, add);
    grounded::hash_ground(ground, Writer::mix(hash, style.ground_fit as u64))
}

/// Appends some chunks, and returns the range of each material. `ground` is the one that the network was set with.
pub fn build(
    scratch: &mut Scratch,
    network: &Network,
    chunks: Range<usize>,
    ground: Option<Ground>,
    writer: &mut Writer,
) -> Result<[MwRange; MATERIALS]> {
    let Network { plan, style, has_ground, .. } = network;
    let count = network.chunks().len();
    ensure!(chunks.end <= count, InvalidArgument, "there is no chunk {} among {count}", chunks.end - 1);
    ensure!(
        ground.is_some() == *has_ground,
        InvalidArgument,
        "the ground is not the one that the network was set with"
    );
    let footing = ground.map(|ground| style.footing(&ground)).transpose()?.flatten();
    let Scratch { surfacer, indices, .. } = scratch;
    if let Some(footing) = &footing {
        surfacer.begin(footing);
    }

    let mark = writer.mark();
    indices.iter_mut().for_each(Vec::clear);
    for chunk in chunks {
        let Chunks { stretches, junctions, .. } = &network.chunks;
        surfacer.build(plan, &stretches[chunk], &junctions[chunk], &style.rules(*has_ground), footing.as_ref())?;
        let first = add_vertices(&surfacer.faces, writer) as u32 - mark.first_vertex;
        writer.check_limits()?;
        for (indices, triangles) in indices.iter_mut().zip(&surfacer.faces.triangles) {
            indices.extend(triangles.as_flattened().iter().map(|corner| first + corner));
        }
    }
    let vertices = writer.since(mark);
    Ok(indices.each_ref().map(|indices| {
        let first_index = writer.mark().first_index;
        writer.add_keyed_indices(mark.first_vertex as usize, indices);
        MwRange { first_index, index_count: indices.len() as u32, ..vertices }
    }))
}

/// Returns the number of the first.
fn add_vertices(faces: &Faces, writer: &mut Writer) -> usize {
    let vertices = &faces.vertices;
    let first = writer.add_vertices(vertices.len());
    if writer.is_within_capacity() {
        vertices.iter().enumerate().for_each(|(at, vertex)| writer.put_position(first + at, vertex.position));
        writer.normals().put_all(first, vertices.iter().map(|vertex| vertex.normal.into()));
        writer.tangents().put_all(
            first,
            vertices.iter().map(|&vertex| [vertex.tangent.x, vertex.tangent.y, vertex.tangent.z, -1.0]),
        );
        writer.uvs().put_all(first, vertices.iter().map(|vertex| vertex.uv.into()));
        writer.colors().put_all(first, vertices.iter().map(|vertex| vertex.color));
    }
    first
}
