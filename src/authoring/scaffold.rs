//! A new assignment folder.

use std::path::Path;

use crate::assignment::{Assignment, CONFIG_FILE};
use crate::error::{Result, Trouble};
use crate::files::{self, Files, MIB};
use crate::process;
use crate::submission::{Clues, Languages, Submission};

const STARTER: &str = include_str!("starter.toml");

/// The folder gets its own copy of the reference, so that it can be moved or shared.
pub fn around_reference(folder: &Path, reference: &Path) -> Result<()> {
    let (main, mut contents) =
        match Submission::open(reference, &Languages::default(), &Clues::default())? {
            Submission::Source(source) if reference.is_file() && source.archive.is_none() => {
                (source.main, source.files)
            }
            Submission::Source(source) => {
                let below = |(name, bytes)| (format!("reference/{name}"), bytes);
                ("reference".into(), source.files.into_iter().map(below).collect())
            }
            _ => (
                files::name_of(reference),
                Files::from([(files::name_of(reference), files::read(reference, 1024 * MIB)?)]),
            ),
        };
    let config = STARTER.replace("{reference}", &toml::Value::from(main.as_str()).to_string());
    contents.insert(CONFIG_FILE.into(), config.into_bytes());
    create(folder, &contents)?;
    if process::is_executable(reference) {
        // It runs without the bit too, only from a copy.
        let _ = process::make_executable(&folder.join(main));
    }
    Ok(())
}

pub fn from_built_in(folder: &Path, name: &str) -> Result<()> {
    create(
        folder,
        &Assignment::built_in(name.trim_start_matches(crate::assignment::BUILT_IN_PREFIX))?.files,
    )
}

/// The reference may be in the folder already. Nothing else is replaced.
fn create(folder: &Path, contents: &Files) -> Result<()> {
    let is_taken = |(name, bytes): &(&String, &Vec<u8>)| {
        let path = folder.join(name);
        path.exists() && (*name == CONFIG_FILE || std::fs::read(path).ok().as_ref() != Some(bytes))
    };
    if let Some((name, _)) = contents.iter().find(is_taken) {
        return Err(Trouble::new(
            format!("{} is there already", folder.join(name).display()),
            "choose a new folder",
        ));
    }
    files::create_folder(folder)?;
    files::write_tree(folder, contents.iter().filter(|(name, _)| !folder.join(name).exists()))
}
