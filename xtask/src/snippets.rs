//! Compiles every C# and C example in the docs. A C# example is the body of a MonoBehaviour, and a C one is run.

use crate::csharp::Build;
use crate::{native, shell};
use anyhow::{Result, ensure};
use std::process::Command;

const USINGS: &str = "using System; using Meshwright; using Unity.Collections; using Unity.Jobs; using UnityEngine;";

pub fn check() -> Result<()> {
    let (root, folder) = (shell::root(), shell::fresh_folder("snippets")?);
    let (mut sources, mut programs) = (Vec::new(), 0);
    for page in shell::files(&root.join("docs"), "md")?
        .into_iter()
        .chain([root.join("README.md"), root.join("unity/README.md")])
    {
        for (language, code) in
            shell::read(&page)?.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            let stem = folder.join(format!("{}{}", page.file_stem().unwrap_or_default().display(), sources.len()));
            if language == "csharp" {
                let body = code.lines().filter(|line| !line.starts_with("using ")).collect::<Vec<_>>().join("\n");
                shell::write(
                    &stem.with_extension("cs"),
                    format!("{USINGS}\nclass Snippet{} : MonoBehaviour {{\n{body}\n}}", sources.len()),
                )?;
                sources.push(stem.with_extension("cs"));
            } else if language == "c" {
                shell::write(&stem.with_extension("c"), code)?;
                shell::run(&mut Command::new(native::compile(&stem.with_extension("c"), &[])?))?;
                programs += 1;
            }
        }
    }
    ensure!(!sources.is_empty() && programs > 0, "the docs have no examples");
    println!("compiling {} C# examples, after running {programs} in C", sources.len());
    let build = Build::player("snippets");
    build.compilation("Snippets", sources, &build.compile()?).run().map(drop)
}
