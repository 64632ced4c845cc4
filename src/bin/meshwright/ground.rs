//! The flags that lay shapes on a height map.

use crate::Result;
use clap::Args;
use glam::Vec2;
use meshwright::formats::image::Image;
use meshwright::ground::Ground;
use meshwright::polygon::{Bounds, in_plan};
use std::path::PathBuf;

#[derive(Args, Default)]
#[command(next_help_heading = "Lying on a ground")]
pub struct GroundFlags {
    /// A grey PNG of heights, whose lower left pixel is at x = z = 0
    #[arg(long, value_name = "HEIGHTS.png", requires = "ground_size")]
    ground: Option<PathBuf>,
    /// Where its upper right pixel is in x and z, and the height of white
    #[arg(long, value_name = "X,Y,Z", value_parser = size, requires = "ground", allow_hyphen_values = true)]
    ground_size: Option<[f32; 3]>,
    /// How far above the ground the shapes lie
    #[arg(long, default_value_t = 0.0, allow_hyphen_values = true)]
    pub lift: f32,
}

/// A height map that has been read.
pub struct HeightMap {
    /// From 0 to 1, with the picture's bottom row first.
    heights: Vec<f32>,
    columns: usize,
    size: [f32; 3],
}

impl GroundFlags {
    /// The height map, if there is one, for some points to lie on.
    pub fn read(&self, points: &[[f32; 3]]) -> Result<Option<HeightMap>> {
        let (Some(path), Some(size)) = (&self.ground, self.ground_size) else { return Ok(None) };
        check_overlap(points, size)?;
        let name = path.display();
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
        let image = Image::from_png(&bytes).map_err(|error| format!("{name}: {error}"))?;
        let colors = if image.channels < 3 { 1 } else { 3 };
        if !(1..colors).all(|channel| image.channel(channel).eq(image.channel(0))) {
            return Err(format!("{name} is in colour, and a height map must be grey").into());
        }
        let top_first: Vec<f32> = image.channel(0).map(|level| f32::from(level) / f32::from(u16::MAX)).collect();
        let heights = top_first.chunks(image.width).rev().flatten().copied().collect();
        Ok(Some(HeightMap { heights, columns: image.width, size }))
    }
}

impl HeightMap {
    pub fn ground(&self) -> Ground<'_> {
        Ground::new(&self.heights, self.columns, self.size)
    }
}

/// Shapes that miss the ground altogether would come out level, which nobody who gives a ground wants.
fn check_overlap(points: &[[f32; 3]], size: [f32; 3]) -> Result<()> {
    let shapes = Bounds::of(points.iter().copied().map(in_plan));
    let ground = Bounds::of([Vec2::ZERO, in_plan(size)]);
    let misses = shapes.min.cmpgt(ground.max).any() || shapes.max.cmplt(ground.min).any();
    if misses && !points.is_empty() {
        return Err(format!(
            "the shapes lie from {} to {} in x and z, wholly off the ground, which is from {} to {}. Give the place of \
             its lower left pixel with --origin, and add --local for a file in degrees",
            shapes.min, shapes.max, ground.min, ground.max
        )
        .into());
    }
    Ok(())
}

fn size(text: &str) -> std::result::Result<[f32; 3], &'static str> {
    let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or("it must be three numbers, with commas between them")
}
