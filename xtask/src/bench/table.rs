//! The results of the races, as a Markdown table.

use super::targets::TARGETS;
use serde::{Deserialize, Serialize};

/// One peer's time against ours.
#[derive(Deserialize, Serialize)]
pub struct Race {
    case: String,
    peer: String,
    ours_ns: f64,
    peer_ns: f64,
    /// What we write, or 0 where the case makes no mesh.
    #[serde(default, skip_serializing)]
    bytes: f64,
}

/// Prints the races in the order of the targets, and then those of other cases.
pub fn print(races: &mut [Race]) {
    let place = |race: &Race| TARGETS.iter().position(|(case, _)| *case == race.case);
    races.sort_by_key(|race| place(race).unwrap_or(TARGETS.len()));
    println!("| case | peer | we write | ours | peer's | ratio | target |\n|---|---|---:|---:|---:|---:|---:|");
    for race in races.iter() {
        let ratio = race.peer_ns / race.ours_ns;
        let targets = place(race).map_or(&[][..], |place| TARGETS[place].1);
        let target = match targets.iter().find(|(peer, _)| *peer == race.peer) {
            Some((_, least)) if ratio < *least => format!("{least}, missed"),
            Some((_, least)) => least.to_string(),
            None => String::new(),
        };
        let bytes = if race.bytes > 0.0 { quantity(race.bytes, ["B", "kB", "MB"]) } else { String::new() };
        let [ours, peers] = [race.ours_ns, race.peer_ns].map(|time| quantity(time, ["ns", "µs", "ms"]));
        println!("| {} | {} | {bytes} | {ours} | {peers} | {ratio:.2} | {target} |", race.case, race.peer);
    }
}

/// A number to three figures, in the largest unit that it reaches. Each unit is a thousand of the one before.
pub fn quantity(number: f64, units: [&str; 3]) -> String {
    let thousands = usize::from(number >= 1e3) + usize::from(number >= 1e6);
    let number = number / 1e3_f64.powi(thousands as i32);
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$} {}", units[thousands])
}
