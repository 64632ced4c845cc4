//! The order of the layers over a map's fills in a scene, and which of them a piece holds.

use super::junctions::Junctions;
use super::line_regions::LineRegions;
use super::owner_bands::OwnerBands;
use super::pieces::{MwMapLayer, MwMapPiece, Pieces};
use super::ribbons::{Ribbons, Scene};
use super::view::{Class, MapView};
use crate::error::Result;
use crate::generators::region::scratch::Scratch;
use crate::mesh::Writer;
use crate::polygon::topology::Topology;

/// What a scene's overlay keeps between builds.
#[derive(Default)]
pub struct Overlay {
    pieces: Pieces,
    junctions: Junctions,
    line_regions: LineRegions,
    ribbons: Ribbons,
}

impl Overlay {
    /// The pieces of a view, with their keys.
    pub fn pieces(&mut self, topology: &Topology, bands: &mut OwnerBands, view: &MapView) -> Result<&[MwMapPiece]> {
        self.junctions.find(topology);
        self.pieces.plan(topology, view);
        self.pieces.find_keys(topology, &self.junctions, bands, view)?;
        Ok(&self.pieces.list)
    }

    /// Appends one of a view's pieces, or else all of the view.
    pub fn build(
        &mut self,
        (topology, owner_bands): (&Topology, &mut OwnerBands),
        scratch: &mut Scratch,
        view: &MapView,
        number: Option<usize>,
        writer: &mut Writer,
    ) -> Result {
        let Self { pieces, junctions, line_regions, ribbons } = self;
        junctions.find(topology);
        let mut piece = MwMapPiece::WHOLE;
        if let Some(number) = number {
            pieces.plan(topology, view);
            let count = pieces.list.len();
            crate::ensure!(number < count, InvalidArgument, "there is no piece {number}: the view has {count}");
            piece = pieces.list[number];
        }
        let on_ground = view.style.on_ground(view.ground)?;
        let field = on_ground.as_ref().map(|(field, _)| field);
        let mut scene = Scene { topology, junctions, view, field, lift: view.style.lift };
        if let Some((field, clearance)) = &on_ground {
            scratch.draped.draper.begin(field, clearance.tolerance);
            scene.lift = clearance.lift;
        }
        if view.map_style.band_width > 0.0 && piece.shows(MwMapLayer::Bands) {
            ribbons.add_bands(&scene, piece.area(), owner_bands, scratch, writer)?;
        }
        let draper = &mut scratch.draped.draper;
        if piece.shows(MwMapLayer::Lines) {
            ribbons.add_lines(&scene, line_regions, draper, writer)?;
        }
        let cell = piece.layer.has_cells().then(|| &pieces.cells[piece.cell as usize]);
        let is_drawn = |&class: &Class| piece.shows(MwMapLayer::of(class)) && view.border(class).width > 0.0;
        for class in Class::ALL.into_iter().filter(is_drawn) {
            for place in 0..cell.map_or(topology.arcs.sides.len(), <[u32]>::len) {
                let arc = cell.map_or(place as u32, |arcs| arcs[place]);
                if view.class(topology.arcs.sides[arc as usize]) == Some(class) {
                    ribbons.add_border(&scene, arc, class, draper, writer)?;
                }
            }
        }
        writer.check_limits()
    }
}
