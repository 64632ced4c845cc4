//! A network, through the C ABI. Whoever fills in a description vouches for its pointers.
#![allow(unsafe_code)]

use crate::Rng;
use crate::abi::Context;
use meshwright::error::MwStatus;
use meshwright::extrude::openings::MwOpeningFrame;
use meshwright::ffi::{self, MwNetwork, MwNetworkCounts, MwNetworkPart, MwNetworkPaths, MwRoadLeg};
use meshwright::generators::network::MwNetworkPoint;
use std::ops::Range;

/// Owns a network.
#[derive(Default)]
pub struct Network(Box<MwNetwork>);

impl Network {
    /// Calls `mw_network_set`.
    pub fn set(&mut self, context: &mut Context, paths: &MwNetworkPaths) -> Result<MwNetworkCounts, MwStatus> {
        let mut counts = MwNetworkCounts::default();
        // SAFETY: the arguments are references.
        match unsafe { ffi::mw_network_set(&mut *context.0, &mut *self.0, paths, &mut counts) } {
            MwStatus::Ok => Ok(counts),
            status => Err(status),
        }
    }

    /// Calls `mw_network_frame_openings` and `mw_network_trace_path` with too little room and with enough, and asserts
    /// that what they give is finite.
    pub fn verify_path(&self, context: &mut Context, path: u32) {
        let context = &raw mut *context.0;
        // SAFETY: each array has the capacity that is given.
        let frames: Vec<MwOpeningFrame> = read_all(|frames, capacity, count| unsafe {
            ffi::mw_network_frame_openings(context, &*self.0, path, frames, capacity, count)
        });
        for frame in frames {
            let sizes = [frame.width, frame.height, frame.depth];
            assert!(
                [frame.position, frame.forward, frame.up, sizes].as_flattened().iter().all(|value| value.is_finite())
            );
        }
        // SAFETY: the same.
        let points: Vec<MwNetworkPoint> = read_all(|points, capacity, count| unsafe {
            ffi::mw_network_trace_path(context, &*self.0, path, points, capacity, count)
        });
        for point in points {
            assert!(point.position.iter().chain(&point.size).chain([&point.roll]).all(|value| value.is_finite()));
        }
    }

    /// Calls `mw_network_grade`, and asserts that it gives finite legs or a reason for giving none.
    pub fn verify_beds(&self, context: &mut Context, paths: &MwNetworkPaths) {
        let mut legs = [MwRoadLeg { start: [0.0; 3], end: [0.0; 3], half_widths: [0.0; 2], max_gradient: 0.0 }; 64];
        // SAFETY: the array has the capacity that is given.
        let status =
            unsafe { ffi::mw_network_grade(&mut *context.0, &*self.0, paths.ground, legs.as_mut_ptr(), 64, &mut 0) };
        let is_answer = matches!(status, MwStatus::Ok | MwStatus::InvalidArgument | MwStatus::LimitExceeded);
        assert!(is_answer, "{}", context.error());
        assert!(legs.iter().flat_map(|leg| [leg.start, leg.end]).flatten().all(f32::is_finite));
    }

    /// Some of its chunks, to build.
    pub fn part(&self, chunks: Range<u32>) -> MwNetworkPart {
        let network = (&raw const *self.0).cast();
        MwNetworkPart { network, first_chunk: chunks.start, chunk_count: chunks.len() as u32, ..Default::default() }
    }
}

/// Asks for a list with room for one item, and then with room for all.
fn read_all<T: Copy + Default>(read: impl Fn(*mut T, u32, *mut u32) -> MwStatus) -> Vec<T> {
    let mut count = 1;
    let mut items = Vec::new();
    for _ in 0..2 {
        items = vec![T::default(); count as usize];
        assert_eq!(read(items.as_mut_ptr(), count, &mut count), MwStatus::Ok);
    }
    assert_eq!(items.len(), count as usize);
    items
}

/// The points and offsets of so many streets, each with a bend, between the corners of crooked blocks of one size.
pub fn town(rng: &mut Rng, streets: usize, block: f32) -> (Vec<[f32; 3]>, Vec<u32>) {
    let side = (streets / 2).isqrt() + 2;
    let mut stray = |[x, z]: [f32; 2], reach: f32| [x + (rng.f32() - 0.5) * reach, 0.0, z + (rng.f32() - 0.5) * reach];
    let corner = |at: usize| [at % side, at / side].map(|cell| (cell as f32 - side as f32 / 2.0) * block);
    let corners = Vec::from_iter((0..side * side).map(|at| stray(corner(at), 0.3 * block)));
    let pairs = (0..side * (side - 1)).filter(|at| at % side + 1 < side).flat_map(|at| [[at, at + 1], [at, at + side]]);
    let points = pairs.take(streets).flat_map(|pair| {
        let [from, to] = pair.map(|at| corners[at]);
        [from, stray([from[0].midpoint(to[0]), from[2].midpoint(to[2])], 0.1 * block), to]
    });
    (points.collect(), (0..=streets as u32).map(|street| 3 * street).collect())
}
