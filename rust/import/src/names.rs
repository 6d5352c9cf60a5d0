//! What the names of files say: which are read together, and where a tile lies.

/// The extensions of the files that may describe a heightmap of the same name, besides world files.
const SIDECARS: [&str; 4] = ["json", "prj", "hdr", "wld"];
/// What GDAL appends to a file's whole name, for its description and for its mask.
pub(crate) const GDAL_DESCRIPTION: &str = ".aux.xml";
pub(crate) const GDAL_MASK: &str = ".msk";
/// The description of a bake's folder, and the heightmaps there that it describes.
pub(crate) const BAKE_META: &str = "meta.json";
const BAKED_HEIGHTS: [&str; 2] = ["height.png", "height.r16"];
const DEEPEST_ZOOM: u32 = 24;

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// In lower case.
pub(crate) fn extension(name: &str) -> String {
    stem_and_extension(name).1.to_ascii_lowercase()
}

/// The name of what a `.gz` file holds. Any other name stays as it is.
pub(crate) fn without_gz(name: &str) -> &str {
    if extension(name) == "gz" { stem_and_extension(name).0 } else { name }
}

/// The extensions that a world file may have, such as `tfw`, `tifw` and `wld` for a `.tif`.
pub(crate) fn world_file_extensions(name: &str) -> [String; 3] {
    let own = extension(name);
    let ends: String = own.chars().take(1).chain(own.chars().last()).collect();
    [format!("{ends}w"), format!("{own}w"), "wld".into()]
}

pub(crate) fn is_baked_heights(name: &str) -> bool {
    BAKED_HEIGHTS.contains(&name)
}

/// Whether the file `other`, in the same folder, is read along with the heightmap `name`: as itself, as a tile of the
/// same set, or as a sidecar of either.
pub fn goes_with(name: &str, other: &str) -> bool {
    if other == name || same_set(name, other) || (other == BAKE_META && is_baked_heights(name)) {
        return true;
    }
    let name = without_gz(name).to_lowercase();
    let other = other.to_lowercase();
    let (stem, kind) = stem_and_extension(&other);
    let is_sidecar = SIDECARS.contains(&kind) || world_file_extensions(&name).iter().any(|world| world == kind);
    let described = match other.strip_suffix(GDAL_DESCRIPTION).or(other.strip_suffix(GDAL_MASK)) {
        Some(described) => described.to_owned(),
        None if is_sidecar => format!("{stem}.{}", extension(&name)),
        None => return false,
    };
    described == name || same_set(&name, &described)
}

/// A file named like `Name_x0_y0.png` or `Name_y0_x0.png`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SetTile {
    /// The rest of its name, in lower case.
    set: String,
    pub column: usize,
    pub row: usize,
}

impl SetTile {
    pub fn named(name: &str) -> Option<Self> {
        /// What comes before the letter and the number that end `text`, with those two.
        fn last_index(text: &str) -> Option<(&str, char, usize)> {
            let lettered = text.trim_end_matches(|c: char| c.is_ascii_digit());
            let number: u16 = text[lettered.len()..].parse().ok()?;
            let rest = lettered.strip_suffix(['x', 'y'])?;
            Some((rest, lettered.chars().last()?, number.into()))
        }
        const JOINTS: [char; 3] = ['_', '-', ' '];
        let name = name.to_lowercase();
        let stem = stem_and_extension(without_gz(&name)).0;
        let (rest, second_axis, second) = last_index(stem)?;
        let (rest, first_axis, first) = last_index(rest.strip_suffix(JOINTS).unwrap_or(rest))?;
        let set = format!("{rest}{first_axis}{}", &name[stem.len()..]);
        match (first_axis, second_axis) {
            _ if !(rest.is_empty() || rest.ends_with(JOINTS)) => None,
            ('x', 'y') => Some(Self { set, column: first, row: second }),
            ('y', 'x') => Some(Self { set, column: second, row: first }),
            _ => None,
        }
    }
}

/// Whether two file names are tiles of one set.
pub(crate) fn same_set(a: &str, b: &str) -> bool {
    SetTile::named(a).zip(SetTile::named(b)).is_some_and(|(a, b)| a.set == b.set)
}

/// A tile of a web map, whose rows count from the north.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct MapTile {
    pub zoom: u32,
    pub column: u32,
    pub row: u32,
}

impl MapTile {
    /// From a name that ends in `z-x-y`, or a path that ends in `z/x/y`.
    pub fn at(path: &str) -> Option<Self> {
        Self::parse(file_name(path), &['-', '_']).or_else(|| Self::by_folders(path))
    }

    fn by_folders(path: &str) -> Option<Self> {
        Self::parse(path, &['/', '\\'])
    }

    fn parse(text: &str, joints: &[char]) -> Option<Self> {
        // A suffix such as `@2x` marks a tile of twice the pixels.
        let stem = stem_and_extension(without_gz(text)).0;
        let stem = stem.strip_suffix("@2x").unwrap_or(stem);
        // Dates and serial numbers are padded with zeros, and tiles are not.
        let mut numbers = stem.rsplit(joints).map(|part| part.parse::<u32>().ok().filter(|n| n.to_string() == part));
        let row = numbers.next()??;
        let column = numbers.next()??;
        let zoom = numbers.next()??;
        (zoom <= DEEPEST_ZOOM && column.max(row) < 1 << zoom).then_some(Self { zoom, column, row })
    }
}

/// What to put before the names of a file and its sidecars, so that they mean the same outside their folder.
pub(crate) fn prefix_for_copy(path: &str) -> String {
    MapTile::by_folders(path).map(|tile| format!("{}-{}-", tile.zoom, tile.column)).unwrap_or_default()
}
