//! Each platform's plugin, and the import settings that enable it there alone.

use crate::{meta, shell};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub struct Platform {
    /// Its path under `Plugins`.
    pub file: &'static str,
    /// The Rust target. macOS joins it with its x86-64 twin.
    pub target: &'static str,
    /// The `std::env::consts::OS` whose editor loads it, if any.
    pub host: &'static str,
    /// Unity's names for its group and platform, and its settings there.
    player: (&'static str, &'static [&'static str]),
    /// Its settings in the editor, if it is enabled there.
    editor: &'static [&'static str],
}

const fn player(
    file: &'static str,
    target: &'static str,
    name: &'static str,
    settings: &'static [&'static str],
) -> Platform {
    Platform { file, target, host: "", player: (name, settings), editor: &[] }
}

pub const PLATFORMS: &[Platform] = &[
    Platform {
        host: "linux",
        editor: &["CPU: x86_64", "OS: Linux"],
        ..player("Linux/libmeshwright.so", "x86_64-unknown-linux-gnu", "Standalone: Linux64", &["CPU: x86_64"])
    },
    Platform {
        host: "windows",
        editor: &["CPU: x86_64", "OS: Windows"],
        ..player("Windows/meshwright.dll", "x86_64-pc-windows-gnu", "Standalone: Win64", &["CPU: x86_64"])
    },
    Platform {
        host: "macos",
        editor: &["CPU: AnyCPU", "OS: OSX"],
        ..player("macOS/libmeshwright.dylib", "aarch64-apple-darwin", "Standalone: OSXUniversal", &["CPU: AnyCPU"])
    },
    player(
        "Android/arm64-v8a/libmeshwright.so",
        "aarch64-linux-android",
        "Android: Android",
        &["CPU: ARM64", "Is16KbAligned: true"],
    ),
    player(
        "Android/armeabi-v7a/libmeshwright.so",
        "armv7-linux-androideabi",
        "Android: Android",
        &["CPU: ARMv7", "Is16KbAligned: true"],
    ),
    player(
        "Android/x86_64/libmeshwright.so",
        "x86_64-linux-android",
        "Android: Android",
        &["CPU: X86_64", "Is16KbAligned: true"],
    ),
    player("iOS/libmeshwright.a", "aarch64-apple-ios", "iPhone: iOS", &["AddToEmbeddedBinaries: false", "CPU: ARM64"]),
    player("WebGL/libmeshwright.a", "wasm32-unknown-emscripten", "WebGL: WebGL", &[]),
];

impl Platform {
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
