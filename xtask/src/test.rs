//! `cargo xtask test`: every check of the project.

use crate::{bindings, cs, gltf, meta, native, package, shell, snippets};
use anyhow::{Result, ensure};
use std::time::Instant;

type Step = (&'static str, fn() -> Result<()>);

const STEPS: &[Step] = &[
    ("rustfmt", || shell::run(&mut shell::cargo("fmt --all --check"))),
    ("clippy", || shell::run(&mut shell::cargo("clippy --quiet --workspace --all-targets -- -D warnings"))),
    ("rust", || shell::run(&mut shell::cargo("test --workspace --no-fail-fast"))),
    ("bindings", bindings::check),
    ("meta", || meta::check(&shell::root().join("unity"))),
    ("lint-cs", || cs::lint(false)),
    ("unity-versions", cs::compile_every_configuration),
    ("cs", || cs::run(&[])),
    ("no-plugin", cs::check_unusable_plugins),
    ("c", native::check_caller),
    ("shader", native::check_shader),
    ("gltf", gltf::check),
    ("snippets", snippets::check),
    ("plugins", || package::check_abi().and_then(|()| package::draw_with_shipped_plugin())),
];

/// Runs the named steps, or all. A failure does not stop the later ones.
pub fn run(wanted: &[String]) -> Result<()> {
    let names: Vec<_> = STEPS.iter().map(|(name, _)| *name).collect();
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "the steps are: {}", names.join(", "));
    let mut failed = Vec::new();
    for (name, step) in STEPS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|want| want == name)) {
        println!("== {name}");
        let start = Instant::now();
        match step() {
            Ok(()) => println!("== {name}: ok in {:.0?}", start.elapsed()),
            Err(error) => {
                println!("== {name}: FAILED: {error:#}");
                failed.push(*name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed steps: {}", failed.join(", "));
    println!("every step passed");
    Ok(())
}
