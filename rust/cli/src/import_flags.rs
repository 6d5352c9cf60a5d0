//! The library's messages name recipe keys. Whoever typed `import` or `inspect` is shown the flags for them.

use landforge_store::Error;

/// A longer phrase comes before any that it begins with.
const FLAGS: [(&str, &str); 15] = [
    ("heightmap.low_m and heightmap.high_m", "--range-m LOW HIGH"),
    ("heightmap.cell_m, low_m and high_m", "--cell-m and --range-m"),
    ("heightmap.raw_width and heightmap.raw_height", "--raw-size WxH"),
    ("heightmap.repair = false", "--no-repair"),
    ("heightmap.repair_doubtful = true", "--repair-doubtful"),
    ("heightmap.height_unit = \"metres\"", "--height-unit metres"),
    ("heightmap.height_unit", "--height-unit"),
    ("heightmap.voids = \"sea\"", "--voids sea"),
    ("heightmap.encoding = ", "--encoding "),
    ("heightmap.encoding", "--encoding"),
    ("heightmap.cell_m", "--cell-m"),
    ("heightmap.channel", "--channel"),
    ("heightmap.crop_m", "--crop-m"),
    ("heightmap.out_cell_m", "--out-cell-m"),
    ("heightmap.sea_level_m", "--sea-level-m"),
];

pub fn in_text(text: &str) -> String {
    // The refusal of a flag's value begins with that flag already.
    FLAGS.iter().fold(text.into(), |text, (key, flag)| text.replace(&format!("{flag}: {key}"), key).replace(key, flag))
}

pub fn in_error(error: Error) -> Error {
    match error {
        Error::Invalid(text) => Error::Invalid(in_text(&text)),
        Error::Terrain(error) if error.is_invalid_input() => Error::Invalid(in_text(&error.to_string())),
        error => error,
    }
}
