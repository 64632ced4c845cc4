//! The readers, on files as people save them and on broken ones.

mod geojson;
mod text;
mod tracks;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: meshwright::error::Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}
