//! Chooses each feature's name and id.

use crate::error;
use crate::error::Result;
use crate::formats::message::{excerpt, listing};
use crate::formats::options::MwName;
use crate::formats::shapes::Label;

/// The keys that hold a name, best first, in any letter case.
const NAME_KEYS: &[&str] = &[
    "name",
    "admin",
    "title",
    "label",
    "name_en", // General, and Natural Earth.
    "name_5",
    "name_4",
    "name_3",
    "name_2",
    "name_1",
    "name_0", // GADM, whose smallest division is the feature.
    "adm4_en",
    "adm3_en",
    "adm2_en",
    "adm1_en",
    "adm0_en", // The Humanitarian Data Exchange.
    "shapename",
    "nom",
    "nombre",
    "nome",
    "naam",
    "navn",
    "namn",
    "nazwa",
    "nimi",
    "nam",
];

/// The labels of some features, as a set holds them.
#[derive(Default)]
pub struct Columns {
    pub names: Vec<String>,
    pub ids: Vec<String>,
    pub properties: Vec<Vec<(String, String)>>,
}

pub fn choose(labels: Vec<Label>, name_property: &MwName) -> Result<Columns> {
    let chosen_key = name_property.get()?;
    if let Some(key) = chosen_key {
        require_key(&labels, key)?;
    }
    let mut columns = Columns::default();
    for label in labels {
        let id = if label.id.is_empty() { value_of(&label, "id").unwrap_or("") } else { &label.id };
        let name = match chosen_key {
            Some(key) => value_of(&label, key),
            None => likeliest_name(&label),
        };
        columns.names.push(name.unwrap_or(id).to_owned());
        columns.ids.push(id.to_owned());
        columns.properties.push(label.properties);
    }
    Ok(columns)
}

fn require_key(labels: &[Label], key: &str) -> Result {
    let has_key = |label: &Label| label.properties.iter().any(|(found, _)| found.eq_ignore_ascii_case(key));
    match labels.first() {
        Some(first) if key != "id" && !labels.iter().any(has_key) => Err(error!(
            InvalidArgument,
            "no feature has the property \"{}\". The first has {}",
            excerpt(key),
            listing(first.properties.iter().map(|(key, _)| key.as_str()))
        )),
        _ => Ok(()),
    }
}

/// The first value that is not empty, of those whose keys pass a test.
fn first_value(label: &Label, is_wanted: impl Fn(&str) -> bool) -> Option<&str> {
    let property = label.properties.iter().find(|(key, value)| !value.is_empty() && is_wanted(key));
    property.map(|(_, value)| value.as_str())
}

fn value_of<'a>(label: &'a Label, key: &str) -> Option<&'a str> {
    first_value(label, |found| found.eq_ignore_ascii_case(key))
}

fn likeliest_name(label: &Label) -> Option<&str> {
    if !label.name.is_empty() {
        return Some(&label.name);
    }
    // Such as `BoroName`, `NAME10` or `nom_dept`.
    let resembles_name = |key: &str| {
        let key = key.to_ascii_lowercase();
        key.contains("name") || key.starts_with("nom_") || key.ends_with("_nom") || key.ends_with("_nm")
    };
    NAME_KEYS.iter().find_map(|key| value_of(label, key)).or_else(|| first_value(label, resembles_name))
}
