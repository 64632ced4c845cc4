//! The `.meta` files of the Unity package. A package from git is read-only, so Unity ignores any asset without one.

use crate::shell;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Writes a `.meta` for each asset that lacks one, and deletes those whose asset has gone.
pub fn write_missing() -> Result<()> {
    let package = shell::root().join("unity");
    let survey = Survey::of(&package)?;
    for orphan in &survey.orphans {
        fs::remove_file(orphan)?;
        println!("deleted {}", orphan.display());
    }
    for asset in &survey.bare {
        let Some(importer) = importer(asset) else { continue };
        // Hashing the path makes two branches that add the same folder agree.
        let mut guid = hash(&asset.strip_prefix(&package)?.to_string_lossy());
        while survey.guids.contains_key(&guid) {
            guid = hash(&guid);
        }
        shell::write(&meta_path(asset), format!("fileFormatVersion: 2\nguid: {guid}\n{importer}"))?;
        println!("wrote {}", meta_path(asset).display());
    }
    Ok(())
}

/// Fails unless every asset of a package has a `.meta`, every `.meta` an asset, and every GUID one owner.
pub fn check(package: &Path) -> Result<()> {
    let survey = Survey::of(package)?;
    let bare = survey.bare.iter().map(|path| format!("{} has no .meta", path.display()));
    let orphans = survey.orphans.iter().map(|path| format!("{} has no asset", path.display()));
    let shared = survey.guids.iter().filter(|(_, owners)| owners.len() > 1);
    let faults: Vec<_> =
        bare.chain(orphans).chain(shared.map(|(guid, owners)| format!("{owners:?} share the GUID {guid}"))).collect();
    ensure!(faults.is_empty(), "{}\n`cargo xtask meta` mends missing files and orphans", faults.join("\n"));
    println!("{} assets have a .meta with a GUID of their own", survey.guids.len());
    Ok(())
}

#[derive(Default)]
struct Survey {
    bare: Vec<PathBuf>,
    orphans: Vec<PathBuf>,
    guids: BTreeMap<String, Vec<PathBuf>>,
}

impl Survey {
    fn of(package: &Path) -> Result<Self> {
        let mut survey = Self::default();
        for path in shell::walk(package)? {
            if path.extension().is_none_or(|extension| extension != "meta") {
                if is_asset(package, &path)? && !meta_path(&path).exists() {
                    survey.bare.push(path);
                }
            } else if is_asset(package, &path.with_extension(""))? {
                survey.guids.entry(read_guid(&path)?).or_default().push(path);
            } else {
                survey.orphans.push(path);
            }
        }
        Ok(survey)
    }
}

/// Unity skips folders that end in `~`, but imports what is inside a sample. Git drops empty folders.
fn is_asset(package: &Path, path: &Path) -> Result<bool> {
    let names: Vec<_> = path.strip_prefix(package)?.iter().map(|name| name.to_string_lossy()).collect();
    let is_imported =
        if names[0] == "Samples~" { names.len() > 2 } else { !names.iter().any(|name| name.ends_with('~')) };
    Ok(is_imported && (path.is_file() || shell::walk(path)?.iter().any(|inner| inner.is_file())))
}

/// Where an asset's `.meta` is.
pub fn meta_path(asset: &Path) -> PathBuf {
    let mut path = asset.as_os_str().to_owned();
    path.push(".meta");
    path.into()
}

fn read_guid(meta: &Path) -> Result<String> {
    let text = shell::read(meta)?;
    let guid = text.lines().find_map(|line| line.strip_prefix("guid: "));
    let guid = guid.filter(|guid| guid.len() == 32 && guid.bytes().all(|byte| byte.is_ascii_hexdigit()));
    Ok(guid.with_context(|| format!("{} holds no GUID of 32 hex digits", meta.display()))?.to_owned())
}

/// What follows the GUID, or `None` for a native library, whose settings `cargo xtask package` writes.
fn importer(asset: &Path) -> Option<String> {
    let (name, settings) = match asset.extension().and_then(|extension| extension.to_str()).unwrap_or("") {
        _ if asset.is_dir() => ("folderAsset: yes\nDefaultImporter", ""),
        _ if asset.ends_with("package.json") => ("PackageManifestImporter", ""),
        "so" | "dll" | "dylib" | "a" => return None,
        "cs" => (
            "MonoImporter",
            "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n",
        ),
        "asmdef" => ("AssemblyDefinitionImporter", ""),
        "md" | "txt" | "json" | "bytes" | "csv" | "xml" => ("TextScriptImporter", ""),
        "shader" => ("ShaderImporter", "  defaultTextures: []\n  nonModifiableTextures: []\n"),
        "hlsl" | "cginc" => ("ShaderIncludeImporter", ""),
        "mat" => ("NativeFormatImporter", "  mainObjectFileID: 2100000\n"),
        // Unity picks the importer by the extension when the file names none.
        _ => return Some(String::new()),
    };
    Some(format!(
        "{name}:\n  externalObjects: {{}}\n{settings}  userData:\n  assetBundleName:\n  assetBundleVariant:\n"
    ))
}

/// 128-bit FNV-1a, run over the text twice so that its last bytes reach every digit.
pub fn hash(text: &str) -> String {
    let step = |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(0x0100_0000_0000_0000_0000_013b);
    let bytes = text.bytes().chain("com.meshwright.unity".bytes()).chain(text.bytes());
    format!("{:032x}", bytes.fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_missing_meta_an_orphan_and_a_shared_guid() -> Result<()> {
        let package = tempfile::tempdir()?;
        let meta = format!("guid: {}\n", hash("a"));
        for name in ["a.cs", "a.cs.meta", "b.cs", "b.cs.meta", "c.cs", "gone.cs.meta", "Documentation~/index.md"] {
            shell::write(&package.path().join(name), &meta)?;
        }
        let message = check(package.path()).unwrap_err().to_string();
        for fault in ["c.cs has no .meta", "gone.cs.meta has no asset", "share the GUID"] {
            assert!(message.contains(fault), "{message}");
        }
        assert!(!message.contains("index.md"), "{message}");
        Ok(())
    }
}
