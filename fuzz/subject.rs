//! Fuzzes the reader or generator that `MESHWRIGHT_FUZZ` names. A panic, caught or not, is a finding.
#![no_main]

use meshwright_kit::abi::Context;
use meshwright_kit::scenes::{GROUND_TOOLS, KINDS, Scene, TRACE, verify_ground_tool, verify_trace};
use std::sync::LazyLock;

static SUBJECT: LazyLock<String> = LazyLock::new(|| std::env::var("MESHWRIGHT_FUZZ").expect("set MESHWRIGHT_FUZZ"));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if KINDS.contains(&SUBJECT.as_str()) {
        let scene = Scene::new(&SUBJECT, bytes, true);
        if std::env::var_os("MESHWRIGHT_FUZZ_SHOW").is_some() {
            println!("{}", scene.text);
        }
        scene.verify(&mut Context::default());
    } else if *SUBJECT == GROUND_TOOLS {
        verify_ground_tool(bytes, true);
    } else if *SUBJECT == TRACE {
        verify_trace(bytes, true);
    } else {
        meshwright_kit::files::verify(&SUBJECT, bytes);
    }
});
