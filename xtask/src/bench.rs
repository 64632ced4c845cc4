//! `cargo xtask bench`: Meshwright against its rivals, and the time of every feature.

use crate::csharp::{Build, Runtime};
use crate::shell;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// Each case, and the least ratio that it aims for against each peer.
const TARGETS: &[(&str, &[(&str, f64)])] = &[
    ("radar", &[("plain-mono", 20.0), ("tuned-mono", 4.0)]),
    ("radar-batch", &[("tuned-mono", 6.0), ("tuned-dotnet", 2.0), ("lyon", 12.0)]),
    ("radar-degenerate", &[("lyon", 1.0)]),
    ("stroke", &[("lyon", 8.0)]),
    ("path", &[("plain-mono", 30.0), ("tuned-mono", 6.0), ("tuned-dotnet", 2.0)]),
    ("lines", &[("plain-mono", 15.0), ("tuned-mono", 2.0), ("tuned-dotnet", 1.5), ("memcpy", 0.7)]),
    ("tubes", &[("memcpy", 0.5)]),
    ("lines-text", &[("plain-mono", 20.0), ("tuned-mono", 1.0)]),
    ("fill-small", &[("earcut", 2.0), ("lyon", 4.0), ("i_triangle", 4.0)]),
    ("fill-coast", &[("earcut", 2.0), ("lyon", 3.0), ("i_triangle", 3.0)]),
    ("fill-holes", &[("earcut", 8.0), ("lyon", 4.0), ("i_triangle", 4.0)]),
    ("fill-comb", &[("earcut", 20.0), ("lyon", 20.0), ("i_triangle", 20.0)]),
    ("fill-countries", &[("earcut", 1.5), ("lyon", 2.0), ("i_triangle", 2.0)]),
    ("fill-crossing", &[("lyon", 2.0), ("i_triangle", 2.0)]),
];

#[derive(Deserialize, Serialize)]
struct Race {
    case: String,
    peer: String,
    ours_ns: f64,
    peer_ns: f64,
}

/// Takes `--json FILE` or `--features`, and parts of the names of the cases to run.
pub fn run(args: &[String]) -> Result<()> {
    let (mut names, mut json, mut has_features, mut args) = (Vec::new(), None, false, args.iter());
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--json" => json = Some(args.next().context("--json needs a file")?),
            "--features" => has_features = true,
            _ => names.push(arg),
        }
    }
    let program = Build::player("bench").program(sources()?, &shell::build_plugin("release")?)?;
    if has_features {
        return shell::run(program.command(Runtime::Mono)?.arg("features").args(names));
    }
    let mut lines = shell::output(shell::cargo("bench --quiet --bench rivals --").args(&names))?;
    for (case, peers) in TARGETS {
        let is_wanted = names.is_empty() || names.iter().any(|name| case.contains(*name));
        if is_wanted && peers.iter().any(|(peer, _)| peer.ends_with("mono")) {
            for (runtime, name) in [(Runtime::Mono, "mono"), (Runtime::Dotnet, "dotnet")] {
                lines += &shell::output(program.command(runtime)?.args([name, case]))?;
            }
        }
    }
    // Mono can add a remark of its own as it exits.
    let races: Vec<Race> =
        lines.lines().filter(|line| line.starts_with('{')).map(serde_json::from_str).collect::<Result<_, _>>()?;
    print_table(&races);
    json.map_or(Ok(()), |file| shell::write(&Path::new(".").join(file), serde_json::to_string_pretty(&races)?))
}

/// The C# benchmark's own source files.
pub fn sources() -> Result<Vec<std::path::PathBuf>> {
    shell::files(&shell::root().join("benches/cs"), "cs")
}

fn print_table(races: &[Race]) {
    println!("| case | peer | ours | peer's | ratio | target |\n|---|---|---:|---:|---:|---:|");
    for (case, targets) in TARGETS {
        for race in races.iter().filter(|race| race.case == *case) {
            let ratio = race.peer_ns / race.ours_ns;
            let target = match targets.iter().find(|(peer, _)| *peer == race.peer) {
                Some((_, least)) if ratio < *least => format!("{least}, missed"),
                Some((_, least)) => least.to_string(),
                None => String::new(),
            };
            println!(
                "| {case} | {} | {} | {} | {ratio:.2} | {target} |",
                race.peer,
                duration(race.ours_ns),
                duration(race.peer_ns)
            );
        }
    }
}

fn duration(nanoseconds: f64) -> String {
    let (size, unit) =
        [(1e6, "ms"), (1e3, "µs")].into_iter().find(|(size, _)| nanoseconds >= *size).unwrap_or((1.0, "ns"));
    format!(
        "{:.*} {unit}",
        usize::from(nanoseconds < 100.0 * size) + usize::from(nanoseconds < 10.0 * size),
        nanoseconds / size
    )
}
