//! A map's fills: their coverage, colours and labels.

use super::*;

#[test]
fn translucent_neighbors_meet_with_no_seam_and_blend_once() {
    let view = MapView { colors: &[MwColor::hex(0xff00_0080)], ..borderless(scaled(10.3)) };
    let picture = picture(&draw(&mut hold(&cells(4, 0.0, &mut Rng::with_seed(1))), &view));
    assert_near!(picture.most_opacity(), 0.5, 0.01);
    assert!((1..40).all(|x| picture.color_at(DVec2::new(x.into(), 20.6)).w > 0.49));
}

#[test]
fn a_coast_with_no_line_fades_across_its_true_edge() {
    let mut map = hold(&cells(2, 0.0, &mut Rng::with_seed(1)));
    for step in 0..=10 {
        // The pixel from -1 to 0 slides from outside the map to inside it.
        let covered = step as f32 / 10.0;
        let mut view = MapView { colors: &[RED], ..borderless(scaled(16.0)) };
        view.style.offset = [-covered, 0.0];
        let mesh = draw(&mut map, &view);
        let picture = Picture::of_mesh(View::around(DVec2::splat(-4.0)..DVec2::splat(36.0), 1.0), &mesh);
        // The second point is beside the junction, where the fills of two regions must both give way.
        for y in [8.5, 15.5] {
            assert_near!(picture.color_at(DVec2::new(-0.5, y)).w, covered, 0.01, "at {step}");
        }
        assert_near!(ink(&mesh, RED), 32 * 32, 0.5);
    }
}

#[test]
fn a_map_in_x_and_y_is_refused_with_the_reason() {
    let upright = Regions {
        points: &[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]],
        ring_offsets: &[0, 3],
        ..Regions::default()
    };
    let built = OwnedMesh::build(|writer| region::build(&mut Scratch::default(), &upright, &mut [][..], writer));
    for error in [built.err(), MwMap::new(&upright, 0.0).err()] {
        assert!(error.unwrap().to_string().contains("(x, 0, y)"));
    }
}

#[test]
fn every_country_keeps_its_share_of_a_minimap() {
    let Some(set) = map::read("countries.geojson") else { return };
    let mut world = hold(&set);
    let colors: Vec<_> = (0..177).map(|region| MwColor { r: region, ..BLUE }).collect();
    let view = MapView { colors: &colors, ..whole(&set, 200.0) };
    let mesh = draw(&mut world, &view);
    for (region, &color) in colors.iter().enumerate() {
        let area = world.topology().area(region) * f64::from(view.style.scale).powi(2);
        // A landlocked speck has its fill and a box, and a third of a pixel is much of a small country's width.
        let share = ink(&mesh, color) / area;
        let allowed = if area < 1.0 {
            0.5..2.4
        } else if area < 10.0 {
            0.6..1.4
        } else {
            0.9..1.1
        };
        assert!(allowed.contains(&share), "{}: {share} of {area}", set.names[region]);
    }
}

#[test]
fn the_world_is_covered_as_its_exact_shapes_cover_it() {
    let Some(set) = map::read("countries.geojson") else { return };
    let mut world = hold(&set);
    for width in [100.0, 200.0, 500.0, 1000.0, 2000.0] {
        let mut view = MapView { colors: &[RED], ..borderless(whole(&set, width)) };
        view.style.offset = [0.0; 2];
        let mesh = draw(&mut world, &view);
        let mut rings: Vec<_> = (0..177).flat_map(|region| map::rings(&set, region)).collect();
        rings.iter_mut().flatten().for_each(|point| *point *= view.style.scale);
        let difference = compare(&mesh, &Shape::polygon(&rings, Rule::NonZero), RED, 1.0);
        println!("{width}: {difference:?}");
        assert!(difference.off_edges.error < 0.01, "{width}: {difference:?}");
        // The error lies along the coasts, so it halves as the width doubles.
        assert!(difference.misplaced_ink < f64::from(16.0 / width), "{width}: {difference:?}");
        assert_near!(difference.ink_ratio, 1, 12.0 / width, "{width}");
    }
}

#[test]
fn a_window_clips_and_its_cost_follows_the_view() {
    let Some(set) = map::read("world-10m.topo.json") else { return };
    let mut world = hold(&set);
    let bounds = map::bounds(&set);
    let ukraine = bounds.min + bounds.size() * Vec2::new(0.59, 0.805);
    let mut view = MapView { style: map::fitted(bounds, 20_000.0, ukraine), colors: &[RED], ..MapView::default() };
    view.map_style.window = [-100.0, -50.0, 100.0, 50.0];
    let mesh = draw(&mut world, &view);
    assert_eq!([mesh.header.bounds_min, mesh.header.bounds_max], [[-100.0, -50.0, 0.0], [100.0, 50.0, 0.0]]);
    assert_near!(ink(&mesh, RED), 20_000, 0.1);
    assert!(mesh.positions.len() < 5000, "{}", mesh.positions.len());
}

#[test]
fn no_two_neighbors_share_a_built_in_color() {
    for set in ["countries.geojson", "us-counties.topo.json"].into_iter().filter_map(map::read) {
        let map = hold(&set);
        for (region, color) in map.colors().iter().enumerate() {
            assert!(map.topology().neighbors(region).iter().all(|other| map.colors()[other.region as usize] != *color));
        }
    }
}

#[test]
fn a_label_finds_the_roomy_end_of_a_long_region() {
    // A long corridor holds the centroid and the largest triangles, and leads to a room 10 across.
    let key = vec![
        [0.0, 4.0],
        [200.0, 4.0],
        [200.0, 0.0],
        [210.0, 0.0],
        [210.0, 10.0],
        [200.0, 10.0],
        [200.0, 6.0],
        [0.0, 6.0],
    ];
    let mut measures = [MwRegionMeasure::default()];
    region::measure(&mut Scratch::default(), &regions(&region_set(&[vec![key]])), &mut measures).unwrap();
    assert!(Vec2::new(measures[0].label[0], measures[0].label[2]).distance(Vec2::new(205.0, 5.0)) < 0.4);
}
