//! `--opening AT,WIDTH,BOTTOM,TOP`, with any other field of an opening after those.

use crate::settings::{assign, assignment};
use meshwright::extrude::openings::{MW_EVERY_PATH, MwOpening};

/// The fields that are given by their place.
const UNNAMED: [&str; 4] = ["distance", "width", "bottom", "top"];

/// Reads one opening. It is in every line of the file, unless it names a `path`.
pub fn parse(text: &str) -> Result<MwOpening, String> {
    let mut opening = MwOpening { path: MW_EVERY_PATH, ..MwOpening::default() };
    let mut parts = text.split(',');
    for name in UNNAMED {
        let value = parts.next().ok_or("it needs four numbers: AT,WIDTH,BOTTOM,TOP")?;
        opening = assign(&opening, name, value.trim()).map_err(|cause| format!("its {name} is {value}: {cause}"))?;
    }
    for part in parts {
        let (name, value) = assignment(part).map_err(|cause| format!("{part}: {cause}"))?;
        opening = assign(&opening, &name, &value).map_err(|cause| format!("{part}: {cause}"))?;
    }
    Ok(opening)
}
