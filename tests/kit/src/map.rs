//! A held map, through the C ABI. Whoever fills in a description vouches for its pointers.
#![allow(unsafe_code)]

use crate::abi::Context;
use crate::corpus;
use glam::Vec2;
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwMapView, MwRegions};
use meshwright::formats::{self, MwMapOptions, RegionSet};
use meshwright::generators::region::map::MwMap;
use meshwright::generators::region::{MwRegionMeasure, MwRegionStyle};
use meshwright::mesh::MwMesh;
use meshwright::polygon::{Bounds, in_plan};
use std::ptr::null;

/// Owns a map.
pub struct Map(Box<MwMap>);

impl Map {
    /// Holds regions, with no saved work.
    pub fn new(context: &mut Context, regions: &MwRegions, snap: f32) -> Result<Self, MwStatus> {
        Self::load(context, regions, snap, &[])
    }

    /// Calls `mw_map_load`.
    pub fn load(context: &mut Context, regions: &MwRegions, snap: f32, saved: &[u8]) -> Result<Self, MwStatus> {
        let mut map = std::ptr::null_mut();
        // SAFETY: the arguments are references, and success gives a boxed map.
        unsafe {
            match ffi::mw_map_load(&mut *context.0, regions, snap, saved.as_ptr(), saved.len() as u32, &mut map) {
                MwStatus::Ok => Ok(Self(Box::from_raw(map))),
                status => Err(status),
            }
        }
    }

    /// Calls `mw_map_save`.
    #[track_caller]
    pub fn save(&mut self, context: &mut Context) -> Vec<u8> {
        let mut saved = null();
        let mut length = 0;
        // SAFETY: the arguments are references, and success gives that many bytes.
        unsafe {
            let status = ffi::mw_map_save(&mut *context.0, &mut *self.0, &mut saved, &mut length);
            assert_eq!(status, MwStatus::Ok, "{}", context.error());
            std::slice::from_raw_parts(saved, length as usize).to_vec()
        }
    }

    /// Calls `mw_map_build`.
    pub fn build(&mut self, context: &mut Context, view: &MwMapView, mesh: &mut MwMesh) -> MwStatus {
        // SAFETY: the arguments are references.
        unsafe { ffi::mw_map_build(&mut *context.0, &mut *self.0, view, mesh) }
    }

    /// Calls `mw_map_pieces`, and `mw_map_build_piece` for the one that a number chooses.
    pub fn build_piece(&mut self, context: &mut Context, view: &MwMapView, choice: u32, mesh: &mut MwMesh) -> MwStatus {
        let mut pieces = null();
        let mut count = 0;
        // SAFETY: the arguments are references.
        unsafe {
            match ffi::mw_map_pieces(&mut *context.0, &mut *self.0, view, &mut pieces, &mut count) {
                MwStatus::Ok => ffi::mw_map_build_piece(&mut *context.0, &mut *self.0, view, choice % count, mesh),
                status => status,
            }
        }
    }

    /// Calls `mw_map_amend`, and returns whether the mesh was amended.
    #[track_caller]
    pub fn amend(&mut self, context: &mut Context, view: &MwMapView, mesh: &mut MwMesh) -> bool {
        let mut amendment = ffi::MwAmendment::default();
        // SAFETY: the arguments are references.
        let status = unsafe { ffi::mw_map_amend(&mut *context.0, &mut *self.0, view, mesh, &mut amendment) };
        assert_eq!(status, MwStatus::Ok, "{}", context.error());
        amendment.is_amended == 1
    }

    /// Calls `mw_map_merge`. There must be an owner for each region.
    #[track_caller]
    pub fn merge(&mut self, context: &mut Context, owners: &[i32], owner_count: u32) -> MwRegions {
        assert_eq!(owners.len(), self.0.topology().region_count());
        let mut merged = MwRegions::default();
        // SAFETY: the arguments are references, and there are enough owners.
        let status =
            unsafe { ffi::mw_map_merge(&mut *context.0, &mut *self.0, owners.as_ptr(), owner_count, &mut merged) };
        assert_eq!(status, MwStatus::Ok, "{}", context.error());
        merged
    }

    /// Calls `mw_map_measure`, with no ground.
    pub fn measure(
        &mut self,
        context: &mut Context,
        regions: &[u32],
        style: &MwRegionStyle,
    ) -> Result<MwRegionMeasure, MwStatus> {
        let mut found = MwRegionMeasure::default();
        let count = regions.len() as u32;
        // SAFETY: the arguments are references, or null where that is allowed.
        let status = unsafe {
            ffi::mw_map_measure(&mut *context.0, &mut *self.0, regions.as_ptr(), count, style, null(), &mut found)
        };
        if status == MwStatus::Ok { Ok(found) } else { Err(status) }
    }

    /// The map, for the safe interface.
    pub fn held(&self) -> &MwMap {
        &self.0
    }
}

/// A map of the corpus.
pub fn read(name: &str) -> Option<RegionSet> {
    Some(formats::read_regions(&corpus::read(&format!("maps/{name}"))?, &MwMapOptions::default()).unwrap())
}

/// The state of each of the corpus's counties, numbered from 0. It is the first two digits of the id.
pub fn states(counties: &RegionSet) -> Vec<i32> {
    let mut codes: Vec<_> = counties.ids.iter().map(|id| &id[..2]).collect();
    codes.sort_unstable();
    codes.dedup();
    counties.ids.iter().map(|id| codes.binary_search(&&id[..2]).unwrap() as i32).collect()
}

/// The box round a map.
pub fn bounds(set: &RegionSet) -> Bounds {
    Bounds::of(set.points.iter().map(|&point| in_plan(point)))
}

/// The default style, scaled so that `bounds` is so many pixels wide and `center` lies at the origin.
pub fn fitted(bounds: Bounds, width: f32, center: Vec2) -> MwRegionStyle {
    let scale = width / bounds.size().x;
    MwRegionStyle { scale, offset: (-center * scale).into(), ..MwRegionStyle::for_map() }
}

/// One region's rings in plan.
pub fn rings(set: &RegionSet, region: usize) -> Vec<Vec<Vec2>> {
    let offsets = &set.ring_offsets[set.region_offsets[region] as usize..=set.region_offsets[region + 1] as usize];
    let ring = |ends: &[u32]| set.points[ends[0] as usize..ends[1] as usize].iter().map(|&at| in_plan(at)).collect();
    offsets.windows(2).map(ring).collect()
}
