use std::io::Cursor;

use landforge_model::settings::{Encoding, HeightUnit};
use tiff::encoder::{Compression, TiffEncoder, colortype};

use super::writers::{self, Field, Tiff};
use super::*;

#[track_caller]
fn assert_reads(named: &[(&str, &[u8])], expected: &Grid<f32>) {
    assert_eq!(read(named).unwrap().values(), expected, "{}", named[0].0);
}

fn in_metres(named: &[(&str, &[u8])], change: impl Fn(&mut HeightmapSettings)) -> Result<Grid<f32>> {
    let (job, (files, mut settings)) = (Job::default(), supplied(named));
    change(&mut settings);
    Ok(Heightmap::read(&job, &files, &settings)?.into_survey(&job, &settings)?.0.height_m)
}

#[test]
fn every_layout_of_tiff_gives_the_same_heights() {
    let land = hills(37, 21).map(&Job::default(), |height| height - 1000.0).unwrap();
    for choice in 0..96 {
        let [big_endian, big_tiff, float, tiled, predicted] = [0, 1, 2, 3, 4].map(|bit| choice >> bit & 1 == 1);
        let compression = [0, 8, 50_000][choice / 32];
        let tiff = Tiff { big_endian, big_tiff, float, tiled, predicted, compression, fields: Vec::new() };
        assert_eq!(read(&[("a.tif", &tiff.write(&land))]).unwrap().values(), &land, "{tiff:?}");
    }
    let land = hills(37, 21);
    for compression in [Compression::Lzw, Compression::Packbits] {
        let mut bytes = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(compression);
        let codes: Vec<u16> = land.values().iter().map(|&height| height as u16).collect();
        encoder.write_image::<colortype::Gray16>(37, 21, &codes).unwrap();
        assert_reads(&[("a.tif", bytes.get_ref())], &land);
        assert!(report(&[("a.tif", bytes.get_ref())]).needs_range);
    }
}

#[test]
fn the_other_formats_give_the_same_heights() {
    let land = hills(40, 40);
    assert_reads(&[("a.png", &writers::png16(&land))], &land);
    assert_reads(&[("named wrongly.tif", &writers::png16(&land))], &land);
    assert_reads(&[("a.exr", &writers::exr(&land))], &land);
    assert_reads(&[("a.R16", &writers::r16(&land))], &land);
    assert_reads(&[("a.r32", &writers::each(&land, f32::to_le_bytes))], &land);
    assert_reads(&[("S01E010.hgt", &writers::each(&land, |height| (height as i16).to_be_bytes()))], &land);
    assert_reads(&[("a.asc", &writers::asc(&land, "cellsize 5"))], &land);
}

#[test]
fn a_colour_picture_s_encoding_is_detected_or_asked_for() {
    let land = hills(40, 30);
    let packed = |number: f32| <[u8; 3]>::try_from(&(number as u32).to_be_bytes()[1..]).unwrap();
    let terrain_rgb = writers::png_rgb(&land, |height| packed((height + 10_000.0) * 10.0));
    let terrarium = writers::png_rgb(&land, |height| packed((height + 32_768.0) * 256.0));
    for (bytes, encoding) in [(&terrain_rgb, Encoding::TerrainRgb), (&terrarium, Encoding::Terrarium)] {
        assert_reads(&[("a.png", bytes)], &land);
        assert_eq!(report(&[("a.png", bytes)]).encoding, Some(encoding));
    }
    let shades = land.map(&Job::default(), |height| (height / 8.0).floor()).unwrap();
    assert_reads(&[("a.png", &writers::png_rgb(&shades, |v| [v as u8, v as u8 + 1, v as u8]))], &shades);
    let photograph = writers::png_rgb(&shades, |v| [v as u8, 255 - v as u8, 40]);
    assert_refused(read(&[("a.png", &photograph)]), "--encoding");
}

#[test]
fn degrees_and_feet_become_metres() {
    let land = hills(20, 20);
    let cells = |named: &[(&str, &[u8])], expected: [f64; 2]| {
        let found = report(named);
        let cell_m = [found.cell_x_m.unwrap(), found.cell_y_m.unwrap()];
        assert!((0..2).all(|k| (cell_m[k] / expected[k] - 1.0).abs() < 1e-4), "{cell_m:?} for {expected:?}");
    };
    // At 60 degrees, a degree of longitude is 55,800 m and one of latitude 111,412 m.
    let at_sixty = [55.800, 111.412];
    cells(&[("a.tif", &Tiff::placed(0.001, [9.0, 60.01], &[[1024, 2]]).write(&land))], at_sixty);
    cells(&[("a.asc", &writers::asc(&land, "xllcorner 9\nyllcorner -60.01\ncellsize 0.001"))], at_sixty);
    cells(&[("a.png", &writers::png16(&land)), ("a.pgw", b"0,001\r\n0\r\n0\r\n-0,001\r\n9\r\n60,0095\r\n")], at_sixty);
    cells(&[("n00e010.hgt", &[0; 2 * 11 * 11])], [11_131.5, 11_057.4]);

    let in_feet = Tiff::placed(30.0, [5e6, 4e6], &[[1024, 1], [3072, 2229]]);
    let bytes = in_feet.write(&land);
    cells(&[("a.tif", &bytes)], [9.144; 2]);
    let first = |bytes: &[u8], unit| {
        in_metres(&[("a.tif", bytes)], |settings| settings.height_unit = unit).unwrap()[0] / land[0]
    };
    assert!((first(&bytes, HeightUnit::Auto) - 0.3048).abs() < 1e-5);
    assert_eq!(first(&bytes, HeightUnit::Metres), 1.0);
    assert_eq!(first(&Tiff::placed(30.0, [0.0; 2], &[[3076, 9003], [4099, 9001]]).write(&land), HeightUnit::Auto), 1.0);
    let scaled = Field::Text(r#"<GDALMetadata><Item name="SCALE" sample="0" role="scale">0.25</Item></GDALMetadata>"#);
    assert_eq!(
        first(&Tiff::placed(30.0, [0.0; 2], &[[3072, 32611]]).with(42112, scaled).write(&land), HeightUnit::Auto),
        0.25
    );

    let prj = br#"PROJCS["x",GEOGCS["y",UNIT["Degree",0.0174532925]],PROJECTION["z"],UNIT["Foot_US",0.3048006096]]"#;
    cells(&[("a.asc", &writers::asc(&land, "cellsize 30")), ("A.PRJ", prj)], [9.144; 2]);
}

#[test]
fn declared_voids_are_counted_whatever_marks_them() {
    for (text, mark) in [("32767", 32767.0), ("-3.39999999999999996e+38", -3.4e38), ("nan", f32::NAN)] {
        let mut land = hills(20, 20);
        land.values_mut()[30..33].fill(mark);
        land[99] = f32::NAN;
        let found = report(&[(
            "a.tif",
            &Tiff { float: true, ..Default::default() }.with(42113, Field::Text(text)).write(&land),
        )]);
        assert_eq!((found.nodata_count, found.faults), (4, Default::default()));
        assert!(found.min.unwrap() > 0.0 && found.max.unwrap() < 2000.0);
    }
}

#[test]
fn what_a_file_cannot_tell_is_asked_for_by_the_flag_s_name() {
    let land = hills(96, 40);
    let picture = writers::png16(&land);
    for flag in ["--cell-m", "--range-m"] {
        assert_refused(in_metres(&[("a.png", &picture)], |_| {}), flag);
    }
    assert_refused(in_metres(&[("a.png", &picture)], |settings| settings.cell_m = 1.0), "--range-m");
    let normalised = writers::exr(&land.map(&Job::default(), |height| height / 2000.0).unwrap());
    assert_refused(in_metres(&[("a.exr", &normalised)], |settings| settings.cell_m = 1.0), "--range-m");
    let ranged = in_metres(&[("a.exr", &normalised)], |s| (s.cell_m, s.high_m) = (1.0, 2000.0));
    assert!(largest_difference(&ranged.unwrap(), &land) < 1e-3);

    assert_refused(read(&[("a.r16", &writers::r16(&land))]), "--raw-size WxH");
    assert_refused(read(&[("a.r16", &writers::r16(&land))]), "96x40");
    // As many samples as a square has, but not one.
    assert_refused(read(&[("a.r16", &writers::r16(&hills(160, 40)))]), "160x40");
}

#[test]
fn sidecars_are_read_as_people_save_them() {
    let (land, wide) = (hills(30, 20), |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let bytes = writers::r16(&land);
    for sidecar in [
        br#"{"width": 30, "height": 20, "bbp": 16}"#.to_vec(),
        "\u{feff}{\r\n\t\"Width\" :\u{a0}30,0,\r\n\"HEIGHT\":\"20\",\"bpp\":16.0}\r\n".into(),
        wide("\u{feff}{\"height\":20,\"width\":30}"),
    ] {
        assert_reads(&[("maps\\a b.raw", &bytes), ("maps/A B.JSON", &sidecar)], &land);
    }
    assert_refused(read(&[("a.raw", &bytes), ("a.json", br#"{"width":30,"height":21}"#)]), "a.json is wrong");
    assert_refused(read(&[("a.raw", &bytes), ("a.json", br#"{"width":30.5,"height":20}"#)]), "whole number");
}

#[test]
fn ascii_grids_are_read_as_people_save_them() {
    let clean =
        "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 0\ncellsize 2.5\nNODATA_value -9999\n1.5 2 3.25\n4 -9999 -6\n";
    let spellings = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n\n"),
        clean.to_uppercase(),
        clean.replace(' ', "\t"),
        clean.replace('.', ","),
        clean.replace(' ', ","),
        clean.replace(' ', ", "),
        clean.replace('.', ",").replace(' ', ";"),
        clean.replace("corner", "center").replace("cellsize 2.5", "dx 2.5\ndy 25e-1"),
        clean.replace("3.25\n", "3.25 "),
        format!("\u{feff}{clean}\u{1a}"),
    ];
    for text in spellings {
        let found = report(&[("a.asc", text.as_bytes())]);
        assert_eq!(
            (found.cell_y_m, found.nodata_count, found.min, found.mean),
            (Some(2.5), 1, Some(-6.0), Some(0.95)),
            "{text:?}"
        );
    }
    for (text, words) in [
        (clean.replace("3.25", "3.2.5"), "line 7: \"3.2.5\" is not a number"),
        (clean.replace("1.5", "1,500"), "thousands separator"),
        (clean.replace(" -6", ""), "5 of the 3 x 2 values"),
        (clean.replace("nrows 2", "nrows 1"), "check ncols and nrows"),
        (clean.replace("cellsize", "cellsise"), "no key"),
    ] {
        assert_refused(read(&[("a.asc", text.as_bytes())]), words);
    }
}

#[test]
fn tiles_join_with_or_without_shared_edges_and_from_either_side() {
    let (job, land) = (Job::default(), hills(61, 41));
    for (shared, from_south) in [(true, false), (false, false), (true, true), (false, true)] {
        let tile = |(x, y): (usize, usize)| {
            let more = |last: bool| usize::from(shared || last);
            let shape = Shape { width: 20 + more(x == 2), height: 20 + more(y == 1), ..land.shape() };
            let part = Grid::from_fn(&job, shape, |u, v| land[(20 * x + u, 20 * y + v)]).unwrap();
            (format!("My Land_X{x}_Y{}.png", if from_south { 1 - y } else { y }), writers::png16(&part))
        };
        let tiles: Vec<_> = (0..6).map(|k| tile((k % 3, k / 3))).collect();
        let mut named: Vec<(&str, &[u8])> = tiles.iter().map(|(name, bytes)| (&name[..], &bytes[..])).collect();
        named.push(("Grass_x0_y0.png", b"another set"));
        assert_reads(&named, &land);
        named.remove(1);
        assert_refused(read(&named), "is missing");
    }
}

#[test]
fn a_header_that_claims_a_huge_image_is_refused_by_its_size_alone() {
    let land = hills(16, 5);
    for (side, words) in [(15_000u32, "too small to hold"), (2_000_000_000, "the most that can be read")] {
        let mut png = writers::png16(&land);
        png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        let mut crc = flate2::Crc::new();
        crc.update(&png[12..29]);
        png[29..33].copy_from_slice(&crc.sum().to_be_bytes());
        assert_refused(read(&[("a.png", &png)]), words);

        let tiff = Tiff { compression: 8, ..Default::default() };
        let tiff = [256, 257, 278].into_iter().fold(tiff, |tiff, tag| tiff.with(tag, Field::Longs(vec![side])));
        assert_refused(read(&[("a.tif", &tiff.write(&land))]), words);
        assert_refused(read(&[("a.asc", format!("ncols {side}\nnrows {side}\n1 2 3").as_bytes())]), words);
    }
}

#[test]
fn tiffs_that_would_be_misread_are_refused() {
    let (land, survey) = (hills(8, 8), Tiff::placed(30.0, [0.0; 2], &[]));
    assert_refused(read(&[("a.tif", &survey.clone().with(262, Field::Shorts(vec![0])).write(&land))]), "white-is-zero");
    assert_refused(
        read(&[("a.tif", &survey.clone().with(259, Field::Shorts(vec![34_887])).write(&land))]),
        "compression",
    );
    assert_refused(read(&[("a.tif", &survey.with(339, Field::Shorts(Vec::new())).write(&land))]), "a.tif");
}
