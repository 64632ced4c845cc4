use glam::Vec2;
use meshwright::formats::RegionSet;
use meshwright::polygon::topology::{MergedRegions, Topology, color_graph};
use meshwright::polygon::triangulate::Rule;
use meshwright::polygon::{RegionRings, in_plan, signed_area};
use meshwright_kit::{Rng, assert_near, map, seeds};

pub type Ring = Vec<[f32; 2]>;

pub fn rectangle(left: f32, bottom: f32, right: f32, top: f32) -> Ring {
    vec![[left, bottom], [right, bottom], [right, top], [left, top]]
}

/// Regions, each given as its rings.
pub fn region_set(regions: &[Vec<Ring>]) -> RegionSet {
    let mut set = RegionSet { ring_offsets: vec![0], region_offsets: vec![0], ..RegionSet::default() };
    for rings in regions {
        for ring in rings {
            set.points.extend(ring.iter().map(|&[x, z]| [x, 0.0, z]));
            set.ring_offsets.push(set.points.len() as u32);
        }
        set.region_offsets.push(set.ring_offsets.len() as u32 - 1);
    }
    set
}

/// A square of unit cells, row by row. Each winds either way, and its corners are moved by up to `jitter`.
pub fn cells(side: usize, jitter: f32, rng: &mut Rng) -> RegionSet {
    let cell = |number: usize| {
        let [x, z] = [number % side, number / side].map(|at| at as f32);
        let mut ring = rectangle(x, z, x + 1.0, z + 1.0);
        ring.as_flattened_mut().iter_mut().for_each(|value| *value += jitter * (2.0 * rng.f32() - 1.0));
        ring.rotate_left(rng.usize(..4));
        if rng.bool() {
            ring.reverse();
        }
        vec![ring]
    };
    region_set(&(0..side * side).map(cell).collect::<Vec<_>>())
}

fn topology(set: &RegionSet, snap: f32) -> Topology {
    let rings = RegionRings::new(&set.points, &set.ring_offsets, &set.region_offsets).unwrap();
    Topology::new(rings, Rule::EvenOdd, snap).unwrap()
}

fn neighbors(topology: &Topology, region: usize) -> Vec<(u32, f32)> {
    topology.neighbors(region).iter().map(|neighbor| (neighbor.region, neighbor.length)).collect()
}

fn pair_count(topology: &Topology) -> usize {
    (0..topology.region_count()).map(|region| topology.neighbors(region).len()).sum::<usize>() / 2
}

fn merged_area(merged: &MergedRegions, owner: usize) -> f64 {
    let rings = merged.region_offsets[owner] as usize..merged.region_offsets[owner + 1] as usize;
    rings.map(|ring| -signed_area(merged.rings[ring].iter().map(|&point| in_plan(point).as_dvec2()))).sum()
}

#[test]
fn cells_border_across_sides_and_not_across_corners() {
    let topology = topology(&cells(3, 0.0, &mut Rng::with_seed(1)), 0.0);
    assert_eq!(neighbors(&topology, 4), [(1, 1.0), (3, 1.0), (5, 1.0), (7, 1.0)]);
    assert_eq!([0, 1, 4].map(|region| topology.coast_length(region)), [2.0, 1.0, 0.0]);
    assert_eq!(topology.arcs.sides.len(), 12 + 8);
}

#[test]
fn an_enclave_borders_the_hole_that_it_fills() {
    let hole = rectangle(1.0, 1.0, 2.0, 2.0);
    let topology = topology(&region_set(&[vec![rectangle(0.0, 0.0, 3.0, 3.0), hole.clone()], vec![hole]]), 0.0);
    assert_eq!(neighbors(&topology, 1), [(0, 4.0)]);
    assert_eq!([topology.area(0), topology.area(1)], [8.0, 1.0]);
    assert_eq!(topology.coast_length(1), 0.0);
}

#[test]
fn an_exact_t_needs_no_snapping_distance() {
    let bricks = [rectangle(0.0, 0.0, 4.0, 1.0), rectangle(-1.0, 1.0, 1.0, 2.0), rectangle(1.0, 1.0, 3.0, 2.0)];
    let topology = topology(&region_set(&bricks.map(|ring| vec![ring])), 0.0);
    assert_eq!(neighbors(&topology, 0), [(1, 1.0), (2, 2.0)]);
    assert_eq!(topology.coast_length(0), 7.0);
}

#[test]
fn snapping_closes_a_loose_t() {
    let bricks = [rectangle(0.0, 0.0, 4.0, 1.0), rectangle(0.0, 1.02, 1.0, 2.0), rectangle(1.01, 0.99, 4.0, 2.0)];
    let set = region_set(&bricks.map(|ring| vec![ring]));
    assert_eq!(pair_count(&topology(&set, 0.0)), 0);
    let snapped = topology(&set, 0.05);
    assert_eq!(pair_count(&snapped), 3);
    assert_near!((0..3).map(|region| snapped.coast_length(region)).sum::<f32>(), 12, 0.01);
}

#[test]
fn snapping_mends_a_shaky_grid() {
    for seed in seeds(50) {
        let topology = topology(&cells(6, 0.02, &mut Rng::with_seed(seed)), 0.06);
        assert_eq!(pair_count(&topology), 60, "seed {seed}");
        assert_near!((0..36).map(|region| topology.coast_length(region)).sum::<f32>(), 24, 0.2, "seed {seed}");
    }
}

/// Six courses of bricks 10 across, as drawn by hand: each side has points of its own, about `spacing` apart.
fn shaky_bricks(jitter: f32, spacing: f32, rng: &mut Rng) -> RegionSet {
    let brick = |number: usize| {
        let left = (10 * (number % 6) + 5 * (number / 6 % 2)) as f32;
        let bottom = (10 * (number / 6)) as f32;
        let corners = rectangle(left, bottom, left + 10.0, bottom + 10.0);
        let mut ring = Ring::new();
        for side in 0..4 {
            let [from, to] = [side, (side + 1) % 4].map(|corner| Vec2::from(corners[corner]));
            let steps = (10.0 / (spacing * (0.6 + 0.8 * rng.f32()))).ceil();
            for step in 0..steps as usize {
                let shake = Vec2::new(rng.f32(), rng.f32()) * 2.0 - 1.0;
                ring.push((from.lerp(to, step as f32 / steps) + shake * jitter).into());
            }
        }
        vec![ring]
    };
    region_set(&(0..36).map(brick).collect::<Vec<_>>())
}

#[test]
fn a_generous_snap_gives_what_a_tight_one_does() {
    let cases =
        [(0.3, 3.5, 1.0), (0.3, 3.5, 3.0), (0.3, 3.5, 4.0), (0.3, 20.0, 3.0), (0.05, 0.7, 0.2), (0.05, 0.7, 3.0)];
    for seed in seeds(20) {
        for case @ (jitter, spacing, snap) in cases {
            let topology = topology(&shaky_bricks(jitter, spacing, &mut Rng::with_seed(seed)), snap);
            let whole = MergedRegions::new(&topology, &[0; 36], 1);
            assert_eq!(whole.rings.count(), 1, "seed {seed}, {case:?}");
            assert_eq!(pair_count(&topology), 6 * 5 + 5 * 11, "seed {seed}, {case:?}");
            for region in 0..36 {
                let is_inland = (1..5).contains(&(region % 6)) && (1..5).contains(&(region / 6));
                assert_eq!(topology.coast_length(region) == 0.0, is_inland, "seed {seed}, {case:?}");
                assert_near!(topology.area(region), 100, 50.0 * jitter, "seed {seed}, {case:?}");
            }
        }
    }
}

#[test]
fn a_town_that_is_flattened_to_an_edge_keeps_its_neighbors() {
    let rings = [rectangle(0.0, 0.0, 1.0, 2.0), rectangle(1.0, 0.0, 2.0, 2.0), vec![[1.0, 0.0], [1.0, 2.0]]];
    let topology = topology(&region_set(&rings.map(|ring| vec![ring])), 0.0);
    assert_eq!(neighbors(&topology, 2), [(0, 2.0), (1, 2.0)]);
    assert_eq!(neighbors(&topology, 0), [(1, 2.0), (2, 2.0)]);
}

#[test]
fn a_repeated_region_is_not_its_twins_neighbor() {
    let square = vec![rectangle(0.0, 0.0, 1.0, 1.0)];
    let topology = topology(&region_set(&vec![square; 2000]), 0.0);
    assert_eq!(pair_count(&topology), 0);
    assert_eq!(topology.area(1999), 1.0);
}

#[test]
fn both_lobes_of_a_bow_tie_are_inside() {
    let bow_tie = vec![[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
    assert_eq!(topology(&region_set(&[vec![bow_tie], vec![], vec![vec![[1.0, 1.0]]]]), 0.0).area(0), 2.0);
}

#[test]
fn rings_that_nest_touch_or_cross_bound_what_the_rule_fills() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let boxes: Vec<_> = (0..rng.usize(2..5))
            .map(|_| {
                let [left, bottom] = [rng.i32(0..20), rng.i32(0..20)];
                ([left, bottom, rng.i32(left + 1..41), rng.i32(bottom + 1..41)], rng.bool())
            })
            .collect();
        let ring = |&(sides, is_clockwise): &([i32; 4], bool)| {
            let [left, bottom, right, top] = sides.map(|side| side as f32);
            if is_clockwise { rectangle(right, bottom, left, top) } else { rectangle(left, bottom, right, top) }
        };
        let set = region_set(&[boxes.iter().map(ring).collect()]);
        let winding = |cell: i32| -> i32 {
            let holds = |[left, bottom, right, top]: [i32; 4]| {
                (left..right).contains(&(cell % 40)) && (bottom..top).contains(&(cell / 40))
            };
            boxes
                .iter()
                .filter(|(sides, _)| holds(*sides))
                .map(|&(_, is_clockwise)| if is_clockwise { 1 } else { -1 })
                .sum()
        };
        let rings = RegionRings::new(&set.points, &set.ring_offsets, &set.region_offsets).unwrap();
        for (rule, mask) in [(Rule::EvenOdd, 1), (Rule::NonZero, -1)] {
            let filled = (0..1600).filter(|&cell| winding(cell) & mask != 0).count();
            assert_near!(Topology::new(rings, rule, 0.0).unwrap().area(0), filled as f64, 1e-3, "seed {seed}");
        }
    }
}

#[test]
fn stacked_copies_of_two_neighbors_pair_off() {
    let pair = [rectangle(0.0, 0.0, 1.0, 1.0), rectangle(1.0, 0.0, 2.0, 1.0)];
    for order in [[0, 0, 1, 1], [0, 1, 0, 1], [0, 1, 1, 0]] {
        let topology = topology(&region_set(&order.map(|side| vec![pair[side].clone()])), 0.0);
        assert_eq!([0, 1, 2, 3].map(|region| topology.coast_length(region)), [3.0; 4]);
    }
}

#[test]
fn merged_owners_keep_their_area_and_lose_inner_edges() {
    for seed in seeds(50) {
        let rng = &mut Rng::with_seed(seed);
        let topology = topology(&cells(8, 0.0, rng), 0.0);
        let owners: Vec<i32> = (0..64).map(|_| rng.i32(-1..3)).collect();
        let merged = MergedRegions::new(&topology, &owners, 3);
        for owner in 0..3 {
            assert_eq!(merged_area(&merged, owner as usize), owners.iter().filter(|&&of| of == owner).count() as f64);
        }
        assert_eq!(MergedRegions::new(&topology, &[0; 64], 1).rings.items.len(), 32);
    }
}

#[test]
fn the_hub_of_a_wheel_finds_a_color() {
    let neighbors =
        |node: usize| if node == 30 { (0..30).collect() } else { vec![(node + 1) % 30, (node + 29) % 30, 30] };
    let colors = color_graph(31, 6, |node| neighbors(node).into_iter());
    assert!((0..31).all(|node| neighbors(node).iter().all(|&other| colors[other] != colors[node])));
}

#[test]
fn the_countries_know_their_neighbors() {
    let Some(set) = map::read("countries.geojson") else { return };
    let topology = topology(&set, 0.0);
    let find = |name: &str| set.names.iter().position(|other| other == name).unwrap();
    assert_eq!(["Germany", "Lesotho", "Cuba"].map(|name| topology.neighbors(find(name)).len()), [9, 1, 0]);
    assert_eq!(["Chad", "Ethiopia", "Switzerland"].map(|name| topology.coast_length(find(name))), [0.0; 3]);
    assert_near!((0..177).map(|region| topology.area(region)).sum::<f64>(), 21_496.991, 0.05);
}

#[test]
fn the_counties_have_their_known_neighbors_and_area() {
    let Some(set) = map::read("us-counties.topo.json") else { return };
    let topology = topology(&set, 0.0);
    assert_eq!(pair_count(&topology), 8780);
    let states = MergedRegions::new(&topology, &map::states(&set), 51);
    assert_near!((0..51).map(|state| merged_area(&states, state)).sum::<f64>(), 333_332.9, 0.5);
}
