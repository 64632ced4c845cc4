//! A smooth curve through the points of a 2D line that never overshoots them.
//!
//! Each coordinate is a monotone cubic Hermite spline (Fritsch and Butland, 1984), so the curve between two points
//! stays within the box that they span: a peak stays the peak, and a level stretch stays level.

use super::pieces::{Leg, Piece, Pieces, is_graph};
use crate::error::Result;
use crate::input;
use glam::Vec2;

/// The most legs that replace one. They keep a curve 20,000 tolerances tall within the tolerance.
const MOST_STEPS: f32 = 128.0;

/// Writes the curve through a line, as legs that stay within `tolerance` of it.
pub fn smooth_monotone(line: &Pieces, tolerance: f32, out: &mut Pieces) -> Result {
    out.clear();
    out.is_closed = line.is_closed;
    for piece in line.iter() {
        smooth_piece(piece, line.is_closed, tolerance, out)?;
        out.finish_piece();
    }
    Ok(())
}

/// A leg as the spline sees it.
#[derive(Clone, Copy)]
struct Secant {
    /// The growth of the spline's parameter along the leg.
    span: f32,
    /// The change in position for one unit of the parameter.
    slope: Vec2,
}

fn smooth_piece(piece: Piece, is_closed: bool, tolerance: f32, out: &mut Pieces) -> Result {
    // A graph is a function of x. Any other line takes the length of its legs as its parameter.
    let is_function = !is_closed && is_graph(piece.points);
    let secant = |leg: Leg| {
        let change = leg.points[1] - leg.points[0];
        let span = if is_function && change.x > leg.length() * f32::EPSILON { change.x } else { leg.length() };
        Secant { span, slope: change / span }
    };
    let legs = piece.legs(is_closed);
    let mut following = legs.clone().skip(1).chain(legs.clone().take(usize::from(is_closed))).map(secant);
    let mut before = legs.clone().next_back().filter(|_| is_closed).map(secant);
    out.push(piece.points[0], piece.sources[0]);
    for leg in legs {
        let own = secant(leg);
        let leaving = before.map_or(own.slope, |before| tangent(before, own));
        let arriving = following.next().map_or(own.slope, |after| tangent(own, after));
        flatten(leg, [leaving * own.span, arriving * own.span], tolerance, out);
        input::shape_size(out.points().len())?;
        before = Some(own);
    }
    Ok(())
}

/// The slope at the point between two legs: a weighted harmonic mean of theirs, and zero where a coordinate turns back.
fn tangent(before: Secant, after: Secant) -> Vec2 {
    let weight = (before.span + 2.0 * after.span) / (3.0 * (before.span + after.span));
    let mean = |a: f32, b: f32| if a * b > 0.0 { 1.0 / (weight / a + (1.0 - weight) / b) } else { 0.0 };
    Vec2::new(mean(before.slope.x, after.slope.x), mean(before.slope.y, after.slope.y))
}

/// Adds the points of one cubic after its first, in equal steps whose number comes from Wang's formula.
fn flatten(leg: Leg, [leaving, arriving]: [Vec2; 2], tolerance: f32, out: &mut Pieces) {
    let [from, to] = leg.points;
    let chord = to - from;
    // The curve keeps to the leg's box, so in a narrow one it is as good as straight. Most legs of a dense graph are.
    if chord.abs().min_element() <= tolerance {
        return out.push(to, leg.sources[1]);
    }
    let quadratic = 3.0 * chord - 2.0 * leaving - arriving;
    let cubic = leaving + arriving - 2.0 * chord;
    // The second derivative is linear, so it is greatest at an end.
    let acceleration = 2.0 * quadratic.length().max((quadratic + 3.0 * cubic).length());
    let steps = (acceleration / (8.0 * tolerance)).sqrt().ceil().clamp(1.0, MOST_STEPS);
    let mut previous = from;
    for step in 1..steps as u32 {
        let t = step as f32 / steps;
        let point = from + (leaving + (quadratic + cubic * t) * t) * t;
        // Rounding must not turn a coordinate back, or a graph would stop being one.
        previous = point.clamp(previous.min(to), previous.max(to));
        out.push(previous, leg.source_at(t));
    }
    out.push(to, leg.sources[1]);
}
