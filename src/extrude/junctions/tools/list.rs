//! What every list of a network needs.

/// No element.
pub const NONE: u32 = u32::MAX;

/// Replaces the contents of a list.
pub fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    list.clear();
    list.extend(items);
}
