//! The languages that we know, and those that an assignment adds or changes.

use std::collections::BTreeMap;

use miette::Diagnostic;
use serde::Deserialize;

use crate::common::error::Result;
use crate::common::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    C,
    Cpp,
    Python,
    Java,
    Rust,
    Added,
}

/// A `[language.NAME]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LanguageConfig {
    pub extensions: Vec<String>,
    pub flags: Vec<String>,
    pub build: Vec<String>,
    pub run: Vec<String>,
    pub provide: Option<Vec<String>>,
    /// What starts a comment that runs to the end of its line.
    pub comment: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Language {
    pub name: String,
    pub kind: Kind,
    pub config: LanguageConfig,
}

#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

/// Each language's name in `assignment.toml` and for people, and its source files' extensions.
const BUILT_IN: [(Kind, &str, &str, &[&str]); 5] = [
    (Kind::C, "c", "C", &["c"]),
    (Kind::Cpp, "cpp", "C++", &["cpp", "cc", "cxx", "c++"]),
    (Kind::Python, "python", "Python", &["py", "pyw"]),
    (Kind::Java, "java", "Java", &["java"]),
    (Kind::Rust, "rust", "Rust", &["rs"]),
];
const CPP_HEADERS: [&str; 3] = ["hpp", "hh", "hxx"];
/// Pieces of a file, which need not parse by themselves.
const FRAGMENTS: [&str; 2] = ["tpp", "inc"];

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("the new language `{0}` needs both `extensions` and `run`")]
#[diagnostic(help("add them, or change one of c, cpp, python, java and rust"))]
pub struct IncompleteLanguage(String);

impl Kind {
    /// Each with its name for people.
    pub fn built_in() -> impl Iterator<Item = (Self, &'static str)> {
        BUILT_IN.iter().map(|&(kind, _, title, _)| (kind, title))
    }

    /// By a file's usual extension. A `.h` file could be C or C++: `header` says which to take.
    pub fn of_file(name: &str, header: Self) -> Option<Self> {
        match files::extension(name).as_str() {
            "h" => Some(header),
            other if CPP_HEADERS.contains(&other) => Some(Self::Cpp),
            other => BUILT_IN.iter().find(|(.., known)| known.contains(&other)).map(|it| it.0),
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

impl Default for Languages {
    fn default() -> Self {
        let language = |(kind, name, _, extensions): (Kind, &str, &str, &[&str])| Language {
            name: name.into(),
            kind,
            config: LanguageConfig {
                extensions: extensions.iter().map(|&it| it.into()).collect(),
                ..LanguageConfig::default()
            },
        };
        Self(BUILT_IN.map(language).into())
    }
}

impl Languages {
    pub fn with(configs: &BTreeMap<String, LanguageConfig>) -> Result<Self> {
        let Self(mut all) = Self::default();
        for (name, config) in configs {
            let mut config = config.clone();
            for extension in &mut config.extensions {
                *extension = extension.trim_start_matches('.').to_lowercase();
            }
            if let Some(known) = all.iter_mut().find(|known| known.name == *name) {
                config.extensions.append(&mut known.config.extensions);
                known.config = config;
            } else if config.extensions.is_empty() || config.run.is_empty() {
                return Err(IncompleteLanguage(name.clone()).into());
            } else {
                let (name, kind) = (name.clone(), Kind::Added);
                all.insert(0, Language { name, kind, config });
            }
        }
        Ok(Self(all))
    }

    pub fn of(&self, file: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.is_source(file))
    }

    /// For a header that is all of a program. A `.h` file is C only where C code calls it.
    pub fn of_header(&self, file: &str, caller: Option<&str>) -> Option<&Language> {
        let is_c = files::extension(file) == "h" && caller == Some("c");
        self.named(if is_c { "c" } else { "cpp" }).filter(|language| language.is_header(file))
    }

    pub fn named(&self, name: &str) -> Option<&Language> {
        self.0.iter().find(|language| language.name == name)
    }

    pub fn customised(&self) -> impl Iterator<Item = &Language> {
        self.0.iter().filter(|language| language.is_customised())
    }

    pub fn is_code(&self, file: &str) -> bool {
        self.0.iter().any(|language| language.may_use(file))
    }

    /// By extension, where the language is built in or the assignment gives its `comment`.
    pub fn comment_markers(&self) -> BTreeMap<String, String> {
        let mut markers = BTreeMap::new();
        // The first language with an extension is the one that counts, so it is entered last.
        for language in self.0.iter().rev() {
            let usual = match language.kind {
                Kind::Python => Some("#"),
                Kind::C | Kind::Cpp | Kind::Java | Kind::Rust => Some("//"),
                Kind::Added => None,
            };
            let configured = language.config.comment.as_deref().map(str::trim);
            let Some(marker) = configured.filter(|marker| !marker.is_empty()).or(usual) else {
                continue;
            };
            for extension in &language.config.extensions {
                markers.insert(extension.clone(), marker.to_owned());
            }
        }
        markers
    }

    pub fn extensions(&self) -> Vec<String> {
        let usual = |language: &Language| format!(".{}", language.config.extensions[0]);
        self.0.iter().map(usual).collect()
    }
}

impl Language {
    pub fn is_source(&self, file: &str) -> bool {
        self.config.extensions.contains(&files::extension(file))
    }

    pub fn is_header(&self, file: &str) -> bool {
        let extension = files::extension(file);
        self.is_c_family() && (extension == "h" || CPP_HEADERS.contains(&extension.as_str()))
    }

    pub fn is_customised(&self) -> bool {
        [&self.config.flags, &self.config.build, &self.config.run].iter().any(|it| !it.is_empty())
    }

    pub fn may_use(&self, file: &str) -> bool {
        let extension = files::extension(file);
        let is_included =
            ["h"].iter().chain(&CPP_HEADERS).chain(&FRAGMENTS).any(|it| *it == extension);
        self.is_source(file) || (self.is_c_family() && is_included)
    }

    pub fn is_c_family(&self) -> bool {
        self.kind.is_c_family()
    }
}
