/// The steps of a bake, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Plates,
    Erosion,
    Water,
    Climate,
    Atlas,
    Names,
    Detail,
    Layers,
}

impl Stage {
    pub const ALL: [Stage; 8] = {
        use Stage::*;
        [Plates, Erosion, Water, Climate, Atlas, Names, Detail, Layers]
    };

    pub fn name(self) -> &'static str {
        ["plates", "erosion", "water", "climate", "atlas", "names", "detail", "layers"][self as usize]
    }

    /// Its rough share of a bake's time, for progress bars.
    pub fn share(self) -> f32 {
        [0.02, 0.15, 0.06, 0.01, 0.05, 0.01, 0.6, 0.1][self as usize]
    }
}
