//! Installs the project as a stranger would.

use crate::csharp::{Build, Runtime};
use crate::{cs, meta, shell};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// The tests that draw all four jobs.
const DRAWING_TESTS: [&str; 3] =
    ["ANewComponentShowsSomething", "AComponentRebuildsOnceAFrame", "SampleTests.TheProvince"];

/// Compiles the package from the unpacked tarball, and draws with the Linux plugin that it ships.
pub fn draw_with_shipped_plugin() -> Result<()> {
    let folder = shell::fresh_folder("unpacked")?;
    shell::run(Command::new("tar").arg("-xzf").arg(super::pack(None)?).arg("-C").arg(&folder))?;
    draw(&folder.join("package"))
}

fn draw(package: &Path) -> Result<()> {
    meta::check(package)?;
    let build = Build { package: package.into(), ..Build::editor("installed") };
    let program = build.program(cs::runner_sources()?, &package.join("Plugins/Linux/libmeshwright.so"))?;
    shell::run(program.command(Runtime::Mono)?.args(DRAWING_TESTS))
}

/// Tries what is committed: the git URL, the tarball, `cargo install --git` and a `cargo package` archive.
pub fn run() -> Result<()> {
    let (folder, url) = (tempfile::tempdir()?, format!("file://{}", shell::root().display()));
    let clone = folder.path().join("clone");
    shell::run(Command::new("git").args(["clone", "--quiet", &url]).arg(&clone))?;
    draw(&clone.join("unity"))?;
    draw_with_shipped_plugin()?;

    let target = shell::target().join("installed");
    shell::run(
        shell::cargo("package --quiet --no-verify --package meshwright")
            .current_dir(&clone)
            .env("CARGO_TARGET_DIR", &target),
    )?;
    let archive = shell::files(&target.join("package"), "crate")?.pop().context("cargo made no archive")?;
    shell::run(Command::new("tar").arg("-xzf").arg(&archive).arg("-C").arg(folder.path()))?;
    let unpacked = folder.path().join(archive.file_stem().unwrap_or_default());
    for (name, source) in
        [("git", vec!["--git", &url, "meshwright"]), ("archive", vec!["--path", &unpacked.to_string_lossy()])]
    {
        let root = folder.path().join(name);
        shell::run(
            shell::cargo("install --quiet --locked --root").arg(&root).args(source).env("CARGO_TARGET_DIR", &target),
        )?;
        shell::run(Command::new(root.join("bin/meshwright")).arg("demo").current_dir(&root))?;
        ensure!(shell::walk(&root.join("demo"))?.len() == 10, "the demo from the {name} lacks files");
    }
    Ok(())
}
