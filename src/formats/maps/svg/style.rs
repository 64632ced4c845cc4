//! The few properties of CSS that decide whether a shape is drawn, how it is filled, and in what colour.

use crate::color::MwColor;
use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use std::cell::Cell;

/// The most steps that matching one selector may take. Rules such as `g g g g g x` take exponentially many.
const MATCHING_STEPS: u32 = 256;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Paint {
    /// Nothing is said, or it is a gradient or a pattern.
    #[default]
    Unspecified,
    None,
    Color(MwColor),
}

#[derive(Clone, Copy)]
pub struct Style {
    pub fill: Paint,
    pub stroke: Paint,
    pub fill_opacity: f64,
    /// The product of the element's opacity and that of its groups.
    pub opacity: f64,
    pub is_even_odd: bool,
    pub is_visible: bool,
    current_color: Paint,
}

impl Default for Style {
    fn default() -> Self {
        let paint = Paint::Unspecified;
        Self {
            fill: paint,
            stroke: paint,
            fill_opacity: 1.0,
            opacity: 1.0,
            is_even_odd: false,
            is_visible: true,
            current_color: paint,
        }
    }
}

/// The rules of a document's `<style>` elements, least specific first.
pub struct Styles<'a>(StyleSheet<'a>);

impl<'a> Styles<'a> {
    pub fn of(document: &'a Document) -> Self {
        let mut sheet = StyleSheet::new();
        for style in document.descendants().filter(|node| node.tag_name().name() == "style") {
            sheet.parse_more(style.text().unwrap_or(""));
        }
        Self(sheet)
    }

    pub fn rule_count(&self) -> usize {
        self.0.rules.len()
    }

    /// An element's style, or `None` if it is not displayed. Attributes yield to rules, and rules to `style`.
    pub fn resolve(&self, node: Node, outer: Style) -> Option<Style> {
        let attributes = node.attributes().map(|attribute| (attribute.name(), attribute.value()));
        let rules = self.0.rules.iter();
        let rules = rules.filter(|rule| rule.selector.matches(&Element { node, steps: &Cell::new(0) }));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or(""));
        let declarations = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);

        let mut style = outer;
        let mut is_displayed = true;
        for (name, value) in attributes.chain(declarations.map(|declaration| (declaration.name, declaration.value))) {
            let value = value.trim();
            match name {
                _ if value == "inherit" => {}
                "fill" => style.fill = paint(value, style.current_color),
                "stroke" => style.stroke = paint(value, style.current_color),
                "color" => style.current_color = paint(value, outer.current_color),
                "fill-opacity" => style.fill_opacity = fraction(value),
                "opacity" => style.opacity = outer.opacity * fraction(value),
                "fill-rule" => style.is_even_odd = value == "evenodd",
                "visibility" => style.is_visible = value == "visible",
                "display" => is_displayed = value != "none",
                _ => {}
            }
        }
        is_displayed.then_some(style)
    }
}

fn paint(value: &str, current_color: Paint) -> Paint {
    match svgtypes::Paint::from_str(value) {
        Ok(svgtypes::Paint::None) => Paint::None,
        Ok(svgtypes::Paint::CurrentColor) => current_color,
        Ok(svgtypes::Paint::Color(color)) => {
            Paint::Color(MwColor { r: color.red, g: color.green, b: color.blue, a: color.alpha })
        }
        _ => Paint::Unspecified,
    }
}

fn fraction(value: &str) -> f64 {
    let (number, whole) = value.strip_suffix('%').map_or((value, 1.0), |number| (number, 100.0));
    number.parse::<f64>().map_or(1.0, |number| (number / whole).clamp(0.0, 1.0))
}

/// An element as the CSS library sees it.
struct Element<'a, 'input> {
    node: Node<'a, 'input>,
    steps: &'a Cell<u32>,
}

impl<'a, 'input> Element<'a, 'input> {
    fn step_to(&self, node: Option<Node<'a, 'input>>) -> Option<Self> {
        self.steps.set(self.steps.get() + 1);
        node.filter(|_| self.steps.get() <= MATCHING_STEPS).map(|node| Self { node, steps: self.steps })
    }
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        matches!(class, PseudoClass::FirstChild) && self.node.prev_sibling_element().is_none()
    }
}
