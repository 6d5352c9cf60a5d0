//! `landforge import` and `landforge inspect`.

use std::fs;

use serde_json::{Value, json};

use crate::Desk;

/// A ridge of 90 x 60 samples from 1000 to 5450, with one spike.
fn ridge(desk: &Desk, name: &str) {
    let code = |i: u16| if i == 777 { 60_000 } else { 1000 + 100 * (i % 90).min(89 - i % 90) + (i / 90).min(50) };
    fs::write(desk.path(name), (0..90 * 60).flat_map(|i| code(i).to_le_bytes()).collect::<Vec<u8>>()).unwrap();
}

#[test]
fn inspect_prints_the_unrepaired_values() {
    let desk = Desk::new();
    ridge(&desk, "a.r16");
    assert!(desk.refusal("inspect a.r16 --json").contains("--raw-size"));
    let (printed, message) = desk.run("inspect a.r16 --json --raw-size 90x60");
    let report: Value = serde_json::from_str(&printed).unwrap();
    let values = ["width", "height", "cell_x_m", "nodata_count", "min", "max", "spike_count"].map(|key| &report[key]);
    assert_eq!(json!(values), json!([90, 60, null, 0, 1000.0, 60_000.0, 1]));
    assert!(message.contains("spikes"), "{message}");
}

#[test]
fn a_bake_s_own_heightmap_comes_back_as_it_was() {
    let desk = Desk::new();
    desk.run("bake --size 64 --out first");
    desk.run("import first/height.png --out second");
    let message = desk.refusal("import first/height.png --sea-level-m high");
    assert!(message.starts_with("error: --sea-level-m cannot be"), "{message}");
    let [first, second] = ["first", "second"].map(|folder| desk.json(&format!("{folder}/meta.json")));
    for key in ["width", "cell_m", "min_m", "max_m"] {
        assert!((first[key].as_f64().unwrap() - second[key].as_f64().unwrap()).abs() < 0.1, "{key}");
    }
}

#[test]
fn map_tiles_are_named_together_and_keep_their_places_in_the_folder() {
    let desk = Desk::new();
    for column in [8580, 8581] {
        fs::create_dir_all(desk.path(&format!("14/{column}"))).unwrap();
        let codes = (0..32 * 32u16).flat_map(|index| (column + index % 32 + index / 32).to_le_bytes());
        fs::write(desk.path(&format!("14/{column}/5738.r16")), codes.collect::<Vec<u8>>()).unwrap();
    }
    let flags = "--range-m -99 99 --crop-m 0 0 3150 1500 --out-cell-m 50 --sea-level-m none";
    desk.run(&format!("import 14/8580/5738.r16 14/8581/5738.r16 {flags} --out first"));
    let meta = desk.json("first/meta.json");
    assert_eq!(json!([meta["cell_m"], meta["has_sea"]]), json!([50.0, false]));
    fs::remove_dir_all(desk.path("14")).unwrap();
    desk.run("bake first/recipe.toml --out second");
    assert_eq!(desk.json("second/meta.json")["hash"], meta["hash"]);
}

#[test]
fn an_import_asks_for_what_it_lacks_and_its_folder_bakes_again_alone() {
    let desk = Desk::new();
    ridge(&desk, "côte.raw");
    fs::write(desk.path("côte.json"), r#"{"width": 90, "height": 60, "bbp": 16}"#).unwrap();
    assert!(desk.refusal("import côte.raw --cell-m 20").contains("--range-m"));
    assert!(desk.refusal("import côte.raw --cell-m 20 --range-m 9 -9").contains("--range-m"));
    assert!(desk.refusal("import côte.raw --cell-m 20 --range-m 0 9 --erode 2").contains("--erode"));

    let (_, message) = desk.run("import côte.raw --cell-m 20 --range-m 0 9 --preset canyon --size 8 --set extent_km=3");
    assert!(message.contains("A heightmap overrules extent_km."), "{message}");

    let (_, message) = desk.run("import côte.raw --cell-m 20 --range-m -50 6503.5 --size 127 --erode 0.5 --out first");
    assert!(message.contains("1 samples in spikes"), "{message}");
    let meta = desk.json("first/meta.json");
    assert_eq!((&meta["width"], &meta["height"]), (&json!(127), &json!(85)));
    assert!((meta["cell_m"].as_f64().unwrap() * 126.0 - 89.0 * 20.0).abs() < 1e-6);
    assert!((meta["max_m"].as_f64().unwrap() - 495.0).abs() < 15.0);

    ["côte.raw", "côte.json"].into_iter().for_each(|name| fs::remove_file(desk.path(name)).unwrap());
    desk.run("bake first/recipe.toml --out second");
    desk.run("bake second/recipe.toml --out second");
    assert_eq!(desk.json("second/meta.json")["hash"], meta["hash"]);
}
