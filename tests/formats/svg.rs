use crate::{areas, assert_refused};
use meshwright::color::MwColor;
use meshwright::formats::{MwMapOptions, RegionSet, read_lines, read_regions};
use meshwright_kit::assert_near;
use std::f64::consts::PI;

fn document(body: &str) -> Vec<u8> {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>\n{body}</svg>").into()
}

fn read(body: &str) -> RegionSet {
    read_regions(&document(body), &MwMapOptions::default()).unwrap()
}

#[test]
fn a_drawing_is_the_right_way_round_from_above() {
    let set = read("<g transform='translate(10)'><polygon transform='scale(2)' points='0,0 4,0 0,3'/></g>");
    assert_eq!(set.points, [[10.0, 0.0, 0.0], [18.0, 0.0, 0.0], [10.0, 0.0, -6.0]]);
}

#[test]
fn every_shape_has_its_area() {
    for (shape, area) in [
        ("<rect x='1' width='50%' height='2'/>", 100.0),
        ("<rect width='10' height='10' rx='2'/>", 84.0 + 4.0 * PI),
        ("<circle cx='5' r='10'/>", 100.0 * PI),
        ("<ellipse rx='10' ry='2' transform='rotate(30)'/>", 20.0 * PI),
        ("<path d='M-10 0a10 10 0 0 0 20 0z'/>", 50.0 * PI),
        ("<path d='M0 0Q15 30 30 0'/>", 300.0),
        ("<path d='M0 0h9v9h-9zM3 3h3v3h-3z'/>", 81.0),
        ("<path d='M0 0h9v9h-9zM3 3v3h3v-3z'/>", 72.0),
        ("<path fill-rule='evenodd' d='M0 0h9v9h-9zM3 3h3v3h-3z'/>", 72.0),
        ("<svg width='20' height='40' viewBox='0 0 2 2'><rect width='1' height='1'/></svg>", 100.0),
        (
            "<svg width='20' height='40' viewBox='0 0 2 2' preserveAspectRatio='none'><rect width='1' height='1'/></svg>",
            200.0,
        ),
        (
            "<symbol id='s' viewBox='0 0 2 2'><rect width='1' height='1'/></symbol><use href='#s' width='8' height='8'/>",
            16.0,
        ),
    ] {
        assert_near!(areas(&read(shape))[0] / area, 1, 0.003, "for {shape}");
    }
}

#[test]
fn neighbours_that_share_a_curve_share_its_points() {
    let set = read("<path d='M0 0C30 10 -5 20 7 33H-40z'/><path d='M7 33C-5 20 30 10 0 0H40z'/>");
    let (west, east) = set.points.split_at(set.ring_offsets[1] as usize);
    assert!(west.len() > 10 && west.iter().filter(|point| !east.contains(point)).count() == 1);
}

#[test]
fn ids_names_and_fills_are_kept() {
    let set = read(
        "<style>.land { fill: #0f0 }</style><defs><rect id='tile' width='1' height='1'/></defs>
         <rect id='a' data-name='Alba' class='land' fill='red' width='1' height='1'/>
         <g id='isles' fill='blue'><title>Isles</title><rect style='fill-opacity: 0.5' width='1' height='1'/></g>
         <use id='copy' href='#tile' x='5' fill='#123456'/>
         <g style='display: none'><rect width='1' height='1'/></g>",
    );
    assert_eq!((set.ids.join(" "), set.names.join(" ")), ("a isles copy".into(), "Alba Isles copy".into()));
    assert_eq!(set.colors, [0x00ff_00ff, 0x0000_ff80, 0x1234_56ff].map(MwColor::hex));
    assert_eq!((set.property(0, "class"), set.property(1, "group")), (Some("land"), Some("isles")));
}

#[test]
fn outlines_are_lines_and_are_regions_only_where_nothing_is_filled() {
    let outline = "<path fill='none' stroke='red' d='M0 0h2v2z'/>";
    assert_eq!(areas(&read(outline)), [2.0]);
    let over_a_fill = format!("<rect width='3' height='3'/>{outline}");
    assert_eq!(areas(&read(&over_a_fill)), [9.0]);
    let lines = read_lines(&document(&over_a_fill)).unwrap();
    assert_eq!((lines.points.len(), lines.colors[0]), (4, MwColor::hex(0xff00_00ff)));
}

#[test]
fn faults_are_named() {
    let read = |body: &str| read_regions(&document(body), &MwMapOptions::default());
    assert_refused(read("<path d='M0 0 L1 oops'/>"), &["line 2", "path"]);
    for vast in [
        "M0 0 a2 2 0 1 1 1e50 1",
        "M0 0 h1e50 A2 2 0 1 1 0 1",
        "M0 0 a1e50 1e50 0 1 1 0 1",
        "M0 0 a.01 1e12 0 1 1 1e9 0",
    ] {
        assert_refused(read(&format!("<path d='{vast}'/>")), &["line 2", "beyond the limit of 1e12"]);
    }
    assert_refused(read("<g transform='spin(3)'/>"), &["line 2", "spin"]);
    assert_refused(read("<g id='a'><use href='#a'/></g>"), &["line 2", "itself"]);
}

#[test]
fn a_gradient_is_its_average_colour() {
    let set = read(
        "<linearGradient id='a'><stop offset='0' style='stop-color:#c80000'/><stop offset='50%' stop-color='#0000c8'/>
         </linearGradient><radialGradient id='b' href='#a'/><radialGradient id='loop' href='#loop'/>
         <rect fill='url(#b)' width='1' height='1'/><rect fill='url(#loop) lime' width='1' height='1'/>",
    );
    assert_eq!(set.colors, [0x3200_96ff, 0x00ff_00ff].map(MwColor::hex));
}

#[test]
fn what_is_clear_stays_clear_and_a_line_with_a_clear_fill_is_a_line() {
    let body = "<rect opacity='0' width='1' height='1'/><path fill-opacity='0' stroke='red' d='M0 0l3 2 3-2'/>";
    assert_eq!(read(body).colors, [MwColor::hex(0)]);
    assert_eq!(read_lines(&document(body)).unwrap().points.len(), 3);
}

#[test]
fn a_switch_draws_one_child() {
    let choices = "<rect requiredExtensions='x' width='1' height='1'/><rect width='2' height='1'/><circle r='3'/>";
    assert_eq!(areas(&read(&format!("<switch>{choices}</switch>"))), [2.0]);
}

#[test]
fn a_name_is_free_of_the_escapes_in_its_id() {
    let set = read("<circle id='_x31_st_x20_Ward' r='1'/><circle id='room_x_2' r='1'/>");
    assert_eq!((set.names.join("|"), &*set.ids[0]), ("1st Ward|room_x_2".into(), "_x31_st_x20_Ward"));
}
