//! Hairlines and tubes against a copy of as many bytes as they write.

use crate::race::{is_wanted, ours, race};
use meshwright::color::MwColor;
use meshwright::ffi::MwLines;
use meshwright::generators::streamlines::{MwLineShape, MwLineStyle};
use meshwright_kit::abi::channels::{CANVAS, COLORS, NORMALS, POSITIONS};
use meshwright_kit::{Rng, shapes};

pub fn run() {
    let cases =
        [("lines", MwLineShape::Hairlines, POSITIONS | COLORS), ("tubes", MwLineShape::Tubes, CANVAS | NORMALS)];
    for (case, shape, channels) in cases.into_iter().filter(|(case, ..)| is_wanted(case)) {
        let rng = &mut Rng::with_seed(1);
        let points: Vec<_> = (0..1000).flat_map(|_| shapes::walk(rng, 512, 0.3, 0.2)).collect();
        let (colors, offsets): (Vec<_>, Vec<u32>) =
            (points.iter().map(|_| MwColor::hex(rng.u32(..))).collect(), (0..=1000).map(|line| 512 * line).collect());
        let lines = [MwLines {
            points: points.as_ptr().cast(),
            offsets: offsets.as_ptr(),
            colors: colors.as_ptr(),
            point_count: 512_000,
            line_count: 1000,
            style: MwLineStyle { shape, ..MwLineStyle::default() },
            ..MwLines::default()
        }];
        let (mut work, bytes) = ours(vec![&lines], channels);
        // A copy whose ends are in phase is slow, so it takes two placements in turn.
        let (from, mut to, mut shift) = (vec![1_u8; bytes], vec![1_u8; bytes + 4096], 0);
        let mut copy = || {
            shift ^= 2048 + 192;
            std::hint::black_box(&mut to)[shift..][..bytes].copy_from_slice(&from);
        };
        race(case, 1, &mut work, &mut [("memcpy", &mut copy)]);
    }
}
