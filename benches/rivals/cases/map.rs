//! Held maps at their defaults, against what a program would otherwise put together: earcut for fills, lyon for
//! borders and i_overlay for unions. The peers write only positions and indices, and are given their polygons ready.

use super::Case;
use crate::race::race;
use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{BuffersBuilder, StrokeOptions, StrokeTessellator, StrokeVertex, VertexBuffers};
use meshwright::error::MwStatus;
use meshwright::ffi::MwMapView;
use meshwright::formats::RegionSet;
use meshwright::polygon::{Bounds, signed_area};
use meshwright_kit::Rng;
use meshwright_kit::abi::{self, Buffers, Context, Layout, channels};
use meshwright_kit::map::{self, Map};
use std::hint::black_box;

pub const CASES: &[Case] = &[
    ("map-draw", |case| draw(case, true)),
    ("map-draw-unsaved", |case| draw(case, false)),
    ("map-pan", pan),
    ("map-conquest", conquest),
    ("map-merge", merge),
];

const COUNTIES: &str = "us-counties.topo.json";
const STATES: u32 = 51;
/// The width of the graphic, in pixels.
const WIDTH: f32 = 1000.0;

/// A context and a mesh with room for any of these frames.
struct Screen {
    context: Context,
    buffers: Buffers,
}

impl Screen {
    fn new() -> Self {
        let layout = Layout { channels: channels::CANVAS, is_interleaved: false, index_size: 4 };
        Self { context: Context::default(), buffers: Buffers::new(layout, (500_000, 2_000_000)) }
    }

    fn hold(&mut self, set: &RegionSet) -> Map {
        Map::new(&mut self.context, &abi::regions(set), 0.0).unwrap()
    }

    /// Draws a view afresh, and returns the bytes written.
    fn draw(&mut self, map: &mut Map, view: &MwMapView) -> usize {
        let mesh = &mut self.buffers.mesh;
        mesh.clear();
        assert_eq!(map.build(&mut self.context, view, mesh), MwStatus::Ok, "{}", self.context.error());
        24 * mesh.vertex_count as usize + 4 * mesh.index_count as usize
    }
}

/// An outer ring and its holes.
struct PeerPolygon {
    points: Vec<Point>,
    /// Where each ring starts, and the last one ends.
    offsets: Vec<u32>,
}

fn peer_polygons(set: &RegionSet, region: usize) -> Vec<PeerPolygon> {
    let is_hole = |_: &_, ring: &Vec<Vec2>| signed_area(ring.iter().map(|at| at.as_dvec2())) > 0.0;
    let polygon = |rings: &[Vec<Vec2>]| {
        let mut offsets = vec![0];
        rings.iter().for_each(|ring| offsets.push(offsets[offsets.len() - 1] + ring.len() as u32));
        PeerPolygon { points: rings.iter().flatten().map(|at| point(at.x, at.y)).collect(), offsets }
    };
    map::rings(set, region).chunk_by(is_hole).map(polygon).collect()
}

#[derive(Default)]
struct PeerMesher {
    earcut: earcut::Earcut<f64>,
    triangles: Vec<u32>,
    stroker: StrokeTessellator,
    strokes: VertexBuffers<Point, u32>,
}

impl PeerMesher {
    fn add_polygon(&mut self, polygon: &PeerPolygon, border_width: f32) {
        let PeerPolygon { points, offsets } = polygon;
        let holes = &offsets[1..offsets.len() - 1];
        self.earcut.earcut(points.iter().map(|at| [at.x.into(), at.y.into()]), holes, &mut self.triangles);
        for ends in offsets.windows(2) {
            self.add_stroke(&points[ends[0] as usize..ends[1] as usize], border_width);
        }
    }

    fn add_stroke(&mut self, points: &[Point], width: f32) {
        let options = StrokeOptions::DEFAULT.with_line_width(width).with_tolerance(width / 10.0);
        let output = &mut BuffersBuilder::new(&mut self.strokes, |vertex: StrokeVertex| vertex.position());
        self.stroker.tessellate_polygon(Polygon { points, closed: true }, &options, output).unwrap();
    }
}

fn whole_view(set: &RegionSet) -> MwMapView {
    let bounds = map::bounds(set);
    MwMapView { style: map::fitted(bounds, WIDTH, bounds.center()), ..MwMapView::default() }
}

/// From a map's arrays to the first frame. An imported asset also has the work that its importer saved, which is checked
/// and loaded on the clock. A map that is read at run time has none: it finds its topology, palette, detail and fills.
fn draw(case: &str, is_imported: bool) {
    let Some(set) = map::read(COUNTIES) else { return };
    let view = whole_view(&set);
    let mut screen = Screen::new();
    let saved = if is_imported { screen.hold(&set).save(&mut screen.context) } else { Vec::new() };
    let mut ours = || {
        let mut map = Map::load(&mut screen.context, &abi::regions(&set), 0.0, &saved).unwrap();
        screen.draw(&mut map, &view)
    };
    let polygons: Vec<_> = (0..set.ids.len()).flat_map(|region| peer_polygons(&set, region)).collect();
    let mut mesher = PeerMesher::default();
    let mut peer = || {
        mesher.strokes.clear();
        polygons.iter().for_each(|polygon| mesher.add_polygon(polygon, 1.0 / view.style.scale));
    };
    race(case, 1, ours(), &mut || _ = ours(), &mut [("earcut+lyon", &mut peer)]);
}

/// Frames on a path from Mexico to Japan. The peer meshes each polygon whose box is in view.
fn pan(case: &str) {
    const FRAMES: usize = 24;
    const HALF_WINDOW: Vec2 = Vec2::new(WIDTH / 2.0, 0.3 * WIDTH);
    let Some(set) = map::read("world-10m.topo.json") else { return };
    let bounds = map::bounds(&set);
    let view_at = |frame: usize| {
        let share = Vec2::new(0.22, 0.63).lerp(Vec2::new(0.88, 0.74), frame as f32 / FRAMES as f32);
        let style = map::fitted(bounds, 10.0 * WIDTH, bounds.min + bounds.size() * share);
        let mut view = MwMapView { style, ..MwMapView::default() };
        view.map_style.window = bytemuck::cast([-HALF_WINDOW, HALF_WINDOW]);
        view
    };
    let views: Vec<_> = (0..FRAMES).map(view_at).collect();
    let mut screen = Screen::new();
    let mut map = screen.hold(&set);
    let mut ours = || views.iter().map(|view| screen.draw(&mut map, view)).sum::<usize>();

    let polygons = (0..set.region_offsets.len() - 1).flat_map(|region| peer_polygons(&set, region));
    let polygons: Vec<_> =
        polygons.map(|polygon| (Bounds::of(polygon.points.iter().map(|at| Vec2::new(at.x, at.y))), polygon)).collect();
    let mut mesher = PeerMesher::default();
    let mut peer = || {
        for MwMapView { style, .. } in &views {
            let on_map = |corner: Vec2| (corner - Vec2::from(style.offset)) / style.scale;
            let window = Bounds { min: on_map(-HALF_WINDOW), max: on_map(HALF_WINDOW) };
            mesher.strokes.clear();
            for (_, polygon) in polygons.iter().filter(|(bounds, _)| bounds.meets(window)) {
                mesher.add_polygon(polygon, 1.0 / style.scale);
            }
        }
    };
    race(case, FRAMES, ours() / FRAMES, &mut || _ = ours(), &mut [("earcut+lyon", &mut peer)]);
}

/// Rings for i_overlay, for each county.
fn peer_counties(set: &RegionSet) -> Vec<Vec<Vec<[f32; 2]>>> {
    let county = |region| map::rings(set, region).into_iter().map(bytemuck::cast_vec).collect();
    (0..set.ids.len()).map(county).collect()
}

fn rings_of(counties: &[Vec<Vec<[f32; 2]>>], owners: &[i32], owner: i32) -> Vec<Vec<[f32; 2]>> {
    counties.iter().zip(owners).filter(|&(_, &of)| of == owner).flat_map(|(rings, _)| rings.clone()).collect()
}

/// Counties on a state's border go to the state beyond it, and come back. Our time includes the frames that are drawn
/// afresh when amendments have piled up.
fn conquest(case: &str) {
    const COUNTIES_TAKEN: usize = 300;
    let Some(set) = map::read(COUNTIES) else { return };
    let mut owners = map::states(&set);
    let mut screen = Screen::new();
    let mut map = screen.hold(&set);
    let rng = &mut Rng::with_seed(1);
    let mut moves = Vec::new();
    while moves.len() < 2 * COUNTIES_TAKEN {
        let county = rng.usize(..owners.len());
        let mut beyond =
            map.held().topology().neighbors(county).iter().map(|neighbor| owners[neighbor.region as usize]);
        if let Some(conqueror) = beyond.find(|&owner| owner != owners[county]) {
            moves.extend([(county, conqueror), (county, owners[county])]);
        }
    }

    let counties = peer_counties(&set);
    let mut changed_owners = Vec::new();
    for &(county, owner) in &moves {
        let loser = std::mem::replace(&mut owners[county], owner);
        changed_owners.extend([loser, owner].map(|owner| rings_of(&counties, &owners, owner)));
    }
    let mut mesher = PeerMesher::default();
    let mut peer = || {
        for rings in &changed_owners {
            mesher.strokes.clear();
            for ring in rings.simplify_shape(FillRule::NonZero).iter().flatten() {
                mesher.add_stroke(&ring.iter().map(|&[x, y]| point(x, y)).collect::<Vec<_>>(), 2.0);
            }
        }
    };

    let owner_colors = map.held().owner_colors(&owners, STATES as usize).unwrap();
    let mut colors: Vec<_> = owners.iter().map(|&owner| owner_colors[owner as usize]).collect();
    let whole = whole_view(&set);
    let mut ours = || {
        for &(county, owner) in &moves {
            owners[county] = owner;
            colors[county] = owner_colors[owner as usize];
            let view = MwMapView {
                owners: owners.as_ptr(),
                colors: colors.as_ptr(),
                color_count: colors.len() as u32,
                ..whole
            };
            if !map.amend(&mut screen.context, &view, &mut screen.buffers.mesh) {
                screen.draw(&mut map, &view);
            }
        }
    };
    race(case, moves.len(), 0, &mut ours, &mut [("i_overlay+lyon", &mut peer)]);
}

fn merge(case: &str) {
    let Some(set) = map::read(COUNTIES) else { return };
    let owners = map::states(&set);
    let mut screen = Screen::new();
    let mut ours = || 12 * screen.hold(&set).merge(&mut screen.context, &owners, STATES).point_count as usize;
    let counties = peer_counties(&set);
    let states: Vec<_> = (0..STATES as i32).map(|state| rings_of(&counties, &owners, state)).collect();
    let mut peer = || states.iter().for_each(|rings| _ = black_box(rings.simplify_shape(FillRule::NonZero)));
    race(case, 1, ours(), &mut || _ = ours(), &mut [("i_overlay", &mut peer)]);
}
