//! Owners' bands and inset borders, through zooms.

use super::*;

#[test]
fn a_band_fades_inwards_from_an_owners_outline_and_follows_conquest() {
    let mut map = hold(&cells(2, 0.0, &mut Rng::with_seed(1)));
    let mut view = MapView { colors: &[MwColor::default()], owner_colors: &[RED], ..borderless(scaled(100.0)) };
    view.map_style.band_width = 20.0;
    view.map_style.band_tint = MwColor::WHITE;
    view.map_style.owner_border.width = 0.0;
    let opacity = |picture: &Picture, x: f64| picture.color_at(DVec2::new(x, 50.0)).w;
    let united = picture(&draw(&mut map, &MapView { owners: &[0; 4], ..view }));
    for (x, expected) in [(0.5, 0.95), (9.5, 0.28), (30.5, 0.0), (99.5, 0.0), (199.5, 0.95)] {
        assert_near!(opacity(&united, x), expected, 0.03, "at {x}");
    }
    let divided = picture(&draw(&mut map, &MapView { owners: &[0, -1, 0, 0], ..view }));
    assert_near!(opacity(&divided, 99.5), 0.95, 0.03);
    assert_eq!(opacity(&divided, 199.5), 0.0);
}

#[test]
fn a_band_follows_the_distance_to_a_long_wavy_outline_in_any_window() {
    // A lake in an island, both some tiles across.
    let wavy = |radius: f32| -> Vec<[f32; 2]> {
        let angles = (0..600).map(|step| step as f32 / 600.0 * std::f32::consts::TAU);
        angles.map(|angle| (Vec2::from_angle(angle) * (radius + 9.0 * (11.0 * angle).sin())).into()).collect()
    };
    let rings = vec![wavy(300.0), wavy(150.0)];
    let mut map = hold(&region_set(std::slice::from_ref(&rings)));
    let mut view =
        MapView { colors: &[MwColor::default()], owners: &[0], owner_colors: &[RED], ..borderless(scaled(1.0)) };
    view.map_style.band_width = 8.0;
    view.map_style.band_tint = MwColor::WHITE;
    let distance = |point: Vec2| {
        let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let to_edge = |(&from, &to): (&[f32; 2], &[f32; 2])| {
            let along = Vec2::from(to) - Vec2::from(from);
            let away = point - Vec2::from(from);
            away.distance(along * (away.dot(along) / along.length_squared()).clamp(0.0, 1.0))
        };
        edges.map(to_edge).fold(f32::MAX, f32::min)
    };
    for window in [[-40.0, 100.0, 60.0, 320.0], [-320.0, -320.0, 320.0, 320.0]] {
        view.map_style.window = window;
        let mesh = draw(&mut map, &view);
        let picture = Picture::of_mesh(View::around(DVec2::new(-40.0, 100.0)..DVec2::new(60.0, 320.0), 1.0), &mesh);
        // Tiles meet at x = 0 and at y = 256.
        for x in [-30.5, -0.5, 0.5, 50.5] {
            for point in (100..320).map(|y| Vec2::new(x, y as f32 + 0.5)).filter(|&point| distance(point) > 1.0) {
                let radius = point.length() - 9.0 * (11.0 * point.to_angle()).sin();
                let nearness = if (150.0..300.0).contains(&radius) { 1.0 - distance(point) / 8.0 } else { 0.0 };
                // The inner levels may lie a tenth of the width astray, where the slope is at most 1.5.
                assert_near!(picture.color_at(point.as_dvec2()).w, nearness.max(0.0).powi(2), 0.15, "at {point}");
            }
        }
    }
}

#[test]
fn with_a_budget_a_zoom_keeps_the_old_bands_until_the_new_are_found() {
    let set = cells(40, 0.0, &mut Rng::with_seed(1));
    let owners: Vec<i32> = (0..1600).map(|cell| cell % 40 / 5 + 8 * (cell / 200)).collect();
    let clear = [MwColor::default()];
    let view_at = |scale: f32, band_budget: u32| {
        let mut view = MapView { colors: &clear, owners: &owners, owner_colors: &[RED], ..scaled(scale) };
        view.map_style = MwMapStyle { band_width: 8.0, band_tint: MwColor::WHITE, band_budget, ..view.map_style };
        view
    };
    let mut map = hold(&set);
    draw(&mut map, &view_at(10.0, 0));
    for scale in [17.0, 12.0] {
        let exact = draw(&mut hold(&set), &view_at(scale, 0));
        let mut shown = draw(&mut map, &view_at(scale, 200));
        assert!((0.5..1.5).contains(&(ink(&shown, RED) / ink(&exact, RED))));
        let mut frames = 1;
        while map.has_work_left() && frames < 50 {
            shown = draw(&mut map, &view_at(scale, 200));
            frames += 1;
        }
        assert!((3..50).contains(&frames), "{frames}");
        assert!(visible_triangles(&shown) == visible_triangles(&exact));
    }
}

/// A view of the middle of 40 by 40 cells, whose bands or inset borders are the only red.
fn zoomed<'a>(scale: f32, band_budget: u32, look: MapView<'a>) -> MapView<'a> {
    let style = MwRegionStyle { scale, offset: [-20.0 * scale; 2], ..look.style };
    let map_style = MwMapStyle { band_budget, window: [-200.0, -200.0, 200.0, 200.0], ..look.map_style };
    MapView { style, map_style, ..look }
}

#[test]
fn with_a_budget_a_first_frame_or_a_leap_shows_what_it_has_found_and_the_rest_follows() {
    let set = cells(40, 0.0, &mut Rng::with_seed(1));
    let owners: Vec<i32> = (0..1600).map(|cell| cell % 40 / 2 + 20 * (cell / 80)).collect();
    let clear = [MwColor::default()];
    let mut banded = MapView { colors: &clear, owners: &owners, owner_colors: &[RED], ..scaled(1.0) };
    let mut inset = banded;
    banded.map_style = MwMapStyle { band_width: 4.0, band_tint: MwColor::WHITE, ..banded.map_style };
    inset.style = MwRegionStyle { border_width: 3.0, border_align: MwAlign::Inside, border_color: RED, ..inset.style };
    for look in [banded, inset] {
        let mut map = hold(&set);
        for scale in [50.0, 10.0] {
            let exact = draw(&mut hold(&set), &zoomed(scale, 0, look));
            let budget = if scale == 50.0 { 20 } else { 100 };
            let mut shown = draw(&mut map, &zoomed(scale, budget, look));
            assert!((0.01..0.7).contains(&(ink(&shown, RED) / ink(&exact, RED))), "at {scale}");
            for _ in 0..100 {
                let before = ink(&shown, RED);
                shown = draw(&mut map, &zoomed(scale, budget, look));
                assert!(ink(&shown, RED) >= before);
                if !map.has_work_left() {
                    break;
                }
            }
            assert!(!map.has_work_left() && visible_triangles(&shown) == visible_triangles(&exact));
        }

        let mut map = hold(&set);
        draw(&mut map, &zoomed(50.0, 2000, look));
        assert!(!map.has_work_left(), "a map of ordinary detail is whole at once");
    }
}

#[test]
fn bands_keep_their_width_through_a_zoom_that_never_pauses() {
    let set = cells(40, 0.0, &mut Rng::with_seed(1));
    let owners: Vec<i32> = (0..1600).map(|cell| cell % 40 / 4 + 10 * (cell / 160)).collect();
    let clear = [MwColor::default()];
    let mut look = MapView { colors: &clear, owners: &owners, owner_colors: &[RED], ..scaled(1.0) };
    look.map_style = MwMapStyle { band_width: 4.0, band_tint: MwColor::WHITE, ..look.map_style };
    let mut map = hold(&set);
    let mut fresh = hold(&set);
    draw(&mut map, &zoomed(10.0, 0, look));
    for step in (0..16).chain((0..16).rev()) {
        let scale = 10.0 * 1.25_f32.powi(step);
        let shown = draw(&mut map, &zoomed(scale, 1, look));
        let exact = draw(&mut fresh, &zoomed(scale, 0, look));
        let share = ink(&shown, RED) / ink(&exact, RED);
        assert!((0.5..2.0).contains(&share), "{share} at {scale}");
    }
}

#[test]
fn with_a_budget_a_zoom_keeps_old_inset_borders_that_are_nearly_right() {
    let set = cells(40, 0.0, &mut Rng::with_seed(1));
    let clear = [MwColor::default()];
    let mut look = MapView { colors: &clear, ..scaled(1.0) };
    look.style = MwRegionStyle { border_width: 3.0, border_align: MwAlign::Inside, border_color: RED, ..look.style };
    let mut map = hold(&set);
    draw(&mut map, &zoomed(40.0, 0, look));

    let exact = draw(&mut hold(&set), &zoomed(48.0, 0, look));
    let mut shown = draw(&mut map, &zoomed(48.0, 40, look));
    assert_near!(ink(&shown, RED) / ink(&exact, RED), 1.15, 0.1);
    let mut frames = 1;
    while map.has_work_left() && frames < 50 {
        shown = draw(&mut map, &zoomed(48.0, 40, look));
        frames += 1;
    }
    assert!((3..50).contains(&frames), "{frames}");
    assert!(visible_triangles(&shown) == visible_triangles(&exact));

    draw(&mut map, &zoomed(100.0, 150, look));
    assert!(!map.has_work_left(), "borders of twice the width have a larger budget");
    let [leap, first] = [&mut map, &mut hold(&set)].map(|map| ink(&draw(map, &zoomed(4.0, 1, look)), RED));
    assert_near!(leap, first, 1e-3, "those of a tenth of the width do not stand in");
    draw(&mut map, &zoomed(100.0, 0, look));
    look.style.border_width = 4.0;
    draw(&mut map, &zoomed(100.0, 1, look));
    assert!(!map.has_work_left(), "those of another style are found at once");
}

#[test]
fn an_inset_border_is_exact() {
    let mut view = borderless(scaled(100.0));
    view.style.border_width = 10.0;
    view.style.border_align = MwAlign::Inside;
    view.style.border_color = RED;
    view.style.feather = 0.0;
    assert_near!(ink(&draw(&mut hold(&cells(2, 0.0, &mut Rng::with_seed(1))), &view), RED), 4 * 3600, 0.1);
}
