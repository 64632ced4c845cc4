//! Pages hold a mesh's triangles, all of them and in order.

use meshwright::color::MwColor;
use meshwright::error::MwStatus;
use meshwright::ffi::{
    mw_context_create, mw_context_destroy, mw_mesh_cut_page, mw_mesh_fit_uvs, mw_mesh_flip_page, mw_mesh_gather,
    mw_mesh_paint, mw_mesh_tint,
};
use meshwright::mesh::{MwMesh, MwPage, MwStream};
use meshwright_kit::Rng;

const VERTICES: u32 = 1000;

/// A mesh whose colours are its vertices' own numbers.
fn mesh_of<I>(colors: &mut [u32], indices: &mut [I]) -> MwMesh {
    MwMesh {
        colors: MwStream { data: colors.as_mut_ptr().cast(), stride: 4 },
        indices: if indices.is_empty() { std::ptr::null_mut() } else { indices.as_mut_ptr().cast() },
        index_size: size_of::<I>() as u32,
        vertex_capacity: colors.len() as u32,
        vertex_count: colors.len() as u32,
        index_capacity: indices.len() as u32,
        index_count: indices.len() as u32,
        ..MwMesh::default()
    }
}

/// The pages, and the vertex of the mesh that each of their indices leads to.
fn cut<I>(indices: &mut [I], most_vertices: u32) -> Result<(Vec<MwPage>, Vec<u32>), MwStatus> {
    let mut colors = Vec::from_iter(0..VERTICES);
    let mesh = mesh_of(&mut colors, indices);
    let mut page_indices = vec![0; indices.len()];
    let mut sources = vec![0; most_vertices as usize];
    let mut gathered = sources.clone();
    let mut pages = Vec::new();
    let mut corners = Vec::new();
    let context = mw_context_create();
    let mut status = MwStatus::Ok;
    while corners.len() < indices.len() && status == MwStatus::Ok {
        let first = corners.len();
        let mut page = MwPage::default();
        let (to, list) = (page_indices.as_mut_ptr(), sources.as_mut_ptr());
        // SAFETY: the arrays have the documented lengths.
        status = unsafe { mw_mesh_cut_page(context, &mesh, first as u32, to, list, most_vertices, &mut page) };
        let count = page.vertex_count as usize;
        let vertices = if page.is_listed == 1 {
            let copy = mesh_of::<u16>(&mut gathered, &mut []);
            // SAFETY: as above.
            status = unsafe { mw_mesh_gather(context, &mesh, list, page.vertex_count, &copy) };
            &gathered[..count]
        } else {
            &colors[page.first_vertex as usize..][..count]
        };
        assert!(page.vertex_count <= most_vertices);
        assert!(vertices.iter().all(|vertex| (page.first_vertex..=page.last_vertex).contains(vertex)));
        corners.extend(page_indices[first..][..page.index_count as usize].iter().map(|&at| vertices[at as usize]));
        pages.push(page);
    }
    // SAFETY: the context is not used again.
    unsafe { mw_context_destroy(context) };
    if status == MwStatus::Ok { Ok((pages, corners)) } else { Err(status) }
}

fn strip() -> Vec<u32> {
    (0..VERTICES - 2).flat_map(|first| [first, first + 1, first + 2]).collect()
}

#[test]
fn a_strip_is_cut_into_full_windows() {
    let (pages, corners) = cut(&mut strip(), 400).unwrap();
    assert_eq!(corners, strip());
    let windows: Vec<_> = pages.iter().map(|page| (page.first_vertex, page.vertex_count, page.is_listed)).collect();
    assert_eq!(windows, [(0, 400, 0), (398, 400, 0), (796, 204, 0)]);
    assert_eq!(cut(&mut strip(), VERTICES).unwrap().0.len(), 1);
}

#[test]
fn triangles_that_reach_far_keep_their_order_at_any_page_size() {
    let mut rng = Rng::with_seed(13);
    let mut indices = strip();
    indices.splice(900..900, (0..1500).map(|_| rng.u32(..VERTICES)));
    let mut short: Vec<_> = indices.iter().map(|&index| index as u16).collect();
    for most_vertices in [3, 4, 5, 6, 7, 100, 999] {
        let (pages, corners) = cut(&mut indices, most_vertices).unwrap();
        assert_eq!(corners, indices);
        assert_eq!(cut(&mut short, most_vertices).unwrap().0, pages);
    }
    let pages = cut(&mut indices, 100).unwrap().0;
    assert!(pages.iter().any(|page| page.is_listed == 1) && pages.len() < 30);
}

#[test]
fn a_strip_between_distant_runs_wastes_few_vertices() {
    let half = VERTICES / 2;
    let quad = |near| [near, near + half, near + 1, near + 1, near + half, near + half + 1];
    let mut indices: Vec<_> = (0..half - 1).flat_map(quad).chain([7; 768]).collect();
    for most_vertices in [257, 258, 259, 300, 500] {
        let (pages, corners) = cut(&mut indices, most_vertices).unwrap();
        assert_eq!(corners, indices);
        assert!(pages.iter().map(|page| page.vertex_count).sum::<u32>() < VERTICES + 20);
    }
    indices[800] = VERTICES;
    assert_eq!(cut(&mut indices, 500).unwrap_err(), MwStatus::InvalidArgument);
}

#[test]
fn a_bad_index_or_page_size_is_refused() {
    for mut indices in [[999, 1000, 999], [0, 1, 1000], [0, 1, u32::MAX]] {
        assert_eq!(cut(&mut indices, 100).unwrap_err(), MwStatus::InvalidArgument);
    }
    for most_vertices in [2, 65_536] {
        assert_eq!(cut(&mut strip(), most_vertices).unwrap_err(), MwStatus::InvalidArgument);
    }
    assert_eq!(cut(&mut [0_u32, 1], 100).unwrap_err(), MwStatus::InvalidArgument);
}

#[test]
fn uvs_are_fitted_to_a_rectangle() {
    let mut uvs = [[0.0_f32, 0.0], [1.0, 0.5], [9.0, 9.0]];
    let stream = MwStream { data: uvs.as_mut_ptr().cast(), stride: 8 };
    let mut mesh = MwMesh { uvs: stream, vertex_capacity: 3, vertex_count: 2, ..MwMesh::default() };
    let context = mw_context_create();
    // SAFETY: the pointers are references.
    unsafe {
        assert_eq!(mw_mesh_fit_uvs(context, &mut mesh, [0.5, 0.25, 1.0, 0.75].as_ptr()), MwStatus::Ok);
        assert_eq!(mw_mesh_fit_uvs(context, &mut mesh, [f32::NAN; 4].as_ptr()), MwStatus::InvalidArgument);
        mw_context_destroy(context);
    }
    assert_eq!(uvs, [[0.5, 0.25], [1.0, 0.5], [9.0, 9.0]]);
}

#[test]
fn inks_take_their_colours_from_a_palette() {
    let palette = [0x1020_3080, 0x1020_3080, 0x0000_0000, 0xffff_ffff].map(MwColor::hex);
    let mut inks = vec![MwColor::hex(0x0000_00fe); 19];
    inks.extend([0x0000_007f, 0x0100_00ff, 0x0100_ffff].map(MwColor::hex));
    let mut colors = [7_u32; 23];
    let mut mesh = MwMesh { vertex_count: 22, ..mesh_of::<u16>(&mut colors, &mut []) };
    let context = mw_context_create();
    // SAFETY: there is an ink for each vertex, and the palette has two entries.
    unsafe {
        assert_eq!(mw_mesh_paint(context, &mut mesh, inks.as_ptr(), palette.as_ptr(), 1), MwStatus::InvalidArgument);
        assert_eq!(mw_mesh_paint(context, &mut mesh, inks.as_ptr(), palette.as_ptr(), 2), MwStatus::Ok);
        mw_context_destroy(context);
    }
    let painted: &[MwColor] = bytemuck::cast_slice(&colors);
    assert_eq!(painted[..19], [palette[0]; 19]);
    assert_eq!(painted[19..22], [0x1020_3040, 0x0000_0000, 0xffff_ffff].map(MwColor::hex));
    assert_eq!(colors[22], 7);
}

#[test]
fn a_tint_rounds_as_a_styles_colour_does() {
    let plain: Vec<_> = (0..=258_u32).map(|level| MwColor::hex((level % 256) * 0x0101_0101)).collect();
    let mut colors = [7_u32; 260];
    let mut mesh = MwMesh { vertex_count: 259, ..mesh_of::<u16>(&mut colors, &mut []) };
    let context = mw_context_create();
    for tint in (0..=255).map(|level| MwColor { r: level, g: 255 - level, b: 0, a: 255 }) {
        // SAFETY: there is a plain colour for each vertex.
        assert_eq!(unsafe { mw_mesh_tint(context, &mut mesh, plain.as_ptr(), &tint) }, MwStatus::Ok);
        let expected: Vec<_> = plain.iter().map(|color| color.times(tint)).collect();
        assert_eq!(bytemuck::cast_slice::<_, MwColor>(&colors[..259]), expected);
    }
    // SAFETY: null is allowed, and the context is not used again.
    unsafe {
        assert_eq!(mw_mesh_tint(context, &mut mesh, std::ptr::null(), &plain[1]), MwStatus::Ok);
        mw_context_destroy(context);
    }
    assert_eq!(colors[..259], [0x0101_0101; 259]);
    assert_eq!(colors[259], 7);
}

#[test]
fn a_page_is_flipped_into_interleaved_vertices() {
    /// Each vertex is a position, a colour, a UV and a word that belongs to the renderer.
    fn interleaved(vertices: &mut [[f32; 7]]) -> MwMesh {
        let data = vertices.as_mut_ptr().cast::<u8>();
        let stream = |offset| MwStream { data: data.wrapping_add(offset), stride: 28 };
        let count = vertices.len() as u32;
        let mesh = MwMesh { vertex_capacity: count, vertex_count: count, ..MwMesh::default() };
        MwMesh { positions: stream(0), colors: stream(12), uvs: stream(16), ..mesh }
    }
    let mut vertices = [[0.0; 7], [1.0, 2.0, 0.0, 5.0, 0.0, 1.0, 0.0], [3.0, 4.0, 0.0, 6.0, 0.5, 0.0, 0.0]];
    let mesh = interleaved(&mut vertices);
    let flip = |mesh: MwMesh, page: MwPage, sources: [u32; 2]| {
        let mut flipped = [[9.0; 7]; 2];
        let target = interleaved(&mut flipped);
        let origin = [10.0, 20.0, -1.0];
        let uv_rect = [2.0, 4.0, 4.0, 8.0];
        let context = mw_context_create();
        // SAFETY: the arrays have the documented lengths, and the context is not used again.
        unsafe {
            let status =
                mw_mesh_flip_page(context, &mesh, &page, sources.as_ptr(), origin.as_ptr(), uv_rect.as_ptr(), &target);
            mw_context_destroy(context);
            if status == MwStatus::Ok { Ok(flipped) } else { Err(status) }
        }
    };
    let second = [11.0, 18.0, -1.0, 5.0, 2.0, 8.0, 9.0];
    let third = [13.0, 16.0, -1.0, 6.0, 3.0, 4.0, 9.0];
    let window = MwPage { first_vertex: 1, vertex_count: 2, ..MwPage::default() };
    let listed = MwPage { is_listed: 1, ..window };
    assert_eq!(flip(mesh, window, [0; 2]), Ok([second, third]));
    assert_eq!(flip(mesh, listed, [2, 1]), Ok([third, second]));

    let refused = Err(MwStatus::InvalidArgument);
    assert_eq!(flip(mesh, listed, [2, 3]), refused);
    assert_eq!(flip(mesh, MwPage { first_vertex: 2, ..window }, [0; 2]), refused);
    assert_eq!(flip(mesh, MwPage { first_vertex: u32::MAX, ..window }, [0; 2]), refused);
    assert_eq!(flip(mesh, MwPage { first_vertex: 0, vertex_count: 3, ..window }, [0; 2]), refused);
    assert_eq!(flip(MwMesh { uvs: MwMesh::default().uvs, ..mesh }, window, [0; 2]), refused);
}

#[test]
fn flipping_turns_over_only_the_triangles_that_face_away() {
    let flip = |mut indices: [u16; 6], index_count: u32| {
        let mut corners = [[0.0_f32, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]];
        let mut colors = [0; 3];
        let mut uvs = [[0.0_f32; 2]; 3];
        let mesh = MwMesh {
            positions: MwStream { data: corners.as_mut_ptr().cast(), stride: 12 },
            uvs: MwStream { data: uvs.as_mut_ptr().cast(), stride: 8 },
            ..mesh_of::<u16>(&mut colors, &mut [])
        };
        let mut flipped = [[0.0_f32; 3]; 3];
        let mut flipped_colors = [0; 3];
        let mut flipped_uvs = [[0.0_f32; 2]; 3];
        let target = MwMesh {
            positions: MwStream { data: flipped.as_mut_ptr().cast(), stride: 12 },
            uvs: MwStream { data: flipped_uvs.as_mut_ptr().cast(), stride: 8 },
            ..mesh_of(&mut flipped_colors, &mut indices)
        };
        let page = MwPage { vertex_count: 3, index_count, ..MwPage::default() };
        let zeros = [0.0; 4];
        let context = mw_context_create();
        // SAFETY: the arrays have the documented lengths, and the context is not used again.
        unsafe {
            let status =
                mw_mesh_flip_page(context, &mesh, &page, std::ptr::null(), zeros.as_ptr(), zeros.as_ptr(), &target);
            mw_context_destroy(context);
            if status == MwStatus::Ok { Ok(indices) } else { Err(status) }
        }
    };
    assert_eq!(flip([0, 1, 2, 1, 0, 2], 6), Ok([0, 1, 2, 1, 2, 0]));
    assert_eq!(flip([0, 1, 2, 1, 0, 3], 6), Err(MwStatus::InvalidArgument));
    assert_eq!(flip([0, 1, 2, 1, 0, 2], 9), Err(MwStatus::InvalidArgument));
}
