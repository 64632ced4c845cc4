//! The cases. Each file lists its own in `CASES`, and `xtask/src/bench/targets.rs` holds their targets.

mod earthworks;
mod fill;
mod ground;
mod map;
mod network;
mod openings;
mod path;
mod radar;
mod radar_default;
mod streamlines;
mod stroke;
mod trace;
mod workers;

/// A case's name, and what runs it under that name.
pub type Case = (&'static str, fn(&str));

#[rustfmt::skip]
pub const ALL: &[&[Case]] = &[
    earthworks::CASES,
    fill::CASES,
    ground::CASES,
    map::CASES,
    network::CASES,
    openings::CASES,
    path::CASES,
    radar::CASES,
    radar_default::CASES,
    streamlines::CASES,
    stroke::CASES,
    trace::CASES,
    workers::CASES,
];
