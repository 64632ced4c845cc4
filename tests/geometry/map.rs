use crate::topology::{cells, rectangle, region_set};
use glam::{DVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::error::MwStatus;
use meshwright::ffi::{MwMapLines, MwMapView};
use meshwright::formats::RegionSet;
use meshwright::generators::region::map::{MapLines, MapView, MwBorderStyle, MwMap, MwMapStyle};
use meshwright::generators::region::{self, MwPlane, MwRegionMeasure, MwRegionStyle, Regions, Scratch};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwAlign;
use meshwright_kit::abi::{self, Buffers, Context, Layout, channels};
use meshwright_kit::exact::{Rule, Shape};
use meshwright_kit::map::Map;
use meshwright_kit::picture::{Picture, View, compare};
use meshwright_kit::{Rng, assert_near, check, map, seeds};

const RED: MwColor = MwColor::hex(0xff00_00ff);
const BLUE: MwColor = MwColor::hex(0x0000_ffff);

fn regions(set: &RegionSet) -> Regions<'_> {
    Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        ..Regions::default()
    }
}

fn hold(set: &RegionSet) -> MwMap {
    MwMap::new(&regions(set), 0.0).unwrap()
}

#[track_caller]
fn draw(map: &mut MwMap, view: &MapView) -> OwnedMesh {
    let mesh = OwnedMesh::build(|writer| map.build(&mut Scratch::default(), view, writer)).unwrap();
    check::check(&mesh);
    mesh
}

fn scaled(scale: f32) -> MapView<'static> {
    let mut view = MapView::default();
    view.style.scale = scale;
    view
}

fn borderless(mut view: MapView) -> MapView {
    view.style.border_width = 0.0;
    view
}

fn whole(set: &RegionSet, width: f32) -> MapView<'static> {
    let bounds = map::bounds(set);
    MapView { style: map::fitted(bounds, width, bounds.center()), ..MapView::default() }
}

fn picture(mesh: &OwnedMesh) -> Picture {
    let corner = |[x, y, _]: [f32; 3]| Vec2::new(x, y).as_dvec2();
    Picture::of_mesh(View::around(corner(mesh.header.bounds_min)..corner(mesh.header.bounds_max), 1.0), mesh)
}

/// The area of the triangles of one hue, weighted by their opacity.
fn ink(mesh: &OwnedMesh, hue: MwColor) -> f64 {
    let ink_of = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|at| Vec2::from_slice(&mesh.positions[at as usize]).as_dvec2());
        let colors = triangle.map(|at| mesh.colors[at as usize]);
        let opacity = colors.iter().map(|color| f64::from(color.a)).sum::<f64>() / 765.0;
        if colors[0].faded() == hue.faded() { opacity * (b - a).perp_dot(c - a).abs() / 2.0 } else { 0.0 }
    };
    mesh.indices.as_chunks().0.iter().map(ink_of).sum()
}

/// The triangles that can be seen, in no order.
fn visible_triangles(mesh: &OwnedMesh) -> Vec<[([u32; 3], [u8; 4]); 3]> {
    let vertex = |at: u32| (mesh.positions[at as usize].map(f32::to_bits), mesh.colors[at as usize].bytes());
    let mut triangles: Vec<_> = mesh.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(vertex)).collect();
    triangles.retain(|triangle| triangle.iter().any(|(_, color)| color[3] > 0));
    triangles.sort_unstable();
    triangles
}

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

/// A mesh of ribbons as the shader places it for a camera straight above, with a pixel to each unit.
fn seen_from_above(mut mesh: OwnedMesh) -> Picture {
    for (at, position) in mesh.positions.iter_mut().enumerate() {
        let [before, after] = [mesh.uv1[at], mesh.uv2[at]].map(|[x, _, z, _]| Vec2::new(x, z).normalize());
        let half_width = mesh.uv1[at][3];
        let shift = if mesh.uv2[at][3] == 3.0 {
            -before.perp() * half_width * mesh.uvs[at][0] + before * mesh.uvs[at][1]
        } else {
            let along = (before + after).normalize_or(before);
            -along.perp() * half_width / along.dot(before).max(0.5)
        };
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
fn a_ribbon_stops_at_the_side_of_a_higher_one_that_is_translucent() {
    let mut map = hold(&cells(2, 0.0, &mut Rng::with_seed(1)));
    let mut view = MapView { owners: &[0, 0, 1, 1], ..scaled(50.0) };
    view.style.plane = MwPlane::Ground;
    view.style.border_color = BLUE;
    view.style.border_width = 4.0;
    view.map_style.owner_border = MwBorderStyle { width: 12.0, color: MwColor::hex(0xff00_0080) };
    let picture = seen_from_above(draw(&mut map, &view));
    for (y, opacity) in [(42.0, 1.0), (46.0, 0.5), (50.0, 0.5), (54.0, 0.5), (58.0, 1.0)] {
        assert_near!(picture.color_at(DVec2::new(50.0, y)).w, opacity, 0.01, "at {y}");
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
fn after_random_conquests_the_frame_equals_one_built_afresh() {
    let mut amended_count = 0;
    for seed in seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let set = cells(7, 0.0, rng);
        let mut look = if rng.bool() { scaled(20.0) } else { borderless(scaled(rng.f32() * 2.0 + 0.2)) };
        look.map_style.window = if rng.bool() { [3.0, 3.0, 95.0, 77.0] } else { [0.0; 4] };
        look.map_style.band_width = if seed % 3 == 0 { 6.0 } else { 0.0 };
        look.style.border_color.a = if rng.bool() { 255 } else { 100 };
        look.map_style.owner_border.color.a = if rng.bool() { 255 } else { 100 };
        let context = &mut Context::default();
        let mut living = Map::new(context, &abi::regions(&set), 0.0).unwrap();
        let layout = Layout { channels: channels::ALL, is_interleaved: false, index_size: 2 };
        let mut buffers = Buffers::new(layout, (20_000, 80_000));
        let mut owners = [0; 49];
        let mut selected = [0; 49];
        let mut owner_colors = [RED; 4];
        for _ in 0..40 {
            owner_colors[rng.usize(..4)].g = rng.u8(..);
            owners[rng.usize(..49)] = rng.i32(-1..4);
            selected[rng.usize(..49)] = rng.u8(..2);
            let colors = owners.map(|owner| region::palette((owner + 1) as usize));
            let state = MwMapView {
                owners: owners.as_ptr(),
                selected: selected.as_ptr(),
                colors: colors.as_ptr(),
                color_count: 49,
                owner_colors: owner_colors.as_ptr(),
                owner_color_count: 4,
                style: look.style,
                map_style: look.map_style,
                ..MwMapView::default()
            };
            if living.amend(context, &state, &mut buffers.mesh) {
                amended_count += 1;
            } else {
                buffers.mesh.clear();
                assert_eq!(living.build(context, &state, &mut buffers.mesh), MwStatus::Ok);
            }
            let fresh = draw(
                &mut hold(&set),
                &MapView { owners: &owners, selected: &selected, colors: &colors, owner_colors: &owner_colors, ..look },
            );
            assert!(visible_triangles(&buffers.to_owned_mesh()) == visible_triangles(&fresh), "seed {seed}");
        }
    }
    assert!(amended_count > 500, "{amended_count}");
}

#[test]
fn a_conquest_with_bands_is_amended_and_buries_no_border() {
    conquer_under(MwAlign::Center, 0);
}

#[test]
fn a_conquest_with_bands_is_amended_and_buries_no_river_or_inset_border() {
    conquer_under(MwAlign::Center, 2);
    conquer_under(MwAlign::Inside, 2);
}

fn conquer_under(border_align: MwAlign, line_set_count: u32) {
    let set = cells(20, 0.0, &mut Rng::with_seed(1));
    let mut owners: Vec<i32> = (0..400).map(|cell| cell % 20 / 4 + 5 * (cell / 80)).collect();
    // The river crosses the conquest. The road does not, but it crosses the river.
    let courses = [[[1.3, 0.0, 9.4], [18.7, 0.0, 9.6]], [[17.5, 0.0, 7.5], [17.5, 0.0, 11.5]]];
    let lines = [0, 1].map(|set| MapLines {
        points: &courses[set],
        offsets: &[0, 2],
        scale: 1.0,
        offset: [0.0; 2],
        style: MwBorderStyle { width: 3.0, color: [BLUE, RED][set] },
    });
    let native_lines = lines.map(|MapLines { points, offsets, scale, offset, style }| MwMapLines {
        points: points.as_ptr().cast(),
        offsets: offsets.as_ptr(),
        point_count: 2,
        line_count: 1,
        scale,
        offset,
        style,
    });
    let mut look = MapView { lines: &lines[..line_set_count as usize], ..scaled(12.0) };
    look.map_style.band_width = 15.0;
    look.style.border_align = border_align;
    let state = |owners: &[i32]| MwMapView {
        owners: owners.as_ptr(),
        lines: native_lines.as_ptr(),
        line_set_count,
        style: look.style,
        map_style: look.map_style,
        ..MwMapView::default()
    };
    let context = &mut Context::default();
    let mut living = Map::new(context, &abi::regions(&set), 0.0).unwrap();
    let layout = Layout { channels: channels::ALL, is_interleaved: false, index_size: 4 };
    let mut buffers = Buffers::new(layout, (50_000, 200_000));
    assert_eq!(living.build(context, &state(&owners), &mut buffers.mesh), MwStatus::Ok);
    let fresh_count = buffers.mesh.vertex_count;

    owners[9 * 20 + 8] = owners[9 * 20 + 7];
    assert!(living.amend(context, &state(&owners), &mut buffers.mesh));
    assert!(buffers.mesh.vertex_count - fresh_count < fresh_count / 5);
    let amended = picture(&buffers.to_owned_mesh());
    let fresh = picture(&draw(&mut hold(&set), &MapView { owners: &owners, ..look }));
    for pixel in (0..240 * 240).map(|at| DVec2::new(f64::from(at % 240), f64::from(at / 240)) + 0.5) {
        assert!(amended.color_at(pixel).abs_diff_eq(fresh.color_at(pixel), 0.01), "{pixel}");
    }
}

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
    draw(&mut map, &view_at(10.0, 200));
    assert!(!map.has_work_left(), "the first frame is whole");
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
    draw(&mut map, &view_at(100.0, 200));
    assert!(!map.has_work_left(), "a leap is no animation, and is drawn whole");
}

/// A view of the middle of 40 by 40 cells, whose bands or inset borders are the only red.
fn zoomed<'a>(scale: f32, band_budget: u32, look: MapView<'a>) -> MapView<'a> {
    let style = MwRegionStyle { scale, offset: [-20.0 * scale; 2], ..look.style };
    let map_style = MwMapStyle { band_budget, window: [-200.0, -200.0, 200.0, 200.0], ..look.map_style };
    MapView { style, map_style, ..look }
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
    draw(&mut map, &zoomed(40.0, 40, look));
    assert!(!map.has_work_left(), "the first frame is whole");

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

    draw(&mut map, &zoomed(100.0, 1, look));
    assert!(!map.has_work_left(), "borders of twice the width do not stand in");
    look.style.border_width = 4.0;
    draw(&mut map, &zoomed(100.0, 1, look));
    assert!(!map.has_work_left(), "nor do those of another style");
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

#[test]
fn a_loaded_map_draws_and_answers_as_the_saved_one() {
    let sets = [cells(7, 0.0, &mut Rng::with_seed(1)), cells(0, 0.0, &mut Rng::with_seed(1))];
    for set in sets.into_iter().chain(map::read("countries.geojson")) {
        let saved = hold(&set).save().unwrap().to_vec();
        let mut loaded = MwMap::load(&regions(&set), 0.0, &saved).unwrap();
        let mut fresh = hold(&set);
        for scale in [0.3, 3.0, 300.0] {
            let [ours, theirs] = [&mut loaded, &mut fresh].map(|map| draw(map, &scaled(scale)));
            assert!(
                ours.positions == theirs.positions && ours.colors == theirs.colors && ours.indices == theirs.indices
            );
        }
        for region in 0..fresh.topology().region_count() {
            assert_eq!(loaded.topology().neighbors(region), fresh.topology().neighbors(region));
            assert_eq!(loaded.topology().coast_length(region), fresh.topology().coast_length(region));
        }
        assert!(loaded.save().unwrap() == saved);
    }
}

#[test]
fn saved_work_that_is_stale_or_damaged_is_done_again() {
    let set = cells(2, 0.0, &mut Rng::with_seed(1));
    let saved = hold(&set).save().unwrap().to_vec();
    let saves_as_fresh = |regions: &Regions, snap: f32, bytes: &[u8]| {
        MwMap::load(regions, snap, bytes).unwrap().save().unwrap() == MwMap::new(regions, snap).unwrap().save().unwrap()
    };
    for at in 0..saved.len() {
        let mut damaged = saved.clone();
        damaged[at] ^= 0x10;
        assert!(saves_as_fresh(&regions(&set), 0.0, &damaged), "byte {at}");
        assert!(saves_as_fresh(&regions(&set), 0.0, &saved[..at]), "length {at}");
    }
    let mut moved = set.points.clone();
    moved[0][0] -= 0.5;
    assert!(saves_as_fresh(&Regions { points: &moved, ..regions(&set) }, 0.0, &saved));
    assert!(saves_as_fresh(&regions(&set), 0.1, &saved));
}
