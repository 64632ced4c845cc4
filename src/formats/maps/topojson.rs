//! TopoJSON 1.0. Rings and lines are lists of shared arcs, so neighbours get exactly the same points.
//!
//! A file does not say which way its y runs, and those that D3 has projected for a web page have it down. They can be told
//! by their rings: D3 and the TopoJSON tools wind an outer ring clockwise as it is seen, which with y down is anticlockwise
//! in the numbers. GeoJSON that follows RFC 7946 winds that way with y up, and keeps doing so when it is converted. So the
//! numbers must also look like a page's pixels, and not like degrees or a national grid.

use super::json::{Document, Lists, Members, Object};
use crate::error;
use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Feature, Features, Ring, Role, Space, can_be_degrees};
use crate::polygon::signed_area;
use glam::{DVec2, DVec3};
use serde::Deserialize;
use serde_json::value::RawValue;

/// No page is larger than this many pixels.
const LARGEST_PAGE: f64 = 8192.0;
/// A map starts within this share of its longer side from its page's top left corner.
const WIDEST_MARGIN: f64 = 0.5;
/// It may spill by this share over the top or the left, as the Aleutians do. A map that is centred on zero spills by half.
const WIDEST_SPILL: f64 = 0.125;
/// Rounding can turn a few specks inside out, but at least this share of the outer rings' area must wind one way.
const LEAST_AGREEMENT: f64 = 0.99;

/// Where a file has this, each position of an arc is a step from the one before, on a grid.
#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

pub struct Topology<'a> {
    document: Document<'a>,
    arcs: Vec<Vec<DVec3>>,
    /// The named objects, in the file's order.
    pub objects: Vec<(String, &'a RawValue)>,
}

impl<'a> Topology<'a> {
    pub fn new(document: Document<'a>, root: &Object<'a>) -> Result<Self> {
        let objects = root.objects.ok_or_else(|| error!(InvalidFormat, "a Topology has no \"objects\""))?;
        let Members(objects) = document.parse(objects)?;
        Ok(Self { document, arcs: read_arcs(document, root)?, objects })
    }

    /// Reads one of the objects. Each member of a collection is a feature.
    pub fn read(&self, object: usize, budget: &mut Budget, progress: Progress) -> Result<Features> {
        let mut map = self.read_object(object, budget, progress)?;
        if self.has_numbers_of_a_page() {
            // Lines have no winding, and must lie in register with the file's regions.
            let others = (0..self.objects.len()).filter_map(|other| self.read_object(other, budget, progress).ok());
            let mut verdicts = others.filter_map(|other| winds_anticlockwise(&other));
            if winds_anticlockwise(&map).or_else(|| verdicts.next()) == Some(true) {
                map.space = Space::Screen;
            }
        }
        Ok(map)
    }

    fn has_numbers_of_a_page(&self) -> bool {
        let points = self.arcs.iter().flatten().map(|point| point.truncate());
        let [min, max] = points.fold([DVec2::MAX, DVec2::MIN], |[min, max], point| [min.min(point), max.max(point)]);
        let size = (max - min).max_element();
        let starts_at_corner = min.min_element() >= -WIDEST_SPILL * size && min.max_element() <= WIDEST_MARGIN * size;
        starts_at_corner && max.max_element() <= LARGEST_PAGE && !can_be_degrees(max)
    }

    fn read_object(&self, object: usize, budget: &mut Budget, progress: Progress) -> Result<Features> {
        let document = self.document;
        let object: Object = document.parse(self.objects[object].1)?;
        let geometries = match &object.geometries {
            Some(geometries) => geometries,
            None => std::slice::from_ref(&object),
        };
        let mut map = Features { space: Space::Earth, ..Features::default() };
        let mut read_path = |lists: &mut Lists| join_arcs(lists, &self.arcs, budget);
        for (number, geometry) in geometries.iter().enumerate() {
            progress.report(number, geometries.len())?;
            let mut feature = Feature { label: document.label(geometry)?, ..Feature::default() };
            let skipped = document.add_geometry(geometry, &mut feature, |geometry| Ok(geometry.arcs), &mut read_path);
            map.skipped += skipped.map_err(|error| error.within("feature", number))?;
            map.features.push(feature);
        }
        Ok(map)
    }
}

/// Whether the outer rings run anticlockwise when y is taken to be up, or `None` if none has any area.
fn winds_anticlockwise(map: &Features) -> Option<bool> {
    let outer_rings = map.features.iter().flat_map(|feature| &feature.rings).filter(|ring| ring.role == Role::Outer);
    let areas = outer_rings.map(|ring: &Ring| signed_area(ring.points.iter().map(|point| point.truncate())));
    let [anticlockwise, all] =
        areas.fold([0.0; 2], |[positive, all], area| [positive + area.max(0.0), all + area.abs()]);
    (all > 0.0).then_some(anticlockwise >= LEAST_AGREEMENT * all)
}

fn read_arcs<'a>(document: Document<'a>, topology: &Object<'a>) -> Result<Vec<Vec<DVec3>>> {
    let mut arcs = Vec::new();
    if let Some(lists) = topology.arcs {
        document.lists(lists).each(|lists| lists.positions().map(|arc| arcs.push(arc)))?;
    }
    if let Some(transform) = topology.transform {
        let Transform { scale, translate } = document.parse(transform)?;
        for arc in &mut arcs {
            let mut on_grid = DVec2::ZERO;
            for position in arc {
                on_grid += position.truncate();
                *position = (on_grid * DVec2::from(scale) + DVec2::from(translate)).extend(position.z);
            }
        }
    }
    Ok(arcs)
}

/// The points of a list of arcs. The number -1 means arc 0 backwards, -2 arc 1 backwards, and so on.
fn join_arcs(lists: &mut Lists, arcs: &[Vec<DVec3>], budget: &mut Budget) -> Result<Vec<DVec3>> {
    let mut points = Vec::new();
    lists.each(|lists| {
        let number = lists.number()?;
        let is_backwards = number < 0.0;
        let index = if is_backwards { -1.0 - number } else { number };
        let arc = arcs.get(index as usize).filter(|_| index.fract() == 0.0);
        let arc = arc.ok_or_else(|| error!(InvalidFormat, "arc {number} is not among the file's {}", arcs.len()))?;
        budget.spend::<DVec3>(arc.len())?;
        // Each arc starts where the one before it ends.
        let shared = usize::from(!points.is_empty());
        if is_backwards {
            points.extend(arc.iter().rev().skip(shared));
        } else {
            points.extend(arc.iter().skip(shared));
        }
        Ok(())
    })?;
    Ok(points)
}
