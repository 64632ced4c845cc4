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

/// A program from `PATH`, or else from the conda-forge package that has it.
pub fn program(name: &str, package: &str) -> Result<PathBuf> {
    shell::which(name).map_or_else(|| Ok(conda(package, &[package])?.join("bin").join(name)), Ok)
}

/// Installs the Debian packages that are missing, which takes root.
pub fn apt(packages: &[&str]) -> Result<()> {
    let is_installed = |package: &&str| {
        Command::new("dpkg-query")
            .args(["-W", "-f=${db:Status-Status}", package])
            .output()
            .is_ok_and(|found| found.stdout == b"installed")
    };
    if packages.iter().all(is_installed) {
        return Ok(());
    }
    let run = |action: &[&str]| {
        shell::output(Command::new("apt-get").env("DEBIAN_FRONTEND", "noninteractive").arg("-qq").args(action))
    };
    let installed = run(&["update"]).and_then(|_| run(&[&["install", "--no-install-recommends"], packages].concat()));
    installed.map(drop).with_context(|| format!("run `sudo apt-get install {}` and try again", packages.join(" ")))
}

/// The oldest Rust that the project supports, with what cross builds need.
pub fn cross_rust() -> Result<PathBuf> {
    let packages = ["rust", "rust-src", "rust-std-aarch64-apple-ios", "rust-std-wasm32-unknown-emscripten"]
        .map(|name| format!("{name}=1.93.1"));
    conda("cross", &packages.each_ref().map(String::as_str))
}

/// One of LLVM's tools that Rust does not bring.
pub fn llvm(tool: &str) -> Result<Command> {
    Ok(Command::new(conda("llvm", &["llvm-tools"])?.join(format!("bin/llvm-{tool}"))))
}

/// A WebAssembly linker older than that of any Emscripten in Unity 2021.3.
pub fn old_wasm_linker() -> Result<Command> {
    Ok(Command::new(conda("old-lld", &["lld=12.0.1"])?.join("bin/wasm-ld")))
}

/// Debian's Emscripten, whose libraries for threads come ready built.
pub fn debian_emscripten() -> Command {
    let mut emcc = Command::new("/usr/bin/emcc");
    // A node that is not Debian's own does not look here for the modules that it needs.
    emcc.env("NODE_PATH", "/usr/share/nodejs");
    emcc
}

/// Each Emscripten that can be installed and run, with its version.
pub fn emscriptens() -> Result<Vec<(&'static str, Command)>> {
    let mut all = vec![("3.1.6", debian_emscripten())];
    for version in ["3.1.58", "4.0.9"] {
        let bin = conda(&format!("emscripten-{version}"), &[&format!("emscripten={version}")])?.join("bin");
        let (mut emcc, others) = (Command::new(bin.join("emcc")), env::var_os("PATH").unwrap_or_default());
        emcc.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&others)))?);
        all.push((version, emcc));
    }
    Ok(all)
}

/// zig, which links for other systems, and cargo-zigbuild.
pub struct Zig {
    /// The folder of `zig` and its libraries.
    pub folder: PathBuf,
    /// The folder of `cargo-zigbuild`.
    pub scripts: PathBuf,
}

impl Zig {
    pub fn command(&self) -> Command {
        Command::new(self.folder.join("zig"))
    }
}

pub fn zig() -> Result<Zig> {
    let environment = folder("zig")?;
    let scripts = environment.join("bin");
    if !scripts.join("cargo-zigbuild").exists() {
        shell::run(Command::new(program("python3", "python")?).args(["-m", "venv"]).arg(&environment))?;
        shell::run(Command::new(scripts.join("pip")).args([
            "install",
            "--quiet",
            "ziglang==0.15.2",
            "cargo-zigbuild==0.24.0",
        ]))?;
    }
    let found =
        shell::output(Command::new(scripts.join("python")).args(["-c", "import ziglang; print(ziglang.__path__[0])"]))?;
    Ok(Zig { folder: found.trim().into(), scripts })
}
