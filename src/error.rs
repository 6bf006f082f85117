//! Trouble: anything that keeps difftester from doing its job. It is never a verdict.

use std::fmt;
use std::io;
use std::path::Path;

pub type Result<T, E = Trouble> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Trouble {
    pub cause: String,
    pub cure: Option<String>,
}

impl Trouble {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cause: cause.into(), cure: Some(cure.into()) }
    }

    /// Says where the trouble arose, as in "lab1.zip: the archive is damaged".
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        self.cause = format!("{place}: {}", self.cause);
        self
    }

    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let cure = match error.kind() {
            io::ErrorKind::NotFound => "check the name, and the folder that you are in",
            io::ErrorKind::PermissionDenied => "check its permissions, or choose another place",
            io::ErrorKind::StorageFull => "free some disk space and try again",
            _ => "check the path and try again",
        };
        Self::new(format!("cannot {action} {}: {error}", path.display()), cure)
    }
}

/// Reads the `cause\nhelp: cure` form in which parsers report.
impl From<String> for Trouble {
    fn from(message: String) -> Self {
        match message.split_once("\nhelp: ") {
            Some((cause, cure)) => Self::new(cause, cure),
            None => Self { cause: message, cure: None },
        }
    }
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        match &self.cure {
            Some(cure) => write!(f, "\nhelp: {cure}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Trouble {}

pub trait IoContext<T> {
    /// `fs::read(path).cannot("read", path)`
    fn cannot(self, action: &str, path: &Path) -> Result<T>;
}

impl<T> IoContext<T> for io::Result<T> {
    fn cannot(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|error| Trouble::io(action, path, &error))
    }
}

/// The known name closest to a mistyped one.
fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    // The first suits a name that was cut short; the second, letters swapped in a short one.
    let likeness = |name: &&str| {
        let name = name.to_lowercase();
        strsim::jaro_winkler(&typed, &name)
            .max(strsim::normalized_damerau_levenshtein(&typed, &name))
    };
    known
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|name| likeness(name) > 0.6)
}

/// "did you mean `x`? " when some known name is close, to lead a cure.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map_or_else(String::new, |name| format!("did you mean `{name}`? "))
}
