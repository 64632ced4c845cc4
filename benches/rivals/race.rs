//! Times contenders in turn, round after round, so that they all meet the same noise.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// A race goes on for this long, and for at least `LEAST_ROUNDS`.
const RACE: Duration = Duration::from_secs(1);
const LEAST_ROUNDS: u32 = 4;
/// A contender repeats its work for this long in each round, so that the clock's own cost is lost.
const TURN: Duration = Duration::from_millis(4);

/// A peer's name, and one pass over all the inputs.
pub type Peer<'a> = (&'a str, &'a mut dyn FnMut());

/// Prints each peer's least time against ours, for one of the `jobs` that a pass does. We write `bytes` in each job.
pub fn race(case: &str, jobs: usize, bytes: usize, ours: &mut dyn FnMut(), peers: &mut [Peer]) {
    let mut ours_ns = f64::MAX;
    let mut peers_ns = vec![f64::MAX; peers.len()];
    let start = Instant::now();
    let mut rounds = 0;
    while rounds < LEAST_ROUNDS || start.elapsed() < RACE {
        ours_ns = ours_ns.min(time_one_pass(ours) / jobs as f64);
        for ((_, pass), least) in peers.iter_mut().zip(&mut peers_ns) {
            *least = least.min(time_one_pass(pass) / jobs as f64);
        }
        rounds += 1;
    }
    for ((peer, _), peer_ns) in peers.iter().zip(peers_ns) {
        let times = format!(r#""ours_ns":{ours_ns:.1},"peer_ns":{peer_ns:.1},"ratio":{:.2}"#, peer_ns / ours_ns);
        println!(r#"{{"case":"{case}","peer":"{peer}",{times},"bytes":{bytes}}}"#);
    }
}

/// The mean nanoseconds of a pass, over one turn.
fn time_one_pass(pass: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    let mut passes = 0;
    while start.elapsed() < TURN {
        pass();
        passes += 1;
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(passes)
}

/// The `memcpy` peer: a pass copies `bytes` once for each job, from each of `sources` buffers in turn.
/// One source stays in the cache best. Take more only where our inputs are as large as our output.
pub fn memcpy(bytes: usize, jobs: usize, sources: usize) -> impl FnMut() {
    /// A copy whose ends are in phase within a page is slow, so it takes two placements in turn.
    const SHIFT: usize = 2048 + 192;
    let sources = vec![vec![1_u8; bytes]; sources];
    let mut target = vec![1_u8; bytes + SHIFT];
    let mut shift = 0;
    move || {
        shift ^= SHIFT;
        for source in sources.iter().cycle().take(jobs) {
            black_box(&mut target)[shift..][..bytes].copy_from_slice(source);
        }
    }
}
