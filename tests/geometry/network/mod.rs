//! Networks against closed forms, seeded layouts and a real town.

mod bridges;
mod edits;
mod graph;
mod grounded;
mod judge;
mod options;
mod roads;
mod untidy;
mod walls;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use meshwright::extrude::openings::MwOpening;
use meshwright::generators::network::{
    self, MwNetworkKind, MwNetworkPathOptions, MwNetworkStyle, Network, NetworkPaths, Scratch,
};
use meshwright::ground::Ground;
use meshwright::mesh::{MwRange, OwnedMesh};

/// Paths, each with one size.
#[derive(Clone, Debug, Default)]
struct Layout {
    points: Vec<[f32; 3]>,
    offsets: Vec<u32>,
    sizes: Vec<[f32; 2]>,
    rolls: Vec<f32>,
    openings: Vec<MwOpening>,
    options: Vec<MwNetworkPathOptions>,
    style: MwNetworkStyle,
}

struct Built {
    network: Network,
    mesh: OwnedMesh,
    ranges: [MwRange; 3],
}

impl Layout {
    /// Walls whose sizes are their own widths and heights.
    fn walls() -> Self {
        Self { offsets: vec![0], style: MwNetworkStyle { height: 1.0, ..MwNetworkStyle::default() }, ..Self::default() }
    }

    fn roads() -> Self {
        Self { style: MwNetworkStyle { kind: MwNetworkKind::Roads, ..MwNetworkStyle::default() }, ..Self::walls() }
    }

    fn with_path(mut self, points: &[[f32; 3]], size: [f32; 2]) -> Self {
        self.points.extend(points);
        self.offsets.push(self.points.len() as u32);
        self.sizes.resize(self.points.len(), size);
        self.options.push(MwNetworkPathOptions::default());
        self
    }

    /// Gives the last path some options.
    fn having(mut self, options: MwNetworkPathOptions) -> Self {
        *self.options.last_mut().unwrap() = options;
        self
    }

    /// Adds a level path through some x and z.
    fn with(self, points: &[[f32; 2]], size: [f32; 2]) -> Self {
        self.with_path(&Vec::from_iter(points.iter().map(|&[x, z]| [x, 0.0, z])), size)
    }

    /// Turns all the paths about the origin, then moves them.
    fn moved(mut self, radians: f32, shift: Vec2) -> Self {
        for [x, _, z] in &mut self.points {
            [*x, *z] = (Vec2::from_angle(radians).rotate(Vec2::new(*x, *z)) + shift).into();
        }
        self
    }

    /// Adds short walks in a square. On a grid they share points, lie on each other and touch side by side.
    fn with_walks(mut self, rng: &mut Rng, side: f32, sizes: &[[f32; 2]]) -> Self {
        let is_on_grid = rng.bool();
        for _ in 0..rng.usize(2..9) {
            let mut point = Vec2::new(rng.f32(), rng.f32()) * side;
            let mut heading = rng.f32() * 6.3;
            let stride = side * [0.03, 0.2, 0.6][rng.usize(..3)];
            let mut points = Vec::new();
            for _ in 0..rng.usize(2..7) {
                points.push(if is_on_grid { (point * 8.0 / side).round() * side / 8.0 } else { point }.to_array());
                heading += (rng.f32() - 0.5) * [0.6, 6.3][rng.usize(..2)];
                point += Vec2::from_angle(heading) * stride * (0.2 + rng.f32());
            }
            self = self.with(&points, sizes[rng.usize(..sizes.len())]);
        }
        self.moved([0.0, rng.f32()][rng.usize(..2)], Vec2::splat([0.0, 300.0][rng.usize(..2)]))
    }

    fn paths(&self) -> NetworkPaths<'_> {
        let Self { points, offsets, sizes, rolls, openings, options, style } = self;
        NetworkPaths { points, offsets, sizes, rolls, openings, options, style: *style, ..NetworkPaths::default() }
    }

    fn build(&self) -> Built {
        self.build_on(None)
    }

    fn build_on(&self, ground: Option<Ground>) -> Built {
        let scratch = &mut Scratch::default();
        let mut network = Network::default();
        network.set(scratch, &NetworkPaths { ground, ..self.paths() }).unwrap();
        let mut ranges = [MwRange::default(); 3];
        let chunks = 0..network.chunks().len();
        let mesh = OwnedMesh::build(|writer| {
            network::build(scratch, &network, chunks.clone(), ground, writer).map(|found| ranges = found)
        });
        Built { network, mesh: mesh.unwrap(), ranges }
    }
}

impl Built {
    /// The triangles of one material.
    fn material(&self, number: usize) -> OwnedMesh {
        let MwRange { first_index, index_count, .. } = self.ranges[number];
        let indices = self.mesh.indices[first_index as usize..][..index_count as usize].to_vec();
        OwnedMesh { indices, ..self.mesh.clone() }
    }

    /// A point well within a leg's own rectangle, at the level of its path, and the leg's height.
    fn point_within(&self, rng: &mut Rng) -> Option<(Vec3, f32)> {
        let links = &self.network.graph().stations;
        let link = &links[rng.choice(0..links.count())?];
        let leg = &link[rng.usize(..link.len() - 1)..];
        let station = leg[0].towards(&leg[1], 0.02 + 0.96 * rng.f32());
        // A mitre may cut off the rectangle's corners.
        let room = leg[..2].iter().map(|end| end.plan().distance(station.plan())).fold(station.half_width, f32::min);
        let side = (leg[1].plan() - leg[0].plan()).try_normalize()?.perp() * room * (rng.f32() - 0.5) * 1.8;
        Some((station.point + Vec3::new(side.x, 0.0, side.y), station.height))
    }
}

/// Runs a test with each seed.
fn for_seeds(count: u64, test: impl Fn(&mut Rng)) {
    let mut failures = Vec::new();
    for seed in meshwright_kit::seeds(count) {
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&mut Rng::with_seed(seed)))).is_err() {
            failures.push(seed);
        }
    }
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
}
