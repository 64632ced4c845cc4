//! Each platform's plugin, and the import settings that enable it there alone.

use crate::{meta, shell};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

pub struct Platform {
    /// What the command line calls it.
    pub name: &'static str,
    /// Its path under `Plugins`.
    pub file: &'static str,
    /// The Rust target. macOS and the iOS simulator join it with its x86-64 twin.
    pub target: &'static str,
    /// The `std::env::consts::OS` whose editor loads it, if any.
    pub host: &'static str,
    /// Unity's names for its group and platform, and its settings there.
    player: (&'static str, &'static [&'static str]),
    /// Its settings in the editor, if it is enabled there.
    editor: &'static [&'static str],
}

const fn player(
    name: &'static str,
    file: &'static str,
    target: &'static str,
    unity_name: &'static str,
    settings: &'static [&'static str],
) -> Platform {
    Platform { name, file, target, host: "", player: (unity_name, settings), editor: &[] }
}

pub const PLATFORMS: &[Platform] = &[
    Platform {
        host: "linux",
        editor: &["CPU: x86_64", "OS: Linux"],
        ..player("linux", "Linux/libmeshwright.so", "x86_64-unknown-linux-gnu", "Standalone: Linux64", &["CPU: x86_64"])
    },
    Platform {
        host: "windows",
        editor: &["CPU: x86_64", "OS: Windows"],
        ..player("windows", "Windows/meshwright.dll", "x86_64-pc-windows-gnu", "Standalone: Win64", &["CPU: x86_64"])
    },
    Platform {
        host: "macos",
        editor: &["CPU: AnyCPU", "OS: OSX"],
        ..player(
            "macos",
            "macOS/libmeshwright.dylib",
            "aarch64-apple-darwin",
            "Standalone: OSXUniversal",
            &["CPU: AnyCPU"],
        )
    },
    player(
        "android-arm64",
        "Android/arm64-v8a/libmeshwright.so",
        "aarch64-linux-android",
        "Android: Android",
        &["CPU: ARM64", "Is16KbAligned: true"],
    ),
    player(
        "android-armv7",
        "Android/armeabi-v7a/libmeshwright.so",
        "armv7-linux-androideabi",
        "Android: Android",
        &["CPU: ARMv7", "Is16KbAligned: true"],
    ),
    player(
        "android-x64",
        "Android/x86_64/libmeshwright.so",
        "x86_64-linux-android",
        "Android: Android",
        &["CPU: X86_64", "Is16KbAligned: true"],
    ),
    player(
        "ios",
        "iOS/libmeshwright.a",
        "aarch64-apple-ios",
        "iPhone: iOS",
        &["AddToEmbeddedBinaries: false", "CPU: ARM64"],
    ),
    player("webgl", "WebGL/libmeshwright.a", "wasm32-unknown-emscripten", "WebGL: WebGL", &[]),
    // Unity has no import setting that tells these from the two above, so Editor/PluginSelector.cs does.
    player(
        "ios-simulator",
        "iOS/libmeshwright_simulator.a",
        "aarch64-apple-ios-sim",
        "iPhone: iOS",
        &["AddToEmbeddedBinaries: false", "CPU: AnyCPU"],
    ),
    player("webgl-threads", "WebGL/libmeshwright_threads.a", "wasm32-unknown-emscripten", "WebGL: WebGL", &[]),
];

/// The platforms that have these names. No name at all means every platform.
pub fn named(names: &[&str]) -> Result<Vec<&'static Platform>> {
    if names.is_empty() {
        return Ok(PLATFORMS.iter().collect());
    }
    let all: Vec<_> = PLATFORMS.iter().map(|platform| platform.name).collect();
    let find = |name: &&str| {
        let found = PLATFORMS.iter().find(|platform| platform.name == *name);
        found.with_context(|| format!("{name} is not one of the platforms: {}", all.join(", ")))
    };
    names.iter().map(find).collect()
}

impl Platform {
    /// Whether it is WebAssembly for memory that threads share.
    pub fn has_wasm_threads(&self) -> bool {
        self.name == "webgl-threads"
    }

    /// The last part of its path.
    pub fn file_name(&self) -> &'static str {
        self.file.rsplit('/').next().unwrap_or(self.file)
    }

    /// The committed plugin.
    pub fn path(&self) -> PathBuf {
        shell::root().join("unity/Plugins").join(self.file)
    }

    /// Puts a built plugin and its `.meta` into a package.
    pub fn place(&self, built: &Path, package: &Path) -> Result<()> {
        let path = package.join("Plugins").join(self.file);
        shell::write(&path, std::fs::read(built)?)?;
        shell::write(&meta::meta_path(&path), self.meta())
    }

    fn meta(&self) -> String {
        let entry = |name: &str, is_enabled: bool, settings: &[&str]| {
            let settings: String = settings.iter().map(|setting| format!("\n        {setting}")).collect();
            let settings = if settings.is_empty() { " {}" } else { &settings };
            format!(
                "  - first:\n      {name}\n    second:\n      enabled: {}\n      settings:{settings}\n",
                u8::from(is_enabled)
            )
        };
        let editor = entry(
            "Editor: Editor",
            !self.editor.is_empty(),
            &[&["DefaultValueInitialized: true"], self.editor].concat(),
        );
        format!(
            "fileFormatVersion: 2\nguid: {}\nPluginImporter:\n  externalObjects: {{}}\n  serializedVersion: 2\n  iconMap: {{}}\n  \
             executionOrder: {{}}\n  defineConstraints: []\n  isPreloaded: 0\n  isOverridable: 0\n  isExplicitlyReferenced: 0\n  \
             validateReferences: 1\n  platformData:\n{}{editor}{}  userData:\n  assetBundleName:\n  assetBundleVariant:\n",
            meta::hash(&format!("Plugins/{}", self.file)),
            entry("Any:", false, &[]),
            entry(self.player.0, true, self.player.1),
        )
    }
}
