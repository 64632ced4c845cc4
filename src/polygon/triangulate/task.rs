//! What a caller asks of the triangulator, and what it is told about new points.

/// Which winding numbers are inside. A clockwise ring winds once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rule {
    /// The odd ones.
    #[default]
    EvenOdd,
    /// All but zero.
    NonZero,
    /// Those above zero.
    Positive,
}

/// What to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// The triangles.
    #[default]
    Triangles,
    /// The edges between inside and outside.
    Boundary,
    /// Both.
    Both,
}

/// Where a new point came from: a fraction `t` of the way between two earlier points.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The point at `t = 0`.
    pub from: u32,
    /// The point at `t = 1`.
    pub to: u32,
    /// The fraction.
    pub t: f32,
}
