use std::fs::{self, File};
use std::io::BufReader;

use crate::Desk;

/// The rows of a grey PNG of this many bits.
fn rows(desk: &Desk, name: &str, bits: u8) -> Vec<Vec<u16>> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(desk.path(name)).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.color_type, frame.bit_depth as u8), (png::ColorType::Grayscale, bits));
    let sample = |bytes: &[u8]| bytes.iter().fold(0, |value, &byte| value << 8 | u16::from(byte));
    bytes.chunks(frame.line_size).map(|row| row.chunks(usize::from(bits / 8)).map(sample).collect()).collect()
}

fn part(rows: &[Vec<u16>], (left, top): (usize, usize), (width, height): (usize, usize)) -> Vec<Vec<u16>> {
    rows[top..top + height].iter().map(|row| row[left..left + width].to_vec()).collect()
}

#[test]
fn a_bake_writes_what_its_meta_and_its_summary_say() {
    let desk = Desk::new();
    let (summary, messages) = desk.run("bake --size 254x127 --extent-km 6.3 --tiles 1 --r16 --timings");
    assert!(messages.contains("the size is 253x127") && messages.contains("erosion "), "{messages}");

    let meta = desk.json("out/meta.json");
    assert_eq!((meta["width"].as_u64(), meta["cell_m"].as_f64()), (Some(253), Some(25.0)));
    let mut listed: Vec<_> = meta["files"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    for name in ["preview.png", "view.png", "plates.json", "water.json", "recipe.toml", "world.lfw"] {
        assert!(listed.contains(&name), "{name}");
    }
    listed.push("meta.json");
    assert!(listed.iter().all(|name| desk.path("out").join(name).is_file()));
    assert_eq!(desk.files().keys().filter(|path| path.is_file()).count(), listed.len());

    let codes = rows(&desk, "out/height.png", 16).concat();
    let [location, scale] = ["location_cm", "scale"].map(|key| meta["unreal"][key][2].as_f64().unwrap());
    let shown_m = |code: Option<&u16>| (location + (f64::from(*code.unwrap()) - 32768.0) * scale / 128.0) / 100.0;
    assert_eq!(shown_m(codes.iter().min()), meta["min_m"]);
    assert_eq!(shown_m(codes.iter().max()), meta["max_m"]);
    for line in [format!("0, 0, {location}\n"), format!("2500, 2500, {scale}\n"), "2 x 1\n".into()] {
        assert!(summary.contains(&line), "{line} is not in {summary}");
    }

    let raw: Vec<u8> = codes.iter().flat_map(|code| code.to_le_bytes()).collect();
    assert_eq!(fs::read(desk.path("out/height.r16")).unwrap(), raw);
    assert_eq!(desk.json("out/height.json"), serde_json::json!({"width": 253, "height": 127, "bbp": 16}));

    let layers = meta["layers"].as_array().unwrap().iter();
    let weights: Vec<_> =
        layers.map(|l| rows(&desk, &format!("out/{}", l["file"].as_str().unwrap()), 8).concat()).collect();
    assert!((0..codes.len()).all(|i| weights.iter().map(|layer| layer[i]).sum::<u16>() == 255));
}

#[test]
fn tiles_share_their_edges_or_abut_and_the_saved_recipe_bakes_the_same_world() {
    let desk = Desk::new();
    desk.run("bake --size 121x61 --seed 5 --tiles 2 --threads 1 --out first");
    desk.run("bake first/recipe.toml --tiles 2 --abut --threads 7 --out second");
    let meta = desk.json("first/meta.json");
    assert_eq!(meta["hash"], desk.json("second/meta.json")["hash"]);

    let layer = meta["layers"][0]["name"].as_str().unwrap();
    for (whole, stem, bits) in [("height".to_owned(), "height", 16), (format!("layers/{layer}"), layer, 8)] {
        let whole = rows(&desk, &format!("first/{whole}.png"), bits);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let tile = |folder: &str| rows(&desk, &format!("{folder}/tiles/{stem}_x{x}_y{y}.png"), bits);
            assert_eq!(tile("first"), part(&whole, (60 * x, 30 * y), (61, 31)));
            assert_eq!(tile("second"), part(&whole, (60 * x, 30 * y), (60, 30)));
        }
    }

    desk.run("bake first/recipe.toml --seed 6 --out first");
    assert_ne!(meta["hash"], desk.json("first/meta.json")["hash"]);
    assert!(!desk.path("first/tiles").exists());
}

#[test]
fn faults_in_the_input_are_named_and_nothing_is_written() {
    let desk = Desk::new();
    fs::write(desk.path("bad.toml"), "seed = 1\nextent_kms = 3\n").unwrap();
    fs::write(desk.path("height.png"), "mine").unwrap();
    let clashing = "[[layers]]\n[[layers]]\nname = 'a b'\n[unreal]\nlow_m = 5\nhigh_m = 1\n[[sketch.lakes]]\n";
    fs::write(desk.path("clash.toml"), clashing).unwrap();
    for (arguments, expected) in [
        ("bake bad.toml", "bad.toml, line 2: there is no key extent_kms. The nearest is extent_km (a number from"),
        ("bake clash.toml", "clash.toml, line 6: unreal.high_m (1) must be above"),
        ("bake clash.toml --set unreal.high_m=2", "error: unreal.high_m (2) must be above"),
        ("bake clash.toml --set unreal.high_m=9", "clash.toml, line 2: layers.1 (\"a b\")"),
        ("bake clash.toml --set unreal.high_m=9 --set layers.1.name=a", "line 7: sketch.lakes.0 has no area"),
        ("bake --set preset=alpine", "start from that preset"),
        ("bake missing.toml", "cannot read missing.toml"),
        ("bake --preset iland", "Did you mean \"island\"?"),
        ("bake --seed -1", "--seed: seed cannot be -1"),
        ("bake --size 20000", "from 2 to 16321"),
        ("bake --extent-km 0", "--extent-km: extent_km cannot be 0"),
        ("bake --set seed", "KEY=VALUE"),
        ("bake --size 1009 --tiles 3", "these do: 1, 2, 4, 8"),
        ("bake --tiles 0", "these do"),
        ("bake --set sketch.land=none.png", "cannot read none.png"),
        ("bake --size 8 --set unreal.high_m=1", "pin the landscape to 0.0 to 1.0 m"),
        ("bake --out .", "height.png is in the way"),
        ("bake --out height.png", "must be a folder"),
    ] {
        let message = desk.refusal(arguments);
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}

#[test]
fn repainting_gives_a_full_bakes_hash_and_keeps_the_tiles() {
    let desk = Desk::new();
    fs::write(desk.path("paint.toml"), "[[layers]]\nname = \"Mud\"\n[[layers]]\nname = \"Cliff\"\nslope_deg = [9, 90]")
        .unwrap();
    desk.run("bake --size 29 --seed 3 --tiles 2");
    desk.run("repaint out paint.toml");
    desk.run("bake paint.toml --size 29 --seed 3 --tiles 2 --out baked");
    assert_eq!(desk.json("out/meta.json"), desk.json("baked/meta.json"));
    desk.run("repaint out --set climate.summit_temperature_c=-20");
    desk.run("bake paint.toml --size 29 --seed 3 --tiles 2 --set climate.summit_temperature_c=-20 --out cold");
    assert_eq!(desk.json("out/meta.json"), desk.json("cold/meta.json"));
    assert!(desk.refusal("repaint out --set seed=4").contains("repainting keeps the land"));
    assert!(desk.refusal("repaint nowhere").contains("nowhere"));
}

#[test]
fn repainting_keeps_the_table_that_a_file_or_a_preset_leaves_out() {
    let desk = Desk::new();
    for (name, text) in
        [("paint", "[[layers]]\nname = 'Mud'"), ("words", "names.style = 'italian'"), ("neither", "seed = 2")]
    {
        fs::write(desk.path(&format!("{name}.toml")), text).unwrap();
    }
    let holds = |parts: [&str; 2]| {
        let saved = fs::read_to_string(desk.path("out/recipe.toml")).unwrap();
        parts.iter().all(|part| saved.contains(part))
    };
    desk.run("bake --size 29 --set names.style=nordic");
    desk.run("repaint out paint.toml");
    assert!(holds(["Mud", "nordic"]));
    desk.run("repaint out words.toml");
    assert!(holds(["Mud", "italian"]));
    desk.run("repaint out --preset alpine");
    assert!(holds(["Snow", "italian"]));
    assert!(desk.refusal("repaint out neither.toml").contains("neither.toml gives no layers"));
}

#[test]
fn another_generator_and_a_crowded_component_each_get_a_warning() {
    let desk = Desk::new();
    let rules =
        |count: u32| String::from_iter((0..count).map(|i| format!("[[layers]]\nname = 'L{i}'\nopacity = 0.2\n")));
    fs::write(desk.path("eight.toml"), rules(8)).unwrap();
    fs::write(desk.path("nine.toml"), format!("generator = 7\n{}", rules(9))).unwrap();
    let (_, messages) = desk.run("bake eight.toml --size 64x8");
    assert!(!messages.contains("generator") && !messages.contains("paint layers"), "{messages}");
    let (_, messages) = desk.run("bake nine.toml --size 64x8");
    assert!(
        messages.contains("made for generator 7") && messages.contains("more than 8 paint layers (up to 9)"),
        "{messages}"
    );
    assert!(!desk.run("bake out/recipe.toml").1.contains("generator"));
}

#[test]
fn settlements_that_find_no_room_get_a_warning() {
    let bake = |count: u32| Desk::new().run(&format!("bake --size 64 --set atlas.settlements={count}")).1;
    assert!(bake(500).contains(" settlements, not 500; raise extent_km"));
    assert!(!bake(3).contains("settlements"));
}

#[test]
fn an_empty_recipe_gets_a_warning() {
    let desk = Desk::new();
    for (text, is_empty) in [("", true), ("seed = 1", false)] {
        fs::write(desk.path("r.toml"), text).unwrap();
        assert_eq!(desk.run("bake r.toml --size 8").1.contains("r.toml is empty"), is_empty);
    }
}
