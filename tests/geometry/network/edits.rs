//! A network that has been edited is the one that its paths would give afresh, and only part of it was planned.

use super::{Layout, for_seeds};
use fastrand::Rng;
use glam::Vec2;
use meshwright::extrude::openings::{MwOpening, MwOpeningRepeat};
use meshwright::generators::network::{self, MwNetworkPathOptions, Network, NetworkPaths, Scratch};
use meshwright::ground::{Ground, MwGroundFit};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwJoin;
use meshwright_kit::network::town;
use std::cell::Cell;

const BLOCK: f32 = 10.0;

#[derive(Clone)]
struct Street {
    points: Vec<[f32; 3]>,
    size: [f32; 2],
    options: MwNetworkPathOptions,
    opening: Option<MwOpening>,
}

fn street(points: &[[f32; 3]]) -> Street {
    Street { points: points.to_vec(), size: [1.0, 2.0], options: MwNetworkPathOptions::default(), opening: None }
}

fn layout_of(streets: &[Street], empty: &Layout) -> Layout {
    (0..).zip(streets).fold(empty.clone(), |mut layout, (path, street)| {
        layout.openings.extend(street.opening.map(|opening| MwOpening { path, ..opening }));
        layout.with_path(&street.points, street.size).having(street.options)
    })
}

fn edit(streets: &mut Vec<Street>, rng: &mut Rng) {
    let at = rng.usize(..streets.len());
    let stray = |[x, y, z]: [f32; 3], reach: f32, rng: &mut Rng| {
        let step = Vec2::from_angle(rng.f32() * 6.3) * reach * rng.f32();
        [x + step.x, y, z + step.y]
    };
    let point = rng.usize(..streets[at].points.len());
    let old = streets[at].points[point];
    match rng.usize(..9) {
        0 => streets[at].points[point] = stray(old, 1.0, rng),
        1 => streets[at].points[point] = stray(old, 2.0 * BLOCK, rng),
        2 => streets[at].points[point][1] += rng.f32() * 3.0,
        3 => drop(streets.remove(at)),
        4 | 5 => {
            let far = stray(old, 3.0 * BLOCK, rng);
            let mut added = street(&[old, far, stray(far, BLOCK, rng)]);
            added.options.layer = rng.i32(-1..=1);
            streets.insert(rng.usize(..=streets.len()), added);
        }
        6 => streets[at].size = [0.5 + rng.f32(), 1.0 + 2.0 * rng.f32()],
        7 => {
            let repeat = [MwOpeningRepeat::Once, MwOpeningRepeat::Fitted][rng.usize(..2)];
            streets[at].opening =
                Some(MwOpening { distance: rng.f32() * BLOCK, top: 1.0, repeat, ..MwOpening::default() });
        }
        _ => {
            let join = [MwJoin::Miter, MwJoin::Round][rng.usize(..2)];
            streets[at].options = MwNetworkPathOptions { end: rng.f32() * BLOCK, join, ..streets[at].options };
        }
    }
}

fn mesh_of(network: &Network, chunk: usize, ground: Option<Ground>, scratch: &mut Scratch) -> OwnedMesh {
    OwnedMesh::build(|writer| network::build(scratch, network, chunk..chunk + 1, ground, writer).map(drop)).unwrap()
}

#[test]
fn an_edited_network_equals_one_that_is_set_afresh() {
    let edits = Cell::new(0);
    let local_edits = Cell::new(0);
    for_seeds(12, |rng| {
        let mut empty = if rng.bool() { Layout::roads() } else { Layout::walls() };
        empty.style.kerb_radius = 0.5;
        empty.style.chunk_size = 2.0 * BLOCK;
        empty.style.bridge_height = 2.5;
        empty.style.max_gradient = 0.3;
        empty.style.uv_length = [1.0, 1.0, 4.0][rng.usize(..3)];
        empty.style.ground_fit = [MwGroundFit::Hug, MwGroundFit::Road][rng.usize(..2)];
        let mut heights =
            Vec::from_iter((0..130 * 130).map(|at| ((at % 130) as f32 / 9.0).sin() + (at / 130) as f32 / 50.0));
        let has_ground = rng.usize(..4) == 0;
        let (points, _) = town(rng, 700, BLOCK);
        let share = [1.0, 0.7][rng.usize(..2)];
        let mut streets = Vec::from_iter(points.chunks(3).filter(|_| rng.f32() < share).map(street));

        let scratch = &mut Scratch::default();
        let mut edited = Network::default();
        for step in 0..6 {
            (0..[1, 1, 3][rng.usize(..3)]).for_each(|_| edit(&mut streets, rng));
            let node = rng.usize(..heights.len());
            heights[node] += f32::from(step % 3 == 0);
            let land = Ground { origin: [-130.0, 0.0, -130.0], ..Ground::new(&heights, 130, [258.0, 1.0, 258.0]) };
            let ground = has_ground.then_some(land);
            let layout = layout_of(&streets, &empty);
            let before = edited.chunks().to_vec();
            edited.set(scratch, &NetworkPaths { ground, ground_version: 1 + step / 3, ..layout.paths() }).unwrap();
            let mut fresh = Network::default();
            fresh.set(scratch, &NetworkPaths { ground, ..layout.paths() }).unwrap();

            assert!(edited.graph().nodes == fresh.graph().nodes && edited.graph().links == fresh.graph().links);
            assert!(edited.chunks() == fresh.chunks(), "the chunks differ after step {step}");
            for (chunk, _) in fresh.chunks().iter().enumerate().filter(|(_, chunk)| !before.contains(chunk)).take(2) {
                let [a, b] = [&edited, &fresh].map(|network| mesh_of(network, chunk, ground, scratch));
                assert!((a.positions, a.uvs, a.indices) == (b.positions, b.uvs, b.indices));
            }
            for path in 0..streets.len() {
                let [a, b] = [&edited, &fresh].map(|network| network.opening_frames(path).iter());
                assert!(
                    a.map(|frame| (frame.position, frame.opening)).eq(b.map(|frame| (frame.position, frame.opening)))
                );
            }
            edits.set(edits.get() + 1);
            local_edits.set(local_edits.get() + u32::from(edited.planned_links() < edited.graph().links.len()));
        }
    });
    assert!(2 * local_edits.get() > edits.get(), "only {local_edits:?} of {edits:?} edits were planned locally");
}

#[test]
fn an_edit_plans_as_much_of_a_large_town_as_of_a_small_one() {
    for empty in [Layout::roads(), Layout::walls()] {
        let [small, large] = [2_000, 8_000].map(|count| {
            let (points, _) = town(&mut Rng::with_seed(1), count, 30.0);
            let mut layout = layout_of(&Vec::from_iter(points.chunks(3).map(street)), &empty);
            let scratch = &mut Scratch::default();
            let mut network = Network::default();
            network.set(scratch, &layout.paths()).unwrap();
            let bends = layout.points.iter_mut().skip(1).step_by(3);
            let most_central =
                bends.min_by(|a, b| Vec2::new(a[0], a[2]).length().total_cmp(&Vec2::new(b[0], b[2]).length()));
            most_central.unwrap()[0] += 1.0;
            network.set(scratch, &layout.paths()).unwrap();
            let planned = network.planned_links();
            network.set(scratch, &layout.paths()).unwrap();
            assert_eq!(network.planned_links(), 0);
            planned
        });
        // Four times the town would be four times the links, if the work were not local.
        assert!(small > 0 && 2 * large < 3 * small, "{small} and {large} links were planned");
    }
}

#[test]
fn a_change_of_heights_rebuilds_only_the_chunks_near_it() {
    for (empty, fit) in
        [Layout::roads(), Layout::walls()].iter().flat_map(|kind| [(kind, MwGroundFit::Hug), (kind, MwGroundFit::Road)])
    {
        let (points, _) = town(&mut Rng::with_seed(1), 200, 40.0);
        let mut layout = layout_of(&Vec::from_iter(points.chunks(3).map(street)), empty);
        layout.style.ground_fit = fit;
        layout.style.chunk_size = 50.0;
        let mut heights = vec![0.0; 513 * 513];
        let scratch = &mut Scratch::default();
        let mut network = Network::default();
        let [before, after] = [0.0, 0.5].map(|bump| {
            (270..310).for_each(|row| heights[513 * row + 270..][..40].fill(bump));
            let land = Ground { origin: [-256.0, 0.0, -256.0], ..Ground::new(&heights, 513, [512.0, 1.0, 512.0]) };
            network.set(scratch, &NetworkPaths { ground: Some(land), ..layout.paths() }).unwrap();
            network.chunks().to_vec()
        });
        let changed = after.iter().filter(|chunk| !before.contains(chunk)).count();
        assert!((1..after.len() / 5).contains(&changed), "{changed} of {} chunks changed", after.len());
    }
}
