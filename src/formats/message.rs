//! Quotes a file's own text in a message, briefly and with no control characters.

/// The start of a text.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).flat_map(char::escape_debug).collect()
}

/// The first few of some names, each in quotes.
pub fn listing<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 20;
    let mut names = names.into_iter();
    let mut quoted: Vec<_> = names.by_ref().take(MOST).map(|name| format!("\"{}\"", excerpt(name))).collect();
    if names.next().is_some() {
        quoted.push("more".into());
    }
    if quoted.is_empty() { "none".into() } else { quoted.join(", ") }
}
