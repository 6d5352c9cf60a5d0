//! Coordinate systems as text: well-known text of either version and of Esri's dialect, and ArcInfo's keywords.

use glam::DVec2;

use super::wkt::Node;
use super::{Family, Parameters, Planet, System, units};

const PROJECTED: [&str; 3] = ["projcs", "projcrs", "projectedcrs"];
const GEOGRAPHIC: [&str; 6] = ["geogcs", "geogcrs", "geographiccrs", "geodcrs", "basegeogcrs", "basegeodcrs"];
const LOCAL: [&str; 3] = ["local_cs", "engcrs", "engineeringcrs"];
const VERTICAL: [&str; 4] = ["vert_cs", "vertcs", "vertcrs", "verticalcrs"];
const UNIT: [&str; 3] = ["unit", "lengthunit", "angleunit"];

/// How the names of projection methods begin in the three dialects. The first that fits counts.
const FAMILIES: [(&[&str], Family); 9] = [
    (&["popularvisuali", "mercatorauxiliarysphere"], Family::WebMercator),
    (&["mercator"], Family::Mercator),
    (&["equirectangular", "equidistantcylindrical", "platecarree"], Family::Equirectangular),
    (&["polarstereographic", "stereographicnorthpole", "stereographicsouthpole"], Family::PolarStereographic),
    (&["transversemercator", "gausskruger"], Family::TransverseMercator),
    (&["lambertconformalconic", "lambertconicconformal"], Family::ConformalConic),
    (&["albers"], Family::Albers),
    (&["lambertazimuthal"], Family::AzimuthalEqualArea),
    (
        &[
            "behrmann",
            "cylindricalequalarea",
            "eckert",
            "equalearth",
            "gall",
            "gnomonic",
            "lambertcylindrical",
            "miller",
            "mollweide",
            "orthographic",
            "robinson",
            "sinusoidal",
            "vandergrinten",
            "winkel",
        ],
        Family::OtherWorld,
    ),
];

#[derive(Debug, Default)]
pub(super) struct Said {
    pub system: Option<System>,
    pub height_unit_m: Option<f64>,
    pub is_depth: bool,
}

pub(super) fn parse(text: &str) -> Said {
    let text = text.to_lowercase();
    Node::parse(&text).map_or_else(|| arc_info(&text), |root| well_known(&root))
}

fn well_known(root: &Node) -> Said {
    // A bound system also names its target, which comes later.
    let root = root.find(&["sourcecrs"]).filter(|_| root.child(&["boundcrs"]).is_some()).unwrap_or(root);
    let system = match (root.find(&PROJECTED), root.find(&GEOGRAPHIC)) {
        (Some(system), _) => projected(system),
        (None, Some(system)) => Some(System::Angles { unit_degrees: unit_degrees(system), planet: planet(system) }),
        (None, None) => root.find(&LOCAL).and_then(unit).map(System::flat),
    };
    let vertical = root.find(&VERTICAL);
    let points_down = |system: &Node| {
        system.children_called(&["axis"]).any(|axis| axis.values.contains(&"down"))
            || parameter(system, &["direction"]).and_then(|direction| direction.number(1)) == Some(-1.0)
    };
    Said { system, height_unit_m: vertical.and_then(unit), is_depth: vertical.is_some_and(points_down) }
}

/// In metres or radians. The second version may give it on each axis.
fn unit(node: &Node) -> Option<f64> {
    node.child(&UNIT).or_else(|| node.child(&["axis"])?.child(&UNIT))?.number(1).filter(|unit| *unit > 0.0)
}

fn unit_degrees(node: &Node) -> f64 {
    /// The degree is written as radians to a varying number of digits.
    const DIGITS_SLACK: f64 = 1e-6;
    unit(node).map(f64::to_degrees).filter(|degrees| (degrees - 1.0).abs() > DIGITS_SLACK).unwrap_or(1.0)
}

fn planet(system: &Node) -> Planet {
    let given = |node: &Node| Some(Planet::new(node.number(1)? * unit(node).unwrap_or(1.0), node.number(2)?));
    system.find(&["spheroid", "ellipsoid"]).and_then(given).unwrap_or(Planet::EARTH)
}

fn parameter<'n>(holder: &'n Node, names: &[&str]) -> Option<&'n Node<'n>> {
    holder.children_called(&["parameter"]).find(|node| names.iter().any(|name| node.name().starts_with(name)))
}

fn projected(system: &Node) -> Option<System> {
    let unit_m = unit(system)?;
    let code = system.child(&["authority", "id"]).and_then(|id| id.values.get(1)?.parse().ok());
    if let Some(known) = code
        .and_then(System::of_epsg)
        .filter(|known| known.unit_m().is_some_and(|own| (own / unit_m - 1.0).abs() < 1e-6))
    {
        return Some(known);
    }
    let conversion = system.child(&["conversion"]).unwrap_or(system);
    let method = conversion.child(&["projection", "method"]).map(Node::name).unwrap_or_default();
    let family = FAMILIES.iter().find(|(starts, _)| starts.iter().any(|start| method.starts_with(start)));
    let system_degrees = system.find(&GEOGRAPHIC).map_or(1.0, unit_degrees);
    let degrees = |names: &[&str]| {
        let node = parameter(conversion, names)?;
        Some(node.number(1)? * if unit(node).is_some() { unit_degrees(node) } else { system_degrees })
    };
    let metres = |names: &[&str]| {
        parameter(conversion, names).and_then(|node| Some(node.number(1)? * unit(node).unwrap_or(unit_m)))
    };
    let parameters = Parameters {
        origin_latitude: degrees(&["latitudeoforigin", "latitudeofcent", "latitudeofnatural", "latitudeoffalse"]),
        parallels: [
            degrees(&["standardparallel1", "latitudeof1st", "latitudeofstandard"]),
            degrees(&["standardparallel2", "latitudeof2nd"]),
        ],
        scale: parameter(conversion, &["scalefactor"]).and_then(|node| node.number(1)),
        false_origin_m: DVec2::new(
            metres(&["falseeasting", "eastingat"]).unwrap_or(0.0),
            metres(&["falsenorthing", "northingat"]).unwrap_or(0.0),
        ),
    };
    Some(System::projected(family.map(|(_, family)| *family), &parameters, planet(system), unit_m))
}

/// A keyword and its value on each line.
fn arc_info(text: &str) -> Said {
    let words: Vec<&str> = text.split_whitespace().collect();
    let value = |key: &str| words.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
    let length_m = |key: &str| value(key).and_then(|name| units::length_named_m(&name.replace("feet", "us foot")));
    let angles = |unit_degrees| Some(System::Angles { unit_degrees, planet: Planet::EARTH });
    let system = match (value("projection"), value("units")) {
        (Some("geographic"), Some("ds")) => angles(1.0 / 3600.0),
        (Some("geographic"), Some("dm")) => angles(1.0 / 60.0),
        (Some("geographic"), _) => angles(1.0),
        (Some("mercator" | "equirectangular" | "miller" | "mollweide" | "robinson" | "sinusoidal"), _) => {
            Some(System::Distorted)
        }
        _ => length_m("units").map(System::flat),
    };
    Said { system, height_unit_m: length_m("zunits"), is_depth: false }
}
