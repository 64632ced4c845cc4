//! The C ABI: buffers, arguments, threads and memory.
#![allow(unsafe_code)]

mod arguments;
mod buffers;
mod findings;
mod ground_tools;
mod kept_indices;
mod memory;
mod owned;
mod pages;
mod team;
mod traces;

use meshwright_kit::Rng;
use meshwright_kit::abi::{Layout, channels};
use meshwright_kit::scenes::{KINDS, Scene};

const PACKED: Layout = Layout { channels: channels::ALL, is_interleaved: false, index_size: 4 };

fn scene(seed: u64, allows_hostile: bool) -> Scene {
    let mut bytes = [0; 400];
    Rng::with_seed(seed).fill(&mut bytes);
    Scene::new(KINDS[seed as usize % KINDS.len()], &bytes, allows_hostile)
}
