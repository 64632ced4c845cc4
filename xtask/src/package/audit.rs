//! What the committed plugins hold: their stamp, their symbols, and no trace of the machine that built them.

use super::platforms::{self, Platform};
use crate::{meta, shell};
use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile32};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol};
use std::collections::BTreeSet;

const MOST_BYTES: usize = 4_000_000;

fn header() -> Result<String> {
    shell::read(&shell::root().join("include/meshwright.h"))
}

/// The functions that the header declares.
pub fn declared_exports() -> Result<BTreeSet<String>> {
    let header = header()?;
    let declarations = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let names = declarations.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    Ok(names.filter(|name| name.starts_with("mw_")).map(String::from).collect())
}

fn abi_stamp() -> Result<String> {
    let header = header()?;
    let version = header
        .lines()
        .find_map(|line| line.strip_prefix("#define MW_ABI_VERSION "))
        .context("the header has no version")?;
    // The declarations are hashed too, so that a change without a new version number is caught.
    let declarations: String = header.lines().map(str::trim).filter(|line| !line.starts_with("//")).collect();
    Ok(format!("meshwright abi={version}-{}", &meta::hash(&declarations)[..8]))
}

/// The text that each plugin is built with.
pub fn stamp() -> Result<String> {
    let root = shell::root();
    let sources =
        shell::files(&root.join("src"), "rs")?.into_iter().filter(|path| !path.starts_with(root.join("src/bin")));
    let texts = sources.chain(["Cargo.toml", "Cargo.lock"].map(|name| root.join(name))).map(|path| shell::read(&path));
    Ok(format!("{} source={}", abi_stamp()?, meta::hash(&texts.collect::<Result<String>>()?)))
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

/// Fails if a committed plugin has another ABI than the header, or symbols that it should not.
pub fn check_abi() -> Result<()> {
    check(&platforms::named(&[])?, &abi_stamp()?)
}

/// The same for some plugins, and fails if one was built from other source.
pub fn check_source(chosen: &[&Platform]) -> Result<()> {
    check(chosen, &stamp()?)
}

fn check(chosen: &[&Platform], stamp: &str) -> Result<()> {
    let reviewed = shell::read(&shell::root().join("xtask/reviewed-imports.txt"))?;
    let mut faults = Vec::new();
    for platform in chosen {
        let Ok(bytes) = std::fs::read(platform.path()) else {
            faults.push(format!("{} is missing: run `cargo xtask package --all {}`", platform.file, platform.name));
            continue;
        };
        for object in objects(&bytes)? {
            faults.extend(
                check_object(platform, object, stamp, &reviewed)
                    .err()
                    .map(|fault| format!("{}: {fault}", platform.file)),
            );
        }
    }
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    println!("{} plugins hold \"{stamp}\", export only the ABI and import only what is reviewed", chosen.len());
    Ok(())
}

/// The halves of a universal binary, the members of an archive, or the file itself.
fn objects(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    if let Ok(universal) = MachOFatFile32::parse(bytes) {
        let halves = universal.arches().iter().map(|half| objects(half.data(bytes)?));
        Ok(halves.collect::<Result<Vec<_>>>()?.concat())
    } else if let Ok(archive) = ArchiveFile::parse(bytes) {
        Ok(archive.members().map(|member| member?.data(bytes)).collect::<Result<_, _>>()?)
    } else {
        Ok(vec![bytes])
    }
}

/// What an iOS archive's object adds to a player: its sections, without the symbols that only a linker reads.
fn linked_size(file: &object::File) -> usize {
    file.sections().map(|section| section.size() as usize).sum()
}

fn check_object(platform: &Platform, bytes: &[u8], stamp: &str, reviewed: &str) -> Result<()> {
    ensure!(holds(bytes, stamp), "it is stale: run `cargo xtask package --all`");
    let root = shell::root().display().to_string();
    ensure!(
        ![&root, "/home/", "/root/", ".cargo/", "registry/", ".tools/"].iter().any(|path| holds(bytes, path)),
        "it holds a build path"
    );
    let file = object::File::parse(bytes)?;
    let size = if platform.file.starts_with("iOS") { linked_size(&file) } else { bytes.len() };
    ensure!(size <= MOST_BYTES, "its {size} bytes pass {MOST_BYTES}");
    let is_apple = platform.target.contains("apple");
    let plain = |name: &[u8]| {
        String::from_utf8_lossy(name.strip_prefix(b"_").filter(|_| is_apple).unwrap_or(name)).into_owned()
    };
    let (exports, imports): (BTreeSet<_>, BTreeSet<_>) = if platform.file.ends_with(".a") {
        let named = |is_undefined: bool| {
            let symbols = file
                .symbols()
                .filter(|symbol| symbol.is_undefined() == is_undefined && (is_undefined || symbol.is_global()));
            symbols.filter_map(|symbol| symbol.name_bytes().ok()).filter(|name| !name.is_empty()).map(plain).collect()
        };
        (named(false), named(true))
    } else {
        (
            file.exports()?.iter().map(|export| plain(export.name())).collect(),
            file.imports()?.iter().map(|import| plain(import.name())).collect(),
        )
    };
    let declared = declared_exports()?;
    ensure!(
        exports == declared,
        "its exports differ from the header's by {:?}",
        exports.symmetric_difference(&declared).collect::<Vec<_>>()
    );
    let system = platform.file.split('/').next().unwrap_or("");
    let section =
        reviewed.split("\n[").find_map(|section| section.strip_prefix(system)?.strip_prefix(']')).unwrap_or("");
    let unknown: Vec<_> =
        imports.iter().filter(|import| !section.split_whitespace().any(|known| known == *import)).cloned().collect();
    ensure!(
        unknown.is_empty(),
        "review these imports, and list them in xtask/reviewed-imports.txt: {}",
        unknown.join(" ")
    );
    match system {
        "Android" => {
            ensure!(file.segments().all(|segment| segment.align() >= 16384), "it is not aligned for 16 KB pages")
        }
        "Linux" => ensure!(
            !(18..99).any(|minor| holds(bytes, &format!("GLIBC_2.{minor}\0"))),
            "it needs a glibc newer than 2.17"
        ),
        "macOS" => ensure!(bytes.windows(4).any(|magic| magic == [0xfa, 0xde, 0x0c, 0xc0]), "it is not signed"),
        "WebGL" if platform.has_wasm_threads() => {
            ensure!(holds(bytes, "atomics") && !holds(bytes, "shared-mem"), "it cannot be linked with shared memory")
        }
        "WebGL" => ensure!(
            !["sign-ext", "bulk-memory", "simd128", "reference-types"].iter().any(|feature| holds(bytes, feature)),
            "it is not plain WebAssembly 1.0"
        ),
        _ => {}
    }
    Ok(())
}
