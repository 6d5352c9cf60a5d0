use std::sync::{Arc, LazyLock};

use glam::DVec2;
use landforge_grid::noise::Seed;
use landforge_runtime::query::SiteRule;
use landforge_runtime::scatter::ScatterRule;
use landforge_runtime::{Runtime, mesh};

use super::container::{HEADER_BYTES, Packed, header, pack_record};
use super::*;
use crate::image;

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
    start.copy_from_slice(&header(body.len(), xxhash_rust::xxh3::xxh3_64(body)));
}

/// The file with one block's contents changed, and a right checksum. A PNG is changed as it stands.
fn with_block(file: &[u8], index: usize, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let blocks = container::open(file).unwrap();
    let copy = |block: &Block| Packed { raw_len: block.raw_len, stream: block.stream.to_vec() };
    let mut packed: Vec<Packed> = blocks.iter().map(copy).collect();
    if let Ok(mut raw) = blocks[index].unpack() {
        change(&mut raw);
        packed[index] = pack_record(&raw);
    } else {
        change(&mut packed[index].stream);
    }
    Framed::new(&Job::default(), packed).unwrap().into_bytes(&Job::default()).unwrap()
}

#[test]
fn a_wrapping_world_of_several_bands_comes_back_whole() {
    let mut world = baked("size = \"127x190\"\nwrap_x = true");
    world.warnings.push(landforge_model::Warning::Reading("Höhe \"zu\" groß\n".into()));
    // No predictor helps on noise, and every residual occurs.
    let noise = |x: usize, y: usize| (Seed::new(1).at(x as i32, y as i32) * 65536.0) as u16;
    world.heights.codes = Grid::from_fn(&Job::default(), world.heights.codes.shape(), noise).unwrap();
    let values = world.heights.codes.map(&Job::default(), |code| code as u8).unwrap();
    world.masks.push(Mask { name: "noise".into(), values });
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
    assert!(refusal(b"LFWORLD\0\x02\0\0\0anything").contains("format 2"));
    assert!(refusal(&file[..900]).contains(&format!("it has 900 bytes, and should have {}", file.len())));
    for at in (0..HEADER_BYTES).chain((HEADER_BYTES..file.len()).step_by(61)) {
        let mut changed = file.clone();
        changed[at] ^= 1;
        assert!(read(&changed).is_err() && read(&file[..at]).is_err(), "byte {at}");
    }
}

#[test]
fn sizes_that_the_file_cannot_fill_are_refused_before_they_are_allocated() {
    let file = written(&SMALL, Channels::LAYERS);
    let claiming = |key: &str, value: serde_json::Value| {
        refusal(&with_block(&file, 0, |raw| {
            let mut manifest: serde_json::Value = serde_json::from_slice(raw).unwrap();
            *manifest.pointer_mut(key).unwrap() = value;
            *raw = manifest.to_string().into();
        }))
    };
    assert!(claiming("/layout/components", [64, 64].into()).contains("its grids do not have"));
    assert!(claiming("/layout/components", [u32::MAX, 1].into()).contains("its size"));
    assert!(claiming("/layers/0/0", "../Grass".into()).contains("its layers"));
    let mut inflated = file.clone();
    inflated[HEADER_BYTES..][..4].copy_from_slice(&(200_u32 << 20).to_le_bytes());
    seal(&mut inflated);
    assert!(refusal(&inflated).contains("claim more"));
}

#[test]
fn a_grid_that_is_another_kind_of_picture_is_refused() {
    let (job, file) = (Job::default(), written(&SMALL, Channels::NONE));
    let holding = |png: Vec<u8>| with_block(&file, RECORDS + 1, |stream| *stream = png);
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

/// Mutations get a right checksum, so that they reach the parsers. `LANDFORGE_FUZZ_ROUNDS` makes it run longer.
#[test]
fn mutated_files_are_refused_or_usable() {
    let rounds = std::env::var("LANDFORGE_FUZZ_ROUNDS").map_or(300, |rounds| rounds.parse().unwrap());
    let file = written(&SMALL, Channels::LAYERS | Channels::PLATES | Channels::ATLAS);
    let mut accepted = 0;
    for round in 0..rounds {
        let (seed, block) = (Seed::new(round), round as usize % (RECORDS + 3));
        let mutated = if block < RECORDS + 2 {
            with_block(&file, block, |raw| mutate(raw, seed))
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
