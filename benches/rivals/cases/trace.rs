//! Tracing against a plain loop that takes the same Runge-Kutta steps, one line after another.

use super::Case;
use crate::race::race;
use glam::Vec3;
use meshwright::field::{Field, MwSeeding, MwTraceDirection, MwTraceStyle, Trace, Tracer};
use meshwright_kit::Rng;

pub const CASES: &[Case] = &[("trace", trace)];

/// The field's points along each axis, one unit apart.
const SIDE: usize = 128;
const LINES: usize = 10_000;
const STEP: f32 = 0.5;
const STEPS: usize = 200;

/// The field and the seeds.
pub struct Input {
    vectors: Vec<[f32; 3]>,
    seeds: Vec<[f32; 3]>,
}

impl Input {
    pub fn new() -> Self {
        let rng = &mut Rng::with_seed(1);
        let seeds = (0..LINES).map(|_| [(); 3].map(|()| rng.f32() * (SIDE - 1) as f32)).collect();
        Self { vectors: abc_flow(), seeds }
    }

    pub fn trace(&self) -> Trace<'_> {
        let field = Field { vectors: &self.vectors, size: [SIDE; 3], spacing: [1.0; 3], ..Field::default() };
        let style = MwTraceStyle {
            seeding: MwSeeding::Points,
            direction: MwTraceDirection::Forward,
            step: STEP,
            tolerance: 0.0,
            length: STEP * STEPS as f32,
            ..MwTraceStyle::default()
        };
        Trace { field, seeds: &self.seeds, style, ..Trace::default() }
    }
}

fn trace(case: &str) {
    let input = Input::new();
    let Input { vectors, seeds } = &input;
    let trace = input.trace();

    let mut tracer = Tracer::default();
    let mut plain = PlainLines::default();
    plain.trace(vectors, seeds);
    let points = tracer.trace(&trace).unwrap().points.len();
    assert!(points.abs_diff(plain.points.len()) < points / 50, "both sides take the same steps");
    let bytes = points * size_of::<[f32; 5]>();
    let mut ours = || assert!(tracer.trace(&trace).is_ok());
    race(case, 1, bytes, &mut ours, &mut [("scalar", &mut || plain.trace(vectors, seeds))]);
}

/// One period of the Arnold-Beltrami-Childress flow.
fn abc_flow() -> Vec<[f32; 3]> {
    let angle = |index: usize| (index % SIDE) as f32 * std::f32::consts::TAU / SIDE as f32;
    let vector = |point: usize| {
        let [x, y, z] = [angle(point), angle(point / SIDE), angle(point / (SIDE * SIDE))];
        [z.sin() + 0.6 * y.cos(), 0.8 * x.sin() + z.cos(), 0.6 * y.sin() + 0.8 * x.cos()]
    };
    (0..SIDE * SIDE * SIDE).map(vector).collect()
}

/// The peer keeps no times, and does not look for loops or cut lines at the boundary.
#[derive(Default)]
struct PlainLines {
    points: Vec<Vec3>,
    speeds: Vec<f32>,
    offsets: Vec<u32>,
}

impl PlainLines {
    fn trace(&mut self, vectors: &[[f32; 3]], seeds: &[[f32; 3]]) {
        self.points.clear();
        self.speeds.clear();
        self.offsets.clear();
        for &seed in seeds {
            self.offsets.push(self.points.len() as u32);
            self.follow(vectors, seed.into());
        }
    }

    fn follow(&mut self, vectors: &[[f32; 3]], mut at: Vec3) -> Option<()> {
        for _ in 0..=STEPS {
            let velocity = sample(vectors, at)?;
            self.points.push(at);
            self.speeds.push(velocity.length());
            let k1 = velocity.try_normalize()?;
            let k2 = sample(vectors, at + k1 * (STEP / 2.0))?.try_normalize()?;
            let k3 = sample(vectors, at + k2 * (STEP / 2.0))?.try_normalize()?;
            let k4 = sample(vectors, at + k3 * STEP)?.try_normalize()?;
            at += (k1 + (k2 + k3) * 2.0 + k4) * (STEP / 6.0);
        }
        Some(())
    }
}

#[inline(always)]
fn sample(vectors: &[[f32; 3]], at: Vec3) -> Option<Vec3> {
    if !(at.cmpge(Vec3::ZERO).all() && at.cmplt(Vec3::splat((SIDE - 1) as f32)).all()) {
        return None;
    }
    let cell = at.as_ivec3();
    let fraction = at - cell.as_vec3();
    let first = cell.x as usize + SIDE * (cell.y as usize + SIDE * cell.z as usize);
    let row = |first: usize| Vec3::from(vectors[first]).lerp(vectors[first + 1].into(), fraction.x);
    let layer = |first: usize| row(first).lerp(row(first + SIDE), fraction.y);
    Some(layer(first).lerp(layer(first + SIDE * SIDE), fraction.z))
}
