//! TrackVis tracks. Points are stored in millimetres from a voxel's corner, and returned in RAS millimetres.

use crate::compact_sort;
use crate::error::Result;
use crate::formats::decode::binary::ByteOrder;
use crate::formats::shapes::{Points, Polylines, Space, checked_count, end_line};
use crate::{ensure, error};
use glam::{DAffine3, DMat3, DMat4, DVec3, Vec3};

/// The header's size, and the offsets of its fields.
const HEADER: usize = 1000;
const DIMENSIONS: usize = 6;
const VOXEL_SIZE: usize = 12;
const SCALAR_COUNT: usize = 36;
const SCALAR_NAMES: usize = 38;
const PROPERTY_COUNT: usize = 238;
const VOXEL_TO_RAS: usize = 440;
const VOXEL_ORDER: usize = 948;
const LINE_COUNT: usize = 988;
const VERSION: usize = 992;
const HEADER_SIZE: usize = 996;

pub fn read(bytes: &[u8]) -> Result<Polylines> {
    ensure!(bytes.len() >= HEADER, InvalidFormat, "byte {}: the .trk file stops inside its header", bytes.len());
    let mut orders = [ByteOrder::Little, ByteOrder::Big].into_iter();
    let order = orders.find(|order| order.i32(bytes, HEADER_SIZE) == HEADER as i32);
    let order =
        order.ok_or_else(|| error!(InvalidFormat, "byte {HEADER_SIZE}: the .trk header's size is not {HEADER}"))?;
    let count_at = |at: usize| {
        usize::try_from(order.i16(bytes, at))
            .map_err(|_| error!(InvalidFormat, "byte {at}: a count in the .trk header is negative"))
    };
    let scalar_count = count_at(SCALAR_COUNT)?;
    let point_size = 4 * (3 + scalar_count);
    let properties_size = 4 * count_at(PROPERTY_COUNT)?;
    let to_ras = transform(bytes, order)?;

    let mut points = Vec::with_capacity(checked_count((bytes.len() - HEADER) / point_size)? as usize);
    let mut offsets = vec![0];
    let mut scalars: Vec<_> = scalar_names(bytes, scalar_count).into_iter().map(|name| (name, Vec::new())).collect();
    let mut at = HEADER;
    let mut line_count = 0;
    while at < bytes.len() {
        // A line is its number of points, each point with its scalars, and then its properties.
        let stored_points = || {
            let size = usize::try_from(order.i32(bytes.get(at..at + 4)?, 0)).ok()?.checked_mul(point_size)?;
            Some(&bytes[at + 4..].get(..size.checked_add(properties_size)?)?[..size])
        };
        let stored = stored_points()
            .ok_or_else(|| error!(InvalidFormat, "byte {at}: line {line_count} of the .trk file runs past its end"))?;
        let to_world = |point: &[u8]| to_ras.transform_point3(Vec3::from(order.point(point)).as_dvec3());
        points.extend(stored.chunks_exact(point_size).map(|point| to_world(point).as_vec3().to_array()));
        if !stored.is_empty() {
            for (channel, (_, values)) in scalars.iter_mut().enumerate() {
                values.extend(stored.chunks_exact(point_size).map(|point| order.f32(point, 12 + 4 * channel)));
            }
        }
        end_line(&mut offsets, points.len())?;
        at += 4 + stored.len() + properties_size;
        line_count += 1;
    }
    let count = i64::from(order.i32(bytes, LINE_COUNT));
    ensure!(
        count == 0 || count == line_count,
        InvalidFormat,
        "byte {at}: the .trk header counts {count} lines, but the file has {line_count}"
    );
    Ok(Polylines { scalars, ..Polylines::new(Points::Single(points), offsets, Space::ZUp) })
}

/// A name may be followed by a zero byte and the number of channels that it covers.
fn scalar_names(bytes: &[u8], count: usize) -> Vec<String> {
    let mut names = Vec::new();
    for field in bytes[SCALAR_NAMES..PROPERTY_COUNT].chunks(20) {
        // The format gives no encoding. This one takes any byte, and nibabel's Latin-1 agrees with it on letters.
        let field = encoding_rs::WINDOWS_1252.decode_without_bom_handling(field).0;
        let mut parts = field.split('\0');
        let name = parts.next().unwrap_or("");
        match parts.next().and_then(|channels| channels.parse().ok()).unwrap_or(1) {
            _ if name.is_empty() => break,
            0..=1 => names.push(name.to_owned()),
            channels => names.extend((0..count.min(channels)).map(|channel| format!("{name} {channel}"))),
        }
    }
    names.extend((names.len()..count).map(|channel| format!("scalar {channel}")));
    names.truncate(count);
    names
}

/// From stored points to RAS millimetres, as nibabel defines it.
fn transform(bytes: &[u8], order: ByteOrder) -> Result<DAffine3> {
    let voxel = Vec3::from(order.point(&bytes[VOXEL_SIZE..])).as_dvec3();
    ensure!(
        voxel.recip().is_finite() && voxel.is_finite(),
        InvalidFormat,
        "byte {VOXEL_SIZE}: the .trk voxel size {voxel} is unusable"
    );
    let rows = std::array::from_fn(|at| order.f32(bytes, VOXEL_TO_RAS + 4 * at).into());
    let stored = DMat4::from_cols_array(&rows).transpose();
    let has_matrix = order.i32(bytes, VERSION) != 1 && stored.w_axis.w != 0.0;
    let to_ras = if has_matrix { DAffine3::from_mat4(stored) } else { DAffine3::IDENTITY };
    ensure!(
        to_ras.is_finite() && to_ras.matrix3.determinant() != 0.0,
        InvalidFormat,
        "byte {VOXEL_TO_RAS}: the .trk matrix is unusable"
    );

    // The points' voxel order may differ from the matrix's, and is then turned into it.
    let matrix_axes = nearest_world_axes(to_ras.matrix3);
    let letters = if bytes[VOXEL_ORDER] == 0 { b"LPS" } else { &bytes[VOXEL_ORDER..VOXEL_ORDER + 3] };
    let mut reorder = DAffine3::from_mat3(DMat3::ZERO);
    for (row, letter) in letters.iter().enumerate() {
        let Some(code) = b"RLAPSI".iter().position(|known| *known == letter.to_ascii_uppercase()) else { break };
        let Some(column) = matrix_axes.iter().position(|axis| axis.number == code / 2) else { break };
        let flips = matrix_axes[column].is_backwards != (code % 2 == 1);
        reorder.matrix3.col_mut(column)[row] = if flips { -1.0 } else { 1.0 };
        reorder.translation[row] = if flips { f64::from(order.i16(bytes, DIMENSIONS + 2 * row)) - 1.0 } else { 0.0 };
    }
    ensure!(
        reorder.matrix3.determinant() != 0.0,
        InvalidFormat,
        "byte {VOXEL_ORDER}: the .trk voxel order is not three axes, such as LPS"
    );
    let corner_to_center = DAffine3::from_translation(DVec3::splat(-0.5));
    Ok(to_ras * reorder * corner_to_center * DAffine3::from_scale(voxel.recip()))
}

#[derive(Clone, Copy, Default)]
struct WorldAxis {
    number: usize,
    is_backwards: bool,
}

/// The world axis that each voxel axis runs most nearly along, by the rule of nibabel's `io_orientation`: with shear
/// removed, the voxel axis that lies nearest to any world axis chooses first.
fn nearest_world_axes(matrix: DMat3) -> [WorldAxis; 3] {
    /// Each step at least halves the shear, and near the end squares it.
    const POLAR_STEPS: usize = 30;
    let mut rotation =
        DMat3::from_cols(matrix.x_axis.normalize(), matrix.y_axis.normalize(), matrix.z_axis.normalize());
    // Newton's iteration for the polar decomposition, which ends on the nearest matrix with no shear.
    for _ in 0..POLAR_STEPS {
        rotation = (rotation + rotation.inverse().transpose()) * 0.5;
    }
    let strength = |column: usize| rotation.col(column).abs().max_element();
    let mut columns = [0, 1, 2];
    compact_sort::by(&mut columns, |&a, &b| strength(b).total_cmp(&strength(a)));

    let mut axes = [WorldAxis::default(); 3];
    let mut penalties = DVec3::ZERO;
    for column in columns {
        let direction = rotation.col(column);
        let number = (direction.abs() - penalties).max_position();
        penalties[number] = f64::INFINITY;
        axes[column] = WorldAxis { number, is_backwards: direction[number] < 0.0 };
    }
    axes
}
