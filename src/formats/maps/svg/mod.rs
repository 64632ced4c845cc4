//! SVG 1.1 as a map: each filled shape is a region, and each unfilled one is a line. A unit is a user unit.

mod outline;
mod style;

use crate::color::MwColor;
use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::decode::xml;
use crate::formats::message::excerpt;
use crate::formats::shapes::{Feature, Features, Label, Ring, Role, Space};
use crate::limits::MW_MAX_XML_DEPTH;
use glam::{DAffine2, DVec2, DVec3};
use outline::{Flattener, Subpath};
use roxmltree::{Document, Node};
use std::collections::BTreeMap;
use style::{Paint, Style, Styles};
use svgtypes::{Transform, ViewBox};

/// Attributes that say how a shape looks. The others are kept as its properties.
const DRAWING_ATTRIBUTES: &[&str] = &[
    "d",
    "points",
    "x",
    "y",
    "x1",
    "y1",
    "x2",
    "y2",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
    "width",
    "height",
    "transform",
    "style",
    "href",
];

/// What an element takes from those round it.
#[derive(Clone, Copy)]
struct Inherited<'a, 'input> {
    transform: DAffine2,
    style: Style,
    /// The nearest enclosing element with an id. Maps often name a group of islands, and not each island.
    group: Option<Node<'a, 'input>>,
    depth: u32,
}

struct Reader<'a, 'input> {
    by_id: BTreeMap<&'a str, Node<'a, 'input>>,
    styles: Styles<'a>,
    viewport: DVec2,
    budget: &'a mut Budget,
    shapes: Vec<Shape>,
}

struct Shape {
    label: Label,
    style: Style,
    subpaths: Vec<Subpath>,
}

pub fn read(document: &Document, budget: &mut Budget) -> Result<Features> {
    let root = document.root_element();
    let stated_size = DVec2::from(["width", "height"].map(|side| outline::length(root, side, 0.0).unwrap_or(0.0)));
    let mut reader = Reader {
        by_id: document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect(),
        styles: Styles::of(document),
        viewport: view_box(root).map_or(stated_size, |view| DVec2::new(view.w, view.h)),
        budget,
        shapes: Vec::new(),
    };
    reader.visit(root, Inherited { transform: DAffine2::IDENTITY, style: Style::default(), group: None, depth: 0 })?;

    // An outline over filled provinces is a line. In a drawing of nothing but outlines, the closed ones are the map.
    let has_fills = reader.shapes.iter().any(|shape| shape.subpaths.iter().any(|subpath| shape.fills(subpath)));
    let features = reader.shapes.into_iter().map(|shape| shape.into_feature(has_fills)).collect();
    Ok(Features { features, space: Space::PageDown, skipped: 0 })
}

impl<'a, 'input> Reader<'a, 'input> {
    fn visit(&mut self, node: Node<'a, 'input>, outer: Inherited<'a, 'input>) -> Result {
        let name = node.tag_name().name();
        let is_used_symbol = name == "symbol" && outer.group.is_some_and(|group| group.has_tag_name("use"));
        let is_group = matches!(name, "svg" | "g" | "a" | "switch") || is_used_symbol;
        if !is_group && name != "use" && !outline::SHAPES.contains(&name) {
            return Ok(());
        }
        if outer.depth > MW_MAX_XML_DEPTH {
            return Err(xml::fault(node, format_args!("a <use> refers to itself, or they nest too deeply")));
        }
        // A few `use`s of groups of `use`s stand for any number of elements, and each is tried against every rule.
        self.budget.spend::<u8>(self.styles.rule_count())?;
        self.budget.spend::<Shape>(1)?;
        self.budget.spend::<u8>(node.attributes().map(|attribute| attribute.value().len()).sum())?;
        let Some(style) = self.styles.resolve(node, outer.style) else { return Ok(()) };
        let mut inner = Inherited {
            transform: outer.transform * self.own_transform(node)?,
            style,
            group: if node.has_attribute("id") && outer.depth > 0 { Some(node) } else { outer.group },
            depth: outer.depth + 1,
        };

        if is_group {
            node.children().try_for_each(|child| self.visit(child, inner))
        } else if name == "use" {
            let link = node.attributes().find(|attribute| attribute.name() == "href");
            let target = link.and_then(|link| self.by_id.get(link.value().strip_prefix('#')?).copied());
            inner.group = Some(node);
            target.map_or(Ok(()), |target| self.visit(target, inner))
        } else if style.is_visible {
            let subpaths = Flattener::new(inner.transform, self.viewport, self.budget).flatten(node)?;
            let label = label(node, outer.group);
            self.budget
                .spend::<u8>(label.name.len() + label.id.len() + outer.group.map_or(0, |group| id_of(group).len()))?;
            self.shapes.push(Shape { label, style, subpaths });
            Ok(())
        } else {
            Ok(())
        }
    }

    fn own_transform(&self, node: Node) -> Result<DAffine2> {
        let text = node.attribute("transform").filter(|&text| text != "none").unwrap_or("");
        let unreadable = |_| xml::fault(node, format_args!("\"{}\" is not a transform", excerpt(text)));
        let Transform { a, b, c, d, e, f } = text.parse().map_err(unreadable)?;
        let transform = DAffine2::from_cols_array(&[a, b, c, d, e, f]);
        let is_inner_svg = node.tag_name().name() == "svg" && node.parent_element().is_some();
        if !is_inner_svg && node.tag_name().name() != "use" {
            return Ok(transform);
        }
        let corner = outline::lengths(node, ["x", "y"], self.viewport)?;
        let mut placed = transform * DAffine2::from_translation(corner);
        if let Some(view) = view_box(node) {
            // The view is scaled to fit the element's size, and centred in it.
            let size = outline::lengths(node, ["width", "height"], self.viewport)?;
            let size = DVec2::select(size.cmpgt(DVec2::ZERO), size, self.viewport);
            let view_size = DVec2::new(view.w, view.h);
            let scale = (size / view_size).min_element();
            let shift = (size - view_size * scale) / 2.0 - DVec2::new(view.x, view.y) * scale;
            placed *= DAffine2::from_translation(shift) * DAffine2::from_scale(DVec2::splat(scale));
        }
        Ok(placed)
    }
}

fn view_box(node: Node) -> Option<ViewBox> {
    node.attribute("viewBox")?.parse().ok()
}

fn id_of<'a>(node: Node<'a, '_>) -> &'a str {
    node.attribute("id").unwrap_or("")
}

fn label(node: Node, group: Option<Node>) -> Label {
    let attributes = node.attributes().filter(|attribute| !DRAWING_ATTRIBUTES.contains(&attribute.name()));
    let mut properties: Vec<_> =
        attributes.map(|attribute| (attribute.name().into(), attribute.value().into())).collect();
    properties.extend(group.map(|group| ("group".into(), id_of(group).into())));

    // A shape with no id of its own goes by its group's, and a copy by that of the `use` that made it.
    let names_shape =
        |group: &Node| !node.has_attribute("id") || (group.has_tag_name("use") && group.has_attribute("id"));
    let owner = group.filter(names_shape).unwrap_or(node);
    let name = name_of(node).or_else(|| name_of(owner)).unwrap_or("");
    Label { name: name.trim().into(), id: id_of(owner).into(), properties }
}

fn name_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let mut attributes = node.attributes();
    let attribute = attributes.find(|attribute| matches!(attribute.name(), "name" | "data-name" | "title" | "label"));
    let title = node.first_element_child().filter(|child| child.tag_name().name() == "title");
    attribute.map(|attribute| attribute.value()).or_else(|| title?.text())
}

impl Shape {
    fn fills(&self, subpath: &Subpath) -> bool {
        self.style.fill != Paint::None && subpath.points.len() >= 3
    }

    fn into_feature(mut self, file_has_fills: bool) -> Feature {
        let role = if self.style.is_even_odd { Role::EvenOdd } else { Role::NonZero };
        let mut feature = Feature::default();
        for subpath in std::mem::take(&mut self.subpaths) {
            let mut points: Vec<DVec3> = subpath.points.iter().map(|point| point.extend(0.0)).collect();
            if self.fills(&subpath) {
                feature.rings.push(Ring { points, role });
                continue;
            }
            if subpath.is_closed {
                feature.rings.extend((!file_has_fills).then(|| Ring { points: points.clone(), role }));
                points.push(points[0]);
                points.dedup();
            }
            feature.lines.push(points);
        }
        let paint = match (feature.rings.is_empty(), self.style.fill) {
            (true, _) => self.style.stroke,
            (false, fill) => fill,
        };
        if let Paint::Color(color) = paint {
            let opacity = self.style.opacity * if feature.rings.is_empty() { 1.0 } else { self.style.fill_opacity };
            feature.color = Some(MwColor { a: (f64::from(color.a) * opacity).round() as u8, ..color });
        }
        Feature { label: self.label, ..feature }
    }
}
