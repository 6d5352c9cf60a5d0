use proptest::prelude::*;

use super::*;

fn nearest(width: u32, height: u32) -> Layout {
    Layout::nearest(Size { width, height }).unwrap()
}

#[test]
fn recommended_sizes_get_epics_layouts() {
    for (side, quads, components) in
        [(127, 63, 1), (253, 63, 2), (505, 63, 4), (1009, 63, 8), (2017, 63, 16), (4033, 63, 32), (8129, 127, 32)]
    {
        let expected = Layout { quads_per_section: quads, sections_per_side: 2, components: [components; 2] };
        assert_eq!(nearest(side, side), expected);
    }
    assert_eq!(nearest(16_257, 16_257).components, [64, 64]);
}

#[test]
fn other_sizes_become_the_nearest_legal_one() {
    for (asked, legal) in [("1000", "993x993"), ("2048", "2041x2041"), ("403x344", "404x342"), ("2", "8x8")] {
        assert_eq!(Layout::nearest(asked.parse().unwrap()).unwrap().size().to_string(), legal);
    }
}

#[test]
fn sizes_out_of_range_are_refused() {
    for text in ["0", "1", "16322", "-5", "10x", "x", "1x1009", "ten", "3x3x3"] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains(&MAX_SIDE.to_string()), "{text}");
    }
}

#[test]
fn a_pinned_range_gives_the_actor_back_and_refuses_land_beyond_it() {
    let mut settings = UnrealSettings::default();
    settings.pin(100.0, 100.0);
    assert_eq!(settings.low_m, -255.0);
    let placement = Placement::new(1.0, height_scale(&settings, (-255.0, 256.99)).unwrap());
    assert_eq!(placement, Placement { location_cm: [0.0, 0.0, 100.0], scale: [100.0; 3] });
    assert!(height_scale(&settings, (-50.0, 1200.0)).unwrap_err().to_string().contains("from -50 to 1200 m"));
}

proptest! {
    #[test]
    fn a_legal_size_stays(width in 2..=MAX_SIDE, height in 2..=MAX_SIDE) {
        let layout = nearest(width, height);
        let size = layout.size();
        let most = if size.width.max(size.height) > 8161 { 64 } else { 32 };
        prop_assert!(layout.components.iter().all(|count| (1..=most).contains(count)));
        prop_assert_eq!(nearest(size.width, size.height).size(), size);
    }

    #[test]
    fn the_land_uses_half_the_codes_and_unreal_reads_it_back(
        low_m in -9000f32..4000.0, span_m in 1f32..15_000.0, headroom in 0.0..=0.35,
    ) {
        let high_m = low_m + span_m;
        let scale = height_scale(&UnrealSettings { headroom, ..Default::default() }, (low_m, high_m)).unwrap();
        prop_assert!(scale.to_code(high_m) - scale.to_code(low_m) >= 32768);
        let Placement { location_cm, scale: actor } = Placement::new(1.0, scale);
        let shown_m = |height_m| (location_cm[2] + (f64::from(scale.to_code(height_m)) - 32768.0) * actor[2] / 128.0) / 100.0;
        for height_m in [low_m, high_m] {
            prop_assert!((shown_m(height_m) - f64::from(height_m)).abs() <= scale.step_m * 0.501);
        }
        if low_m < 0.0 && high_m > 0.0 {
            prop_assert_eq!(shown_m(0.0), 0.0);
        }
    }
}
