//! Shares a call of the C ABI among threads, as a C program would.
#![allow(unsafe_code)]

use crate::abi::{Context, Shape};
use meshwright::error::MwStatus;
use meshwright::ffi::{self, MwContext, MwLines, MwRegions, MwTeam, MwTrace, MwTracedLines};
use meshwright::mesh::MwMesh;

/// A shape whose build threads can share.
pub trait Shareable: Shape {
    /// The export for one thread's share.
    const SHARE: unsafe extern "C" fn(*mut MwContext, *const MwTeam, *const Self, *const MwMesh) -> MwStatus;
}

impl Shareable for MwLines {
    const SHARE: unsafe extern "C" fn(*mut MwContext, *const MwTeam, *const Self, *const MwMesh) -> MwStatus =
        ffi::mw_lines_share;
}

impl Shareable for MwRegions {
    const SHARE: unsafe extern "C" fn(*mut MwContext, *const MwTeam, *const Self, *const MwMesh) -> MwStatus =
        ffi::mw_regions_share;
}

/// A team, and a context for each thread beside the caller's. The threads are started anew for each call.
pub struct Team {
    team: Box<MwTeam>,
    helpers: Vec<Context>,
}

/// Pointers that the ABI lets threads share.
struct Shared<T>(T);

// SAFETY: it holds only calls of the `mw_*_share` exports, whose threads may have all but a context in common.
unsafe impl<T> Sync for Shared<T> {}

impl Team {
    /// A team of some threads, with the caller's.
    pub fn of(threads: usize) -> Self {
        Self { team: Box::default(), helpers: (1..threads).map(|_| Context::default()).collect() }
    }

    /// Does what [`Context::build`] does. The test vouches for the shape's pointers.
    pub fn build<S: Shareable>(&mut self, context: &mut Context, shape: &S, mesh: &mut MwMesh) -> MwStatus {
        // SAFETY: the arguments are references.
        self.share(context, |context, team| unsafe { S::SHARE(context, team, shape, &*mesh) });
        // SAFETY: as above.
        unsafe { ffi::mw_team_finish(&mut *context.0, &mut *self.team, mesh) }
    }

    /// Does what `mw_trace` does. The test vouches for the trace's pointers.
    pub fn trace(&mut self, context: &mut Context, trace: &MwTrace, lines: &mut MwTracedLines) -> MwStatus {
        // SAFETY: the arguments are references.
        self.share(context, |context, team| unsafe { ffi::mw_trace_share(context, team, trace) });
        // SAFETY: as above.
        unsafe { ffi::mw_trace_finish(&mut *context.0, &mut *self.team, lines) }
    }

    fn share(&mut self, context: &mut Context, share: impl Fn(&mut MwContext, &MwTeam) -> MwStatus) {
        let share = &Shared(share);
        let team = &*self.team;
        if self.helpers.is_empty() {
            share.0(&mut context.0, team);
            return;
        }
        std::thread::scope(|scope| {
            for helper in &mut self.helpers {
                let helper = Shared(std::ptr::from_mut(&mut *helper.0));
                // SAFETY: the context is this thread's alone until the scope ends.
                scope.spawn(move || share.get()(unsafe { &mut **helper.get() }, team));
            }
            share.0(&mut context.0, team);
        });
    }
}

// SAFETY: a context may move to another thread.
unsafe impl Send for Shared<*mut MwContext> {}

impl<T> Shared<T> {
    /// A closure that named the field would capture it without its wrapper.
    fn get(&self) -> &T {
        &self.0
    }
}
