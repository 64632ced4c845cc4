//! The checks of the C# code: tests, lints, and compiling as each kind of Unity build does.

use crate::csharp::{self, Build, NEWEST_UNITY, OLDEST_UNITY, Program, Runtime};
use crate::shell;
use anyhow::Result;
use std::path::PathBuf;

/// Runs the C# tests on Mono, or with `--dotnet` on .NET 8. The other arguments go to the runner.
pub fn run(args: &[String]) -> Result<()> {
    let (dotnet, args): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == "--dotnet");
    let runtime = if dotnet.is_empty() { Runtime::Mono } else { Runtime::Dotnet };
    shell::run(test_runner(&Build::editor("test"))?.command(runtime)?.env("MONO_ENV_OPTIONS", "--debug").args(args))
}

/// The program that runs the package's tests and those in `tests/headless`, on this machine's debug plugin.
pub fn test_runner(build: &Build) -> Result<Program> {
    build.program(runner_sources()?, &shell::build_plugin("dev")?)
}

fn runner_sources() -> Result<Vec<PathBuf>> {
    let headless = shell::root().join("tests/headless");
    Ok([shell::files(&headless.join("Runner"), "cs")?, shell::files(&headless.join("Tests"), "cs")?].concat())
}

/// Checks or mends the format, then runs the analysers.
pub fn lint(fix: bool) -> Result<()> {
    let mut format = csharp::dotnet()?;
    format.current_dir(shell::root()).args(["format", "whitespace", ".", "--folder"]);
    format.args(["--include", "unity/", "tests/", "benches/", "--exclude", "unity/Runtime/Native/NativeMethods.g.cs"]);
    shell::run(format.args((!fix).then_some("--verify-no-changes")))?;
    let build = Build { analyse: true, ..Build::editor("lint") };
    let mut runner = build.compilation("Meshwright.Headless", runner_sources()?, &build.compile()?);
    runner.is_program = true;
    runner.run().map(drop)
}

/// Compiles the package as editor and player at both ends of the supported range, and for unusual players.
pub fn compile_every_configuration() -> Result<()> {
    let mut builds = Vec::new();
    for unity in [OLDEST_UNITY, NEWEST_UNITY] {
        builds.push(Build { unity, ..Build::editor(&format!("editor-{unity}")) });
        builds.push(Build { unity, tests: true, ..Build::player(&format!("player-{unity}")) });
    }
    builds.push(Build { platform: "UNITY_IOS", ..Build::player("player-ios") });
    builds.push(Build { platform: "UNITY_TVOS", ..Build::player("player-without-plugin") });
    builds.push(Build { optional_packages: false, samples: false, ..Build::editor("editor-without-options") });
    for build in builds {
        println!("compiled {} assemblies into {}", build.compile()?.len(), build.out.display());
    }
    Ok(())
}
