//! Bands along an outline as they are stored, and each region's inset border.
//!
//! These are exact offsets, which cost many times a fill, so each is kept until its level of detail or its style changes.
//! Given a budget, a zoom finds some regions' inset borders in each frame, in turn, and the rest keep their old ones.
//! Those of a detailed map first appear over several frames.

use super::patches::{Cutter, Patches};
use super::view::MapView;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::Bounds;
use crate::polygon::offset::{MwAlign, MwJoin, OffsetLevels};
use crate::polygon::topology::{Lists, Outline, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use glam::Vec2;

/// The most budgets that one frame may spend, on what has nothing good to stand in for it.
pub const MOST_HASTE: usize = 4;
/// An old inset border is overdue once a zoom has made it this many times too wide or too narrow.
const OVERDUE_RATIO: f32 = 2.0;
/// From this many times, none looks better than the old one.
const WORST_RATIO: f32 = 8.0;

/// All that decides an inset border's triangles, besides its region. Lengths are in the map's units.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    /// The level of detail.
    pub rank: u8,
    pub width: f32,
    pub feather: f32,
    pub align: MwAlign,
    pub join: MwJoin,
    /// The width in the mesh's units, which a zoom does not change.
    drawn_width: f32,
}

impl Recipe {
    /// Each region's own border.
    pub fn inset(view: &MapView, rank: u8) -> Self {
        let style = &view.style;
        Self {
            rank,
            width: on_map(style.border_width, view),
            feather: on_map(style.feather, view),
            align: style.border_align,
            join: style.join,
            drawn_width: style.border_width,
        }
    }

    /// How many times wider or narrower a zoom has made its border than another's. It is `None` if their styles differ.
    fn zoom_ratio(&self, wanted: &Self) -> Option<f32> {
        let is_same_style =
            self.drawn_width == wanted.drawn_width && self.align == wanted.align && self.join == wanted.join;
        is_same_style.then(|| self.width.max(wanted.width) / self.width.min(wanted.width))
    }

    pub fn levels(&self) -> OffsetLevels {
        OffsetLevels::new(self.align, self.width, self.feather, false)
    }
}

/// A length of the view's, in the map's units.
pub fn on_map(length: f32, view: &MapView) -> f32 {
    (length / view.style.scale).min(crate::limits::MW_MAX_MAGNITUDE)
}

#[derive(Default)]
pub struct Band {
    pub patches: Patches,
    /// The number of the colour, and the height, of each of the patches' vertices.
    pub shades: Vec<u8>,
    pub heights: Vec<f32>,
}

impl Band {
    pub fn clear(&mut self) {
        self.patches.clear();
        self.shades.clear();
        self.heights.clear();
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        self.patches.get(self.patches.all()).fold(Bounds::EMPTY, |bounds, patch| bounds.union(patch.bounds))
    }

    /// Replaces the triangles. `value` gives a point's shade and height.
    pub fn set(
        &mut self,
        points: &[Vec2],
        triangles: &[[u32; 3]],
        cutter: &mut Cutter,
        value: &dyn Fn(usize) -> (u8, f32),
    ) {
        self.clear();
        self.patches.add(points, triangles, cutter);
        for (shade, height) in cutter.sources.iter().map(|&source| value(source as usize)) {
            self.shades.push(shade);
            self.heights.push(height);
        }
    }
}

/// The inset borders that have been found, by the number of their region. A vertex's shade is its offset level.
#[derive(Default)]
pub struct Insets {
    bands: Vec<(Option<Recipe>, Band)>,
    outline: Outline,
    vertices: Vec<u32>,
    cutter: Cutter,
    /// The points of outline that this frame may still spend on borders that have stand-ins, or `None` for no limit.
    budget: Option<usize>,
    /// The same for borders that are overdue, or have never been found.
    urgent_budget: usize,
    /// The regions before this one have had their turn.
    next_region: u32,
    /// Whether this frame has shown an old border, or left one out.
    pub has_stand_ins: bool,
}

impl Insets {
    /// Starts a frame. A retry finds no more, so that it needs just the room that the refused build asked for.
    pub fn begin_frame(&mut self, view: &MapView, is_retry: bool) {
        // A budget that was left over has reached the last region.
        if self.budget != Some(0) {
            self.next_region = 0;
        }
        let budget = view.map_style.band_budget as usize;
        self.budget = (budget > 0).then_some(if is_retry { 0 } else { budget });
        self.urgent_budget = self.budget.map_or(usize::MAX, |budget| budget.saturating_mul(MOST_HASTE));
        self.has_stand_ins = false;
    }

    /// One region's border, and the recipe that made it. `arcs` are those of the given recipe's level.
    pub fn get(
        &mut self,
        region: u32,
        recipe: Recipe,
        topology: &Topology,
        arcs: &Lists<u32>,
        scratch: &mut Scratch,
    ) -> Result<(&Band, Recipe)> {
        let Self { bands, outline, vertices, cutter, budget, urgent_budget, next_region, has_stand_ins } = self;
        bands.resize_with(topology.region_count(), Default::default);
        let (made_by, band) = &mut bands[region as usize];
        if *made_by == Some(recipe) {
            return Ok((band, recipe));
        }
        let ratio = made_by.map_or(Some(f32::INFINITY), |old| old.zoom_ratio(&recipe));
        let is_overdue = ratio.is_some_and(|ratio| ratio >= OVERDUE_RATIO);
        let has_turn = budget.is_none_or(|left| left > 0 && region >= *next_region);
        let can_wait = if is_overdue { *urgent_budget == 0 } else { !has_turn };
        if let Some(ratio) = ratio.filter(|_| can_wait) {
            if ratio >= WORST_RATIO {
                *made_by = None;
                band.clear();
            }
            *has_stand_ins = true;
            return Ok((band, made_by.unwrap_or(recipe)));
        }
        let Scratch { shape, border, .. } = scratch;
        outline.trace(topology, std::iter::once(region), |other| other == region);
        shape.clear();
        for ring in outline.rings.iter() {
            vertices.clear();
            ring.iter().for_each(|directed| directed.extend(vertices, &arcs[directed.arc as usize], |vertex| vertex));
            let corner = |&vertex: &u32| (topology.positions[vertex as usize], topology.heights[vertex as usize]);
            shape.add_ring(vertices.iter().map(corner));
            *budget = budget.map(|left| left.saturating_sub(vertices.len()));
            *urgent_budget = urgent_budget.saturating_sub(if is_overdue { vertices.len() } else { 0 });
        }
        if has_turn {
            *next_region = region + 1;
        }
        shape.resolve(Rule::NonZero, Goal::Boundary)?;
        let levels = recipe.levels();
        let found = border.resolve(shape, &levels, recipe.join, recipe.feather)?;

        // What lies inside the band is left to the fill.
        let is_in_band = |corner: &u32| found.vertices[*corner as usize].level + 1 < levels.len();
        found.triangles.retain(|triangle| triangle.iter().any(is_in_band));
        shape.clear();
        shape.filler.points.extend(found.vertices.iter().map(|vertex| vertex.point));
        let value = |point: usize| (found.vertices[point].level as u8, found.vertices[point].value);
        band.set(&shape.filler.points, &found.triangles, cutter, &value);
        *made_by = Some(recipe);
        Ok((band, recipe))
    }
}
