//! Colours as text, and as linear light.

use meshwright::color::{MwColor, to_linear};
use meshwright_kit::assert_near;

#[test]
fn six_digits_are_an_opaque_colour_and_eight_have_an_alpha() {
    assert_eq!("#12ab5F".parse(), Ok(MwColor { r: 0x12, g: 0xab, b: 0x5f, a: 0xff }));
    assert_eq!("12ab5F80".parse(), Ok(MwColor { r: 0x12, g: 0xab, b: 0x5f, a: 0x80 }));
    for text in ["", "fff", "+2ab5f", "12ab5g"] {
        assert!(text.parse::<MwColor>().is_err(), "{text}");
    }
}

#[test]
fn srgb_bytes_become_linear_light() {
    for (byte, light) in [(0, 0.0), (10, 0.003035), (128, 0.215861), (255, 1.0)] {
        assert_near!(to_linear(byte as f32 / 255.0), light, 1e-6);
    }
}
