//! The samples of `meshwright demo`.

mod flow;
mod fort;
mod nations;
mod stats;
mod town;

use crate::model::Model;
use meshwright::error::Result;

/// Each sample, and the name of its files.
pub fn models() -> Result<[(&'static str, Model); 5]> {
    Ok([
        ("radar", stats::model()?),
        ("regions", nations::model()?),
        ("path", fort::model()?),
        ("town", town::model()?),
        ("lines", flow::model()?),
    ])
}
