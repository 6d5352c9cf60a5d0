//! A finished world, and views of what it holds.

use std::sync::Arc;

use landforge_world::World;
use landforge_world::runtime::Runtime;
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::destroy;

/// A finished bake. It never changes, so any number of threads may read it.
#[derive_ReprC]
#[repr(opaque)]
pub struct LfWorld {
    pub(crate) runtime: Runtime,
}

impl LfWorld {
    pub(crate) fn new(world: impl Into<Arc<World>>) -> Self {
        Self { runtime: Runtime::new(world.into()) }
    }

    pub(crate) fn world(&self) -> &Arc<World> {
        self.runtime.world()
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn lf_world_destroy(world: Option<repr_c::Box<LfWorld>>) {
    destroy(world);
}
