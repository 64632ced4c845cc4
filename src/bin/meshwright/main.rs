//! Previews and bakes meshes without Unity.

mod args;
mod channels;
mod choices;
mod commands;
mod degrees;
mod demo;
mod gltf;
mod ground;
mod input;
mod model;
mod opening;
mod preview;
mod settings;

use args::{Arguments, Command};
use clap::Parser;
use commands::lines::LineShape;
use input::File;
use model::Model;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run(Arguments::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> Result {
    let (model, output) = match command {
        Command::Demo { folder } => return write_demo(&folder),
        Command::Info { file, options } => {
            let description = read(&file, |file| commands::info::describe(file, &options))?;
            return Ok(writeln!(std::io::stdout(), "{description}")?);
        }
        Command::Radar { options, output } => (commands::radar::build(&options)?, output),
        Command::Stroke { file, mut options, output } => {
            let build = |file: &File| {
                let set = options.input.read(file)?;
                degrees::suit_size(&set, &mut options.width, None, &output.path)?;
                commands::stroke::build(&set, &options)
            };
            (read(&file, build)?, output)
        }
        Command::Regions { file, options, output } => {
            (read(&file, |file| commands::regions::build(file, &options))?, output)
        }
        Command::Path { file, mut options, output } => {
            let build = |file: &File| {
                let set = options.input.read(file)?;
                degrees::suit_size(&set, &mut options.width, Some(&mut options.height), &output.path)?;
                Ok(degrees::suit_view(&set, commands::path::build(&set, &options)?))
            };
            (read(&file, build)?, output)
        }
        Command::Trace { field, options, output } => {
            (read(&field, |file| commands::trace::build(file, &options))?, output)
        }
        Command::Lines { file, mut options, output } => {
            let build = |file: &File| {
                let set = options.input.read(file)?;
                if !matches!(options.style, LineShape::Tubes) {
                    return commands::lines::build(&set, &options);
                }
                degrees::suit_size(&set, &mut options.width, None, &output.path)?;
                Ok(degrees::suit_view(&set, commands::lines::build(&set, &options)?))
            };
            (read(&file, build)?, output)
        }
    };
    save(&model, &output.path)?;
    Ok(writeln!(std::io::stdout(), "{model}")?)
}

fn write_demo(folder: &Path) -> Result {
    std::fs::create_dir_all(folder).map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
    for (name, model) in demo::models()? {
        save(&model, &folder.join(name).with_extension("png"))?;
        save(&model, &folder.join(name).with_extension("glb"))?;
        writeln!(std::io::stdout(), "{name}: {model}")?;
    }
    Ok(())
}

fn read<T>(path: &Path, build: impl FnOnce(&File) -> Result<T>) -> Result<T> {
    let file = File::open(path)?;
    Ok(build(&file).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Writes beside the target and then renames, so that a failure leaves an existing file whole.
fn save(model: &Model, path: &Path) -> Result {
    let write = || -> Result {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(path))?;
        let mut out = std::io::BufWriter::new(file.as_file_mut());
        if args::has_extension(path, "png") {
            preview::Picture::of(&model.mesh, model.view).write_png(&mut out)?;
        } else {
            gltf::write(model, &mut out)?;
        }
        out.into_inner().map_err(std::io::IntoInnerError::into_error)?;
        Ok(file.persist(path).map(drop)?)
    };
    Ok(write().map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}
