//! `cargo xtask package`: the plugins, and the Unity package that holds them.

mod audit;
mod cross;
mod foreign;
mod install;
mod notices;
mod platforms;

pub use audit::check_abi;
pub use install::draw_with_shipped_plugin;

use crate::{manual, meta, shell};
use anyhow::{Context, Result, bail};
use platforms::{PLATFORMS, Platform};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// With no argument, packs this machine's plugin. `--all` rebuilds the committed plugins and packs those.
/// `--check` audits them, runs those that can be run, and installs the project as a stranger would.
/// After either, names of platforms keep the work to those plugins.
pub fn run(args: &[String]) -> Result<()> {
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            let host = PLATFORMS.iter().find(|platform| platform.host == std::env::consts::OS);
            pack(Some((host.context("Unity has no editor for this system")?, &shell::build_plugin("release")?)))
                .map(drop)
        }
        ["--all"] => {
            rebuild(&platforms::named(&[])?)?;
            pack(None).map(drop)
        }
        ["--all", ref names @ ..] => rebuild(&platforms::named(names)?),
        ["--check", ref names @ ..] => {
            let chosen = platforms::named(names)?;
            audit::check_source(&chosen)?;
            foreign::run(&chosen)?;
            if names.is_empty() { install::run() } else { Ok(()) }
        }
        _ => bail!("package takes nothing, --all [PLATFORM...] or --check [PLATFORM...]"),
    }
}

/// Builds plugins, puts them in the package and audits them.
fn rebuild(chosen: &[&Platform]) -> Result<()> {
    let builder = cross::Builder::new(&audit::stamp()?)?;
    for platform in chosen {
        platform.place(&builder.build(platform)?, &shell::root().join("unity"))?;
    }
    notices::write()?;
    meta::write_missing()?;
    audit::check_source(chosen)
}

/// Makes the tarball. A plugin that is given takes the place of the committed one.
fn pack(plugin: Option<(&Platform, &Path)>) -> Result<PathBuf> {
    let (root, stage) = (shell::root(), shell::fresh_folder("package")?);
    shell::copy_tree(&root.join("unity"), &stage.join("package"))?;
    manual::write(&root, &stage.join("package"))?;
    if let Some((platform, file)) = plugin {
        platform.place(file, &stage.join("package"))?;
    }
    meta::check(&stage.join("package"))?;
    let manifest: serde_json::Value = serde_json::from_str(&shell::read(&root.join("unity/package.json"))?)?;
    let field = |name: &str| manifest[name].as_str().with_context(|| format!("package.json has no {name}"));
    let tarball = root.join(format!("dist/{}-{}.tgz", field("name")?, field("version")?));
    fs::create_dir_all(root.join("dist"))?;
    shell::run(Command::new("tar").arg("-czf").arg(&tarball).arg("-C").arg(&stage).arg("package"))?;
    println!("wrote {}", tarball.display());
    Ok(tarball)
}
