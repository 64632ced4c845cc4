//! Installs the tools that the checks need into `.tools`, once.

use crate::shell;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// The version of the .NET SDK, which holds the C# compiler, the analysers and the formatter.
pub const DOTNET_SDK: &str = "8.0.408";
const MONO: &str = "6.12.0.199";

/// The folder of one tool, created if need be.
pub fn folder(name: &str) -> Result<PathBuf> {
    let tools = shell::root().join(".tools");
    fs::create_dir_all(&tools)?;
    Ok(tools.canonicalize()?.join(name))
}

/// Installs conda-forge packages into `.tools/NAME` unless that has been done, and returns the prefix.
pub fn conda(name: &str, packages: &[&str]) -> Result<PathBuf> {
    let prefix = folder(name)?;
    let records = shell::files(&prefix.join("conda-meta"), "json")?;
    let is_installed = |package: &&str| {
        let start = format!("{}-", package.replace('=', "-"));
        records.iter().filter_map(|path| path.file_name()?.to_str()).any(|record| record.starts_with(&start))
    };
    if !packages.iter().all(is_installed) {
        let packages_text = packages.join(" ");
        let client = ["micromamba", "mamba", "conda"].into_iter().find_map(shell::which).with_context(|| {
            format!(
                "{packages_text} must come from conda-forge: put micromamba, mamba or conda on PATH and run this again"
            )
        })?;
        eprintln!("installing {packages_text} into .tools/{name}");
        let create = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"];
        shell::run(Command::new(client).args(create).arg(&prefix).args(packages))?;
    }
    Ok(prefix)
}

/// The conda prefix that holds the .NET SDK and Mono.
pub fn csharp() -> Result<PathBuf> {
    conda("cs", &[&format!("dotnet-sdk={DOTNET_SDK}"), &format!("mono={MONO}")])
}

/// `nunit.framework.dll`: the file named by `MESHWRIGHT_NUNIT`, or else Debian's NUnit 2.6.
pub fn nunit() -> Result<PathBuf> {
    if let Some(path) = env::var_os("MESHWRIGHT_NUNIT") {
        return Ok(path.into());
    }
    let folder = folder("nunit")?;
    let library = folder.join("usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll");
    if !library.exists() {
        let apt = shell::which("apt-get")
            .context("NUnit comes from apt: without it, set MESHWRIGHT_NUNIT to a nunit.framework.dll")?;
        eprintln!("installing NUnit into .tools/nunit");
        // Package lists of its own let this work without root.
        let lists = folder.join("lists");
        fs::create_dir_all(lists.join("partial"))?;
        for action in ["update", "download libnunit-framework2.6.3-cil"] {
            let mut command = Command::new(&apt);
            command.current_dir(&folder).args(["-qq", "-o", "Debug::NoLocking=1"]);
            command.args(["-o", "Dir::Cache::pkgcache=", "-o", "Dir::Cache::srcpkgcache=", "-o"]);
            shell::run(command.arg(format!("Dir::State::Lists={}", lists.display())).args(action.split(' ')))?;
        }
        fs::remove_dir_all(lists)?;
        let archive = shell::files(&folder, "deb")?.pop().context("apt-get downloaded nothing")?;
        shell::run(Command::new("dpkg").arg("-x").arg(archive).arg(&folder))?;
    }
    Ok(library)
}
