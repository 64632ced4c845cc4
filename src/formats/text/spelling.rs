//! Numbers as people spell them: with a decimal comma, thousands marks or a typographic minus.
//!
//! `1,050` alone can be read two ways. The file's other numbers usually settle it: `2,5` shows that its commas are
//! decimal marks, and `2.5` that they are not. Where nothing settles it, it is an error.

use super::cells::is_padding;
use super::rows::Rows;
use crate::error;
use crate::error::Result;
use crate::formats::message::excerpt;

/// What a number shows of its file's decimal mark.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    None,
    Mark(char),
    /// It has one mark, which might part thousands.
    Either(char),
}

/// What a whole file shows.
#[derive(Clone, Copy, Default)]
struct Survey {
    has_decimal_point: bool,
    has_decimal_comma: bool,
    has_doubtful_point: bool,
}

pub struct Spelling<'a> {
    /// The rows of data, which are surveyed when the first number with a comma is met.
    data: Rows<'a>,
    survey: Option<Survey>,
    plain: String,
}

impl<'a> Spelling<'a> {
    pub fn new(data: Rows<'a>) -> Self {
        Self { data, survey: None, plain: String::new() }
    }

    /// Whether a number such as `1.050` may have been read before the file was found to have decimal commas.
    pub fn may_have_misread(&self) -> bool {
        self.survey
            .is_some_and(|survey| survey.has_decimal_comma && !survey.has_decimal_point && survey.has_doubtful_point)
    }

    /// Whether the file has been found to have decimal commas.
    pub fn has_decimal_commas(&self) -> bool {
        self.survey.is_some_and(|survey| survey.has_decimal_comma)
    }

    /// Surveys the file now, so that no number is read without knowing its decimal mark.
    pub fn survey_now(&mut self, delimiter: u8) {
        self.survey.get_or_insert_with(|| survey(self.data, delimiter));
    }

    /// A field as a parser takes it. It need not be a number. `delimiter` is what parts the fields of its row.
    pub fn respell<'s>(&'s mut self, field: &'s str, delimiter: u8) -> Result<&'s str> {
        if !self.has_decimal_commas() && field.bytes().all(|byte| byte.is_ascii_graphic() && !b",'".contains(&byte)) {
            return Ok(field);
        }
        let decimal_mark = match evidence(field) {
            Evidence::None => {
                if field.contains(',') {
                    ','
                } else {
                    '.'
                }
            }
            Evidence::Mark(mark) => mark,
            Evidence::Either(mark) => self.settle(field, mark, delimiter)?,
        };
        if decimal_mark == ',' {
            self.survey_now(delimiter);
        }
        let is_grouped = is_grouped(field, decimal_mark);
        self.plain.clear();
        self.plain.extend(field.chars().filter_map(|character| match character {
            _ if character == decimal_mark => Some('.'),
            '\u{2212}' => Some('-'),
            _ if is_grouped && is_thousands_mark(character, decimal_mark) => None,
            other => Some(other),
        }));
        Ok(&self.plain)
    }

    /// The decimal mark of a number whose one mark might part thousands.
    fn settle(&mut self, field: &str, mark: char, delimiter: u8) -> Result<char> {
        if mark == ',' {
            self.survey_now(delimiter);
        }
        let survey = self.survey.unwrap_or_default();
        match (survey.has_decimal_point, survey.has_decimal_comma) {
            (false, true) => Ok(','),
            (true, false) => Ok('.'),
            _ if mark == '.' => Ok('.'),
            // A spreadsheet writes semicolons only where the comma is the decimal mark.
            (false, false) if delimiter == b';' => Ok(','),
            _ => {
                let reading =
                    |mark: &str| field.replace(',', mark).replace('\u{2212}', "-").parse().unwrap_or(f64::NAN);
                Err(error!(
                    InvalidFormat,
                    "\"{}\" could be {} or {}. Save the file with decimal points and no thousands marks",
                    excerpt(field),
                    reading("."),
                    reading("")
                ))
            }
        }
    }
}

fn survey(data: Rows, delimiter: u8) -> Survey {
    let mut survey = Survey::default();
    // With no comma inside a field, there is nothing to settle.
    if !data.rest().contains(if delimiter == b',' { '"' } else { ',' }) {
        return survey;
    }
    for row in data {
        let row = row.split('#').next().unwrap_or(row);
        for (part, text) in row.split('"').enumerate() {
            let commas_part_fields = delimiter == b',' && part % 2 == 0;
            let parts_fields = |character| {
                is_padding(character) || ";|()[]".contains(character) || (character == ',' && commas_part_fields)
            };
            for field in text.split(parts_fields) {
                match evidence(field.trim_matches(',')) {
                    Evidence::Mark(',') => survey.has_decimal_comma = true,
                    Evidence::Mark(_) => survey.has_decimal_point = true,
                    Evidence::Either('.') => survey.has_doubtful_point = true,
                    _ => {}
                }
            }
        }
    }
    survey
}

fn unsigned(field: &str) -> &str {
    field.trim_start_matches(['-', '+', '\u{2212}'])
}

fn evidence(field: &str) -> Evidence {
    let Some(last) = field.rfind([',', '.']) else { return Evidence::None };
    let mark = char::from(field.as_bytes()[last]);
    let other_mark = if mark == ',' { '.' } else { ',' };
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let fraction = field[last + 1..].split(['e', 'E']).next().unwrap_or("");
    let can_be_decimal =
        is_digits(fraction) && !fraction.is_empty() && (is_digits(unsigned(&field[..last])) || is_grouped(field, mark));
    let can_part_thousands = !field.contains(other_mark) && is_grouped(field, other_mark);
    match (can_be_decimal, can_part_thousands) {
        (true, true) => Evidence::Either(mark),
        (true, false) => Evidence::Mark(mark),
        (false, true) => Evidence::Mark(other_mark),
        (false, false) => Evidence::None,
    }
}

fn is_thousands_mark(character: char, decimal_mark: char) -> bool {
    character != decimal_mark && matches!(character, ',' | '.' | '\'' | '\u{2019}' | ' ' | '\u{a0}' | '\u{202f}')
}

/// Whether the whole part of a number is in groups of three, as in `12,345,678`.
fn is_grouped(field: &str, decimal_mark: char) -> bool {
    let whole = unsigned(field).split(decimal_mark).next().unwrap_or("");
    let mut groups = whole.split(|character| is_thousands_mark(character, decimal_mark)).peekable();
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let leads = |first: &str| (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    groups.next().is_some_and(leads)
        && groups.peek().is_some()
        && groups.all(|group| group.len() == 3 && is_digits(group))
}
