//! `cargo xtask bench`: Meshwright against its rivals, and the time of every feature and option.
//!
//! Building leaves a plan in `target/bench`, so that the races can be run later, on an idle machine.

mod commands;
mod table;
mod targets;

use crate::csharp::{Build, Program, Runtime};
use crate::shell;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use table::Race;

/// One process that races one case. Each has its own, so that none inherits another's heap or registers.
#[derive(Deserialize, Serialize)]
struct Heat {
    case: String,
    program: String,
    args: Vec<String>,
    environment: BTreeMap<String, String>,
}

/// Takes `--build`, `--no-build`, `--json FILE`, `--features`, `--options` or `--commands`, and the cases to run: a
/// name, or a part of several.
pub fn run(args: &[String]) -> Result<()> {
    let mut names = Vec::new();
    let mut flags = Vec::new();
    let mut json = None;
    let mut args = args.iter().map(String::as_str);
    while let Some(arg) = args.next() {
        match arg {
            "--json" => json = Some(args.next().context("--json needs a file")?),
            "--commands" => return commands::run(),
            "--build" | "--no-build" | "--features" | "--options" => flags.push(arg),
            _ => names.push(arg),
        }
    }
    if let Some(table) = flags.iter().find(|flag| matches!(**flag, "--features" | "--options")) {
        return shell::run(build_csharp()?.command(Runtime::Mono)?.arg(table.trim_start_matches('-')).args(names));
    }
    let plan = shell::target().join("bench/plan.json");
    if !flags.contains(&"--no-build") {
        shell::write(&plan, serde_json::to_string_pretty(&build()?)?)?;
    }
    if flags.contains(&"--build") {
        return Ok(());
    }
    let heats: Vec<Heat> = serde_json::from_str(&shell::read(&plan).context("run `cargo xtask bench --build` first")?)?;
    let mut races = Vec::new();
    let mut failed = Vec::new();
    for heat in choose(&heats, &names)? {
        match heat.run() {
            Ok(results) => races.extend(results),
            Err(error) => failed.push(format!("{}: {error:#}", heat.case)),
        }
    }
    table::print(&mut races);
    if let Some(file) = json {
        shell::write(&Path::new(".").join(file), serde_json::to_string_pretty(&races)?)?;
    }
    ensure!(failed.is_empty(), "{}", failed.join("\n"));
    Ok(())
}

/// The C# benchmark's own source files.
pub fn sources() -> Result<Vec<PathBuf>> {
    shell::files(&shell::root().join("benches/cs"), "cs")
}

fn choose<'a>(heats: &'a [Heat], names: &[&str]) -> Result<Vec<&'a Heat>> {
    let is_a_case = |name: &str| heats.iter().any(|heat| heat.case == name);
    let matches = |heat: &Heat, name: &str| if is_a_case(name) { heat.case == name } else { heat.case.contains(name) };
    for name in names {
        ensure!(heats.iter().any(|heat| matches(heat, name)), "no case is named {name}");
    }
    Ok(heats.iter().filter(|heat| names.is_empty() || names.iter().any(|name| matches(heat, name))).collect())
}

/// Builds both programs, and asks each for its cases.
fn build() -> Result<Vec<Heat>> {
    let rivals = build_rivals()?;
    let program = build_csharp()?;
    let mut heats = Heat::list(Command::new(rivals))?;
    for (runtime, name) in [(Runtime::Mono, "mono"), (Runtime::Dotnet, "dotnet")] {
        let mut command = program.command(runtime)?;
        command.arg(name);
        heats.extend(Heat::list(command)?);
    }
    Ok(heats)
}

fn build_rivals() -> Result<String> {
    #[derive(Deserialize)]
    struct Message {
        executable: Option<String>,
    }
    let cargo = &mut shell::cargo("bench --quiet --bench rivals --no-run --message-format json-render-diagnostics");
    let messages: Vec<Message> = shell::output(cargo)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let is_rivals = |path: &String| Path::new(path).file_name().is_some_and(|name| text(name).starts_with("rivals"));
    messages.into_iter().filter_map(|message| message.executable).find(is_rivals).context("cargo built no benchmark")
}

fn build_csharp() -> Result<Program> {
    Build::player("bench").program(sources()?, &shell::build_plugin("release")?)
}

impl Heat {
    /// A heat for each case that a command lists.
    fn list(mut command: Command) -> Result<Vec<Self>> {
        let program = text(command.get_program());
        let args: Vec<String> = command.get_args().map(text).collect();
        let variables = command.get_envs().filter_map(|(name, value)| Some((text(name), text(value?))));
        let environment: BTreeMap<String, String> = variables.collect();
        let heat = |case: &str| Self {
            case: case.to_owned(),
            program: program.clone(),
            args: args.clone(),
            environment: environment.clone(),
        };
        let listing = shell::output(command.arg("--list"))?;
        // Mono can add a sentence of its own as it exits. A case's name is one word.
        Ok(listing.lines().filter(|line| !line.contains(' ')).map(heat).collect())
    }

    fn run(&self) -> Result<Vec<Race>> {
        let mut command = Command::new(&self.program);
        command.args(&self.args).arg(&self.case).envs(&self.environment).current_dir(shell::root());
        // Mono can add a remark of its own as it exits.
        let output = shell::output(&mut command)?;
        Ok(output.lines().filter(|line| line.starts_with('{')).map(serde_json::from_str).collect::<Result<_, _>>()?)
    }
}

fn text(word: &OsStr) -> String {
    word.to_string_lossy().into_owned()
}
