//! Missing values, which are NaN.
//!
//! The outline runs straight from the value before to the value after. Each missing value takes the place where that
//! edge crosses its axis, so the polygon still has a corner on every axis, and the rest of the code needs no case for it.
//!
//! ```text
//!        o.   :
//!        | '. :         o  a value
//!        |   'x         x  the place of a missing one
//!        |  .' '.
//!        +'------o
//! ```

use glam::Vec2;

/// Moves the point of each missing value onto the edge between its neighbours. Across half a turn or more there is no
/// such edge, and the point goes to `least_radius` from the centre.
pub fn bridge(values: &[f32], directions: &[Vec2], least_radius: f32, points: &mut [[f32; 2]]) {
    let axes = values.len();
    let Some(first) = values.iter().position(|value| !value.is_nan()) else {
        points.fill([0.0; 2]);
        return;
    };
    let mut before = first;
    for after in (first + 1..=first + axes).filter(|axis| !values[axis % axes].is_nan()) {
        let from = Vec2::from(points[before % axes]);
        let to = Vec2::from(points[after % axes]);
        let is_crossed = 2 * (after - before) < axes;
        for axis in (before + 1..after).map(|axis| axis % axes) {
            let crossing = from.perp_dot(to) / directions[axis].perp_dot(to - from);
            // Between two zeros the quotient is NaN, which fails the comparison.
            let radius = if is_crossed && crossing > least_radius { crossing } else { least_radius };
            // Rounding must not take it past both neighbours.
            points[axis] = (directions[axis] * radius.min(from.length().max(to.length()))).into();
        }
        before = after;
    }
}
