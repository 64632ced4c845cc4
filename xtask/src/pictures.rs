//! `cargo xtask pictures`: draws the pictures in `docs/images`.

use crate::csharp::{Build, Runtime};
use crate::{cs, shell};
use anyhow::Result;

pub fn run() -> Result<()> {
    let (meshes, images) = (shell::fresh_folder("pictures")?, shell::root().join("docs/images"));
    shell::run(shell::cargo("run --quiet -- demo").arg(&meshes))?;
    for picture in shell::files(&meshes, "png")? {
        shell::write(&images.join(picture.file_name().unwrap_or_default()), std::fs::read(&picture)?)?;
    }
    let mut components = cs::test_runner(&Build::editor("test"))?.command(Runtime::Mono)?;
    shell::run(components.env("MESHWRIGHT_PICTURES", &meshes).arg("Pictures."))?;
    shell::run(shell::cargo("run --quiet --example pictures --").arg(images).args(shell::files(&meshes, "json")?))
}
