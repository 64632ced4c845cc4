//! The profile with its edges divided: the vertices that each make one row of the grid, and the faces between them.

use crate::extrude::profile::{Mapping, Profile, ProfileEdge};
use crate::extrude::sections::MOST_HALVINGS;
use crate::polygon::triangulate::Flipper;
use glam::Vec2;

/// The tangents on opposite sides of a circle differ by less than this, from rounding.
const TANGENT_ROUNDING: f32 = 2e-6;

/// One vertex of each cross-section. A hard corner has two, and so has a closed profile's seam.
#[derive(Clone, Copy)]
pub struct ProfileVertex {
    pub point: Vec2,
    /// The unit direction of the profile here.
    pub tangent: Vec2,
    /// The distance round the profile.
    pub around: f32,
    pub mapping: Mapping,
}

impl ProfileVertex {
    /// Whether its normal and its direction of u are the reverse of another's.
    fn is_opposite(&self, other: &Self) -> bool {
        let opposite_mapping = match self.mapping {
            Mapping::Around => Mapping::Around,
            Mapping::LeftSide => Mapping::RightSide,
            Mapping::RightSide => Mapping::LeftSide,
        };
        other.mapping == opposite_mapping && self.tangent.abs_diff_eq(-other.tangent, TANGENT_ROUNDING)
    }
}

/// The strip of quads between one row and the next.
#[derive(Clone, Copy)]
pub struct Strip {
    pub row: usize,
    pub material: usize,
    /// Which diagonal its quads take. The two halves of an edge take opposite ones, so that their errors cancel, and
    /// the two faces of a slab take the same one in space, so that they stay parallel.
    pub is_flipped: bool,
}

/// A row, and perhaps a second that has the same values, and so costs only its stores.
pub type Twins = (usize, Option<usize>);

/// A profile at one fineness.
#[derive(Default)]
pub struct DividedProfile {
    pub vertices: Vec<ProfileVertex>,
    pub strips: Vec<Strip>,
    /// The rows, paired by their points.
    pub same_points: Vec<Twins>,
    /// The rows, paired by their tangents, each with any that face the opposite way and so have the opposite shading.
    pub parallels: Vec<(Twins, Option<Twins>)>,
    same_tangents: Vec<Twins>,
    /// A cap, with a point for every vertex on its edge. Its triangles face back along the line.
    pub cap_points: Vec<Vec2>,
    pub start_cap: Vec<[u32; 3]>,
    /// The same triangles, facing along the line.
    pub end_cap: Vec<[u32; 3]>,
    is_current: bool,
}

/// A profile at each fineness that a batch has needed.
#[derive(Default)]
pub struct DividedProfiles {
    profiles: [[DividedProfile; MOST_HALVINGS + 1]; MOST_HALVINGS + 1],
    flipper: Flipper,
}

impl DividedProfiles {
    /// Forgets the profile, and keeps the memory.
    pub fn clear(&mut self) {
        self.profiles.as_flattened_mut().iter_mut().for_each(|divided| divided.is_current = false);
    }

    /// The profile with its longest level and vertical edges halved so often.
    pub fn prepare(&mut self, profile: &Profile, halvings: [usize; 2]) -> &DividedProfile {
        let divided = &mut self.profiles[halvings[0]][halvings[1]];
        if !divided.is_current {
            divided.set(profile, Vec2::from(halvings.map(|halvings| (1 << halvings) as f32)), &mut self.flipper);
        }
        divided
    }

    /// One that has been prepared.
    pub fn get(&self, halvings: [usize; 2]) -> &DividedProfile {
        &self.profiles[halvings[0]][halvings[1]]
    }
}

impl DividedProfile {
    fn set(&mut self, profile: &Profile, longest_parts: Vec2, flipper: &mut Flipper) {
        self.is_current = true;
        self.vertices.clear();
        self.strips.clear();
        self.cap_points.clone_from(&profile.cap.points);
        self.start_cap.clone_from(&profile.cap.triangles);

        let parts_per_unit = longest_parts / profile.longest_edges.max(Vec2::splat(f32::MIN_POSITIVE.sqrt()));
        let mut around = 0.0;
        for edge in &profile.edges {
            let span = edge.ends[1] - edge.ends[0];
            // The margin keeps the longest edge from rounding up to one more part.
            let needed = libm::ceilf((span.abs() * parts_per_unit).max_element() - 1e-3) as usize;
            let parts = if needed > 1 { needed.next_multiple_of(2) } else { 1 };
            self.add_edge(edge, parts, around);
            around += span.length();
        }

        if self.cap_points.len() > profile.cap.points.len() {
            // A bent end moves the new points apart from the rest, which would turn a long thin triangle over.
            flipper.relax(&self.cap_points, &mut self.start_cap);
        }
        self.end_cap.clear();
        self.end_cap.extend(self.start_cap.iter().map(|&[a, b, c]| [a, c, b]));
        pair_up(&self.vertices, &mut self.same_points, |a, b| a.point == b.point);
        pair_up(&self.vertices, &mut self.same_tangents, |a, b| a.tangent == b.tangent && a.mapping == b.mapping);
        self.find_parallels();
    }

    /// In a symmetric profile, such as a box or a circle, each face's opposite is half way round.
    fn find_parallels(&mut self) {
        self.parallels.clear();
        let (near, far) = self.same_tangents.split_at(self.same_tangents.len() / 2);
        for (&first, &second) in near.iter().zip(far) {
            if self.vertices[first.0].is_opposite(&self.vertices[second.0]) {
                self.parallels.push((first, Some(second)));
            } else {
                self.parallels.extend([(first, None), (second, None)]);
            }
        }
        self.parallels.extend(far[near.len()..].iter().map(|&twins| (twins, None)));
    }

    fn add_edge(&mut self, edge: &ProfileEdge, parts: usize, around: f32) {
        let [from, to] = edge.ends;
        let vertex = |part: usize| {
            let t = part as f32 / parts as f32;
            let is_flat = edge.tangents[0] == edge.tangents[1];
            let tangent = match part {
                0 => edge.tangents[0],
                _ if part == parts || is_flat => edge.tangents[1],
                _ => edge.tangents[0].lerp(edge.tangents[1], t).normalize_or(edge.tangents[0]),
            };
            let point = if part == parts { to } else { from + (to - from) * t };
            ProfileVertex { point, tangent, around: around + from.distance(to) * t, mapping: edge.mapping }
        };
        if !edge.starts_smoothly {
            self.vertices.push(vertex(0));
        }
        for part in 0..parts {
            let is_flipped = if parts == 1 { (to - from).element_sum() < 0.0 } else { 2 * part >= parts };
            self.strips.push(Strip { row: self.vertices.len() - 1, material: edge.material, is_flipped });
            self.vertices.push(vertex(part + 1));
            if part + 1 < parts {
                self.split_cap_edge(vertex(part).point, vertex(part + 1).point, to);
            }
        }
    }

    /// Puts a point into the cap's edge between two others, by splitting the triangle that has that edge.
    fn split_cap_edge(&mut self, from: Vec2, middle: Vec2, to: Vec2) {
        let point = |corner: u32| self.cap_points[corner as usize];
        // The triangle that the last split made is the likeliest.
        let found = self.start_cap.iter().enumerate().rev().find_map(|(number, &[a, b, c])| {
            let turns = [[a, b, c], [b, c, a], [c, a, b]];
            turns.into_iter().find(|&[a, b, _]| point(a) == from && point(b) == to).map(|corners| (number, corners))
        });
        if let Some((number, [a, b, c])) = found {
            let new = self.cap_points.len() as u32;
            self.cap_points.push(middle);
            self.start_cap[number] = [a, new, c];
            self.start_cap.push([new, b, c]);
        }
    }
}

/// Pairs each row with its neighbour, or the first with the last, where they are alike.
fn pair_up(vertices: &[ProfileVertex], pairs: &mut Vec<Twins>, alike: impl Fn(&ProfileVertex, &ProfileVertex) -> bool) {
    pairs.clear();
    let mut rows = 0..vertices.len();
    if rows.end > 3 && alike(&vertices[0], &vertices[rows.end - 1]) {
        pairs.push((0, rows.next_back()));
        rows.next();
    }
    while let Some(row) = rows.next() {
        let has_twin = !rows.is_empty() && alike(&vertices[row], &vertices[row + 1]);
        pairs.push((row, if has_twin { rows.next() } else { None }));
    }
}
