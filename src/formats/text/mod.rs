//! Text as people and spreadsheets save it.
//!
//! `line_text.rs` and `region_text.rs` are the two formats. Line text with a header is a table: `header.rs` finds it,
//! `columns.rs` reads its names and `table.rs` its rows. Without one, `records.rs` gives rows of bare numbers.
//!
//! A file is first read quickly, as floats. The few that need doubles, or whose dots may mark thousands, are then
//! read again with care.

mod angle;
mod cells;
mod colors;
mod columns;
mod header;
pub mod line_text;
mod number;
mod records;
pub mod region_text;
mod rows;
mod spelling;
mod table;
