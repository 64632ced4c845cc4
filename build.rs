//! Generates the C header and the P/Invoke layer into `OUT_DIR`. A test holds the committed copies to them.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "bindings")]
    bindings::generate().expect("cannot generate the bindings");
}

#[cfg(feature = "bindings")]
mod bindings {
    use std::error::Error;
    use std::path::{Path, PathBuf};
    use std::{env, fs};

    pub fn generate() -> Result<(), Box<dyn Error>> {
        println!("cargo::rerun-if-changed=src");
        println!("cargo::rerun-if-changed=cbindgen.toml");
        let out = PathBuf::from(env::var("OUT_DIR")?);

        let config = cbindgen::Config::from_file("cbindgen.toml")?;
        let mut header = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate()?;
        header.constants.retain(|constant| constant.export_name.starts_with("MW_"));
        header.write_to_file(out.join("meshwright.h"));

        sources(Path::new("src"))?
            .into_iter()
            .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
            .csharp_dll_name("meshwright")
            .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
            .csharp_namespace("Meshwright.Native")
            .csharp_class_name("NativeMethods")
            .csharp_use_function_pointer(false)
            .csharp_generate_const_filter(|name| name.starts_with("MW_"))
            .generate_csharp_file(out.join("NativeMethods.g.cs"))?;
        Ok(())
    }

    fn sources(path: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
        if path.is_file() {
            return Ok(Vec::from_iter(
                path.extension().is_some_and(|extension| extension == "rs").then(|| path.into()),
            ));
        }
        let mut found = Vec::new();
        for entry in fs::read_dir(path)? {
            found.extend(sources(&entry?.path())?);
        }
        found.sort();
        Ok(found)
    }
}
