//! The project's tasks: `cargo xtask TASK`.

mod bench;
mod bindings;
mod cs;
mod csharp;
mod gltf;
mod imports;
mod manual;
mod meta;
mod native;
mod package;
mod pictures;
mod shell;
mod snippets;
mod tally;
mod test;
mod tools;

use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask TASK

  test [STEP...]     run every check, or only the named steps
  cs [FILTER...]     compile the Unity package and run the C# tests whose names hold a filter
  lint-cs [--fix]    check the format of the C# code and run the .NET analysers
  bindings           rewrite the C header and the P/Invoke layer
  manual             rewrite the Unity package's copy of the manual and the changelog
  meta               write the .meta files that the Unity package lacks, and delete orphans
  bench [CASE...]    measure Meshwright against its rivals; --json FILE saves it; --features times every feature;
                     --options lists the costly options, and --commands times the command line;
                     --build only builds, and --no-build then only runs
  package            build this machine's plugin into an installable tarball; --all rebuilds every platform's;
                     --check audits and runs the committed plugins, and installs the project afresh;
                     either takes names of platforms, such as webgl-threads, to do only those
  pictures           draw the pictures in docs/images";

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let (task, args) = args.split_first().map_or(("", &[][..]), |(task, args)| (task.as_str(), args));
    let result = match task {
        "test" => test::run(args),
        "cs" => cs::run(args),
        "lint-cs" => cs::lint(args.iter().any(|arg| arg == "--fix")),
        "bindings" => bindings::write(),
        "manual" => manual::write(&shell::root(), &shell::root().join("unity")),
        "meta" => meta::write_missing(),
        "bench" => bench::run(args),
        "package" => package::run(args),
        "pictures" => pictures::run(),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
