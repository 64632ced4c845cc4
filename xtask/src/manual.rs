//! The package's copy of the manual and the changelog. It is committed, since a git URL installs only `unity/`.

use crate::shell;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

// The Package Manager looks for these two, and opens `index.md` in the folder.
const FOLDER: &str = "Documentation~";
const CHANGELOG: &str = "CHANGELOG.md";

/// The contents of files, by their paths in the package.
type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Rewrites the copy in a package.
pub fn write(root: &Path, package: &Path) -> Result<()> {
    let fresh = generate(root)?;
    for gone in read_copy(package)?.keys().filter(|path| !fresh.contains_key(*path)) {
        fs::remove_file(package.join(gone))?;
    }
    fresh.iter().try_for_each(|(path, contents)| shell::write(&package.join(path), contents))
}

/// Requires that a package's copy is the one that the repository's pages give.
pub fn check(root: &Path, package: &Path) -> Result<()> {
    ensure!(generate(root)? == read_copy(package)?, "the package's manual is stale: run `cargo xtask manual`");
    Ok(())
}

fn generate(root: &Path) -> Result<Files> {
    let mut files = read_folder(&root.join("docs"))?;
    let index = shell::read(&root.join("README.md"))?
        .replace("](docs/", "](")
        .replace("](unity/", "](../")
        .replace("](CHANGELOG.md", "](../CHANGELOG.md")
        .replace("](LICENSE-MIT)", "](../LICENSE.md)")
        .replace("](LICENSE-APACHE)", "](../LICENSE.md)");
    files.insert(Path::new(FOLDER).join("index.md"), index.into());
    let changelog = shell::read(&root.join(CHANGELOG))?.replace("](docs/", &format!("]({FOLDER}/"));
    files.insert(CHANGELOG.into(), changelog.into());
    Ok(files)
}

fn read_copy(package: &Path) -> Result<Files> {
    let mut files = if package.join(FOLDER).exists() { read_folder(&package.join(FOLDER))? } else { Files::new() };
    if package.join(CHANGELOG).exists() {
        files.insert(CHANGELOG.into(), fs::read(package.join(CHANGELOG))?);
    }
    Ok(files)
}

/// A folder's files, under the names that they have in the package's manual.
fn read_folder(folder: &Path) -> Result<Files> {
    let paths = shell::walk(folder)?.into_iter().filter(|path| path.is_file());
    paths.map(|path| Ok((Path::new(FOLDER).join(path.strip_prefix(folder)?), fs::read(&path)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_follows_changed_and_deleted_pages() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let root = folder.path();
        let package = root.join("unity");
        for name in ["README.md", CHANGELOG, "docs/a.md", "docs/images/b.png"] {
            shell::write(&root.join(name), "[a](docs/a.md)")?;
        }
        write(root, &package)?;
        assert_eq!(shell::read(&package.join("Documentation~/index.md"))?, "[a](a.md)");
        assert_eq!(shell::read(&package.join(CHANGELOG))?, "[a](Documentation~/a.md)");

        shell::write(&root.join("docs/a.md"), "changed")?;
        assert!(check(root, &package).is_err());
        write(root, &package)?;
        fs::remove_file(root.join("docs/images/b.png"))?;
        assert!(check(root, &package).is_err());
        write(root, &package)?;
        check(root, &package)
    }
}
