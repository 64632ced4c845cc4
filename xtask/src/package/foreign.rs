//! Runs one C program on each committed plugin that this machine can emulate, and compares the hashes that it prints.

use super::cross::Builder;
use super::platforms::Platform;
use crate::{native, shell, tools};
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

/// Android's C library calls `errno` this, and glibc does not.
const ANDROID_SHIM: &str = "extern int *__errno_location(void); int *__errno(void) { return __errno_location(); }";
/// Another Rust library, which brings its own copy of the standard library.
const NEIGHBOR: &str =
    "#[unsafe(no_mangle)] extern \"C\" fn neighbor() -> usize { format!(\"{:?}\", std::env::args()).len() }";

pub fn run(chosen: &[&Platform]) -> Result<()> {
    let expected = native::scene_hashes()?;
    for platform in chosen {
        tools::apt(emulators(platform))?;
        // wine links its folder to the root, which a tool that walks the project would follow.
        let outside = tempfile::tempdir()?;
        let (folder, plugin) = (outside.path(), platform.path());
        shell::copy_tree(plugin.parent().unwrap_or(&plugin), folder)?;
        for (how, mut command) in runs(platform, folder)? {
            let hashes = shell::output(command.current_dir(folder))?.replace('\r', "");
            ensure!(hashes == expected, "{} {how} gives\n{hashes}and not\n{expected}", platform.file);
            println!("{} gives the same hashes {how}", platform.file);
        }
    }
    Ok(())
}

/// The Debian packages that run a platform's code.
fn emulators(platform: &Platform) -> &'static [&'static str] {
    match platform.name {
        "linux" | "android-x64" => &["qemu-user"],
        "windows" => &["wine", "wine64"],
        "android-arm64" => &["qemu-user", "libc6-arm64-cross", "libgcc-s1-arm64-cross"],
        "android-armv7" => &["qemu-user", "libc6-armel-cross", "libgcc-s1-armel-cross"],
        "webgl" | "webgl-threads" => &["emscripten"],
        _ => &[],
    }
}

fn runs(platform: &Platform, folder: &Path) -> Result<Vec<(String, Command)>> {
    let target = platform.target;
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
            link_for_ios(folder, "arm64", "ios", "-u _neighbor libmeshwright.a libneighbor.a")?;
            println!("{} links beside another Rust library", platform.file);
            Ok(Vec::new())
        }
        "aarch64-apple-ios-sim" => {
            for processor in ["arm64", "x86_64"] {
                link_for_ios(folder, processor, "ios-simulator", platform.file_name())?;
                println!("{} links for {processor}", platform.file);
            }
            Ok(Vec::new())
        }
        "wasm32-unknown-emscripten" if platform.has_wasm_threads() => {
            let archive = platform.file_name();
            let link = "--no-entry --allow-undefined --whole-archive --shared-memory --max-memory=67108864 -o old.wasm";
            shell::run(tools::old_wasm_linker()?.args(link.split(' ')).arg(archive).current_dir(folder))?;
            println!("{} links with LLVM 12", platform.file);

            // The program runs on a thread other than the first.
            let options = "-O1 -ffp-contract=off -I. -pthread -sPROXY_TO_PTHREAD -sEXIT_RUNTIME -sINITIAL_MEMORY=256MB";
            let mut emcc = tools::debian_emscripten();
            shell::run(
                emcc.args(options.split(' ')).args(["scenes.c", archive, "-o", "threads.js"]).current_dir(folder),
            )?;
            Ok(vec![command("under node, on a worker thread", "node --no-experimental-fetch threads.js")])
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

/// Links archives as Xcode would for `system`, and fails on a missing symbol or on code for another system.
fn link_for_ios(folder: &Path, processor: &str, system: &str, inputs: &str) -> Result<()> {
    // zig lists only macOS's symbols, and those that the plugin imports are on iOS too.
    let symbols = shell::read(&Builder::new("")?.apple_sdk()?.join("usr/lib/libSystem.tbd"))?;
    shell::write(&folder.join("libSystem.tbd"), symbols.replace("-macos", &format!("-{system}")))?;
    let arguments = format!(
        "-flavor darwin -arch {processor} -platform_version {system} 14.0 14.0 -dylib -u _mw_radar_build {inputs} \
         libSystem.tbd -o linked.dylib"
    );
    let mut link = Command::new(tools::cross_rust()?.join("lib/rustlib/x86_64-unknown-linux-gnu/bin/rust-lld"));
    shell::run(link.args(arguments.split(' ')).current_dir(folder))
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
