//! Draws the pictures in `docs/images`.

pub fn run(_args: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("`cargo xtask pictures` is not written yet")
}
