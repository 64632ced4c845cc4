//! From a spine's corners to cross-sections.
//!
//! `corners` finds what each corner needs, `folds` mends the inner side of those that are too tight, `layout` writes
//! the cross-sections with the help of `joins`, `overlaps` narrows legs that come back over each other, and `divide`
//! adds more cross-sections where the faces between them would warp.

mod corners;
mod cross_section;
mod divide;
mod folds;
mod joins;
mod layout;
mod overlaps;
mod pages;

pub use corners::Corners;
pub(crate) use cross_section::field;
pub use cross_section::{CrossSection, Detail};
pub use divide::{Divider, Division, MOST_HALVINGS};
pub use folds::mend_folds;
pub use layout::lay_out;
pub use overlaps::{OverlapTrimmer, Trimming};
pub use pages::{CrossSections, PAGE, Page};
