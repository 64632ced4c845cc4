//! A package's assembly definitions.

use crate::shell;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// One `.asmdef` file and the scripts that it owns.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Asmdef {
    pub name: String,
    pub references: Vec<String>,
    pub allow_unsafe_code: bool,
    pub version_defines: Vec<VersionDefine>,
    include_platforms: Vec<String>,
    define_constraints: Vec<String>,
    #[serde(skip)]
    folder: PathBuf,
    #[serde(skip)]
    pub is_sample: bool,
    #[serde(skip)]
    pub sources: Vec<PathBuf>,
}

/// A symbol that is defined where some other package is installed.
#[derive(Deserialize)]
pub struct VersionDefine {
    pub define: String,
}

impl Asmdef {
    /// The package's assemblies, each after those that it refers to.
    pub fn in_build_order(package: &Path) -> Result<Vec<Self>> {
        let samples = package.join("Samples~");
        // Scripts of an imported sample that has no asmdef join the project's default assembly.
        let (name, references) = ("Assembly-CSharp".into(), vec!["Meshwright".into()]);
        let mut waiting = vec![Self { name, references, folder: samples.clone(), is_sample: true, ..Self::default() }];
        for path in shell::files(package, "asmdef")? {
            let asmdef: Self =
                serde_json::from_str(&shell::read(&path)?).with_context(|| path.display().to_string())?;
            waiting.push(Self { is_sample: path.starts_with(&samples), folder: path.with_file_name(""), ..asmdef });
        }
        for source in shell::files(package, "cs")? {
            let owners = waiting.iter_mut().filter(|asmdef| source.starts_with(&asmdef.folder));
            let owner = owners.max_by_key(|asmdef| asmdef.folder.as_os_str().len());
            owner
                .with_context(|| format!("Unity ignores {}: no asmdef owns it", source.display()))?
                .sources
                .push(source);
        }
        let mut ordered = Vec::new();
        while !waiting.is_empty() {
            let is_ready = |asmdef: &Self| waiting.iter().all(|other| !asmdef.references.contains(&other.name));
            let next = waiting.iter().position(is_ready).context("the asmdefs refer to each other in a cycle")?;
            ordered.push(waiting.remove(next));
        }
        Ok(ordered)
    }

    pub fn is_editor_only(&self) -> bool {
        self.include_platforms == ["Editor"]
    }

    pub fn is_test(&self) -> bool {
        self.define_constraints.iter().any(|symbol| symbol == "UNITY_INCLUDE_TESTS")
    }
}
