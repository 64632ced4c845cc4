//! Each generator against closed forms and seeded random input.

mod fill;
mod lines;
mod map;
mod path;
mod radar;
mod region;
mod stroke;
mod topology;

use meshwright_kit::seeds;
