//! A path that is measured, with a lane beside it. Each is asked for places, and a mesh is bent along one of them.
#![allow(unsafe_code)]

use super::Build;
use super::dice::Dice;
use crate::abi::Context;
use glam::{DVec3, Vec3};
use meshwright::error::MwStatus;
use meshwright::extrude::{MwPathHit, MwPathSample};
use meshwright::ffi::{self, MwBentMesh, MwMeasuredPath, MwPaths};
use meshwright::mesh::MwMesh;
use std::cell::RefCell;

const QUERIES: usize = 4;
/// A tetrahedron, as two submeshes. Each face has vertices of its own, with its own normal.
const CORNERS: [usize; 12] = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2];
const INDICES: [u32; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
const SUBMESH_OFFSETS: [u32; 3] = [0, 3, 12];

/// What is asked of a path.
#[derive(Debug)]
struct Questions {
    number: u32,
    lane_offset: [f32; 2],
    distances: [f32; QUERIES],
    offsets: [[f32; 2]; QUERIES],
    points: [[f32; 3]; QUERIES],
    travel: f32,
    spacing: f32,
    /// The mesh to bend, about how many copies of it, and where.
    positions: [[f32; 3]; 4],
    copies: f32,
    mesh_offset: [f32; 2],
    bends_along_lane: bool,
}

pub fn scene(paths: MwPaths, dice: &mut Dice) -> (Build, String) {
    let offset = |dice: &mut Dice| [dice.number(4.0) - 2.0, dice.maybe(1.0)];
    let mut questions = Questions {
        number: dice.below(paths.path_count),
        lane_offset: offset(dice),
        distances: [(); QUERIES].map(|()| dice.number(40.0) - 5.0),
        offsets: [(); QUERIES].map(|()| offset(dice)),
        points: [(); QUERIES].map(|()| [(); 3].map(|()| dice.number(4.0))),
        travel: dice.number(20.0) - 10.0,
        spacing: 0.1 + dice.number(4.0),
        positions: [(); 4].map(|()| [(); 3].map(|()| dice.number(1.0))),
        copies: (1 + dice.below(8)) as f32,
        mesh_offset: [dice.maybe(2.0), 0.0],
        bends_along_lane: dice.below(2) == 1,
    };
    // A mesh with no length is refused.
    questions.positions[3][2] += 1.5;
    let text = format!("{paths:?}\n{questions:?}");
    let held = RefCell::new(<[Box<MwMeasuredPath>; 2]>::default());
    let build = move |context: &mut Context, mesh: &mut MwMesh| {
        let [path, lane] = &mut *held.borrow_mut();
        match questions.measure(context, &paths, path, lane) {
            Ok([_, length]) if questions.bends_along_lane => questions.bend(context, lane, length, mesh),
            Ok([length, _]) => questions.bend(context, path, length, mesh),
            Err(status) => status,
        }
    };
    (Box::new(build), text)
}

fn succeeded(status: MwStatus) -> Result<(), MwStatus> {
    if status == MwStatus::Ok { Ok(()) } else { Err(status) }
}

/// Whether a query was answered. One that is not must have been refused.
#[track_caller]
fn is_answered(status: MwStatus) -> bool {
    assert!(matches!(status, MwStatus::Ok | MwStatus::InvalidArgument | MwStatus::LimitExceeded), "{status:?}");
    status == MwStatus::Ok
}

impl Questions {
    /// Measures the path and its lane, asks both, and returns their lengths.
    fn measure(
        &self,
        context: &mut Context,
        paths: &MwPaths,
        path: &mut MwMeasuredPath,
        lane: &mut MwMeasuredPath,
    ) -> Result<[f32; 2], MwStatus> {
        let mut lengths = [0.0; 2];
        let [right, up] = self.lane_offset;
        // SAFETY: the arguments are references, and the scene vouches for the pointers in `paths`.
        unsafe {
            succeeded(ffi::mw_measured_path_set(&mut *context.0, path, paths, self.number, &mut lengths[0]))?;
            succeeded(ffi::mw_measured_path_set_lane(&mut *context.0, lane, path, right, up, &mut lengths[1]))?;
        }
        assert!(lengths.iter().all(|length| length.is_finite()), "the lengths are {lengths:?}");
        self.ask(context, path);
        self.ask(context, lane);
        Ok(lengths)
    }

    /// Asserts that each query is refused, or gives finite numbers and unit directions.
    fn ask(&self, context: &mut Context, path: &MwMeasuredPath) {
        let count = QUERIES as u32;
        let mut samples = [MwPathSample::default(); QUERIES];
        let mut hits = [MwPathHit::default(); QUERIES];
        let mut reached = 0.0;
        let mut spaced = [0.0; QUERIES];
        let [right, up] = self.offsets[0];
        let mut vehicle = MwPathSample::default();
        // SAFETY: the arguments are references, and each array has `count` elements.
        let [is_sampled, is_steered, ..] = unsafe {
            let offsets = self.offsets.as_ptr().cast();
            [
                ffi::mw_measured_path_sample(path, self.distances.as_ptr(), offsets, count, samples.as_mut_ptr()),
                ffi::mw_measured_path_steer(path, self.distances[0], right, up, &mut vehicle),
                ffi::mw_measured_path_nearest(path, self.points.as_ptr().cast(), count, hits.as_mut_ptr()),
                ffi::mw_measured_path_advance(path, self.distances[0], right, up, self.travel, &mut reached),
                ffi::mw_measured_path_space(&mut *context.0, path, self.spacing, spaced.as_mut_ptr(), count, &mut 0),
            ]
        }
        .map(is_answered);

        for sample in samples.iter().filter(|_| is_sampled).chain(is_steered.then_some(&vehicle)) {
            let is_unit = |direction: [f32; 3]| (Vec3::from(direction).length() - 1.0).abs() < 1e-3;
            assert!(
                Vec3::from(sample.position).is_finite() && is_unit(sample.forward) && is_unit(sample.up),
                "{sample:?}"
            );
        }
        for hit in hits {
            assert!(hit.position.iter().chain(&hit.offset).chain([&hit.distance]).all(|x| x.is_finite()), "{hit:?}");
        }
        assert!(reached.is_finite() && spaced.iter().all(|x| x.is_finite()), "reached {reached}, spaced {spaced:?}");
    }

    fn bend(&self, context: &mut Context, path: &MwMeasuredPath, length: f32, mesh: &mut MwMesh) -> MwStatus {
        let positions = CORNERS.map(|corner| self.positions[corner]);
        let normals = INDICES.map(|index| {
            let [a, b, c] = positions.as_chunks().0[index as usize / 3].map(|corner| Vec3::from(corner).as_dvec3());
            (b - a).cross(c - a).normalize_or(DVec3::Y).as_vec3()
        });
        let bent = MwBentMesh {
            path: (&raw const *path).cast(),
            positions: positions.as_ptr().cast(),
            normals: normals.as_ptr().cast(),
            indices: INDICES.as_ptr(),
            submesh_offsets: SUBMESH_OFFSETS.as_ptr(),
            vertex_count: positions.len() as u32,
            index_count: INDICES.len() as u32,
            submesh_count: 2,
            spacing: (length + self.mesh_offset[0].abs()) / self.copies,
            offset: self.mesh_offset,
            ..MwBentMesh::default()
        };
        // SAFETY: the arguments are references, and the description points at arrays of the sizes that it gives.
        unsafe { ffi::mw_bent_mesh_build(&mut *context.0, &bent, 1, mesh) }
    }
}
