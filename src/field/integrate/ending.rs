//! Where a line ends within its latest step. Few steps get this far, so it takes one line at a time.

use crate::field::lines::{MwLineEnd, Sample};
use crate::field::style::MwTraceStyle;
use glam::Vec3;

/// A line has closed if it passes within this share of the longest step of a point of its own.
const CLOSING_REACH: f32 = 0.05;

/// What can end a line: a fitted style, and the field's least and greatest corners.
pub struct Limits {
    pub style: MwTraceStyle,
    pub min: Vec3,
    pub max: Vec3,
}

impl Limits {
    /// Whether a line ends with its latest step, which is then cut to the place where it does.
    #[inline(never)]
    pub fn find_end(
        &self,
        samples: &mut Vec<Sample>,
        anchors: [[Vec3; 2]; 2],
        stray: f32,
        is_long: bool,
    ) -> Option<MwLineEnd> {
        let [.., from, to] = &mut samples[..] else { unreachable!("a step has two ends") };
        let start = Vec3::from(from.position);
        let leg = Vec3::from(to.position) - start;

        for [anchor, direction] in anchors.into_iter().filter(|_| self.style.close_loops != 0) {
            let behind = (anchor - start).dot(direction);
            let fraction = behind / leg.dot(direction);
            let is_near = (start + leg * fraction).distance(anchor) <= CLOSING_REACH * self.style.step + stray;
            if behind > 0.0 && fraction > 0.0 && fraction <= 1.0 && is_near {
                cut(from, to, fraction, anchor);
                return Some(MwLineEnd::Closed);
            }
        }

        let end = Vec3::from(to.position);
        let inside = end.clamp(self.min, self.max);
        if inside != end {
            let crossed = (0..3).filter(|&axis| inside[axis] != end[axis]);
            let fraction = crossed.map(|axis| (inside[axis] - start[axis]) / leg[axis]).fold(1.0, f32::min);
            cut(from, to, fraction, (start + leg * fraction).clamp(self.min, self.max));
            if to.position == from.position {
                samples.pop();
            }
            return Some(MwLineEnd::Boundary);
        }

        if is_long {
            return Some(MwLineEnd::Length);
        }
        (samples.len() > self.style.max_steps as usize).then_some(MwLineEnd::Steps)
    }
}

/// Moves the end of a step back to a fraction of its way.
fn cut(from: &Sample, to: &mut Sample, fraction: f32, position: Vec3) {
    to.position = position.into();
    to.speed = from.speed + (to.speed - from.speed) * fraction;
    to.time = from.time + (to.time - from.time) * fraction;
}
