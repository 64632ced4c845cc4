//! The widths, heights and rolls that a file gives its lines.

use crate::Result;
use clap::Args;
use meshwright::formats::LineSet;

#[derive(Args)]
pub struct WidthFlags {
    /// The property that holds each feature's width, as in 7 or "7.5 m", or its class. One with neither keeps --width
    #[arg(long, value_name = "PROPERTY")]
    width_property: Option<String>,
    /// The width of each class, as in motorway=14,residential=5
    #[arg(long, value_name = "CLASS=WIDTH", value_delimiter = ',', value_parser = class, requires = "width_property")]
    widths: Vec<(String, f32)>,
}

/// For each point, or for none.
pub struct Channels {
    /// What multiplies the style's width and height.
    pub sizes: Vec<[f32; 2]>,
    pub rolls: Vec<f32>,
}

fn class(text: &str) -> std::result::Result<(String, f32), &'static str> {
    let pair = text.rsplit_once('=').and_then(|(name, width)| Some((name.trim().into(), width.trim().parse().ok()?)));
    pair.ok_or("it must be CLASS=WIDTH")
}

impl WidthFlags {
    fn width_of(&self, value: &str) -> Option<f32> {
        let class = self.widths.iter().find(|(name, _)| name == value);
        class.map(|&(_, width)| width).or_else(|| value.split(' ').next()?.parse().ok().filter(|&width| width > 0.0))
    }

    /// The width at each point, which is NaN where the file has none.
    fn read(&self, set: &LineSet) -> Result<Vec<f32>> {
        let Some(key) = &self.width_property else { return Ok(set.channel("width").to_vec()) };
        if !set.properties.iter().flatten().any(|(found, _)| found == key) {
            return Err(format!("no line has the property {key}").into());
        }
        let mut widths = Vec::new();
        for (properties, &end) in set.properties.iter().zip(&set.feature_offsets[1..]) {
            let width = properties.iter().find(|(found, _)| found == key).and_then(|(_, value)| self.width_of(value));
            widths.resize(set.offsets[end as usize] as usize, width.unwrap_or(f32::NAN));
        }
        Ok(widths)
    }
}

impl Channels {
    /// A file's own widths and heights replace the style's, but for those that are missing.
    pub fn of(set: &LineSet, [width, height]: [f32; 2], flags: &WidthFlags) -> Result<Self> {
        let factor = |channel: &[f32], at: usize, whole: f32| {
            channel.get(at).map(|size| size / whole).filter(|factor| factor.is_finite()).unwrap_or(1.0)
        };
        let widths = flags.read(set)?;
        let heights = set.channel("height");
        let size = |at: usize| [factor(&widths, at, width), factor(heights, at, height)];
        Ok(Self {
            sizes: (0..widths.len().max(heights.len())).map(size).collect(),
            rolls: set.channel("roll").iter().map(|&roll| if roll.is_nan() { 0.0 } else { roll }).collect(),
        })
    }
}
