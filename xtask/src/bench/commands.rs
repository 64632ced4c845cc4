//! The command line's table: the time of whole runs, from start to exit, on the corpus's files.

use super::table::quantity;
use crate::shell;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Each run is made this often, and its least time is kept.
const ROUNDS: usize = 5;

/// The arguments of each run, in the corpus's folder.
const RUNS: [&str; 11] = [
    "radar --values 1,0.6,0.8,0.4,0.9,0.7",
    "regions maps/countries.geojson",
    "regions maps/world-10m.topo.json",
    "regions maps/us-counties.topo.json --border 0.2",
    "regions maps/derived_provinces.png",
    "regions maps/us-counties.topo.json --ground terrain/derived_jacksboro.png --ground-size 1000,60,620 --lift 0.1",
    "path lines/togeojson_run.gpx --local",
    "path maps/town_roads.geojson --local --network --profile ribbon --width 6",
    "lines lines/dipy_tracks300.trk --style tubes",
    "stroke maps/rivers.geojson --width 0.3",
    "trace fields/office.vtk",
];

pub fn run() -> Result<()> {
    let corpus =
        std::env::var_os("MESHWRIGHT_CORPUS").context("set MESHWRIGHT_CORPUS to the folder of sample files")?;
    shell::run(&mut shell::cargo("build --quiet --release --bin meshwright"))?;
    let program = shell::target().join("release/meshwright");
    let out = shell::fresh_folder("bench/commands")?;

    println!("| arguments | to glTF | to PNG |\n|---|---:|---:|");
    for arguments in RUNS {
        let time_to = |file: &str| {
            let mut command = Command::new(&program);
            command.current_dir(Path::new(&corpus)).args(arguments.split(' ')).arg("-o").arg(out.join(file));
            least_time(&mut command)
        };
        println!("| `{arguments}` | {} | {} |", time_to("out.glb")?, time_to("out.png")?);
    }
    Ok(())
}

fn least_time(command: &mut Command) -> Result<String> {
    let mut least_nanoseconds = f64::INFINITY;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        shell::output(command)?;
        least_nanoseconds = least_nanoseconds.min(start.elapsed().as_nanos() as f64);
    }
    Ok(quantity(least_nanoseconds, ["ns", "µs", "ms"]))
}
