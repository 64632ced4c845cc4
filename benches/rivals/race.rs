//! Times contenders in turn, round after round, so that they all meet the same noise.

use meshwright::error::MwStatus;
use meshwright_kit::abi::{Buffers, Context, Layout, Shape};
use std::time::{Duration, Instant};

pub type Contender<'a> = (&'a str, &'a mut dyn FnMut());

pub fn is_wanted(case: &str) -> bool {
    let names: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    names.is_empty() || names.iter().any(|name| case.contains(name))
}

/// Our side of a race: each call clears one mesh and builds one of `calls`. Also returns the most bytes that one writes.
pub fn ours<'a, S: Shape>(calls: Vec<&'a [S]>, channels: u8) -> (impl FnMut() + 'a, usize) {
    let mut context = Context::default();
    let (vertices, indices) =
        calls.iter().map(|call| context.size(call)).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
    let layout = Layout { channels, is_interleaved: false, index_size: if vertices < 30_000 { 2 } else { 4 } };
    let written = Buffers::new(layout, (vertices, indices)).memory.iter().map(|buffer| buffer.bytes().len()).sum();
    // Crossings need more than the size query gives.
    let mut buffers = Buffers::new(layout, (2 * vertices + 21, 2 * indices));
    let work = move || {
        let buffers = &mut buffers;
        for call in &calls {
            buffers.mesh.clear();
            assert_eq!(context.build(call, &mut buffers.mesh), MwStatus::Ok);
        }
    };
    (work, written)
}

/// Prints each peer's least time against ours, for one of the `jobs` that a call does.
pub fn race(case: &str, jobs: usize, ours: &mut dyn FnMut(), peers: &mut [Contender]) {
    let time = |work: &mut dyn FnMut()| {
        let (start, mut repeats) = (Instant::now(), 0);
        while start.elapsed() < Duration::from_millis(5) {
            work();
            repeats += jobs;
        }
        start.elapsed().as_secs_f64() * 1e9 / repeats as f64
    };
    let (start, mut rounds, mut ours_ns, mut peers_ns) = (Instant::now(), 0, f64::MAX, vec![f64::MAX; peers.len()]);
    while rounds < 5 || start.elapsed() < Duration::from_secs(2) {
        ours_ns = ours_ns.min(time(ours));
        peers.iter_mut().zip(&mut peers_ns).for_each(|((_, work), least)| *least = least.min(time(work)));
        rounds += 1;
    }
    for ((peer, _), peer_ns) in peers.iter().zip(peers_ns) {
        println!(r#"{{"case":"{case}","peer":"{peer}","ours_ns":{ours_ns:.1},"peer_ns":{peer_ns:.1}}}"#);
    }
}
