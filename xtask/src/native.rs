//! The checks that C programs make: the header, memory errors, and the shader.

use crate::{shell, tools};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Compiles a C program strictly, against the header and this machine's plugin.
pub fn compile(source: &Path, libraries: &[&str]) -> Result<PathBuf> {
    let (plugin, program) =
        (shell::build_plugin("dev")?, shell::target().join("c").join(source.file_stem().unwrap_or_default()));
    std::fs::create_dir_all(shell::target().join("c"))?;
    link(source, &plugin, libraries, &program)?;
    Ok(program)
}

fn link(source: &Path, plugin: &Path, libraries: &[&str], program: &Path) -> Result<()> {
    let mut cc = Command::new("cc");
    cc.args("-std=c99 -O1 -ffp-contract=off -Wall -Wextra -pedantic -Werror -Iinclude".split(' '))
        .current_dir(shell::root());
    shell::run(cc.arg(source).arg(plugin).args(libraries).arg("-o").arg(program))
}

/// What the C caller prints on this machine's plugin.
pub fn scene_hashes() -> Result<String> {
    shell::output(&mut Command::new(compile(Path::new("tests/c/scenes.c"), &[])?))
}

/// Runs the C caller, and again under valgrind: on this machine's plugin, and on the shipped one.
pub fn check_caller() -> Result<()> {
    let hashes = scene_hashes()?;
    let checked = run_under_valgrind(&shell::target().join("c/scenes"))?;
    ensure!(checked == hashes, "the hashes differ under valgrind");
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        let program = shell::target().join("c/scenes-shipped");
        let plugins = shell::root().join("unity/Plugins/Linux");
        let search_path = format!("-Wl,-rpath,{}", plugins.display());
        link(Path::new("tests/c/scenes.c"), &plugins.join("libmeshwright.so"), &[&search_path], &program)?;
        run_under_valgrind(&program)?;
    }
    print!("{hashes}");
    Ok(())
}

/// Returns what a program prints, and fails on any memory error or leak.
fn run_under_valgrind(program: &Path) -> Result<String> {
    let mut valgrind = Command::new(tools::program("valgrind", "valgrind")?);
    valgrind.args(["--quiet", "--error-exitcode=1", "--leak-check=full", "--errors-for-leak-kinds=all"]);
    shell::output(valgrind.arg(program))
}

/// Compiles each variant of the shader, then draws with it on llvmpipe and measures the result.
pub fn check_shader() -> Result<()> {
    tools::apt(&["glslang-tools", "spirv-cross", "libosmesa6-dev"])?;
    let (folder, shaders) = (shell::fresh_folder("shader")?, shell::root().join("unity/Runtime/Shaders"));
    shell::copy_tree(&shaders, &folder)?;
    shell::copy_tree(&shell::root().join("tests/shader"), &folder)?;
    let source = shell::read(&shaders.join("VertexColor.shader"))?;
    let passes: Vec<_> = source.split("CGPROGRAM").skip(1).filter_map(|rest| rest.split("ENDCG").next()).collect();
    ensure!(passes.len() == 2, "the shader should have a pass for colour and one for shadows");
    shell::write(&folder.join("color.hlsl"), passes[0])?;
    shell::write(&folder.join("shadow.hlsl"), passes[1])?;
    let run = |line: String| shell::output(Command::new("env").args(line.split(' ')).current_dir(&folder)).map(drop);
    let variants = [
        ("color", "UNITY_STEREO_INSTANCING_ENABLED"),
        ("color", "UNITY_COLORSPACE_GAMMA"),
        ("color", "LINEAR"),
        ("color", "FOG_LINEAR"),
        ("shadow", "SHADOWS_DEPTH"),
        ("shadow", "UNITY_REVERSED_Z"),
    ];
    for (pass, variant) in variants {
        for (stage, entry) in [("vert", "Vertex"), ("frag", "Fragment")] {
            let options = "--hlsl-dx9-compatible --auto-map-bindings --auto-map-locations";
            run(format!(
                "glslangValidator -D -V -S {stage} -e {entry} -D{variant} {options} {pass}.hlsl -o {stage}.spv"
            ))?;
            run(format!(
                "spirv-cross {stage}.spv --version 450 --glsl-emit-ubo-as-plain-uniforms --output {variant}.{stage}"
            ))?;
        }
    }
    shell::run(Command::new(compile(Path::new("tests/shader/draw.c"), &["-lOSMesa", "-lm"])?).current_dir(&folder))
}
