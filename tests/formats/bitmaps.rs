use crate::{areas, assert_refused};
use glam::Vec2;
use meshwright::color::MwColor;
use meshwright::formats::{MwMapOptions, RegionSet, read_bitmap, read_regions};
use meshwright_kit::{Rng, assert_near, corpus, samples, seeds};
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

const RED: MwColor = MwColor::hex(0xff00_00ff);
const BLUE: MwColor = MwColor::hex(0x0000_ffff);
const GREEN: MwColor = MwColor::hex(0x00ff_00ff);

/// A square bitmap, painted by the centres of its pixels.
fn paint(side: u32, mut color: impl FnMut(Vec2) -> MwColor) -> Vec<MwColor> {
    (0..side * side).map(|at| color(Vec2::new((at % side) as f32, (at / side) as f32) + 0.5)).collect()
}

fn read(pixels: &[MwColor]) -> RegionSet {
    let side = pixels.len().isqrt() as u32;
    read_bitmap(pixels, side, side, &MwMapOptions::default()).unwrap()
}

fn region(set: &RegionSet, color: MwColor) -> usize {
    set.colors.iter().position(|&found| found == color).unwrap()
}

fn edges(set: &RegionSet, region: usize) -> Vec<[Vec2; 2]> {
    let rings = &set.ring_offsets[set.region_offsets[region] as usize..=set.region_offsets[region + 1] as usize];
    let plan = |at: u32| Vec2::new(set.points[at as usize][0], set.points[at as usize][2]);
    let ring_edges = |ends: &[u32]| {
        let [start, end] = [ends[0], ends[1]];
        (start..end).map(move |at| [plan(at), plan(if at + 1 == end { start } else { at + 1 })])
    };
    rings.windows(2).flat_map(ring_edges).collect()
}

fn perimeter(set: &RegionSet, color: MwColor) -> f32 {
    edges(set, region(set, color)).iter().map(|[from, to]| from.distance(*to)).sum()
}

#[test]
fn a_png_is_the_right_way_round_and_each_region_goes_by_its_colour() {
    let png = samples::png(2, &[RED, BLUE, BLUE, BLUE].map(MwColor::bytes));
    let set = read_regions(&png, &MwMapOptions::default()).unwrap();
    assert_eq!((set.names.join(" "), areas(&set)), ("#FF0000 #0000FF".into(), vec![1.0, 3.0]));
    assert!(edges(&set, 0).iter().all(|[point, _]| point.x <= 1.0 && point.y >= 1.0), "red is at the top left");
    assert_eq!(read(&[BLUE, BLUE, RED, BLUE]), set);
    let without_sea = MwMapOptions { background: BLUE, has_background: 1, ..MwMapOptions::default() };
    assert_eq!(read_regions(&png, &without_sea).unwrap().colors, [RED]);
}

#[test]
fn borders_have_no_stairs() {
    let disc = read(&paint(100, |point| if point.distance(Vec2::splat(50.0)) < 40.0 { RED } else { BLUE }));
    assert_near!(perimeter(&disc, RED) / (TAU * 40.0), 1, 0.015);
    assert_near!(areas(&disc)[region(&disc, RED)] / f64::from(TAU * 800.0), 1, 0.01);
    for slope in [0.05, 0.3, 0.7, 0.97] {
        let set = read(&paint(200, |point| if point.y < 2.0 + slope * point.x { RED } else { BLUE }));
        let frame = 204.0 + 200.0 * slope;
        assert_near!((perimeter(&set, RED) - frame) / Vec2::new(200.0, 200.0 * slope).length(), 1, 0.015, "at {slope}");
    }
}

#[test]
fn boxes_keep_their_corners_down_to_one_pixel() {
    for size in [Vec2::ONE, Vec2::new(1.0, 9.0), Vec2::splat(2.0), Vec2::new(12.0, 5.0)] {
        let is_inside = |point: Vec2| point.min_element() > 3.0 && point.cmplt(size + 3.0).all();
        let set = read(&paint(20, |point| if is_inside(point) { RED } else { BLUE }));
        assert_eq!((areas(&set)[1], edges(&set, 1).len()), (f64::from(size.x * size.y), 4));
    }
}

#[test]
fn regions_tile_the_image_and_hold_their_own_pixels() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let sites: Vec<Vec2> = (0..9).map(|_| Vec2::new(rng.f32(), rng.f32()) * 24.0).collect();
        let roughness = [0.0, 1.0, 3.0, 30.0][seed as usize % 4];
        let pixels = paint(24, |point| {
            let point = point + (Vec2::new(rng.f32(), rng.f32()) - 0.5) * roughness;
            let nearest = (0..9).min_by_key(|&site| sites[site].distance_squared(point).to_bits()).unwrap();
            [RED, GREEN, BLUE][nearest % 3]
        });
        let set = read(&pixels);
        assert_near!(areas(&set).iter().sum::<f64>(), 576, 1e-6, "with seed {seed}");
        let all_edges: Vec<_> = (0..set.colors.len()).map(|region| edges(&set, region)).collect();
        let found = paint(24, |point| {
            let is_crossed = |&&[a, b]: &&[Vec2; 2]| {
                (a.y > point.y) != (b.y > point.y) && (b - a).perp_dot(point - a) * (b.y - a.y) > 0.0
            };
            set.colors[all_edges.iter().position(|edges| edges.iter().filter(is_crossed).count() % 2 == 1).unwrap()]
        });
        assert!(found == pixels, "with seed {seed}");
    }
}

#[test]
fn a_stray_blend_is_named_and_a_pixel_of_its_own_colour_is_kept() {
    let with_speck = |color: MwColor| {
        paint(8, |point| {
            if point == Vec2::new(4.5, 5.5) {
                color
            } else if point.x < 4.0 {
                RED
            } else {
                BLUE
            }
        })
    };
    let blended = with_speck(MwColor::hex(0x4000_bfff));
    assert_refused(read_bitmap(&blended, 8, 8, &MwMapOptions::default()), &["x 4, y 2", "#4000BF", "anti-aliasing"]);
    let blended_as_light = with_speck(MwColor::hex(0x8900_e1ff));
    assert_refused(read_bitmap(&blended_as_light, 8, 8, &MwMapOptions::default()), &["#8900E1", "anti-aliasing"]);
    let keeping = MwMapOptions { keep_stray_colors: 1, ..MwMapOptions::default() };
    assert_eq!(read_bitmap(&blended, 8, 8, &keeping).unwrap().colors.len(), 3);
    assert_eq!(areas(&read(&with_speck(GREEN)))[2], 1.0);
}

#[test]
fn the_corpus_provinces_have_their_neighbours() {
    let Some(bytes) = corpus::read("maps/derived_provinces.png") else { return };
    let set = read_regions(&bytes, &MwMapOptions::default()).unwrap();
    assert_near!(areas(&set)[region(&set, MwColor::hex(0xff))], 1_394_158, 700);
    let mut owners = BTreeMap::new();
    for region in 0..set.colors.len() {
        owners
            .extend(edges(&set, region).iter().map(|edge| (edge.map(|end| end.to_array().map(f32::to_bits)), region)));
    }
    let pair = |(&[from, to], &region): (&[_; 2], &usize)| Some((region, *owners.get(&[to, from])?));
    let pairs: BTreeSet<_> = owners.iter().filter_map(pair).collect();
    assert_eq!((set.colors.len(), pairs.len()), (178, 2 * 453));

    let exact = read_regions(&bytes, &MwMapOptions { keep_pixel_edges: 1, ..MwMapOptions::default() }).unwrap();
    assert_eq!(areas(&exact)[region(&exact, MwColor::hex(0xff))], 1_394_158.0);
}

#[test]
fn the_noise_of_lossy_compression_is_named() {
    let rng = &mut Rng::with_seed(1);
    let noisy = paint(64, |_| if rng.u8(..8) == 0 { MwColor { g: rng.u8(..12), b: rng.u8(..12), ..RED } } else { RED });
    assert_refused(read_bitmap(&noisy, 64, 64, &MwMapOptions::default()), &["nearly #FF0000", "JPEG"]);
}
