//! Bands inside an outline: a region's inset border, and an owner's band that fades inwards.
//!
//! These are exact offsets, which cost many times a fill, so each is kept until its outline or its width changes.

use super::patches::{Cutter, Patches};
use super::view::MapView;
use crate::color::MwColor;
use crate::compact_sort;
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::polygon::offset::{MwAlign, MwJoin, OffsetLevel, OffsetLevels};
use crate::polygon::topology::{Lists, Outline, Topology};
use crate::polygon::triangulate::{Goal, Rule};
use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

/// All that decides a band's triangles, besides its regions. Lengths are in the map's units.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    /// The level of detail, or zero for the topology's own arcs.
    pub rank: u8,
    pub width: f32,
    pub feather: f32,
    pub align: MwAlign,
    pub join: MwJoin,
    /// Whether it needs levels across its width, to carry a gradient.
    pub fades: bool,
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
            fades: false,
        }
    }

    /// An owner's band. Its width is rounded up to a power of the root of two, so that most steps of a zoom reuse the
    /// triangles. [`fading_color`] then ends the gradient at the true width.
    pub fn fading(view: &MapView, rank: u8) -> Self {
        let wanted = on_map(view.map_style.band_width, view);
        let power_below = f32::from_bits(wanted.to_bits() & f32::INFINITY.to_bits());
        let steps = [1.0, SQRT_2, 2.0].map(|factor| factor * power_below);
        let width = steps.into_iter().find(|&width| width >= wanted).unwrap_or(wanted);
        Self { rank, width, feather: 0.0, align: MwAlign::Inside, join: MwJoin::Round, fades: true }
    }

    pub fn levels(&self) -> OffsetLevels {
        OffsetLevels::new(self.align, self.width, self.feather, self.fades)
    }
}

fn on_map(length: f32, view: &MapView) -> f32 {
    (length / view.style.scale).min(crate::limits::MW_MAX_MAGNITUDE)
}

/// The colour of an owner's band at one of its levels.
pub fn fading_color(view: &MapView, owner: i32, level: &OffsetLevel) -> MwColor {
    let color = view.band_color(owner);
    let nearness = (1.0 - level.offset * view.style.scale / view.map_style.band_width).max(0.0);
    color.faded().lerp(color, nearness * nearness)
}

#[derive(Default)]
pub struct Band {
    pub patches: Patches,
    /// The offset level and the height of each of the patches' vertices.
    pub levels: Vec<u8>,
    pub heights: Vec<f32>,
    recipe: Option<Recipe>,
    members: Vec<u32>,
}

/// Bands that have been found, by the number of their region or owner.
#[derive(Default)]
pub struct Bands {
    bands: BTreeMap<u32, Band>,
    outline: Outline,
    vertices: Vec<u32>,
    cutter: Cutter,
}

impl Bands {
    /// The band inside the outline of `members`, which rise. `arcs` are those of the recipe's level.
    pub fn get(
        &mut self,
        number: u32,
        members: &[u32],
        recipe: Recipe,
        topology: &Topology,
        arcs: &Lists<u32>,
        scratch: &mut Scratch,
    ) -> Result<&Band> {
        let Self { bands, outline, vertices, cutter } = self;
        let band = bands.entry(number).or_default();
        if band.recipe == Some(recipe) && band.members == members {
            return Ok(band);
        }
        let Scratch { shape, border, .. } = scratch;
        outline.trace(topology, members.iter().copied(), |region| members.binary_search(&region).is_ok());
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
        band.patches.clear();
        band.patches.add(&shape.filler.points, &found.triangles, cutter);
        let stored = cutter.sources.iter().map(|&source| &found.vertices[source as usize]);
        band.levels.clear();
        band.levels.extend(stored.clone().map(|vertex| vertex.level as u8));
        band.heights.clear();
        band.heights.extend(stored.map(|vertex| vertex.value));
        members.clone_into(&mut band.members);
        band.recipe = Some(recipe);
        Ok(band)
    }
}

/// The owners' bands, and who owns what.
#[derive(Default)]
pub struct OwnerBands {
    pub bands: Bands,
    /// The regions that have owners, in order of owner and then of number.
    pub owned: Vec<u32>,
    owners: Vec<i32>,
}

impl OwnerBands {
    /// Sorts the regions again if any has changed hands, and forgets owners that have none left.
    pub fn follow(&mut self, owners: &[i32]) {
        if self.owners != owners {
            owners.clone_into(&mut self.owners);
            let owner_of = |region: &u32| owners[*region as usize];
            self.owned.clear();
            self.owned.extend((0..owners.len() as u32).filter(|region| owner_of(region) >= 0));
            compact_sort::unstable_by_key(&mut self.owned, |region| (owner_of(region), *region));
            self.bands.bands.retain(|&owner, _| self.owned.binary_search_by_key(&(owner as i32), owner_of).is_ok());
        }
    }
}
