//! Runs one C program on each committed plugin that this machine can emulate, and compares the hashes that it prints.

use super::cross::Builder;
use super::platforms::PLATFORMS;
use crate::{native, shell, tools};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

/// Android's C library calls `errno` this, and glibc does not.
const ANDROID_SHIM: &str = "extern int *__errno_location(void); int *__errno(void) { return __errno_location(); }";
/// Another Rust library, which brings its own copy of the standard library.
const NEIGHBOR: &str =
    "#[unsafe(no_mangle)] extern \"C\" fn neighbor() -> usize { format!(\"{:?}\", std::env::args()).len() }";

pub fn run() -> Result<()> {
    tools::apt(&[
        "wine",
        "wine64",
        "qemu-user",
        "libc6-arm64-cross",
        "libgcc-s1-arm64-cross",
        "libc6-armel-cross",
        "libgcc-s1-armel-cross",
        "emscripten",
    ])?;
    let expected = native::scene_hashes()?;
    for platform in PLATFORMS {
        // wine links its folder to the root, which a tool that walks the project would follow.
        let outside = tempfile::tempdir()?;
        let (folder, plugin) = (outside.path(), platform.path());
        shell::copy_tree(plugin.parent().unwrap_or(&plugin), folder)?;
        for (how, mut command) in runs(platform.target, folder)? {
            let hashes = shell::output(command.current_dir(folder))?.replace('\r', "");
            ensure!(hashes == expected, "{} {how} gives\n{hashes}and not\n{expected}", platform.file);
            println!("{} gives the same hashes {how}", platform.file);
        }
    }
    Ok(())
}

fn runs(target: &str, folder: &Path) -> Result<Vec<(String, Command)>> {
    let zig = |arguments: &str| shell::run(tools::zig()?.command().current_dir(folder).args(arguments.split(' ')));
    shell::write(&folder.join("scenes.c"), shell::read(&shell::root().join("tests/c/scenes.c"))?)?;
    shell::write(&folder.join("meshwright.h"), shell::read(&shell::root().join("include/meshwright.h"))?)?;
    let command = |how: &str, line: &str| {
        let mut command = Command::new("env");
        command.args(line.split(' '));
        (how.to_owned(), command)
    };
    let android = |zig_target: &str, emulator: &str| {
        shell::write(&folder.join("shim.c"), ANDROID_SHIM)?;
        zig(&format!("cc -target {zig_target} -O1 -ffp-contract=off -I. scenes.c libmeshwright.so -o scenes"))?;
        ["c", "m", "dl"]
            .iter()
            .try_for_each(|name| zig(&format!("cc -target {zig_target} -shared shim.c -o lib{name}.so")))?;
        Ok(vec![command(
            "under qemu, on glibc",
            &format!("{emulator} -E LD_LIBRARY_PATH=. -E LD_PRELOAD=libm.so.6 ./scenes"),
        )])
    };
    match target {
        "x86_64-unknown-linux-gnu" => {
            zig("cc -target x86_64-linux-gnu.2.17 -O1 -ffp-contract=off -I. scenes.c libmeshwright.so -o scenes")?;
            Ok(vec![
                command("natively", "LD_LIBRARY_PATH=. ./scenes"),
                command("without AVX2", "qemu-x86_64 -cpu core2duo -E LD_LIBRARY_PATH=. ./scenes"),
            ])
        }
        "x86_64-pc-windows-gnu" => {
            zig("cc -target x86_64-windows-gnu -O1 -ffp-contract=off -I. scenes.c meshwright.dll -o scenes.exe")?;
            let mut wine = command("under wine", "WINEDEBUG=-all wine scenes.exe");
            wine.1.env("WINEPREFIX", folder.join("wine"));
            Ok(vec![wine])
        }
        "aarch64-linux-android" => android("aarch64-linux-gnu", "qemu-aarch64 -L /usr/aarch64-linux-gnu"),
        "armv7-linux-androideabi" => android("arm-linux-gnueabi", "qemu-arm -L /usr/arm-linux-gnueabi"),
        "x86_64-linux-android" => android("x86_64-linux-gnu", "qemu-x86_64"),
        "aarch64-apple-ios" => {
            build_neighbor(target, folder)?;
            let mut link = Command::new(tools::cross_rust()?.join("lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld"));
            link.args(
                "-flavor darwin -arch arm64 -platform_version ios 13.0 13.0 -dylib -u _mw_radar_build -u _neighbor"
                    .split(' '),
            );
            // zig lists only macOS's symbols, and those that the plugin imports are on iOS too.
            let system = shell::read(&Builder::new("")?.apple_sdk()?.join("usr/lib/libSystem.tbd"))?;
            shell::write(&folder.join("libSystem.tbd"), system.replace("-macos", "-ios"))?;
            link.args(["libmeshwright.a", "libneighbor.a", "libSystem.tbd", "-o", "both.dylib"]);
            shell::run(link.current_dir(folder))?;
            println!("iOS/libmeshwright.a links beside another Rust library");
            Ok(Vec::new())
        }
        "wasm32-unknown-emscripten" => {
            build_neighbor(target, folder)?;
            let link = "--no-entry --allow-undefined --whole-archive --export-all libmeshwright.a -o old.wasm";
            shell::run(tools::old_wasm_linker()?.args(link.split(' ')).current_dir(folder))?;
            println!("WebGL/libmeshwright.a links with LLVM 12");
            let mut runs = Vec::new();
            for (version, mut emcc) in tools::emscriptens()? {
                emcc.args("-O1 -ffp-contract=off -I. -sALLOW_MEMORY_GROWTH -sEXPORTED_FUNCTIONS=_main,_neighbor -fwasm-exceptions".split(' '));
                shell::run(
                    emcc.args(["scenes.c", "libmeshwright.a", "libneighbor.a", "-o", &format!("{version}.js")])
                        .current_dir(folder),
                )?;
                runs.push(command(
                    &format!("under node, linked by Emscripten {version} beside another Rust library"),
                    &format!("node --no-experimental-fetch {version}.js"),
                ));
            }
            Ok(runs)
        }
        _ => Ok(Vec::new()),
    }
}

fn build_neighbor(target: &str, folder: &Path) -> Result<()> {
    shell::write(&folder.join("neighbor.rs"), NEIGHBOR)?;
    let mut rustc = Command::new(tools::cross_rust()?.join("bin/rustc"));
    rustc.args([
        "--crate-type=staticlib",
        "-Copt-level=s",
        "-Clto",
        "-Cstrip=debuginfo",
        "--target",
        target,
        "neighbor.rs",
    ]);
    shell::run(rustc.env_remove("LD_LIBRARY_PATH").current_dir(folder))
}
