use landforge_grid::noise::Seed;
use landforge_grid::{Grid, HeightField, HeightScale, Job, Shape, Window};
use landforge_model::cover::{Layer, Mask};
use landforge_model::settings::{LayerRule, Measure, default_rules};
use landforge_model::{Biome, Frame};

use super::*;

/// Paints ground that is level in the west half and rises eastward at 45 degrees, with forest in the north half.
fn painted(rules: &[LayerRule]) -> Vec<Layer> {
    let job = Job::default();
    let shape = Shape { width: 64, height: 16, cell_m: 10.0, wrap_x: false };
    let height_m = Grid::from_fn(&job, shape, |x, _| 10.0 + 10.0 * (x as f32 - 32.0).max(0.0)).unwrap();
    let heights = HeightField::quantise(&job, &height_m, HeightScale { middle_m: 0.0, step_m: 0.02 }).unwrap();
    let biomes = Grid::from_fn(&job, shape, |_, y| if y < 8 { Biome::Forest } else { Biome::Desert } as u8).unwrap();
    let conditions = default_rules().into_iter().flat_map(|rule| rule.conditions());
    let names =
        conditions.filter_map(|condition| if let Measure::Mask(name) = condition.measure { Some(name) } else { None });
    let values = Grid::from_fn(&job, shape, |x, y| (x * 37 + y * 101) as u8).unwrap();
    let masks: Vec<Mask> = names
        .filter(|&name| name != "slope")
        .map(|name| Mask { name: name.into(), values: values.clone().into() })
        .collect();
    let frame = Frame { extent_m: shape.extent_m(), wrap_x: false, window: Window::of(shape), is_whole: true };
    let canvas = Canvas { frame, heights: &heights, summit_m: 320.0, biomes: &biomes, masks: &masks };
    paint(&job, rules, Seed::new(1), &canvas).unwrap()
}

fn rule(name: &str) -> LayerRule {
    LayerRule { name: name.into(), softness: 0.0, breakup: 0.0, ..Default::default() }
}

#[test]
fn later_rules_cover_earlier_ones_where_all_their_conditions_hold() {
    let layers = painted(&[
        rule("Base"),
        LayerRule { slope_deg: Some([44.0, 46.0]), ..rule("Steep") },
        LayerRule { height_m: Some([205.0, 1000.0]), biomes: vec![Biome::Forest], opacity: 0.4, ..rule("High") },
    ]);
    let at = |x: usize, y: usize| layers.iter().map(|layer| layer.weights[(x, y)]).collect::<Vec<_>>();
    assert_eq!(at(10, 2), [255, 0, 0]);
    assert_eq!(at(45, 2), [0, 255, 0]);
    assert_eq!(at(56, 2), [0, 153, 102]);
    assert_eq!(at(56, 13), [0, 255, 0]);
}

#[test]
fn the_default_rules_make_eight_layers_that_sum_to_255() {
    let layers = painted(&default_rules());
    assert_eq!(layers.len(), 8);
    assert!((0..64 * 16).all(|i| layers.iter().map(|layer| u32::from(layer.weights[i])).sum::<u32>() == 255));
}
