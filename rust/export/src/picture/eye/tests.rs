use glam::DVec2;
use landforge_grid::Job;
use landforge_model::World;
use landforge_model::water::Lake;

use super::{Picture, Viewpoint, view_from};
use crate::fixtures::land;

/// With a right angle of view, something at a tangent of 1 is 100 pixels from the middle.
const CAMERA: Viewpoint = Viewpoint {
    at_m: DVec2::new(300.0, 300.0),
    eye_m: 10.0,
    fov_deg: 90.0,
    clay: true,
    pixels: [200, 100],
    ..Viewpoint::DEFAULT
};

fn draw(world: &World, viewpoint: Viewpoint) -> Picture {
    view_from(&Job::default(), world, &viewpoint).unwrap()
}

/// Sunlit clay is redder than it is blue, and sky, cloud and water are not.
fn is_sunlit_clay([red, _, blue]: [u8; 3]) -> bool {
    red > blue.saturating_add(10)
}

#[test]
fn a_wall_stands_as_high_in_the_picture_as_geometry_says_and_on_the_right_side() {
    // Its top is 60 m over the eye and 200 m to the east, and it ends due east of the camera.
    let world = land(|at| if at.x >= 500.0 && at.y >= 300.0 { 170.0 } else { 100.0 });
    let eastward = Viewpoint { heading_deg: 90.0, sun_deg: Some(270.0), ..CAMERA };
    let top = |picture: &Picture, x: usize| (0..100).find(|&y| is_sunlit_clay(picture[(x, y)])).unwrap();
    let level = draw(&world, eastward);
    assert_eq!([top(&level, 110), top(&level, 190)], [20, 20]);
    assert_eq!(top(&level, 80), 53, "to the left, the plain ends 330 m away");
    let raised = draw(&world, Viewpoint { pitch_deg: libm::atan(0.3).to_degrees(), ..eastward });
    assert_eq!(top(&raised, 110), 50);
}

#[test]
fn a_shadow_is_as_long_as_the_sun_makes_it() {
    let world = land(|at| if at.x <= 250.0 { 200.0 } else { 100.0 });
    // From 200 m straight over, a pixel is 2 m, and the shadow ends at x = 350 m.
    let above = Viewpoint { eye_m: 200.0, pitch_deg: -90.0, sun_deg: Some(270.0), sun_height_deg: 45.0, ..CAMERA };
    let picture = draw(&world, above);
    let red = |x: usize| u32::from(picture[(x, 50)][0]);
    assert!(3 * red(120) < 2 * red(130) && red(130).abs_diff(red(190)) < 5, "{:?}", [120, 130, 190].map(red));
}

#[test]
fn a_lake_and_the_sea_end_where_the_ground_rises_out_of_them() {
    let above = Viewpoint { eye_m: 200.0, pitch_deg: -90.0, sun_height_deg: 45.0, ..CAMERA };
    let mut inland = land(|at| 100.0 + 0.25 * (at.x - 360.0));
    let outline_m = [[0.0, 0.0], [400.0, 0.0], [400.0, 630.0], [0.0, 630.0]].map(DVec2::from).into();
    inland.water.lakes.push(Lake { uid: 1, id: 0, level_m: 100.0, outline_m });
    for world in [inland, land(|at| 0.25 * (at.x - 360.0))] {
        let picture = draw(&world, above);
        assert!((131..200).all(|x| is_sunlit_clay(picture[(x, 50)])));
        assert!((0..128).all(|x| picture[(x, 50)][2] > picture[(x, 50)][0]));
    }
}

#[test]
fn a_camera_that_cannot_be_is_refused_with_its_cause() {
    let world = land(|_| 5.0);
    let refusal = |viewpoint| view_from(&Job::default(), &world, &viewpoint).unwrap_err().to_string();
    assert!(refusal(Viewpoint { at_m: DVec2::new(631.0, 0.0), ..CAMERA }).contains("from 0 to 630 m"));
    assert!(refusal(Viewpoint { at_m: DVec2::NAN, ..CAMERA }).contains("not on this map"));
    assert!(refusal(Viewpoint { eye_m: -1.0, ..CAMERA }).contains("eye's height"));
    assert!(refusal(Viewpoint { heading_deg: f64::NAN, ..CAMERA }).contains("heading"));
    assert!(refusal(Viewpoint { pixels: [100_000, 100], ..CAMERA }).contains("8192"));
}

#[test]
fn a_window_takes_the_worlds_positions() {
    let whole = land(|at| 0.2 * at.x + 5.0);
    let window = World { origin_m: [5000.0, 7000.0], ..whole.clone() };
    let small = Viewpoint { pixels: [16, 16], ..CAMERA };
    assert!(draw(&window, Viewpoint { at_m: DVec2::new(5300.0, 7300.0), ..small }) == draw(&whole, small));
    let refusal = view_from(&Job::default(), &window, &small).unwrap_err().to_string();
    assert!(refusal.contains("from 7000 to 7630 m"), "{refusal}");
}
