//! Units by their names and by their EPSG codes.

pub const FOOT_M: f64 = 0.3048;
pub const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;

/// The vertical systems whose axis points down, from the EPSG Geodetic Parameter Dataset v11.022 (IOGP).
const DEPTHS_IN_METRES: [u16; 46] = [
    5336, 5612, 5706, 5715, 5734, 5739, 5789, 5831, 5861, 5862, 5863, 5864, 5865, 5866, 5867, 5873, 6357, 7976, 8358,
    8378, 9287, 9288, 9672, 10150, 10151, 10349, 10364, 10370, 10371, 10372, 10373, 10374, 10375, 10376, 10377, 10378,
    10379, 10547, 10548, 10549, 10550, 10551, 10552, 10649, 10650, 10678,
];
const DEPTHS_IN_FEET: [u16; 6] = [5614, 6358, 6359, 8051, 8053, 8897];

pub fn length_named_m(name: &str) -> Option<f64> {
    let name = name.trim().to_lowercase().replace("meter", "metre").replace("feet", "foot");
    // Text such as "metres above sea level" begins with its unit.
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    let is_survey = words.iter().any(|word| ["us", "survey", "ftus"].contains(word));
    words.iter().find_map(|word| match word.strip_suffix('s').unwrap_or(word) {
        "m" | "metre" => Some(1.0),
        "dm" | "decimetre" => Some(0.1),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        "km" | "kilometre" => Some(1000.0),
        "ft" | "ftu" | "foot" => Some(if is_survey { SURVEY_FOOT_M } else { FOOT_M }),
        "yd" | "yard" => Some(3.0 * FOOT_M),
        "fathom" => Some(6.0 * FOOT_M),
        _ => None,
    })
}

/// The old national feet, yards, chains and links differ from the international ones by under 20 parts in a million.
pub fn length_coded_m(code: u16) -> Option<f64> {
    match code {
        1025 => Some(0.001),
        1033 => Some(0.01),
        9001 | 9031 => Some(1.0),
        9003 => Some(SURVEY_FOOT_M),
        9002 | 9005 | 9041 | 9051 | 9061 | 9070 | 9080..=9083 | 9094 | 9095 | 9300 => Some(FOOT_M),
        9014 => Some(6.0 * FOOT_M),
        9036 => Some(1000.0),
        9037 | 9040 | 9050 | 9060 | 9084..=9087 | 9096 | 9099 => Some(3.0 * FOOT_M),
        9033 | 9038 | 9042 | 9052 | 9062 | 9097 | 9301 => Some(66.0 * FOOT_M),
        9034 | 9039 | 9043 | 9053 | 9063 | 9098 | 9302 => Some(0.66 * FOOT_M),
        _ => None,
    }
}

pub fn angle_coded_degrees(code: u16) -> Option<f64> {
    match code {
        9101 => Some(1f64.to_degrees()),
        9102 | 9122 => Some(1.0),
        9103 => Some(1.0 / 60.0),
        9104 => Some(1.0 / 3600.0),
        9105 | 9106 => Some(0.9),
        _ => None,
    }
}

/// A vertical system's unit in metres, if it is known, and whether it counts downwards.
pub fn vertical_system(code: u16) -> (Option<f64>, bool) {
    if DEPTHS_IN_METRES.contains(&code) {
        (Some(1.0), true)
    } else if DEPTHS_IN_FEET.contains(&code) {
        (Some(FOOT_M), true)
    } else {
        (proj_core::lookup_vertical_epsg(code.into()).map(|system| system.linear_unit_to_meter()), false)
    }
}
