/// The steps of a bake, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Plates,
    Erosion,
    Water,
    Climate,
    Atlas,
    RiverBeds,
    Layers,
    Names,
}

impl Stage {
    pub const ALL: [Stage; 8] = {
        use Stage::*;
        [Plates, Erosion, Water, Climate, Atlas, RiverBeds, Layers, Names]
    };

    pub fn name(self) -> &'static str {
        ["plates", "erosion", "water", "climate", "atlas", "river beds", "layers", "names"][self as usize]
    }

    /// Its rough share of a bake's time, for progress bars.
    pub fn share(self) -> f32 {
        [0.02, 0.5, 0.11, 0.07, 0.05, 0.07, 0.17, 0.01][self as usize]
    }
}
