//! Exports that hold a map and ask about it: neighbours, colours, labels and merged owners.

use super::check;
use super::context::{MwContext, guard};
use super::ground::{MwGround, optional_ground};
use super::region::MwRegions;
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::region::map::MwMap;
use crate::generators::region::{MwFillRule, MwRegionMeasure, MwRegionStyle};
use crate::limits::MW_MAX_OWNERS;
use crate::polygon::topology::MwNeighbor;
use safer_ffi::layout::derive_ReprC;
use std::ptr::{null, null_mut};

/// What lies round one region of a held map.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwSurroundings {
    /// Its neighbours, in rising order. They are valid until the map is destroyed.
    pub neighbors: *const MwNeighbor,
    /// The number of neighbours.
    pub neighbor_count: u32,
    /// The length of its edge that has no region beyond it.
    pub coast_length: f32,
}

pub(super) unsafe fn held<'a>(map: *mut MwMap) -> Result<&'a mut MwMap> {
    check::slice("the map", map, 1)?;
    Ok(&mut *map)
}

unsafe fn checked_owners<'a>(map: &MwMap, owners: *const i32, owner_count: u32) -> Result<&'a [i32]> {
    ensure!(owner_count <= MW_MAX_OWNERS, LimitExceeded, "{owner_count} owners pass the limit of {MW_MAX_OWNERS}");
    check::slice("owners", owners, map.topology().region_count())
}

/// Finds the arcs that the regions share, under their style's fill rule. Edges that come within `snap` of each other
/// are made to meet, and 0 suits a map whose neighbours share their points. All the regions are held, unscaled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_create(
    context: *mut MwContext,
    regions: *const MwRegions,
    snap: f32,
    map: *mut *mut MwMap,
) -> MwStatus {
    mw_map_load(context, regions, snap, null(), 0, map)
}

/// As `mw_map_create`, but takes the work from what `mw_map_save` gave for the same regions, fill rule and `snap`.
/// Bytes that are of anything else, of another version's format or damaged are passed over, and the work is done again.
/// Only a checksum guards them, so load none from a stranger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_load(
    context: *mut MwContext,
    regions: *const MwRegions,
    snap: f32,
    saved: *const u8,
    length: u32,
    map: *mut *mut MwMap,
) -> MwStatus {
    guard(context, |_| {
        check::put("map", map, null_mut())?;
        let saved = check::slice("saved", saved, length as usize)?;
        let made = MwMap::load(&check::one("regions", regions)?.checked()?, snap, saved)?;
        check::put("map", map, Box::into_raw(Box::new(made)))
    })
}

/// Gives a map's topology and its fills at full detail as bytes, for `mw_map_load` on any platform. They are valid until
/// the map is saved again or destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_save(
    context: *mut MwContext,
    map: *mut MwMap,
    saved: *mut *const u8,
    length: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let bytes = held(map)?.save()?;
        ensure!(i32::try_from(bytes.len()).is_ok(), LimitExceeded, "a saved map of {} bytes passes 2 GiB", bytes.len());
        check::put("saved", saved, bytes.as_ptr())?;
        check::put("length", length, bytes.len() as u32)
    })
}

/// Frees a map. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_destroy(map: *mut MwMap) {
    if !map.is_null() {
        drop(Box::from_raw(map));
    }
}

/// Writes the least x and z of a map, then the greatest. An empty map gives zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_bounds(context: *mut MwContext, map: *mut MwMap, bounds: *mut f32) -> MwStatus {
    guard(context, |_| {
        let topology = held(map)?.topology();
        let corners = [topology.bounds.min, topology.bounds.max];
        let sides: [f32; 4] = if topology.positions.is_empty() { [0.0; 4] } else { bytemuck::cast(corners) };
        check::put("bounds", bounds.cast(), sides)
    })
}

/// Writes a region's neighbours and the length of its coast.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_surroundings(
    context: *mut MwContext,
    map: *mut MwMap,
    region: u32,
    surroundings: *mut MwSurroundings,
) -> MwStatus {
    guard(context, |_| {
        let topology = held(map)?.topology();
        let count = topology.region_count();
        ensure!((region as usize) < count, InvalidArgument, "there is no region {region}: the map has {count}");
        let neighbors = topology.neighbors(region as usize);
        let found = MwSurroundings {
            neighbors: neighbors.as_ptr(),
            neighbor_count: neighbors.len() as u32,
            coast_length: topology.coast_length(region as usize),
        };
        check::put("surroundings", surroundings, found)
    })
}

/// Writes a built-in colour for each region, which none of its neighbours has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_colors(context: *mut MwContext, map: *mut MwMap, colors: *mut MwColor) -> MwStatus {
    guard(context, |_| put_colors(held(map)?.colors(), colors))
}

/// Writes a built-in colour for each owner below `owner_count`, given the owner of each region. Owners that border each
/// other differ, if ten colours allow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_owner_colors(
    context: *mut MwContext,
    map: *mut MwMap,
    owners: *const i32,
    owner_count: u32,
    colors: *mut MwColor,
) -> MwStatus {
    guard(context, |_| {
        let map = held(map)?;
        put_colors(&map.owner_colors(checked_owners(map, owners, owner_count)?, owner_count as usize)?, colors)
    })
}

unsafe fn put_colors(found: &[MwColor], colors: *mut MwColor) -> Result {
    let mut output = check::out("colors", colors, found.len())?;
    found.iter().enumerate().for_each(|(at, &color)| output.put(at, color));
    Ok(())
}

/// Writes the area and a label point of the union of some regions, whose numbers must rise, as a style places them.
/// `ground` may be null. The map keeps what it finds, so a label can ask in every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_measure(
    context: *mut MwContext,
    map: *mut MwMap,
    regions: *const u32,
    region_count: u32,
    style: *const MwRegionStyle,
    ground: *const MwGround,
    measure: *mut MwRegionMeasure,
) -> MwStatus {
    guard(context, |context| {
        let regions = check::slice("regions", regions, region_count as usize)?;
        let style = check::one("style", style)?;
        let found = held(map)?.measure(&mut context.region, regions, style, optional_ground(ground)?)?;
        check::put("measure", measure, found)
    })
}

/// Unites the regions of each owner below `owner_count`, given the owner of each region. `merged` takes one region for
/// each owner, ready to build or to measure. Its arrays are valid until the map is merged again or destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_merge(
    context: *mut MwContext,
    map: *mut MwMap,
    owners: *const i32,
    owner_count: u32,
    merged: *mut MwRegions,
) -> MwStatus {
    guard(context, |_| {
        let map = held(map)?;
        let found = map.merge(checked_owners(map, owners, owner_count)?, owner_count as usize)?;
        let regions = MwRegions {
            points: found.rings.items.as_ptr().cast(),
            ring_offsets: found.rings.offsets().as_ptr(),
            region_offsets: found.region_offsets.as_ptr(),
            point_count: found.rings.items.len() as u32,
            ring_count: found.rings.count() as u32,
            region_count: owner_count,
            style: MwRegionStyle { fill_rule: MwFillRule::NonZero, ..MwRegionStyle::default() },
            ..MwRegions::default()
        };
        check::put("merged", merged, regions)
    })
}
