//! Puts the pieces of a frame into a mesh, and recolours those that are there already.

use super::frame::Frame;
use super::shore::SKIRT_REACH;
use super::view::Class;
use crate::color::MwColor;
use crate::error::Result;
use crate::generators::region::surface::Surface;
use crate::mesh::Writer;
use crate::polygon::offset::MITER_LIMIT;
use std::ops::Range;

/// The arcs to draw in each class.
pub type ArcsByClass = [Vec<u32>; 4];

pub struct Painter<'a, 'w> {
    pub frame: Frame<'a>,
    surface: Surface,
    writer: &'a mut Writer<'w>,
    /// Holds every vertex whose colour has been rewritten.
    pub recolored: Range<u32>,
}

impl<'a, 'w> Painter<'a, 'w> {
    pub fn new(frame: Frame<'a>, writer: &'a mut Writer<'w>) -> Self {
        Self { surface: frame.view.surface(frame.topology), frame, writer, recolored: 0..0 }
    }

    /// The farthest that anything is drawn outside its region.
    pub fn margin(&self) -> f32 {
        let view = self.frame.view;
        let inset_reach = if view.has_insets() { MITER_LIMIT * view.style.border_width } else { 0.0 };
        view.map_style.pixel_size + SKIRT_REACH * view.style.feather + inset_reach.max(self.frame.border_reach())
    }

    /// Appends a piece, and returns its vertices.
    #[inline]
    pub fn draw(&mut self, add: impl FnOnce(&mut Frame)) -> Range<u32> {
        let start = self.frame.work.sheet.next_vertex(self.writer);
        add(&mut self.frame);
        let end = self.frame.work.sheet.next_vertex(self.writer);
        self.frame.work.sheet.write_if_full(&self.surface, self.writer);
        start..end
    }

    #[inline]
    pub fn try_draw(&mut self, add: impl FnOnce(&mut Frame) -> Result) -> Result<Range<u32>> {
        let mut result = Ok(());
        let vertices = self.draw(|frame| result = add(frame));
        result.map(|()| vertices)
    }

    /// Draws the last layers, and writes what is left on the sheet.
    pub fn finish_with_borders(&mut self, arcs: &ArcsByClass, vertices: &mut [Range<u32>]) {
        for (class, arcs) in Class::ALL.into_iter().zip(arcs) {
            for &arc in arcs {
                vertices[arc as usize] = self.draw(|frame| frame.add_border(arc as usize, class));
            }
        }
        self.frame.work.sheet.write(&self.surface, self.writer);
    }

    /// Gives one colour to vertices that are in the mesh already.
    pub fn paint(&mut self, vertices: &Range<u32>, color: MwColor) {
        self.note_recolored(vertices);
        let end = vertices.end as usize;
        self.writer.colors().before(end).fill(vertices.start as usize..end, color);
    }

    /// Makes a piece that is in the mesh already clear.
    pub fn erase(&mut self, vertices: &Range<u32>) {
        self.paint(vertices, MwColor::default());
    }

    /// Takes a piece off the sheet, and gives its colours to the vertices of its earlier self.
    pub fn take_colors_for(&mut self, vertices: &Range<u32>) {
        self.note_recolored(vertices);
        let batch = &mut self.frame.work.sheet.batch;
        if !vertices.is_empty() {
            debug_assert_eq!(batch.colors.len(), vertices.len());
            self.writer.colors().before(vertices.end as usize).put_slice(vertices.start as usize, &batch.colors);
        }
        batch.clear();
    }

    fn note_recolored(&mut self, vertices: &Range<u32>) {
        if !vertices.is_empty() {
            let known = if self.recolored.is_empty() { vertices } else { &self.recolored };
            self.recolored = known.start.min(vertices.start)..known.end.max(vertices.end);
        }
    }
}
