//! Regions on a ground, Delaunay surfaces, and the tools for making a ground.

use crate::seeds;
use glam::{DAffine3, DVec2, Vec2, Vec3, Vec3Swizzles, vec2};
use meshwright::error::Result;
use meshwright::formats::RegionSet;
use meshwright::generators::region::map::{MapView, MwMap};
use meshwright::generators::region::{self, MwPlane, MwRegionMeasure, MwRegionStyle, Regions, Scratch};
use meshwright::ground::{Ground, MwDiagonal, fill_gaps, paste, resample};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::Bounds;
use meshwright_kit::ground::{clearances, height, hills, plan_area};
use meshwright_kit::{Rng, check, corpus, shapes};
use std::collections::BTreeMap;

fn regions<'a>(set: &'a RegionSet, ground: Option<Ground<'a>>, style: MwRegionStyle) -> Regions<'a> {
    let RegionSet { points, ring_offsets, region_offsets, .. } = set;
    Regions { points, ring_offsets, region_offsets, ground, style, ..Regions::default() }
}

fn try_build(set: &RegionSet, ground: Option<Ground>, style: MwRegionStyle) -> Result<OwnedMesh> {
    let scratch = &mut Scratch::default();
    OwnedMesh::build(|writer| region::build(scratch, &regions(set, ground, style), &mut [], writer))
}

fn build(set: &RegionSet, ground: Option<Ground>, style: MwRegionStyle) -> OwnedMesh {
    try_build(set, ground, style).unwrap()
}

fn lifted(lift: f32) -> MwRegionStyle {
    MwRegionStyle { lift, ..MwRegionStyle::default() }
}

fn rectangle(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, vec2(min.x, max.y), max, vec2(max.x, min.y)]
}

/// The length in plan of the edges that have a triangle on only one side. A crack or a T-junction adds to it.
fn open_length(mesh: &OwnedMesh) -> f64 {
    let mut balance = BTreeMap::new();
    for [a, b, c] in check::triangles(mesh) {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let ends = [from, to].map(|end| (end + 0.0).to_array().map(f64::to_bits));
            let entry = balance.entry([ends[0].min(ends[1]), ends[0].max(ends[1])]).or_insert((0_i32, 0.0));
            *entry = (entry.0 + if ends[0] < ends[1] { 1 } else { -1 }, from.xz().distance(to.xz()));
        }
    }
    balance.values().map(|&(count, length)| f64::from(count.abs()) * length).sum()
}

/// A ground about 40 across round the origin, which may be turned, mirrored or split either way.
fn any_ground<'a>(rng: &mut Rng, heights: &'a [f32], side: usize) -> Ground<'a> {
    let along = if rng.bool() { Vec2::X } else { Vec2::from_angle(6.0 * rng.f32()) };
    let across = along.perp() * if rng.bool() { 1.0 } else { -1.0 };
    let corner = (along + across) * -20.0;
    Ground {
        origin: [corner.x, 3.0, corner.y],
        axes: [along.into(), across.into()],
        diagonal: if rng.bool() { MwDiagonal::Rising } else { MwDiagonal::Falling },
        ..Ground::new(heights, side, [40.0, 12.0, 40.0])
    }
}

/// Rings that may cross, run along grid lines, pass through nodes and hang off the ground.
fn any_rings(rng: &mut Rng) -> Vec<Vec<Vec2>> {
    let center = vec2(rng.i32(-20..20) as f32, rng.i32(-20..20) as f32);
    let (points, scale) = (rng.usize(3..40), [0.25, 1.0, 2.5, 4.0][rng.usize(..4)]);
    let rings = if rng.bool() { shapes::grid_rings(rng) } else { vec![shapes::star(rng, points, 5.0)] };
    rings.iter().map(|ring| ring.iter().map(|point| point * scale + center).collect()).collect()
}

#[test]
fn seeded_shapes_lie_on_rough_ground_with_their_area_and_no_cracks() {
    for seed in seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let side = [2, 5, 21, 41, 81, 150][rng.usize(..6)];
        let heights = hills(rng, side);
        let ground = any_ground(rng, &heights, side);
        let rings = any_rings(rng);
        let set = shapes::one_region(&rings);
        let lift = [0.0, 0.1, 1.0][rng.usize(..3)];
        let flat = build(&set, None, lifted(0.0));
        let mesh = build(&set, Some(ground), lifted(lift));
        check::check_values(&mesh);

        let case = format!("{rings:?} on {side} at {lift}");
        let area = plan_area(&flat);
        assert!((plan_area(&mesh) - area).abs() < 1e-3 + 1e-5 * area, "{} for {area}: {case}", plan_area(&mesh));
        assert!(
            open_length(&mesh) < open_length(&flat) + 0.01,
            "{} for {}: {case}",
            open_length(&mesh),
            open_length(&flat)
        );
        let [least, greatest] = clearances(&mesh, &ground);
        let lift = f64::from(lift);
        assert!(least >= lift / 2.0 - 1e-4 && greatest <= 1.5 * lift + 1e-4, "{least} to {greatest}: {case}");
    }
}

#[test]
fn neighbours_meet_exactly_at_any_tolerance() {
    for seed in seeds(30) {
        let rng = &mut Rng::with_seed(seed);
        let heights = hills(rng, 81);
        let ground = any_ground(rng, &heights, 81);
        // Wedges round a point, whose edges are on grid lines half of the time.
        let hub = if rng.bool() { vec2(2.0, 1.0) } else { vec2(rng.f32(), rng.f32()) };
        let rim = [[2, 23], [14, 13], [24, 1], [9, -11], [2, -15], [-7, -8], [-13, 1], [-9, 9]];
        let rim = rim.map(|[x, z]| vec2(x as f32, z as f32));
        let wedges: Vec<_> = (0..8).map(|at| vec![hub, rim[at], rim[(at + 1) % 8]]).collect();
        let set = RegionSet { region_offsets: (0..=8).collect(), ..shapes::one_region(&wedges) };
        let mesh = build(&set, Some(ground), MwRegionStyle { ground_tolerance: rng.f32(), ..lifted(0.0) });
        let perimeter: f64 = check::edges(&[rim.to_vec()]).map(|(a, b)| a.distance(b)).sum();
        assert!((open_length(&mesh) - perimeter).abs() < 1e-3, "{} for {perimeter}", open_length(&mesh));
        assert!(clearances(&mesh, &ground)[0] > -1e-4);
    }
}

#[test]
fn a_bordered_slab_on_the_ground_is_closed_and_keeps_its_volume_and_colours() {
    for seed in seeds(12) {
        let rng = &mut Rng::with_seed(seed);
        let heights = hills(rng, 41);
        let ground = any_ground(rng, &heights, 41);
        let set = shapes::one_region(&[shapes::star(rng, 12, 22.0)]);
        let style = MwRegionStyle { height: 2.0, border_width: [0.0, 0.7][rng.usize(..2)], ..lifted(0.2) };
        let flat = build(&set, None, style);
        let mesh = build(&set, Some(ground), style);
        check::check(&mesh);
        assert!(check::is_watertight(&mesh));
        assert!((check::volume(&mesh) / check::volume(&flat) - 1.0).abs() < 1e-4);

        let border_area = |mesh: &OwnedMesh| {
            let is_border = |corners: &&[u32]| mesh.colors[corners[0] as usize] == style.border_color;
            let indices = mesh.indices.chunks(3).filter(is_border).flatten().copied().collect();
            plan_area(&OwnedMesh { indices, ..mesh.clone() })
        };
        assert!((border_area(&mesh) - border_area(&flat)).abs() < 0.01);
    }
}

#[test]
fn a_plane_is_nearly_free_and_gives_its_normal() {
    let ramp: Vec<f32> = (0..513 * 513).map(|at| (at % 513) as f32 / 512.0).collect();
    let ground = Ground::new(&ramp, 513, [400.0, 300.0, 400.0]);
    let set = shapes::one_region(&[rectangle(Vec2::splat(3.3), Vec2::splat(390.1))]);
    let mesh = build(&set, Some(ground), lifted(0.0));
    check::check(&mesh);
    assert!(mesh.positions.len() <= 9 * 9, "{}", mesh.positions.len());
    assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).distance(Vec3::new(-0.6, 0.8, 0.0)) < 1e-3));
}

#[test]
fn a_greater_tolerance_gives_fewer_vertices_and_buries_nothing() {
    let heights = hills(&mut Rng::with_seed(1), 129);
    let ground = Ground::new(&heights, 129, [128.0, 20.0, 128.0]);
    let set = shapes::one_region(&[rectangle(Vec2::splat(3.3), Vec2::splat(120.1))]);
    let counts = [0.0, 0.4, 2.0].map(|ground_tolerance| {
        let mesh = build(&set, Some(ground), MwRegionStyle { ground_tolerance, ..lifted(0.0) });
        let [least, greatest] = clearances(&mesh, &ground);
        assert!(least > -1e-4 && greatest < 2.0 * f64::from(ground_tolerance) + 1e-4);
        mesh.positions.len()
    });
    assert!(counts[1] < counts[0] / 2 && counts[2] < counts[1] / 2, "{counts:?}");
}

#[test]
fn a_ground_of_one_cell_carries_on_beyond_its_edge() {
    let ground = Ground::new(&[0.0, 1.0, 2.0, 5.0], 2, [1.0; 3]);
    let set = shapes::one_region(&[rectangle(Vec2::splat(-1e6), Vec2::splat(1e6))]);
    let mesh = build(&set, Some(ground), lifted(0.0));
    assert_eq!(mesh.positions.len(), 16);
    assert!(mesh.positions.contains(&[1e6, 5.0, 1e6]) && mesh.positions.contains(&[1e6, 1.0, -1e6]));
}

#[test]
fn a_bad_ground_is_refused_by_name_and_a_gap_only_where_it_is_used() {
    let set = shapes::one_region(&[rectangle(Vec2::splat(0.5), Vec2::splat(3.5))]);
    let refusal = |ground: Ground| try_build(&set, Some(ground), lifted(0.1)).unwrap_err().to_string();
    let mut heights = [1.0; 100];
    heights[88] = f32::NAN;
    check::check(&build(&set, Some(Ground::new(&heights, 10, [9.0; 3])), lifted(0.1)));
    heights[23] = f32::NAN;
    assert!(refusal(Ground::new(&heights, 10, [9.0; 3])).contains("column 3 of row 2 holds NaN"));
    assert!(refusal(Ground::new(&heights, 100, [9.0; 3])).contains("at least 2 by 2"));
    assert!(refusal(Ground::new(&heights, 7, [9.0; 3])).contains("not rows of 7"));
    assert!(refusal(Ground::new(&heights, 10, [0.0, 1.0, 1.0])).contains("no area"));
    assert!(refusal(Ground { axes: [[1.0, 1.0]; 2], ..Ground::new(&heights, 10, [9.0; 3]) }).contains("parallel"));
}

#[test]
fn labels_borders_and_bands_follow_the_ground() {
    let heights = hills(&mut Rng::with_seed(2), 41);
    let ground = Ground::new(&heights, 41, [40.0, 10.0, 40.0]);
    let set = shapes::one_region(&[rectangle(vec2(2.5, 3.2), vec2(33.0, 30.7))]);
    let regions = regions(&set, Some(ground), lifted(0.25));
    let scratch = &mut Scratch::default();
    let is_laid = |point: [f32; 3]| {
        let point = Vec3::from(point).as_dvec3();
        (point.y - height(&ground, point.xz()) - 0.25).abs() < 1e-4
    };
    let mut measures = [MwRegionMeasure::default()];
    region::measure(scratch, &regions, &mut measures).unwrap();
    assert!(is_laid(measures[0].label));

    let mut view = MapView { ground: Some(ground), owners: &[0], ..MapView::default() };
    view.style = MwRegionStyle { plane: MwPlane::Ground, lift: 0.25, ..view.style };
    view.map_style.band_width = 2.0;
    let mut map = MwMap::new(&regions, 0.0).unwrap();
    let overlay = OwnedMesh::build(|writer| map.build(scratch, &view, writer)).unwrap();
    assert!(overlay.positions.len() > 300 && overlay.positions.iter().all(|&point| is_laid(point)));
    assert!(plan_area(&overlay) > 200.0 && clearances(&overlay, &ground)[0] > 0.124);
}

/// Asserts that no triangle's circle holds the far corner of a neighbour.
fn assert_delaunay(mesh: &OwnedMesh, name: &str) {
    let point = |vertex: u32| Vec3::from(mesh.positions[vertex as usize]).xz().as_dvec2();
    let mut opposite = BTreeMap::new();
    for &[a, b, c] in mesh.indices.as_chunks().0 {
        opposite.extend([([a, b], c), ([b, c], a), ([c, a], b)]);
    }
    for (&[a, b], &c) in &opposite {
        let Some(&d) = opposite.get(&[b, a]) else { continue };
        // The angles that face an edge add up to no more than a half turn.
        let angle = |apex: u32| (point(a) - point(apex)).angle_to(point(b) - point(apex)).abs();
        assert!(angle(c) + angle(d) <= std::f64::consts::PI + 1e-9, "{name}: the edge {} {}", point(a), point(b));
    }
}

#[test]
fn the_corpus_s_polygons_have_empty_circles() {
    let style = MwRegionStyle { delaunay: 1, ..MwRegionStyle::default() };
    for (name, _) in corpus::polygon_areas() {
        let set = shapes::one_region(&corpus::polygon(&name).unwrap());
        let mesh = build(&set, None, style);
        assert_delaunay(&mesh, &name);
        let area = plan_area(&build(&set, None, MwRegionStyle::default()));
        assert!((plan_area(&mesh) - area).abs() <= 1e-9 * area, "{name}");
    }
}

#[test]
fn a_region_of_uneven_points_is_delaunay_even_when_it_is_convex() {
    let on_ellipse = |at: usize| Vec2::from_angle(at as f32 / 1000.0 * std::f32::consts::TAU) * vec2(900.0, 300.0);
    let mut set = shapes::one_region(&[(0..1000).map(on_ellipse).collect()]);
    set.points.iter_mut().for_each(|point| point[1] = 0.75 * point[0]);
    let mesh = build(&set, None, MwRegionStyle::default());
    assert_delaunay(&mesh, "the ellipse");
    assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).distance(Vec3::new(-0.6, 0.8, 0.0)) < 0.05));
}

#[test]
fn inner_points_shape_the_surface() {
    for border_width in [0.0, 1.0] {
        let rings = [rectangle(Vec2::ZERO, Vec2::splat(10.0)), vec![vec2(5.0, 5.0)], vec![vec2(30.0, 5.0)]];
        let mut set = shapes::one_region(&rings);
        set.points[4][1] = 3.0;
        let mesh = build(&set, None, MwRegionStyle { border_width, height: 1.0, ..MwRegionStyle::default() });
        check::check(&mesh);
        assert!(check::is_watertight(&mesh));
        let side = 10.0 - 2.0 * f64::from(border_width);
        let top: f64 = meshwright_kit::ground::tops(&mesh).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        let pyramid = 2.0 * side * DVec2::new(side / 2.0, 3.0).length();
        assert!((top - (100.0 - side * side) - pyramid).abs() < 1e-4, "{top}");
    }
}

#[test]
fn tiles_of_two_resolutions_join_exactly_and_gaps_are_bridged() {
    let rng = &mut Rng::with_seed(3);
    let (fine, coarse) = (hills(rng, 9), hills(rng, 5));
    let tiles = [
        Ground::new(&fine, 9, [8.0, 5.0, 8.0]),
        Ground { origin: [12.0, 1.0, 0.0], ..Ground::new(&coarse, 5, [8.0, 2.0, 8.0]) },
    ];
    let mut heights = vec![f32::NAN; 21 * 11];
    let layout = Ground::new(&[], 21, [20.0, 1.0, 10.0]);
    for tile in &tiles {
        paste(&layout, 11, &tile.checked().unwrap(), |at, height| heights[at] = height).unwrap();
    }
    assert_eq!(heights.iter().filter(|height| !height.is_nan()).count(), 2 * 81);
    fill_gaps(&mut heights, 21).unwrap();
    let whole = Ground { heights: &heights, ..layout };
    for tile in &tiles {
        for _ in 0..100 {
            let point = DVec2::new(f64::from(tile.origin[0]) + 8.0 * rng.f64(), 8.0 * rng.f64());
            assert!((height(&whole, point) - height(tile, point)).abs() < 1e-5);
        }
    }
    assert!((heights[10] - (heights[8] + heights[12]) / 2.0).abs() < 1e-6);
    assert_eq!(heights[21 * 10..], heights[21 * 8..21 * 9]);
    assert!(fill_gaps(&mut [f32::NAN; 4], 2).is_err());
}

#[test]
fn seeded_inner_points_are_all_used_and_keep_the_area() {
    for seed in seeds(200) {
        let rng = &mut Rng::with_seed(seed);
        let mut rings = shapes::grid_rings(rng);
        rings.retain(|ring| ring.len() > 1);
        let outline = rings.clone();
        let area = plan_area(&build(&shapes::one_region(&outline), None, MwRegionStyle::default()));
        rings.extend((0..20).map(|_| vec![vec2(rng.u8(..16).into(), rng.u8(..16).into()) / 2.0]));
        let mesh = build(&shapes::one_region(&rings), None, MwRegionStyle { delaunay: 1, ..MwRegionStyle::default() });
        assert!((plan_area(&mesh) - area).abs() < 1e-4, "{rings:?}");
        for point in rings[outline.len()..].iter().map(|ring| ring[0].as_dvec2()) {
            let is_inside = check::winding(&outline, point) % 2 != 0 && check::distance(&outline, point) > 1e-3;
            assert!(!is_inside || check::triangles(&mesh).flatten().any(|corner| corner.xz() == point), "{rings:?}");
        }
    }
}

#[test]
fn holes_are_cut_out_of_a_surface_and_bridged_by_a_slab() {
    for seed in seeds(16) {
        let rng = &mut Rng::with_seed(seed);
        let heights = if rng.bool() { hills(rng, 81) } else { vec![0.5; 81 * 81] };
        let mut holes = vec![0; heights.len()];
        for row in 40..44 {
            holes[row * 81 + 60..][..6].fill(1);
        }
        let ground = Ground { holes: &holes, ..any_ground(rng, &heights, 81) };
        let set = shapes::one_region(&[rectangle(Vec2::splat(-19.1), Vec2::splat(19.1))]);
        let mesh = build(&set, Some(ground), lifted(0.5));
        assert!((38.2 * 38.2 - 6.0 - plan_area(&mesh)).abs() < 1e-3);
        assert!((open_length(&mesh) - 4.0 * 38.2 - 10.0).abs() < 1e-3);

        // The centre of what is left has moved away from the hole's.
        let moment: DVec2 =
            check::triangles(&mesh).map(|[a, b, c]| (a + b + c).xz() * (b - a).cross(c - a).y / 6.0).sum();
        let hole = Vec2::from(ground.axes[0]) * 11.5 + Vec2::from(ground.axes[1]);
        assert!((moment / -6.0).distance(hole.as_dvec2()) < 0.01);
        assert!(check::is_watertight(&build(&set, Some(ground), MwRegionStyle { height: 1.0, ..lifted(0.5) })));
    }
}

#[test]
fn padded_rows_give_the_same_mesh() {
    let heights = hills(&mut Rng::with_seed(1), 21);
    let padded = heights.chunks(21).collect::<Vec<_>>().join(&f32::NAN);
    let set = shapes::one_region(&[rectangle(Vec2::splat(-3.3), Vec2::splat(25.1))]);
    for diagonal in [MwDiagonal::Rising, MwDiagonal::Falling] {
        let ground = Ground { diagonal, ..Ground::new(&heights, 21, [20.0; 3]) };
        let meshes = [ground, Ground { heights: &padded, row_padding: 1, ..ground }]
            .map(|ground| build(&set, Some(ground), lifted(0.1)));
        assert!(meshes[0].positions == meshes[1].positions && meshes[0].normals == meshes[1].normals);
        assert!(try_build(&set, Some(Ground { row_padding: -21, ..ground }), lifted(0.1)).is_err());
    }
}

#[test]
fn a_tilted_shape_clears_rough_ground() {
    for seed in seeds(12) {
        let rng = &mut Rng::with_seed(seed);
        let heights = hills(rng, 41);
        let ground = Ground { origin: [-20.0, 0.0, -20.0], ..Ground::new(&heights, 41, [40.0, 8.0, 40.0]) };
        let to_world =
            DAffine3::from_rotation_y((6.0 * rng.f32()).into()) * DAffine3::from_rotation_x((0.4 * rng.f32()).into());
        let columns = to_world.to_cols_array_2d().map(|column| column.map(|value| value as f32));
        let mut samples = vec![0.0; 49 * 49];
        let extent = Bounds { min: Vec2::splat(-12.0), max: Vec2::splat(12.0) };
        resample(&ground.checked().unwrap(), columns, extent, 49, &mut samples, &mut []).unwrap();

        let tilted = Ground { origin: [-12.0, 0.0, -12.0], ..Ground::new(&samples, 49, [24.0, 1.0, 24.0]) };
        let set = shapes::one_region(&[rectangle(Vec2::splat(-10.0), Vec2::splat(10.0))]);
        let mut mesh = build(&set, Some(tilted), lifted(0.02));
        mesh.positions
            .iter_mut()
            .for_each(|point| *point = to_world.transform_point3(Vec3::from(*point).as_dvec3()).as_vec3().into());
        let [least, greatest] = clearances(&mesh, &ground);
        assert!(least > 0.0 && greatest < 0.5, "{least} to {greatest}");
    }
}
