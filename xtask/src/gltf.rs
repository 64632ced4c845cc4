//! Holds the command line's glTF to Khronos's validator.

use crate::{shell, tools};
use anyhow::Result;
use std::process::Command;

pub fn check() -> Result<()> {
    let (validator, folder) = (tools::folder("gltf")?, shell::fresh_folder("gltf")?);
    let node = tools::program("node", "nodejs")?;
    if !validator.join("node_modules/gltf-validator").exists() {
        let mut npm = Command::new(&node);
        npm.arg(tools::program("npm", "nodejs")?).args(["install", "--silent", "--no-package-lock", "--prefix"]);
        shell::run(npm.arg(&validator).arg("gltf-validator@2.0.0-dev.3.10"))?;
    }
    shell::write(&folder.join("line.txt"), "0 0 0\n1 2 3\n")?;
    for arguments in ["demo .", "lines line.txt -o hairline.glb", "radar --values 0,0,0 -o empty.glb"] {
        shell::run(
            shell::cargo("run --quiet --manifest-path")
                .arg(shell::root().join("Cargo.toml"))
                .arg("--")
                .args(arguments.split(' '))
                .current_dir(&folder),
        )?;
    }
    let mut validate = Command::new(node);
    validate.env("NODE_PATH", validator.join("node_modules")).arg(shell::root().join("tests/validate-gltf.js"));
    shell::run(validate.args(shell::files(&folder, "glb")?))
}
