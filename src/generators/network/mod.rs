//! Walls and roads that meet: one solid, or roads with paved junctions, and the graph of either.
//!
//! A network is *set* from its paths, which finds its graph and its chunks. Then any of the chunks can be built.
//! Setting it again compares the paths with those that it had, and works only on what lies round the differences.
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

mod beds;
mod chunks;
mod course;
mod grounded;
mod lines;
mod openings;
mod style;

pub use chunks::MwNetworkChunk;
pub use course::MwNetworkPoint;
pub use lines::NetworkPaths;
pub use style::{MwNetworkKind, MwNetworkPathOptions, MwNetworkStyle};

use crate::error::Result;
use crate::extrude::MATERIALS;
use crate::extrude::junctions::{
    Faces, Graph, GraphBuilder, Leveller, MwNetworkArm, Plan, Planner, Ramper, Reviser, Router, Spanner, Surfacer,
};
use crate::extrude::openings::MwOpeningFrame;
use crate::ground::{Digest, Ground};
use crate::input::Parts;
use crate::mesh::{MwRange, Writer};
use crate::{ensure, hash};
use chunks::Chunks;
use course::Course;
use lines::LineMaker;
use openings::OpeningPlacer;
use std::ops::Range;

/// The graph and the chunks of some paths, and what each step made on the way. It keeps nothing of the caller's.
#[derive(Default)]
pub struct Network {
    style: MwNetworkStyle,
    has_ground: bool,
    /// Whether the last `set` ran to its end.
    is_whole: bool,
    lines: LineMaker,
    builder: GraphBuilder,
    digest: Digest,
    leveller: Leveller,
    graph: Graph,
    openings: OpeningPlacer,
    reviser: Reviser,
    chunks: Chunks,
}

/// The memory that networks reuse.
#[derive(Default)]
pub struct Scratch {
    spanner: Spanner,
    ramper: Ramper,
    planner: Planner,
    plan: Plan,
    surfacer: Surfacer,
    indices: [Vec<u32>; MATERIALS],
    router: Router,
    course: Course,
}

impl Network {
    /// Replaces the network, in the same memory. After an error it is empty.
    pub fn set(&mut self, scratch: &mut Scratch, paths: &NetworkPaths) -> Result {
        // What each step has kept holds only for one style. A step that panics must not be trusted either.
        let is_like_the_last = self.style == paths.style && self.has_ground == paths.ground.is_some();
        if !(std::mem::take(&mut self.is_whole) && is_like_the_last) {
            self.clear();
        }
        self.style = paths.style;
        self.has_ground = paths.ground.is_some();
        let result = paths.check().and_then(|parts| self.plan_paths(scratch, paths, parts));
        self.is_whole = result.is_ok();
        if result.is_err() {
            self.clear();
        }
        result
    }

    fn clear(&mut self) {
        self.lines.paths.forget();
        self.leveller.forget();
        self.graph.clear();
        self.openings.paths.forget();
        self.openings.frames.new.clear();
        self.reviser.forget();
        self.chunks.clear();
    }

    /// The nodes and links.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The chunks that have anything in them.
    pub fn chunks(&self) -> &[MwNetworkChunk] {
        &self.chunks.list
    }

    /// How many of the links the last `set` had to plan.
    pub fn planned_links(&self) -> usize {
        self.reviser.planned_count()
    }

    /// Where a door goes in each copy of each opening of one path. A path that does not exist has none.
    pub fn opening_frames(&self, path: usize) -> &[MwOpeningFrame] {
        let frames = &self.openings.frames.new;
        if path < frames.count() { &frames[path] } else { &[] }
    }

    /// The line along which one path is drawn, from its own start, with any undrawn part of it. A path that does not
    /// exist, or of which nothing is drawn, has no points.
    pub fn trace(&self, scratch: &mut Scratch, path: usize) -> impl Iterator<Item = MwNetworkPoint> {
        let is_drawn = scratch.course.trace(&self.lines, &self.graph, path, &self.style);
        is_drawn.then(|| scratch.course.points(&self.style)).into_iter().flatten()
    }

    /// The length and the steps of the shortest route between two nodes, if any joins them.
    pub fn route<'a>(&self, scratch: &'a mut Scratch, from: u32, to: u32) -> Result<Option<(f32, &'a [MwNetworkArm])>> {
        let count = self.graph.nodes.len();
        let greater = from.max(to);
        ensure!((greater as usize) < count, InvalidArgument, "there is no node {greater} among {count}");
        Ok(scratch.router.route(&self.graph, from, to).map(|length| (length, &scratch.router.steps[..])))
    }

    fn check_ground(&self, has_ground: bool) -> Result {
        ensure!(
            has_ground == self.has_ground,
            InvalidArgument,
            "the ground is not the one that the network was set with"
        );
        Ok(())
    }

    fn plan_paths(&mut self, scratch: &mut Scratch, paths: &NetworkPaths, parts: Parts) -> Result {
        let style = &paths.style;
        let rules = style.rules(paths.ground.is_some());
        let laying = paths.ground.as_ref().map(|ground| style.laying(ground)).transpose()?;
        let Self { lines, graph, digest, leveller, openings, chunks, .. } = self;
        let Scratch { spanner, ramper, planner, plan, .. } = scratch;
        let is_ground_new = laying.is_some_and(|laying| digest.begin(&laying.field, paths.ground_version));
        lines.make(paths, parts)?;
        self.builder.build(&lines.drawn, &lines.paths, &rules, graph)?;

        // Tracks are planned level, and only their graph takes the ground's heights.
        if let Some(laying) = &laying {
            spanner.find(graph, &rules, laying.field.cell_lengths()[1]);
            match style.has_tracks() {
                true => spanner.free_tracks(graph, &laying.field)?,
                false => leveller.lay(graph, laying, digest, &rules)?,
            }
            spanner.stretch(graph, true);
        }
        ramper.separate(graph, &rules);
        if is_ground_new && laying.is_some_and(|laying| laying.runs_above_ground()) {
            // Their doors stand on the ground, which can change under a wall that stays as it was.
            openings.paths.forget();
        }
        openings.place(if style.is_road() { &[] } else { paths.openings }, lines, graph, style, laying.as_ref())?;
        let stale = self.reviser.revise(graph, &rules, &openings.outlines.new, planner, plan)?;
        chunks.replace(plan, stale, style.chunk_size);
        if let Some(laying) = laying.filter(|_| style.has_tracks()) {
            leveller.lay(graph, &laying, digest, &rules)?;
        }

        // Walls have all that they need of the ground in their parts.
        let look = hash_look(style, laying.is_some());
        chunks.finish(is_ground_new, &mut |parts| match laying.filter(|_| style.is_road()) {
            Some(laying) => grounded::hash_ground(parts, rules.kerb_radius, &laying.field, digest, look),
            None => look,
        });
        Ok(())
    }
}

/// A hash of what the style gives every chunk's mesh, beside its parts.
fn hash_look(style: &MwNetworkStyle, has_ground: bool) -> u64 {
    let rules = style.rules(has_ground);
    let sizes = [rules.uv_size.x, rules.uv_size.y, rules.uv_height, rules.paving_uv_size, rules.kerb_radius];
    let hash = hash::floats(hash::mix(style.kind as u64, has_ground.into()), &sizes);
    match has_ground && style.is_road() {
        true => {
            let fit = [style.lift, style.ground_tolerance, style.width, rules.ramp_gradient];
            hash::floats(hash::mix(hash, style.ground_fit as u64), &fit)
        }
        false => hash,
    }
}

/// Appends some chunks, and returns the range of each material. `ground` is the one that the network was set with.
pub fn build(
    scratch: &mut Scratch,
    network: &Network,
    chunks: Range<usize>,
    ground: Option<Ground>,
    writer: &mut Writer,
) -> Result<[MwRange; MATERIALS]> {
    let Network { style, has_ground, .. } = network;
    let count = network.chunks().len();
    ensure!(chunks.end <= count, InvalidArgument, "there is no chunk {} among {count}", chunks.end - 1);
    network.check_ground(ground.is_some())?;
    let footing = ground.map(|ground| style.footing(&ground)).transpose()?.flatten();
    let Scratch { surfacer, indices, .. } = scratch;
    if let Some(footing) = &footing {
        surfacer.begin(footing);
    }

    let mark = writer.mark();
    indices.iter_mut().for_each(Vec::clear);
    for chunk in chunks {
        surfacer.build(network.chunks.parts(chunk), &style.rules(*has_ground), footing.as_ref())?;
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
