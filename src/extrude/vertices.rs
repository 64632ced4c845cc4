//! Writes sections times rails as a grid of vertices, with a row for each rail.

use super::Profile;
use super::profile::ProfileVertex;
use super::sections::Sections;
use crate::mesh::{Stream, Writer};
use crate::simd::*;
use glam::{Vec2, Vec3};

/// The origins of eight sections, and their moves for one unit of x and of y.
type Frames<S> = [Vec3x8<S>; 3];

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
        if !writer.is_within_capacity() {
            return first;
        }
        self.links[count + 1] = 0.0;
        // Repeating the last section keeps a last block's spare lanes within the bounds.
        for column in self.frames.as_flattened_mut() {
            store(f32x8::splat(simd, column[count]), column, count + 1);
        }
        let is_shaded = writer.normals().is_wanted() || writer.tangents().is_wanted();
        let mut bounds = BlockBounds::new(simd);
        let blank = [VecNx8::splat(simd, Vec3::ZERO); 3];
        let (mut frames, mut changes) = ([blank; CHUNK], [blank; CHUNK]);
        for start in (0..count).step_by(CHUNK * LANES) {
            let blocks = (count - start).div_ceil(LANES).min(CHUNK);
            for (part, columns) in self.frames.iter().enumerate() {
                for (axis, column) in columns.iter().enumerate() {
                    for (frame, numbers) in frames[..blocks].iter_mut().zip(column[start + 1..].as_chunks().0) {
                        frame[part].0[axis] = f32x8::load_array_ref(simd, numbers);
                    }
                }
            }
            let chunk = Chunk { frames: &frames, rails, first: first + start, row_length: count, left: count - start };
            chunk.put_positions(writer.positions(), &mut bounds);
            if is_shaded {
                for (block, (frame, change)) in frames[..blocks].iter().zip(&mut changes).enumerate() {
                    self.find_changes(simd, start + block * LANES, frame, is_warped, change);
                }
                chunk.put_shading(simd, &changes, is_warped, writer);
            }
            if writer.uvs().is_wanted() {
                chunk.put_uvs(simd, &self.distances[start + 1..], uv_scale, writer.uvs());
            }
        }
        (0..rails.len()).for_each(|rail| writer.colors().put_slice(first + rail * count, &self.colors[1..=count]));
        writer.enclose(bounds.corners());
        first
    }

    /// What normals need. On a warped surface that is how each part of the frame changes along the line, so that they
    /// are right on tapers. Otherwise it is the least square of a normal, then the normals for a unit of x and of y.
    #[inline(always)]
    fn find_changes<S: Simd>(&self, simd: S, at: usize, frame: &Frames<S>, is_warped: bool, out: &mut Frames<S>) {
        let travel = self.change(simd, at, 0, frame[0]);
        if is_warped {
            let scale = 1.0 / (travel.dot(travel) + 1e-24).sqrt();
            // The excess of travel gives a direction to a rail that stands still at a tight corner.
            out[0] = travel * (scale * 1.0001);
            out[1] = self.change(simd, at, 1, frame[1]) * scale;
            out[2] = self.change(simd, at, 2, frame[2]) * scale;
        } else {
            out[0].0[0] = (frame[1].dot(frame[1]) + frame[2].dot(frame[2])) * 1e-9 * travel.dot(travel) + 1e-35;
            (out[1], out[2]) = (travel.cross(frame[1]), travel.cross(frame[2]));
        }
    }

    /// The difference in one part of the frame between the neighbours that quads lead to.
    #[inline(always)]
    fn change<S: Simd>(&self, simd: S, at: usize, part: usize, here: Vec3x8<S>) -> Vec3x8<S> {
        let mut before =
            VecNx8::load(simd, &self.frames[part], at).or(load(simd, &self.links, at + 1).simd_gt(0.0), here);
        let mut after =
            VecNx8::load(simd, &self.frames[part], at + 2).or(load(simd, &self.links, at + 2).simd_gt(0.0), here);
        if self.wraps && (at == 0 || self.count - at <= LANES) {
            let last_lane = mask32x8::from_bitmask(simd, 1 << (self.count - 1 - at).min(LANES));
            before = VecNx8::splat(simd, self.get(self.count - 2).frame[part])
                .or(mask32x8::from_bitmask(simd, u64::from(at == 0)), before);
            after = VecNx8::splat(simd, self.get(1).frame[part]).or(last_lane, after);
        }
        after - before
    }
}

/// The same few blocks of every row.
struct Chunk<'a, S: Simd> {
    frames: &'a [Frames<S>; CHUNK],
    rails: &'a [ProfileVertex],
    /// Its first vertex in the first row.
    first: usize,
    row_length: usize,
    /// The vertices from there to the row's end.
    left: usize,
}

impl<S: Simd> Chunk<'_, S> {
    /// Each rail, its first vertex, and that of a twin which is `alike` and so is left out. Twins are neighbours, or
    /// the two sides of the seam.
    #[inline(always)]
    fn rows(
        &self,
        alike: impl Fn(&ProfileVertex, &ProfileVertex) -> bool,
    ) -> impl Iterator<Item = (&ProfileVertex, [Option<usize>; 2])> {
        let (last, mut next) = (self.rails.len() - 1, 0);
        let has_seam = last > 2 && alike(&self.rails[last], &self.rails[0]);
        let rails = if has_seam { &self.rails[..last] } else { self.rails };
        std::iter::from_fn(move || {
            let (row, rail) = (next, rails.get(next)?);
            let is_seam = has_seam && row == 0;
            let has_neighbour = !is_seam && rails.get(row + 1).is_some_and(|other| alike(rail, other));
            next += 1 + usize::from(has_neighbour);
            let twin = if is_seam { Some(last) } else { has_neighbour.then_some(row + 1) };
            let vertex = |row: usize| self.first + row * self.row_length;
            Some((rail, [Some(vertex(row)), twin.map(vertex)]))
        })
    }

    #[inline(always)]
    fn put_positions(&self, positions: Stream<[f32; 3]>, bounds: &mut BlockBounds<S, 3>) {
        for (&ProfileVertex { point, .. }, starts) in self.rows(|rail, other| rail.point == other.point) {
            positions.put_rows(
                starts,
                self.left,
                #[inline(always)]
                |block| {
                    let [origin, x, y] = self.frames[block];
                    let points = origin + x * point.x + y * point.y;
                    bounds.add(points, LANES);
                    [points.interleaved(); 2]
                },
            );
        }
    }

    #[inline(always)]
    fn put_shading(&self, simd: S, changes: &[Frames<S>; CHUNK], is_warped: bool, writer: &Writer) {
        // The far faces of a box have the opposite shading of the near ones.
        let (near, far) = self.rails.split_at(self.rails.len() / 2);
        let is_mirrored = !is_warped && near.iter().map(|rail| -rail.tangent).eq(far.iter().map(|rail| rail.tangent));
        let rails = if is_mirrored { near } else { self.rails };
        let mirror = |start: Option<usize>| start.filter(|_| is_mirrored).map(|at| at + near.len() * self.row_length);
        let alike = |rail: &ProfileVertex, other: &ProfileVertex| {
            rail.tangent == other.tangent && (!is_warped || rail.point == other.point)
        };
        for (&rail, [start, twin]) in (Self { rails, ..*self }).rows(alike) {
            let starts = [start, twin, mirror(start), mirror(twin)];
            if writer.normals().is_wanted() {
                writer.normals().put_rows(
                    starts,
                    self.left,
                    #[inline(always)]
                    |block| {
                        let rows = normal(&rail, &self.frames[block], &changes[block], is_warped).0.interleaved();
                        let mut opposite = rows;
                        opposite.as_flattened_mut().iter_mut().for_each(|part| *part = -*part);
                        [rows, rows, opposite, opposite]
                    },
                );
            }
            if writer.tangents().is_wanted() {
                writer.tangents().put_rows(
                    starts,
                    self.left,
                    #[inline(always)]
                    |block| {
                        let (frame, sign) = (&self.frames[block], f32x8::splat(simd, -1.0));
                        let has_area = normal(&rail, frame, &changes[block], is_warped).1;
                        let around = frame[1] * rail.tangent.x + frame[2] * rail.tangent.y;
                        let tangent =
                            (around * (1.0 / around.dot(around).sqrt())).or(has_area, VecNx8::splat(simd, Vec3::X));
                        let (rows, opposite) = (
                            VecNx8::extended(tangent, sign).interleaved(),
                            VecNx8::extended(tangent * -1.0, sign).interleaved(),
                        );
                        [rows, rows, opposite, opposite]
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn put_uvs(&self, simd: S, distances: &[f32], scale: Vec2, uvs: Stream<[f32; 2]>) {
        let zero = f32x8::splat(simd, 0.0);
        let mut along = [(zero, zero); CHUNK];
        for (block, along) in along.iter_mut().enumerate().take(self.left.div_ceil(LANES)) {
            *along = zero.interleave(load(simd, distances, block * LANES) * scale.y);
        }
        for (rail, starts) in self.rows(|rail, other| rail.around == other.around) {
            let around = f32x8::splat(simd, rail.around * scale.x).zip_low(zero);
            uvs.put_rows(
                starts,
                self.left,
                #[inline(always)]
                |block| {
                    let (low, high) = along[block];
                    [bytemuck::cast([(around + low).to_array(), (around + high).to_array()]); 2]
                },
            );
        }
    }
}

/// The unit normals along a rail, and where the surface has the area to define them.
#[inline(always)]
fn normal<S: Simd>(
    rail: &ProfileVertex,
    frame: &Frames<S>,
    change: &Frames<S>,
    is_warped: bool,
) -> (Vec3x8<S>, mask32x8<S>) {
    let (normal, least) = if is_warped {
        let around = frame[1] * rail.tangent.x + frame[2] * rail.tangent.y;
        let along = change[0] + change[1] * rail.point.x + change[2] * rail.point.y;
        // Where the two are nearly parallel, their product is only rounding. So is a denormal square.
        (along.cross(around), (around.dot(around) * 1e-7 + 1e-35) * (along.dot(along) + 0.01))
    } else {
        (change[1] * rail.tangent.x + change[2] * rail.tangent.y, change[0].0[0])
    };
    let square = normal.dot(normal);
    let has_area = square.simd_gt(least);
    ((normal * (1.0 / square.sqrt())).or(has_area, VecNx8::splat(square.simd, Vec3::Y)), has_area)
}
