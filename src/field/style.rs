//! The options of tracing.

use super::grid::Field;
use super::survey;
use crate::error::Result;
use crate::limits::{MW_MAX_SEEDS, MW_MAX_TRACE_STEPS};
use crate::{ensure, input};
use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// A fitted step is at most this share of the field's diagonal, so that a coarse grid still gives smooth lines.
const LONGEST_FITTED_STEP: f32 = 0.01;
/// It is at least this share, so that lines get across a field of very thin cells.
const SHORTEST_FITTED_STEP: f32 = 0.001;
/// A fitted length is this many diagonals, which is enough to go once round the largest vortex.
const FITTED_LENGTH: f32 = 3.0;

/// Where lines start.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwSeeding {
    /// Wherever there is room, so that the lines are evenly spaced through the field.
    Even = 0,
    /// At the given points.
    Points = 1,
    /// Along the frame's x, from end to end.
    Line = 2,
    /// Over the frame's x and y.
    Plane = 3,
    /// Through the ball that fills the frame.
    Sphere = 4,
    /// Through the frame.
    Box = 5,
}

/// Which way lines are traced from their seeds. Their points always run downstream.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwTraceDirection {
    /// With the flow and against it.
    Both = 0,
    /// With the flow.
    Forward = 1,
    /// Against the flow.
    Backward = 2,
}

/// How to trace. Lengths are in the field's units.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct MwTraceStyle {
    /// Default evenly spaced.
    pub seeding: MwSeeding,
    /// The seeds of a line, a plane, a sphere or a box. Default 200.
    pub seed_count: u32,
    /// The distance between evenly spaced lines. Default 0, which suits it to the field, and keeps the lines out of a
    /// background of noise unless `still_speed` is set.
    pub spacing: f32,
    /// Default both.
    pub direction: MwTraceDirection,
    /// The longest step. Default 0, which suits it to the field's cells.
    pub step: f32,
    /// Steps shorten until none strays from the true line by more than this share of `step`. With 0 they do not
    /// adapt. Default 0.01.
    pub tolerance: f32,
    /// How far a line runs from its seed, each way. Default 0, for three times the field's diagonal.
    pub length: f32,
    /// The most steps from a seed, each way. Default 10,000.
    pub max_steps: u32,
    /// Flow that is no faster than this is still. Default 0.
    pub still_speed: f32,
    /// Non-zero ends a line where it closes on itself. Default 1.
    pub close_loops: u32,
}

impl Default for MwTraceStyle {
    fn default() -> Self {
        Self {
            seeding: MwSeeding::Even,
            seed_count: 200,
            spacing: 0.0,
            direction: MwTraceDirection::Both,
            step: 0.0,
            tolerance: 0.01,
            length: 0.0,
            max_steps: 10_000,
            still_speed: 0.0,
            close_loops: 1,
        }
    }
}

impl MwTraceStyle {
    /// Checks the options, and gives a value to a step or a length that is left to suit the field.
    pub(super) fn fitted_to(mut self, field: &Field) -> Result<Self> {
        input::lengths(&[
            ("spacing", self.spacing),
            ("step", self.step),
            ("tolerance", self.tolerance),
            ("length", self.length),
            ("still_speed", self.still_speed),
        ])?;
        let Self { seed_count, max_steps, .. } = self;
        ensure!(seed_count <= MW_MAX_SEEDS, LimitExceeded, "{seed_count} seeds pass the limit of {MW_MAX_SEEDS}");
        ensure!(max_steps > 0, InvalidArgument, "max_steps is 0, and must be at least 1");
        ensure!(
            max_steps <= MW_MAX_TRACE_STEPS,
            LimitExceeded,
            "max_steps is {max_steps}, beyond the limit of {MW_MAX_TRACE_STEPS}"
        );

        let diagonal = field.extent().length();
        if self.step == 0.0 {
            self.step =
                survey::cell_crossing(field).min(LONGEST_FITTED_STEP * diagonal).max(SHORTEST_FITTED_STEP * diagonal);
        }
        if self.length == 0.0 {
            self.length = FITTED_LENGTH * diagonal;
        }
        Ok(self)
    }
}
