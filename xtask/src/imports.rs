//! Checks that the library's imports point one way: down the list of folders, and with no circle among files.

use crate::shell;
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The folders of `src` that each one may use. Any may use the files at the top of `src`, which use no folder.
const ALLOWED: &[(&str, &[&str])] = &[
    ("mesh", &[]),
    ("polyline", &[]),
    ("polygon", &["polyline"]),
    ("field", &["polyline"]),
    ("ground", &["polyline", "polygon"]),
    ("formats", &["polyline", "polygon", "field", "ground"]),
    ("extrude", &["mesh", "polyline", "polygon", "ground"]),
    ("generators", &["mesh", "polyline", "polygon", "field", "ground", "extrude"]),
    ("ffi", &["mesh", "polyline", "polygon", "field", "ground", "extrude", "generators", "formats"]),
];

/// A path through modules, such as `["polygon", "offset"]`.
type Names = Vec<String>;
/// For each file's module, the paths that the file mentions.
type Mentions = BTreeMap<Names, Vec<Names>>;
/// For each file's module, those of the files that it uses.
type Graph = BTreeMap<Names, BTreeSet<Names>>;

/// Fails with a line for each fault.
pub fn check() -> Result<()> {
    let mut mentions = Mentions::new();
    read_folder(&shell::root().join("src"), &[], &mut mentions)?;
    let faults = faults(&mentions);
    ensure!(faults.is_empty(), "\n{}", faults.join("\n"));
    Ok(())
}

fn read_folder(folder: &Path, module: &[String], mentions: &mut Mentions) -> Result<()> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let inner = if name == "mod" || name == "lib" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() && inner != ["bin"] {
            read_folder(&path, &inner, mentions)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            mentions.insert(inner, paths_in(&std::fs::read_to_string(&path)?));
        }
    }
    Ok(())
}

/// Every path of two or more names in a file, with braces expanded. Comments and the tests at its end are skipped.
fn paths_in(source: &str) -> Vec<Names> {
    let code = source.split("#[cfg(test)]\nmod ").next().unwrap_or_default();
    let mut spaced = String::new();
    for character in code.lines().flat_map(|line| line.split("//").next().unwrap_or_default().chars().chain([' '])) {
        let is_in_word = character.is_alphanumeric() || character == '_' || character == ':';
        if is_in_word { spaced.push(character) } else { spaced.extend([' ', character, ' ']) }
    }
    let mut paths = Vec::new();
    // The prefix of each open brace, which is empty for a block.
    let mut prefixes = vec![String::new()];
    let mut previous = "";
    for token in spaced.split_whitespace() {
        let prefix = prefixes.last().cloned().unwrap_or_default();
        match token {
            "{" => prefixes.push(if previous.ends_with("::") { prefix + previous } else { String::new() }),
            "}" => drop(prefixes.pop()),
            "," => {}
            // `pub(in path)` grants visibility, and imports nothing.
            _ if previous == "in" && token.starts_with("crate::") && !token.chars().any(char::is_uppercase) => {}
            "*" if previous.ends_with("::") => paths.push(prefix + previous + token),
            _ if !token.ends_with("::") => paths.push(prefix + token),
            _ => {}
        }
        previous = token;
    }
    let names = |path: &String| path.split("::").filter(|&name| name != "self").map(String::from).collect();
    paths.iter().filter(|path| path.contains("::")).map(names).collect()
}

/// The file that defines what a path names, following re-exports, or `None` if that is outside the library.
fn resolve(mentions: &Mentions, from: &Names, path: &[String]) -> Option<Names> {
    let mut module = from.clone();
    for (at, name) in path.iter().enumerate() {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        if name == "crate" {
            module.clear();
        } else if name == "super" {
            module.pop();
        } else if mentions.contains_key(&child) {
            module = child;
        } else if at == 0 {
            return None;
        } else {
            let is_child = |name: &String| mentions.contains_key(&[&module[..], std::slice::from_ref(name)].concat());
            let export = mentions[&module].iter().find(|export| export.last() == Some(name) && is_child(&export[0]));
            return export.map_or(Some(module.clone()), |export| resolve(mentions, &module, export));
        }
    }
    Some(module)
}

fn faults(mentions: &Mentions) -> Vec<String> {
    let mut graph = Graph::new();
    for (module, paths) in mentions {
        let used = paths.iter().filter_map(|path| resolve(mentions, module, path));
        graph.insert(module.clone(), used.filter(|used| used != module).collect());
    }
    let mut faults = Vec::new();
    for (module, used) in &graph {
        for used in used.iter().filter(|used| !may_use(module, used)) {
            faults.push(format!("{} may not use {}", module.join("::"), used.join("::")));
        }
    }
    let mut visited = BTreeSet::new();
    for module in graph.keys() {
        find_circles(&graph, module, &mut Vec::new(), &mut visited, &mut faults);
    }
    faults
}

fn may_use(user: &Names, used: &Names) -> bool {
    let folder = |module: &Names| ALLOWED.iter().find(|(folder, _)| module.first().is_some_and(|name| name == folder));
    match (folder(user), folder(used)) {
        // A new folder must be added to the list.
        (_, None) => used.len() <= 1,
        (None, Some(_)) => false,
        (Some(("generators", _)), Some(("generators", _))) => user.len() == 1 || user.get(1) == used.get(1),
        (Some((own, allowed)), Some((other, _))) => own == other || allowed.contains(other),
    }
}

/// A depth-first search, in which meeting a file of the current trail closes a circle.
fn find_circles<'a>(
    graph: &'a Graph,
    module: &'a Names,
    trail: &mut Vec<&'a Names>,
    visited: &mut BTreeSet<&'a Names>,
    faults: &mut Vec<String>,
) {
    if let Some(start) = trail.iter().position(|&other| other == module) {
        let circle: Vec<_> = trail[start..].iter().chain([&module]).map(|module| module.join("::")).collect();
        faults.push(format!("a circle: {}", circle.join(" -> ")));
    } else if visited.insert(module) {
        trail.push(module);
        for used in &graph[module] {
            find_circles(graph, used, trail, visited, faults);
        }
        trail.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_circles_through_re_exports_and_imports_that_point_the_wrong_way() {
        let files = [
            ("", ""),
            ("mesh", "pub use a::A; pub use b::{B, C};"),
            ("mesh a", "use super::{C, b}; use glam::Vec2;"),
            ("mesh b", "fn f() { crate::mesh::A::new() } // crate::polygon::Ring"),
            ("polygon", "use crate::{mesh::{a::*}};"),
            ("generators", ""),
            ("generators path", "use crate::mesh::A;"),
            ("generators radar", "use super::path::build;"),
        ];
        let names = |module: &str| module.split_whitespace().map(String::from).collect();
        let mentions = files.iter().map(|(module, source)| (names(module), paths_in(source))).collect();
        let expected = [
            "generators::radar may not use generators::path",
            "polygon may not use mesh::a",
            "a circle: mesh::a -> mesh::b -> mesh::a",
        ];
        assert_eq!(faults(&mentions), expected);
    }
}
