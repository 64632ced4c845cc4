//! Amending a frame after a change of owner.

use super::*;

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
