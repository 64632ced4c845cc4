//! Lines along borders, on a canvas and as ribbons.

use super::*;

/// Wedges round a hub: a junction of five lines, junctions of three on the coast, and a sharp cape.
fn wedges() -> MwMap {
    let rim = [[100.0, 0.0], [60.0, 70.0], [-90.0, 50.0], [-70.0, -80.0], [40.0, -90.0]];
    let mut wedges: Vec<_> = (0..5).map(|at| vec![vec![[0.0, 0.0], rim[at], rim[(at + 1) % 5]]]).collect();
    wedges[4][0].insert(2, [190.0, -150.0]);
    hold(&region_set(&wedges))
}

#[test]
fn translucent_borders_blend_once_where_they_meet() {
    let mut map = wedges();
    let color = MwColor::hex(0xff00_0080);
    for (width, feather) in [(1.0, 1.0), (6.0, 1.0), (6.0, 0.0)] {
        for owners in [[0; 5], [0, 0, 1, 1, 0]] {
            let mut view = MapView { colors: &[MwColor::default()], owners: &owners, ..scaled(1.0) };
            view.style.border_color = color;
            view.style.border_width = width;
            view.style.feather = feather;
            view.map_style.owner_border = MwBorderStyle { width, color };
            let mesh = draw(&mut map, &view);
            let picture = Picture::of_mesh(View::around(DVec2::splat(-160.0)..DVec2::splat(210.0), 3.0), &mesh);
            assert_near!(picture.most_opacity(), 0.5, 0.01, "{width} {feather}");
            assert!(picture.color_at(DVec2::ZERO).w > 0.35, "the hub has no hole at {width} {feather}");
        }
    }
}

#[test]
fn a_translucent_border_fits_the_corner_of_another() {
    // The ends of lines from a hub, and the owners of the wedges between them.
    let cases: [(&[[f32; 2]], &[i32]); 2] = [
        (&[[0.0, 100.0], [100.0, 100.0], [100.0, 0.0], [0.0, -100.0], [-100.0, 0.0]], &[0, 0, 1, 1, 1]),
        (&[[0.0, 100.0], [100.0, 0.0], [-100.0, -100.0]], &[0, 1, 1]),
    ];
    let color = MwColor::hex(0xff00_0080);
    for (rim, owners) in cases {
        let wedge = |at: usize| vec![vec![[0.0, 0.0], rim[at], rim[(at + 1) % rim.len()]]];
        let mut view = MapView { colors: &[MwColor::default()], owners, ..scaled(1.0) };
        view.style = MwRegionStyle { border_color: color, border_width: 6.0, feather: 0.0, ..view.style };
        view.map_style.owner_border = MwBorderStyle { width: 10.0, color };
        let mesh = draw(&mut hold(&region_set(&(0..rim.len()).map(wedge).collect::<Vec<_>>())), &view);
        let picture = Picture::of_mesh(View::around(DVec2::splat(-22.0)..DVec2::splat(22.0), 3.0), &mesh);
        assert_near!(picture.most_opacity(), 0.5, 0.01, "{owners:?}");
        for (&end, step) in rim.iter().flat_map(|end| (0..36).map(move |step| (end, step))) {
            let heading = Vec2::from(end).as_dvec2().normalize();
            for point in [-2.5, 0.0, 2.5].map(|side| heading * f64::from(step) / 2.0 + heading.perp() * side) {
                assert_near!(picture.color_at(point).w, 0.5, 0.01, "{owners:?} at {point}");
            }
        }
    }
}

/// A mesh of ribbons of one look, as the shader places it for a camera straight above, with a pixel to each unit. Where
/// looks differ the shader hides pixels too, which tests/shader/borders.h judges.
fn seen_from_above(mut mesh: OwnedMesh) -> Picture {
    for (at, position) in mesh.positions.iter_mut().enumerate() {
        let [before, after] = [mesh.uv1[at], mesh.uv2[at]].map(|[x, _, z, _]| Vec2::new(x, z).normalize());
        let half_width = if mesh.uv2[at][3] == 3.0 { 0.0 } else { mesh.uv1[at][3] };
        let along = (before + after).normalize_or(before);
        let shift = -along.perp() * half_width / along.dot(before).max(0.5);
        *position = [position[0] + shift.x, position[2] + shift.y, 0.0];
    }
    Picture::of_mesh(View::around(DVec2::splat(-160.0)..DVec2::splat(210.0), 3.0), &mesh)
}

#[test]
fn translucent_ribbons_blend_once_where_they_meet() {
    let color = MwColor::hex(0xff00_0080);
    for owners in [[0; 5], [0, 0, 1, 1, 0], [0, 1, 2, 3, 4]] {
        let mut view = MapView { owners: &owners, ..scaled(1.0) };
        view.style.plane = MwPlane::Ground;
        view.style.border_color = color;
        view.style.border_width = 6.0;
        view.map_style.owner_border = MwBorderStyle { width: 6.0, color };
        let picture = seen_from_above(draw(&mut wedges(), &view));
        assert_near!(picture.most_opacity(), 0.5, 0.01, "{owners:?}");
        for near_hub in [[0.5, 0.5], [-1.0, 1.0], [1.0, -1.5], [-1.5, -1.0]] {
            assert_near!(picture.color_at(near_hub.into()).w, 0.5, 0.01, "{owners:?}");
        }
    }
}

#[test]
fn a_thinning_strip_fades_and_does_not_pop() {
    for tenths in 1..20 {
        let width = tenths as f32 / 10.0;
        let strip = region_set(&[vec![rectangle(0.0, 0.0, 100.0, width)]]);
        let mesh = draw(&mut hold(&strip), &MapView { colors: &[RED], ..borderless(scaled(1.0)) });
        assert_near!(ink(&mesh, RED) / f64::from(100.0 * width), 1.05, 0.06, "at {width}");
        assert!(picture(&mesh).ink() > f64::from(40.0 * width), "at {width}");
    }
}

#[test]
fn each_class_of_border_has_its_own_length() {
    let set = cells(3, 0.0, &mut Rng::with_seed(1));
    let hues = [0x0100_00ff, 0x0200_00ff, 0x0300_00ff, 0x0400_00ff].map(MwColor::hex);
    let mut view =
        MapView { owners: &[0, 0, 0, 1, 1, 1, 1, 1, 1], selected: &[0, 0, 0, 0, 0, 0, 0, 0, 1], ..scaled(100.0) };
    view.style.border_color = hues[0];
    view.map_style.own_coast = 1;
    view.map_style.coast.color = hues[1];
    view.map_style.owner_border = MwBorderStyle { width: 1.0, color: hues[2] };
    view.map_style.selection_border = MwBorderStyle { width: 1.0, color: hues[3] };
    let mesh = draw(&mut hold(&set), &view);
    assert_eq!(hues.map(|hue| ink(&mesh, hue).round()), [700.0, 1000.0, 300.0, 400.0]);
}

#[test]
fn a_river_is_drawn_in_register_and_clipped() {
    let points = [[-50.0, 0.0, 0.0], [0.5, 0.0, 0.0], [50.0, 0.0, 0.0]];
    let style = MwBorderStyle { width: 2.0, color: BLUE };
    let rivers = [MapLines { points: &points, offsets: &[0, 3], scale: 1.0, offset: [0.0, 0.5], style }];
    let mut view = MapView { lines: &rivers, ..scaled(100.0) };
    view.map_style.window = [0.0, 0.0, 80.0, 80.0];
    let mesh = draw(&mut hold(&cells(1, 0.0, &mut Rng::with_seed(1))), &view);
    assert_near!(ink(&mesh, BLUE), 160, 0.5);
    assert_eq!(picture(&mesh).color_at(DVec2::new(40.0, 50.2)).z, 1.0);
}

#[test]
fn on_the_ground_each_shared_edge_is_one_ribbon_on_each_top() {
    let mut map = hold(&region_set(&[vec![rectangle(0.0, 0.0, 1.0, 1.0)], vec![rectangle(1.0, 0.0, 2.0, 1.0)]]));
    let mut view = scaled(1.0);
    view.style.plane = MwPlane::Ground;
    let flat = draw(&mut map, &view);
    assert_eq!(flat.indices.len(), 6 * 7);
    assert!(flat.uv1.iter().all(|uv| uv[3].abs() == 0.5) && flat.uv2.iter().all(|uv| uv[3] == 2.0));
    let stepped = draw(&mut map, &MapView { heights: &[0.0, 2.0], ..view });
    assert_eq!(stepped.indices.len(), 6 * 8);
    assert_eq!(stepped.header.bounds_max, [2.0, 2.0, 1.0]);
}

#[test]
fn the_border_of_an_owner_fades_as_the_owner_shrinks_below_it() {
    let mut map = hold(&cells(3, 0.0, &mut Rng::with_seed(1)));
    let mut opacity_at = |scale: f32| {
        let mut view = MapView { owners: &[0, 0, 0, 0, 1, 0, 0, 0, 0], ..borderless(scaled(scale)) };
        view.map_style.owner_border = MwBorderStyle { width: 2.0, color: BLUE };
        let mesh = draw(&mut map, &view);
        mesh.colors.iter().filter(|color| color.faded() == BLUE.faded()).map(|color| color.a).max()
    };
    assert_eq!([100.0, 8.0, 4.0, 2.0].map(&mut opacity_at), [255, 255, 128, 64].map(Some));
}

#[test]
fn no_fill_shows_between_the_inset_borders_of_neighbours() {
    let mut map = hold(&cells(2, 0.0, &mut Rng::with_seed(1)));
    let mut view = MapView { colors: &[RED], ..scaled(40.0) };
    view.style = MwRegionStyle { border_align: MwAlign::Inside, border_width: 4.0, border_color: BLUE, ..view.style };
    let picture = Picture::of_mesh(View::around(DVec2::ZERO..DVec2::splat(80.0), 4.0), &draw(&mut map, &view));
    for step in -10..=10 {
        let color = picture.color_at(DVec2::new(40.0 + f64::from(step) / 4.0, 20.0));
        assert!(color.x < 0.01 && color.z > 0.99, "{color} at step {step}");
    }
}

#[test]
fn a_river_climbs_over_a_raised_region() {
    let mut map = hold(&region_set(&[0.0, 1.0, 2.0].map(|left| vec![rectangle(left, 0.0, left + 1.0, 1.0)])));
    let points = [[0.5, 0.0, 0.5], [3.5, 0.0, 0.5]];
    let style = MwBorderStyle { width: 2.0, color: BLUE };
    let rivers = [MapLines { points: &points, offsets: &[0, 2], scale: 1.0, offset: [0.0; 2], style }];
    let mut view = MapView { lines: &rivers, heights: &[0.0, 2.0, 1.0], ..borderless(scaled(1.0)) };
    view.style.plane = MwPlane::Ground;
    let mut course: Vec<_> = draw(&mut map, &view).positions.iter().map(|at| [(at[0] * 10.0).round(), at[1]]).collect();
    course.sort_by(|a, b| a.partial_cmp(b).unwrap());
    course.dedup();
    assert_eq!(
        course,
        [[5, 0], [10, 0], [10, 2], [20, 1], [20, 2], [30, 0], [30, 1], [35, 0]].map(|at| at.map(|x| x as f32))
    );

    let key = map.pieces(&view).unwrap()[0].key;
    assert_ne!(map.pieces(&MapView { heights: &[0.0, 3.0, 1.0], ..view }).unwrap()[0].key, key);
}
