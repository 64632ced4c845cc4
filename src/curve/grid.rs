//! Writes sections times rails as a grid of vertices, with a row for each rail.

use super::Profile;
use super::profile::Rail;
use super::sections::Sections;
use crate::mesh::Writer;
use crate::mesh::simd::*;
use glam::{Vec2, Vec3};

/// The blocks of sections that stay in the first-level cache while every rail reads them.
const CHUNK: usize = 16;

/// The origins of eight sections, and their moves for one unit of x and of y.
type Frames<S> = [Wide3<S>; 3];

impl Sections {
    /// Adds the grid and returns its first vertex. Unless `is_warped`, every rail runs the way the line does.
    pub fn add_grid(&mut self, profile: &Profile, uv_scale: Vec2, is_warped: bool, writer: &mut Writer) -> usize {
        if is_warped {
            crate::dispatch!(simd => self.kernel(simd, profile, uv_scale, true, writer))
        } else {
            crate::dispatch!(simd => self.kernel(simd, profile, uv_scale, false, writer))
        }
    }

    #[inline(always)]
    fn kernel<S: Simd>(
        &mut self,
        simd: S,
        profile: &Profile,
        uv_scale: Vec2,
        is_warped: bool,
        writer: &mut Writer,
    ) -> usize {
        let (count, rails) = (self.count, &profile.rails[..]);
        let first = writer.add_vertices(count.saturating_mul(rails.len()));
        if !writer.has_room() {
            return first;
        }
        self.links[count + 1] = 0.0;
        let (positions, normals, tangents, uvs) =
            (writer.positions(), writer.normals(), writer.tangents(), writer.uvs());
        let mut bounds = WideBounds::new(simd);
        let blank = [Wide::splat(simd, Vec3::ZERO); 3];
        let (mut frames, mut changes) = ([blank; CHUNK], [blank; CHUNK]);
        // A row's last block spills into the next row, so the last chunk goes first.
        let last_chunk = (count - 1) / (CHUNK * LANES) * (CHUNK * LANES);
        for chunk in [last_chunk].into_iter().chain((0..last_chunk).step_by(CHUNK * LANES)) {
            let blocks = (count - chunk).div_ceil(LANES).min(CHUNK);
            let (frames, changes) = (&mut frames[..blocks], &mut changes[..blocks]);
            for (block, (frame, change)) in frames.iter_mut().zip(&mut *changes).enumerate() {
                *frame = self.load(simd, chunk + block * LANES + 1);
                if normals.is_wanted() || tangents.is_wanted() {
                    *change = self.changes(simd, chunk + block * LANES, frame, is_warped);
                }
            }

            // The two rails of a hard corner have the same positions, and those of a flat face the same normals.
            let mut row = first + chunk;
            for group in rails.chunk_by(|a, b| a.face.is_none() && a.point == b.point) {
                let point = group[0].point;
                for (block, &[origin, x, y]) in frames.iter().enumerate() {
                    let (points, left) = (origin + x * point.x + y * point.y, count - chunk - block * LANES);
                    bounds.add(points, left);
                    positions.put_twins(row + block * LANES, (group.len() > 1).then_some(count), points.rows(), left);
                }
                row += group.len() * count;
            }
            row = first + chunk;
            let mut rest = if normals.is_wanted() || tangents.is_wanted() { rails } else { &[] };
            while let [rail, others @ ..] = rest {
                let has_twin = !is_warped && others.first().is_some_and(|next| next.tangent == rail.tangent);
                for (block, (frame, change)) in frames.iter().zip(&*changes).enumerate() {
                    let (vertex, twin, left) =
                        (row + block * LANES, has_twin.then_some(count), count - chunk - block * LANES);
                    let (normal, has_area) = normal(rail, frame, change, is_warped);
                    normals.put_twins(vertex, twin, normal.rows(), left);
                    if tangents.is_wanted() {
                        let around = frame[1] * rail.tangent.x + frame[2] * rail.tangent.y;
                        let tangent =
                            (around * (1.0 / around.dot(around).sqrt())).or(has_area, Wide::splat(simd, Vec3::X));
                        tangents.put_twins(
                            vertex,
                            twin,
                            Wide::extended(tangent, f32x8::splat(simd, -1.0)).rows(),
                            left,
                        );
                    }
                }
                (row, rest) = (row + (1 + usize::from(has_twin)) * count, &others[usize::from(has_twin)..]);
            }
            let mut vs = [blank[0].0[0]; CHUNK];
            for (block, v) in vs[..blocks].iter_mut().enumerate() {
                *v = load(simd, &self.distances, chunk + block * LANES + 1) * uv_scale.y;
            }
            for (rail, row) in rails.iter().zip((first + chunk..).step_by(count)).filter(|_| uvs.is_wanted()) {
                let u = f32x8::splat(simd, rail.around * uv_scale.x);
                for (block, &v) in vs[..blocks].iter().enumerate() {
                    uvs.put_block(row + block * LANES, Wide([u, v]).rows(), count - chunk - block * LANES);
                }
            }
        }
        (0..rails.len()).for_each(|rail| writer.colors().put_slice(first + rail * count, &self.colors[1..=count]));
        writer.enclose(bounds.corners());
        first
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, entry: usize) -> Frames<S> {
        let [origin, x, y] = &self.frames;
        [Wide::load(simd, origin, entry), Wide::load(simd, x, entry), Wide::load(simd, y, entry)]
    }

    /// What normals need. On a warped surface that is how each part of the frame changes along the line, so that they
    /// are right on tapers. Otherwise it is the least square of a normal, then the normals for a unit of x and of y.
    #[inline(always)]
    fn changes<S: Simd>(&self, simd: S, at: usize, frame: &Frames<S>, is_warped: bool) -> Frames<S> {
        let travel = self.change(simd, at, 0, frame[0]);
        let scale = 1.0 / (travel.dot(travel) + 1e-24).sqrt();
        if is_warped {
            // The excess of travel gives a direction to a rail that stands still at a tight corner.
            return [
                travel * (scale * 1.0001),
                self.change(simd, at, 1, frame[1]) * scale,
                self.change(simd, at, 2, frame[2]) * scale,
            ];
        }
        let (forward, least) = (travel * scale, (frame[1].dot(frame[1]) + frame[2].dot(frame[2])) * 1e-9);
        [Wide([least; 3]), forward.cross(frame[1]), forward.cross(frame[2])]
    }

    /// The difference in one part of the frame between the neighbours that quads lead to.
    #[inline(always)]
    fn change<S: Simd>(&self, simd: S, at: usize, part: usize, here: Wide3<S>) -> Wide3<S> {
        let mut before =
            Wide::load(simd, &self.frames[part], at).or(load(simd, &self.links, at + 1).simd_gt(0.0), here);
        let mut after =
            Wide::load(simd, &self.frames[part], at + 2).or(load(simd, &self.links, at + 2).simd_gt(0.0), here);
        if self.wraps && (at == 0 || self.count - at <= LANES) {
            let last_lane = mask32x8::from_bitmask(simd, 1 << (self.count - 1 - at).min(LANES));
            before = Wide::splat(simd, self.get(self.count - 2).frame[part])
                .or(mask32x8::from_bitmask(simd, u64::from(at == 0)), before);
            after = Wide::splat(simd, self.get(1).frame[part]).or(last_lane, after);
        }
        after - before
    }
}

/// The unit normals along a rail, and where the surface has the area to define them.
#[inline(always)]
fn normal<S: Simd>(rail: &Rail, frame: &Frames<S>, change: &Frames<S>, is_warped: bool) -> (Wide3<S>, mask32x8<S>) {
    let (normal, least) = if is_warped {
        let around = frame[1] * rail.tangent.x + frame[2] * rail.tangent.y;
        let along = change[0] + change[1] * rail.point.x + change[2] * rail.point.y;
        // Where the two are nearly parallel, their product is only rounding.
        (along.cross(around), around.dot(around) * (along.dot(along) + 0.01) * 1e-7)
    } else {
        (change[1] * rail.tangent.x + change[2] * rail.tangent.y, change[0].0[0])
    };
    let square = normal.dot(normal);
    let has_area = square.simd_gt(least);
    ((normal * (1.0 / square.sqrt())).or(has_area, Wide::splat(square.simd, Vec3::Y)), has_area)
}
