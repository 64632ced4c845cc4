//! Exports for held maps: neighbours, owners, and views that pan and zoom.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use super::ground::{MwGround, optional_ground};
use super::region::MwRegions;
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::region::map::{MapLines, MapView, MwBorderStyle, MwMap, MwMapPiece, MwMapStyle};
use crate::generators::region::{MwFillRule, MwRegionStyle};
use crate::limits::{MW_MAX_MAP_LINE_SETS, MW_MAX_OWNERS};
use crate::mesh::{MwMesh, MwRange, Writer};
use crate::polygon::topology::MwNeighbor;
use safer_ffi::layout::derive_ReprC;
use std::cell::Cell;
use std::ptr::{null, null_mut};

/// Lines to draw in register with a map, such as rivers and roads. They lie over the fills and under the borders.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwMapLines {
    /// x, height and z for each point.
    pub points: *const f32,
    /// The point at which each line starts, and one more entry for where the last one ends.
    pub offsets: *const u32,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines.
    pub line_count: u32,
    /// Multiplies each point, to bring it into the map's units. Use 1 for none.
    pub scale: f32,
    /// Is then added to x and z.
    pub offset: [f32; 2],
    /// The look.
    pub style: MwBorderStyle,
}

/// The state and the look of a held map in one frame.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwMapView {
    /// The colours that regions take in turn. With none, neighbours get different built-in colours.
    pub colors: *const MwColor,
    /// Null, or the owner of each region. A negative number is no owner.
    pub owners: *const i32,
    /// The colours that owners' bands take in turn, or none for the built-in palette.
    pub owner_colors: *const MwColor,
    /// Null, or a byte for each region: non-zero if it is selected.
    pub selected: *const u8,
    /// On the ground: the slab height of each region, or null to use the style's.
    pub heights: *const f32,
    /// Sets of lines to draw over the regions.
    pub lines: *const MwMapLines,
    /// Null, or the height field that the regions lie on, off a canvas.
    pub ground: *const MwGround,
    /// The number of colours.
    pub color_count: u32,
    /// The number of owners' colours.
    pub owner_color_count: u32,
    /// The number of sets of lines, up to `MW_MAX_MAP_LINE_SETS`.
    pub line_set_count: u32,
    /// The placement, the tint and the border between regions. On a canvas, a centred border is one line along each
    /// shared edge, and any other is each region's own. On the ground its width is in pixels. The defaults here are
    /// the canvas plane, a centred border 1 wide, a feather of 1 and a `uv_size` of 0.
    pub style: MwRegionStyle,
    /// The other borders, the bands and the window.
    pub map_style: MwMapStyle,
}

impl Default for MwMapView {
    fn default() -> Self {
        let MapView { style, map_style, .. } = MapView::default();
        Self {
            colors: null(),
            owners: null(),
            owner_colors: null(),
            selected: null(),
            heights: null(),
            lines: null(),
            ground: null(),
            color_count: 0,
            owner_color_count: 0,
            line_set_count: 0,
            style,
            map_style,
        }
    }
}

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

/// What `mw_map_amend` did.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwAmendment {
    /// 1 if the mesh is up to date, or 0 if the view must be built afresh.
    pub is_amended: u32,
    /// Its vertices include every one whose colour was rewritten.
    pub recolored: MwRange,
}

impl MwMapView {
    /// Runs `body` on the checked view.
    unsafe fn with_checked<T>(&self, region_count: usize, body: impl FnOnce(&MapView) -> Result<T>) -> Result<T> {
        const MOST: usize = MW_MAX_MAP_LINE_SETS as usize;
        let count = self.line_set_count as usize;
        ensure!(count <= MOST, LimitExceeded, "{count} sets of lines pass the limit of {MOST}");
        let unused = MapLines { points: &[], offsets: &[], scale: 1.0, offset: [0.0; 2], style: self.map_style.coast };
        let mut lines = [unused; MOST];
        for (checked, given) in lines.iter_mut().zip(check::slice("lines", self.lines, count)?) {
            *checked = MapLines {
                points: check::slice("the lines' points", given.points.cast(), given.point_count as usize)?,
                offsets: check::offsets("the lines' offsets", given.offsets, given.line_count)?,
                scale: given.scale,
                offset: given.offset,
                style: given.style,
            };
        }
        body(&MapView {
            colors: check::slice("colors", self.colors, self.color_count as usize)?,
            owners: check::optional("owners", self.owners, region_count)?,
            owner_colors: check::slice("owner_colors", self.owner_colors, self.owner_color_count as usize)?,
            selected: check::optional("selected", self.selected, region_count)?,
            heights: check::optional("heights", self.heights, region_count)?,
            lines: &lines[..count],
            ground: optional_ground(self.ground)?,
            style: self.style,
            map_style: self.map_style,
        })
    }
}

/// A view with its map, which is what a generator builds.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy)]
struct ViewOfMap {
    map: *mut u8,
    view: MwMapView,
    /// The piece to build, if `is_whole` is 0.
    piece: u32,
    is_whole: u32,
}

impl ViewOfMap {
    fn whole(map: *mut MwMap, view: MwMapView) -> Self {
        Self { map: map.cast(), view, piece: 0, is_whole: 1 }
    }
}

impl Generator for ViewOfMap {
    const NAME: &str = "view";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        let map = held(self.map.cast())?;
        self.view.with_checked(map.topology().region_count(), |view| match self.is_whole {
            0 => map.build_piece(&mut context.region, view, self.piece as usize, writer),
            _ => map.build(&mut context.region, view, writer),
        })
    }
}

unsafe fn held<'a>(map: *mut MwMap) -> Result<&'a mut MwMap> {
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

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_view_default(view: *mut MwMapView) {
    check::put_defaults(view);
}

/// Appends a view of a map to a mesh.
///
/// On a canvas this is the whole picture, in the detail that its scale shows. On the
/// ground it is what lies over the fills of `mw_regions_build`: bands, and ribbons that need `uv1` and `uv2`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_build(
    context: *mut MwContext,
    map: *mut MwMap,
    view: *const MwMapView,
    mesh: *mut MwMesh,
) -> MwStatus {
    match check::one("view", view) {
        Ok(&view) => generator::build(context, &ViewOfMap::whole(map, view), 1, mesh),
        Err(error) => guard(context, |_| Err(error)),
    }
}

/// Writes 1 if the last view ran out of its `band_budget`, and so should be built again in the next frame, or else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_has_work_left(context: *mut MwContext, map: *mut MwMap, answer: *mut u32) -> MwStatus {
    guard(context, |_| check::put("answer", answer, held(map)?.has_work_left().into()))
}

/// Divides a view on the ground into pieces. Keep a mesh for each, and after a conquest, a selection, a new slab height
/// or an edit of the rings, build again only those whose keys have changed. Only an edit can change their number.
/// The array is valid until the map is next used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_pieces(
    context: *mut MwContext,
    map: *mut MwMap,
    view: *const MwMapView,
    pieces: *mut *const MwMapPiece,
    count: *mut u32,
) -> MwStatus {
    guard(context, |_| {
        let map = held(map)?;
        check::one("view", view)?.with_checked(map.topology().region_count(), |view| {
            let found = map.pieces(view)?;
            check::put("pieces", pieces, found.as_ptr())?;
            check::put("count", count, found.len() as u32)
        })
    })
}

/// Appends one of the pieces that `mw_map_pieces` lists for a view, by its place in that list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_build_piece(
    context: *mut MwContext,
    map: *mut MwMap,
    view: *const MwMapView,
    piece: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    match check::one("view", view) {
        Ok(&view) => generator::build(context, &ViewOfMap { map: map.cast(), view, piece, is_whole: 0 }, 1, mesh),
        Err(error) => guard(context, |_| Err(error)),
    }
}

/// Brings a mesh up to date with new colours, owners and selection, at a cost that follows the change.
///
/// The mesh must end with the last view that was built of this map on a canvas, and the lines must be the same. Colours
/// are rewritten and changed borders and bands are appended. If that is declined, clear the mesh and build the view afresh. It is
/// always declined after a failure, such as a want of room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_map_amend(
    context: *mut MwContext,
    map: *mut MwMap,
    view: *const MwMapView,
    mesh: *mut MwMesh,
    amendment: *mut MwAmendment,
) -> MwStatus {
    guard(context, |context| {
        check::put("amendment", amendment, MwAmendment::default())?;
        let has_buffers = context.layout.check(check::one("the mesh", mesh)?)?;
        ensure!(has_buffers, InvalidArgument, "the mesh to amend has no buffers");
        let recolored = Cell::new(None);
        let shape = ViewOfMap::whole(map, *check::one("view", view)?);
        generator::append(context, &shape, 1, mesh, |shape, context, writer| {
            let map = held(map)?;
            let count = map.topology().region_count();
            recolored.set(shape.view.with_checked(count, |view| map.amend(&mut context.region, view, writer))?);
            Ok(())
        })?;
        let Some(vertices) = recolored.take() else { return Ok(()) };
        let recolored =
            MwRange { first_vertex: vertices.start, vertex_count: vertices.len() as u32, ..MwRange::default() };
        check::put("amendment", amendment, MwAmendment { is_amended: 1, recolored })
    })
}
