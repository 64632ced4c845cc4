//! Text as people and spreadsheets save it.

pub mod line_text;
mod number;
mod records;
pub mod region_text;
