//! Builds a mesh from each command's options.

use crate::args::{LineOptions, PathOptions, RadarOptions, RegionOptions};
use crate::preview::View;
use meshwright::curve::MwFrameMode;
use meshwright::formats::{self, MwAxes, MwLineOptions, MwMapOptions, MwProjection};
use meshwright::lines::{self, Lines, MwLineColoring, MwLineStyle};
use meshwright::mesh::{OwnedMesh, Result};
use meshwright::path::{self, MwPathStyle, Paths};
use meshwright::radar::{self, MwRadarStyle, Radar};
use meshwright::region::{self, MwFillRule, MwRegionStyle, Regions};
use std::fmt;

/// A mesh, and what a summary, a preview and an export need to know about it.
pub struct Model {
    pub mesh: OwnedMesh,
    pub shapes: usize,
    pub view: View,
    /// What the reader took from every point.
    pub origin: [f64; 3],
    pub skipped: u32,
}

impl Model {
    pub fn new(mesh: OwnedMesh, shapes: usize, view: View) -> Self {
        Self { mesh, shapes, view, origin: [0.0; 3], skipped: 0 }
    }

    pub fn radar(options: &RadarOptions) -> Result<Self> {
        let defaults = MwRadarStyle::default();
        let style = MwRadarStyle {
            min_value: options.min,
            max_value: options.max,
            radius: options.radius,
            start_angle: options.start_angle,
            outline_width: options.outline,
            outline_align: options.align.into(),
            join: options.join.into(),
            feather: options.feather,
            fill_color: options.fill_color.unwrap_or(defaults.fill_color),
            outline_color: options.outline_color.unwrap_or(defaults.outline_color),
            grid: options.grid.into(),
            marker_size: options.markers,
            ..defaults
        };
        let (scratch, chart) = (&mut radar::Scratch::default(), Radar::new(&options.values, &style));
        Ok(Self::new(OwnedMesh::build(|writer| radar::build(scratch, &chart, writer))?, 1, View::Front))
    }

    pub fn regions(bytes: &[u8], options: &RegionOptions) -> Result<Self> {
        let projection = if options.mercator { MwProjection::WebMercator } else { MwProjection::None };
        let set = formats::read_regions(bytes, &MwMapOptions { projection, ..MwMapOptions::default() })?;
        let fill_rule = if options.non_zero { MwFillRule::NonZero } else { MwFillRule::EvenOdd };
        let regions = Regions {
            points: &set.points,
            ring_offsets: &set.ring_offsets,
            region_offsets: &set.region_offsets,
            style: MwRegionStyle {
                border_width: options.border,
                height: options.height,
                fill_rule,
                ..MwRegionStyle::default()
            },
            ..Regions::default()
        };
        let scratch = &mut region::Scratch::default();
        let mesh =
            OwnedMesh::with_room(region::size(&regions)?, |writer| region::build(scratch, &regions, &mut [], writer))?;
        let model =
            Self::new(mesh, set.region_offsets.len() - 1, if options.height > 0.0 { View::Oblique } else { View::Top });
        Ok(Self { origin: [set.origin[0], 0.0, set.origin[1]], skipped: set.skipped, ..model })
    }

    pub fn path(bytes: &[u8], options: &PathOptions) -> Result<Self> {
        let set = formats::read_lines(bytes)?;
        let style = MwPathStyle {
            width: options.width,
            height: options.height,
            closed: options.closed.into(),
            profile: options.profile.into(),
            join: options.join.into(),
            frame_mode: if options.follow { MwFrameMode::Follow } else { MwFrameMode::Upright },
            centered: options.centered.into(),
            smoothing: options.smooth,
            ..MwPathStyle::default()
        };
        let (scratch, paths) = (
            &mut path::Scratch::default(),
            Paths { points: &set.points, offsets: &set.offsets, colors: &set.colors, style, ..Paths::default() },
        );
        Ok(Self::new(
            OwnedMesh::build(|writer| path::build(scratch, &paths, &mut [], writer).map(drop))?,
            set.offsets.len() - 1,
            View::Oblique,
        ))
    }

    pub fn lines(bytes: &[u8], options: &LineOptions) -> Result<Self> {
        let mut set = formats::read_lines(bytes)?;
        set.place(&MwLineOptions {
            axes: if options.z_up { MwAxes::RightHandedZUp } else { MwAxes::Unity },
            center: 0,
            scale: 1.0,
        })?;
        let coloring = match options
            .color
            .map_or(if set.colors.is_empty() { MwLineColoring::Direction } else { MwLineColoring::Points }, Into::into)
        {
            MwLineColoring::Direction if options.z_up => MwLineColoring::DirectionZUp,
            other => other,
        };
        let lines = Lines {
            points: &set.points,
            offsets: &set.offsets,
            colors: &set.colors,
            scalars: set.scalars.first().map_or(&[], |(_, values)| values),
            style: MwLineStyle {
                shape: options.style.into(),
                width: options.width,
                coloring,
                simplify: options.simplify,
                every_nth: options.every,
                ..MwLineStyle::default()
            },
            ..Lines::default()
        };
        let scratch = &mut lines::Scratch::default();
        Ok(Self::new(
            OwnedMesh::build(|writer| lines::build(scratch, &lines, writer))?,
            set.offsets.len() - 1,
            View::Oblique,
        ))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (mesh, size) = (&self.mesh, self.mesh.primitive_size());
        let (shapes, primitives) =
            (if self.shapes == 1 { "shape" } else { "shapes" }, if size == 2 { "segments" } else { "triangles" });
        write!(
            formatter,
            "{} {shapes}, {} vertices, {} {primitives}, ",
            self.shapes,
            mesh.positions.len(),
            mesh.indices.len() / size
        )?;
        write!(formatter, "bounds {:?} to {:?}", mesh.header.bounds_min, mesh.header.bounds_max)?;
        if self.origin != [0.0; 3] {
            write!(formatter, " from the origin {:?}", self.origin)?;
        }
        if self.skipped > 0 {
            write!(formatter, ", {} skipped for not being polygons", self.skipped)?;
        }
        Ok(())
    }
}
