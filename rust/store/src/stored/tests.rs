use std::sync::{Arc, LazyLock};

use glam::DVec2;
use landforge_grid::noise::Seed;
use landforge_runtime::query::SiteRule;
use landforge_runtime::scatter::ScatterRule;
use landforge_runtime::{Runtime, mesh};

use landforge_grid::{Grid, Job};
use landforge_model::atlas::Tunnel;
use landforge_model::cover::Mask;
use landforge_model::tectonics::Tectonics;
use landforge_model::water::{Basin, Mouth};
use landforge_model::{UID_LIMIT, World};
use serde_json::{Value, json};

use super::container::{Block, Chunk, FORMAT, HEADER_BYTES, header};
use super::*;
use crate::{Result, image, recipe};

fn baked(recipe: &str) -> World {
    let recipe = recipe::parse(recipe.as_bytes(), "test").unwrap().recipe;
    landforge_bake::bake(&Job::default(), &recipe, &Default::default(), &mut |_| ()).unwrap()
}

static SMALL: LazyLock<World> = LazyLock::new(|| baked("size = 64"));

fn written(world: &World, channels: Channels) -> Vec<u8> {
    to_bytes(&Job::default(), world, channels).unwrap()
}

fn read(bytes: &[u8]) -> Result<World> {
    from_bytes(&Job::default(), bytes)
}

fn refusal(bytes: &[u8]) -> String {
    read(bytes).map(|_| ()).unwrap_err().to_string()
}

/// Gives a changed file the right header.
fn seal(file: &mut [u8]) {
    let (start, body) = file.split_at_mut(HEADER_BYTES);
    start.copy_from_slice(&header(start[8].into(), body.len(), xxhash_rust::xxh3::xxh3_64(body)));
}

/// The file with its chunks changed, and a right checksum.
fn with_chunks(file: &[u8], change: impl FnOnce(&mut Vec<Chunk>)) -> Vec<u8> {
    let mut chunks = Chunk::all(&file[HEADER_BYTES..]).unwrap();
    change(&mut chunks);
    Framed::new(&Job::default(), chunks).unwrap().into_bytes(&Job::default()).unwrap()
}

/// A PNG is changed as it stands.
fn change_block(block: &mut Block, change: impl FnOnce(&mut Vec<u8>)) {
    if let Ok(mut raw) = block.unpack() {
        change(&mut raw);
        *block = Block::pack(&raw);
    } else {
        change(block.stream.to_mut());
    }
}

fn with_chunk(file: &[u8], name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    with_chunks(file, |chunks| {
        change_block(&mut chunks.iter_mut().find(|chunk| chunk.name == name).unwrap().block, change)
    })
}

fn with_record(file: &[u8], name: &str, change: impl FnOnce(&mut Value)) -> Vec<u8> {
    with_chunk(file, name, |raw| {
        let mut record: Value = rmp_serde::from_slice(raw).unwrap();
        change(&mut record);
        *raw = rmp_serde::to_vec(&record).unwrap();
    })
}

const FIRST_RELEASE: &[u8] = include_bytes!("../../../../tests/frozen/world.lfw");

#[test]
fn a_world_of_format_1_keeps_its_hash_and_its_economy_when_it_is_stored_again() {
    let old = read(FIRST_RELEASE).unwrap();
    let file = written(&old, Channels::ALL);
    assert_eq!((FIRST_RELEASE[8], u32::from(file[8])), (1, FORMAT));
    let world = read(&file).unwrap();
    assert!(world == old);
    assert_eq!((world.hash, world.recipe.generator), (0xbc39_6806_4283_552b, 1));
    assert!(world.water.rivers.iter().map(|river| river.uid).eq(1..=12));
    let saved = include_bytes!("../../../../tests/frozen/economy.bin");
    let economy = crate::economy::from_bytes(&world, saved).unwrap();
    assert_eq!(economy.towns().map(|town| town.people).sum::<u32>(), 8099);
    assert!(crate::economy::to_bytes(&world, &economy) == saved);
}

#[test]
fn a_world_can_be_repainted_without_the_masks_that_no_rule_reads() {
    let repainted = |world: &World, layers: &str| {
        let recipe = recipe::set(&world.recipe, "layers", layers).unwrap();
        landforge_bake::repaint(&Job::default(), world, &recipe, &mut |_| ())
    };
    let mut world = read(FIRST_RELEASE).unwrap();
    world.masks.retain(|mask| mask.name != "flow");
    let painted = repainted(&world, "[{name = 'Low'}, {name = 'Wet', wetness = [0.5, 1]}]").unwrap();
    assert!(painted.heights == world.heights && painted.layers.len() == 2 && painted.hash != world.hash);
    let error = repainted(&world, "[{name = 'Low'}, {name = 'Wet', flow = [0.5, 1]}]").unwrap_err();
    assert!(error.to_string().contains("without its flow mask"), "{error}");
}

#[test]
fn what_a_later_version_adds_is_skipped_unless_it_is_required() {
    let file = written(&SMALL, Channels::ALL);
    let with_caves = |required: bool| {
        let caves = Chunk { name: "caves".into(), version: 7, required, block: Block::pack(b"deep") };
        with_chunks(&file, |chunks| chunks.insert(2, caves))
    };
    assert!(read(&with_caves(false)).unwrap() == *SMALL);
    assert!(refusal(&with_caves(true)).ends_with("update this one: it needs a chunk called caves"));
    assert!(refusal(&with_chunks(&file, |chunks| chunks[2].version += 1)).contains("its water chunk has version 2"));
    let with_field = with_record(&file, "water", |water| water["rivers"][0]["fish"] = json!([{"trout": 3}]));
    assert!(read(&with_field).unwrap() == *SMALL);
}

#[test]
fn wrong_contents_are_refused_with_the_cause() {
    let file = written(&SMALL, Channels::ALL);
    let with_river = |key: &str, value: Value| with_record(&file, "water", |water| water["rivers"][0][key] = value);
    let deep = (0..100).fold(Value::Null, |inner, _| json!([inner]));
    assert!(refusal(&with_river("from", 9999.into())).contains("its rivers"));
    assert!(refusal(&with_river("uid", UID_LIMIT.into())).contains("its rivers"));
    assert!(refusal(&with_river("deep", deep)).contains("its water chunk cannot be read"));
    assert!(refusal(&with_chunks(&file, |chunks| drop(chunks.remove(2)))).contains("it has no water chunk"));
    assert!(refusal(&with_chunks(&file, |chunks| chunks.push(chunks[2].clone()))).contains("more than one water"));
    let mut world = SMALL.clone();
    world.atlas.as_mut().unwrap().roads[0].tunnels.push(Tunnel { first: 0, last: u32::MAX });
    assert!(refusal(&written(&world, Channels::ALL)).contains("its roads"));
}

#[test]
fn a_wrapping_world_of_several_bands_comes_back_whole() {
    let mut world = baked("size = \"127x190\"\nwrap_x = true");
    world.warnings.push(landforge_model::Warning::Reading("Höhe \"zu\" groß\n".into()));
    // No predictor helps on noise, and every residual occurs.
    let noise = |x: usize, y: usize| (Seed::new(1).at(x as i32, y as i32) * 65536.0) as u16;
    world.heights.codes = Grid::from_fn(&Job::default(), world.heights.codes.shape(), noise).unwrap();
    let values = world.heights.codes.map(&Job::default(), |code| code as u8).unwrap();
    world.origin_m = [1200.5, 7e5];
    world.water.basins.push(Basin { outline_m: vec![DVec2::X, DVec2::Y, DVec2::ONE] });
    let branch = &mut world.water.rivers[1];
    branch.uid = UID_LIMIT - 1;
    branch.from = Some(0);
    branch.mouth = Mouth::Sink;
    world.atlas.as_mut().unwrap().roads[0].tunnels.push(Tunnel { first: 0, last: 1 });
    world.masks.push(Mask { name: "noise".into(), values: values.into() });
    assert!(read(&written(&world, Channels::ALL)).unwrap() == world);
}

#[test]
fn only_the_chosen_channels_are_kept() {
    let bare = World { layers: vec![], masks: vec![], atlas: None, tectonics: Tectonics::default(), ..SMALL.clone() };
    assert!(read(&written(&SMALL, Channels::NONE)).unwrap() == bare);
    let some = World { layers: SMALL.layers.clone(), tectonics: SMALL.tectonics.clone(), ..bare };
    assert!(read(&written(&SMALL, Channels::LAYERS | Channels::PLATES)).unwrap() == some);
    assert_eq!(Channels::from_bits(16), None);
}

#[test]
fn other_newer_short_and_changed_files_are_refused_with_the_cause() {
    let file = written(&SMALL, Channels::LAYERS);
    assert!(refusal(b"\x89PNG").contains("not a Landforge world"));
    assert!(refusal(b"LFWORLD\0\x03\0\0\0anything").contains("format 3"));
    assert!(refusal(&file[..900]).contains(&format!("it has 900 bytes, and should have {}", file.len())));
    for at in (0..HEADER_BYTES).chain((HEADER_BYTES..file.len()).step_by(file.len() / 200)) {
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(read(&changed).is_err() && read(&file[..at]).is_err(), "byte {at}");
    }
}

#[test]
fn sizes_that_the_file_cannot_fill_are_refused_before_they_are_allocated() {
    let file = written(&SMALL, Channels::LAYERS);
    let claiming =
        |key: &str, value: Value| refusal(&with_record(&file, "map", |map| *map.pointer_mut(key).unwrap() = value));
    assert!(claiming("/layout/components", [64, 64].into()).contains("its grids do not have"));
    assert!(claiming("/layout/components", [u32::MAX, 1].into()).contains("its size"));
    assert!(claiming("/layers/0/name", "../Grass".into()).contains("its layers"));
    let mut inflated = file.clone();
    inflated[HEADER_BYTES + "..about....".len()..][..4].copy_from_slice(&(200_u32 << 20).to_le_bytes());
    seal(&mut inflated);
    assert!(refusal(&inflated).contains("claim more"));
}

#[test]
fn a_grid_that_is_another_kind_of_picture_is_refused() {
    let job = Job::default();
    let file = written(&SMALL, Channels::NONE);
    let holding = |png: Vec<u8>| with_chunk(&file, "biomes", |stream| *stream = png);
    let biomes = image::png(&job, &SMALL.biomes).unwrap();
    assert!(holding(biomes.clone()) == file);
    assert!(refusal(&holding(biomes[..biomes.len() / 2].to_vec())).contains("damaged"));
    let others = [
        image::png(&job, &SMALL.heights.codes),
        image::png_of_part(&job, &SMALL.biomes, 0..63, 0..64),
        image::png_of_part(&job, &SMALL.biomes, 0..64, 0..63),
        image::palette_png(&job, &SMALL.biomes, &[[0; 4]; 256]),
    ];
    for png in others {
        assert!(refusal(&holding(png.unwrap())).contains("a grid is not 64 x 64 plain bytes"));
    }
}

fn mutate(bytes: &mut Vec<u8>, seed: Seed) {
    for seed in (0..=seed.bits() % 3).map(|n| seed.nth(n)) {
        let [kind, at, value] = [0, 1, 2].map(|n| seed.nth(n).bits() as usize);
        // Counts and tags stand near the start of a record.
        let at = at % if kind % 3 == 0 { bytes.len().min(24) } else { bytes.len() }.max(1);
        match (kind % 7, bytes.get_mut(at)) {
            (0 | 1, Some(byte)) => *byte ^= 1 << (value % 8),
            (2, Some(byte)) => *byte = [0, 0x7f, 0x80, 0xff, b'9', b'-'][value % 6],
            (3, Some(_)) => bytes[at..].iter_mut().take(value % 9).for_each(|byte| *byte = 0xff),
            (4, Some(_)) => drop(bytes.remove(at)),
            (5, _) => bytes.truncate(at),
            _ => bytes.insert(at, value as u8),
        }
    }
}

fn use_everything(world: World) {
    let runtime = Runtime::new(Arc::new(world));
    let World { heights, layers, water, .. } = &**runtime.world();
    let middle = heights.codes.shape().extent_m() / 2.0;
    assert!(runtime.ground(middle).height_m.is_finite());
    runtime.nearest_river(middle);
    runtime.cast_ray(middle.extend(1e4), DVec2::ZERO.extend(-1e4)).unwrap();
    runtime.find_sites(&Job::default(), &SiteRule::default()).unwrap();
    runtime.scatter(&ScatterRule::default(), None, [middle, middle + 50.0]).unwrap();
    mesh::surface(heights, layers, mesh::Chunk { x: 0, y: 0, cells: 16 }, 1).unwrap();
    water.rivers.iter().for_each(|river| drop(mesh::river(heights, river)));
    water.lakes.iter().for_each(|lake| drop(mesh::lake(heights, lake)));
}

/// A file of format 1 with one block changed, and a right checksum.
fn with_first_release_block(index: usize, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut rest = &FIRST_RELEASE[HEADER_BYTES..];
    (0..index).for_each(|_| drop(Block::take(&mut rest).unwrap()));
    let before = &FIRST_RELEASE[..FIRST_RELEASE.len() - rest.len()];
    let mut block = Block::take(&mut rest).unwrap();
    change_block(&mut block, change);
    let lengths = [block.raw_len, block.stream.len()].map(|len| (len as u32).to_le_bytes());
    let mut file = [before, lengths.as_flattened(), &block.stream, rest].concat();
    seal(&mut file);
    file
}

/// Mutations get a right checksum, so that they reach the parsers. `LANDFORGE_FUZZ_ROUNDS` makes it run longer.
#[test]
fn mutated_files_are_refused_or_usable() {
    const NAMES: [&str; 9] = ["about", "map", "water", "rain", "plates", "atlas", "heights", "biomes", "layer"];
    /// The records, the heights and the biomes.
    const FORMAT_1_BLOCKS: usize = 7;
    let rounds = std::env::var("LANDFORGE_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let file = written(&read(FIRST_RELEASE).unwrap(), Channels::LAYERS | Channels::PLATES | Channels::ATLAS);
    let mut accepted = 0;
    for round in 0..rounds {
        let seed = Seed::new(round);
        let target = round as usize % (NAMES.len() + 2);
        let mutated = if let Some(name) = NAMES.get(target) {
            with_chunk(&file, name, |raw| mutate(raw, seed))
        } else if target == NAMES.len() {
            with_first_release_block(round as usize % FORMAT_1_BLOCKS, |raw| mutate(raw, seed))
        } else {
            let mut body = file[HEADER_BYTES..].to_vec();
            mutate(&mut body, seed);
            let mut whole = [&file[..HEADER_BYTES], &body].concat();
            seal(&mut whole);
            whole
        };
        let outcome = std::panic::catch_unwind(|| read(&mutated).map(use_everything).is_ok());
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("round {round} panicked")));
    }
    assert!((rounds / 50..rounds / 2).contains(&accepted), "{accepted} of {rounds} were accepted");
}
