//! Draws the pieces of one frame on a canvas: fills, the soft edges of fills, bands and lines.

use super::bands::Band;
use super::detail::{Level, TOLERANCE, true_edges};
use super::fills::{Edges, Filling};
use super::junctions::{Junctions, Meeting};
use super::owner_sizes::OwnerSizes;
use super::parts::{Part, Parts};
use super::patches::Patch;
use super::sheet::{Sheet, Triangles};
use super::shore::{SKIRT_REACH, Shore};
use super::strip::{End, Profile, Stripper, right_of};
use super::view::{Class, MapLines, MapView};
use crate::color::MwColor;
use crate::error::Result;
use crate::polygon::Bounds;
use crate::polygon::offset::MwAlign;
use crate::polygon::topology::{DirectedArc, Sides, Topology};
use crate::polygon::triangulate::Rule;
use glam::Vec2;

/// A part with less than a pixel of area is a speck, if it is also shorter than this many pixels. A longer one is a
/// thread, which a box would misplace.
const LONGEST_SPECK: f32 = 4.0;
/// Beside a part thinner than this many pixels, borders fade in proportion. Otherwise they would be all that showed of it.
const THINNEST_BORDERED: f32 = 3.0;
/// A coast line with at least this many pixels of ink across it hides the hard edge of the fill.
const LEAST_HIDING_INK: f32 = 0.5;

/// The memory that frames reuse.
#[derive(Default)]
pub struct Workspace {
    pub sheet: Sheet,
    pub junctions: Junctions,
    pub owner_sizes: OwnerSizes,
    shore: Shore,
    filling: Filling,
    stripper: Stripper,
    line: Vec<Vec2>,
}

/// One view of one level. Each method adds to the sheet.
pub struct Frame<'a> {
    pub topology: &'a Topology,
    pub parts: &'a Parts,
    pub level: &'a mut Level,
    pub view: &'a MapView<'a>,
    pub work: &'a mut Workspace,
    window: Bounds,
    /// The pixels in one of the map's units.
    resolution: f32,
    /// The profile and the tinted colour of each class of border.
    borders: [(Profile, MwColor); 4],
    /// Whether the coasts need a soft edge, since no line hides them.
    has_skirts: bool,
    /// Whether any class of border is translucent, so that the end of a line depends on the others at its junction.
    /// The tint has no say, so that a fade changes only colours.
    pub shares_junctions: bool,
}

impl<'a> Frame<'a> {
    pub fn new(
        topology: &'a Topology,
        parts: &'a Parts,
        level: &'a mut Level,
        view: &'a MapView<'a>,
        work: &'a mut Workspace,
    ) -> Self {
        let pixel = view.map_style.pixel_size;
        let borders = Class::ALL.map(|class| {
            if class == Class::Region && view.has_insets() {
                return seam_between_insets(view);
            }
            let border = view.border(class);
            (Profile::line(border.width, view.style.feather, pixel), border.color.times(view.style.tint))
        });
        let coast = view.border(Class::Coast);
        let coast_ink = coast.width / pixel * f32::from(coast.color.a) / 255.0;
        let is_edge_hidden = coast_ink >= LEAST_HIDING_INK || view.has_insets();
        let has_skirts = !is_edge_hidden && view.style.feather > 0.0;
        if has_skirts {
            work.shore.follow(topology, parts, level, view.style.feather / view.style.scale);
        }
        let shares_junctions = Class::ALL.into_iter().any(|class| view.border(class).is_translucent());
        if shares_junctions {
            work.junctions.find(topology);
        }
        work.sheet.batch.clear();
        let window = view.map_style.window();
        let resolution = view.style.scale / pixel;
        Self { topology, parts, level, view, work, window, resolution, borders, has_skirts, shares_junctions }
    }

    /// Whether anything within `margin` of a box on the map is in view. The margin is in the mesh's units.
    #[inline]
    pub fn shows(&self, bounds: Bounds, margin: f32) -> bool {
        self.window.meets(self.view.place(bounds).grown(margin))
    }

    /// The farthest that any border reaches from its arc.
    pub fn border_reach(&self) -> f32 {
        self.borders.iter().map(|(profile, _)| profile.reach()).fold(0.0, f32::max)
    }

    /// Adds a region's fill, all in one colour and with no soft edge, so that it meets its neighbours exactly.
    pub fn add_fill(&mut self, region: usize) -> Result {
        let color = self.view.fill_color(region);
        let of_region = &self.parts.of_region;
        for number in of_region.range(region) {
            let part = &of_region.items[number];
            if self.shows(part.bounds, SKIRT_REACH * self.view.style.feather) && !self.is_replaced(part) {
                let Workspace { sheet, filling, shore, .. } = &mut *self.work;
                let edges = true_edges(self.topology, self.parts, &self.level.arcs);
                let (fills, edges) = if self.has_skirts && shore.is_coastal[number] {
                    // Drawing back can turn a spit inside out, and this rule leaves that out.
                    (&mut shore.fills, Edges { positions: &shore.positions, rule: Rule::Positive, ..edges })
                } else {
                    (&mut self.level.fills, edges)
                };
                for patch in fills.get(number, edges, filling)? {
                    sheet.add(self.view.place(patch.bounds), self.window, |triangles| {
                        add_patch(&patch, self.view, triangles);
                        triangles.colors.resize(triangles.points.len(), color);
                    });
                }
            }
        }
        Ok(())
    }

    /// Adds the soft edge of a region's coast. The vertices do not depend on the colour.
    pub fn add_skirts(&mut self, region: usize) {
        if !self.has_skirts {
            return;
        }
        let Self { topology, view, window, .. } = *self;
        let color = view.fill_color(region);
        let reach = |bounds: Bounds| view.place(bounds).grown(SKIRT_REACH * view.style.feather);
        for &directed in topology.arcs_of(region) {
            let arc = directed.arc as usize;
            if topology.arcs.beyond(directed).is_none() && !self.is_hidden(arc) {
                let Workspace { sheet, shore, .. } = &mut *self.work;
                let bounds = reach(self.parts.arcs[arc].bounds);
                let add = |vertices: &[u32]| {
                    sheet.add(bounds, window, |triangles| {
                        shore.add_skirt(topology, vertices, &view.style, color, triangles)
                    });
                };
                self.level.visible_stretches(arc, |run| window.meets(reach(run)), add);
            }
        }
    }

    /// Adds the boxes that stand for a region's smallest parts. The vertices do not depend on the colour.
    pub fn add_specks(&mut self, region: usize) {
        let color = self.view.fill_color(region);
        for part in &self.parts.of_region[region] {
            if self.is_replaced(part) {
                self.add_speck(part, color);
            } else if self.area_in_pixels(part) < 1.0 && self.is_speck(part) {
                // Its fill must stay, or its neighbours would have a hole between them, but may well miss every pixel.
                // A translucent speck over those neighbours would blend twice.
                self.add_speck(part, if color.a == u8::MAX { color } else { color.faded() });
            }
        }
    }

    /// Adds the line along an arc.
    #[inline]
    pub fn add_border(&mut self, arc: usize, class: Class) {
        let (profile, color) = self.borders[class as usize];
        match class {
            _ if profile.is_empty() => {}
            Class::Coast if self.is_hidden(arc) => {}
            Class::Region | Class::Coast => self.add_arc(arc, class, weakened(color, self.strength(arc))),
            Class::Owner => {
                let strength = self.owner_strength(self.topology.arcs.sides[arc], self.view);
                self.add_arc(arc, class, weakened(color, strength))
            }
            Class::Selection => self.add_arc(arc, class, color),
        }
    }

    /// Adds the stretches of a river or a road that are in view, without the points that are too close to tell apart.
    /// Returns the box round them.
    pub fn add_line(&mut self, points: &[[f32; 3]], lines: &MapLines) -> Bounds {
        let view = self.view;
        let pixel = view.map_style.pixel_size;
        let profile = Profile::line(lines.style.width, view.style.feather, pixel);
        let color = lines.style.color.times(view.style.tint);
        let Workspace { sheet, stripper, line, .. } = &mut *self.work;
        let mut drawn = Bounds::EMPTY;
        let mut finish = |line: &mut Vec<Vec2>| {
            let bounds = Bounds::of(line.iter().copied()).grown(profile.reach());
            drawn = drawn.union(bounds);
            sheet.add(bounds, self.window, |triangles| {
                stripper.add(line.len(), |at| line[at], [End::Free; 2], &profile, color, triangles);
            });
            line.clear();
        };
        let near_window = self.window.grown(profile.reach());
        let least_step = TOLERANCE * pixel;
        let mut placed = points.iter().map(|&point| view.style.place(lines.on_map(point)));
        let Some(mut from) = placed.next() else { return Bounds::EMPTY };
        while let Some(to) = placed.next() {
            let is_last = placed.len() == 0;
            if from == to || (from.distance_squared(to) < least_step * least_step && !is_last) {
                continue;
            }
            if near_window.meets(Bounds::of([from, to])) {
                if line.is_empty() {
                    line.push(from);
                }
                line.push(to);
            } else if !line.is_empty() {
                finish(line);
            }
            from = to;
        }
        finish(line);
        drawn
    }

    #[inline]
    fn add_arc(&mut self, arc: usize, class: Class, color: MwColor) {
        let Self { topology, view, window, .. } = *self;
        let (profile, _) = &self.borders[class as usize];
        let mut ends = [End::Free; 2];
        if self.shares_junctions {
            let leaving = [false, true].map(|is_reversed| DirectedArc { arc: arc as u32, is_reversed });
            ends = leaving.map(|leaving| self.end_of(leaving, class));
        }
        let Workspace { sheet, stripper, .. } = &mut *self.work;
        let reach = |bounds: Bounds| view.place(bounds).grown(profile.reach());
        let bounds = reach(self.parts.arcs[arc].bounds);
        let whole = &self.level.arcs[arc];
        let mut add = |vertices: &[u32]| {
            // A stretch that stops short of a junction does so out of view.
            let start = if vertices.first() == whole.first() { ends[0] } else { End::Free };
            let end = if vertices.last() == whole.last() { ends[1] } else { End::Free };
            let point = |at: usize| view.style.place(topology.positions[vertices[at] as usize]);
            sheet.add(bounds, window, |triangles| {
                stripper.add(vertices.len(), point, [start, end], profile, color, triangles)
            });
        };
        if window.contains(bounds) {
            add(whole);
        } else {
            self.level.visible_stretches(arc, |run| window.meets(reach(run)), add);
        }
    }

    /// How a line leaves its junction. Opaque lines may as well overlap.
    fn end_of(&self, leaving: DirectedArc, class: Class) -> End {
        let heading = |arc: DirectedArc| Some(self.first_normal(arc).perp());
        let look = self.view.border(class);
        match self.work.junctions.meeting(self.topology, self.view, (leaving, class), heading) {
            Meeting::Abuts { flanks, width } => End::against(flanks, width, look.width),
            Meeting::Joins(flanks) if look.is_translucent() => {
                End::Cut { distance: 0.0, setbacks: flanks.map(|flank| flank.setback) }
            }
            _ => End::Free,
        }
    }

    /// The unit normal on the right of an arc's first edge, as it is drawn.
    #[inline]
    fn first_normal(&self, leaving: DirectedArc) -> Vec2 {
        let edge = leaving.first_edge(&self.level.arcs);
        let [from, to] = edge.map(|vertex| self.view.style.place(self.topology.positions[vertex as usize]));
        right_of(from, to)
    }

    /// Adds a box at least a pixel each way, so that it cannot miss every pixel's centre, with just the part's ink.
    fn add_speck(&mut self, part: &Part, color: MwColor) {
        let pixel = self.view.map_style.pixel_size;
        let pixels = (part.bounds.size() * self.resolution).max(Vec2::ONE);
        let color = color.faded().lerp(color, self.area_in_pixels(part) / pixels.element_product());
        let center = self.view.style.place(part.bounds.center());
        let min = center - pixels * pixel / 2.0;
        let max = center + pixels * pixel / 2.0;
        self.work.sheet.add(Bounds { min, max }, self.window, |triangles| {
            let first = triangles.points.len() as u32;
            triangles.points.extend([min, min.with_y(max.y), max, min.with_x(max.x)]);
            triangles.colors.extend([color; 4]);
            triangles.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        });
    }

    #[inline]
    fn area_in_pixels(&self, part: &Part) -> f32 {
        part.area * self.resolution * self.resolution
    }

    /// Whether a part is so small or so thin that its triangles could miss every pixel's centre.
    #[inline]
    fn is_speck(&self, part: &Part) -> bool {
        let pixels = part.bounds.size() * self.resolution;
        pixels.min_element() < 1.0 || (self.area_in_pixels(part) < 1.0 && pixels.max_element() < LONGEST_SPECK)
    }

    /// Whether a speck stands in for a part's fill and coast.
    #[inline]
    fn is_replaced(&self, part: &Part) -> bool {
        part.is_island && self.is_speck(part)
    }

    #[inline]
    fn is_hidden(&self, coast: usize) -> bool {
        self.is_replaced(&self.parts.of_region.items[self.parts.arcs[coast].part as usize])
    }

    /// The share of its opacity that the line along an arc keeps, given the parts beside it.
    #[inline]
    fn strength(&self, arc: usize) -> f32 {
        (self.parts.arcs[arc].thickness * self.resolution / THINNEST_BORDERED).min(1.0)
    }

    /// The same for a border between owners, given the owners.
    #[inline]
    fn owner_strength(&self, sides: Sides, view: &MapView) -> f32 {
        let strength = |region: u32| self.work.owner_sizes.strength(view.owners[region as usize]);
        strength(sides.right).min(sides.left.map_or(1.0, strength))
    }

    /// Whether a border between owners may differ in strength from the one that an earlier view had.
    pub fn has_other_strength(&self, sides: Sides, before: &MapView) -> bool {
        let sizes = &self.work.owner_sizes;
        let was_resized = |region: u32| sizes.changed.binary_search(&before.owners[region as usize]).is_ok();
        self.view.class(sides) == Some(Class::Owner)
            && (was_resized(sides.right)
                || sides.left.is_some_and(was_resized)
                || self.owner_strength(sides, self.view) != self.owner_strength(sides, before))
    }
}

#[inline]
fn weakened(color: MwColor, strength: f32) -> MwColor {
    MwColor { a: (f32::from(color.a) * strength + 0.5) as u8, ..color }
}

/// The line along a shared edge, between the inset borders of its two regions. Both fade out across that edge, and a
/// quarter of the fill would show between them. Translucent borders would blend twice with it, so they have none.
fn seam_between_insets(view: &MapView) -> (Profile, MwColor) {
    let style = &view.style;
    let has_seam = style.border_align == MwAlign::Inside && style.border_color.a == u8::MAX;
    let width = if has_seam { style.border_width.min(2.0 * style.feather) } else { 0.0 };
    let color = style.border_color.times(style.tint);
    // A fade makes it clear and does not remove it, so as to change only colours.
    let shown = if color.a == u8::MAX { color } else { color.faded() };
    (Profile::line(width, style.feather, view.map_style.pixel_size), shown)
}

/// Adds the part of a band that is in view. It is no method, so that a frame's level can be read meanwhile.
pub fn add_band(band: &Band, colors: &[MwColor], view: &MapView, sheet: &mut Sheet) {
    let window = view.map_style.window();
    for patch in band.patches.get(band.patches.all()) {
        sheet.add(view.place(patch.bounds), window, |triangles| {
            add_patch(&patch, view, triangles);
            let shades = &band.shades[patch.vertices.clone()];
            triangles.colors.extend(shades.iter().map(|&shade| colors[usize::from(shade)]));
        });
    }
}

/// Adds all of a patch but its colours.
#[inline]
fn add_patch(patch: &Patch, view: &MapView, triangles: &mut Triangles) {
    let style = view.style;
    let first = triangles.points.len() as u32;
    triangles.points.extend(patch.points.iter().map(|&point| style.place(point)));
    triangles.indices.extend(patch.indices.iter().map(|&corner| first + u32::from(corner)));
}
