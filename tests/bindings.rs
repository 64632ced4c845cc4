//! The committed header and P/Invoke layer are those that `build.rs` generates.
#![cfg(feature = "bindings")]

use std::path::Path;

#[test]
fn the_committed_bindings_are_fresh() {
    for committed in ["include/meshwright.h", "unity/Runtime/Native/NativeMethods.g.cs"].map(Path::new) {
        let generated = std::fs::read(Path::new(env!("OUT_DIR")).join(committed.file_name().unwrap())).unwrap();
        if std::env::var_os("MESHWRIGHT_WRITE_BINDINGS").is_some() {
            std::fs::write(committed, &generated).unwrap();
        }
        assert!(std::fs::read(committed).unwrap() == generated, "{committed:?} is stale: run `cargo xtask bindings`");
    }
}
