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
        [0.02, 0.58, 0.15, 0.02, 0.06, 0.03, 0.12, 0.02][self as usize]
    }
}
