use super::{Layout, for_seeds};
use meshwright::error::MwStatus;
use meshwright::generators::network::{self, Network, NetworkPaths, Scratch};
use meshwright::mesh::OwnedMesh;
use meshwright_kit::assert_near;

const SIZE: [f32; 2] = [1.0, 3.0];

fn degrees(layout: &Layout) -> Vec<u32> {
    let mut degrees = Vec::from_iter(layout.build().network.graph().nodes.iter().map(|node| node.arm_count));
    degrees.sort_unstable();
    degrees
}

/// Streets 20 apart, each way.
fn grid(count: u32) -> Layout {
    let far = 20.0 * (count - 1) as f32;
    (0..count).map(|at| 20.0 * at as f32).fold(Layout::roads(), |layout, at| {
        layout.with(&[[at, 0.0], [at, far]], [4.0, 1.0]).with(&[[0.0, at], [far, at]], [4.0, 1.0])
    })
}

#[test]
fn paths_meet_where_they_share_a_point_end_on_another_or_cross() {
    let with = |points: &[[f32; 2]]| {
        degrees(&Layout::walls().with(&[[0.0, 0.0], [5.0, 0.0], [10.0, 0.0]], SIZE).with(points, SIZE))
    };
    assert_eq!(with(&[[3.0, -4.0], [3.0, 4.0]]), [1, 1, 1, 1, 4]);
    assert_eq!(with(&[[3.0, 4.0], [5.0, 0.0], [7.0, 4.0]]), [1, 1, 1, 1, 4]);
    assert_eq!(with(&[[3.0, 4.0], [3.0, 0.2]]), [1, 1, 1, 3]);
    assert_eq!(with(&[[3.0, 4.0], [3.0, 0.8]]), [1, 1, 1, 1]);
    assert_eq!(with(&[[10.2, 0.1], [14.0, 4.0]]), [1, 1, 2]);
    // A doorway between two ends stays open.
    assert_eq!(with(&[[10.4, 0.0], [14.0, 0.0]]), [1, 1, 1, 1]);
}

#[test]
fn a_path_meets_itself() {
    assert_eq!(
        degrees(&Layout::walls().with(&[[0.0, 0.0], [9.0, 0.0], [9.0, 4.0], [4.0, 4.0], [4.0, -4.0]], SIZE)),
        [1, 1, 4]
    );
    assert_eq!(degrees(&Layout::walls().with(&[[0.0, 0.0], [9.0, 0.0], [9.0, 4.0], [0.1, 0.1]], SIZE)), [2]);
}

#[test]
fn a_row_of_pieces_shorter_than_the_snapping_distance_keeps_its_length() {
    let row = (0..100).fold(Layout::walls(), |row, at| row.with(&[at, at + 1].map(|x| [x as f32 * 0.1, 0.0]), SIZE));
    let built = row.build();
    assert_near!(built.network.graph().links.iter().map(|link| f64::from(link.length)).sum::<f64>(), 10.0, 0.5);
    assert_eq!(degrees(&row).iter().filter(|&&degree| degree != 2).count(), 2);
}

#[test]
fn links_give_the_distances_along_their_paths() {
    let built = Layout::walls().with(&[[0.0, 0.0], [10.0, 0.0]], SIZE).with(&[[4.0, 6.0], [4.0, 0.0]], SIZE).build();
    let links = built
        .network
        .graph()
        .links
        .iter()
        .map(|link| (link.path, link.from, link.to, link.start, link.end, link.length));
    assert_eq!(Vec::from_iter(links), [(0, 0, 1, 0.0, 4.0, 4.0), (0, 1, 2, 4.0, 10.0, 6.0), (1, 3, 1, 0.0, 6.0, 6.0)]);
}

#[test]
fn a_route_across_a_grid_is_as_long_as_a_taxi_drives() {
    let network = grid(6).with(&[[500.0, 0.0], [510.0, 0.0]], SIZE).build().network;
    let nodes = &network.graph().nodes;
    let scratch = &mut Scratch::default();
    for (from, to) in (0..36).flat_map(|from| (0..36).map(move |to| (from, to))) {
        let (length, steps) = network.route(scratch, from, to).unwrap().unwrap();
        let [a, b] = [from, to].map(|node| nodes[node as usize].position);
        assert_near!(length, (a[0] - b[0]).abs() + (a[2] - b[2]).abs(), 1e-3);
        let end =
            steps.iter().try_fold(from, |node, step| network.graph().arms_of(node).contains(step).then_some(step.node));
        assert_eq!(end, Some(to));
    }
    assert!(network.route(scratch, 0, 36).unwrap().is_none());
    assert!(network.route(scratch, 0, 38).is_err());
}

/// Each chunk's cell, fingerprint and mesh.
fn chunks(layout: &Layout) -> Vec<([i32; 2], u64, OwnedMesh)> {
    let network = layout.build().network;
    let scratch = &mut Scratch::default();
    let mut mesh =
        |at: usize| OwnedMesh::build(|writer| network::build(scratch, &network, at..at + 1, None, writer).map(drop));
    network.chunks().iter().enumerate().map(|(at, chunk)| (chunk.cell, chunk.fingerprint, mesh(at).unwrap())).collect()
}

#[test]
fn an_edit_changes_only_the_chunks_that_it_touches() {
    for style in [Layout::roads().style, Layout::walls().style] {
        let mut town = Layout { style, ..grid(12) };
        town.style.chunk_size = 50.0;
        let before = chunks(&town);
        let after = chunks(&town.with(&[[110.0, 100.0], [110.0, 108.0]], [2.0, 1.0]));
        let changed = before.iter().zip(&after).filter(|(before, after)| before.1 != after.1).count();
        assert_eq!((before.len(), changed), (25, 1));
    }
}

#[test]
fn a_chunk_with_the_same_fingerprint_has_the_same_mesh() {
    for_seeds(60, |rng| {
        let mut layout =
            if rng.bool() { Layout::roads() } else { Layout::walls() }.with_walks(rng, 60.0, &[SIZE, [3.0, 1.0]]);
        layout.style.chunk_size = 15.0;
        let before = chunks(&layout);
        let at = rng.usize(..layout.points.len());
        layout.points[at][rng.usize(..3)] += rng.f32() * 3.0;
        for (cell, fingerprint, mesh) in chunks(&layout) {
            if let Some((_, _, old)) = before.iter().find(|old| (old.0, old.1) == (cell, fingerprint)) {
                assert_eq!(
                    (&old.positions, &old.normals, &old.uvs, &old.indices),
                    (&mesh.positions, &mesh.normals, &mesh.uvs, &mesh.indices)
                );
            }
        }
    });
}

#[test]
fn bad_input_is_named_and_leaves_an_empty_network() {
    let scratch = &mut Scratch::default();
    let mut network = grid(3).build().network;
    let bad = grid(2).with(&[[0.0, 0.0], [f32::NAN, 0.0]], SIZE);
    assert!(network.set(scratch, &bad.paths()).unwrap_err().to_string().starts_with("path 4: point 1 holds NaN"));
    assert!(network.chunks().is_empty() && network.graph().nodes.is_empty());
    Network::default().set(scratch, &NetworkPaths::default()).unwrap();
}

#[test]
fn a_town_that_is_far_smaller_than_its_roads_are_wide_is_refused() {
    let mut town = grid(60);
    town.points.iter_mut().for_each(|point| *point = point.map(|coordinate| coordinate * 1e-4));
    town.style.snap = 0.0;
    let error = Network::default().set(&mut Scratch::default(), &town.paths()).unwrap_err();
    assert_eq!(error.status(), MwStatus::LimitExceeded);
}
