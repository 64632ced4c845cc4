//! Each generator against closed forms and seeded random input.

mod earthworks;
mod fill;
mod graph;
mod ground;
mod ground_paths;
mod line_tools;
mod lines;
mod map;
mod network;
mod path;
mod radar;
mod radar_series;
mod region;
mod stroke;
mod stroke_coverage;
mod topology;
mod trace;

use meshwright_kit::seeds;
