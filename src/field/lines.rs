//! What tracing gives.

use crate::ensure;
use crate::error::Result;
use crate::limits::MW_MAX_TRACED_POINTS;
use safer_ffi::layout::derive_ReprC;

/// Why a line ends.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MwLineEnd {
    /// It was not traced this way, so it ends at its seed.
    #[default]
    Seed = 0,
    /// It reached the field's boundary.
    Boundary = 1,
    /// It reached the style's length.
    Length = 2,
    /// The flow stops there, or turns back within one step, as at a sink.
    Still = 3,
    /// The next cell has a vector that is not finite.
    Missing = 4,
    /// It came back to a point of its own.
    Closed = 5,
    /// It came too near an evenly spaced line.
    Crowded = 6,
    /// It took the style's most steps.
    Steps = 7,
    /// Its seed is outside the field, so it has no points.
    Outside = 8,
}

/// A point of a line, and the flow there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub position: [f32; 3],
    pub speed: f32,
    pub time: f32,
}

/// The half of a line that runs one way from its seed. Its first sample is the seed, unless it has none.
#[derive(Default)]
pub(super) struct Half {
    pub samples: Vec<Sample>,
    pub end: MwLineEnd,
}

impl Half {
    /// Whether it came all the way round to its seed.
    pub fn is_loop(&self) -> bool {
        matches!(self.samples[..], [first, .., last] if self.end == MwLineEnd::Closed && first.position == last.position)
    }
}

/// The upstream half of a line, and then the downstream half.
pub(super) type Halves = [Half; 2];

/// A line for each seed, in order. The points of each run downstream.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TracedLines {
    /// The points of all the lines.
    pub points: Vec<[f32; 3]>,
    /// Where each line starts, and the last one ends.
    pub offsets: Vec<u32>,
    /// The speed at each point.
    pub speeds: Vec<f32>,
    /// The speeds to spread a colour map over, which leave out a few far faster than the rest.
    pub speed_range: [f32; 2],
    /// How long the flow takes from the seed to each point. It is negative upstream.
    pub times: Vec<f32>,
    /// The times to spread a colour map over, which leave out those of flow that is all but still.
    pub time_range: [f32; 2],
    /// The field's scalars at each point, channel after channel.
    pub scalars: Vec<f32>,
    /// Why each line ends, upstream and downstream.
    pub ends: Vec<[MwLineEnd; 2]>,
}

impl TracedLines {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.offsets.clear();
        self.offsets.push(0);
        self.speeds.clear();
        self.times.clear();
        self.ends.clear();
    }

    /// Joins two halves at their seed. One that is a whole loop needs no other.
    pub(super) fn push(&mut self, [upstream, downstream]: &Halves) -> Result {
        let mut before = upstream.samples.get(1..).unwrap_or(&[]);
        let mut after = &downstream.samples[..];
        let mut ends = [upstream.end, downstream.end];
        if downstream.is_loop() {
            before = &[];
            ends = [MwLineEnd::Closed; 2];
        } else if upstream.is_loop() {
            after = &after[..1];
            ends = [MwLineEnd::Closed; 2];
        }

        let total = self.points.len() + before.len() + after.len();
        check_point_count(total)?;
        self.extend(before.iter().rev());
        self.extend(after.iter());
        self.offsets.push(total as u32);
        self.ends.push(ends);
        Ok(())
    }

    /// Replaces the lines with those of some pieces, in order. Each has `channel_count` channels of scalars.
    pub(super) fn join(&mut self, pieces: &[Self], channel_count: usize) {
        self.clear();
        for piece in pieces {
            let start = self.points.len() as u32;
            self.offsets.extend(piece.offsets[1..].iter().map(|end| start + end));
            self.points.extend_from_slice(&piece.points);
            self.speeds.extend_from_slice(&piece.speeds);
            self.times.extend_from_slice(&piece.times);
            self.ends.extend_from_slice(&piece.ends);
        }
        self.scalars.clear();
        for channel in 0..channel_count {
            for piece in pieces {
                let count = piece.points.len();
                self.scalars.extend_from_slice(&piece.scalars[channel * count..][..count]);
            }
        }
    }

    fn extend<'a>(&mut self, samples: impl Iterator<Item = &'a Sample> + Clone) {
        self.points.extend(samples.clone().map(|sample| sample.position));
        self.speeds.extend(samples.clone().map(|sample| sample.speed));
        self.times.extend(samples.map(|sample| sample.time));
    }
}

pub(super) fn check_point_count(count: usize) -> Result {
    ensure!(
        count <= MW_MAX_TRACED_POINTS as usize,
        LimitExceeded,
        "the lines pass the limit of {MW_MAX_TRACED_POINTS} points. Use fewer seeds, longer steps or shorter lines"
    );
    Ok(())
}
