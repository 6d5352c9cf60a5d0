use super::writers;
use super::*;

#[test]
fn a_raw_file_s_sidecar_is_read_as_people_save_it() {
    let land = hills(30, 20);
    let bytes = writers::r16(&land);
    for sidecar in [
        br#"{"width": 30, "height": 20, "bbp": 16}"#.to_vec(),
        "\u{feff}{\r\n\t\"Width\" : 30.0,\r\n\"HEIGHT\":20,\"bpp\":16.0}\r\n".into(),
        "\u{feff}{\"height\":20,\"width\":30}".encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_reads(&[("maps\\a b.raw", &bytes), ("maps/A B.JSON", &sidecar)], &land);
    }
    for (sidecar, words) in [
        (r#"{"width":30,"height":21}"#, "a.json is wrong"),
        (r#"{"width":30.5,"height":20}"#, "whole numbers"),
        ("{\n\"width\":30,0}", "a.json (line 2) must be JSON"),
    ] {
        assert_refused(read(&[("a.raw", &bytes), ("a.json", sidecar.as_bytes())]), words);
    }
    let square = hills(20, 20);
    assert_reads(&[("a.r16", &writers::r16(&square)), ("a.json", br#"{"Height": 2500, "Scale": 9}"#)], &square);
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
        clean.replace("corner", "center").replace("cellsize 2.5", "dx 2.5\ndy 25e-1"),
        clean.replace("3.25\n", "3.25 "),
        clean.replace("NODATA_value -9999\n", ""),
        format!("\u{feff}{clean}\u{1a}"),
    ];
    for text in spellings {
        let found = report(&[("a.asc", text.as_bytes())]);
        let figures = (found.cell_y_m, found.nodata_count, found.min, found.mean);
        assert_eq!(figures, (Some(2.5), 1, Some(-6.0), Some(0.95)), "{text:?}");
    }
    for (text, words) in [
        (clean.replace("3.25", "3.2.5"), "line 7: \"3.2.5\" is not a number"),
        (clean.replace("1.5", "1,500"), "thousands separator"),
        (clean.replace("1.5 2 3.25", "1.5;2;3.25"), "spaces between them"),
        (clean.replace(" -6", ""), "5 of the 3 x 2 values"),
        (clean.replace("nrows 2", "nrows 1"), "check ncols and nrows"),
        (clean.replace("cellsize", "cellsise"), "no key"),
    ] {
        assert_refused(read(&[("a.asc", text.as_bytes())]), words);
    }
}

#[test]
fn xyz_points_make_their_grid_in_any_order() {
    let land = hills(40, 4);
    let clean = writers::xyz(&land, 10.0 / 3.0);
    let northing_first = |line: &str| {
        let fields: Vec<&str> = line.split(' ').collect();
        format!("{},{},{}\r\n", fields[1], fields[0], fields[2])
    };
    for text in [
        clean.clone(),
        clean.lines().rev().collect::<Vec<_>>().join("\n\n"),
        clean.replace(' ', ";").replace('.', ","),
        format!(
            "zone,x,y,z\n{}",
            clean.lines().map(|line| format!("32N,{}\n", line.replace(' ', ","))).collect::<String>()
        ),
        format!("A survey\nX;Y;Z\nm;m;m\n{}", clean.replace(' ', ";")),
        format!("\"Northing\",\"Easting\",\"Height\"\r\n{}", clean.lines().map(northing_first).collect::<String>()),
    ] {
        assert_reads(&[("a.xyz", text.as_bytes())], &land);
        assert_cells(&[("a.csv", text.as_bytes())], [10.0 / 3.0; 2]);
    }
    assert_eq!(report(&[("a.xyz", clean.split_once('\n').unwrap().1.as_bytes())]).nodata_count, 1);
    assert_refused(read(&[("a.xyz", format!("x y z\n#N/A 5 6\n{clean}").as_bytes())]), "line 2 does not have a number");
    assert_refused(read(&[("a.xyz", clean.replace('.', ",").as_bytes())]), "line 1 is not three numbers");
    assert_refused(read(&[("a.xyz", format!("{clean}500001.70 3999998.4 5").as_bytes())]), "gdal_grid");
}

#[test]
fn no_message_quotes_a_file_that_is_no_heightmap() {
    let grid = writers::asc(&hills(4, 4), "cellsize 5");
    let picture = writers::png16(&hills(4, 4));
    for secret in
        ["hunter2", "dx hunter2", "dx 1 hunter2", "1 2 hunter2", r#"{"width": "hunter2"}"#, "P5 hunter2", "<hunter2>"]
    {
        let secret = secret.as_bytes();
        let alone = ["a.asc", "a.txt", "a.xyz", "a.csv", "a.pgm", "a.tga", "a.png", "a.zip", "a.gz", "a.env", "a"];
        let mut sets: Vec<Vec<(&str, &[u8])>> = alone.map(|name| vec![(name, secret)]).into();
        sets.extend([
            vec![("a.raw", &[0; 6][..]), ("a.json", secret)],
            vec![("a.bil", &[0; 6][..]), ("a.hdr", secret)],
            vec![("a.asc", &grid[..]), ("a.prj", secret)],
            vec![("a.png", &picture[..]), ("a.pgw", secret)],
            vec![("a.png", &picture[..]), ("a.png.aux.xml", secret)],
        ]);
        for named in sets {
            let message = imported(&named, |_| {}).map_or_else(|error| error.to_string(), |(_, notes)| notes);
            assert!(message.contains('a') && !message.contains("hunter"), "{message}");
        }
    }
}
