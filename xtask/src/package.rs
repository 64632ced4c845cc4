//! Builds the plugin into an installable Unity package.

pub fn run(_args: &[String]) -> anyhow::Result<()> {
    anyhow::bail!("`cargo xtask package` is not written yet")
}
