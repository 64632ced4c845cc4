//! Builds every platform's plugin on Linux, with no vendor's SDK.

use super::platforms::Platform;
use crate::{shell, tools};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// x86-64 holds every kernel twice, for SSE2 and for AVX2, and WebAssembly's scalar kernels are as long. To fit, they go
/// without most of the copies that LLVM makes. Compiling for size instead makes the kernels several times as slow.
const FEWER_COPIES: [&str; 16] = [
    // Loops.
    "-force-vector-interleave=1",
    "-enable-epilogue-vectorization=false",
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-allow-peeling=false",
    "-unroll-max-upperbound=0",
    "-unswitch-threshold=0",
    // Inlining. What a kernel calls is always inlined. A lower hint leaves out `array::map`, which hot loops need.
    "-inline-threshold=40",
    "-inlinehint-threshold=160",
    "-inline-cold-callsite-threshold=0",
    // Branches.
    "-callsite-splitting-duplication-threshold=0",
    "-jump-threading-threshold=3",
    "-disable-early-taildup",
    "-tail-dup-placement=false",
    // Padding.
    "-max-bytes-for-alignment=4",
    "-align-all-functions=1",
];

pub struct Builder {
    rust: PathBuf,
    stamp: String,
    out: PathBuf,
}

impl Builder {
    pub fn new(stamp: &str) -> Result<Self> {
        Ok(Self { rust: tools::cross_rust()?, stamp: stamp.into(), out: shell::target().join("cross") })
    }

    /// Builds one plugin and returns its path.
    pub fn build(&self, platform: &Platform) -> Result<PathBuf> {
        let target = platform.target;
        let name = platform.file_name();
        println!("building {}", platform.file);
        let built = |target: &str| self.out.join(target).join("release").join(name);
        match target {
            "x86_64-unknown-linux-gnu" => {
                shell::run(&mut self.cargo("cargo-zigbuild", &format!("{target}.2.17"), "cdylib")?)?
            }
            "x86_64-pc-windows-gnu" => {
                // cargo-zigbuild drops rustc's list of exports, and without one the linker exports the runtime too.
                let (list, exports) = (self.out.join("exports.def"), Vec::from_iter(super::audit::declared_exports()?));
                shell::write(&list, format!("EXPORTS\n{}\n", exports.join("\n")))?;
                let mut cargo = self.cargo("cargo-zigbuild", target, "cdylib")?;
                shell::run(cargo.args(["--", &format!("-Clink-arg={}", list.display())]))?
            }
            "aarch64-apple-darwin" => {
                let halves = [target, "x86_64-apple-darwin"];
                for half in halves {
                    let mut cargo = self.cargo("cargo", half, "cdylib")?;
                    cargo
                        .env("SDKROOT", self.apple_sdk()?)
                        .env("MACOSX_DEPLOYMENT_TARGET", "11.0")
                        .args(["--", "-Clinker=rust-lld"]);
                    shell::run(cargo.arg("-Clink-args=-adhoc_codesign -install_name @rpath/libmeshwright.dylib"))?;
                }
                shell::run(
                    tools::llvm("lipo")?.arg("-create").args(halves.map(built)).arg("-output").arg(self.out.join(name)),
                )?;
                return Ok(self.out.join(name));
            }
            "aarch64-apple-ios" => return self.ios_archive(target, "12.0"),
            "aarch64-apple-ios-sim" => {
                // No simulator ran on Apple silicon before iOS 14.
                let halves = [self.ios_archive(target, "14.0")?, self.ios_archive("x86_64-apple-ios", "12.0")?];
                shell::run(tools::llvm("lipo")?.arg("-create").args(halves).arg("-output").arg(self.out.join(name)))?;
                return Ok(self.out.join(name));
            }
            "wasm32-unknown-emscripten" => {
                // Without atomics the linker refuses to share memory. With them, old browsers refuse the module.
                let threads = platform.has_wasm_threads().then_some("-Ctarget-feature=+atomics,+bulk-memory");
                // WebGL cannot catch a panic. Trapping at once leaves out the code that words each one.
                let trap = ["-Zunstable-options", "-Cpanic=immediate-abort"];
                let flags: Vec<_> = std::iter::once("-Ctarget-cpu=mvp").chain(trap).chain(threads).collect();
                let mut cargo = self.cargo_with("cargo", target, "staticlib", &flags)?;
                shell::run(cargo.env("CARGO_PROFILE_RELEASE_PANIC", "abort"))?;
                return self.repack(target, "gnu", hide_wasm_symbols);
            }
            _ => {
                let mut cargo = self.cargo("cargo", target, "cdylib")?;
                cargo
                    .args(["--", "-Clinker=rust-lld", "-Clinker-flavor=ld.lld", "-L"])
                    .arg(self.android_sysroot(target)?);
                shell::run(cargo.arg("-Clink-args=-z max-page-size=16384 -soname libmeshwright.so --build-id --no-as-needed -lc -lm -ldl"))?;
            }
        }
        Ok(built(target))
    }

    fn ios_archive(&self, target: &str, oldest_ios: &str) -> Result<PathBuf> {
        // x86-64 has every kernel twice, and an archive keeps its symbols. Only a simulator runs it, so size wins.
        let flags: &[&str] = if target.starts_with("x86_64") { &["-Copt-level=s"] } else { &[] };
        shell::run(
            self.cargo_with("cargo", target, "staticlib", flags)?.env("IPHONEOS_DEPLOYMENT_TARGET", oldest_ios),
        )?;
        self.repack(target, "darwin", |object| {
            shell::run(self.rust_tool("llvm-objcopy").args(["--wildcard", "--keep-global-symbol=_mw_*"]).arg(object))
        })
    }

    fn cargo(&self, program: &str, target: &str, crate_type: &str) -> Result<Command> {
        self.cargo_with(program, target, crate_type, &[])
    }

    /// The standard library is built from source, so that it holds no paths and suits the oldest processors.
    fn cargo_with(&self, program: &str, target: &str, crate_type: &str, rust_flags: &[&str]) -> Result<Command> {
        let zig = tools::zig()?;
        let folders = [self.rust.join("bin"), zig.scripts.clone(), zig.folder];
        let cargo_home =
            env::var_os("CARGO_HOME").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".cargo")));
        let registries = fs::read_dir(cargo_home.context("there is no home folder")?.join("registry/src"))?;
        let mut flags = vec![format!("--remap-path-prefix={}=.", shell::root().display())];
        // Cargo shortens a path that lies inside the project.
        let library = self.rust.join("lib/rustlib/src/rust");
        let spellings = [&library, library.strip_prefix(shell::root()).unwrap_or(&library)];
        flags.extend(spellings.map(|path| format!("--remap-path-prefix={}=rust", path.display())));
        flags.extend(
            registries.flatten().map(|registry| format!("--remap-path-prefix={}=crates", registry.path().display())),
        );
        let is_wasm = target.starts_with("wasm");
        // The file and line of every bounds check would take a twentieth of a plugin.
        flags.push("-Zlocation-detail=none".into());
        if target.starts_with("x86_64") || is_wasm {
            // No destructor panics, and no message prints the fields of a derived `Debug`.
            flags.extend(["-Zpanic-in-drop=abort", "-Zfmt-debug=shallow"].map(String::from));
            flags.extend(FEWER_COPIES.map(|option| format!("-Cllvm-args={option}")));
        }
        if crate_type == "staticlib" {
            // An archive keeps the name of every symbol, and hashes are far shorter than paths with their types.
            flags.extend(["-Zunstable-options", "-Csymbol-mangling-version=hashed"].map(String::from));
        }
        flags.extend(rust_flags.iter().map(|flag| flag.to_string()));
        let mut cargo =
            Command::new(if program == "cargo" { self.rust.join("bin/cargo") } else { zig.scripts.join(program) });
        // Whatever runs this task has set these for its own toolchain.
        ["CARGO", "RUSTC", "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH"].iter().fold(&mut cargo, Command::env_remove);
        // An archive is cut down to one object, which holds everything only under the manifest's own profile.
        for setting in ["LTO", "CODEGEN_UNITS", "INCREMENTAL"] {
            cargo.env_remove(format!("CARGO_PROFILE_RELEASE_{setting}"));
        }
        cargo.env(
            "PATH",
            env::join_paths(folders.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))?,
        );
        cargo
            .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
            .env("CARGO_TARGET_DIR", &self.out)
            .env("RUSTC_BOOTSTRAP", "1");
        cargo
            .env("MESHWRIGHT_STAMP", &self.stamp)
            .env("CARGO_PROFILE_RELEASE_STRIP", "symbols")
            .current_dir(shell::root());
        cargo.args([
            "rustc",
            "--quiet",
            "--release",
            "--locked",
            "--lib",
            "--no-default-features",
            "--crate-type",
            crate_type,
            "--target",
            target,
        ]);
        cargo.args(if is_wasm {
            ["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]
        } else {
            ["-Zbuild-std=std,panic_unwind", "-Zbuild-std-features=panic-unwind"]
        });
        Ok(cargo)
    }

    fn rust_tool(&self, name: &str) -> Command {
        Command::new(self.rust.join("lib/rustlib/x86_64-unknown-linux-gnu/bin").join(name))
    }

    /// Keeps only the library's own object, with nothing global but the exports, so that it links beside other Rust.
    fn repack(&self, target: &str, format: &str, hide: impl Fn(&Path) -> Result<()>) -> Result<PathBuf> {
        let archive = &self.out.join(target).join("release/libmeshwright.a");
        let folder = shell::fresh_folder(&format!("cross/{target}-archive"))?;
        let members = shell::output(self.rust_tool("llvm-ar").arg("t").arg(archive))?;
        let own =
            members.lines().find(|member| member.starts_with("meshwright")).context("the archive lacks the library")?;
        shell::run(self.rust_tool("llvm-ar").arg("x").arg(archive).arg(own).current_dir(&folder))?;
        fs::rename(folder.join(own), folder.join("meshwright.o"))?;
        hide(&folder.join("meshwright.o"))?;
        shell::run(
            self.rust_tool("llvm-ar")
                .args([&format!("--format={format}"), "rcsD", "libmeshwright.a", "meshwright.o"])
                .current_dir(&folder),
        )?;
        Ok(folder.join("libmeshwright.a"))
    }

    /// zig's list of libSystem's symbols stands in for the SDK.
    pub fn apple_sdk(&self) -> Result<PathBuf> {
        let (sdk, symbols) =
            (self.out.join("MacOSX.sdk"), fs::read(tools::zig()?.folder.join("lib/libc/darwin/libSystem.tbd"))?);
        ["System", "c", "m", "iconv"]
            .iter()
            .try_for_each(|name| shell::write(&sdk.join(format!("usr/lib/lib{name}.tbd")), &symbols))?;
        Ok(sdk)
    }

    /// LLVM's unwinder and empty system libraries stand in for the NDK. The audit checks what is imported from them.
    fn android_sysroot(&self, target: &str) -> Result<PathBuf> {
        let (zig, sysroot) = (tools::zig()?, self.out.join(target).join("sysroot"));
        if sysroot.join("liblog.so").exists() {
            return Ok(sysroot);
        }
        shell::write(&sysroot.join("empty.c"), "")?;
        let flags = match target {
            "aarch64-linux-android" => "-target aarch64-linux-musl -ffixed-x18",
            "armv7-linux-androideabi" => "-target arm-linux-musleabi -mcpu=cortex_a9",
            _ => "-target x86_64-linux-musl",
        };
        let common = "-c -O2 -g0 -w -fPIC -funwind-tables -fvisibility=hidden -fno-stack-protector -DNDEBUG \
                      -D_LIBUNWIND_IS_NATIVE_ONLY -D_LIBUNWIND_HIDE_SYMBOLS -D__errno_location=__errno";
        let run =
            |arguments: String| shell::run(zig.command().current_dir(&sysroot).args(arguments.split_whitespace()));
        shell::copy_tree(&zig.folder.join("lib/libunwind"), &sysroot.join("unwind"))?;
        let sources = [
            "libunwind.cpp",
            "Unwind-EHABI.cpp",
            "UnwindLevel1.c",
            "UnwindLevel1-gcc-ext.c",
            "UnwindRegistersSave.S",
            "UnwindRegistersRestore.S",
        ];
        for source in sources {
            let language = if source.ends_with("cpp") {
                "-std=c++17 -fno-exceptions -fno-rtti -nostdinc++"
            } else {
                "-fexceptions"
            };
            run(format!("cc {flags} {common} {language} -Iunwind/include unwind/src/{source} -o {source}.o"))?;
            run(format!("ar rcs libunwind.a {source}.o"))?;
        }
        run(format!("cc {flags} {common} empty.c -o empty.o"))?;
        ["c", "m", "dl", "log"]
            .iter()
            .try_for_each(|name| run(format!("ld.lld -shared -soname lib{name}.so empty.o -o lib{name}.so")))?;
        Ok(sysroot)
    }
}

/// Makes local every symbol that an object defines, but for the exports. llvm-objcopy cannot, for WebAssembly.
fn hide_wasm_symbols(object: &Path) -> Result<()> {
    use wasmparser::{KnownCustom, Linking, Parser, Payload, SymbolFlags, SymbolInfo};
    let (bytes, mut flag_bytes) = (fs::read(object)?, Vec::new());
    for payload in Parser::new(0).parse_all(&bytes) {
        let Payload::CustomSection(section) = payload? else { continue };
        let KnownCustom::Linking(linking) = section.as_known() else { continue };
        for subsection in linking.subsections() {
            let Linking::SymbolTable(symbols) = subsection? else { continue };
            for symbol in symbols.into_iter_with_offsets() {
                let (at, flags, name) = match symbol? {
                    (at, SymbolInfo::Func { flags, name: Some(name), .. } | SymbolInfo::Data { flags, name, .. }) => {
                        (at, flags, name)
                    }
                    _ => continue,
                };
                // The flags follow the byte that gives the kind.
                flag_bytes
                    .extend((!flags.contains(SymbolFlags::UNDEFINED) && !name.starts_with("mw_")).then_some(at + 1));
            }
        }
    }
    let mut bytes = bytes;
    for at in flag_bytes {
        let cleared = SymbolFlags::BINDING_WEAK | SymbolFlags::VISIBILITY_HIDDEN | SymbolFlags::EXPORTED;
        bytes[at] = bytes[at] & !cleared.bits() as u8 | SymbolFlags::BINDING_LOCAL.bits() as u8;
    }
    shell::write(object, bytes)
}
