//! Lists the crates that the plugins link, each with the notice that its licence asks for.

use crate::{shell, tools};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

const PREAMBLE: &str = "# Third-party notices

The plugins link Rust's standard library (MIT or Apache-2.0, The Rust Project Contributors) and the crates below.
The Windows and Android plugins also link LLVM's libunwind (Apache-2.0 with LLVM exception), and the Windows plugin
the start-up code of mingw-w64, whose notice comes last. Viridis is by Nathaniel Smith, Stéfan van der Walt and Eric
Firing (CC0). `cargo xtask package --all` writes this file.
";

pub fn write() -> Result<()> {
    let tree = shell::output(&mut shell::cargo(
        "tree --package meshwright --no-default-features --edges normal,no-proc-macro --prefix none --format {p}",
    ))?;
    let linked: BTreeSet<_> = tree.lines().filter_map(|line| line.trim_end_matches(" (*)").split_once(" v")).collect();
    let metadata: serde_json::Value =
        serde_json::from_str(&shell::output(&mut shell::cargo("metadata --format-version 1"))?)?;
    let (mut text, mut notices) =
        (format!("{PREAMBLE}\n| crate | version | licence |\n|---|---|---|\n"), BTreeMap::<_, Vec<_>>::new());
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or(""));
        if linked.contains(&(name, version)) {
            writeln!(text, "| {name} | {version} | {licence} |")?;
            // Where there is a choice we take MIT, whose text carries the copyright line.
            let files = shell::walk(&Path::new(manifest).with_file_name(""))?;
            let named = |names: &[&str]| {
                files.iter().find(|file| names.iter().any(|name| Path::new(manifest).with_file_name(name) == **file))
            };
            for file in [
                named(&["LICENSE-MIT", "LICENSE-MIT.md"]).or(named(&["LICENSE", "LICENSE.txt", "LICENSE.md"])),
                named(&["LICENSE-WHATWG"]),
            ]
            .into_iter()
            .flatten()
            {
                notices.entry(shell::read(file)?.trim().replace('\r', "")).or_default().push(name);
            }
        }
    }
    let mingw = (shell::read(&tools::zig()?.folder.join("lib/libc/mingw/COPYING"))?, vec!["mingw-w64"]);
    for (notice, names) in notices.into_iter().chain([mingw]) {
        writeln!(text, "\n## {}\n\n```text\n{}\n```", names.join(", "), notice.trim())?;
    }
    shell::write(&shell::root().join("unity/Third Party Notices.md"), text)
}
