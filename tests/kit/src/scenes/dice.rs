//! Turns a stream of bytes into choices and numbers.

/// Numbers that break careless code.
pub const HOSTILE: [f32; 14] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -1e30, 1e12, -1e12, 1e6, 1e-6, 1e-13, 1e-40, -1e-45, -0.0, -1.0];

/// Choices from bytes, and zeros once they run out.
pub struct Dice<'a> {
    pub bytes: std::slice::Iter<'a, u8>,
    pub is_hostile: bool,
}

impl Dice<'_> {
    pub fn below(&mut self, limit: u32) -> u32 {
        self.bytes.next().map_or(0, |&byte| u32::from(byte) % limit)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// From 0 to `most`, on a coarse grid half of the time.
    pub fn number(&mut self, most: f32) -> f32 {
        match self.below(256) {
            250.. if self.is_hostile => self.pick(&HOSTILE),
            coarse @ ..128 => (coarse % 5) as f32 * most / 4.0,
            _ => self.below(256) as f32 * most / 255.0,
        }
    }

    pub fn maybe(&mut self, most: f32) -> f32 {
        if self.below(2) == 0 { 0.0 } else { self.number(most) }
    }

    pub fn or_null<T>(&mut self, array: &[T]) -> *const T {
        if self.below(3) == 1 { array.as_ptr() } else { std::ptr::null() }
    }
}
