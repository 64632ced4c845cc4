//! How large each owner is on a canvas. The border of a small one fades, or it would be all that showed of it.

use super::parts::Parts;
use super::view::MapView;

/// An owner's border fades once the owner is smaller than a square whose side is this many of the border's widths.
const LEAST_SIDE: f32 = 4.0;
/// The size of that square. Sizes are whole numbers, so that any run of conquests sums to what a fresh count does.
const FULL_SIZE: u64 = 1 << 24;
/// Owners are counted in a table, which each frame clears. Those with higher numbers never fade.
const MOST_OWNERS: usize = 1 << 16;

#[derive(Default)]
pub struct OwnerSizes {
    sizes: Vec<u64>,
    /// The area on the map that has the full size.
    full_area: f32,
    /// The owners whose strengths a transfer has changed.
    pub changed: Vec<i32>,
}

impl OwnerSizes {
    pub fn count(&mut self, parts: &Parts, view: &MapView) {
        self.full_area = (LEAST_SIDE * view.map_style.owner_border.width / view.style.scale).powi(2);
        self.sizes.clear();
        for (region, &owner) in view.owners.iter().enumerate().filter(|&(_, &owner)| owner >= 0) {
            self.add(owner, self.size_of(parts, region));
        }
    }

    /// Moves a region from one owner to another.
    pub fn transfer(&mut self, parts: &Parts, region: usize, from: i32, to: i32) {
        let size = self.size_of(parts, region);
        for (owner, gain) in [(from, -size), (to, size)] {
            let before = self.strength(owner);
            self.add(owner, gain);
            if self.strength(owner) != before {
                self.changed.push(owner);
            }
        }
    }

    /// The share of its opacity that an owner's border keeps.
    #[inline]
    pub fn strength(&self, owner: i32) -> f32 {
        match self.sizes.get(owner as usize) {
            Some(&size) if size < FULL_SIZE => (size as f32 / FULL_SIZE as f32).sqrt(),
            None if (owner as usize) < MOST_OWNERS => 0.0,
            _ => 1.0,
        }
    }

    fn size_of(&self, parts: &Parts, region: usize) -> i64 {
        let area: f32 = parts.of_region[region].iter().map(|part| part.area).sum();
        ((area / self.full_area).min(1.0) * FULL_SIZE as f32) as i64
    }

    fn add(&mut self, owner: i32, gain: i64) {
        // No owner is a negative number, which this takes past the table.
        let owner = owner as usize;
        if owner < MOST_OWNERS {
            self.sizes.resize(self.sizes.len().max(owner + 1), 0);
            self.sizes[owner] = self.sizes[owner].saturating_add_signed(gain);
        }
    }
}
