//! The areas and label points that a held map keeps.

use super::*;

fn measured(map: &mut MwMap, members: &[u32], style: &MwRegionStyle) -> MwRegionMeasure {
    map.measure(&mut Scratch::default(), members, style, None).unwrap()
}

fn distance_to_edge(rings: &[Vec<Vec2>], [x, _, z]: [f32; 3]) -> f32 {
    let point = Vec2::new(x, z);
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    let distance = |(&from, &to): (&Vec2, &Vec2)| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn a_union_is_measured_as_each_style_places_it() {
    let mut map = hold(&cells(3, 0.0, &mut Rng::with_seed(1)));
    let on_canvas = MwRegionStyle { scale: 10.0, offset: [5.0, 0.0], ..MwRegionStyle::for_map() };
    let on_ground = MwRegionStyle { plane: MwPlane::Ground, lift: 1.0, height: 2.0, ..MwRegionStyle::default() };
    for (style, area, label) in [(on_canvas, 400.0_f64, [15.0, 10.0, 0.0]), (on_ground, 4.0, [1.0, 3.0, 1.0])] {
        let found = measured(&mut map, &[0, 1, 3, 4], &style);
        assert_near!(found.area, area, 1e-6);
        (0..3).for_each(|axis| assert_near!(found.label[axis], label[axis], 0.02 * area.sqrt()));
    }

    // A union that shares regions with a kept one is its own.
    assert_near!(measured(&mut map, &[0, 1, 3], &on_ground).area, 3, 1e-6);
    assert_eq!(measured(&mut map, &[], &on_ground).area, 0.0);
}

#[test]
fn members_that_are_missing_or_out_of_order_are_refused() {
    let mut map = hold(&cells(2, 0.0, &mut Rng::with_seed(1)));
    for (members, cause) in [(&[1, 0][..], "must rise"), (&[1, 1], "must rise"), (&[0, 4], "no region 4")] {
        let refusal = map.measure(&mut Scratch::default(), members, &MwRegionStyle::default(), None).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}

#[test]
fn regions_that_overlap_count_once_in_their_union() {
    let wavy = |left: f32| {
        let top = (0..=400).map(|step| [left + step as f32 / 100.0, 4.0 + (step % 2) as f32 / 1000.0]);
        vec![top.chain([[left + 4.0, 0.0], [left, 0.0]]).collect::<Vec<_>>()]
    };
    let mut map = hold(&region_set(&[wavy(0.0), wavy(2.005)]));
    assert_near!(measured(&mut map, &[0, 1], &MwRegionStyle::default()).area, 4.0 * 6.005, 0.01);
}

#[test]
fn a_simplified_outline_gives_the_same_area_and_nearly_as_clear_a_label() {
    let Some(set) = map::read("world-10m.topo.json") else { return };
    let style = MwRegionStyle { plane: MwPlane::Ground, ..MwRegionStyle::default() };
    let mut exact = vec![MwRegionMeasure::default(); set.region_offsets.len() - 1];
    region::measure(&mut Scratch::default(), &Regions { style, ..regions(&set) }, &mut exact[..]).unwrap();
    let mut map = hold(&set);
    for (number, exact) in exact.iter().enumerate() {
        let found = measured(&mut map, &[number as u32], &style);
        let rings = map::rings(&set, number);
        assert_near!(found.area, exact.area, 1e-3 * exact.area, "{}", set.names[number]);
        let clearances = [found.label, exact.label].map(|label| distance_to_edge(&rings, label));
        assert!(clearances[0] >= 0.9 * clearances[1], "{}: {clearances:?}", set.names[number]);
    }
}
