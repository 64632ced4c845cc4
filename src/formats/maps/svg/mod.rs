//! SVG 1.1 as a map: each filled shape is a region, and each unfilled one is a line. A unit is a user unit.

mod gradient;
mod outline;
mod style;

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
use style::{Paint, Style, Styles, linked_id};
use svgtypes::{Align, AspectRatio, Transform, ViewBox};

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
    // Collecting would bring in a sort, and a plugin has no room to spare.
    let mut by_id = BTreeMap::new();
    by_id.extend(document.descendants().filter_map(|node| Some((node.attribute("id")?, node))));
    let mut reader = Reader {
        by_id,
        styles: Styles::of(document, budget)?,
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
        let user = outer.group.filter(|&group| group.has_tag_name("use") && linked_id(group) == node.attribute("id"));
        let is_used_symbol = name == "symbol" && user.is_some();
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
            transform: outer.transform * self.own_transform(node, user)?,
            style,
            group: if node.has_attribute("id") && outer.depth > 0 && !is_used_symbol {
                Some(node)
            } else {
                outer.group
            },
            depth: outer.depth + 1,
        };

        if name == "switch" {
            // Only the first child whose conditions hold is drawn. No extension or language is claimed here.
            let is_unconditional = |child: &Node| {
                let is_remark = matches!(child.tag_name().name(), "title" | "desc" | "metadata");
                let has_condition = child.has_attribute("requiredExtensions") || child.has_attribute("systemLanguage");
                child.is_element() && !is_remark && !has_condition
            };
            node.children().find(is_unconditional).map_or(Ok(()), |child| self.visit(child, inner))
        } else if is_group {
            node.children().try_for_each(|child| self.visit(child, inner))
        } else if name == "use" {
            let target = linked_id(node).and_then(|id| self.by_id.get(id).copied());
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

    fn own_transform(&self, node: Node, user: Option<Node>) -> Result<DAffine2> {
        let text = node.attribute("transform").filter(|&text| text != "none").unwrap_or("");
        let unreadable = |_| xml::fault(node, format_args!("\"{}\" is not a transform", excerpt(text)));
        let Transform { a, b, c, d, e, f } = text.parse().map_err(unreadable)?;
        let transform = DAffine2::from_cols_array(&[a, b, c, d, e, f]);
        let is_inner_svg = node.tag_name().name() == "svg" && node.parent_element().is_some();
        if !is_inner_svg && !matches!(node.tag_name().name(), "use" | "symbol") {
            return Ok(transform);
        }
        let corner = outline::lengths(node, ["x", "y"], self.viewport)?;
        let placed = transform * DAffine2::from_translation(corner);
        let Some(view) = view_box(node) else { return Ok(placed) };

        // A `use` that has a size gives it to the symbol or drawing that it shows.
        let mut size = self.viewport;
        for sized in [Some(node), user].into_iter().flatten() {
            let stated = outline::lengths(sized, ["width", "height"], self.viewport)?;
            size = DVec2::select(stated.cmpgt(DVec2::ZERO), stated, size);
        }
        let aspect = node.attribute("preserveAspectRatio").and_then(|text| text.parse().ok());
        Ok(placed * fit(view, size, aspect.unwrap_or_default()))
    }
}

/// Scales a view to a size, and aligns it there (SVG 1.1, 7.8).
fn fit(view: ViewBox, size: DVec2, aspect: AspectRatio) -> DAffine2 {
    let view_size = DVec2::new(view.w, view.h);
    let stretch = size / view_size;
    let scale = match aspect.align {
        Align::None => stretch,
        _ if aspect.slice => DVec2::splat(stretch.max_element()),
        _ => DVec2::splat(stretch.min_element()),
    };
    let share_of_gap = DVec2::from(match aspect.align {
        Align::None | Align::XMinYMin => [0.0, 0.0],
        Align::XMidYMin => [0.5, 0.0],
        Align::XMaxYMin => [1.0, 0.0],
        Align::XMinYMid => [0.0, 0.5],
        Align::XMidYMid => [0.5, 0.5],
        Align::XMaxYMid => [1.0, 0.5],
        Align::XMinYMax => [0.0, 1.0],
        Align::XMidYMax => [0.5, 1.0],
        Align::XMaxYMax => [1.0, 1.0],
    });
    let shift = (size - view_size * scale) * share_of_gap - DVec2::new(view.x, view.y) * scale;
    DAffine2::from_translation(shift) * DAffine2::from_scale(scale)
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
    let id = id_of(owner);
    let name = name_of(node).or_else(|| name_of(owner)).map(|name| name.trim().into());
    Label { name: name.or_else(|| unescape_id(id)).unwrap_or_default(), id: id.into(), properties }
}

/// The layer's name, if an id has Illustrator's escapes for what XML forbids there: `_x31_st_x20_Ward` is `1st Ward`.
fn unescape_id(id: &str) -> Option<String> {
    let mut pieces = id.split("_x");
    let mut name = pieces.next()?.to_owned();
    for piece in pieces {
        let (digits, rest) = piece.split_once('_').filter(|(digits, _)| matches!(digits.len(), 2 | 4))?;
        name.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?).filter(|escaped| !escaped.is_control())?);
        name.push_str(rest);
    }
    (name != id).then_some(name)
}

fn name_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let mut attributes = node.attributes();
    let attribute = attributes.find(|attribute| matches!(attribute.name(), "name" | "data-name" | "title" | "label"));
    let title = node.first_element_child().filter(|child| child.tag_name().name() == "title");
    attribute.map(|attribute| attribute.value()).or_else(|| title?.text())
}

impl Shape {
    fn fills(&self, subpath: &Subpath) -> bool {
        // Inkscape often leaves a line with a clear fill. A closed shape with one is an area to click on.
        let is_clear = self.style.fill.at_opacity(self.style.fill_opacity).a == 0;
        self.style.fill != Paint::None && subpath.points.len() >= 3 && (subpath.is_closed || !is_clear)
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
        let Style { fill, stroke, fill_opacity, stroke_opacity, opacity, .. } = self.style;
        let (paint, opacity) =
            if feature.rings.is_empty() { (stroke, opacity * stroke_opacity) } else { (fill, opacity * fill_opacity) };
        // A clear shape must not come out black beside others, though it names no colour.
        let has_color = matches!(paint, Paint::Color(_)) || (paint == Paint::Unspecified && opacity == 0.0);
        feature.color = has_color.then(|| paint.at_opacity(opacity));
        Feature { label: self.label, ..feature }
    }
}
