//! Sets of files named `Name_x0_y0.ext`, joined into one map.

use std::collections::BTreeMap;

use landforge_grid::{Grid, Job};
use landforge_model::settings::HeightmapSettings;

use super::{Heightmap, checked_shape, file_name, invalid, read_file, stem_and_extension};
use crate::Result;
use crate::files::Files;

/// A tile's set (its name and extension, in lower case), column and row.
fn parse(name: &str) -> Option<((String, String), usize, usize)> {
    let name = name.to_lowercase();
    let (stem, extension) = stem_and_extension(&name);
    let (rest, row) = stem.rsplit_once("_y")?;
    let (set, column) = rest.rsplit_once("_x")?;
    let number = |digits: &str| digits.parse::<u16>().ok().map(usize::from);
    Some(((set.into(), extension.into()), number(column)?, number(row)?))
}

/// Whether two file names are tiles of one set.
pub(crate) fn same_set(a: &str, b: &str) -> bool {
    parse(a).zip(parse(b)).is_some_and(|(a, b)| a.0 == b.0)
}

/// The file that `settings` names, or the whole set if it is a tile.
pub(super) fn read(job: &Job, files: &Files, settings: &HeightmapSettings) -> Result<Heightmap> {
    let name = file_name(&settings.file);
    let mut paths = BTreeMap::new();
    for path in files.beside(&settings.file).filter(|path| same_set(name, file_name(path))) {
        if let Some(other) = parse(file_name(path)).and_then(|(_, column, row)| paths.insert((row, column), path)) {
            return Err(invalid(file_name(path), format_args!("and {} are the same tile", file_name(other))));
        }
    }
    if paths.len() < 2 {
        return read_file(job, files, &settings.file, settings);
    }
    let span = |of: fn(&(usize, usize)) -> usize| {
        paths.keys().map(of).min().unwrap_or(0)..paths.keys().map(of).max().unwrap_or(0) + 1
    };
    let (rows, columns) = (span(|at| at.0), span(|at| at.1));
    let mut places = rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
    if let Some((row, column)) = places.find(|place| !paths.contains_key(place)) {
        return Err(invalid(name, format_args!("is one of a set whose tile _x{column}_y{row} is missing")));
    }

    let mut tiles: Vec<Heightmap> = Vec::new();
    for (index, path) in paths.values().enumerate() {
        let tile = read_file(job, files, path, settings)?;
        let shape = tile.values.shape();
        checked_shape(name, shape.width * columns.len(), shape.height * rows.len())?;
        let above = index.checked_sub(columns.len()).map(|index| &tiles[index]);
        let before = tiles.last().filter(|_| index % columns.len() > 0);
        let misfit = above.filter(|other| other.values.shape().width != shape.width);
        let misfit = misfit.or(before.filter(|other| other.values.shape().height != shape.height));
        if let Some(other) = misfit.or(tiles.first().filter(|first| first.meaning != tile.meaning)) {
            let describe =
                |map: &Heightmap| format!("{} x {}, {}", map.values.shape().width, map.values.shape().height, map.form);
            return Err(invalid(
                &tile.name,
                format_args!("({}) does not fit {} ({})", describe(&tile), other.name, describe(other)),
            ));
        }
        tiles.push(tile);
    }
    join(job, tiles, columns.len())
}

/// The summed difference along the edges of neighbouring tiles, across and then down.
fn seams(rows: &[&[Heightmap]]) -> [f64; 2] {
    let differ = |(a, b): (&f32, &f32)| if a.is_nan() || b.is_nan() { 0.0 } else { f64::from((a - b).abs()) };
    let across = rows.iter().flat_map(|row| row.windows(2)).flat_map(|pair| {
        let (west, east) = (&pair[0].values, &pair[1].values);
        (0..west.shape().height).map(move |y| differ((&west[(west.shape().width - 1, y)], &east[(0, y)])))
    });
    let down = rows.windows(2).flat_map(|pair| pair[0].iter().zip(pair[1])).flat_map(|(north, south)| {
        north.values.row(north.values.shape().height - 1).iter().zip(south.values.row(0)).map(differ)
    });
    [across.sum(), down.sum()]
}

fn join(job: &Job, mut tiles: Vec<Heightmap>, columns: usize) -> Result<Heightmap> {
    let mut rows: Vec<&[Heightmap]> = tiles.chunks(columns).collect();
    let reversed: Vec<&[Heightmap]> = rows.iter().rev().copied().collect();
    let from_south = 2.0 * seams(&reversed)[1] < seams(&rows)[1];
    if from_south {
        rows = reversed;
    }
    let shared = seams(&rows) == [0.0; 2];

    // For each column or row of the whole: its tile, and its place in that tile.
    let places = |lengths: Vec<usize>| -> Vec<(usize, usize)> {
        let of_tile = |(tile, length)| (usize::from(shared && tile > 0)..length).map(move |at| (tile, at));
        lengths.into_iter().enumerate().flat_map(of_tile).collect()
    };
    let across = places(rows[0].iter().map(|tile| tile.values.shape().width).collect());
    let down = places(rows.iter().map(|row| row[0].values.shape().height).collect());
    let shape = checked_shape(&tiles[0].name, across.len(), down.len())?;
    let values = Grid::from_fn(job, shape, |x, y| rows[down[y].0][across[x].0].values[(across[x].1, down[y].1)])?;

    let note = format!(
        "{columns} x {} tiles were joined, {}{}.",
        rows.len(),
        if shared { "each sharing its edge with the next" } else { "with no shared edges" },
        if from_south { ", and with y counted from the south" } else { "" }
    );
    // In degrees, the middle tile's cells are the nearest to those of the whole.
    let middle = rows.len() / 2 * columns + columns / 2;
    let ground = tiles[middle].ground.clone();
    let mut whole = Heightmap { values, ground, ..tiles.swap_remove(0) };
    whole.notes.push(note);
    Ok(whole)
}
