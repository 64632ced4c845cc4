//! Watching a read from another thread.

use meshwright::error::MwStatus;
use meshwright::formats::{MW_PROGRESS_DONE, MwLineOptions, MwMapOptions, Progress, Source};
use std::sync::atomic::AtomicU32;

const SQUARE: &str = r#"{"type":"Polygon","coordinates":[[[0,0],[0,1],[1,1],[1,0],[0,0]]]}"#;
const DAMAGED: &str = r#"{"type":"Polygon"}"#;

/// The status of reading a file's regions or lines, and how far it got.
fn watch(text: &str, is_map: bool, is_cancelled: bool) -> (MwStatus, u32) {
    let done = AtomicU32::new(0);
    let is_cancelled = AtomicU32::new(is_cancelled.into());
    let source = Source { progress: Progress::new(&done, &is_cancelled), ..Source::of(text.as_bytes()) };
    let result = if is_map {
        source.regions(&MwMapOptions::default()).map(drop)
    } else {
        source.lines(&MwLineOptions::default()).map(drop)
    };
    (result.map_or_else(|error| error.status(), |()| MwStatus::Ok), done.into_inner())
}

#[test]
fn a_read_runs_to_the_end_of_its_progress_unless_it_is_cancelled() {
    for (text, is_map) in [(SQUARE, true), ("1 2 3\n4 5 6\n", false), ("x,y,z\n1,2,3\n4,5,6\n", false)] {
        assert_eq!(watch(text, is_map, false), (MwStatus::Ok, MW_PROGRESS_DONE));
        let (status, done) = watch(text, is_map, true);
        assert!(status == MwStatus::Cancelled && done < MW_PROGRESS_DONE, "{status:?} at {done}");
    }
}

/// A fault stops the read, and leaves the progress where it was.
#[test]
fn progress_follows_the_features_of_a_map_and_the_rows_of_a_table() {
    let map =
        |at: usize| (0..10).map(|number| if number == at { DAMAGED } else { SQUARE }).collect::<Vec<_>>().join("\n");
    let table =
        |at: usize| format!("x,y,z\n{}1,2,oops\n{}", "1,2,3\n".repeat(at * 2000), "1,2,3\n".repeat((10 - at) * 2000));
    for stops in [[2, 5, 8].map(|at| watch(&map(at), true, false)), [2, 5, 8].map(|at| watch(&table(at), false, false))]
    {
        assert!(stops.iter().all(|&(status, _)| status == MwStatus::InvalidFormat), "{stops:?}");
        assert!(stops.is_sorted_by(|earlier, later| earlier.1 < later.1), "{stops:?}");
    }
}
