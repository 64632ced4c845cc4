//! Lays a region's fill, border and slab on a ground.

use super::surface::{Face, Surface};
use crate::error::Result;
use crate::ground::{Draper, HeightField, Patch};
use crate::mesh::Writer;
use crate::polygon::offset::OffsetBands;
use crate::polygon::triangulate::{Filler, HalfEdges};
use glam::Vec2;

/// The memory that regions on a ground reuse.
#[derive(Default)]
pub struct Draped {
    pub draper: Draper,
    /// The border, then the fill.
    layers: Patch,
    points: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    edges: Vec<[u32; 2]>,
    half_edges: HalfEdges,
    walls: Vec<[(Vec2, f32); 2]>,
}

fn add_faces(field: &HeightField, surface: Surface, patch: &mut Patch, writer: &mut Writer) -> u32 {
    // A slab is a solid, and bridges a hole.
    if surface.height == 0.0 {
        patch.cut_holes(field);
    }
    let face = Face { points: &patch.points, heights: &patch.heights, slopes: &patch.slopes };
    surface.add_faces(face, &mut patch.triangles, writer)
}

impl Draped {
    /// Adds a region with no border, whose boundary has been traced. Returns the number of vertices in its top.
    pub fn add_plain(
        &mut self,
        field: &HeightField,
        shape: &Filler,
        surface: Surface,
        writer: &mut Writer,
    ) -> Result<u32> {
        self.draper.drape(field, &shape.points, &shape.boundary)?;
        let count = add_faces(field, surface, &mut self.draper.patch, writer);
        let rim = shape.boundary.iter().map(|edge| edge.map(|point| shape.points[point as usize]));
        self.add_walls(field, rim, surface, writer)?;
        Ok(count)
    }

    /// Adds a region with a border. Returns the number of vertices in the top of the border, and in that of the fill.
    pub fn add_bordered(
        &mut self,
        field: &HeightField,
        bands: &OffsetBands<f32>,
        fill_level: usize,
        surface: Surface,
        writer: &mut Writer,
    ) -> Result<[u32; 2]> {
        self.points.clear();
        self.points.extend(bands.vertices.iter().map(|vertex| vertex.point));
        self.layers.clear();
        // Off a canvas a border has one colour, so only its outline matters.
        let mut counts = [0; 2];
        for (is_fill, count) in [false, true].into_iter().zip(&mut counts) {
            let is_in_layer =
                |corners: &&[u32; 3]| (bands.vertices[corners[0] as usize].level == fill_level) == is_fill;
            self.triangles.clear();
            self.triangles.extend(bands.triangles.iter().filter(is_in_layer));
            self.edges.clear();
            self.edges.extend(self.half_edges.boundary(self.points.len(), &self.triangles));
            self.draper.drape(field, &self.points, &self.edges)?;
            self.layers.append(&self.draper.patch);
            *count = self.draper.patch.points.len() as u32;
        }
        if add_faces(field, surface, &mut self.layers, writer) == 0 {
            counts = [0; 2];
        }
        self.add_walls(field, bands.rim.iter().map(|edge| edge.map(|(point, _)| point)), surface, writer)?;
        Ok(counts)
    }

    fn add_walls(
        &mut self,
        field: &HeightField,
        rim: impl Iterator<Item = [Vec2; 2]>,
        surface: Surface,
        writer: &mut Writer,
    ) -> Result {
        if surface.height == 0.0 {
            return Ok(());
        }
        self.walls.clear();
        for edge in rim {
            self.draper.drape_edge(field, edge)?;
            let Patch { points, heights, .. } = &self.draper.patch;
            let stretches = (1..points.len()).filter(|&end| points[end - 1] != points[end]);
            self.walls.extend(stretches.map(|end| [end - 1, end].map(|at| (points[at], heights[at]))));
        }
        surface.add_walls(self.walls.iter().copied(), writer);
        Ok(())
    }
}
