//! What one frame of a map shows.

use super::style::{MwBorderStyle, MwMapStyle};
use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::palette::in_turn;
use crate::generators::region::style::{MwPlane, MwRegionStyle};
use crate::generators::region::surface::Surface;
use crate::ground::Ground;
use crate::input::{self, Parts};
use crate::polygon::Bounds;
use crate::polygon::offset::MwAlign;
use crate::polygon::topology::{Sides, Topology};
use glam::Vec2;

/// Lines to draw in register with a map, such as rivers and roads. They lie over the fills and under the borders.
#[derive(Clone, Copy)]
pub struct MapLines<'a> {
    /// The points of all the lines: x, height and z.
    pub points: &'a [[f32; 3]],
    /// The point at which each line starts, and the last one ends.
    pub offsets: &'a [u32],
    /// Multiplies each point, to bring it into the map's units.
    pub scale: f32,
    /// Is then added to x and z.
    pub offset: [f32; 2],
    /// The look.
    pub style: MwBorderStyle,
}

impl<'a> MapLines<'a> {
    /// The points of each line, once they have been checked.
    pub(super) fn checked(&self) -> Result<impl Iterator<Item = &'a [[f32; 3]]> + use<'a>> {
        input::numbers(&[("offset", self.offset[0]), ("offset", self.offset[1])])?;
        input::lengths(&[("scale", self.scale), ("width", self.style.width)])?;
        input::elements("point", self.points)?;
        let points = self.points;
        Ok(Parts::new("offsets", self.offsets, points.len())?.iter().map(move |range| &points[range]))
    }

    /// Where a point lies on the map. It is held within the limits, so that a style's scale cannot overflow it.
    #[inline]
    pub(super) fn on_map(&self, [x, _, z]: [f32; 3]) -> Vec2 {
        let limit = Vec2::splat(crate::limits::MW_MAX_MAGNITUDE);
        (Vec2::new(x, z) * self.scale + Vec2::from(self.offset)).clamp(-limit, limit)
    }
}

/// The state and the look of a map in one frame. Each slice may be empty.
#[derive(Clone, Copy)]
pub struct MapView<'a> {
    /// The colours that regions take in turn. With none, neighbours get different built-in colours.
    pub colors: &'a [MwColor],
    /// The owner of each region, or a negative number for none.
    pub owners: &'a [i32],
    /// The colours that owners' bands take in turn.
    pub owner_colors: &'a [MwColor],
    /// Non-zero for each selected region.
    pub selected: &'a [u8],
    /// On the ground, the slab height of each region.
    pub heights: &'a [f32],
    /// Sets of lines to draw over the regions.
    pub lines: &'a [MapLines<'a>],
    /// The height field that the regions lie on, off a canvas.
    pub ground: Option<Ground<'a>>,
    /// The placement, the tint and the border between regions.
    pub style: MwRegionStyle,
    /// The other borders, the bands and the window.
    pub map_style: MwMapStyle,
}

impl Default for MapView<'_> {
    fn default() -> Self {
        Self {
            colors: &[],
            owners: &[],
            owner_colors: &[],
            selected: &[],
            heights: &[],
            lines: &[],
            ground: None,
            style: MwRegionStyle::for_map(),
            map_style: MwMapStyle::default(),
        }
    }
}

/// The classes of border, from the lowest drawn to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Region,
    Coast,
    Owner,
    Selection,
}

impl Class {
    pub const ALL: [Self; 4] = [Self::Region, Self::Coast, Self::Owner, Self::Selection];
}

impl MapView<'_> {
    pub(super) fn check(&self, topology: &Topology) -> Result {
        self.style.check()?;
        self.map_style.check()?;
        let count = topology.region_count();
        input::optional("owners", self.owners, count)?;
        input::optional("selected", self.selected, count)?;
        input::optional("heights", self.heights, count)?;
        if !topology.positions.is_empty() {
            let placed = self.place(topology.bounds);
            input::numbers(&[
                ("a scaled point", placed.min.min_element()),
                ("a scaled point", placed.max.max_element()),
            ])?;
        }
        Ok(())
    }

    /// A box on the map, in the mesh's units.
    #[inline]
    pub(super) fn place(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.style.place(bounds.min), max: self.style.place(bounds.max) }
    }

    pub(super) fn surface(&self, topology: &Topology) -> Surface {
        // A map with no regions can still show lines.
        let unit = Bounds { min: Vec2::ZERO, max: Vec2::ONE };
        Surface::new(&self.style, || if topology.positions.is_empty() { unit } else { self.place(topology.bounds) })
    }

    #[inline]
    pub(super) fn fill_color(&self, region: usize) -> MwColor {
        in_turn(self.colors, region).times(self.style.tint)
    }

    pub(super) fn band_color(&self, owner: i32) -> MwColor {
        in_turn(self.owner_colors, owner as usize).times(self.map_style.band_tint).times(self.style.tint)
    }

    /// The slab heights on the right of an arc and on its left.
    pub(super) fn rises(&self, sides: Sides) -> Result<[f32; 2]> {
        let right = self.style.slab_height(self.heights, sides.right as usize)?;
        let left = self.style.slab_height(self.heights, sides.left.unwrap_or(sides.right) as usize)?;
        Ok([right, left])
    }

    /// The least slab height of some regions. A band that lies at this height never floats.
    pub(super) fn lowest_slab(&self, regions: &[u32]) -> Result<f32> {
        let height = |region: u32| self.style.slab_height(self.heights, region as usize);
        regions.iter().try_fold(f32::MAX, |lowest, &region| Ok(lowest.min(height(region)?)))
    }

    /// The regions of each owner, given regions in order of owner.
    pub(super) fn realms<'r>(&self, owned: &'r [u32]) -> impl Iterator<Item = &'r [u32]> {
        owned.chunk_by(|&a, &b| self.owners[a as usize] == self.owners[b as usize])
    }

    /// The part of the map that the window shows.
    pub(super) fn seen(&self) -> Bounds {
        let window = self.map_style.window();
        let on_map = |corner: Vec2| (corner - Vec2::from(self.style.offset)) / self.style.scale;
        Bounds { min: on_map(window.min), max: on_map(window.max) }
    }

    /// Whether each region has an exact border of its own, in place of a line along each shared edge.
    pub(super) fn has_insets(&self) -> bool {
        let style = &self.style;
        style.plane == MwPlane::Canvas && style.border_align != MwAlign::Center && style.border_width > 0.0
    }

    /// The class of an arc, or `None` where one region lies on both sides.
    #[inline]
    pub(super) fn class(&self, sides: Sides) -> Option<Class> {
        let is_selected = |region: u32| self.selected.get(region as usize).is_some_and(|&flag| flag != 0);
        let owner = |region: u32| self.owners.get(region as usize).map_or(-1, |&owner| owner.max(-1));
        let style = &self.map_style;
        if is_selected(sides.right) != sides.left.is_some_and(is_selected) && style.selection_border.width > 0.0 {
            return Some(Class::Selection);
        }
        match sides.left {
            None => Some(Class::Coast),
            Some(left) if left == sides.right => None,
            Some(left) if owner(left) != owner(sides.right) && style.owner_border.width > 0.0 => Some(Class::Owner),
            Some(_) => Some(Class::Region),
        }
    }

    /// The look of a class, before the tint.
    pub(super) fn border(&self, class: Class) -> MwBorderStyle {
        match class {
            Class::Region => MwBorderStyle {
                width: if self.has_insets() { 0.0 } else { self.style.border_width },
                color: self.style.border_color,
            },
            Class::Coast if self.map_style.own_coast == 0 => self.border(Class::Region),
            Class::Coast => self.map_style.coast,
            Class::Owner => self.map_style.owner_border,
            Class::Selection => self.map_style.selection_border,
        }
    }
}
