//! Every limit on input. They bound the time and memory that one call can ask for.

/// The largest magnitude of a coordinate or a length. The cube of it still fits in a float.
pub const MW_MAX_MAGNITUDE: f32 = 1e12;
/// The most vertices in one mesh.
pub const MW_MAX_VERTICES: u32 = 1_073_741_824;
/// The most vertices in a mesh with 16-bit indices. Some graphics APIs reserve the index 65,535.
pub const MW_MAX_SHORT_VERTICES: u32 = 65_535;
/// The most indices in one mesh.
pub const MW_MAX_INDICES: u32 = 2_147_483_647;
/// The most points in one call or one file.
pub const MW_MAX_POINTS: u32 = 268_435_456;
/// The most points in one region, path or 2D line, after smoothing.
pub const MW_MAX_SHAPE_POINTS: u32 = 4_194_304;
/// The most repeats of the dashes along one 2D line.
pub const MW_MAX_DASHES: u32 = 262_144;
/// The most axes of a radar chart.
pub const MW_MAX_AXES: u32 = 4096;
/// The most series of a radar chart, and the most rings of its grid.
pub const MW_MAX_SERIES: u32 = 1024;
/// The most markers of one series that are cut out of it when they are translucent. More are drawn over it.
pub const MW_MAX_CUT_MARKERS: u32 = 64;
/// The most points in a swept profile.
pub const MW_MAX_PROFILE_POINTS: u32 = 1024;
/// The most openings in one path, counting each copy.
pub const MW_MAX_OPENINGS: u32 = 262_144;
/// The most triangles of one path that has openings.
pub const MW_MAX_CUT_TRIANGLES: u32 = 16_777_216;
/// The most crossings among the edges of one region or outline.
pub const MW_MAX_CROSSINGS: u32 = 4_194_304;
/// The most points in a network, after smoothing.
pub const MW_MAX_NETWORK_POINTS: u32 = 16_777_216;
/// The most overlaps among the legs of a network, for each of its points and 4,096 more.
pub const MW_MAX_NETWORK_OVERLAPS: u32 = 32;
/// A small network may overlap itself as much as one with this many more points.
pub(crate) const FREE_NETWORK_POINTS: u64 = 4096;
/// The most steps in the walls of a network on a ground, beyond 256 for each link.
pub const MW_MAX_NETWORK_STEPS: u32 = 65_536;
/// The most corners in the outlines of a network's openings, beyond 1,024 for each link.
pub const MW_MAX_NETWORK_OPENING_CORNERS: u32 = 524_288;
/// The most times that the walls of one junction cover its triangles, beyond 256 for each leg, corner or slice in it.
pub const MW_MAX_JUNCTION_COVERS: u32 = 2_097_152;
/// The most owners of a map.
pub const MW_MAX_OWNERS: u32 = 4_194_304;
/// The most sets of lines over one map.
pub const MW_MAX_MAP_LINE_SETS: u32 = 16;
/// The deepest nesting of JSON outside a feature's properties, as serde_json enforces it.
pub const MW_MAX_JSON_DEPTH: u32 = 127;
/// The deepest nesting of XML elements.
pub const MW_MAX_XML_DEPTH: u32 = 64;
/// The most bytes that any file may unpack to.
pub const MW_MAX_UNPACKED_BYTES: u32 = 1_073_741_824;
/// How many times its own size a file may unpack to, beyond the 64 MiB that every file may.
pub const MW_MAX_UNPACKED_RATIO: u32 = 100;
/// The most pixels in an image.
pub const MW_MAX_PIXELS: u32 = 67_108_864;
/// The most colours in a province bitmap.
pub const MW_MAX_BITMAP_COLORS: u32 = 131_072;
/// The most sides of pixels that lie on the borders of a province bitmap.
pub const MW_MAX_BITMAP_SIDES: u32 = 8_388_608;
/// The most columns in a table.
pub const MW_MAX_COLUMNS: u32 = 1024;
/// The most points along one axis of a vector field.
pub const MW_MAX_FIELD_SIDE: u32 = 1_048_576;
/// The most seeds in one trace, and the most cells of one spacing in a field with evenly spaced lines.
pub const MW_MAX_SEEDS: u32 = 4_194_304;
/// The most steps that a line takes each way from its seed.
pub const MW_MAX_TRACE_STEPS: u32 = 100_000;
/// The most points that one trace gives.
pub const MW_MAX_TRACED_POINTS: u32 = 67_108_864;
/// The most volumes that filter one set of lines.
pub const MW_MAX_FILTERS: u32 = 256;
/// The most heights along one side of a ground. In all it may have `MW_MAX_POINTS`.
pub const MW_MAX_GROUND_SIDE: u32 = 1_048_576;
/// The most vertices that one region, or one triangle of a path, may become on a ground.
pub const MW_MAX_DRAPED_VERTICES: u32 = 33_554_432;
/// The most stations of the roads that shape a ground at once. At a metre apart, that is over 4,000 km.
pub const MW_MAX_BED_STATIONS: u32 = 4_194_304;
/// The most pairs of those stations that may lie near each other, for each one that is tested for crossings.
pub(crate) const MAX_BED_PAIRS: u64 = 512;
/// The pairs that are allowed besides those, so that a few short roads may all lie over one spot.
pub(crate) const FREE_BED_PAIRS: u64 = 4_194_304;
/// The greatest layer of a bridge in a network, and less the least of a tunnel.
pub const MW_MAX_NETWORK_LAYER: u32 = 5;
