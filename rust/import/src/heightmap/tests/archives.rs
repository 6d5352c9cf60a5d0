use super::writers::{self, Tiff};
use super::*;

#[test]
fn an_archive_gives_its_heightmap_with_its_sidecars() {
    let land = hills(20, 20);
    let grid = writers::asc(&land, "cellsize 30");
    let feet = br#"LOCAL_CS["a",UNIT["foot",0.3048]]"#;
    let preview = writers::png8(&hills(5, 5));
    let members: [(&str, &[u8]); 5] = [
        ("readme.txt", b"hello"),
        ("a.png", &preview),
        ("d/a.asc", &grid),
        ("d/a.prj", feet),
        ("__MACOSX/._a.asc", b"x"),
    ];
    let zipped: [(&str, &[u8]); 1] = [("a.zip", &writers::zip(&members))];
    let gzipped: [(&str, &[u8]); 2] = [("a.asc.gz", &writers::gz(&grid)), ("a.prj", feet)];
    for named in [&zipped[..], &gzipped] {
        assert_reads(named, &land);
        assert_cells(named, [9.144; 2]);
    }

    let survey = Tiff::placed(30.0, [5e5, 4e6], &[]).write(&land);
    let twins = writers::zip(&[("a_dem.tif", &survey), ("a_num.tif", &survey)]);
    assert_refused(read(&[("a.zip", &twins)]), "a_dem.tif and a_num.tif cannot be joined");
    assert_refused(read(&[("a.zip", &writers::zip(&[("b.zip", &twins)]))]), "holds no heightmap");
}

#[test]
fn an_archive_that_swells_beyond_reason_is_refused() {
    let megabyte = vec![0; 1 << 20];
    assert_refused(read(&[("a.r16.gz", &writers::gz(&megabyte).repeat(400))]), "unpacks to far more");

    // The unpacked size stands 24 bytes into the member's record in the directory.
    let mut zip = writers::zip(&[("a.r16", &megabyte)]);
    let size_at = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    for (claimed, words) in [(1u32 << 30, "unpacks to far more"), (50, "damaged")] {
        zip[size_at..][..4].copy_from_slice(&claimed.to_le_bytes());
        assert_refused(read(&[("a.zip", &zip)]), words);
    }
}
