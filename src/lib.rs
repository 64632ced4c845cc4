//! Meshwright turns points and values into meshes: radar charts, 2D lines, map regions, profiles swept along paths,
//! and streamlines. It is made for Unity, which calls the C ABI in [`ffi`], and is also a safe Rust library.
//!
//! ```
//! use meshwright::generators::radar::{self, MwRadarStyle, Radar};
//! use meshwright::mesh::OwnedMesh;
//!
//! let style = MwRadarStyle { radius: 50.0, ..MwRadarStyle::default() };
//! let chart = Radar::new(&[1.0, 0.6, 0.8, 0.4, 0.9], &style);
//! let mut scratch = radar::Scratch::default();
//! let mesh = OwnedMesh::build(|writer| radar::build(&mut scratch, &chart, writer))?;
//!
//! // The mesh owns its memory, so another thread can take it.
//! let top = std::thread::spawn(move || mesh.header.bounds_max[1]).join().unwrap();
//! assert_eq!(top, 50.0);
//! # Ok::<(), meshwright::error::Error>(())
//! ```
//!
//! Every generator is called in that way. It takes *scratch* memory that later builds reuse, its input as slices with
//! a style, and a [`mesh::Writer`]. Bad input gives an [`error::Error`] that names the cause and leaves the mesh as it
//! was.
//!
//! | To | See |
//! |---|---|
//! | make a mesh | [`generators`], with an example on each page |
//! | hold one | [`mesh::OwnedMesh`], or [`mesh::MwMesh`] for memory of your own |
//! | read maps and lines from files | [`formats`] |
//! | trace streamlines through a vector field | [`field`] |
//! | clean, simplify, offset or triangulate shapes | [`polyline`] and [`polygon`] |
//! | lay shapes on a height field | [`ground`] |
//! | learn how large input may be | [`limits`] |
//!
//! Space is Unity's: left-handed, with Y up and clockwise front faces. Colours are sRGB bytes with straight alpha.
//! The same input gives the same bytes on every processor.
#![warn(clippy::disallowed_methods, clippy::disallowed_types)]

mod archive;
pub mod color;
mod compact_sort;
pub mod error;
pub mod extrude;
pub mod ffi;
pub mod field;
pub mod formats;
pub mod generators;
pub mod ground;
mod hash;
pub mod input;
pub mod limits;
pub mod mesh;
mod pair_budget;
pub mod polygon;
pub mod polyline;
pub mod simd;
pub mod tolerance;
