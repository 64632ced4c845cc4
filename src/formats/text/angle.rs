//! Longitudes and latitudes as receivers and map sites write them: `45.98°N`, `45°58'48"N` and `W 7° 39.6'`.

/// The letters of the positive and the negative hemisphere, for a longitude and then a latitude.
const HEMISPHERES: [[char; 2]; 2] = [['E', 'W'], ['N', 'S']];
/// What may follow degrees, minutes and seconds, in that order. A degree sign in another encoding is unreadable.
const MARKS: [&[char]; 3] = [&['°', 'º', char::REPLACEMENT_CHARACTER], &['\'', '′', '’'], &['"', '″', '”']];

/// The degrees in a cell. `axis` is 0 for a longitude and 1 for a latitude.
pub fn parse(cell: &str, axis: usize) -> Option<f64> {
    let [positive, negative] = *HEMISPHERES.get(axis)?;
    let without = |letter: char| cell.strip_prefix(letter).or_else(|| cell.strip_suffix(letter));
    let below_zero = without(negative).or_else(|| cell.strip_prefix(['-', '\u{2212}']));
    let mut rest = below_zero.or_else(|| without(positive)).unwrap_or(cell).trim();

    let mut degrees = 0.0;
    for (marks, (per_degree, limit)) in MARKS.into_iter().zip([(1.0, 360.0), (60.0, 60.0), (3600.0, 60.0)]) {
        let length = rest.find(|character| !matches!(character, '0'..='9' | '.' | ',')).unwrap_or(rest.len());
        let (digits, after) = rest.split_at(length);
        let part: f64 = fast_float2::parse(digits.replace(',', ".")).ok().filter(|&part| part <= limit)?;
        degrees += part / per_degree;
        rest = after.trim_start().trim_start_matches(marks).trim_start();
        if rest.is_empty() {
            return Some(if below_zero.is_some() { -degrees } else { degrees });
        }
    }
    None
}
