//! A network, through the C ABI. Whoever fills in a description vouches for its pointers.
#![allow(unsafe_code)]

use crate::Rng;
use crate::abi::Context;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwNetwork, MwNetworkCounts, MwNetworkPart, MwNetworkPaths};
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

    /// Some of its chunks, to build.
    pub fn part(&self, chunks: Range<u32>) -> MwNetworkPart {
        let network = (&raw const *self.0).cast();
        MwNetworkPart { network, first_chunk: chunks.start, chunk_count: chunks.len() as u32, ..Default::default() }
    }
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
