//! TrackVis tracks. Points are stored in millimetres from a voxel's corner, and returned in RAS millimetres.

use super::LineSet;
use super::binary::ByteOrder;
use crate::ensure;
use crate::error;
use crate::error::Result;
use glam::{DAffine3, DMat3, DMat4, DVec3};

/// The header's size, and the offsets of its fields.
pub const HEADER: usize = 1000;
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

pub fn read(bytes: &[u8]) -> Result<LineSet> {
    ensure!(bytes.len() >= HEADER, InvalidFormat, "byte {}: the .trk file stops inside its header", bytes.len());
    let order =
        [ByteOrder::Little, ByteOrder::Big].into_iter().find(|order| order.i32(bytes, HEADER_SIZE) == HEADER as i32);
    let order =
        order.ok_or_else(|| error!(InvalidFormat, "byte {HEADER_SIZE}: the .trk header's size is not {HEADER}"))?;
    let count_at = |at: usize| {
        usize::try_from(order.i16(bytes, at))
            .map_err(|_| error!(InvalidFormat, "byte {at}: a count in the .trk header is negative"))
    };
    let (scalars, properties, to_ras) = (count_at(SCALAR_COUNT)?, count_at(PROPERTY_COUNT)?, transform(bytes, order)?);
    let mut set = LineSet::new(true);
    set.scalars = scalar_names(bytes, scalars).into_iter().map(|name| (name, Vec::new())).collect();
    let (stride, mut at, mut lines) = (4 * (3 + scalars), HEADER, 0);
    set.points.reserve(super::checked_count((bytes.len() - HEADER) / stride)? as usize);
    while at < bytes.len() {
        let size = bytes.get(at..at + 4).and_then(|_| usize::try_from(order.i32(bytes, at)).ok()?.checked_mul(stride));
        let data = size
            .and_then(|size| bytes.get(at + 4..)?.get(..size.checked_add(4 * properties)?).map(|data| &data[..size]));
        let data =
            data.ok_or_else(|| error!(InvalidFormat, "byte {at}: line {lines} of the .trk file runs past its end"))?;
        let to_world = |point: &[u8]| {
            to_ras.transform_point3(glam::Vec3::from(order.point(point)).as_dvec3()).as_vec3().to_array()
        };
        set.points.extend(data.chunks_exact(stride).map(to_world));
        for (channel, (_, values)) in set.scalars.iter_mut().enumerate().take(if data.is_empty() { 0 } else { scalars })
        {
            values.extend(data.chunks_exact(stride).map(|point| order.f32(point, 12 + 4 * channel)));
        }
        set.end_line()?;
        (at, lines) = (at + 4 + data.len() + 4 * properties, lines + 1);
    }
    let count = i64::from(order.i32(bytes, LINE_COUNT));
    ensure!(
        count == 0 || count == lines,
        InvalidFormat,
        "byte {at}: the .trk header counts {count} lines, but the file has {lines}"
    );
    Ok(set)
}

/// A name may be followed by a zero byte and the number of channels that it covers.
fn scalar_names(bytes: &[u8], count: usize) -> Vec<String> {
    let mut names = Vec::new();
    for field in bytes[SCALAR_NAMES..PROPERTY_COUNT].chunks(20).map(String::from_utf8_lossy) {
        let mut parts = field.split('\0');
        match (parts.next().unwrap_or(""), parts.next().and_then(|channels| channels.parse().ok()).unwrap_or(1)) {
            ("", _) => break,
            (name, 0..=1) => names.push(name.to_owned()),
            (name, channels) => names.extend((0..count.min(channels)).map(|channel| format!("{name} {channel}"))),
        }
    }
    names.extend((names.len()..count).map(|channel| format!("scalar {channel}")));
    names.truncate(count);
    names
}

/// From stored points to RAS millimetres, as nibabel defines it.
fn transform(bytes: &[u8], order: ByteOrder) -> Result<DAffine3> {
    let voxel = glam::Vec3::from(order.point(&bytes[VOXEL_SIZE..])).as_dvec3();
    ensure!(
        voxel.recip().is_finite() && voxel.is_finite(),
        InvalidFormat,
        "byte {VOXEL_SIZE}: the .trk voxel size {voxel} is unusable"
    );
    let stored =
        DMat4::from_cols_array(&std::array::from_fn(|at| order.f32(bytes, VOXEL_TO_RAS + 4 * at).into())).transpose();
    let to_ras = DAffine3::from_mat4(if order.i32(bytes, VERSION) == 1 || stored.w_axis.w == 0.0 {
        DMat4::IDENTITY
    } else {
        stored
    });
    ensure!(
        to_ras.is_finite() && to_ras.matrix3.determinant() != 0.0,
        InvalidFormat,
        "byte {VOXEL_TO_RAS}: the .trk matrix is unusable"
    );

    // The world axis that each of the matrix's voxel axes runs along, and whether backwards.
    let mut unused = DVec3::ONE;
    let matrix_axes = [0, 1, 2].map(|column| {
        let column = to_ras.matrix3.col(column);
        let axis = ((column.abs() + 1e-30) * unused).max_position();
        unused[axis] = 0.0;
        (axis, column[axis] < 0.0)
    });
    let letters = if bytes[VOXEL_ORDER] == 0 { b"LPS" } else { &bytes[VOXEL_ORDER..VOXEL_ORDER + 3] };
    let mut reorder = DAffine3::from_mat3(DMat3::ZERO);
    for (row, letter) in letters.iter().enumerate() {
        let code = b"RLAPSI".iter().position(|known| *known == letter.to_ascii_uppercase());
        if let Some((code, column)) =
            code.and_then(|code| Some((code, matrix_axes.iter().position(|&(axis, _)| axis == code / 2)?)))
        {
            let flips = matrix_axes[column].1 != (code % 2 == 1);
            reorder.matrix3.col_mut(column)[row] = if flips { -1.0 } else { 1.0 };
            reorder.translation[row] =
                if flips { f64::from(order.i16(bytes, DIMENSIONS + 2 * row)) - 1.0 } else { 0.0 };
        }
    }
    ensure!(
        reorder.matrix3.determinant() != 0.0,
        InvalidFormat,
        "byte {VOXEL_ORDER}: the .trk voxel order is not three axes, such as LPS"
    );
    Ok(to_ras * reorder * DAffine3::from_translation(DVec3::splat(-0.5)) * DAffine3::from_scale(voxel.recip()))
}
