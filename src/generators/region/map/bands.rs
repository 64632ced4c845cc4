//! Bands along an outline as they are stored, and each region's inset border.
//!
//! These are exact offsets, which cost many times a fill, so each is kept until its level of detail or its style changes.

use super::patches::{Cutter, Patches};
use super::view::MapView;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::Bounds;
use crate::polygon::offset::{MwAlign, MwJoin, OffsetLevels};
use crate::polygon::topology::{Lists, Outline, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use glam::Vec2;

/// All that decides an inset border's triangles, besides its region. Lengths are in the map's units.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    /// The level of detail.
    pub rank: u8,
    pub width: f32,
    pub feather: f32,
    pub align: MwAlign,
    pub join: MwJoin,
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
        }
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
}

impl Insets {
    /// One region's border. `arcs` are those of the recipe's level.
    pub fn get(
        &mut self,
        region: u32,
        recipe: Recipe,
        topology: &Topology,
        arcs: &Lists<u32>,
        scratch: &mut Scratch,
    ) -> Result<&Band> {
        let Self { bands, outline, vertices, cutter } = self;
        bands.resize_with(topology.region_count(), Default::default);
        let (made_by, band) = &mut bands[region as usize];
        if *made_by == Some(recipe) {
            return Ok(band);
        }
        let Scratch { shape, border, .. } = scratch;
        outline.trace(topology, std::iter::once(region), |other| other == region);
        shape.clear();
        for ring in outline.rings.iter() {
            vertices.clear();
            ring.iter().for_each(|directed| directed.extend(vertices, &arcs[directed.arc as usize], |vertex| vertex));
            let corner = |&vertex: &u32| (topology.positions[vertex as usize], topology.heights[vertex as usize]);
            shape.add_ring(vertices.iter().map(corner));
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
        Ok(band)
    }
}
