//! Public sample files, which live outside the repository.

use glam::Vec2;
use std::io::Write;
use std::path::PathBuf;

/// A file of the corpus, or `None`, with a note, where `MESHWRIGHT_CORPUS` is unset.
/// `cargo xtask test` then counts the test as skipped, so call this on the test's own thread.
pub fn read(name: &str) -> Option<Vec<u8>> {
    let Some(folder) = std::env::var_os("MESHWRIGHT_CORPUS") else {
        eprintln!("skipped {name}: MESHWRIGHT_CORPUS is unset");
        log_skip();
        return None;
    };
    let path = PathBuf::from(folder).join(name);
    Some(std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display())))
}

/// Appends the running test's program and name to the file that `MESHWRIGHT_SKIP_LOG` names.
fn log_skip() {
    let Some(path) = std::env::var_os("MESHWRIGHT_SKIP_LOG") else { return };
    let program = std::env::current_exe().unwrap();
    // The runner names each test's thread after it.
    let line = format!("{}\t{}\n", program.display(), std::thread::current().name().unwrap_or_default());
    std::fs::File::options().append(true).open(path).unwrap().write_all(line.as_bytes()).unwrap();
}

/// The rings of one polygon fixture.
pub fn polygon(name: &str) -> Option<Vec<Vec<Vec2>>> {
    let rings: Vec<Vec<[f64; 2]>> = serde_json::from_slice(&read(&format!("polygons/{name}.json"))?).unwrap();
    // Some fixtures are small and far from the origin, so they are recentred as the map readers would.
    let [x0, y0] = rings[0][0];
    Some(
        rings
            .iter()
            .map(|ring| ring.iter().map(|[x, y]| Vec2::new((x - x0) as f32, (y - y0) as f32)).collect())
            .collect(),
    )
}

/// The name and even-odd area of each polygon fixture.
pub fn polygon_areas() -> Vec<(String, f64)> {
    let table = String::from_utf8(read("polygons/areas.tsv").unwrap_or_default()).unwrap();
    let rows = table.lines().skip(1).filter_map(|line| line.split_once('\t'));
    rows.map(|(name, area)| (name.to_owned(), area.parse().unwrap())).collect()
}
