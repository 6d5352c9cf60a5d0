//! The stable Rust API. Its types are opaque, so that the inner crates can change.

use std::fmt;
use std::path::Path;

use landforge_bake::{Baked, Request, context};
use landforge_export::folder;
use landforge_store::recipe;

/// Why a call failed, as a sentence for the user.
#[derive(Debug)]
pub struct Error(landforge_store::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Whether writing a folder would have lost an edited file, the only copy of an input, or a world of another
    /// generator. [`Context::replace_folder`] goes ahead.
    pub fn needs_consent(&self) -> bool {
        matches!(self.0, landforge_store::Error::NeedsConsent { .. })
    }
}

fn public<T>(call: impl FnOnce() -> landforge_store::Result<T>) -> Result<T, Error> {
    landforge_model::in_standard_mode(call).map_err(Error)
}

/// Everything that decides a world.
#[derive(Debug, Clone)]
pub struct Recipe(Request);

impl Recipe {
    pub fn preset(name: &str) -> Result<Recipe, Error> {
        public(|| Ok(Recipe((recipe::preset(Some(name))?.recipe)().into())))
    }

    /// Reads TOML. It may be anyone's, so it reads no file until [`Self::allow_folder`] or [`Self::add_file`].
    pub fn parse(toml: &str) -> Result<Recipe, Error> {
        public(|| Ok(Recipe(recipe::parse(toml.as_bytes(), "the recipe")?.into())))
    }

    /// Reads a TOML file. Files that it names are relative to it.
    pub fn load(path: impl AsRef<Path>) -> Result<Recipe, Error> {
        public(|| Request::load(path.as_ref(), None).map(Recipe))
    }

    /// Lets the recipe read files in `folder` and below it, and nowhere else. Its paths then count from that folder.
    pub fn allow_folder(&mut self, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.0.files.disk = public(|| landforge_store::disk::Disk::inside(folder.as_ref()))?;
        Ok(())
    }

    /// Supplies a file under the path that the recipe uses for it. Its sidecars and fellow tiles must be supplied too.
    pub fn add_file(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.files.insert(path, bytes);
    }

    /// Changes one key, as `landforge bake --set` does.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        public(|| self.0.set(key, value))
    }

    /// With every key filled in.
    pub fn to_toml(&self) -> String {
        recipe::to_toml(&self.0.recipe)
    }
}

/// A pool of threads, which are joined when it is dropped.
#[derive(Debug)]
pub struct Context(context::Context);

impl Context {
    /// With 0 `threads` it takes one for each core. Their number changes no result.
    pub fn new(threads: usize) -> Result<Context, Error> {
        public(|| Ok(Context(context::Context::new(threads, true)?)))
    }

    /// Limits what it keeps between bakes, with which a further window of a world is quick. The default is 384 MB.
    pub fn limit_cache(&self, bytes: usize) {
        self.0.limit_cache(bytes);
    }

    /// Bakes, and waits for the result.
    pub fn bake(&self, recipe: &Recipe) -> Result<World, Error> {
        let request = recipe.0.clone();
        public(|| self.0.start(move |worker| request.bake(worker))?.join().map(World::new))
    }

    /// Writes the folder that `landforge bake` would. It refuses to lose what cannot be made again; see
    /// [`Error::needs_consent`].
    pub fn write_folder(&self, world: &World, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(world, path.as_ref(), false)
    }

    /// As [`Self::write_folder`], with the consent that `landforge bake --replace` gives.
    pub fn replace_folder(&self, world: &World, path: impl AsRef<Path>) -> Result<(), Error> {
        self.write(world, path.as_ref(), true)
    }

    fn write(&self, world: &World, path: &Path, replace: bool) -> Result<(), Error> {
        let mut options = folder::Options::default();
        options.replace = replace;
        public(|| self.0.run(|job| folder::write(job, &world.baked.world, &world.baked.files, path, &options))?)
    }

    /// The world in a bake's folder.
    pub fn read_folder(&self, path: impl AsRef<Path>) -> Result<World, Error> {
        let path = path.as_ref();
        public(|| self.0.run(|job| folder::read(job, path))?.map(Baked::from).map(World::new))
    }
}

/// A finished bake. Its grids go row by row from the north-west corner. Clones share them.
#[derive(Debug, Clone)]
pub struct World {
    baked: Baked,
    warnings: Vec<String>,
}

impl World {
    fn new(baked: Baked) -> Self {
        Self { warnings: baked.world.warning_sentences(), baked }
    }

    /// Of all baked data.
    pub fn hash(&self) -> u64 {
        self.baked.world.hash
    }

    /// Vertices from west to east, and from north to south.
    pub fn size(&self) -> (u32, u32) {
        let size = self.baked.world.layout.size();
        (size.width, size.height)
    }

    /// The distance between vertices.
    pub fn cell_m(&self) -> f64 {
        self.baked.world.heights.codes.shape().cell_m
    }

    /// Where its north-west vertex lies in the whole world, in metres east and south. It is zero for a whole map.
    pub fn origin_m(&self) -> [f64; 2] {
        self.baked.world.origin_m
    }

    /// Each vertex's height above the sea.
    pub fn heights_m(&self) -> impl ExactSizeIterator<Item = f32> {
        let heights = &self.baked.world.heights;
        heights.codes.values().iter().map(|&code| heights.scale.to_m(code.into()))
    }

    /// Each paint layer's name and weights. At each vertex the weights sum to 255.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.baked.world.layers.iter().map(|layer| (layer.name.as_str(), layer.weights.values()))
    }

    /// Each mask's name and values. A map of over 25 million vertices unpacks each as it is first reached.
    pub fn masks(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.baked.world.masks.iter().map(|mask| {
            let out_of_memory = |_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<u8>());
            (mask.name.as_str(), mask.values.plain().unwrap_or_else(out_of_memory).values())
        })
    }

    /// Sentences for the designer.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
