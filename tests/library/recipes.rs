//! Recipes from the whole range that the schema allows. `LANDFORGE_SEEDS=100..300` tries others than the usual few.

use std::ops::{Range, RangeInclusive};

use glam::DVec2;
use landforge_bake::Request;
use landforge_bake::context::Context;
use landforge_export::folder;
use landforge_flow as flow;
use landforge_grid::{Grid, Job};
use landforge_model::presets::PRESETS;
use landforge_model::settings::DrawnSite;
use landforge_model::water::Mouth;
use landforge_model::{Recipe, World, water};
use landforge_store::recipe::{Key, Kind};
use landforge_store::{Error, recipe};
use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

const SIZES: [&str; 8] = ["8", "15x8", "8x29", "32", "63x32", "64", "127x15", "127"];

/// A vast world takes seconds to plan, so only one seed in so many may draw one.
const VAST_EVERY: u64 = 16;
const USUAL_WIDEST_KM: f64 = 8.0;

/// These take files, or must agree with the land; their own tests cover them. A window and edits are chosen afterwards.
const LEFT_ALONE: [&str; 10] = [
    "extent_y_km",
    "cell_m",
    "window_m",
    "edits",
    "sketch.places",
    "heightmap",
    "sketch.keep_low_m",
    "sketch.keep_high_m",
    "unreal.low_m",
    "unreal.high_m",
];

struct Dice {
    random: TestRng,
    /// Shapes lie within this distance of the north-west corner.
    reach_m: f64,
    widest_km: f64,
}

impl Dice {
    fn one_in(&mut self, count: u32) -> bool {
        self.random.random_ratio(1, count)
    }

    /// Often an end of the range, and more often near its start than its end, since ranges span powers of ten.
    fn number(&mut self, range: &RangeInclusive<f64>) -> f64 {
        let part: f64 = self.random.random();
        let part = [0.0, 1.0, part, part * part * part * part][self.random.random_range(0..4)];
        (range.start() + part * (range.end() - range.start())).clamp(*range.start(), *range.end())
    }

    fn points(&mut self, count: usize) -> String {
        let point = |_| [(); 2].map(|()| self.reach_m * self.random.random::<f64>());
        format!("{:?}", (0..count).map(point).collect::<Vec<_>>())
    }

    /// As TOML; `None` for free text.
    fn value(&mut self, name: &str, kind: &Kind) -> Option<String> {
        Some(match kind {
            Kind::Bool => self.one_in(2).to_string(),
            Kind::Integer(range) => (self.number(&(*range.start() as f64..=*range.end() as f64)) as i64).to_string(),
            Kind::Number(range) => format!("{:?}", self.number(range)),
            Kind::Choice(names) => format!("{:?}", names[self.random.random_range(0..names.len())]),
            Kind::Size => SIZES[self.random.random_range(0..SIZES.len())].into(),
            Kind::Text { .. } => return None,
            Kind::List { item, length } => {
                let count = self.random.random_range(*length.start()..=(length.start() + 3).min(*length.end()));
                let mut items = (0..count).map(|_| self.value(name, item)).collect::<Option<Vec<_>>>()?;
                // Pairs of numbers are a low and a high end.
                let number = |item: &String| item.parse::<f64>().ok().unwrap_or(0.0);
                items.sort_by(|a, b| number(a).total_cmp(&number(b)));
                format!("[{}]", items.join(", "))
            }
            Kind::Table(keys) => {
                let entry = |key: &Key| {
                    let value = match key.name.as_str() {
                        "points_m" => self.points(if name == "volcanoes" { 1 } else { 3 }),
                        _ if key.required || self.one_in(3) => self.value(&key.name, &key.kind)?,
                        _ => return None,
                    };
                    Some(format!("{} = {value}", key.name))
                };
                format!("{{ {} }}", keys.iter().filter_map(entry).collect::<Vec<_>>().join(", "))
            }
        })
    }

    fn edit(&mut self) -> String {
        let kind = ["raise", "lower", "level", "smooth"][self.random.random_range(0..4)];
        let count = self.random.random_range(1..4);
        let points_m = self.points(count);
        let radius_m = self.number(&(1.0..=(0.2 * self.reach_m).max(1.0)));
        let height = format!(", height_m = {:?}", self.number(&(1.0..=300.0)));
        let height = if kind == "smooth" { "" } else { &height };
        format!("{{ kind = \"{kind}\", points_m = {points_m}, radius_m = {radius_m:?}{height} }}")
    }

    /// Changes about one key in `rarity`, and notes each change as a flag.
    fn change(&mut self, recipe: &mut Recipe, keys: &[Key], table: &str, rarity: u32, flags: &mut String) {
        for key in keys {
            let path = format!("{table}{}", key.name);
            self.reach_m = recipe.extent_km
                * 1e3
                * (f64::from(recipe.size.height - 1) / f64::from(recipe.size.width - 1)).min(1.0);
            match &key.kind {
                _ if LEFT_ALONE.contains(&path.as_str()) => {}
                Kind::Table(inner) => self.change(recipe, inner, &format!("{path}."), rarity, flags),
                kind if matches!(path.as_str(), "seed" | "size") || self.one_in(rarity) => {
                    let Some(value) = self.value(&key.name, kind) else { continue };
                    let is_vast =
                        path == "extent_km" && value.parse::<f64>().is_ok_and(|own_km| own_km > self.widest_km);
                    let value = if is_vast { format!("{:?}", self.widest_km) } else { value };
                    *recipe = recipe::set(recipe, &path, &value).unwrap();
                    flags.push_str(&format!(" --set '{path}={value}'"));
                }
                _ => {}
            }
        }
    }
}

/// A recipe, and the command that bakes it.
fn random_recipe(seed: u64) -> (Recipe, String) {
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed.to_le_bytes(); 4].concat());
    let widest_km = if seed % VAST_EVERY == VAST_EVERY - 1 { f64::MAX } else { USUAL_WIDEST_KM };
    let mut dice = Dice { random, reach_m: 0.0, widest_km };
    let preset = &PRESETS[seed as usize % PRESETS.len()];
    let mut recipe = (preset.recipe)();
    recipe.extent_km = recipe.extent_km.min(widest_km);
    let mut command = format!("landforge bake --preset {} --set extent_km={}", preset.name, recipe.extent_km);
    dice.change(&mut recipe, &recipe::keys(), "", [2, 4, 10][seed as usize % 3], &mut command);
    if dice.one_in(2) {
        recipe.cell_m = dice.number(&(0.25..=10.0));
        let corner_m = recipe.extent_m().to_array().map(|length_m| (length_m * dice.random.random::<f64>()).floor());
        recipe.window_m = Some(corner_m);
        command.push_str(&format!(" --cell-m {} --window {} {}", recipe.cell_m, corner_m[0], corner_m[1]));
    }
    if dice.one_in(2) {
        let edits = format!("[{}, {}]", dice.edit(), dice.edit());
        recipe = recipe::set(&recipe, "edits", &edits).unwrap();
        command.push_str(&format!(" --set 'edits={edits}'"));
    }
    (recipe, command)
}

fn first_fault(job: &Job, world: &World) -> landforge_grid::Result<Option<&'static str>> {
    let height_m = world.heights.metres(job)?;
    let rivers = &world.water.rivers;
    let shape = height_m.shape();
    let weight = |vertex: usize| world.layers.iter().map(|layer| u32::from(layer.weights[vertex])).sum::<u32>();
    let is_whole = |point: &water::RiverPoint| {
        let sizes = [point.width_m, point.depth_m, point.speed_m_s, point.discharge_m3_s];
        point.at_m.is_finite()
            && point.surface_m.is_finite()
            && sizes.iter().all(|size| size.is_finite() && *size >= 0.0)
    };
    let downstream =
        |&river: &usize| if let Mouth::River(next) = rivers[river].mouth { Some(next as usize) } else { None };

    let outlets = Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) || height_m[(x, y)] <= 0.0)?;
    let filled_m = flow::fill(job, &height_m, &outlets)?;
    let depth_m = water::depth_m(job, &world.water, &height_m)?;
    let slack_m = 0.5 + world.heights.scale.step_m as f32;
    // A recipe may ask for hollows: by keeping them, or with a site that stays level whatever rises round it.
    let is_asked_for = |i: usize| {
        let at_m = shape.position_m(i % shape.width, i / shape.width);
        let holds = |site: &DrawnSite| {
            let corners = || site.points_m.iter().map(|&corner| DVec2::from(corner));
            let low = corners().fold(DVec2::MAX, DVec2::min);
            let high = corners().fold(DVec2::MIN, DVec2::max);
            at_m.distance(at_m.clamp(low, high)) <= 2.0 * shape.cell_m
        };
        let is_in_basin = |basin: &water::Basin| {
            let sides = basin.outline_m.iter().zip(basin.outline_m.iter().cycle().skip(1));
            let crosses = |(from, to): &(&DVec2, &DVec2)| {
                (from.y <= at_m.y) != (to.y <= at_m.y)
                    && at_m.x < from.lerp(**to, (at_m.y - from.y) / (to.y - from.y)).x
            };
            sides.filter(crosses).count() % 2 == 1
        };
        // A small window may lie wholly in one dip, and an edit digs or dams what it is told to.
        let Recipe { edits, water, sketch, .. } = &world.recipe;
        let may_have_dips = world.recipe.is_window() || !edits.is_empty() || water.drain_hollows == Some(false);
        may_have_dips || sketch.sites.iter().any(holds) || world.water.basins.iter().any(is_in_basin)
    };
    let is_dry_hollow = |&i: &usize| filled_m[i] - height_m[i] > slack_m && depth_m[i] == 0.0 && !is_asked_for(i);
    let dry_hollows = (0..shape.cells()).filter(is_dry_hollow).count();

    let faults = [
        ((0..world.biomes.values().len()).any(|vertex| weight(vertex) != 255), "weights do not sum to 255"),
        (!rivers.iter().flat_map(|river| &river.points).all(is_whole), "a river's point is not finite"),
        (rivers.iter().any(|river| !river.points.is_sorted_by(|a, b| a.surface_m >= b.surface_m)), "a river climbs"),
        (
            (0..rivers.len()).any(|river| std::iter::successors(Some(river), downstream).nth(rivers.len()).is_some()),
            "rivers run in a ring",
        ),
        (dry_hollows > shape.cells().div_ceil(200), "hollows are left that hold no water"),
    ];
    Ok(faults.into_iter().find_map(|(is_there, fault)| is_there.then_some(fault)))
}

fn starts_with_key(message: &str) -> bool {
    recipe::keys().iter().any(|key| message.split([' ', '.']).next() == Some(&key.name))
}

/// Whether the recipe baked, or was refused for keys that do not go together. A height that is not finite fails the bake.
fn try_recipe(context: &Context, recipe: Recipe) -> Result<bool, String> {
    let baking = context.start(move |worker| Request::from(recipe).prepare(worker.job())?.bake(worker));
    let baked = match baking.unwrap().join() {
        // A fair refusal names the key at fault. Any other error is the library's own.
        Err(Error::Invalid(message)) if starts_with_key(&message) => {
            println!("refused: {message}");
            return Ok(false);
        }
        baked => baked.map_err(|error| error.to_string())?,
    };
    let checked = context.run(|job| {
        let out = tempfile::tempdir().unwrap();
        folder::write(job, &baked.world, &baked.files, out.path(), &folder::Options::default())?;
        let differs = folder::read(job, out.path())?.0 != *baked.world;
        Ok::<_, Error>(first_fault(job, &baked.world)?.or(differs.then_some("the stored world differs")))
    });
    match checked.unwrap_or_else(|fault| Err(fault.into())) {
        Ok(None) => Ok(true),
        Ok(Some(fault)) => Err(fault.into()),
        Err(error) => Err(error.to_string()),
    }
}

fn seeds() -> Range<u64> {
    let given = std::env::var("LANDFORGE_SEEDS").unwrap_or("0..12".into());
    let (first, end) = given.split_once("..").expect("LANDFORGE_SEEDS is a range");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn any_recipe_bakes_finite_heights_weights_that_sum_and_water_that_drains() {
    let context = Context::new(0, true).unwrap();
    let mut baked = 0;
    let mut faults = Vec::new();
    for seed in seeds() {
        let (recipe, command) = random_recipe(seed);
        // With --nocapture, this places a bake that never ends.
        println!("{seed}: {command}");
        match try_recipe(&context, recipe) {
            Ok(was_baked) => baked += usize::from(was_baked),
            Err(fault) => faults.push(format!("{seed}: {fault}\n  {command}")),
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(3 * baked >= 2 * seeds().count(), "only {baked} recipes were baked");
}

#[test]
fn the_smallest_maps_bake_as_all_sea_and_as_all_land() {
    let context = Context::new(0, true).unwrap();
    for (land_share, wrap_x) in [(0, false), (0, true), (1, false), (1, true)] {
        let text = format!("size = 8\nextent_km = 4\nland_share = {land_share}\nwrap_x = {wrap_x}");
        assert_eq!(try_recipe(&context, recipe::parse(text.as_bytes(), "").unwrap().recipe), Ok(true), "{text}");
    }
}
