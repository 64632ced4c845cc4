//! TopoJSON 1.0. Rings and lines are lists of shared arcs, so neighbours get exactly the same points.

use super::json::{Document, Lists, Members, Object};
use crate::error;
use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::progress::Progress;
use crate::formats::shapes::{Feature, Features, Space};
use glam::{DVec2, DVec3};
use serde::Deserialize;
use serde_json::value::RawValue;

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
