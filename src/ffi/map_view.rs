//! Exports that draw a held map: views that pan and zoom, their pieces, and amendments.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use super::ground::{MwGround, optional_ground};
use super::map::held;
use crate::color::MwColor;
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::region::MwRegionStyle;
use crate::generators::region::map::{MapLines, MapView, MwBorderStyle, MwMap, MwMapPiece, MwMapStyle};
use crate::limits::MW_MAX_MAP_LINE_SETS;
use crate::mesh::{MwMesh, MwRange, Writer};
use safer_ffi::layout::derive_ReprC;
use std::cell::Cell;
use std::ptr::null;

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
