//! Compiles the Unity package against the stand-in engine, as Unity would, and runs programs that use it.

mod asmdef;
mod compiler;

pub use compiler::dotnet;

use crate::{shell, tools};
use anyhow::{Context, Result};
use asmdef::Asmdef;
use compiler::Compilation;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The Unity releases, oldest first, whose `UNITY_x_y_OR_NEWER` symbols a build can define.
const RELEASES: &[&str] = &[
    "2021_1", "2021_2", "2021_3", "2022_1", "2022_2", "2022_3", "2023_1", "2023_2", "6000_0", "6000_1", "6000_2",
    "6000_3", "6000_4", "6000_5", "6000_6",
];
/// The oldest release that the package supports.
pub const OLDEST_UNITY: &str = "2021_3";
/// The newest release that the package supports.
pub const NEWEST_UNITY: &str = "6000_6";

/// The name of every program. The stand-in and the package show it their internals.
const PROGRAM: &str = "Meshwright.Headless";

/// How to compile the package.
#[derive(Clone)]
pub struct Build {
    /// Where the assemblies go. Those that are up to date there are kept.
    pub out: PathBuf,
    /// The package's folder.
    pub package: PathBuf,
    /// The Unity release, as `2021_3`.
    pub unity: &'static str,
    /// Whether to compile as the editor does, with `UNITY_EDITOR` and the editor assemblies.
    pub editor: bool,
    /// The platform's symbol, as `UNITY_IOS`.
    pub platform: &'static str,
    /// Whether the optional packages and modules that the asmdefs look for are installed.
    pub optional_packages: bool,
    /// Whether to compile the package's tests.
    pub tests: bool,
    /// Whether to compile the package's samples.
    pub samples: bool,
    /// Whether to optimise.
    pub optimize: bool,
    /// Whether to run the .NET analysers.
    pub analyse: bool,
}

impl Build {
    /// An optimised Linux player of this repository's package and its samples, in `target/cs/NAME`.
    pub fn player(name: &str) -> Self {
        Self {
            out: shell::target().join("cs").join(name),
            package: shell::root().join("unity"),
            unity: OLDEST_UNITY,
            editor: false,
            platform: "UNITY_STANDALONE_LINUX",
            optional_packages: true,
            tests: false,
            samples: true,
            optimize: true,
            analyse: false,
        }
    }

    /// The editor's build, with the tests.
    pub fn editor(name: &str) -> Self {
        Self { editor: true, tests: true, optimize: false, ..Self::player(name) }
    }

    /// Compiles the stand-in and the package, and returns every assembly.
    pub fn compile(&self) -> Result<Vec<PathBuf>> {
        fs::create_dir_all(&self.out)?;
        let mut engine = Vec::new();
        for (name, folder) in [("UnityEngine", "Engine"), ("UnityEditor", "Editor")] {
            if self.editor || folder == "Engine" {
                let sources = shell::files(&shell::root().join("tests/headless").join(folder), "cs")?;
                // The stand-in has Unity's names and shapes, which the analysers would have us change.
                engine.push(Compilation { analyse: false, ..self.compilation(name, sources, &engine) }.run()?);
            }
        }
        if self.tests {
            engine.push(self.copy_in(&tools::nunit()?)?);
        }
        let mut assemblies = engine.clone();
        for asmdef in Asmdef::in_build_order(&self.package)?.into_iter().filter(|asmdef| self.includes(asmdef)) {
            let mut references = engine.clone();
            let is_referenced =
                |path: &&PathBuf| asmdef.references.iter().any(|name| path.ends_with(format!("{name}.dll")));
            references.extend(assemblies.iter().filter(is_referenced).cloned());
            references.retain(|path| asmdef.is_test() || !path.ends_with("nunit.framework.dll"));
            let mut compilation = self.compilation(&asmdef.name, asmdef.sources.clone(), &references);
            compilation.allow_unsafe = asmdef.allow_unsafe_code;
            if self.optional_packages {
                compilation.defines.extend(asmdef.version_defines.iter().map(|entry| entry.define.clone()));
            }
            assemblies.push(compilation.run()?);
        }
        Ok(assemblies)
    }

    /// Compiles the package, then `sources` (one of which holds `Main`) into a program beside a copy of `plugin`.
    pub fn program(&self, sources: Vec<PathBuf>, plugin: &Path) -> Result<Program> {
        let assemblies = self.compile()?;
        let exe = Compilation { is_program: true, ..self.compilation(PROGRAM, sources, &assemblies) }.run()?;
        let config =
            r#"{"runtimeOptions":{"tfm":"net8.0","framework":{"name":"Microsoft.NETCore.App","version":"8.0.0"}}}"#;
        shell::write(&exe.with_extension("runtimeconfig.json"), config)?;
        self.copy_in(plugin)?;
        Ok(Program { exe, package: self.package.clone() })
    }

    /// A library with this build's settings.
    pub fn compilation(&self, name: &str, sources: Vec<PathBuf>, references: &[PathBuf]) -> Compilation {
        let reached = RELEASES.iter().position(|release| *release == self.unity).map_or(0, |index| index + 1);
        let mut defines: Vec<_> =
            RELEASES[..reached].iter().map(|release| format!("UNITY_{release}_OR_NEWER")).collect();
        defines.push(self.platform.into());
        if self.editor {
            defines.extend(["UNITY_EDITOR", "UNITY_EDITOR_LINUX", "ENABLE_UNITY_COLLECTIONS_CHECKS"].map(String::from));
        }
        Compilation {
            stem: self.out.join(name),
            sources,
            references: references.to_vec(),
            defines,
            is_program: false,
            allow_unsafe: true,
            optimize: self.optimize,
            analyse: self.analyse,
        }
    }

    fn includes(&self, asmdef: &Asmdef) -> bool {
        (self.editor || !asmdef.is_editor_only())
            && (self.tests || !asmdef.is_test())
            && (self.samples || !asmdef.is_sample)
            && !asmdef.sources.is_empty()
    }

    fn copy_in(&self, file: &Path) -> Result<PathBuf> {
        let copy = self.out.join(file.file_name().context("not a file")?);
        fs::copy(file, &copy).with_context(|| format!("cannot copy {}", file.display()))?;
        Ok(copy)
    }
}

/// What runs a program.
#[derive(Clone, Copy)]
pub enum Runtime {
    /// Mono 6.12 with the collector and the settings that are nearest to Unity's.
    Mono,
    /// .NET 8.
    Dotnet,
}

/// A compiled program.
pub struct Program {
    /// The assembly that holds `Main`.
    pub exe: PathBuf,
    package: PathBuf,
}

impl Program {
    /// The command that runs the program, in the repository's root. Add its arguments.
    pub fn command(&self, runtime: Runtime) -> Result<Command> {
        let mut command = match runtime {
            Runtime::Mono => {
                let mut mono = Command::new(tools::csharp()?.join("bin/mono-boehm"));
                mono.env("MONO_THREADS_SUSPEND", "preemptive").arg("-O=-float32");
                mono
            }
            Runtime::Dotnet => dotnet()?,
        };
        command.arg(&self.exe).env("MESHWRIGHT_PACKAGE", &self.package).current_dir(shell::root());
        Ok(command)
    }
}
