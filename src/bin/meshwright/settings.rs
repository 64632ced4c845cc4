//! `--set FIELD=VALUE`, which reaches any field of a style.
//!
//! The style goes through serde and back, so a new field needs no code here.

use crate::Result;
use clap::Args;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Args, Default)]
pub struct Settings {
    /// Set any field of the style, by its name in the C header. It wins over the other flags
    #[arg(long = "set", value_name = "FIELD=VALUE", value_parser = assignment)]
    assignments: Vec<(String, String)>,
}

impl Settings {
    /// The style with each assignment made, in order.
    pub fn apply<Style: Serialize + DeserializeOwned>(&self, mut style: Style) -> Result<Style> {
        for (name, text) in &self.assignments {
            style = assign(&style, name, text).map_err(|cause| format!("--set {name}={text}: {cause}"))?;
        }
        Ok(style)
    }
}

pub fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be FIELD=VALUE")?;
    Ok((name.trim().replace('-', "_"), value.trim().to_owned()))
}

/// Sets one field. A dot in the name steps into a nested struct.
pub fn assign<Style: Serialize + DeserializeOwned>(style: &Style, name: &str, text: &str) -> Result<Style> {
    let mut fields = serde_json::to_value(style)?;
    let field = name.split('.').try_fold(&mut fields, member)?;
    *field = parse_like(field, text)?;
    Ok(serde_json::from_value(fields)?)
}

fn member<'a>(parent: &'a mut Value, name: &str) -> Result<&'a mut Value> {
    let members = parent.as_object_mut().ok_or_else(|| format!("what comes before {name} has no fields"))?;
    let names: Vec<&str> = members.keys().map(String::as_str).collect();
    let unknown = format!("there is no field {name}. The fields are {}", names.join(", "));
    Ok(members.get_mut(name).ok_or(unknown)?)
}

/// Reads text as the kind of value that the field holds now.
fn parse_like(current: &Value, text: &str) -> Result<Value> {
    match current {
        // An enum's word or a colour, which the field's own type goes on to check.
        Value::String(_) => Ok(text.to_lowercase().replace('-', "_").into()),
        Value::Array(elements) => {
            let parts: Vec<&str> = text.split(',').map(str::trim).collect();
            if parts.len() != elements.len() {
                return Err(format!("it takes {} values, with commas between them", elements.len()).into());
            }
            elements.iter().zip(parts).map(|(element, part)| parse_like(element, part)).collect()
        }
        Value::Object(members) => {
            let names: Vec<&str> = members.keys().map(String::as_str).collect();
            Err(format!("add a dot and one of its fields: {}", names.join(", ")).into())
        }
        Value::Number(number) if !number.is_f64() => match text {
            // The ABI holds a switch as a whole number.
            "true" => Ok(1.into()),
            "false" => Ok(0.into()),
            _ => Ok(text.parse::<i64>().map_err(|_| "it takes a whole number, or true or false")?.into()),
        },
        _ => {
            let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
            Ok(number.ok_or("it takes a finite number")?.into())
        }
    }
}
