//! What one grader has done in this very folder, in the order in which they did it. Undo goes by
//! this list, since clocks are sometimes wrong and two graders can have one name.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::model::decision::Decision;
use crate::system::disk::IoContext;
use crate::workflow::class::store::Store;

/// A file with a line for each stroke: the ids of the decisions that were made together.
pub struct Strokes(PathBuf);

impl Strokes {
    /// A copy of the folder has another path, and so starts a list of its own.
    pub fn of(store: &Store, grader: &str) -> Self {
        let owner = Digest::default().with(grader).with(store.root.as_os_str().as_encoded_bytes());
        Self(store.path(&format!("strokes-{}", &owner.hex()[..16])))
    }

    /// To be called before the decisions are stored. Ids that never reach the log do no harm.
    pub fn add(&self, decisions: &[Decision]) -> Result<()> {
        let ids = Vec::from_iter(decisions.iter().map(|decision| decision.id.as_str()));
        let line = format!("\n{}", ids.join(" "));
        let file = File::options().append(true).create(true).open(&self.0);
        file.and_then(|mut file| file.write_all(line.as_bytes())).cannot("write", &self.0)
    }

    pub fn all(&self) -> Vec<Vec<String>> {
        let text = fs::read_to_string(&self.0).unwrap_or_default();
        text.lines().map(|line| line.split_whitespace().map(String::from).collect()).collect()
    }
}
