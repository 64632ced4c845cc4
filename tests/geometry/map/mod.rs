//! Held maps, and what their tests share.

mod bands;
mod borders;
mod conquest;
mod fills;
mod measures;
mod saved;

use crate::topology::{cells, rectangle, region_set};
use glam::{DVec2, Vec2};
use meshwright::color::MwColor;
use meshwright::error::MwStatus;
use meshwright::ffi::{MwMapLines, MwMapView};
use meshwright::formats::RegionSet;
use meshwright::generators::region::map::{MapLines, MapView, MwBorderStyle, MwMap, MwMapStyle};
use meshwright::generators::region::{self, MwPlane, MwRegionMeasure, MwRegionStyle, Regions, Scratch};
use meshwright::mesh::OwnedMesh;
use meshwright::polygon::offset::MwAlign;
use meshwright_kit::abi::{self, Buffers, Context, Layout, channels};
use meshwright_kit::exact::{Rule, Shape};
use meshwright_kit::map::Map;
use meshwright_kit::picture::{Picture, View, compare};
use meshwright_kit::{Rng, assert_near, check, map, seeds};

const RED: MwColor = MwColor::hex(0xff00_00ff);
const BLUE: MwColor = MwColor::hex(0x0000_ffff);

fn regions(set: &RegionSet) -> Regions<'_> {
    Regions {
        points: &set.points,
        ring_offsets: &set.ring_offsets,
        region_offsets: &set.region_offsets,
        ..Regions::default()
    }
}

fn hold(set: &RegionSet) -> MwMap {
    MwMap::new(&regions(set), 0.0).unwrap()
}

#[track_caller]
fn draw(map: &mut MwMap, view: &MapView) -> OwnedMesh {
    let mesh = OwnedMesh::build(|writer| map.build(&mut Scratch::default(), view, writer)).unwrap();
    check::check(&mesh);
    mesh
}

fn scaled(scale: f32) -> MapView<'static> {
    let mut view = MapView::default();
    view.style.scale = scale;
    view
}

fn borderless(mut view: MapView) -> MapView {
    view.style.border_width = 0.0;
    view
}

fn whole(set: &RegionSet, width: f32) -> MapView<'static> {
    let bounds = map::bounds(set);
    MapView { style: map::fitted(bounds, width, bounds.center()), ..MapView::default() }
}

fn picture(mesh: &OwnedMesh) -> Picture {
    let corner = |[x, y, _]: [f32; 3]| Vec2::new(x, y).as_dvec2();
    Picture::of_mesh(View::around(corner(mesh.header.bounds_min)..corner(mesh.header.bounds_max), 1.0), mesh)
}

/// The area of the triangles of one hue, weighted by their opacity.
fn ink(mesh: &OwnedMesh, hue: MwColor) -> f64 {
    let ink_of = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|at| Vec2::from_slice(&mesh.positions[at as usize]).as_dvec2());
        let colors = triangle.map(|at| mesh.colors[at as usize]);
        let opacity = colors.iter().map(|color| f64::from(color.a)).sum::<f64>() / 765.0;
        if colors[0].faded() == hue.faded() { opacity * (b - a).perp_dot(c - a).abs() / 2.0 } else { 0.0 }
    };
    mesh.indices.as_chunks().0.iter().map(ink_of).sum()
}

/// The triangles that can be seen, in no order.
fn visible_triangles(mesh: &OwnedMesh) -> Vec<[([u32; 3], [u8; 4]); 3]> {
    let vertex = |at: u32| (mesh.positions[at as usize].map(f32::to_bits), mesh.colors[at as usize].bytes());
    let mut triangles: Vec<_> = mesh.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(vertex)).collect();
    triangles.retain(|triangle| triangle.iter().any(|(_, color)| color[3] > 0));
    triangles.sort_unstable();
    triangles
}
