//! The polygon that stands for a round pen.
//!
//! Its sides touch the circle, so an arc is a row of mitres, and a turn of one step or less is a plain mitre.
//!
//! ```text
//!     first           each o is a corner that `Arc::corners` visits
//!   ----+--o.
//!       |    `o
//!       |     |
//!       *-----+ last
//! ```

use glam::Vec2;
use std::f32::consts::FRAC_PI_2;

/// The fewest steps in a quarter turn, which make an octagon.
const FEWEST_STEPS: f32 = 2.0;
/// The most steps in a quarter turn. They stray by a tenth of a pixel at a radius of 330 pixels.
const MOST_STEPS: f32 = 32.0;

/// The angle by which a round join or cap advances.
#[derive(Clone, Copy, Debug)]
pub struct Arc {
    /// The cosine and sine of one step.
    step: Vec2,
}

impl Arc {
    /// The largest step that divides a quarter turn and keeps corners within `tolerance` of a circle.
    pub fn new(radius: f32, tolerance: f32) -> Self {
        // A corner lies radius / cos(step / 2) from the centre, which is about radius * step² / 8 too far.
        let largest = (8.0 * tolerance / radius).sqrt();
        let steps = (FRAC_PI_2 / largest).ceil().clamp(FEWEST_STEPS, MOST_STEPS);
        let (sine, cosine) = libm::sincosf(FRAC_PI_2 / steps);
        Self { step: Vec2::new(cosine, sine) }
    }

    /// A turn whose cosine is at least this is a single corner.
    #[inline(always)]
    pub fn least_plain_cosine(self) -> f32 {
        /// Keeps rounding from ending a whole number of steps with one more, of no length.
        const SLACK: f32 = 1e-4;
        self.step.x - SLACK
    }

    /// How far the chord of one step dips inside a circle of radius 1.
    pub fn sagitta(self) -> f32 {
        1.0 - ((1.0 + self.step.x) / 2.0).sqrt()
    }

    /// Visits the unit vectors that are a step apart, clockwise from the left over the top to the right.
    pub fn half_turn(self, mut visit: impl FnMut(Vec2)) {
        let step = Vec2::new(self.step.x, -self.step.y);
        let mut normal = Vec2::NEG_X;
        while normal.x < self.least_plain_cosine() {
            visit(normal);
            normal = step.rotate(normal);
        }
        visit(normal);
        visit(Vec2::X);
    }

    /// Visits the corners of the arc of radius 1 between two unit normals, which are at most half a turn apart.
    /// `sense` is 1 to go anticlockwise, and -1 to go clockwise.
    #[inline(always)]
    pub fn corners(self, first: Vec2, last: Vec2, sense: f32, mut visit: impl FnMut(Vec2)) {
        let step = Vec2::new(self.step.x, self.step.y * sense);
        let to_corner = 1.0 / (1.0 + self.step.x);
        let mut normal = first;
        while normal.dot(last) < self.least_plain_cosine() {
            let next = step.rotate(normal);
            visit((normal + next) * to_corner);
            normal = next;
        }
        visit((normal + last) / (1.0 + normal.dot(last)));
    }
}
