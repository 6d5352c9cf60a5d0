//! A designer changes one thing and keeps the rest.

mod waters;

use std::sync::{Arc, OnceLock};

use glam::DVec2;
use landforge_bake::Stage;
use landforge_bake::context::{Context, Worker};
use landforge_grid::{Error, Grid, Shape};
use landforge_model::inputs::Inputs;
use landforge_model::{Fault, World};

const WORLD: &str = "preset = 'alpine'\nextent_km = 3\nextent_y_km = 3\n";

#[derive(Debug)]
struct Failure(String);

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self(format!("{fault:?}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

/// With the stages that ran.
fn bake_on(context: &Context, toml: &str, inputs: Inputs) -> Result<(Arc<World>, Vec<Stage>), Failure> {
    let recipe = landforge_store::recipe::parse(toml.as_bytes(), "test").unwrap().recipe;
    let task = context.start(move |worker: &mut Worker| Ok::<_, Failure>(worker.bake(&recipe, &inputs, 0, &[])?))?;
    task.wait_for(std::time::Duration::MAX);
    let stages = task.timings().into_iter().map(|(stage, _)| stage).collect();
    Ok((task.join()?, stages))
}

/// All tests share the plan of one world.
fn shared() -> &'static Context {
    static CONTEXT: OnceLock<Context> = OnceLock::new();
    CONTEXT.get_or_init(|| Context::new(2, true).unwrap())
}

fn whole(more: &str) -> Arc<World> {
    bake_on(shared(), &format!("{WORLD}size = 253\n{more}"), Inputs::default()).unwrap().0
}

/// For what all maps of a world share.
fn tiny(more: &str) -> Arc<World> {
    bake_on(shared(), &format!("{WORLD}size = 8\ncell_m = 12\nwindow_m = [0, 0]\n{more}"), Inputs::default()).unwrap().0
}

/// With no changes.
fn plain() -> Arc<World> {
    static WORLD: OnceLock<Arc<World>> = OnceLock::new();
    WORLD.get_or_init(|| whole("")).clone()
}

fn height_m(world: &World, at_m: DVec2) -> f32 {
    world.heights.scale.to_m(world.heights.codes.sample(at_m))
}

fn place_m(world: &World, cell: usize) -> DVec2 {
    let shape = world.biomes.shape();
    shape.position_m(cell % shape.width, cell / shape.width)
}

/// A low place that is far from water and from the edge.
fn open_ground_m(world: &World) -> DVec2 {
    let wet_m = world.water.rivers.iter().flat_map(|river| &river.points).map(|point| point.at_m);
    let wet_m: Vec<DVec2> = wet_m.chain(world.water.lakes.iter().flat_map(|lake| lake.outline_m.clone())).collect();
    let places_m = (0..400).map(|k| DVec2::new(f64::from(k % 20), f64::from(k / 20)) * 100.0 + 550.0);
    let open_m = places_m.filter(|&at_m| wet_m.iter().all(|wet_m| wet_m.distance(at_m) > 200.0));
    open_m.min_by(|&a, &b| height_m(world, a).total_cmp(&height_m(world, b))).unwrap()
}

fn edit(kind: &str, at_m: DVec2, more: &str) -> String {
    format!("[[edits]]\nkind = '{kind}'\npoints_m = [{at_m}]\nradius_m = 80\n{more}\n")
}

#[test]
fn each_edit_does_what_it_says_and_nothing_far_off() {
    let before = plain();
    let at_m = open_ground_m(&before);
    let ground_m = height_m(&before, at_m);
    let level = format!("height_m = {}", ground_m.round());
    for (kind, more, expected_m, slack_m) in [
        ("raise", "height_m = 20", ground_m + 20.0, 3.0),
        ("lower", "height_m = 6", ground_m - 6.0, 1.5),
        ("level", &level, ground_m.round(), 0.02),
        ("smooth", "", ground_m, 6.0),
        ("paint", "layer = 'Sand'", ground_m, 0.0),
    ] {
        let after = whole(&edit(kind, at_m, more));
        assert!((height_m(&after, at_m) - expected_m).abs() <= slack_m, "{kind}: {}", height_m(&after, at_m));
        assert_eq!((after.heights.scale, &after.atlas), (before.heights.scale, &before.atlas), "{kind}");
        let differs = |cell: &usize| {
            after.heights.codes[*cell] != before.heights.codes[*cell]
                || after.layers.iter().zip(&before.layers).any(|(new, old)| new.weights[*cell] != old.weights[*cell])
        };
        let gaps_m: Vec<f64> =
            (0..253 * 253).filter(differs).map(|cell| place_m(&after, cell).distance(at_m)).collect();
        assert!(gaps_m.len() > 20 && gaps_m.iter().all(|&gap_m| gap_m < 320.0), "{kind}");
        assert!(
            (0..253 * 253)
                .all(|cell| after.layers.iter().map(|layer| u32::from(layer.weights[cell])).sum::<u32>() == 255)
        );
    }
}

#[test]
fn a_river_flows_on_through_a_hill_and_over_a_hollow() {
    let before = plain();
    let river = before.water.rivers.iter().max_by_key(|river| river.points.len()).unwrap();
    let at_m = river.points[river.points.len() / 2].at_m;
    for kind in ["raise", "lower"] {
        let after = whole(&edit(kind, at_m, "height_m = 12"));
        assert!(after.heights.codes != before.heights.codes);
        assert!(
            river.points.iter().all(|point| (height_m(&after, point.at_m) - height_m(&before, point.at_m)).abs() < 0.1),
            "{kind}"
        );
    }
}

#[test]
fn the_scale_grows_for_a_hill_that_does_not_fit() {
    let before = plain();
    let at_m = open_ground_m(&before);
    let after = tiny(&edit("level", at_m, "height_m = 3000"));
    assert!(after.heights.scale.to_m(u16::MAX.into()) >= 3000.0 && after.heights.scale != before.heights.scale);
}

#[test]
fn two_windows_agree_under_edits_a_site_a_lake_and_every_mask() {
    let at_m = open_ground_m(&plain());
    let kinds = [
        ("raise", "height_m = 30"),
        ("smooth", ""),
        ("level", ""),
        ("lower", "height_m = 5"),
        ("paint", "layer = 'B'"),
    ];
    let edits: String =
        (0..).zip(kinds).map(|(k, (kind, more))| edit(kind, at_m + 25.0 * f64::from(k), more)).collect();
    let site = format!("[[sketch.sites]]\npoints_m = [{at_m}]\nradius_m = 40\nsettlement = 'village'\n");
    let lake = format!("[[sketch.lakes]]\npoints_m = [{}]\nradius_m = 30\n", at_m + DVec2::new(110.0, 20.0));
    let rules = "[[layers]]\nname = 'A'\n[[layers]]\nname = 'B'\nnorthness = [0, 1]\neastness = [-1, 0.5]\n\
        river_distance_m = [9, 255]\nlake_distance_m = [9, 255]\nroad_distance_m = [9, 255]\nsite_distance_m = [0, 90]\n";
    let window = |corner_m: DVec2| {
        let toml = format!("{WORLD}size = 127\ncell_m = 2\nwindow_m = {corner_m}\n{rules}{site}{lake}{edits}");
        bake_on(shared(), &toml, Inputs::default()).unwrap().0
    };
    let [west, east] = [window(at_m - 100.0), window(at_m - 20.0)];
    let shared = || (0..87).flat_map(|y| (0..87).map(move |x| ((x + 40, y + 40), (x, y))));
    assert!(shared().all(|(one, other)| west.heights.codes[one] == east.heights.codes[other]));
    for (own, twin) in west.masks.iter().zip(&east.masks) {
        assert!(
            shared().all(|(one, other)| own.values.row(one.1)[one.0] == twin.values.row(other.1)[other.0]),
            "{}",
            own.name
        );
    }
    assert!(shared().all(|(one, other)| west.layers[1].weights[one] == east.layers[1].weights[other]));
    let mask = |name: &str| west.masks.iter().find(|mask| mask.name == name).unwrap().values.plain().unwrap();
    assert_eq!([mask("site")[(50, 50)], mask("site")[(50, 100)], mask("site_distance")[(50, 100)]], [255, 0, 60]);
}

#[test]
fn local_changes_erode_nothing_again() {
    let context = Context::new(2, true).unwrap();
    let stages =
        |more: &str| bake_on(&context, &format!("extent_km = 1\nsize = 64\n{more}"), Inputs::default()).unwrap().1;
    let site = "[[sketch.sites]]\npoints_m = [[500, 500]]\nradius_m = 30\n";
    assert!(stages("").contains(&Stage::Erosion));
    assert_eq!(stages(&site.replace("sites", "lakes")), [Stage::Names, Stage::Detail, Stage::Layers]);
    assert_eq!(stages(site), [Stage::Names, Stage::Detail, Stage::Layers]);
    assert_eq!(stages(&format!("{site}{}", edit("smooth", DVec2::splat(400.0), ""))), [Stage::Detail, Stage::Layers]);
}

#[test]
fn rules_read_the_way_a_slope_faces_and_the_designers_own_mask() {
    let mut inputs = Inputs::default();
    let shades = Grid::from_vec(Shape { width: 4, height: 1, cell_m: 1.0, wrap_x: false }, vec![0.0, 0.0, 1.0, 1.0]);
    inputs.painted.masks.push(("own_0".into(), shades.unwrap()));
    let rules = "[[layers]]\nname = 'A'\n[[layers]]\nname = 'B'\nmask = 'east.png'\nnorthness = [0.6, 1]";
    let world = bake_on(shared(), &format!("{WORLD}size = 253\n{rules}"), inputs).unwrap().0;
    let painted = (0..253 * 253).filter(|&cell| world.layers[1].weights[cell] > 128);
    let painted_m: Vec<DVec2> = painted.map(|cell| place_m(&world, cell)).collect();
    let falls_north =
        |at_m: &&DVec2| height_m(&world, **at_m - 30.0 * DVec2::Y) < height_m(&world, **at_m + 30.0 * DVec2::Y);
    assert!(painted_m.len() > 1000 && painted_m.iter().all(|at_m| at_m.x > 1400.0));
    assert!(painted_m.iter().filter(falls_north).count() * 100 > painted_m.len() * 95);
}

#[test]
fn an_edit_that_cannot_be_made_is_refused_by_name() {
    for (toml, words) in [
        (edit("raise", DVec2::splat(500.0), ""), "edits.0 needs a height_m"),
        (edit("paint", DVec2::splat(500.0), "layer = 'Moss'"), "the layers are Dirt, Field"),
        (edit("smooth", DVec2::splat(5e5), ""), "edits.0 lies off the map"),
    ] {
        let Failure(message) = bake_on(shared(), &format!("{WORLD}{toml}"), Inputs::default()).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_pinned_range_that_is_far_too_wide_is_reported() {
    let sentences = |high_m: u32| tiny(&format!("[unreal]\nlow_m = -100\nhigh_m = {high_m}")).warning_sentences();
    let is_about_range = |sentence: &String| sentence.contains("of the range from unreal.low_m");
    assert!(sentences(12_000).iter().any(is_about_range) && !sentences(1000).iter().any(is_about_range));
}
