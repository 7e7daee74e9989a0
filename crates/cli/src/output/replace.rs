//! Replaces a file atomically: the new one is written under a temporary name, and then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

/// The most symbolic links to follow, as in Linux.
const MOST_LINKS: usize = 40;

/// The files that are being written. Each is deleted when it is dropped from here.
static UNFINISHED: Mutex<Vec<TempPath>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<TempPath>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes the files that are being written. It returns a lock guard, and no file is created or renamed
/// while that is held.
pub fn discard_unfinished() -> impl Sized {
    let mut files = unfinished();
    files.clear();
    files
}

/// A whole new file, which has yet to take its place. Dropping this deletes it.
pub struct Replacement {
    temporary: PathBuf,
    target: PathBuf,
}

impl Replacement {
    /// Writes the file that is to replace `path`, or that which `path` links to. A device or a pipe
    /// cannot be replaced, so it is written at once, and the result is `None`.
    pub fn write(
        path: &Path,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Option<Self>> {
        let old = fs::metadata(path).ok();
        let target = if let Some(old) = &old {
            // Opening it checks that it is writable, since a rename would replace a read-only file.
            let mut in_place = OpenOptions::new().write(true).open(path)?;
            // A file can be open and yet have no name, as behind `/dev/stdout`.
            let Some(target) = fs::canonicalize(path).ok().filter(|_| old.is_file()) else {
                content(&mut in_place)?;
                return Ok(None);
            };
            target
        } else {
            follow_links(path)?
        };
        let (replacement, mut file) = Self::create(target)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        content(&mut file)?;
        file.sync_all()?;
        Ok(Some(replacement))
    }

    fn create(target: PathBuf) -> io::Result<(Self, File)> {
        let folder = target.parent().unwrap_or(Path::new("."));
        fs::metadata(folder)?; // So that its absence is not blamed on the temporary name.
        let mut files = unfinished();
        let created = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let (file, path) = created.into_parts();
        let temporary = path.to_path_buf();
        files.push(path);
        Ok((Self { temporary, target }, file))
    }

    /// Puts it in place of the old file.
    pub fn commit(self) -> io::Result<()> {
        let _not_interrupted = unfinished();
        fs::rename(&self.temporary, &self.target)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        unfinished().retain(|path| **path != *self.temporary);
    }
}

/// Where `path` leads. Unlike `fs::canonicalize`, it follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        fs::write(&path, "old").unwrap();
        let result = Replacement::write(&path, |out| {
            let mut out = crate::output::Limited { out, room: 5 };
            out.write_all(b"new")?;
            out.write_all(b"new")
        });
        assert_eq!(result.err().unwrap().kind(), io::ErrorKind::FileTooLarge);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
