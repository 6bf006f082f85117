//! The languages that we know, and those that an assignment adds or changes.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::error::{Result, Trouble};
use crate::files;

#[derive(Clone, Copy, Debug, PartialEq)]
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
}

#[derive(Clone, Debug)]
pub struct Language {
    pub name: String,
    pub kind: Kind,
    pub config: LanguageConfig,
}

#[derive(Clone, Debug)]
pub struct Languages(Vec<Language>);

const BUILT_IN: [(&str, Kind, &[&str]); 5] = [
    ("c", Kind::C, &["c"]),
    ("cpp", Kind::Cpp, &["cpp", "cc", "cxx", "c++"]),
    ("python", Kind::Python, &["py"]),
    ("java", Kind::Java, &["java"]),
    ("rust", Kind::Rust, &["rs"]),
];
const HEADERS: [&str; 6] = ["h", "hpp", "hh", "hxx", "tpp", "inc"];

impl Default for Languages {
    fn default() -> Self {
        let language = |(name, kind, extensions): (&str, Kind, &[&str])| Language {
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
                return Err(Trouble::new(
                    format!("the new language `{name}` needs both `extensions` and `run`"),
                    "add them, or change one of c, cpp, python, java and rust",
                ));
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

    pub fn is_code(&self, file: &str) -> bool {
        self.0.iter().any(|language| language.may_use(file))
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

    pub fn may_use(&self, file: &str) -> bool {
        self.is_source(file) || (self.is_c_family() && HEADERS.contains(&&*files::extension(file)))
    }

    pub fn is_c_family(&self) -> bool {
        matches!(self.kind, Kind::C | Kind::Cpp)
    }
}
