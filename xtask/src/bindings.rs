//! The C header and the P/Invoke layer, both generated from the Rust source.

use crate::shell;
use anyhow::{Result, anyhow, ensure};
use std::path::Path;

const HEADER: &str = "include/meshwright.h";
const CSHARP: &str = "unity/Runtime/Native/NativeMethods.g.cs";

/// Rewrites the committed files.
pub fn write() -> Result<()> {
    generate(&shell::root())
}

/// Requires that the committed files are those that the source gives.
pub fn check() -> Result<()> {
    let fresh = shell::fresh_folder("bindings")?;
    generate(&fresh)?;
    for file in [HEADER, CSHARP] {
        let is_fresh = shell::read(&fresh.join(file))? == shell::read(&shell::root().join(file))?;
        ensure!(is_fresh, "{file} is stale: run `cargo xtask bindings`");
    }
    Ok(())
}

fn generate(folder: &Path) -> Result<()> {
    let root = shell::root();
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).map_err(|error| anyhow!(error))?;
    let mut header = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs")).generate()?;
    header.constants.retain(|constant| constant.export_name.starts_with("MW_"));
    header.write_to_file(folder.join(HEADER));

    shell::files(&root.join("src"), "rs")?
        .into_iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_dll_name("meshwright")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_namespace("Meshwright.Native")
        .csharp_class_name("NativeMethods")
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("MW_"))
        .generate_csharp_file(folder.join(CSHARP))
        .map_err(|error| anyhow!("cannot generate {CSHARP}: {error}"))
}
