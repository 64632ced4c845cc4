//! What a file holds, as C sees it: pointers into memory that the library keeps until `mw_file_free`.

use crate::color::MwColor;
use crate::formats::{LineSet, MwPlacement, RegionSet, Summary};

/// UTF-8 with no terminator.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct MwText {
    /// The first byte.
    pub bytes: *const u8,
    /// The number of bytes.
    pub length: u32,
}

impl MwText {
    pub(super) fn of(text: &str) -> Self {
        Self { bytes: text.as_ptr(), length: text.len() as u32 }
    }
}

/// The memory behind an `MwFile`. Moving it moves none of the arrays that the file points to.
#[derive(Default)]
pub struct MwFileMemory {
    _lines: LineSet,
    _regions: RegionSet,
    texts: Vec<Vec<MwText>>,
    property_offsets: Vec<u32>,
    scalars: Vec<*const f32>,
}

/// What a file holds. Its pointers are valid until `mw_file_free`. A feature is a region, or some lines with one name.
#[repr(C)]
#[derive(Debug, Default)]
pub struct MwFile {
    /// What was taken from every point: x, y and z. It is the placement's origin.
    pub origin: [f64; 3],
    /// How the file's coordinates became the points.
    pub placement: MwPlacement,
    /// x, y and z for each point.
    pub points: *const f32,
    /// The point at which each line or ring starts, and one more entry. Rings do not repeat their first point.
    pub offsets: *const u32,
    /// Regions only: the ring at which each starts, and one more entry.
    pub region_offsets: *const u32,
    /// Lines only: the line at which each feature starts and one more entry, or null.
    pub feature_offsets: *const u32,
    /// Lines only: each point's colour, or null.
    pub colors: *const MwColor,
    /// Regions only: each one's colour in an SVG or a bitmap, or null.
    pub region_colors: *const MwColor,
    /// Lines only: for each name, a value for each point.
    pub scalars: *const *const f32,
    /// The name of each region or channel of scalars.
    pub names: *const MwText,
    /// The name of each feature.
    pub feature_names: *const MwText,
    /// The id of each feature, which may be empty.
    pub feature_ids: *const MwText,
    /// The features' properties, as a key and then a value.
    pub properties: *const MwText,
    /// For each feature, the entry of `properties` at which its own start, and one more entry.
    pub property_offsets: *const u32,
    /// The objects of a TopoJSON file, or the layers of a zip.
    pub objects: *const MwText,
    /// The name of the format.
    pub format: MwText,
    /// What `mw_file_free` frees.
    pub memory: *mut MwFileMemory,
    /// The number of points.
    pub point_count: u32,
    /// The number of lines or rings.
    pub line_count: u32,
    /// The number of regions.
    pub region_count: u32,
    /// The number of names. Region text has none.
    pub name_count: u32,
    /// The number of features. Formats with no names or properties have none.
    pub feature_count: u32,
    /// The number of objects.
    pub object_count: u32,
    /// Regions only: the number of geometries that were not polygons, or were empty.
    pub skipped_count: u32,
    /// The number of features of the other kind: lines where regions were read, and regions where lines were.
    pub other_count: u32,
    /// Lines only: non-zero if the file's y and z were swapped.
    pub was_z_up: u32,
}

fn or_null<T>(values: &[T]) -> *const T {
    if values.is_empty() { std::ptr::null() } else { values.as_ptr() }
}

impl MwFile {
    /// All zeros.
    pub(super) fn empty() -> Self {
        Self { placement: MwPlacement { scale: 0.0, ..MwPlacement::default() }, ..Self::default() }
    }

    pub(super) fn of_lines(lines: LineSet) -> Self {
        let mut memory = MwFileMemory::default();
        memory.scalars.extend(lines.scalars.iter().map(|(_, values)| values.as_ptr()));
        let file = Self {
            origin: lines.placement.origin,
            placement: lines.placement,
            points: lines.points.as_ptr().cast(),
            offsets: lines.offsets.as_ptr(),
            feature_offsets: or_null(&lines.feature_offsets),
            colors: or_null(&lines.colors),
            scalars: memory.scalars.as_ptr(),
            names: memory.view(lines.scalars.iter().map(|(name, _)| name)),
            point_count: lines.points.len() as u32,
            line_count: lines.offsets.len() as u32 - 1,
            name_count: lines.scalars.len() as u32,
            other_count: lines.summary.region_features,
            was_z_up: lines.placement.was_z_up().into(),
            ..memory.describe(&lines.names, &lines.ids, &lines.properties, &lines.summary)
        };
        Self { memory: Box::into_raw(Box::new(MwFileMemory { _lines: lines, ..memory })), ..file }
    }

    pub(super) fn of_regions(regions: RegionSet) -> Self {
        let mut memory = MwFileMemory::default();
        let described = memory.describe(&regions.names, &regions.ids, &regions.properties, &regions.summary);
        let file = Self {
            origin: regions.placement.origin,
            placement: regions.placement,
            points: regions.points.as_ptr().cast(),
            offsets: regions.ring_offsets.as_ptr(),
            region_offsets: regions.region_offsets.as_ptr(),
            region_colors: or_null(&regions.colors),
            names: described.feature_names,
            point_count: regions.points.len() as u32,
            line_count: regions.ring_offsets.len() as u32 - 1,
            region_count: regions.region_offsets.len() as u32 - 1,
            name_count: described.feature_count,
            skipped_count: regions.skipped,
            other_count: regions.summary.line_features,
            ..described
        };
        Self { memory: Box::into_raw(Box::new(MwFileMemory { _regions: regions, ..memory })), ..file }
    }
}

impl MwFileMemory {
    /// Keeps an array of views of some strings.
    fn view<'a>(&mut self, strings: impl IntoIterator<Item = &'a String>) -> *const MwText {
        let texts: Vec<MwText> = strings.into_iter().map(|string| MwText::of(string)).collect();
        let first = texts.as_ptr();
        self.texts.push(texts);
        first
    }

    /// A file with only the fields that lines and regions fill alike.
    fn describe(
        &mut self,
        names: &[String],
        ids: &[String],
        properties: &[Vec<(String, String)>],
        summary: &Summary,
    ) -> MwFile {
        let mut entries = 0;
        self.property_offsets.push(0);
        for pairs in properties {
            entries += 2 * pairs.len() as u32;
            self.property_offsets.push(entries);
        }
        MwFile {
            feature_names: self.view(names),
            feature_ids: self.view(ids),
            feature_count: names.len() as u32,
            properties: self.view(properties.iter().flatten().flat_map(|(key, value)| [key, value])),
            property_offsets: self.property_offsets.as_ptr(),
            objects: self.view(&summary.objects),
            object_count: summary.objects.len() as u32,
            format: MwText::of(summary.format),
            ..MwFile::default()
        }
    }
}
