//! What each column of a table holds, going by its name.

use crate::compact_sort;
use crate::error::{Error, Result};
use crate::formats::message::{excerpt, listing};
use crate::formats::shapes::Space;
use crate::{ensure, error};

/// What may stand before or after x, y or z in the name of a position, as in `PosX` and `Points:0`.
const POSITION_STEMS: &[&str] = &[
    "p",
    "pos",
    "position",
    "point",
    "points",
    "pt",
    "coord",
    "coords",
    "coordinate",
    "coordinates",
    "loc",
    "location",
    "world",
    "worldpos",
    "localposition",
    "vertex",
    "m",
    "cm",
    "mm",
    "km",
    "ft",
    "px",
];
/// These name a direction and not a place, even in a table that has no other x, y and z.
const DIRECTION_STEMS: &[&str] = &["rot", "rotation", "v", "vel", "velocity", "n", "normal", "d", "dir", "scale", "q"];
const LONGITUDES: &[&str] = &["lon", "long", "lng", "longitude"];
const LATITUDES: &[&str] = &["lat", "latitude"];
const EASTINGS: &[&str] = &["east", "easting"];
const NORTHINGS: &[&str] = &["north", "northing"];
const MAP_AXES: [[&[&str]; 2]; 2] = [[EASTINGS, NORTHINGS], [LONGITUDES, LATITUDES]];
/// Surveyors write `P,N,E,Z,D`, with the northing first.
const SURVEY_AXES: [[&[&str]; 2]; 1] = [[&["e"], &["n"]]];
const ELEVATIONS: &[&str] = &["ele", "elev", "elevation", "alt", "altitude"];
/// Words that make a name such as `lat_accel` or `Alt Error` something other than a place.
const MEASURE_WORDS: &[&str] = &[
    "acc",
    "accel",
    "acceleration",
    "accuracy",
    "g",
    "force",
    "vel",
    "velocity",
    "speed",
    "rate",
    "err",
    "error",
    "sd",
    "std",
    "sigma",
    "gain",
    "loss",
    "delta",
    "diff",
    "slip",
];
const LINE_NAMES: &[&str] = &["line", "track", "path", "polyline", "streamline", "trajectory"];
/// These part the lines where none of those does: a particle tracker's, a timetable's and a vehicle log's.
const OTHER_LINE_NAMES: &[&str] = &["particle", "traj", "shapeid", "route", "trip"];
/// The metres in each unit that the name of an elevation may give.
const HEIGHT_UNITS: [(&str, f64); 3] = [("ft", 0.3048), ("feet", 0.3048), ("km", 1000.0)];
/// The columns that count rows. They are never a position, nor the best scalar to colour by.
const ROW_NAMES: &[&str] = &["", "id", "index", "idx", "no", "row", "pointid", "name", "unnamed0"];
/// The columns that a path reads.
const PATH_NAMES: [&str; 3] = ["width", "height", "roll"];

/// The columns of the three coordinates, and what their names say of them.
type Position = ([Option<usize>; 3], Space);
/// A way to find the one column that goes by any of some names.
type Finder = fn(&Columns, &[&str]) -> Result<Option<usize>>;

#[derive(Default)]
pub struct Columns {
    /// As the file spells them.
    pub names: Vec<String>,
    /// The columns of the three coordinates. One that is absent is zero.
    pub position: [Option<usize>; 3],
    pub space: Space,
    /// Red, green, blue and any alpha, or none.
    pub channels: Vec<usize>,
    /// A whole colour, such as `#FF8000`.
    pub color: Option<usize>,
    /// The column whose values part the lines.
    pub line: Option<usize>,
    /// The names in lower case, with only their letters and digits, and with no unit.
    keys: Vec<String>,
}

impl Columns {
    pub fn new(names: Vec<String>) -> Self {
        Self { keys: names.iter().map(|name| key_of(name)).collect(), names, ..Self::default() }
    }

    fn ambiguous(&self, [first, second]: [usize; 2], what: &str) -> Error {
        let [first, second] = [first, second].map(|column| excerpt(&self.names[column]));
        error!(InvalidFormat, "either \"{first}\" or \"{second}\" could be {what}")
    }

    /// The one column whose key passes a test.
    fn find(&self, what: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Option<usize>> {
        self.find_column(what, |column| is_wanted(&self.keys[column]))
    }

    fn find_column(&self, what: &str, is_wanted: impl Fn(usize) -> bool) -> Result<Option<usize>> {
        let mut found = (0..self.keys.len()).filter(|&column| is_wanted(column));
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(self.ambiguous([first, second], what)),
            (first, _) => Ok(first),
        }
    }

    fn find_among(&self, keys: &[&str]) -> Result<Option<usize>> {
        self.find(&format!("{}. Rename one of them", keys[keys.len() - 1]), |key| keys.contains(&key))
    }

    /// Finds the position by its names, and returns whether there is one. The plainest names win.
    pub fn find_position(&mut self) -> Result<bool> {
        let mut stems: Vec<&str> = self.keys.iter().filter_map(|key| stem_of(key)).collect();
        compact_sort::by(&mut stems, Ord::cmp);
        stems.dedup();
        let searches: [&dyn Fn() -> Result<Option<Position>>; 6] = [
            &|| self.find_xyz(&stems, str::is_empty),
            &|| self.find_xyz(&stems, |stem| POSITION_STEMS.contains(&stem)),
            &|| self.find_place(Self::find_among, &MAP_AXES),
            &|| self.find_xyz(&stems, |stem| !DIRECTION_STEMS.contains(&stem)),
            &|| self.find_place(Self::find_by_word, &MAP_AXES),
            &|| self.find_place(Self::find_among, &SURVEY_AXES),
        ];
        let found = searches.iter().find_map(|search| search().transpose()).transpose()?;
        (self.position, self.space) = found.unwrap_or_default();
        Ok(found.is_some())
    }

    /// An x, y and z. An x and y with an elevation are on a map.
    fn find_xyz(&self, stems: &[&str], is_wanted: fn(&str) -> bool) -> Result<Option<Position>> {
        let Some([x, y, z]) = self.find_axes(stems, is_wanted)? else { return Ok(None) };
        let elevation = if z.is_none() { self.find_among(ELEVATIONS)? } else { None };
        let space = if elevation.is_some() { Space::Earth } else { Space::Unknown };
        Ok(Some(([x, y, z.or(elevation)], space)))
    }

    /// The first pair of an east and a north that are both found, with any elevation.
    fn find_place(&self, find: Finder, pairs: &[[&[&str]; 2]]) -> Result<Option<Position>> {
        for [east, north] in pairs {
            if let (Some(east), Some(north)) = (find(self, east)?, find(self, north)?) {
                let plain_elevation = self.find_among(ELEVATIONS)?.or(self.find_among(&["z"])?);
                let elevation = plain_elevation.map_or_else(|| self.find_by_word(ELEVATIONS), |at| Ok(Some(at)))?;
                return Ok(Some(([Some(east), Some(north), elevation], Space::Earth)));
            }
        }
        Ok(None)
    }

    /// The one column with any of some words in its name, as `lat_deg` and `GPSLatitude` have.
    fn find_by_word(&self, wanted: &[&str]) -> Result<Option<usize>> {
        self.find_column(&format!("{}. Rename one of them", wanted[wanted.len() - 1]), |column| {
            let words = words_of(&self.names[column]);
            let has_any = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
            has_any(wanted) && !has_any(MEASURE_WORDS)
        })
    }

    /// The x, y and z of the one stem that passes a test and has an x with a y or a z.
    fn find_axes(&self, stems: &[&str], is_wanted: fn(&str) -> bool) -> Result<Option<[Option<usize>; 3]>> {
        let mut found: Option<[Option<usize>; 3]> = None;
        for &stem in stems.iter().filter(|stem| is_wanted(stem)) {
            let axis = |letter: &str, digit: &str| {
                self.find(&format!("{letter}. Rename one of them"), |key| {
                    let after_stem = key.strip_prefix(stem);
                    after_stem == Some(letter)
                        || key.strip_suffix(stem) == Some(letter)
                        || (stem == "points" && after_stem == Some(digit))
                })
            };
            let axes = [axis("x", "0")?, axis("y", "1")?, axis("z", "2")?];
            let ([Some(x), Some(_), _] | [Some(x), _, Some(_)]) = axes else { continue };
            if let Some([Some(earlier), ..]) = found.replace(axes) {
                return Err(
                    self.ambiguous([earlier.min(x), earlier.max(x)], "the position's x. Name its columns x, y and z")
                );
            }
        }
        Ok(found)
    }

    /// Finds the colour, and the column that parts the lines.
    pub fn find_others(&mut self, line_column: Option<&str>) -> Result {
        let channel = |letter: &str, word: &str| {
            let is_channel = |key: &str| {
                let key = ["color", "colour", "col"].iter().find_map(|stem| key.strip_prefix(stem)).unwrap_or(key);
                key == letter || key == word || (letter == "a" && key == "opacity")
            };
            self.find(&format!("{word}. Rename one of them"), is_channel)
        };
        if let [Some(r), Some(g), Some(b)] = [channel("r", "red")?, channel("g", "green")?, channel("b", "blue")?] {
            self.channels = [r, g, b].into_iter().chain(channel("a", "alpha")?).collect();
        } else {
            self.color = self.find_among(&["hex", "hexcolor", "rgb", "rgba", "color", "colour"])?;
        }
        self.line = match line_column {
            Some("-") => None,
            Some(name) => {
                let column = self.names.iter().position(|found| found.eq_ignore_ascii_case(name));
                let names = listing(self.names.iter().map(String::as_str));
                ensure!(
                    column.is_some(),
                    InvalidArgument,
                    "there is no column \"{}\". The columns are {names}",
                    excerpt(name)
                );
                column
            }
            None => self.find_line(LINE_NAMES)?.map_or_else(|| self.find_line(OTHER_LINE_NAMES), |at| Ok(Some(at)))?,
        };
        Ok(())
    }

    fn find_line(&self, names: &[&str]) -> Result<Option<usize>> {
        self.find("the column that parts the lines. Name it in the options", |key| {
            let stem = ["id", "no", "number", "index", "name"].iter().find_map(|ending| key.strip_suffix(ending));
            names.contains(&key) || stem.is_some_and(|stem| names.contains(&stem))
        })
    }

    /// The words in the name of one of the position's columns.
    fn axis_words(&self, axis: usize) -> Vec<String> {
        self.position[axis].map_or(Vec::new(), |column| words_of(&self.names[column]))
    }

    /// Whether the position is named as a longitude and a latitude.
    pub fn is_in_degrees(&self) -> bool {
        self.space == Space::Earth && self.axis_words(0).iter().any(|word| LONGITUDES.contains(&word.as_str()))
    }

    /// What multiplies each elevation. Those over degrees are in metres, and others in the unit of their map.
    pub fn elevation_scale(&self) -> f64 {
        let words = self.axis_words(2);
        let unit = HEIGHT_UNITS.iter().find(|(unit, _)| words.iter().any(|word| word == unit));
        unit.filter(|_| self.is_in_degrees()).map_or(1.0, |&(_, metres)| metres)
    }

    /// The columns that are not a position, a colour or the line.
    pub fn others(&self) -> impl Iterator<Item = usize> {
        let is_taken = |column: usize| {
            self.position.contains(&Some(column))
                || self.channels.contains(&column)
                || [self.color, self.line].contains(&Some(column))
        };
        (0..self.names.len()).filter(move |&column| !is_taken(column))
    }

    /// Whether a column's name says that it only counts rows, or shapes a path.
    pub fn is_auxiliary(&self, column: usize) -> bool {
        let key = self.keys[column].as_str();
        ROW_NAMES.contains(&key) || PATH_NAMES.contains(&key)
    }

    /// The name of a column's channel. `Width (m)` becomes `width`, so that a path finds it.
    pub fn channel_name(&self, column: usize) -> &str {
        if PATH_NAMES.contains(&self.keys[column].as_str()) { &self.keys[column] } else { &self.names[column] }
    }

    /// Whether the columns are just what a file with no header has: x, y and z, then any r, g, b and a.
    pub fn are_in_plain_order(&self) -> bool {
        let in_order = self.position.iter().flatten().chain(&self.channels).copied().eq(0..self.names.len());
        in_order && self.position.iter().all(Option::is_some) && self.space == Space::Unknown && self.line.is_none()
    }
}

fn key_of(name: &str) -> String {
    let without_unit = match name.split_once(['(', '[']) {
        // `Points[0]` and `pos[x]` have an axis in their brackets.
        Some((_, inside)) if ["0", "1", "2", "x", "y", "z"].contains(&inside.trim_end_matches([')', ']'])) => name,
        Some((before, _)) => before,
        None => name,
    };
    without_unit.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The words of a name, in lower case. A capital starts one, as in `decimalLatitude` and `GPSLatitude`.
fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|character: char| !character.is_alphabetic()) {
        let letters: Vec<char> = part.chars().collect();
        let is_small = |at: usize| letters.get(at).is_some_and(|letter| letter.is_lowercase());
        let mut word = String::new();
        for (at, letter) in letters.iter().enumerate() {
            if at > 0 && letter.is_uppercase() && (is_small(at - 1) || is_small(at + 1)) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        words.push(word);
    }
    words
}

/// What is left of a key without the x that ends or starts it.
fn stem_of(key: &str) -> Option<&str> {
    if key == "points0" { Some("points") } else { key.strip_suffix('x').or_else(|| key.strip_prefix('x')) }
}
