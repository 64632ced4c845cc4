use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use meshwright::color::MwColor;
use meshwright::formats::{self, MwMapOptions, MwProjection, RegionSet};
use meshwright::generators::region::{
    self, MwFillRule, MwPlane, MwRegionIndex, MwRegionMeasure, MwRegionStyle, Regions,
};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::{MwAlign, MwJoin};
use meshwright_kit::check::{self, area, area_where, covering, is_watertight, triangles, volume};
use meshwright_kit::shapes::one_region;
use meshwright_kit::{Rng, assert_near, corpus, shapes};

fn ring(points: &[(f32, f32)]) -> Vec<Vec2> {
    points.iter().map(|&point| point.into()).collect()
}

fn square(half: f32) -> Vec<Vec2> {
    ring(&[(-half, -half), (half, -half), (half, half), (-half, half)])
}

fn view(set: &RegionSet, style: MwRegionStyle) -> Regions<'_> {
    Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        style,
        ..Regions::default()
    }
}

#[track_caller]
fn build(set: &RegionSet, style: MwRegionStyle) -> OwnedMesh {
    let mesh =
        OwnedMesh::build(|writer| region::build(&mut region::Scratch::default(), &view(set, style), &mut [], writer))
            .unwrap();
    check::check(&mesh);
    mesh
}

#[track_caller]
fn fill(rings: &[Vec<Vec2>]) -> OwnedMesh {
    build(&one_region(rings), MwRegionStyle::default())
}

fn bordered(border_width: f32) -> MwRegionStyle {
    MwRegionStyle { border_width, ..MwRegionStyle::default() }
}

fn border_area(mesh: &OwnedMesh) -> f64 {
    area_where(mesh, |vertex| mesh.colors[vertex] == MwRegionStyle::default().border_color)
}

fn measure(set: &RegionSet, style: MwRegionStyle) -> Vec<MwRegionMeasure> {
    let mut measures = vec![MwRegionMeasure::default(); set.region_offsets.len() - 1];
    region::measure(&mut region::Scratch::default(), &view(set, style), &mut measures).unwrap();
    measures
}

#[test]
fn a_concave_ring_faces_up_whichever_way_it_winds() {
    let mut ell = ring(&[(0.0, 0.0), (0.0, 2.0), (1.0, 2.0), (1.0, 1.0), (2.0, 1.0), (2.0, 0.0)]);
    for _ in 0..2 {
        let mesh = fill(std::slice::from_ref(&ell));
        assert!(area(&mesh) == 3.0 && mesh.normals.iter().all(|&normal| normal == [0.0, 1.0, 0.0]));
        ell.reverse();
    }
}

#[test]
fn a_footprint_has_the_vertices_and_area_that_the_general_route_gives() {
    let rng = &mut Rng::with_seed(1);
    for round in 0..400 {
        let mut outline = shapes::star(rng, 3 + round % 7, 10.0);
        if rng.bool() {
            outline.reverse();
        }
        let mut set = one_region(&[outline]);
        set.points.iter_mut().for_each(|point| point[1] = 3.0);
        let plane = [MwPlane::Ground, MwPlane::Canvas][rng.usize(..2)];
        let style = MwRegionStyle { plane, scale: 1.5, offset: [40.0, -7.0], lift: 0.25, ..MwRegionStyle::default() };
        let quick = build(&set, style);
        // Flipping diagonals rules out the short cut, and moves no vertex.
        let general = build(&set, MwRegionStyle { delaunay: 1, ..style });
        let attributes = |mesh: &OwnedMesh| {
            let bounds = [mesh.header.bounds_min, mesh.header.bounds_max];
            format!("{:?}", (&mesh.positions, &mesh.normals, &mesh.tangents, &mesh.colors, &mesh.uvs, bounds))
        };
        assert_eq!(attributes(&quick), attributes(&general));
        assert_near!(area(&quick), area(&general), 1e-3);
    }
}

#[test]
fn an_island_in_a_hole_a_bow_tie_and_a_pentagram_have_their_areas() {
    assert_eq!(area(&fill(&[square(10.0), square(5.0), square(3.0)])), 336.0);
    assert_near!(area(&fill(&[ring(&[(0.0, 0.0), (6.0, 4.0), (6.0, 0.0), (0.0, 2.0)])])), 10.0, 1e-6);
    let star = one_region(&[(0..5).map(|at| Vec2::from_angle((144.0 * at as f32).to_radians())).collect()]);
    for (fill_rule, expected) in [(MwFillRule::EvenOdd, 0.77568), (MwFillRule::NonZero, 1.12257)] {
        assert_near!(area(&build(&star, MwRegionStyle { fill_rule, ..MwRegionStyle::default() })), expected, 1e-5);
    }
}

#[test]
fn points_keep_their_heights_and_crossings_get_one() {
    let read = |text: &str| {
        build(&formats::read_regions(text.as_bytes(), &MwMapOptions::default()).unwrap(), MwRegionStyle::default())
    };
    let mesh = read("5\n0,0,0\n0,0,10\n10,1.5,10\n10,0,0\n0,0,0\n");
    assert_eq!(mesh.positions, [[0.0; 3], [0.0, 0.0, 10.0], [10.0, 1.5, 10.0], [10.0, 0.0, 0.0]]);
    assert_eq!(triangles(&mesh).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum::<f64>(), 100.0);
    let collinear = read("5\n0,0,0\n0,7,1\n0,0,2\n2,0,2\n2,0,0\n");
    assert!(triangles(&collinear).flatten().any(|corner| corner.y == 7.0));
    assert_eq!(read("4\n0,0,0\n4,8,4\n4,8,0\n0,0,4\n").positions[4], [2.0, 4.0, 2.0]);
}

#[test]
fn lift_uvs_and_the_canvas_plane_place_a_region() {
    let set = one_region(&[square(2.0)]);
    let mesh = build(&set, MwRegionStyle { lift: 0.5, uv_size: 4.0, ..MwRegionStyle::default() });
    assert_eq!((mesh.positions[0], mesh.uvs[0]), ([-2.0, 0.5, -2.0], [-0.5; 2]));
    let mesh = build(
        &set,
        MwRegionStyle {
            plane: MwPlane::Canvas,
            scale: 10.0,
            offset: [1.0, 0.0],
            uv_size: 0.0,
            ..MwRegionStyle::default()
        },
    );
    assert_eq!((mesh.positions[2], mesh.uvs[2], mesh.normals[2]), ([21.0, 20.0, 0.0], [1.0; 2], [0.0, 0.0, -1.0]));
}

#[test]
fn a_border_has_one_width_round_holes_too() {
    let set = one_region(&[square(10.0), square(5.0)]);
    for (border_align, expected) in [(MwAlign::Inside, 300.0), (MwAlign::Center, 360.0), (MwAlign::Outside, 420.0)] {
        let mesh = build(&set, MwRegionStyle { border_align, ..bordered(1.0) });
        assert_eq!((border_area(&mesh), area(&mesh)), (120.0, expected));
    }
    assert_eq!(border_area(&build(&set, bordered(4.0))), 300.0);
    assert_near!(
        check::ink(&build(&set, MwRegionStyle { plane: MwPlane::Canvas, feather: 0.5, ..bordered(1.0) })),
        300.0,
        0.01
    );
}

#[test]
fn a_feather_fades_along_every_edge_of_parts_that_touch() {
    for turn in 0..20 {
        let star = [Vec::from_iter(
            (0..5).map(|at| Vec2::from_angle((144.0 * at as f32 + 3.7 * turn as f32).to_radians()) * 100.0),
        )];
        let mesh = build(&one_region(&star), MwRegionStyle { plane: MwPlane::Canvas, feather: 1.0, ..bordered(4.0) });
        for point in check::edges(&star).flat_map(|(a, b)| [0.2, 0.5, 0.8].map(|t| a.lerp(b, t))) {
            let alpha: f64 =
                covering(&mesh, point)[0].iter().map(|&(at, weight)| weight * f64::from(mesh.colors[at].a)).sum();
            assert_near!(alpha, 127.5, 2.0, "at {point}");
        }
    }
}

#[test]
fn slabs_are_closed_and_take_their_own_heights() {
    let set = RegionSet { region_offsets: vec![0, 2, 3], ..one_region(&[square(10.0), square(5.0), square(1.0)]) };
    for style in [bordered(0.0), bordered(0.5)] {
        let slabs = Regions { heights: &[2.0, 5.0], colors: &[MwColor::WHITE], ..view(&set, style) };
        let mesh =
            OwnedMesh::build(|writer| region::build(&mut region::Scratch::default(), &slabs, &mut [], writer)).unwrap();
        check::check(&mesh);
        assert_near!(volume(&mesh), 620.0, 1e-6);
        assert!(is_watertight(&mesh) && mesh.colors.last() == Some(&MwColor::WHITE));
    }
}

#[test]
fn a_building_far_from_the_origin_keeps_its_area() {
    let text = r#"{"type":"Polygon","coordinates":[[[-13627361.3,4547679.7],[-13627351.3,4547679.7],[-13627351.3,4547689.7],[-13627361.3,4547689.7]]]}"#;
    assert_near!(
        area(&build(&formats::read_regions(text.as_bytes(), &MwMapOptions::default()).unwrap(), bordered(0.0))),
        100.0,
        1e-4
    );
}

#[test]
fn the_countries_are_filled_bordered_labelled_and_picked() {
    let Some(bytes) = corpus::read("maps/countries.geojson") else { return };
    let set = formats::read_regions(&bytes, &MwMapOptions::default()).unwrap();
    assert_eq!((set.names.len(), set.ring_offsets.len() - 1), (177, 289));
    for width in [0.0, 0.3] {
        assert_near!(area(&build(&set, bordered(width))), 21_496.99, 0.01);
    }
    let (measures, index) = (measure(&set, bordered(0.0)), MwRegionIndex::new(&view(&set, bordered(0.0))).unwrap());
    assert_near!(measures.iter().map(|measure| measure.area).sum::<f64>(), 21_496.99, 0.01);
    assert!(
        measures.iter().zip(0..).all(|(measure, number)| index.pick(Vec3::from(measure.label).xz()) == Some(number))
    );
    let paris =
        index.pick((DVec2::new(2.35, 48.85) - DVec2::new(set.placement.origin[0], set.placement.origin[2])).as_vec2());
    assert_eq!(set.names[paris.unwrap() as usize], "France");

    let options = MwMapOptions { projection: MwProjection::WebMercator, ..MwMapOptions::default() };
    assert_near!(
        build(&formats::read_regions(&bytes, &options).unwrap(), bordered(0.0)).header.bounds_min[2],
        -20_037_508.3,
        2.0
    );
}

#[test]
fn a_label_avoids_the_hollow_of_a_horseshoe() {
    let horseshoe =
        [ring(&[(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (8.0, 9.0), (8.0, 1.0), (3.0, 1.0), (3.0, 9.0), (0.0, 9.0)])];
    let label = Vec3::from(measure(&one_region(&horseshoe), bordered(0.0))[0].label).xz().as_dvec2();
    assert!(check::winding(&horseshoe, label) != 0 && check::distance(&horseshoe, label) > 1.4, "{label}");
}

#[test]
fn the_size_query_covers_rings_that_do_not_cross() {
    let rng = &mut Rng::with_seed(3);
    for rings in [vec![shapes::coast(rng, 500)], shapes::holes(rng, 30), vec![square(3.0), square(2.0), square(1.0)]] {
        for case in 0..16 {
            let style = MwRegionStyle {
                height: (case & 1) as f32,
                fill_rule: [MwFillRule::EvenOdd, MwFillRule::NonZero][case >> 1 & 1],
                join: [MwJoin::Miter, MwJoin::Round][case >> 2 & 1],
                ..bordered(0.02 * (case >> 3) as f32)
            };
            let set = one_region(&rings);
            let (size, mesh) = (region::size(&view(&set, style)).unwrap(), build(&set, style));
            assert!(
                size.vertices >= mesh.positions.len() as u64 && size.indices >= mesh.indices.len() as u64,
                "{style:?}"
            );
            assert!(case > 1 || size.vertices == mesh.positions.len() as u64, "a plain fill's is exact");
        }
    }
}

#[test]
fn borders_picking_and_slabs_agree_with_the_rule_on_a_small_grid() {
    for seed in crate::seeds(800) {
        let rng = &mut Rng::with_seed(seed);
        let (rings, width, fill_rule) = (
            shapes::grid_rings(rng),
            [0.1, 0.5, 0.37][rng.usize(..3)],
            [MwFillRule::EvenOdd, MwFillRule::NonZero][rng.usize(..2)],
        );
        let (set, style) = (one_region(&rings), MwRegionStyle { plane: MwPlane::Canvas, fill_rule, ..bordered(width) });
        let (mesh, index, expected) =
            (build(&set, style), MwRegionIndex::new(&view(&set, style)).unwrap(), measure(&set, style)[0].area);
        let is_inside =
            |point: DVec2| check::winding(&rings, point) & if fill_rule == MwFillRule::EvenOdd { 1 } else { -1 } != 0;
        assert_near!(area(&mesh), expected, 1e-4, "with seed {seed}");
        let slab = build(&set, MwRegionStyle { height: 2.0, fill_rule, ..bordered(0.0) });
        assert_near!(volume(&slab), 2.0 * expected, 1e-4, "with seed {seed}");
        for point in (0..40).map(|_| Vec2::new(rng.f32(), rng.f32()).as_dvec2() * 8.0).collect::<Vec<_>>() {
            let cover = covering(&mesh, point);
            if check::distance(&rings, point) > 1e-5 {
                assert_eq!(
                    (cover.len() == 1, index.pick(point.as_vec2()).is_some()),
                    (is_inside(point), is_inside(point)),
                    "{point} with seed {seed}"
                );
            }
            if cover.first().is_some_and(|corners| mesh.colors[corners[0].0] != style.border_color) {
                let near = point + DVec2::from_angle(rng.f64() * 7.0) * 0.99 * f64::from(width);
                assert!(is_inside(near), "the border is thin at {point} with seed {seed}");
            }
        }
    }
}

#[test]
fn a_wide_border_on_a_fine_coast_keeps_its_width_and_the_coast() {
    let (rng, width) = (&mut Rng::with_seed(1), 60.0);
    let islet = shapes::coast(rng, 600).iter().map(|point| point / 900.0 + 2500.0).collect();
    let rings = [shapes::coast(rng, 30_000), islet];
    for (border_align, [outer, inner]) in [(MwAlign::Inside, [0.0, width]), (MwAlign::Outside, [-width, 0.0])] {
        let style =
            MwRegionStyle { plane: MwPlane::Canvas, border_align, join: MwJoin::Round, ..bordered(width as f32) };
        let mesh = build(&one_region(&rings), style);
        let exact_part = area_where(&mesh, |vertex| inner > 0.0 || mesh.colors[vertex] != style.border_color);
        assert_near!(exact_part / area(&fill(&rings)), 1.0, 1e-6);
        for ring in (0..400).map(|trial| &rings[trial % 2]) {
            let point =
                ring[rng.usize(..ring.len())].as_dvec2() + (DVec2::new(rng.f64(), rng.f64()) - 0.5) * 3.0 * width;
            let depth = check::distance(&rings, point) * if check::winding(&rings, point) == 0 { -1.0 } else { 1.0 };
            if (depth - (outer + inner)).abs() > width / 15.0 {
                let cover = covering(&mesh, point);
                assert_eq!(cover.len(), usize::from(depth > outer), "{depth} deep");
                assert!(
                    cover.iter().all(|corners| (mesh.colors[corners[0].0] == style.border_color) == (depth < inner))
                );
            }
        }
    }
}

#[test]
fn a_needle_beside_a_fine_coast_keeps_its_outside_border() {
    let needle = ring(&[(3000.0, 0.0), (3500.0, 0.0), (3500.0, 0.1)]);
    let set = one_region(&[shapes::coast(&mut Rng::with_seed(1), 30_000), needle]);
    let mesh = build(&set, MwRegionStyle { plane: MwPlane::Canvas, border_align: MwAlign::Outside, ..bordered(60.0) });
    assert_eq!([-61.0, -59.0, 59.0, 61.0].map(|y| covering(&mesh, DVec2::new(3250.3, y)).len()), [0, 1, 1, 0]);
}

/// A repeated point becomes a knot of 256 strays. The fuzzer's inputs are too short to be thinned.
#[test]
fn a_wide_border_covers_rings_of_fine_and_shaky_points() {
    for seed in crate::seeds(30) {
        let rng = &mut Rng::with_seed(seed);
        let (shake, width) = ([0.0, 0.002, 0.05][rng.usize(..3)], [0.3, 1.0, 6.0][rng.usize(..3)]);
        let mut rings = shapes::grid_rings(rng);
        for ring in &mut rings {
            let edges = check::edges(std::slice::from_ref(ring));
            let fine = edges.flat_map(|(a, b)| (0..256).map(move |step| a.lerp(b, f64::from(step) / 256.0).as_vec2()));
            *ring = fine.map(|point| point + Vec2::new(rng.f32(), rng.f32()) * shake).collect();
        }
        let (set, join) = (one_region(&rings), [MwJoin::Miter, MwJoin::Bevel, MwJoin::Round][rng.usize(..3)]);
        let mesh = build(&set, MwRegionStyle { join, ..bordered(width) });
        assert_near!(area(&mesh), area(&fill(&rings)), 1e-3, "with seed {seed}");
        let style = MwRegionStyle { plane: MwPlane::Canvas, border_align: MwAlign::Center, join, ..bordered(width) };
        // Outside a coarser knot, the border can pass the limit on crossings.
        if shake < width / 100.0 {
            let centered = build(&set, MwRegionStyle { feather: width / 2.0, ..style });
            assert!(area(&centered) >= area(&mesh), "with seed {seed}");
        }
    }
}
