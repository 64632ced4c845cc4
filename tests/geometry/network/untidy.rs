//! Plans as people draw them: rooms that are each whole, and ends that miss.

use super::Layout;
use super::judge::{Rays, crack_length, misplaced_area};
use glam::{DVec3, Vec2, Vec3};
use meshwright::extrude::openings::{MwOpening, MwOpeningAnchor, MwOpeningRepeat, MwOpeningShape};
use meshwright_kit::assert_near;
use meshwright_kit::check::{area, is_watertight, volume};

const PARTITION: [f32; 2] = [0.2, 3.0];
const STREET: [f32; 2] = [6.0, 1.0];

fn door(distance: f32) -> MwOpening {
    MwOpening { path: 0, distance, width: 1.0, bottom: 0.0, top: 2.0, ..MwOpening::default() }
}

fn battlements() -> MwOpening {
    let fitted = MwOpening { repeat: MwOpeningRepeat::Fitted, spacing: 1.5, width: 0.7, ..door(0.0) };
    MwOpening { anchor: MwOpeningAnchor::Top, bottom: -0.5, top: 0.0, ..fitted }
}

fn arm_counts(layout: &Layout) -> Vec<u32> {
    let mut counts = Vec::from_iter(layout.build().network.graph().nodes.iter().map(|node| node.arm_count));
    counts.sort_unstable();
    counts
}

#[test]
fn a_door_goes_through_both_rooms_walls() {
    for shape in [MwOpeningShape::Rectangle, MwOpeningShape::Arch] {
        for (offset, bulge, width) in [(0.03, 0.0, 0.2), (0.0, 0.1, 0.2), (0.0, 0.0, 0.6), (0.4, 0.0, 0.6)] {
            let mut layout = Layout::walls()
                .with(&[[0.0, 0.0], [8.0, 0.0]], PARTITION)
                .with(&[[9.0, offset], [4.1, offset + bulge], [-1.0, offset]], [width, 3.0]);
            layout.style.snap = 0.01;
            layout.openings.push(MwOpening { shape, ..door(4.0) });
            let mesh = layout.build().mesh;
            assert!(is_watertight(&mesh));
            assert_near!(misplaced_area(&mesh), 0.0, 1e-3);
            let rays = Rays::new(&mesh);
            for step in -50..100 {
                let z = 0.0013 + 0.01 * f64::from(step);
                assert!([3.57, 4.03, 4.43].iter().all(|&x| rays.depth(DVec3::new(x, 1.0, z)) == 0), "solid at {z}");
            }
            assert_eq!(rays.depth(DVec3::new(4.03, 2.5, 0.0013)), 1);
        }
    }
}

#[test]
fn openings_spare_a_wall_that_stands_apart_and_battlements_a_taller_one() {
    for (opening, offset, height) in [(door(4.0), 0.3, 3.0), (battlements(), 0.2, 5.0)] {
        let mut layout = Layout::walls().with(&[[0.0, 0.0], [8.0, 0.0]], PARTITION);
        layout.style.snap = 0.01;
        layout.openings.push(opening);
        let alone = volume(&layout.build().mesh);
        let both = layout.with(&[[0.0, offset], [8.0, offset]], [0.2, height]);
        assert_near!(volume(&both.build().mesh), alone + 1.6 * f64::from(height), 1e-3);
    }
}

#[test]
fn a_door_and_its_frame_stay_put_when_the_walls_start_snaps() {
    for start in [0.7, 0.0, -0.2] {
        let wall = [1.0, 3.0];
        let mut layout = Layout::walls().with(&[[5.0, start], [5.0, 6.0]], wall).with(&[[0.0, 0.0], [10.0, 0.0]], wall);
        layout.openings.push(door(3.0));
        let built = layout.build();
        let [frame] = built.network.opening_frames(0) else { panic!("there is not one frame") };
        assert!(Vec3::from(frame.position).abs_diff_eq(Vec3::new(5.0, 0.0, start + 3.0), 1e-5));
        assert!(Vec3::from(frame.forward).abs_diff_eq(Vec3::X, 1e-5));
        assert!(Vec3::new(frame.width, frame.height, frame.depth).abs_diff_eq(Vec3::new(1.0, 2.0, 1.0), 1e-5));
        let rays = Rays::new(&built.mesh);
        let depths = [2.49, 2.51, 3.49, 3.51].map(|z| rays.depth(DVec3::new(5.1, 1.0, f64::from(start) + z)));
        assert_eq!(depths, [1, 0, 0, 1]);
        assert!(built.network.opening_frames(1).is_empty() && built.network.opening_frames(2).is_empty());
    }
}

#[test]
fn fitted_openings_keep_clear_of_junctions_and_follow_a_top_that_rises() {
    for x in [4.0, 4.4, 4.8, 5.2] {
        let wall = [1.0, 3.0];
        let mut layout = Layout::walls().with(&[[0.0, 0.0], [12.0, 0.0]], wall).with(&[[x, 6.0], [x, 0.0]], wall);
        layout.sizes[1][1] = 6.0;
        layout.openings.push(battlements());
        let built = layout.build();
        let frames = built.network.opening_frames(0);
        assert!(frames.len() >= 6);
        for frame in frames {
            let middle = Vec2::from_slice(&frame.position);
            assert!((middle.x - x).abs() > 0.849, "a crenel at {middle} cuts the junction");
            assert_near!(f64::from(middle.y), f64::from(2.5 + middle.x / 4.0), 1e-4);
        }
    }
}

#[test]
fn the_pieces_of_a_street_join_across_a_crack() {
    let street = |start| Layout::roads().with(&[[-20.0, 0.0], [0.0, 0.0]], STREET).with(&[start, [20.0, 0.0]], STREET);
    for start in [[0.5, 0.4], [2.0, 0.0]] {
        assert_eq!(arm_counts(&street(start)), [1, 1, 2]);
        let mesh = street(start).build().mesh;
        assert_near!(area(&mesh), 240.0, 0.1);
        assert_near!(crack_length(&mesh), 0.0, 1e-6);
    }
    assert_eq!(arm_counts(&street([4.0, 0.0])), [1; 4]);
    let side_by_side =
        Layout::roads().with(&[[0.0, 0.0], [20.0, 0.0]], STREET).with(&[[0.5, 3.0], [20.5, 3.0]], STREET);
    assert_eq!(arm_counts(&side_by_side), [1; 4]);
}

#[test]
fn a_road_that_overshoots_within_the_others_width_is_cut_back() {
    let side = |end| Layout::roads().with(&[[-20.0, 0.0], [20.0, 0.0]], STREET).with(&[[-9.0, 20.0], end], STREET);
    assert_eq!(arm_counts(&side([1.0, -2.0])), [1, 1, 1, 3]);
    assert_near!(f64::from(side([1.0, -2.0]).build().mesh.header.bounds_min[2]), -3.0, 1e-5);
    assert_eq!(arm_counts(&side([1.0, -5.0])), [1, 1, 1, 1, 4]);
}

#[test]
fn the_seam_of_a_ring_road_is_a_corner_like_the_rest() {
    let ring = Layout::roads().with(&[[0.0, 0.0], [30.0, 0.0], [30.0, 30.0], [0.0, 30.0], [0.0, 0.0]], STREET).build();
    assert_eq!(ring.ranges[1].index_count, 0);
    assert_near!(area(&ring.mesh), 720.0, 1e-3);
}
