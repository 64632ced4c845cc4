//! `cargo xtask test`: every check of the project.

use crate::tally::Tally;
use crate::{bindings, cs, gltf, manual, meta, native, package, shell, snippets};
use anyhow::{Result, ensure};
use std::time::Instant;

type Step = (&'static str, fn(&mut Tally) -> Result<()>);

const STEPS: &[Step] = &[
    ("rustfmt", |_| shell::run(&mut shell::cargo("fmt --all --check"))),
    ("clippy", |_| shell::run(&mut shell::cargo("clippy --quiet --workspace --all-targets -- -D warnings"))),
    ("rust", |tally| tally.run(&mut shell::cargo("test --workspace --no-fail-fast"))),
    ("imports", |_| crate::imports::check()),
    ("bindings", |_| bindings::check()),
    ("manual", |_| manual::check(&shell::root(), &shell::root().join("unity"))),
    ("meta", |_| meta::check(&shell::root().join("unity"))),
    ("lint-cs", |_| cs::lint(false)),
    ("unity-versions", |_| cs::compile_every_configuration()),
    ("cs", |tally| tally.run(&mut cs::command(&[])?)),
    // Only .NET counts garbage to the byte. Mono's counter always reads zero, so there those assertions cannot fail.
    ("cs-dotnet", |_| cs::run(&["--dotnet".into()])),
    ("no-plugin", |_| cs::check_unusable_plugins()),
    ("c", |_| native::check_caller()),
    ("shader", |_| native::check_shader()),
    ("gltf", |_| gltf::check()),
    ("snippets", |_| snippets::check()),
    ("plugins", |_| package::check_abi().and_then(|()| package::draw_with_shipped_plugin())),
];

/// Runs the named steps, or all. A failure does not stop the later ones.
///
/// The last line counts the Rust and C# tests. A step that fails with no failed test counts as one.
pub fn run(wanted: &[String]) -> Result<()> {
    let names: Vec<_> = STEPS.iter().map(|(name, _)| *name).collect();
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "the steps are: {}", names.join(", "));
    let mut failed = Vec::new();
    let mut tally = Tally::default();
    for (name, step) in STEPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|want| want == name)) {
        println!("== {name}");
        let start = Instant::now();
        let earlier_failures = tally.failed;
        match step(&mut tally) {
            Ok(()) => println!("== {name}: ok in {:.0?}", start.elapsed()),
            Err(error) => {
                println!("== {name}: FAILED: {error:#}");
                failed.push(*name);
                tally.failed = tally.failed.max(earlier_failures + 1);
            }
        }
    }
    if !failed.is_empty() {
        // An error would be printed after the counts, which must come last.
        println!("failed steps: {}\n{tally}", failed.join(", "));
        std::process::exit(1);
    }
    println!("every step passed\n{tally}");
    Ok(())
}
