use super::*;

#[test]
fn a_dune_has_a_gentle_back_and_a_slip_face_at_the_angle_of_repose() {
    for height in [0.03, 0.105] {
        let heights: Vec<f32> = (0..=1000).map(|step| dunes::profile(step as f32 / 1000.0, height)).collect();
        let slopes = || heights.windows(2).map(|pair| 1000.0 * (pair[1] - pair[0]));
        assert!((libm::atanf(slopes().fold(0.0, f32::min)).to_degrees() + 32.0).abs() < 0.5);
        assert!(libm::atanf(slopes().fold(0.0, f32::max)).to_degrees() < 15.0);
        assert!((heights.iter().copied().fold(0.0, f32::max) - height).abs() < 0.002);
        assert_eq!([heights[0], heights[1000]], [0.0; 2]);
    }
}

#[test]
fn beds_make_cliffs_and_benches_but_keep_heights_in_order() {
    let worn = |step: i32| {
        let beds = step as f32 / 200.0;
        beds - rock::ledge(Seed::new(4), beds, 0.03, [0.3, -0.5], 1.0)
    };
    let rises: Vec<f32> = (0..4000).map(|step| 200.0 * (worn(step + 1) - worn(step))).collect();
    assert!(rises.iter().all(|&rise| rise > -1e-3));
    assert!(rises.iter().any(|&rise| rise < 0.05) && rises.iter().any(|&rise| rise > 6.0));
    // Where two beds meet, the slope is as it was.
    assert!((1..20).all(|bed| (worn(200 * bed) - bed as f32).abs() < 1e-4));
}
