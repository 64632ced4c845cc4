//! Paths, files and child processes.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

/// The repository's root.
pub fn root() -> PathBuf {
    // `cargo run` sets the variable, which stays right when a built xtask is reused in another checkout.
    let xtask = env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.parent().expect("xtask lies inside the repository").to_owned()
}

/// Cargo's output folder.
pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Cargo with the given space-separated arguments, in the repository's root.
pub fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(args.split_whitespace()).current_dir(root());
    command
}

/// Builds the plugin for this machine with a cargo profile (`dev` or `release`) and returns its path.
pub fn build_plugin(profile: &str) -> Result<PathBuf> {
    run(cargo("build --quiet --lib --profile").arg(profile))?;
    let folder = if profile == "dev" { "debug" } else { profile };
    Ok(target().join(folder).join(format!("{}meshwright{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX)))
}

/// Runs a command and fails unless it succeeds.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs a command and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start {}", name(command)))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{} failed ({})\n{text}", name(command), output.status);
    Ok(text)
}

fn name(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(1));
    let words: Vec<_> = words.map(|word| Path::new(word).file_name().unwrap_or(word).to_string_lossy()).collect();
    format!("`{}`", words.join(" "))
}

/// Finds a program on `PATH`.
pub fn which(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// Reads a text file, naming it in the error.
pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Writes a file and the folders above it.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let folder = path.parent().context("a file needs a folder")?;
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, contents));
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Every file and folder below `folder` but the hidden ones, sorted. A missing folder holds nothing.
pub fn walk(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if !entry.file_name().to_string_lossy().starts_with('.') {
                found.extend(walk(&entry.path())?);
                found.push(entry.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

/// The files below `folder` with the given extension, sorted.
pub fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    Ok(walk(folder)?.into_iter().filter(|path| path.extension().is_some_and(|found| found == extension)).collect())
}

/// An empty folder under Cargo's output folder.
pub fn fresh_folder(name: &str) -> Result<PathBuf> {
    let folder = target().join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Copies every file below one folder to another.
pub fn copy_tree(from: &Path, to: &Path) -> Result<()> {
    walk(from)?
        .iter()
        .filter(|path| path.is_file())
        .try_for_each(|file| write(&to.join(file.strip_prefix(from)?), fs::read(file)?))
}
