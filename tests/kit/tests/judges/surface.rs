use glam::{DVec2, DVec3};
use meshwright::color::MwColor;
use meshwright::mesh::OwnedMesh;
use meshwright_kit::assert_near;
use meshwright_kit::sweep::{self, Sweep};

const STRAIGHT: [[f32; 3]; 2] = [[0.0; 3], [0.0, 0.0, 10.0]];

/// A ribbon 2 wide along `STRAIGHT`, in `steps` quads, whose right edge dips by `degrees` at the far end.
fn twisted(steps: u32, degrees: f32) -> OwnedMesh {
    let corner = |step: u32, side: f32| {
        let t = step as f32 / steps as f32;
        let (sine, cosine) = (degrees * t).to_radians().sin_cos();
        [side * cosine, -side * sine, 10.0 * t]
    };
    let quad = |step: u32| [corner(step, -1.0), corner(step + 1, -1.0), corner(step + 1, 1.0), corner(step, 1.0)];
    crate::quads(&Vec::from_iter((0..steps).map(quad)), MwColor::WHITE)
}

#[test]
fn a_gap_and_a_spike_are_told_apart() {
    let ideal = Sweep::new(sweep::ribbon(2.0), &STRAIGHT).surface();
    assert!(ideal.deviation(&twisted(1, 0.0)).distance() < 1e-9);

    let mut gapped = twisted(5, 0.0);
    gapped.indices.drain(12..18);
    let deviation = ideal.deviation(&gapped);
    assert!(deviation.stray.distance < 1e-9);
    assert_near!(deviation.missed.distance, 1.0, 1e-6);
    assert_near!(deviation.missed.at.z, 5.0, 1e-6);
    assert!(ideal.deviation_where(&gapped, |point| point.z < 4.0).distance() < 1e-9);

    let mut spiked = twisted(1, 0.0);
    spiked.positions.push([0.0, 3.0, 5.0]);
    spiked.indices.extend([0, 1, 4]);
    let deviation = ideal.deviation(&spiked);
    assert!(deviation.missed.distance < 1e-9);
    assert_near!(deviation.stray.distance, 3.0, 1e-9);
    assert_eq!(ideal.deviation(&OwnedMesh::default()).distance(), f64::INFINITY);
}

#[test]
fn a_twist_needs_many_sections_and_the_right_direction() {
    let ideal = Sweep { rolls: vec![0.0, 90.0], ..Sweep::new(sweep::ribbon(2.0), &STRAIGHT) }.surface();
    assert!(ideal.deviation(&twisted(100, 90.0)).distance() < 0.01);
    assert!(ideal.deviation(&twisted(1, 90.0)).distance() > 0.3);
    assert!(ideal.deviation(&twisted(100, -90.0)).distance() > 0.5);
}

#[test]
fn sizes_are_interpolated_and_a_frame_stays_upright_or_follows() {
    let ramp = Sweep::new(sweep::wall(2.0, 2.0), &[[0.0; 3], [0.0, 6.0, 8.0]]);
    let tapered = Sweep { sizes: vec![DVec2::ONE, DVec2::new(3.0, 2.0)], ..ramp.clone() };
    assert!(tapered.surface().distance(DVec3::new(2.0, 6.0, 4.0)) < 1e-6);
    assert_near!(ramp.surface().distance(DVec3::new(0.0, 1.6, -1.2)), 0.4_f64.hypot(1.2), 1e-6);
    assert!(Sweep { is_upright: false, ..ramp }.surface().distance(DVec3::new(0.0, 1.6, -1.2)) < 1e-6);
}

#[test]
fn a_corner_is_round_and_a_smooth_loop_bulges() {
    let square = [[1.0, 0.0, 1.0], [1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0]];
    let hard = Sweep { is_closed: true, ..Sweep::new(sweep::ribbon(0.2), &square) };
    assert_near!(hard.surface().distance(DVec3::new(2.0, 0.0, 2.0)), 2.0_f64.sqrt() - 0.1, 1e-4);
    // Between evenly spaced points, the middle of a Catmull-Rom span is (-a + 9b + 9c - d) / 16.
    assert_near!(Sweep { is_smooth: true, ..hard }.surface().distance(DVec3::X * 2.0), 2.0 - 1.25 - 0.1, 1e-4);
}

#[test]
fn a_loop_that_follows_closes_on_itself() {
    let skew = [[0.0; 3], [9.0, 0.0, 0.0], [9.0, 9.0, 0.0], [9.0, 9.0, 9.0], [0.0, 4.0, 9.0]];
    let open_profile = vec![DVec2::new(0.0, 0.5), DVec2::new(0.0, 0.51)];
    let rail = Sweep { is_closed: true, is_upright: false, ..Sweep::new(open_profile, &skew) }.surface();
    // The rail starts above the first point, and must arrive there round the last corner.
    let arriving = -DVec3::new(0.0, 4.0, 9.0).normalize();
    let before_corner = glam::DQuat::from_rotation_arc(DVec3::X, arriving) * DVec3::Y * 0.5;
    assert!(rail.distance(before_corner) < 1e-3);
    assert_near!(sweep::circle(2.0, 4)[1].x, -1.0, 1e-9);
}
