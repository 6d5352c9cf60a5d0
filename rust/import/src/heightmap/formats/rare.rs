//! Formats that are not read, but are known by name so that the message can say how to convert them.

use crate::Error;
use crate::heightmap::limits::{convertible, invalid};
use crate::names::extension;

/// GDAL's formats: a name, the bytes that its files may begin with, and the extensions of those that have none.
const RASTERS: [(&str, &[&str], &[&str]); 17] = [
    ("a Binary Terrain file", &["binterr"], &[]),
    ("a DTED file", &["UHL1"], &["dt0", "dt1", "dt2"]),
    ("a GRASS ASCII grid", &["north:", "proj:"], &[]),
    ("an ERDAS Imagine file", &["EHFA_HEADER_TAG"], &["img"]),
    ("a netCDF file", &["CDF\x01", "CDF\x02", "CDF\x05"], &["nc", "nc4"]),
    ("an HDF file", &["\x0e\x03\x13\x01"], &["h5", "hdf", "bag"]),
    ("a Surfer grid", &["DSAA", "DSBB", "DSRB"], &[]),
    ("a USGS DEM", &[], &["dem"]),
    ("a GDAL virtual raster", &["<VRTDataset"], &["vrt"]),
    ("a Terragen terrain", &["TERRAGEN"], &["ter"]),
    ("a GeoPackage or MBTiles file", &["SQLite format 3"], &[]),
    ("a JPEG 2000 file", &[], &["jp2", "j2k"]),
    ("an Arc/Info binary grid", &[], &["adf"]),
    ("a SAGA grid", &[], &["sdat", "sg-grd-z"]),
    ("an Idrisi raster", &[], &["rst"]),
    ("an HF2 heightfield", &["HF2\0"], &["hf2", "hfz"]),
    ("a GIF picture", &["GIF87a", "GIF89a"], &[]),
];

pub(super) fn refusal(name: &str, bytes: &[u8]) -> Option<Error> {
    let extension = extension(name);
    let begins = |start: &&str| bytes.starts_with(start.as_bytes());
    let by_bytes = RASTERS.iter().find(|(_, starts, _)| starts.iter().any(begins));
    let raster = by_bytes.or_else(|| RASTERS.iter().find(|(.., extensions)| extensions.contains(&extension.as_str())));
    if let Some((what, ..)) = raster {
        return Some(convertible(name, what, if begins(&"GIF8") { "-expand rgb " } else { "" }));
    }
    let fault = match (bytes, extension.as_str()) {
        ([_, b'H', b'D', b'F', ..], _) => return Some(convertible(name, "a netCDF or HDF file", "")),
        ([b'8', b'B', b'P', b'S', ..], _) => "is a Photoshop document; export it as a 16-bit PNG",
        ([b'L', b'A', b'S', b'F', ..], _) => "is a point cloud, not a grid; make a GeoTIFF of it with PDAL",
        ([b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..], _) | (_, "tar" | "7z" | "rar" | "bz2" | "xz") => {
            "is an archive; unpack it first"
        }
        (_, "hdr" | "prj" | "tfw" | "pgw" | "wld" | "json" | "xml") => "is a sidecar; name the heightmap beside it",
        _ => return None,
    };
    Some(invalid(name, fault))
}
