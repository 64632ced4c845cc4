//! The option that paths and networks share.

use safer_ffi::layout::derive_ReprC;
use serde::{Deserialize, Serialize};

/// How a path lies on a ground.
#[derive_ReprC]
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MwGroundFit {
    /// A ribbon lies on it across its whole width. A wall's top follows it, and its foot is buried.
    Hug = 0,
    /// Level across, smooth along, no steeper than `max_gradient`, and nowhere below it. A ribbon gains skirts.
    Road = 1,
    /// A wall's top goes up and down in level steps. A ribbon hugs.
    Step = 2,
}
