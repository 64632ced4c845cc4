//! Union-find, with path halving (Tarjan and van Leeuwen, 1984).

/// Numbered elements in sets. Each set is named by one of its elements, its root.
#[derive(Default)]
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    /// Makes so many elements, each alone.
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// Adds an element that is alone, and returns its number.
    pub fn add(&mut self) -> u32 {
        let element = self.parents.len() as u32;
        self.parents.push(element);
        element
    }

    pub fn count(&self) -> usize {
        self.parents.len()
    }

    pub fn root(&mut self, mut element: u32) -> u32 {
        loop {
            let parent = self.parents[element as usize];
            if parent == element {
                return element;
            }
            let grandparent = self.parents[parent as usize];
            self.parents[element as usize] = grandparent;
            element = grandparent;
        }
    }

    /// Merges two sets. The root of the first is the root of both.
    pub fn join(&mut self, keeper: u32, other: u32) {
        let other = self.root(other);
        self.parents[other as usize] = self.root(keeper);
    }
}
