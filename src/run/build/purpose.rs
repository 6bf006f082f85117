//! What a program is built for, and whether its language can do that.

use std::collections::BTreeSet;

use miette::Diagnostic;

use crate::common::files;
use crate::model::assignment::Assignment;
use crate::model::language::Kind;
use crate::model::observation::Limits;

/// What the assignment says about the runs that a program is built for.
#[derive(Clone)]
pub struct Purpose {
    pub memory: u64,
    /// In lower case, the last names of the files that cases supply, or have written.
    pub case_files: BTreeSet<String>,
    /// Those of the visible cases, and those that only hidden cases make.
    pub calls: [BTreeSet<String>; 2],
    pub call_language: Option<Kind>,
    /// The names in the calls that the program has to define itself.
    pub defines: BTreeSet<String>,
    /// Whether some case is no call.
    pub needs_main: bool,
    pub is_seeded: bool,
}

impl Purpose {
    pub fn of(assignment: &Assignment) -> Self {
        let stimuli = || assignment.cases.iter().map(|case| &case.stimulus);
        let paths = stimuli().flat_map(|it| it.files.keys().chain(&it.writes));
        let calls = |is_hidden: bool| {
            let cases = assignment.cases.iter().filter(|case| case.hidden == is_hidden);
            cases.filter_map(|case| case.stimulus.call.clone()).collect::<BTreeSet<_>>()
        };
        let call_language =
            assignment.call_language.as_deref().and_then(|it| assignment.languages.named(it));
        Self {
            memory: assignment.limits(None, 0).memory,
            case_files: paths.map(|path| files::base_name(path).to_lowercase()).collect(),
            calls: [calls(false), &calls(true) - &calls(false)],
            call_language: call_language.map(|it| it.kind),
            defines: assignment.defines.clone(),
            needs_main: stimuli().any(|it| it.call.is_none()),
            is_seeded: assignment.seed.is_some() || stimuli().any(|it| it.seed.is_some()),
        }
    }

    pub fn tool() -> Self {
        Self::plain(Limits::TOOL.memory)
    }

    pub fn plain(memory: u64) -> Self {
        Self {
            memory,
            case_files: BTreeSet::new(),
            calls: Default::default(),
            call_language: None,
            defines: BTreeSet::new(),
            needs_main: true,
            is_seeded: false,
        }
    }

    pub(super) fn has_calls(&self) -> bool {
        self.calls.iter().any(|it| !it.is_empty())
    }

    /// `kind` is `None` for a program that is not given as source.
    pub(super) fn refuse_unfit(&self, kind: Option<Kind>) -> Result<(), Unsupported> {
        let is_known = kind.is_some_and(|it| !matches!(it, Kind::Rust | Kind::Added));
        let is_alike = |(a, b): (Kind, Kind)| a == b || (a.is_c_family() && b.is_c_family());
        let title =
            |kind| Kind::built_in().find(|it| it.0 == kind).map_or("another language", |it| it.1);
        match kind.zip(self.call_language).filter(|&it| !is_alike(it)) {
            _ if self.has_calls() && !is_known => Err(Unsupported::Key("call")),
            _ if self.is_seeded && !is_known => Err(Unsupported::Key("seed")),
            Some((own, wanted)) if self.has_calls() => {
                Err(Unsupported::Calls { wanted: title(wanted), own: title(own) })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn supplies(&self, name: &str) -> bool {
        self.case_files.contains(&files::base_name(name).to_lowercase())
    }
}

#[derive(Debug, thiserror::Error, Diagnostic)]
pub enum Unsupported {
    #[error("the assignment has a `{0}`, which works only on source in C, C++, Python or Java")]
    #[diagnostic(help("give the program's source in one of those, or have a person grade it"))]
    Key(&'static str),
    #[error("the assignment's calls are written in {wanted}, and this program in {own}")]
    #[diagnostic(help("give a program in {wanted}, or have a person grade it"))]
    Calls { wanted: &'static str, own: &'static str },
}
