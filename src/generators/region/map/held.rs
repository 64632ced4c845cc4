//! The map that a caller holds.

use super::canvas::Canvas;
use super::measures::Measures;
use super::overlay::Overlay;
use super::owner_bands::OwnerBands;
use super::pieces::MwMapPiece;
use super::saved;
use super::view::MapView;
use crate::archive::Archived;
use crate::color::MwColor;
use crate::compact_sort;
use crate::error::Result;
use crate::generators::region::measure::MwRegionMeasure;
use crate::generators::region::palette::{PALETTE, palette};
use crate::generators::region::regions::Regions;
use crate::generators::region::scratch::Scratch;
use crate::generators::region::style::{MwPlane, MwRegionStyle};
use crate::ground::Ground;
use crate::mesh::Writer;
use crate::polygon::topology::{Lists, MergedRegions, Topology, color_graph};
use crate::{ensure, input};
use glam::Vec2;
use std::ops::Range;
use std::sync::OnceLock;

/// Regions held by their shared arcs, with the detail and the fills that views of them have needed. It keeps no pointer
/// of the caller's. One thread may use it at a time.
pub struct MwMap {
    topology: Topology,
    /// A checksum of what it was made from.
    source: u32,
    colors: OnceLock<Vec<MwColor>>,
    /// Made by the first view on a canvas.
    canvas: Option<Box<Canvas>>,
    overlay: Overlay,
    owner_bands: OwnerBands,
    measures: Measures,
    /// The result of the last merge.
    merged: MergedRegions,
    /// The result of the last save.
    saved: Vec<u8>,
}

impl MwMap {
    /// Holds all the regions, as their style's fill rule reads them. Edges within `snap` of each other are made to meet.
    pub fn new(regions: &Regions, snap: f32) -> Result<Self> {
        Self::load(regions, snap, &[])
    }

    /// As [`MwMap::new`], but takes the work from what [`MwMap::save`] gave for the same regions, rule and distance.
    /// Bytes that are of anything else, or damaged, are passed over.
    pub fn load(regions: &Regions, snap: f32, saved: &[u8]) -> Result<Self> {
        let rings = regions.checked()?.0;
        let source = saved::source_of(regions, snap);
        if let Some(map) = saved::open(source, saved).and_then(|contents| Self::take(source, contents)) {
            return Ok(map);
        }
        Ok(Self::of(Topology::new(rings, regions.style.fill_rule.into(), snap)?, source))
    }

    /// The topology, the built-in colours, the ranks of the points and the fills at full detail, as bytes that suit
    /// every platform. A map that is loaded from them draws exactly what this one does.
    pub fn save(&mut self) -> Result<&[u8]> {
        let Self { topology, source, colors, canvas, .. } = self;
        // The colours come first because they need the neighbours, which are then saved too.
        built_in_colors(colors, topology);
        let canvas = canvas.get_or_insert_with(|| Box::new(Canvas::new(topology)));
        self.saved = saved::seal(*source, |bytes| {
            topology.put(bytes);
            colors.put(bytes);
            canvas.save(topology, bytes)
        })?;
        Ok(&self.saved)
    }

    fn take(source: u32, mut contents: &[u8]) -> Option<Self> {
        let bytes = &mut contents;
        let topology = Topology::take(bytes)?;
        let colors = Archived::take(bytes)?;
        let canvas = Some(Box::new(Canvas::load(bytes)?));
        Some(Self { colors, canvas, ..Self::of(topology, source) })
    }

    fn of(topology: Topology, source: u32) -> Self {
        Self {
            topology,
            source,
            colors: OnceLock::new(),
            canvas: None,
            overlay: Overlay::default(),
            owner_bands: OwnerBands::default(),
            measures: Measures::default(),
            merged: MergedRegions::default(),
            saved: Vec::new(),
        }
    }

    /// The arcs and the neighbours.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// A built-in colour for each region, which none of its neighbours has.
    pub fn colors(&self) -> &[MwColor] {
        built_in_colors(&self.colors, &self.topology)
    }

    /// A built-in colour for each owner below `owner_count`. Owners that border each other differ, if ten colours allow.
    pub fn owner_colors(&self, owners: &[i32], owner_count: usize) -> Result<Vec<MwColor>> {
        input::optional("owners", owners, self.topology.region_count())?;
        let owner_of = |region: u32| owners.get(region as usize).and_then(|&owner| usize::try_from(owner).ok());
        let mut pairs = Vec::new();
        for sides in &self.topology.arcs.sides {
            if let (Some(a), Some(b)) = (owner_of(sides.right), sides.left.and_then(owner_of))
                && a != b
                && a.max(b) < owner_count
            {
                pairs.extend([[a, b], [b, a]]);
            }
        }
        compact_sort::by(&mut pairs, Ord::cmp);
        pairs.dedup();
        let mut neighbors = Lists::with_capacity(pairs.len());
        let mut rest = pairs.iter().peekable();
        for owner in 0..owner_count {
            neighbors.items.extend(std::iter::from_fn(|| rest.next_if(|pair| pair[0] == owner)).map(|pair| pair[1]));
            neighbors.end_list();
        }
        Ok(to_colors(color_graph(owner_count, PALETTE.len(), |owner| neighbors[owner].iter().copied())))
    }

    /// One region for each owner below `owner_count`, to be filled by the non-zero rule.
    pub fn merge(&mut self, owners: &[i32], owner_count: usize) -> Result<&MergedRegions> {
        input::optional("owners", owners, self.topology.region_count())?;
        self.merged = MergedRegions::new(&self.topology, owners, owner_count);
        Ok(&self.merged)
    }

    /// The area and the label point of the union of some regions, whose numbers rise, as a style places them. They are
    /// kept, so asking again costs next to nothing, whatever the style.
    pub fn measure(
        &mut self,
        scratch: &mut Scratch,
        regions: &[u32],
        style: &MwRegionStyle,
        ground: Option<Ground>,
    ) -> Result<MwRegionMeasure> {
        style.check()?;
        let count = self.topology.region_count();
        ensure!(regions.is_sorted_by(|a, b| a < b), InvalidArgument, "the numbers of the regions must rise");
        if let Some(&last) = regions.last() {
            ensure!((last as usize) < count, InvalidArgument, "there is no region {last}: the map has {count}");
        }
        let on_ground = style.on_ground(ground)?;
        let MwRegionMeasure { area, label: [x, height, z] } = self.measures.get(&self.topology, scratch, regions)?;
        let area = area * f64::from(style.scale).powi(2);
        if area == 0.0 {
            return Ok(MwRegionMeasure::default());
        }
        let place = style.place(Vec2::new(x, z));
        input::numbers(&[("a scaled point", place.x), ("a scaled point", place.y)])?;
        let underside = match on_ground {
            Some((field, clearance)) => field.height(place)? + clearance.lift,
            None => height + style.lift,
        };
        let label = match style.plane {
            MwPlane::Canvas => [place.x, place.y, 0.0],
            MwPlane::Ground => [place.x, underside + style.height, place.y],
        };
        Ok(MwRegionMeasure { area, label })
    }

    /// Appends a view. On a canvas that is the whole picture. On the ground it is what lies over the fills, which
    /// [`crate::generators::region::build`] makes.
    pub fn build(&mut self, scratch: &mut Scratch, view: &MapView, writer: &mut Writer) -> Result {
        let Self { topology, colors, canvas, overlay, owner_bands, .. } = self;
        view.check(topology)?;
        match view.style.plane {
            _ if view.style.scale == 0.0 => {
                owner_bands.skip_frame();
                Ok(())
            }
            MwPlane::Ground => overlay.build((topology, owner_bands), scratch, view, None, writer),
            MwPlane::Canvas => {
                let canvas = canvas.get_or_insert_with(|| Box::new(Canvas::new(topology)));
                canvas.build(topology, owner_bands, scratch, &with_colors(view, colors, topology), writer)
            }
        }
    }

    /// Whether the last view ran out of its `band_budget`, so that building it again would be more exact.
    pub fn has_work_left(&self) -> bool {
        self.owner_bands.bands.is_stand_in || self.canvas.as_ref().is_some_and(|canvas| canvas.has_old_insets())
    }

    /// Divides a view on the ground into pieces, for a caller that keeps a mesh for each and rebuilds only those whose
    /// keys change. Their number and layers do not depend on the owners, the selection or the slab heights.
    pub fn pieces(&mut self, view: &MapView) -> Result<&[MwMapPiece]> {
        check_for_pieces(view, &self.topology)?;
        self.overlay.pieces(&self.topology, &mut self.owner_bands, view)
    }

    /// Appends one of those pieces.
    pub fn build_piece(&mut self, scratch: &mut Scratch, view: &MapView, piece: usize, writer: &mut Writer) -> Result {
        check_for_pieces(view, &self.topology)?;
        self.overlay.build((&self.topology, &mut self.owner_bands), scratch, view, Some(piece), writer)
    }

    /// Brings the last view that was built on a canvas up to date with new colours, owners and selection, at a cost that
    /// follows the change. The writer's mesh must end with that view, and the lines must be the same. Returns a range
    /// that holds every vertex that it recoloured, or `None`, having written nothing, if the view must be built afresh.
    pub fn amend(&mut self, scratch: &mut Scratch, view: &MapView, writer: &mut Writer) -> Result<Option<Range<u32>>> {
        let Self { topology, colors, canvas, owner_bands, .. } = self;
        view.check(topology)?;
        let Some(canvas) = canvas else { return Ok(None) };
        canvas.amend(topology, owner_bands, scratch, &with_colors(view, colors, topology), writer)
    }
}

fn check_for_pieces(view: &MapView, topology: &Topology) -> Result {
    ensure!(view.style.plane == MwPlane::Ground, InvalidArgument, "only a view on the ground has pieces");
    ensure!(view.style.scale != 0.0, InvalidArgument, "a view whose scale is 0 has no pieces");
    view.check(topology)
}

fn with_colors<'a>(view: &MapView<'a>, built_in: &'a OnceLock<Vec<MwColor>>, topology: &Topology) -> MapView<'a> {
    MapView { colors: if view.colors.is_empty() { built_in_colors(built_in, topology) } else { view.colors }, ..*view }
}

fn built_in_colors<'a>(colors: &'a OnceLock<Vec<MwColor>>, topology: &Topology) -> &'a [MwColor] {
    let neighbors = |region: usize| topology.neighbors(region).iter().map(|neighbor| neighbor.region as usize);
    colors.get_or_init(|| to_colors(color_graph(topology.region_count(), PALETTE.len(), neighbors)))
}

fn to_colors(numbers: Vec<u8>) -> Vec<MwColor> {
    numbers.into_iter().map(|number| palette(number.into())).collect()
}
