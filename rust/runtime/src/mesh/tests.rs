use std::collections::BTreeSet;

use glam::{DVec2, DVec3, Vec2};
use landforge_grid::{Grid, Job};
use landforge_model::cover::Layer;
use landforge_model::water::Water;

use super::*;
use crate::query::{self, fixtures};

fn corners(mesh: &Mesh) -> impl Iterator<Item = [DVec3; 3]> {
    mesh.triangles.iter().map(|triangle| triangle.map(|corner| mesh.positions_m[corner as usize]))
}

/// Seen from above. Every triangle must face up.
fn area_m2(mesh: &Mesh) -> f64 {
    let areas = corners(mesh).map(|[a, b, c]| 0.5 * (c - a).cross(b - a).z);
    areas.inspect(|&area| assert!(area > 0.0, "a triangle faces down")).sum()
}

#[test]
fn chunks_at_any_mix_of_levels_make_one_surface_without_cracks() {
    // The sizes leave last chunks of 1, 2, 5 and all 16 cells.
    for (width, height) in [(50, 35), (38, 33), (8, 8)] {
        let ground = fixtures::rough(width, height, false);
        let [columns, rows] = Chunk::counts(&ground, 16).unwrap();
        for first_level in 0..7 {
            let mut edges = BTreeSet::new();
            let mut area = 0.0;
            for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
                let mesh = surface(&ground, &[], Chunk { x, y, cells: 16 }, (first_level + 3 * x + y) % 7).unwrap();
                area += area_m2(&mesh);
                for [a, b, c] in corners(&mesh).map(|corners| corners.map(|at| at.to_array().map(f64::to_bits))) {
                    assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)));
                }
            }
            let open = edges.iter().filter(|&&(a, b)| !edges.contains(&(b, a))).count();
            assert_eq!(open, 2 * (width - 1 + height - 1), "only the map's own edge is open");
            assert_eq!(area, ground.codes.shape().extent_m().element_product());
        }
    }
}

#[test]
fn each_level_has_fewer_triangles_down_to_a_fan() {
    let ground = fixtures::rough(65, 65, false);
    let count = |level| surface(&ground, &[], Chunk { x: 0, y: 0, cells: 64 }, level).unwrap().triangles.len();
    assert_eq!([0, 1, 2, 5, u32::MAX].map(count), [8192, 2176, 704, 256, 256]);
}

#[test]
fn queries_and_collision_lie_on_the_drawn_triangles() {
    let ground = fixtures::rough(30, 20, true);
    let chunk = Chunk { x: 1, y: 0, cells: 16 };
    let drawn = surface(&ground, &[], chunk, 0).unwrap();
    let solid = collision(&ground, chunk).unwrap();
    assert_eq!((&drawn.positions_m, &drawn.triangles), (&solid.positions_m, &solid.triangles));
    for inside in corners(&drawn).map(|[a, b, c]| 0.2 * a + 0.3 * b + 0.5 * c) {
        assert!((query::height_m(&ground, inside.truncate()) - inside.z).abs() < 1e-9);
    }
    for (at, normal) in drawn.positions_m.iter().zip(&drawn.normals) {
        assert!(query::normal(&ground, at.truncate()).distance(*normal) < 1e-6);
    }
    assert!(collision(&ground, Chunk { x: 2, ..chunk }).unwrap_err().to_string().contains("2 x 2 chunks"));
    assert!(collision(&ground, Chunk { cells: 0, ..chunk }).is_err());
}

#[test]
fn weights_and_linear_colours_follow_the_layers() {
    let ground = fixtures::ground(3, 2, false, |_| 0.0);
    let layer = |color, weights: [u8; 3]| {
        let weights = Grid::from_fn(&Job::default(), ground.codes.shape(), |x, _| weights[x]).unwrap();
        Layer { name: String::new(), color, weights }
    };
    let layers = [layer([255, 0, 0], [255, 51, 0]), layer([0, 188, 255], [0, 204, 255])];
    let mesh = surface(&ground, &layers, Chunk { x: 0, y: 0, cells: 4 }, 0).unwrap();
    assert_eq!(mesh.weights[..6], [255, 0, 51, 204, 0, 255]);
    assert_eq!(mesh.colors[..3], [[255, 0, 0, 255], [51, 103, 204, 255], [0, 128, 255, 255]]);
    assert_eq!(mesh.uvs[5], Vec2::new(0.5, 0.25));
}

#[test]
fn water_covers_its_own_area_and_folds_over_the_seam() {
    // With its overlap it is 50, 50 and 60 m wide.
    let stream = fixtures::river(0, &[[350.0, 50.0, 9.0, 35.0], [390.0, 50.0, 8.0, 35.0], [450.0, 50.0, 7.0, 45.0]]);
    let ell = fixtures::lake(0, 3.0, &[[-20., 0.], [20., 0.], [20., 10.], [-10., 10.], [-10., 40.], [-20., 40.]]);
    for wrap_x in [false, true] {
        let ground = fixtures::ground(41, 11, wrap_x, |at| at.y - 1.0);
        let meshes = [river(&ground, &stream), lake(&ground, &ell), sea(&ground, 50.0).unwrap()];
        for (mesh, area) in meshes.iter().zip([5300.0, 700.0, if wrap_x { 80_000.0 } else { 100_000.0 }]) {
            assert!((area_m2(mesh) - area).abs() < 1e-9);
            assert_eq!(mesh.positions_m.iter().all(|at| (-1e-9..400.000_001).contains(&at.x)), wrap_x);
        }
        assert_eq!((meshes[0].positions_m[0], meshes[0].uvs[0]), (DVec3::new(350.0, 25.0, 9.0), Vec2::ZERO));
        assert!(meshes[0].flows_m_s.iter().all(|flow| flow.distance(Vec2::new(2.0, 0.0)) < 1e-6));
        assert!(meshes[1].positions_m.iter().all(|at| (at.z - 3.0).abs() < 1e-12));
    }
    assert_eq!(sea(&fixtures::ground(9, 9, false, |_| 1.0), 0.0), Ok(Mesh::default()), "all land");
}

#[test]
fn the_water_of_four_parts_adds_up_to_the_whole() {
    let quarters = [[0, 0], [20, 0], [0, 20], [20, 20]].map(|first| Part { first, cells: [20, 20] });
    let areas_m2 = |ground_m: f64, water: Water| {
        let ground = fixtures::ground(41, 41, false, |_| ground_m);
        quarters.map(|part| area_m2(&part_water(&ground, &water, part).unwrap()).round())
    };
    assert_eq!(areas_m2(-1.0, Water::default()), [40_000.0; 4]);
    let pond = fixtures::lake(0, 3.0, &[[190.0, 180.0], [230.0, 180.0], [230.0, 240.0], [190.0, 240.0]]);
    assert_eq!(areas_m2(1.0, Water { lakes: vec![pond], ..Water::default() }), [200.0, 600.0, 400.0, 1200.0]);
    // With its overlap it is 50 m wide. It crosses the middle aslant, after 125 of its 200 m.
    let aslant = fixtures::river(0, &[[100.0, 70.0, 9.0, 35.0], [180.0, 130.0, 8.0, 35.0], [260.0, 190.0, 7.0, 35.0]]);
    assert_eq!(areas_m2(1.0, Water { rivers: vec![aslant], ..Water::default() }), [6250.0, 3750.0, 0.0, 0.0]);
}

#[test]
fn a_winding_rivers_ribbons_meet_at_the_edge_of_two_parts() {
    let point = |step: u8| [f32::from(step) * 7.0, 100.0 + 40.0 * libm::sinf(f32::from(step) / 9.0), 1.0, 5.0];
    let water = Water { rivers: vec![fixtures::river(0, &Vec::from_iter((0..56).map(point)))], ..Water::default() };
    let ground = fixtures::ground(41, 21, false, |_| 1.0);
    let [west, east] = [0, 20].map(|x| part_water(&ground, &water, Part { first: [x, 0], cells: [20, 20] }).unwrap());
    let banks_m = west.positions_m.last_chunk::<2>().unwrap();
    assert!((0..2).all(|side| banks_m[side].distance(east.positions_m[side]) < 1e-6));
}

#[test]
fn a_bend_tighter_than_the_river_is_wide_stays_near_its_centre_line() {
    let turn = |step: u8| DVec2::from_angle(f64::from(step) * 0.3).as_vec2() * 20.0 + 50.0;
    let hairpin = fixtures::river(0, &Vec::from_iter((0..11).map(|step| [turn(step).x, turn(step).y, 1.0, 45.0])));
    let mesh = river(&fixtures::ground(11, 11, false, |_| 0.0), &hairpin);
    // The outer bank sweeps three radians at a radius of 50 m.
    assert!((area_m2(&mesh) / 3750.0 - 1.0).abs() < 0.15, "{}", area_m2(&mesh));
}

#[test]
fn a_brook_that_winds_within_a_cell_gets_one_layer_of_water() {
    // Bends of 6 m to each side and 37 m long, with a point every half metre, on cells of 10 m.
    let point = |step: u16| [f32::from(step) / 2.0, 100.0 + 6.0 * libm::sinf(f32::from(step) / 11.8), 1.0, 2.0];
    let brook = fixtures::river(0, &Vec::from_iter((0..2000).map(point)));
    let mesh = river(&fixtures::ground(101, 21, false, |_| 0.0), &brook);
    assert!(mesh.triangles.len() < 300, "{}", mesh.triangles.len());
    let layers_over = |at: DVec2| {
        let holds = |[a, b, c]: &[DVec3; 3]| {
            [(a, b), (b, c), (c, a)]
                .iter()
                .all(|(from, to)| (at - from.truncate()).perp_dot((*to - *from).truncate()) > 0.0)
        };
        corners(&mesh).filter(holds).count()
    };
    for (step, across) in
        (100..900).step_by(3).flat_map(|step| [-16.1, -7.3, 0.2, 9.4, 16.3].map(|across| (step, across)))
    {
        let at = brook.points[2 * step].at_m + DVec2::new(0.013, across);
        assert_eq!(layers_over(at), 1, "{at}");
    }
}
