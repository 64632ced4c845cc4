//! The lines of VTK datasets, with their arrays in order of how good each is to colour by.

use super::dataset::{Dataset, Kind};
use crate::compact_sort;
use crate::error::Result;
use crate::formats::arrays::{Array, Purpose, for_each_point};
use crate::formats::decode::budget::Budget;
use crate::formats::shapes::{Points, Polylines, Space, checked_count};
use crate::{ensure, error};

/// The arrays that vtkStreamTracer adds to say how it worked.
const TRACER_ARRAYS: [&str; 7] =
    ["Normals", "IntegrationTime", "Vorticity", "Rotation", "AngularVelocity", "ReasonForTermination", "SeedIds"];

/// With `is_literal`, the channels keep the file's order, and its space is not heeded.
pub fn extract(pieces: Vec<Dataset>, is_literal: bool, budget: &mut Budget) -> Result<Polylines> {
    let mut all: Option<Polylines> = None;
    let mut unused_points = 0;
    for piece in pieces {
        let kind = piece.kind;
        ensure!(
            matches!(kind, Kind::PolyData | Kind::UnstructuredGrid),
            InvalidFormat,
            "only a POLYDATA or an UNSTRUCTURED_GRID holds lines, and this is a grid of kind {kind:?}. If it has vectors, read it as a field and trace it"
        );
        if piece.lines.connectivity.is_empty() {
            unused_points += piece.points.len();
            continue;
        }
        let lines = lines_of(piece, is_literal, budget)?;
        match &mut all {
            Some(all) => append(all, lines)?,
            None => all = Some(lines),
        }
    }
    ensure!(all.is_some() || unused_points == 0, InvalidFormat, "the file has {unused_points} points but no LINES");
    Ok(all.unwrap_or_else(|| Polylines::new(Points::default(), vec![0], Space::ZUp)))
}

fn lines_of(piece: Dataset, is_literal: bool, budget: &mut Budget) -> Result<Polylines> {
    let Dataset { points, lines: cells, .. } = piece;
    let point_count = checked_count(points.len())?;
    if let Some(index) = cells.connectivity.iter().find(|&&index| index >= point_count) {
        return Err(error!(InvalidFormat, "a line uses point {index}, but there are {point_count} points"));
    }
    let mut lines =
        Polylines::new(points, cells.offsets, if piece.is_lps && !is_literal { Space::Lps } else { Space::ZUp });
    lines.gather(&cells.connectivity);

    let point_arrays = piece.point_data.iter().map(|array| (array, false));
    let mut arrays: Vec<_> = point_arrays.chain(piece.cell_data.iter().map(|array| (array, true))).collect();
    if is_literal {
        compact_sort::by_key(&mut arrays, |&(array, is_of_cells)| is_of_cells || array.purpose == Purpose::Bookkeeping);
    } else {
        compact_sort::by_key(&mut arrays, |&(array, is_of_cells)| rank(array, is_of_cells));
    }
    let cell_of_point =
        if piece.cell_data.is_empty() { Vec::new() } else { for_each_point(&lines.offsets, cells.numbers) };
    for (array, is_of_cells) in arrays {
        if is_of_cells {
            // Cell data of another length is no reason to lose the lines: VTK's own reader only warns of it.
            if array.tuple_count() == piece.cell_count {
                array.attach(&mut lines, &cell_of_point, piece.cell_count, budget)?;
            }
        } else {
            array.attach(&mut lines, &cells.connectivity, point_count as usize, budget)?;
        }
    }
    lines.offsets.dedup();
    Ok(lines)
}

/// The lowest comes first: the active scalars, then the speed, and last what says nothing of the data.
fn rank(array: &Array, is_of_cells: bool) -> (u8, bool) {
    let is_velocity = array.name.to_ascii_lowercase().starts_with("vel") || ["U", "V"].contains(&array.name.as_str());
    let rank = match array.purpose {
        _ if array.name.eq_ignore_ascii_case("normals") => 7,
        Purpose::Bookkeeping => 7,
        Purpose::Scalars | Purpose::Colors if !is_of_cells => 0,
        _ if TRACER_ARRAYS.contains(&array.name.as_str()) => 6,
        Purpose::Vectors => 1,
        _ if array.components == 3 && is_velocity => 2,
        _ if array.components == 3 => 3,
        Purpose::Scalars | Purpose::Colors => 4,
        Purpose::Other => 5,
    };
    (rank, is_of_cells)
}

fn append(all: &mut Polylines, piece: Polylines) -> Result {
    let names = |lines: &Polylines| lines.scalars.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    let is_alike = names(all) == names(&piece) && all.colors.is_empty() == piece.colors.is_empty();
    ensure!(is_alike, InvalidFormat, "the file's pieces have different arrays");
    let start = all.points.len() as u32;
    checked_count(all.points.len() + piece.points.len())?;
    all.offsets.extend(piece.offsets[1..].iter().map(|offset| start + offset));
    all.colors.extend(piece.colors);
    for ((_, values), (_, more)) in all.scalars.iter_mut().zip(piece.scalars) {
        values.extend(more);
    }
    let mut points = std::mem::take(&mut all.points).into_doubles();
    points.extend(piece.points.into_doubles());
    all.points = Points::Double(points);
    Ok(())
}
