use landforge_model::settings::HeightUnit;

use super::writers::{self, Field, Tiff};
use super::*;

pub const MERCATOR_WKT: &str = r#"PROJCS["a",GEOGCS["b",DATUM["c",SPHEROID["d",6378137,298.257223563]],UNIT["Degree",0.0174532925199433]],PROJECTION["Mercator"],PARAMETER["False_Northing",1000000],PARAMETER["Standard_Parallel_1",40],UNIT["Meter",1.0]]"#;

#[test]
fn angles_become_metres() {
    let land = hills(20, 20);
    // At 60 degrees, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    let at_sixty = [55.800, 111.412];
    assert_cells(&[("a.tif", &Tiff::placed(0.001, [9.0, 60.01], &[[1024, 2]]).write(&land))], at_sixty);
    assert_cells(&[("a.asc", &writers::asc(&land, "xllcorner 9\nyllcorner -60.01\ncellsize 0.001"))], at_sixty);
    for world_file in ["a.pgw", "a.pngw", "A.WLD"] {
        assert_cells(
            &[("a.png", &writers::png16(&land)), (world_file, b"0.001\r\n0\r\n0\r\n-0.001\r\n9\r\n60.0095")],
            at_sixty,
        );
    }
    let grads = Tiff::placed(0.001 / 0.9, [9.0, 60.01 / 0.9], &[[1024, 2], [2054, 9105]]);
    assert_cells(&[("a.tif", &grads.write(&land))], at_sixty);
    let seconds = writers::asc(&land, "xllcorner 9000\nyllcorner 215964\ncellsize 3.6");
    assert_cells(&[("a.asc", &seconds), ("a.prj", b"Projection GEOGRAPHIC\nUnits DS")], at_sixty);
    assert_cells(&[("n00e010.hgt", &[0; 2 * 11 * 11])], [11_131.5, 11_057.4]);
}

#[test]
fn a_cell_that_may_be_metres_or_degrees_is_asked_for() {
    let grid = |header| writers::asc(&hills(20, 20), header);
    assert_refused(
        in_metres(&[("a.asc", &grid("xllcorner -10\nyllcorner 35\ncellsize 0.1"))], |_| {}),
        "heightmap.cell_m",
    );
    assert_cells(&[("a.asc", &grid("xllcorner 0\nyllcorner 0\ncellsize 0.05"))], [0.05; 2]);
    assert_cells(&[("a.asc", &grid("xllcorner 500000\nyllcorner 35\ncellsize 0.1"))], [0.1; 2]);
}

/// The expected lengths are geodesics from PROJ 9.5.
#[test]
fn cells_are_metres_on_the_ground_in_any_projection() {
    let land = hills(20, 20);
    for (code, [x, y], cell_m) in [
        (3857, [0.0, 8e6], [5.289; 2]),
        (3395, [0.0, 8e6], [5.2634; 2]),
        (4087, [0.0, 6e6], [5.905, 9.9985]),
        (3413, [0.0, -5e5], [10.2941; 2]),
        (32_632, [5e5, 5e6], [10.0; 2]),
        (2229, [6.5e6, 1.9e6], [3.048; 2]),
    ] {
        let survey = Tiff::placed(10.0, [x - 100.0, y + 100.0], &[[1024, 1], [3072, code]]);
        assert_cells(&[("a.tif", &survey.write(&land))], cell_m);
    }
    let grid = writers::asc(&land, "xllcorner -100\nyllcorner 6999900\ncellsize 10");
    assert_cells(&[("a.asc", &grid), ("A.PRJ", MERCATOR_WKT.as_bytes())], [7.0259; 2]);
    let spelt_out = Tiff::placed(10.0, [-100.0, 7_000_100.0], &[[1024, 1], [3075, 7], [3078, 0], [3083, 1]]);
    assert_cells(&[("a.tif", &spelt_out.with(34_736, Field::Doubles(vec![40.0, 1e6])).write(&land))], [7.0259; 2]);
    let sinusoidal = MERCATOR_WKT.replace("Mercator", "Sinusoidal");
    assert_refused(in_metres(&[("a.asc", &grid), ("a.prj", sinusoidal.as_bytes())], |_| {}), "heightmap.cell_m");
}

#[test]
fn scale_offset_units_and_depths_give_metres() {
    let land = hills(20, 20);
    let check = |named: &[(&str, &[u8])], unit, factor: f32, offset_m: f32| {
        let heights = in_metres(named, |settings| settings.height_unit = unit).unwrap();
        assert!(largest_difference(&heights, &changed(&land, |value| value * factor + offset_m)) < 0.01, "{factor}");
    };
    let survey = |keys: &[[u16; 2]]| Tiff::placed(30.0, [6.5e6, 1.9e6], keys);
    let metadata = |text| survey(&[]).with(42_112, Field::Text(text));
    let along_z = survey(&[[4096, 5773]])
        .with(33_550, Field::Doubles(vec![30.0, 30.0, 0.1]))
        .with(33_922, Field::Doubles(vec![0.0, 0.0, 0.0, 5e5, 4e6, 100.0]));
    for (tiff, factor, offset_m) in [
        (survey(&[[3072, 2229]]), 0.3048, 0.0),
        (survey(&[[3076, 9003], [4099, 9001]]), 1.0, 0.0),
        (survey(&[[4096, 6360]]), 0.3048, 0.0),
        (survey(&[[4096, 5715]]), -1.0, 0.0),
        (along_z, 0.1, 100.0),
        (metadata(r#"<GDALMetadata><Item sample="0" role="offset">-7</Item></GDALMetadata>"#), 1.0, -7.0),
        (metadata(r#"<GDALMetadata><Item sample="0" role="unittype">Decimeters</Item></GDALMetadata>"#), 0.1, 0.0),
    ] {
        check(&[("a.tif", &tiff.write(&land))], HeightUnit::Auto, factor, offset_m);
    }
    check(&[("a.tif", &survey(&[[3072, 2229]]).write(&land))], HeightUnit::Metres, 1.0, 0.0);
    let cubits = metadata(r#"<GDALMetadata><Item sample="0" role="unittype">cubit</Item></GDALMetadata>"#);
    assert_refused(in_metres(&[("a.tif", &cubits.write(&land))], |_| {}), "heightmap.height_unit");

    let depths = format!(r#"{MERCATOR_WKT},VERTCS["a",PARAMETER["Direction",-1.0],UNIT["Foot",0.3048]]"#);
    check(
        &[("a.asc", &writers::asc(&land, "cellsize 9")), ("a.prj", depths.as_bytes())],
        HeightUnit::Auto,
        -0.3048,
        0.0,
    );
    let description = br#"<PAMDataset><GeoTransform>5e5, 9, 0, 4e6, 0, -9</GeoTransform><PAMRasterBand band="1">
        <Scale>0.5</Scale></PAMRasterBand><PAMRasterBand band="2"><Offset>9</Offset></PAMRasterBand></PAMDataset>"#;
    check(&[("a.png", &writers::png16(&land)), ("a.png.aux.xml", description)], HeightUnit::Auto, 0.5, 0.0);
}

#[test]
fn a_turned_or_mirrored_grid_comes_out_with_north_at_the_top() {
    let land = hills(7, 5);
    for way in 0..8 {
        let [transposed, east_first, south_first] = [1, 2, 4].map(|bit| way & bit > 0);
        let sample = |x, y| land[(if east_first { 6 - x } else { x }, if south_first { 4 - y } else { y })];
        let east = if east_first { -10.0 } else { 10.0 };
        let north = if south_first { 20.0 } else { -20.0 };
        let (stored, steps) = match transposed {
            true => (drawn([5, 7], |y, x| sample(x, y)), format!("0 {north} {east} 0")),
            false => (drawn([7, 5], sample), format!("{east} 0 0 {north}")),
        };
        let world_file = format!("{steps} 500000 4000000");
        let named: [(&str, &[u8]); 2] = [("a.tif", &Tiff::default().write(&stored)), ("a.tfw", world_file.as_bytes())];
        assert_reads(&named, &land);
        assert_cells(&named, [10.0, 20.0]);
    }
}

#[test]
fn a_mask_beside_a_file_marks_its_voids() {
    let mask = Tiff::default().write(&drawn([20, 20], |x, _| f32::from(x >= 4)));
    assert_eq!(report(&[("a.png", &writers::png16(&hills(20, 20))), ("a.png.msk", &mask)]).nodata_count, 80);
}
