//! Which files a recipe may read from disk.

use std::io;
use std::path::{self, Component, Path, PathBuf};

use crate::{Error, Result};

/// A recipe may have come from a player or over the network, and then it could name any local or network path. So it
/// reads nothing until its caller says otherwise.
#[derive(Debug, Clone, Default)]
pub enum Disk {
    #[default]
    Closed,
    /// Paths count from this folder, and may not lead out of it.
    Inside(PathBuf),
    /// For a recipe of the caller's own. Paths count from this folder, which is empty for the working folder.
    From(PathBuf),
}

impl Disk {
    /// The folder must exist, and stays the same if the working folder changes.
    pub fn inside(folder: &Path) -> Result<Disk> {
        let cannot_read = |source| Error::Read { path: folder.into(), source };
        if !folder.metadata().map_err(cannot_read)?.is_dir() {
            return Err(cannot_read(io::ErrorKind::NotADirectory.into()));
        }
        Ok(Disk::Inside(path::absolute(folder).map_err(cannot_read)?))
    }

    /// Where to read the file that `key` calls `path`. It may not exist.
    pub fn locate(&self, key: &str, path: &str) -> Result<PathBuf> {
        let refused = |why: &str| Error::Invalid(format!("{key} names {path}, {why}"));
        let folder = match self {
            Disk::Closed => return Err(refused("which was not supplied, and no folder is allowed to read it from")),
            Disk::From(folder) => return Ok(folder.join(path)),
            Disk::Inside(folder) => folder,
        };
        let outside = || refused("which is outside the folder that the recipe may read");
        // The spelling is judged first: merely looking a path up would reach a server, or tell whether a file exists.
        let relative = Path::new(path).strip_prefix(folder).unwrap_or(Path::new(path));
        let located = folder.join(without_parents(relative).ok_or_else(outside)?);
        let real = |path: &Path| path.canonicalize().ok();
        // The nearest part that exists shows where links lead, even if the file itself is missing.
        match (located.ancestors().find_map(real), real(folder)) {
            (Some(real), Some(folder)) if real.starts_with(&folder) => Ok(located),
            _ => Err(outside()),
        }
    }
}

/// The path with each `..` taken against the name before it. `None` if it is absolute or climbs above its start.
fn without_parents(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn no_path_leads_out_of_an_allowed_folder() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("maps");
        for name in ["maps/deep/a.png", "maps-private/b.png"] {
            fs::create_dir_all(parent.path().join(name).parent().unwrap()).unwrap();
            fs::write(parent.path().join(name), name).unwrap();
        }
        let disk = Disk::inside(&folder).unwrap();
        let absolute = |name: &str| parent.path().join(name).to_str().unwrap().to_owned();
        let mut inside = vec!["deep/a.png".into(), "./deep/../deep/a.png".into(), absolute("maps/deep/a.png")];
        let mut outside = vec!["../maps-private/b.png".into(), "deep/../../missing.png".into()];
        outside.extend(["maps-private/b.png", "maps/../maps-private/b.png", "missing.png"].map(absolute));
        #[cfg(unix)]
        {
            for (link, target) in [("out", "../maps-private"), ("b.png", "../maps-private/b.png"), ("in", "deep")] {
                std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
            }
            inside.push("in/a.png".into());
            outside.extend(["out/b.png", "out/missing.png", "b.png"].map(String::from));
        }
        for path in inside {
            assert_eq!(fs::read_to_string(disk.locate("key", &path).unwrap()).unwrap(), "maps/deep/a.png");
            assert!(Disk::default().locate("key", &path).is_err());
        }
        for path in outside {
            let message = disk.locate("key", &path).unwrap_err().to_string();
            assert_eq!(message, format!("key names {path}, which is outside the folder that the recipe may read"));
        }
        assert!(Disk::inside(&folder.join("deep/a.png")).is_err());
    }
}
