//! A trace through a small field, with every option drawn from a stream of bytes.

use super::dice::Dice;
use meshwright::error::MwStatus;
use meshwright::field::{Field, MwSeedFrame, MwSeeding, MwTraceDirection, MwTraceStyle, Trace, TracedLines, Tracer};

/// The name of this subject, for the fuzzer.
pub const TRACE: &str = "trace";

/// Asserts that a trace gives finite lines, the same for a part of its seeds, or is refused with a reason. Returns
/// whether it gave any point.
pub fn verify_trace(bytes: &[u8], allows_hostile: bool) -> bool {
    let dice = &mut Dice { bytes: bytes.iter(), is_hostile: allows_hostile };
    let style = style(dice);
    let size = [2 + dice.below(4), 2 + dice.below(4), 1 + dice.below(4)].map(|points| points as usize);
    let origin = [dice.maybe(1.0), 0.0, dice.maybe(1.0)];
    let spacing = [(); 3].map(|()| 1.0 + dice.maybe(1.0));
    let uneven_planes: Vec<f32> = (0..size[0]).map(|plane| plane as f32 + dice.number(0.9)).collect();
    let x_planes = dice.pick(&[&[][..], &uneven_planes]);
    let seeds: Vec<[f32; 3]> = (0..1 + dice.below(40)).map(|_| vector(dice, 3.0)).collect();
    let frame = MwSeedFrame { center: seeds[0], x: vector(dice, 2.0), y: vector(dice, 2.0), z: vector(dice, 2.0) };
    let frame = dice.pick(&[None, Some(frame)]);
    let first_selected = dice.below(8) as usize;

    let count: usize = size.iter().product();
    let vectors: Vec<[f32; 3]> = (0..count).map(|_| vector(dice, 2.0).map(|part| part - 1.0)).collect();
    let scalars: Vec<f32> = (0..count).map(|_| dice.number(1.0)).collect();
    let field = Field { vectors: &vectors, scalars: &scalars, size, origin, spacing, planes: [x_planes, &[], &[]] };
    let trace = Trace { field, seeds: &seeds, frame, selection: None, style };

    let mut tracer = Tracer::default();
    let whole = match tracer.trace(&trace) {
        Ok(lines) => lines,
        Err(error) => {
            assert!(matches!(error.status(), MwStatus::InvalidArgument | MwStatus::LimitExceeded), "{error}");
            return false;
        }
    };
    check(whole);

    let mut other_tracer = Tracer::default();
    let selection = Some((first_selected, usize::MAX));
    let rest = other_tracer.trace(&Trace { selection, ..trace }).expect("a part of what was traced");
    let skipped = whole.offsets.get(first_selected).map_or(whole.points.len(), |&start| start as usize);
    assert_eq!(rest.points, whole.points[skipped..]);
    !whole.points.is_empty()
}

fn check(lines: &TracedLines) {
    assert!(lines.offsets.is_sorted());
    assert_eq!(lines.offsets.last(), Some(&(lines.points.len() as u32)));
    assert_eq!([lines.speeds.len(), lines.times.len(), lines.scalars.len()], [lines.points.len(); 3]);
    assert!(lines.points.as_flattened().iter().chain(&lines.speeds).all(|number| number.is_finite()));
}

fn vector(dice: &mut Dice, most: f32) -> [f32; 3] {
    [(); 3].map(|()| dice.number(most))
}

fn style(dice: &mut Dice) -> MwTraceStyle {
    use MwSeeding::{Box, Even, Line, Plane, Points, Sphere};
    use MwTraceDirection::{Backward, Both, Forward};
    MwTraceStyle {
        seeding: dice.pick(&[Even, Points, Line, Plane, Sphere, Box]),
        seed_count: 1 + dice.below(70),
        spacing: 0.4 + dice.maybe(1.0),
        direction: dice.pick(&[Both, Forward, Backward]),
        step: dice.maybe(1.0),
        tolerance: dice.maybe(0.01),
        length: dice.maybe(30.0),
        max_steps: 1 + dice.below(200),
        still_speed: dice.maybe(0.2),
        close_loops: dice.below(2),
    }
}
