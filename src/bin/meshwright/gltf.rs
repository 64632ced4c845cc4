//! Binary glTF. It is right-handed, so X is negated and winding reversed: the inverse of what Unity's importers do.
//!
//! A flat chart has Z negated in place of X. That is half a turn more, and makes it face a viewer, who looks along -Z.

use crate::Result;
use crate::model::Model;
use crate::preview::View;
use glam::Vec3;
use meshwright::color::to_linear;
use meshwright::mesh::MwRange;
use serde_json::{Value, json};
use std::io::Write;

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Appends an array and returns the number of its accessor.
    fn add<T: bytemuck::Pod>(&mut self, elements: impl Iterator<Item = T>, kind: &str, component: u32) -> usize {
        let (start, target) = (self.bytes.len(), if kind == "SCALAR" { INDEX_BUFFER } else { VERTEX_BUFFER });
        elements.for_each(|element| self.bytes.extend_from_slice(bytemuck::bytes_of(&element)));
        let (length, number) = (self.bytes.len() - start, self.views.len());
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": target}));
        self.accessors.push(
            json!({"bufferView": number, "componentType": component, "count": length / size_of::<T>(), "type": kind}),
        );
        number
    }
}

pub fn write(model: &Model, out: &mut impl Write) -> Result {
    let translation = mirror(model.view, model.origin);
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Meshwright"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": translation}],
    });
    let bytes = if model.mesh.indices.is_empty() { Vec::new() } else { add_mesh(model, &mut document) };
    let mut text = serde_json::to_vec(&document)?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunks = [(b"JSON", &text), (b"BIN\0", &bytes)].into_iter().filter(|(_, chunk)| !chunk.is_empty());
    let length = u32::try_from(12 + chunks.clone().map(|(_, chunk)| 8 + chunk.len()).sum::<usize>())
        .map_err(|_| "a .glb holds at most 4 GB")?;
    out.write_all(&[*b"glTF", 2_u32.to_le_bytes(), length.to_le_bytes()].concat())?;
    for (kind, chunk) in chunks {
        out.write_all(&[(chunk.len() as u32).to_le_bytes(), *kind].concat())?;
        out.write_all(chunk)?;
    }
    Ok(())
}

/// From Unity's axes to glTF's. Subtracting from zero, unlike negating, makes no negative zero.
fn mirror<T: Default + std::ops::Sub<Output = T>>(view: View, [x, y, z]: [T; 3]) -> [T; 3] {
    if view == View::Front { [x, y, T::default() - z] } else { [T::default() - x, y, z] }
}

fn add_mesh(Model { mesh, view, materials, .. }: &Model, document: &mut Value) -> Vec<u8> {
    let (mut buffer, is_lines) = (Buffer::default(), mesh.primitive_size() == 2);
    let mirror = |&point: &[f32; 3]| mirror(*view, point);
    // glTF's vertex colours are linear, and 8 bits of that would band the dark tones.
    let linear: [u16; 256] = std::array::from_fn(|byte| (65_535.0 * to_linear(byte as f32 / 255.0)).round() as u16);
    let colors = mesh.colors.iter().map(|color| {
        [linear[color.r as usize], linear[color.g as usize], linear[color.b as usize], u16::from(color.a) * 257]
    });
    let mut attributes = json!({
        "POSITION": buffer.add(mesh.positions.iter().map(mirror), "VEC3", FLOAT),
        "COLOR_0": buffer.add(colors, "VEC4", UNSIGNED_SHORT),
        "TEXCOORD_0": buffer.add(mesh.uvs.iter().map(|&[u, v]| [u, 1.0 - v]), "VEC2", FLOAT),
    });
    let corners = [mesh.header.bounds_min, mesh.header.bounds_max].map(|corner| Vec3::from(mirror(&corner)));
    buffer.accessors[0]["min"] = json!(corners[0].min(corners[1]).to_array());
    buffer.accessors[0]["max"] = json!(corners[0].max(corners[1]).to_array());
    buffer.accessors[1]["normalized"] = json!(true);
    let indices = if is_lines {
        buffer.add(mesh.indices.iter().copied(), "SCALAR", UNSIGNED_INT)
    } else {
        attributes["NORMAL"] = buffer.add(mesh.normals.iter().map(mirror), "VEC3", FLOAT).into();
        buffer.add(mesh.indices.as_chunks().0.iter().flat_map(|&[a, b, c]| [a, c, b]), "SCALAR", UNSIGNED_INT)
    };
    let alpha = if mesh.colors.iter().all(|color| color.a == 255) { "OPAQUE" } else { "BLEND" };
    document["materials"] = json!([{"pbrMetallicRoughness": {"metallicFactor": 0}, "alphaMode": alpha, "doubleSided": *view == View::Front}]);
    if is_lines || *view == View::Front {
        document["materials"][0]["extensions"] = json!({"KHR_materials_unlit": {}});
        document["extensionsUsed"] = json!(["KHR_materials_unlit"]);
    }
    document["nodes"][0]["mesh"] = json!(0);
    document["meshes"] = json!([{"primitives": [{"attributes": attributes, "indices": indices, "material": 0, "mode": if is_lines { 1 } else { 4 }}]}]);
    if !materials.is_empty() {
        split_by_material(materials, &mut buffer, document);
    }
    (document["bufferViews"], document["accessors"]) = (buffer.views.into(), buffer.accessors.into());
    document["buffers"] = json!([{"byteLength": buffer.bytes.len()}]);
    buffer.bytes
}

/// Replaces the one primitive, whose indices are the last accessor, with one for each material.
fn split_by_material(materials: &[(&str, MwRange)], buffer: &mut Buffer, document: &mut Value) {
    let all_indices = buffer.accessors.pop().expect("the indices were just added");
    let primitives = &mut document["meshes"][0]["primitives"];
    *primitives = vec![primitives[0].take(); materials.len()].into();
    document["materials"] = vec![document["materials"][0].take(); materials.len()].into();
    for (number, (name, range)) in materials.iter().enumerate() {
        document["materials"][number]["name"] = json!(name);
        let primitive = &mut document["meshes"][0]["primitives"][number];
        primitive["material"] = json!(number);
        primitive["indices"] = json!(buffer.accessors.len());
        let mut indices = all_indices.clone();
        indices["byteOffset"] = json!(range.first_index as usize * size_of::<u32>());
        indices["count"] = json!(range.index_count);
        buffer.accessors.push(indices);
    }
}
