//! The checks of the C# code: tests, lints, and compiling as each kind of Unity build does.

use crate::csharp::{self, Build, NEWEST_UNITY, OLDEST_UNITY, Program, Runtime};
use crate::shell;
use anyhow::Result;
use std::path::PathBuf;

/// Runs the C# tests on Mono, or with `--dotnet` on .NET 8. The other arguments go to the runner.
pub fn run(args: &[String]) -> Result<()> {
    shell::run(&mut command(args)?)
}

/// Compiles the C# tests, and returns the command that [`run`] runs.
pub fn command(args: &[String]) -> Result<std::process::Command> {
    let (dotnet, args): (Vec<_>, Vec<_>) = args.iter().partition(|arg| *arg == "--dotnet");
    let runtime = if dotnet.is_empty() { Runtime::Mono } else { Runtime::Dotnet };
    let mut command = test_runner(&Build::editor("test"))?.command(runtime)?;
    command.env("MONO_ENV_OPTIONS", "--debug").args(args);
    Ok(command)
}

/// The program that runs the package's tests and those in `tests/headless`, on this machine's debug plugin.
pub fn test_runner(build: &Build) -> Result<Program> {
    build.program(runner_sources()?, &shell::build_plugin("dev")?)
}

/// The runner's own source files, and the tests that need the stand-in.
pub fn runner_sources() -> Result<Vec<PathBuf>> {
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
    for sources in [runner_sources()?, crate::bench::sources()?] {
        let mut program = build.compilation("Meshwright.Headless", sources, &build.compile()?);
        program.is_program = true;
        program.run()?;
    }
    Ok(())
}

/// Compiles the package as editor and player at both ends of the supported range, and for unusual players.
pub fn compile_every_configuration() -> Result<()> {
    let mut builds = Vec::new();
    for unity in [OLDEST_UNITY, NEWEST_UNITY] {
        builds.push(Build { unity, ..Build::editor(&format!("editor-{unity}")) });
        builds.push(Build { unity, tests: true, ..Build::player(&format!("player-{unity}")) });
    }
    builds.push(Build { platform: "UNITY_IOS", ..Build::player("player-ios") });
    builds.push(Build { platform: "UNITY_WEBGL", ..Build::player("player-webgl") });
    builds.push(Build { platform: "UNITY_TVOS", ..Build::player("player-without-plugin") });
    builds.push(Build { optional_packages: false, samples: false, ..Build::editor("editor-without-options") });
    for build in builds {
        println!("compiled {} assemblies into {}", build.compile()?.len(), build.out.display());
    }
    Ok(())
}

/// Runs the components beside no plugin, and beside one of another version.
pub fn check_unusable_plugins() -> Result<()> {
    let program = test_runner(&Build::editor("test"))?;
    let plugin = program.exe.with_file_name("libmeshwright.so");
    let run = |problem: &str| {
        let mut mono = program.command(Runtime::Mono)?;
        // Cargo puts its own output folder on this path.
        shell::run(
            mono.env_remove("LD_LIBRARY_PATH").env("MESHWRIGHT_EXPECTED_PROBLEM", problem).arg("WithoutAUsablePlugin"),
        )
    };
    std::fs::remove_file(&plugin)?;
    run("missing")?;
    shell::write(&plugin.with_extension("c"), "unsigned mw_abi_version(void) { return 0; }")?;
    shell::run(std::process::Command::new("cc").arg("-shared").arg(plugin.with_extension("c")).arg("-o").arg(&plugin))?;
    run("Restart the editor")
}
