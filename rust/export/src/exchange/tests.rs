use std::fs;

use glam::{DVec2, DVec3};
use landforge_grid::noise::Seed;
use landforge_model::water::{Mouth, River, RiverPoint};
use landforge_runtime::query;

use super::*;
use crate::fixtures::{SHAPE, land, layer};

/// It rises to the east and falls to the south, at 36.87 degrees.
fn plane() -> World {
    land(|at| 100.0 + 0.45 * (at.x - 315.0) - 0.6 * (at.y - 315.0))
}

fn only(kind: Kind) -> Order {
    Order { kinds: vec![kind], ..Order::default() }
}

fn run(world: &World, order: &Order, folder: &Path) -> Result<Report> {
    export(&Job::default(), &Arc::new(world.clone()), order, folder)
}

#[test]
fn the_maps_of_a_plane_hold_its_normal_slope_and_fall() {
    let job = Job::default();
    let world = land(|at| 200.0 + 0.24 * (at.x - 300.0) - 0.32 * (at.y - 300.0));
    // The normal is (-0.24, 0.32, 1) / 1.077, and the slope 21.801 degrees.
    assert!(maps::normals(&job, &world).unwrap().values().iter().all(|&pixel| pixel == [99, 165, 246]));
    assert!(maps::slopes(&job, &world).unwrap().values().iter().all(|&code| code.abs_diff(15875) <= 1));
    assert!(maps::occlusion(&job, &world).unwrap().values().iter().all(|&open| open == 255));
    let flows = maps::flow_directions(&job, &world).unwrap();
    assert!(flows.values().iter().all(|&[east, south, speed]| east == 51 && south.abs_diff(230) <= 1 && speed == 0));
    let colors = crate::picture::unlit(&job, &world, usize::MAX).unwrap();
    let is_dirt = |pixel: &[u8; 3]| pixel.iter().zip([160, 130, 90]).all(|(got, wanted)| got.abs_diff(wanted) <= 3);
    assert!(colors.values().iter().all(is_dirt));
}

#[test]
fn water_runs_along_a_river_down_a_stepped_plain_and_nowhere_in_the_sea() {
    let job = Job::default();
    let mut valley = land(|at| 0.1 * (at.x - 300.0).abs() + 10.0);
    let point = |y: f64| RiverPoint {
        at_m: DVec2::new(300.0, y),
        surface_m: 12.0,
        width_m: 40.0,
        depth_m: 2.0,
        speed_m_s: 1.0,
        discharge_m3_s: 50.0,
    };
    valley.water.rivers.push(River {
        id: 0,
        uid: 1,
        from: None,
        mouth: Mouth::Edge,
        points: vec![point(630.0), point(0.0)],
    });
    let flows = maps::flow_directions(&job, &valley).unwrap();
    assert_eq!([flows[(20, 9)], flows[(31, 9)], flows[(40, 9)]], [[255, 128, 0], [128, 0, 51], [0, 128, 0]]);

    let coast = maps::flow_directions(&job, &land(|at| 1e-4 * (at.x - 100.0))).unwrap();
    assert_eq!(coast[(2, 9)], [128, 128, 0]);
    assert!(coast.row(9)[20..].iter().all(|&pixel| pixel == [0, 128, 0]));
}

/// Worked out afresh, from every triangle's weights at every vertex of the heightmap.
fn measured_error_m(world: &World, mesh: &simplify::Simplified) -> f64 {
    let point =
        |(x, y): (usize, usize)| SHAPE.position_m(x, y).extend(query::height_m(&world.heights, SHAPE.position_m(x, y)));
    let triangles: Vec<[DVec3; 3]> =
        mesh.triangles.iter().map(|corners| corners.map(|corner| point(mesh.vertices[corner as usize]))).collect();
    // With y south, anticlockwise from above is a negative cross product.
    let area = |a: DVec3, b: DVec3, c: DVec3| -0.5 * (b - a).cross(c - a).z;
    assert!(triangles.iter().all(|&[a, b, c]| area(a, b, c) > 0.0));
    assert_eq!(triangles.iter().map(|&[a, b, c]| area(a, b, c)).sum::<f64>(), 630.0 * 630.0);
    let off_m = |at: DVec3| {
        let over = |&[a, b, c]: &[DVec3; 3]| {
            let weights = DVec3::new(area(at, b, c), area(a, at, c), area(a, b, at)) / area(a, b, c);
            (weights.min_element() >= 0.0).then(|| weights.dot(DVec3::new(a.z, b.z, c.z)))
        };
        (triangles.iter().find_map(over).unwrap() - at.z).abs()
    };
    (0..SHAPE.cells()).map(|cell| off_m(point(SHAPE.xy(cell)))).fold(0.0, f64::max)
}

#[test]
fn a_mesh_states_its_true_error_and_keeps_its_limits() {
    let simplified = |world: &World, mesh_error_m, max_triangles| {
        let order = Order { mesh_error_m, max_triangles, ..Order::default() };
        simplify::simplify(&Job::default(), &world.heights, simplify::Limits::of(world, &order).unwrap()).unwrap()
    };
    let flat = simplified(&land(|at| 0.3 * at.x - 0.1 * at.y), Some(0.0), None).figures();
    assert_eq!((flat.triangles, flat.error_m), (2, 0.0));

    let rough = |at: DVec2| f64::from(Seed::new(3).at(at.x as i32, at.y as i32));
    let hills = land(|at| 30.0 * libm::sin(at.x / 90.0) * libm::cos(at.y / 70.0) + rough(at));
    for (error_m, triangles) in [(Some(2.0), None), (None, Some(101)), (Some(0.1), Some(300))] {
        let mesh = simplified(&hills, error_m, triangles);
        let stated = mesh.figures();
        assert!((-1e-9..1.001e-3).contains(&(stated.error_m - measured_error_m(&hills, &mesh))), "{stated:?}");
        match triangles {
            Some(most) => assert!((most as usize - 1..=most as usize).contains(&stated.triangles), "{stated:?}"),
            None => assert!(stated.error_m <= 2.0 && stated.triangles < SHAPE.cells() / 4, "{stated:?}"),
        }
    }
}

#[test]
fn scatter_points_stand_on_the_ground_of_their_layer_and_keep_apart() {
    let mut world = plane();
    world.layers = vec![
        layer("Grass", [90, 130, 60], |at| if at.x < 300.0 { 255 } else { 0 }),
        layer("Pine_Forest", [40, 80, 40], |at| if at.x < 300.0 { 0 } else { 255 }),
    ];
    let folder = tempfile::tempdir().unwrap();
    let order = Order { scatter_spacing_m: Some(20.0), ..only(Kind::Scatter) };
    let report = run(&world, &order, folder.path()).unwrap();
    let table = fs::read_to_string(folder.path().join("scatter.csv")).unwrap();
    let point = |line: &str| {
        let fields: Vec<&str> = line.split(',').collect();
        assert_eq!((fields.len(), fields[1], &fields[5..8]), (10, "Pine_Forest", &["-0.360", "0.480", "0.800"][..]));
        DVec3::from_array([2, 3, 4].map(|column| fields[column].parse().unwrap()))
    };
    let points: Vec<DVec3> = table.lines().skip(1).map(point).collect();
    assert!(points.len() > 100 && report.points == Some(points.len()));
    for (n, at) in points.iter().enumerate() {
        assert!(at.x > 290.0 && at.z >= 0.0 && (at.z - query::height_m(&world.heights, at.truncate())).abs() < 0.02);
        assert!(points[..n].iter().all(|other| other.truncate().distance(at.truncate()) > 19.98));
    }
}

#[test]
fn an_export_replaces_only_what_is_as_it_left_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let both = Order { kinds: vec![Kind::Normal, Kind::Slope], ..Order::default() };
    run(&plane(), &both, folder.path()).unwrap();
    let first = fs::read(path("normal.png")).unwrap();

    let other = World { hash: 7, ..land(|_| 1.0) };
    let report = run(&other, &only(Kind::Normal), folder.path()).unwrap();
    let second = fs::read(path("normal.png")).unwrap();
    assert!(second != first);
    assert_eq!(report.warnings, ["these were exported from another bake: slope.png"]);

    for (name, kind, why) in [("slope.png", Kind::Slope, "was changed"), ("ao.png", Kind::Occlusion, "did not write")] {
        fs::write(path(name), "painted by hand").unwrap();
        let order = Order { kinds: vec![Kind::Normal, kind], ..Order::default() };
        let message = run(&plane(), &order, folder.path()).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains(why), "{message}");
        assert_eq!(fs::read(path(name)).unwrap(), b"painted by hand");
        assert!(fs::read(path("normal.png")).unwrap() == second, "it stopped before any work");
    }
    fs::remove_file(path("slope.png")).unwrap();
    assert_eq!(run(&plane(), &both, folder.path()).unwrap().files, ["normal.png", "slope.png"]);
}
