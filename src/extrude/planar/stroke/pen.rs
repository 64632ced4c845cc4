//! The look of a line, and the measures that follow from it.

use super::arrow::Arrows;
use crate::color::MwColor;
use crate::extrude::planar::vertices::Placement;
use crate::polygon::arc::Arc;
use crate::polygon::offset::{MITER_LIMIT, MwCap, MwJoin, OffsetLevels};
use crate::polyline::Dashes;
use crate::tolerance::LEAST_LENGTH;

/// How far an arc, a curve or a thinned line may stray, in pixels.
const TOLERANCE_IN_PIXELS: f32 = 0.1;
/// The same in widths, where the size of a pixel is not known. It gives arcs steps of 11.25 degrees.
const TOLERANCE_IN_WIDTHS: f32 = 0.0025;
/// The narrowest solid part of a line, in feathers. With none, a union would have no inner outline to find.
const LEAST_CORE: f32 = 1.0 / 64.0;

/// How to draw a line.
#[derive(Clone, Copy)]
pub struct Stroke<'a> {
    /// The full width.
    pub width: f32,
    /// The width of the soft edge.
    pub feather: f32,
    /// The size of a pixel, or zero to keep every point.
    pub pixel_size: f32,
    /// The corners.
    pub join: MwJoin,
    /// The ends, of the line and of each dash.
    pub cap: MwCap,
    /// Draws a point with no neighbour as a dot, though a butt cap would leave nothing of it.
    pub marks_lone_points: bool,
    /// Passes a curve through the points.
    pub is_smooth: bool,
    /// The dashes.
    pub dashes: Dashes,
    /// The arrowheads.
    pub arrows: Arrows,
    /// The colour.
    pub color: MwColor,
    /// A colour for each point, to multiply by, or none.
    pub point_colors: &'a [MwColor],
    /// Merges crossings though the colours are opaque, for a line that something else will fade.
    pub always_merges: bool,
    /// Where the line goes.
    pub placement: Placement,
    /// The length of one repeat of the texture, with zero for the whole line, or `None` for planar UVs.
    pub repeat: Option<f32>,
}

impl Stroke<'_> {
    /// A solid, mitred line with hard edges, butt caps and planar UVs.
    pub fn plain(width: f32, color: MwColor) -> Self {
        Self {
            width,
            feather: 0.0,
            pixel_size: 0.0,
            join: MwJoin::Miter,
            cap: MwCap::Butt,
            marks_lone_points: false,
            is_smooth: false,
            dashes: Dashes::SOLID,
            arrows: Arrows::NONE,
            color,
            point_colors: &[],
            always_merges: false,
            placement: Placement::default(),
            repeat: None,
        }
    }

    /// How far the mesh may stray from the ideal line.
    pub fn tolerance(&self) -> f32 {
        let for_width = TOLERANCE_IN_WIDTHS * self.width.max(self.feather);
        (if self.pixel_size > 0.0 { TOLERANCE_IN_PIXELS * self.pixel_size } else { for_width }).max(LEAST_LENGTH)
    }

    /// No ink lies further than this from the line's middle.
    pub fn reach(&self) -> f32 {
        (self.width + self.feather) * MITER_LIMIT.max(self.arrows.length + self.arrows.width)
    }

    /// Whether a second layer of the line would show. One thinner than its feather is drawn translucent.
    pub fn must_merge_crossings(&self) -> bool {
        let is_translucent = |color: &MwColor| color.a < u8::MAX;
        self.always_merges
            || self.width < self.feather
            || is_translucent(&self.color)
            || self.point_colors.iter().any(is_translucent)
    }

    /// Whether the line looks the same when its points are given from the other end.
    pub fn is_reversible(&self) -> bool {
        !self.varies_along() && self.dashes.is_solid(0.0) && self.arrows.at_ends == [false; 2]
    }

    /// Whether a vertex's colour or UV depends on its place along the line.
    pub(super) fn varies_along(&self) -> bool {
        self.repeat.is_some() || !self.point_colors.is_empty()
    }
}

/// The geometry of a stroke.
///
/// ```text
///  opacity     ___________
///             /     |     \
///         ___/      |      \___
///                   |-----|       inner radius
///                   |------|      outer radius
/// ```
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub levels: OffsetLevels,
    pub inner_radius: f32,
    pub outer_radius: f32,
    /// Below 1 for a line thinner than its feather, which is drawn wider and fainter.
    pub opacity: f32,
    pub tolerance: f32,
    pub arc: Arc,
    pub join: MwJoin,
    pub cap: MwCap,
    /// The cap of a piece that is a single point.
    pub lone_cap: MwCap,
    /// Whether a texture runs along the line.
    pub is_textured: bool,
}

impl Pen {
    pub fn new(stroke: &Stroke) -> Self {
        let width = stroke.width.max(stroke.feather * (1.0 + LEAST_CORE));
        let outer_radius = (width + stroke.feather) / 2.0;
        let is_marked = stroke.marks_lone_points && stroke.cap == MwCap::Butt && stroke.dashes.is_solid(0.0);
        let levels = OffsetLevels::stroke(width, stroke.feather);
        Self {
            levels,
            inner_radius: levels[levels.len() / 2].offset,
            outer_radius: levels[levels.len() - 1].offset,
            opacity: stroke.width / width,
            arc: Arc::new(if stroke.pixel_size > 0.0 { outer_radius } else { width / 2.0 }, stroke.tolerance()),
            tolerance: stroke.tolerance(),
            join: stroke.join,
            cap: stroke.cap,
            lone_cap: if is_marked { MwCap::Round } else { stroke.cap },
            is_textured: stroke.repeat.is_some(),
        }
    }

    pub fn half_feather(&self) -> f32 {
        (self.outer_radius - self.inner_radius) / 2.0
    }

    pub fn is_feathered(&self) -> bool {
        self.outer_radius > self.inner_radius
    }

    pub fn width(&self) -> f32 {
        self.inner_radius + self.outer_radius
    }
}
