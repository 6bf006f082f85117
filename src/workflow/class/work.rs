//! One student's work: taken from the download, kept, graded, and mended.

use std::panic::{self, AssertUnwindSafe};

use miette::Diagnostic;

use super::store::Store;
use crate::common::digest::Digest;
use crate::common::error::Result;
use crate::common::files::{Files, MIB};
use crate::common::text::{self, quoted};
use crate::decide::groups;
use crate::load::lms::Student;
use crate::load::submission::{Handed, Unpacker, find_program};
use crate::model::assignment::{Assignment, Clues, PreparedCase};
use crate::model::class::{Run, Work};
use crate::model::decision::Mend;
use crate::model::evaluation::{Answered, CaseResult, Detail, HintKind, Question};
use crate::model::language::Languages;
use crate::model::source::{Source, Submission};
use crate::system::container::Container;
use crate::workflow::grader::Grader;

#[derive(Debug, thiserror::Error, Diagnostic)]
enum StudentError {
    #[error("{0}")]
    NothingHandedIn(String),
    #[error("difftester itself failed on this submission")]
    #[diagnostic(help("please report it; meanwhile, give the points yourself"))]
    Panic,
}

/// A student's files in the download.
#[derive(Clone, Copy)]
pub struct Uploads<'a> {
    pub languages: &'a Languages,
    pub clues: &'a Clues,
    pub download: &'a Container,
    pub student: &'a Student,
}

/// Whatever goes wrong, even a panic of ours, is that student's alone.
fn apart<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(StudentError::Panic.into()))
}

impl Uploads<'_> {
    fn unpack(self) -> Result<Handed> {
        let Self { languages, download, student, .. } = self;
        if let Some(problem) = student.problem.as_ref().filter(|_| student.uploads.is_empty()) {
            return Err(StudentError::NothingHandedIn(problem.clone()).into());
        }
        let mut unpacker = Unpacker::new(languages);
        for upload in student.uploads.iter().filter(|upload| !upload.path.ends_with('/')) {
            unpacker.add(&upload.name, |most| download.read(&upload.path, most))?;
        }
        Ok(unpacker.finish())
    }

    pub fn source(self) -> Result<Source> {
        apart(|| find_program(self.unpack()?, self.languages, self.clues))
    }

    /// The names and texts, for when no one program is found.
    pub fn all_code(self) -> Vec<(String, String)> {
        let code = apart(|| self.unpack()).unwrap_or_default().code;
        code.into_iter().map(|(name, bytes)| (name, text::from_saved(&bytes))).collect()
    }

    /// Of the program, or of all that was handed in if none was found.
    pub fn digest(self, source: Option<&Source>) -> String {
        let contents = |path: &str| self.download.read(path, 64 * MIB).unwrap_or_default();
        let digest = match source {
            Some(source) => Digest::default().with_files(&source.files),
            None => {
                Digest::default().with_all(self.student.uploads.iter().map(|it| contents(&it.path)))
            }
        };
        digest.hex()[..16].into()
    }

    /// Keeps all that a person needs to read the work, and to mend it.
    pub fn keep(self, source: Option<&Source>, digest: String, store: &Store) -> Result<Work> {
        let (files, archive): (Files, _) = match source {
            Some(source) => (source.whole_tree(), source.archive.clone()),
            None => {
                let handed = apart(|| self.unpack()).unwrap_or_default();
                (handed.code.into_iter().chain(handed.data).collect(), handed.archive)
            }
        };
        let code = files.keys().filter(|it| self.languages.is_code(it)).cloned().collect();
        let kept = files.into_iter().map(|(name, bytes)| Ok((name, store.keep(&bytes)?)));
        Ok(Work { digest, files: kept.collect::<Result<_>>()?, code, archive })
    }
}

/// The outer error is the folder's, and the inner one says why this program has no result.
pub fn grade(
    grader: &Grader,
    cases: &[PreparedCase],
    source: Source,
    store: &Store,
) -> Result<Result<Run, String>> {
    let others = source.files.keys().filter(|it| **it != source.main);
    let program =
        [&source.main].into_iter().chain(others).map(|it| format!("{}{it}", source.folder));
    let (program, folder) = (program.collect(), source.folder.clone());
    let evaluation = match apart(|| grader.grade(Submission::Source(source), cases)) {
        Ok((evaluation, _)) => evaluation,
        Err(error) => return Ok(Err(error.in_one_sentence())),
    };
    let is_only_wording = |it: &&CaseResult| !it.passed() && it.answer == Some(Answered::Right);
    let only_wording: Vec<&CaseResult> = evaluation.cases.iter().filter(is_only_wording).collect();
    let lines = grader.assignment.rubric.lines.iter();
    let lost =
        lines.filter(|line| line.is_plain() && only_wording.iter().any(|it| line.covers(&it.name)));
    let mut hints = evaluation.cases.iter().flat_map(|it| &it.hints);
    let unsure =
        hints.find(|it| it.kind == HintKind::UnsureAnswer).map(|hint| match &hint.detail {
            _ if !evaluation.questions.is_empty() => Question::in_words(&evaluation.questions),
            Some(Detail::Text { expected, printed }) => {
                format!("Unsure: it prints {} for {}.", quoted(printed), quoted(expected))
            }
            _ => format!("Unsure: {}", hint.message),
        });
    let bytes = serde_json::to_vec(&evaluation).expect("an evaluation has only text for keys");
    Ok(Ok(Run {
        evaluation: store.keep(&bytes)?,
        program,
        folder,
        builds: evaluation.build_error.is_none(),
        mistakes: groups::mistakes(&evaluation),
        passed: evaluation.cases.iter().map(CaseResult::passed).collect(),
        lost_for_wording: lost.map(|it| it.id.clone()).collect(),
        unsure,
        questions: evaluation.questions,
        card: evaluation.scorecard,
    }))
}

/// As [`grade`], for a copy of the work with the mend made in it.
pub fn grade_mended(
    grader: &Grader,
    cases: &[PreparedCase],
    (work, mend): (&Work, &Mend),
    store: &Store,
) -> Result<Result<Run, String>> {
    let Assignment { languages, clues, .. } = grader.assignment;
    let mut handed = Handed::default();
    for (name, digest) in &work.files {
        let original = store.kept(digest)?;
        let bytes = match mend.edits.get(name) {
            Some(Some(text)) => text::saved_like(text, &original),
            Some(None) => continue,
            None => original,
        };
        let files = if work.code.contains(name) { &mut handed.code } else { &mut handed.data };
        files.insert(name.clone(), bytes);
    }
    let source = match apart(|| find_program(handed, languages, clues)) {
        Ok(source) => Source { archive: work.archive.clone(), ..source },
        Err(error) => return Ok(Err(error.in_one_sentence())),
    };
    // Finding the program takes off the folders that enclose it, and the work's names have them.
    let own = source.whole_tree().into_keys().next().unwrap_or_default();
    let kept = work.files.keys().find(|it| mend.edits.get(*it) != Some(&None));
    let wrapper = kept.and_then(|it| it.strip_suffix(&own)).unwrap_or_default();
    Ok(grade(grader, cases, source, store)?.map(|run| Run {
        program: run.program.iter().map(|it| format!("{wrapper}{it}")).collect(),
        folder: format!("{wrapper}{}", run.folder),
        ..run
    }))
}
