//! The few properties of CSS that decide whether a shape is drawn, how it is filled, and in what colour.

use super::gradient::{self, Stop};
use crate::color::MwColor;
use crate::error::Result;
use crate::formats::decode::budget::Budget;
use crate::formats::decode::xml::children;
use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, Rule, StyleSheet};
use std::cell::Cell;
use std::collections::BTreeMap;

/// The most steps that matching one selector may take. Rules such as `g g g g g x` take exponentially many.
const MATCHING_STEPS: u32 = 256;
/// How many gradients may each take their stops from the next. Inkscape links two.
const MOST_GRADIENT_LINKS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Paint {
    /// Nothing is said, or it is a pattern.
    #[default]
    Unspecified,
    None,
    Color(MwColor),
}

impl Paint {
    /// The colour, which SVG takes to be black where none is given.
    pub fn at_opacity(self, opacity: f64) -> MwColor {
        let color = if let Self::Color(color) = self { color } else { MwColor::hex(0x0000_00ff) };
        MwColor { a: (f64::from(color.a) * opacity).round() as u8, ..color }
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub fill: Paint,
    pub stroke: Paint,
    pub fill_opacity: f64,
    pub stroke_opacity: f64,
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
            stroke_opacity: 1.0,
            opacity: 1.0,
            is_even_odd: false,
            is_visible: true,
            current_color: paint,
        }
    }
}

/// What a document defines for its elements to use.
pub struct Styles<'a> {
    /// The rules of its `<style>` elements, least specific first.
    sheet: StyleSheet<'a>,
    /// The average colour of each gradient, by its id.
    gradients: BTreeMap<&'a str, MwColor>,
}

impl<'a> Styles<'a> {
    pub fn of(document: &'a Document, budget: &mut Budget) -> Result<Self> {
        let mut sheet = StyleSheet::new();
        for style in document.descendants().filter(|node| node.tag_name().name() == "style") {
            let text = style.text().unwrap_or("");
            // The library sorts all the rules again for each sheet.
            budget.spend::<u8>(sheet.rules.len())?;
            text.split('}').try_for_each(|rule| spend_on_rule(rule, budget))?;
            sheet.parse_more(text);
        }
        let mut styles = Self { sheet, gradients: BTreeMap::new() };
        styles.average_gradients(document, budget)?;
        Ok(styles)
    }

    pub fn rule_count(&self) -> usize {
        self.sheet.rules.len()
    }

    fn average_gradients(&mut self, document: &'a Document, budget: &mut Budget) -> Result {
        let mut links = BTreeMap::new();
        for node in document.descendants().filter(|node| node.tag_name().name().ends_with("Gradient")) {
            let Some(id) = node.attribute("id") else { continue };
            budget.spend::<u8>(self.rule_count().saturating_mul(children(node, "stop").count()))?;
            let stops: Vec<Stop> = children(node, "stop").map(|stop| self.stop(stop)).collect();
            match gradient::average(&stops) {
                Some(color) => self.gradients.extend([(id, color)]),
                None => links.extend(linked_id(node).map(|target| (id, target))),
            }
        }
        for &id in links.keys() {
            let chain = std::iter::successors(Some(id), |id| links.get(id).copied());
            let color = chain.take(MOST_GRADIENT_LINKS).find_map(|id| self.gradients.get(id).copied());
            self.gradients.extend(color.map(|color| (id, color)));
        }
        Ok(())
    }

    fn stop(&self, node: Node) -> Stop {
        let mut color = Paint::Unspecified;
        let mut opacity = 1.0;
        self.for_each_declaration(node, |name, value| match name {
            "stop-color" => color = self.paint(value, Paint::Unspecified),
            "stop-opacity" => opacity = fraction(value),
            _ => {}
        });
        Stop { offset: node.attribute("offset").map_or(0.0, fraction), color: color.at_opacity(opacity) }
    }

    /// Visits an element's properties, weakest first. Attributes yield to rules, and rules to `style`.
    fn for_each_declaration(&self, node: Node, mut visit: impl FnMut(&str, &str)) {
        node.attributes().for_each(|attribute| visit(attribute.name(), attribute.value().trim()));
        let rules = self.sheet.rules.iter();
        let rules = rules.filter(|rule| rule.selector.matches(&Element { node, steps: &Cell::new(0) }));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or(""));
        for declaration in rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline) {
            visit(declaration.name, declaration.value.trim());
        }
    }

    /// An element's style, or `None` if it is not displayed.
    pub fn resolve(&self, node: Node, outer: Style) -> Option<Style> {
        let mut style = outer;
        let mut is_displayed = true;
        self.for_each_declaration(node, |name, value| match name {
            _ if value == "inherit" => {}
            "fill" => style.fill = self.paint(value, style.current_color),
            "stroke" => style.stroke = self.paint(value, style.current_color),
            "color" => style.current_color = self.paint(value, outer.current_color),
            "fill-opacity" => style.fill_opacity = fraction(value),
            "stroke-opacity" => style.stroke_opacity = fraction(value),
            "opacity" => style.opacity = outer.opacity * fraction(value),
            "fill-rule" => style.is_even_odd = value == "evenodd",
            "visibility" => style.is_visible = value == "visible",
            "display" => is_displayed = value != "none",
            _ => {}
        });
        is_displayed.then_some(style)
    }

    fn paint(&self, value: &str, current_color: Paint) -> Paint {
        let solid = |color: svgtypes::Color| {
            Paint::Color(MwColor { r: color.red, g: color.green, b: color.blue, a: color.alpha })
        };
        match svgtypes::Paint::from_str(value) {
            Ok(svgtypes::Paint::None) => Paint::None,
            Ok(svgtypes::Paint::CurrentColor) => current_color,
            Ok(svgtypes::Paint::Color(color)) => solid(color),
            Ok(svgtypes::Paint::FuncIRI(id, fallback)) => match (self.gradients.get(id), fallback) {
                (Some(&color), _) => Paint::Color(color),
                (None, Some(svgtypes::PaintFallback::Color(color))) => solid(color),
                _ => Paint::Unspecified,
            },
            _ => Paint::Unspecified,
        }
    }
}

/// The library gives each selector in a rule's list its own copy of the declarations.
fn spend_on_rule(rule: &str, budget: &mut Budget) -> Result {
    let (selectors, declarations) = rule.split_once('{').unwrap_or((rule, ""));
    let copies = selectors.split(',').count();
    budget.spend::<Rule>(copies + selectors.len())?;
    budget.spend::<Declaration>(copies.saturating_mul(declarations.matches(':').count()))
}

/// The id that an element's `href` or `xlink:href` names.
pub fn linked_id<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href")?.value().strip_prefix('#')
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
