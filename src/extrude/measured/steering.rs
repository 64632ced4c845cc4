//! The line that a vehicle takes round a hard corner.
//!
//! A sample's position turns at once there, and its frame gradually, so something that took both would slide sideways.
//! Over the stretch in which the frame turns, a vehicle follows the quadratic Bézier curve that the corner controls.
//!
//! ```text
//!     ----+--.._---+
//!               `. |
//!                 \|
//!                  +
//!                  |
//! ```

use super::frame::Frame;
use super::path::{CURVE_COSINE, MeasuredPath, MwPathSample};
use glam::{Vec2, Vec3};

/// The share of the heading that is the sample's own. It turns a vehicle round at a reversal, where the curve stops.
const PIVOTING: f32 = 0.02;

impl MeasuredPath {
    /// The place of a vehicle whose sample at a distance and an offset is given, if it is rounding a hard corner.
    /// On a slope the place may be a little above or below the surface.
    pub fn round_corner(&self, distance: f32, offset: Vec2, sample: &MwPathSample) -> Option<MwPathSample> {
        let (leg, fraction) = self.locate(self.wrapped(distance), false)?;
        let ([arriving, leaving], past) = self.turn_at(leg, fraction)?;
        let forwards = [self.legs[arriving].frame.forward, self.legs[leaving].frame.forward];
        if forwards[0].dot(forwards[1]) > CURVE_COSINE {
            return None;
        }
        let [before, after] = self.legs[leaving].turning;
        let point = |leg: usize, fraction: f32| {
            let [from, to] = self.ends(leg);
            self.place(&from.lerp(to, fraction), offset)
        };
        let start = point(arriving, 1.0 - before / self.leg_length(arriving));
        let corners = [point(arriving, 1.0), point(leaving, 0.0)];
        let way_in = corners[0] - start;
        let way_out = point(leaving, after / self.leg_length(leaving)) - corners[1];
        // Beyond the centre of a bend, a lane runs backwards.
        if !(way_in.dot(forwards[0]) > 0.0 && way_out.dot(forwards[1]) > 0.0) {
            return None;
        }

        // With its corner straightened, the curve would have come `first * t * (2 - t) + second * t * t` at `t`. Solving
        // for `t` keeps the speed even, though one leg gives more room than the other.
        let [first, second] = [way_in.length(), way_out.length()];
        let come = first + past * if past < 0.0 { first / before } else { second / after };
        let t = come / (first + (first * first + (second - first) * come).max(0.0).sqrt());

        // Outside a cusp the two legs' lanes do not meet. A smoothstep crosses the gap.
        let gap = corners[1] - corners[0];
        let position = start + way_in * (t * (2.0 - t)) + (way_out + gap * (3.0 - 2.0 * t)) * (t * t);
        let velocity = way_in.lerp(way_out, t) + gap * (3.0 * t * (1.0 - t));
        let pivot = Vec3::from(sample.forward) * (PIVOTING * (first + second));
        let forward = (velocity + pivot).try_normalize()?;
        let Frame { forward, right } = Frame::new(forward, Vec3::from(sample.up).cross(forward));
        Some(MwPathSample {
            position: position.into(),
            forward: forward.into(),
            up: forward.cross(right).into(),
            ..*sample
        })
    }
}
