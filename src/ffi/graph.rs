//! Exports for line graphs.

use super::check;
use super::context::{MwContext, guard};
use super::generator::{self, Generator};
use crate::ensure;
use crate::error::{MwStatus, Result};
use crate::generators::stroke::graph::{Graph, MwGraphHit, MwGraphStyle, Series};
use crate::generators::stroke::{MwAreaStyle, MwGraphScale, MwStrokeStyle};
use crate::limits::MW_MAX_SERIES;
use crate::mesh::{MwMesh, Writer};
use safer_ffi::layout::derive_ReprC;

/// One line of a graph.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwGraphSeries {
    /// x and y for each sample, as data. A sample that holds NaN is a gap.
    pub points: *const f32,
    /// The number of samples.
    pub point_count: u32,
    /// The line, whose lengths are in the units of the graph's rectangle.
    pub style: MwStrokeStyle,
    /// The fill between the line and a baseline.
    pub area: MwAreaStyle,
}

/// Series of samples in a rectangle in XY, facing -Z. The grid is drawn first, then every area, then every line.
#[derive_ReprC]
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct MwGraph {
    /// The series, from the back to the front.
    pub series: *const MwGraphSeries,
    /// The number of series.
    pub series_count: u32,
    /// What the ranges fill: the least x and y, then the greatest. Default 0, 0, 100, 100.
    pub rect: [f32; 4],
    /// The axes and the grid.
    pub style: MwGraphStyle,
}

impl Default for MwGraph {
    fn default() -> Self {
        Self {
            series: std::ptr::null(),
            series_count: 0,
            rect: [0.0, 0.0, 100.0, 100.0],
            style: MwGraphStyle::default(),
        }
    }
}

impl MwGraphSeries {
    unsafe fn checked<'a>(series: *const Self) -> Result<Series<'a>> {
        let Self { points, point_count, style, area } = *check::one("series", series)?;
        Ok(Series { points: check::slice("points", points.cast(), point_count as usize)?, style, area })
    }
}

impl MwGraph {
    unsafe fn checked(&self) -> Result<Graph<impl Iterator<Item = Series<'_>> + Clone>> {
        let count = self.series_count;
        ensure!(count <= MW_MAX_SERIES, LimitExceeded, "{count} series pass the limit of {MW_MAX_SERIES}");
        let each = (0..count as usize).map(|number| MwGraphSeries::checked(self.series.wrapping_add(number)));
        for (number, series) in each.clone().enumerate() {
            series.map_err(|error| error.within("series", number))?;
        }
        Ok(Graph { series: each.flatten(), rect: self.rect, style: self.style })
    }
}

impl Generator for MwGraph {
    const NAME: &str = "graph";

    unsafe fn build(&self, context: &mut MwContext, writer: &mut Writer) -> Result {
        self.checked()?.build(&mut context.stroke, writer)
    }
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_graph_default(graph: *mut MwGraph) {
    check::put_defaults(graph);
}

/// Sets every field to its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_graph_series_default(series: *mut MwGraphSeries) {
    check::put_defaults(series);
}

/// Appends `count` graphs to a mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_graph_build(
    context: *mut MwContext,
    graphs: *const MwGraph,
    count: u32,
    mesh: *mut MwMesh,
) -> MwStatus {
    generator::build(context, graphs, count, mesh)
}

/// Finds the ranges and grid steps that a graph is drawn with, which labels need.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_graph_scales(
    context: *mut MwContext,
    graph: *const MwGraph,
    x: *mut MwGraphScale,
    y: *mut MwGraphScale,
) -> MwStatus {
    guard(context, |_| {
        let scales = check::one("the graph", graph)?.checked()?.scales()?;
        check::put("x", x, scales[0])?;
        check::put("y", y, scales[1])
    })
}

/// Finds the sample that is drawn nearest to the point `x`, `y`, which is in the units of the graph's rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_graph_nearest(
    context: *mut MwContext,
    graph: *const MwGraph,
    x: f32,
    y: f32,
    hit: *mut MwGraphHit,
) -> MwStatus {
    guard(context, |_| check::put("the hit", hit, check::one("the graph", graph)?.checked()?.nearest([x, y])?))
}
