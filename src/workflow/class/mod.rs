//! A whole class: the download in, grades and pages out.

pub mod decision_files;
pub mod feedback;
mod given;
pub mod gradebook;
pub mod out_folder;
pub mod publish;
pub mod published;
mod released;
pub mod remembered;
pub mod store;
pub mod work;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::decision_files::{DecisionFiles, require_assignment};
use self::out_folder::{OutFolder, resolved};
use self::publish::Publisher;
use self::published::Published;
use self::remembered::{Forgettable, GradebookOptions, Remembered};
use self::store::{Lock, Store, StoreError};
use self::work::Uploads;
use crate::common::error::{Error, Result, Within};
use crate::common::files::MIB;
use crate::common::parallel;
use crate::decide::overrides::Given;
use crate::decide::{Log, Marks, groups, mend_key};
use crate::load::lms::{self, Due, Listing, Roster, Student};
use crate::load::submission;
use crate::model::assignment::{Assignment, PreparedCase};
use crate::model::class::{Class, Entry, Lateness, Settings, VERSION};
use crate::model::language::Language;
use crate::model::late::{Amount, Policy, Rate, Span};
use crate::report::class::{feedback_name, file_stem};
use crate::run::build::expect_a_class_of;
use crate::system::container::Container;
use crate::workflow::grader::{self, Grader};
use crate::workflow::stand_in::StandInError;
use crate::workflow::trial::{Depth, Trial, Unsound, line_ends};

pub const MOST_ENTRIES: usize = 500_000;
const LANGUAGE_SAMPLE: usize = 9;
const LARGEST_SHEET: u64 = 32 * MIB;

pub struct Request<'a> {
    pub download: &'a Path,
    pub out: &'a Path,
    pub gradebook: GradebookOptions<'a>,
    pub overrides: &'a [PathBuf],
    pub due: Option<&'a Due>,
    pub late_rate: Option<Rate>,
    pub late_grace: Option<Span>,
    pub late_cap: Option<Amount>,
    pub forget: &'a [Forgettable],
    pub accepts_lost_decisions: bool,
    pub extensions: &'a [(String, Span)],
    /// Who the decisions are recorded as made by.
    pub by: &'a str,
}

/// A class that is ready to be graded: all that could be refused beforehand has been.
pub struct Grading<'a> {
    grader: &'a Grader<'a>,
    cases: Vec<PreparedCase>,
    download: Container,
    roster: Roster,
    gradebook: Option<gradebook::Matched>,
    settings: Settings,
    store: Store,
    out: OutFolder,
    decisions: DecisionFiles,
    log: Log,
    published: Published,
    /// What the instructor has to be told of this run, this once.
    news: Vec<String>,
    given: Vec<Given>,
    late_policy: Option<Policy>,
    has_overrides: bool,
    /// By id.
    earlier: BTreeMap<String, Earlier>,
    _grading: Lock,
}

/// What is known of a student from the last run. It holds while their code is the same.
#[derive(Default)]
struct Earlier {
    digest: String,
    late: Lateness,
    groups: Vec<String>,
    /// Those of the groups that they stay in however their mistake is now described.
    settled_groups: Vec<String>,
    groups_left: Vec<String>,
}

pub struct Report {
    pub marks: Marks,
    /// On the files that were written.
    pub warnings: Vec<String>,
    /// On what this run did with earlier overrides.
    pub news: Vec<String>,
}

impl Listing for Container {
    fn paths(&self) -> &[String] {
        self.names()
    }

    fn read(&self, path: &str) -> std::result::Result<Vec<u8>, String> {
        self.read(path, 256 * MIB).map_err(|error| error.cause())
    }
}

impl Earlier {
    fn of(entry: &Entry, is_same_assignment: bool, keeps_lateness: bool) -> Self {
        let current = entry.run.iter().flat_map(|it| &it.mistakes).flat_map(|it| it.ids());
        let groups = Vec::from_iter(current.chain(&entry.earlier_groups).cloned());
        Self {
            digest: entry.work.digest.clone(),
            late: if keeps_lateness { entry.late } else { Lateness::Unknown },

            groups_left: entry.groups_left.clone(),
            // With the same code and the same assignment, only a new difftester can change a group.
            settled_groups: if is_same_assignment { groups.clone() } else { Vec::new() },
            groups,
        }
    }
}

impl Request<'_> {
    /// What no submission may read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        let named = [self.download, self.out].into_iter().chain(self.gradebook.path);
        named.map(Into::into).chain(self.overrides.iter().cloned()).collect()
    }
}

impl<'a> Grading<'a> {
    pub fn open(grader: &'a Grader<'a>, request: &Request) -> Result<Self> {
        let (assignment, style) = (grader.assignment, grader.options.style);
        let cases = grader.prepare_cases(None)?;
        let store = Store { root: resolved(request.out)? };
        let mut decisions = DecisionFiles::of(request.out, request.by);
        let mut log = Log::default();
        log.extend(decisions.news()?);
        let decided = log.all_standing().map(|it| &it.decisions[0].assignment);
        require_assignment(decided, &assignment.name).within(request.out.display())?;
        // All of it but the groups' old ids can be made again.
        let last = store.class().or_else(|it| match it.downcast() {
            Some(StoreError::Damaged(_)) => Ok(None),
            _ => Err(it),
        })?;

        let last = last.map(|class| Marks::new(Arc::new(class), log.clone()));
        let (published, loss) =
            Published::open(&store, &log, last.as_ref(), request.accepts_lost_decisions)?;
        let last = last.map(|marks| marks.class);

        let remembered =
            Remembered::read(&store, last.as_deref(), &assignment.name, request.forget);
        let kept = remembered.in_words(request.due.is_some(), request.gradebook);
        let news = loss.into_iter().chain(kept).collect();
        let last_due = if request.due.is_none() { remembered.due()? } else { None };
        let due = request.due.or(last_due.as_ref());
        let download = Container::open(request.download, MOST_ENTRIES)?;
        let mut roster = lms::roster(&download, due).within(request.download.display())?;
        roster
            .notes
            .splice(..0, Trial::of(grader, &cases, None, Depth::BeforeGrading)?.into_warnings()?);
        try_the_usual_language(grader, &download, &roster)?;
        refuse_unfair_line_ends(grader, &download, &roster)?;
        let counted =
            assignment.rubric.lines.iter().filter(|it| !it.bonus && (style || !it.is_style()));
        let possible = counted.map(|line| line.points).sum();
        let gradebook = remembered
            .gradebook(request.gradebook, &store)?
            .map(|it| it.match_to(&mut roster, &assignment.name, possible))
            .transpose()?;

        let mut planned: Vec<String> =
            ["index.html", "grades.csv", "results.json"].map(Into::into).into();
        planned.extend(gradebook.iter().map(|it| it.settings.name.clone()));
        planned.extend(roster.students.iter().map(|student| feedback_name(&student.id)));
        let (out, _grading) = OutFolder::open(&store, request.download, &planned)?;
        // JSON holds only Unicode.
        let storable = |path: &PathBuf| resolved(path).ok().filter(|it| it.to_str().is_some());
        let settings = Settings {
            assignment_path: grader.package.location.as_ref().and_then(storable),
            secrets: request.secrets().iter().filter_map(storable).collect(),
            comment_markers: assignment.languages.comment_markers(),
            style,
            due: due.map(|it| it.as_typed().into()),
            calendar: due.map(Due::calendar).unwrap_or_default(),
            gradebook: None,
        };
        let earlier = last.iter().flat_map(|class| {
            let is_same_assignment = class.assignment_hash == assignment.hash;
            class.students.iter().map(move |it| {
                (it.id.clone(), Earlier::of(it, is_same_assignment, request.forget.is_empty()))
            })
        });
        let (earlier, has_overrides, given) =
            (earlier.collect(), !request.overrides.is_empty(), Vec::new());
        let mut grading = Self {
            grader,
            cases,
            download,
            roster,
            gradebook,
            settings,
            store,
            out,
            decisions,
            log,
            published,
            news,
            given,
            late_policy: None,
            has_overrides,
            earlier,
            _grading,
        };
        if last.is_none() {
            grading.take_over_the_release()?;
        }
        grading.read_given(request)?;
        Ok(grading)
    }

    pub fn size(&self) -> usize {
        self.roster.students.len()
    }

    pub fn grade(mut self, on_progress: impl Fn() + Sync) -> Result<Report> {
        expect_a_class_of(self.size());
        let students = parallel::try_map(&self.roster.students, |index, student| {
            self.entry(index, student).inspect(|_| on_progress())
        })?;
        let class = self.class(students)?;
        let mut news = std::mem::take(&mut self.news);
        news.extend(self.record_given(&class)?);
        self.published.add(&self.log)?;
        Remembered::of(&class).save(&self.store)?;
        self.store.save_class(&class)?;
        self.remove_the_releases_files();
        let mut marks = Marks::new(Arc::new(class), self.log);
        let class = marks.class.clone();
        for (student, mend) in marks.mends_to_run() {
            let (entry, store) = (&class.students[student], &self.store);
            let run = work::grade_mended(self.grader, &self.cases, (&entry.work, &mend), store)?;
            let key = mend_key(&class, entry, &mend);
            run.iter().try_for_each(|run| store.save_mend(&key, run))?;
            marks.add_mend(student, key, run);
        }
        let students = marks.everyone();
        let publisher =
            Publisher { class: &class, students: &students, store: &self.store, out: &self.out };
        let warnings = publisher.everything(marks.notes())?;
        self.out.close(|_| true)?;
        self.store.tidy(&marks);
        Ok(Report { marks, warnings, news })
    }

    fn uploads<'s>(&'s self, student: &'s Student) -> Uploads<'s> {
        let Assignment { languages, clues, .. } = self.grader.assignment;
        Uploads { languages, clues, download: &self.download, student }
    }

    fn entry(&self, index: usize, student: &Student) -> Result<Entry> {
        let uploads = self.uploads(student);
        let mut source = uploads.source();
        let digest = uploads.digest(source.as_ref().ok());
        let copy = |(name, bytes): (&String, &Vec<u8>)| {
            self.out.write(&format!("sources/{}/{name}", file_stem(&student.id)), bytes)
        };
        let copied = source.iter().flat_map(|it| &it.files).try_for_each(copy);
        source.iter_mut().for_each(|source| grader::decode(source, &self.cases));
        let work = uploads.keep(source.as_ref().ok(), digest, &self.store)?;
        let upload_fault =
            source.as_ref().err().filter(|error| submission::is_about_the_upload(error));
        let upload_fault = upload_fault.map(Error::cause);
        let run = match copied.and(source) {
            Ok(source) => work::grade(self.grader, &self.cases, source, &self.store)?,
            Err(error) => Err(error.in_one_sentence()),
        };

        let nothing = Earlier::default();
        let earlier =
            self.earlier.get(&student.id).filter(|it| it.digest == work.digest).unwrap_or(&nothing);
        let mistakes = run.as_ref().map_or(&[][..], |it| &it.mistakes);
        let mut earlier_groups =
            BTreeSet::from_iter(groups::carried(earlier.groups.iter(), mistakes));
        let is_gone = |id: &&String| {
            !mistakes.is_empty() && !mistakes.iter().any(|mistake| mistake.is_named(id))
        };
        earlier_groups.extend(earlier.settled_groups.iter().filter(is_gone).cloned());
        let has_moved = mistakes.iter().any(|it| it.ids().all(|id| !earlier.groups.contains(id)));
        let was_in = earlier.groups.iter().filter(|_| has_moved).chain(&earlier.groups_left);
        let has_left = |id: &&String| {
            !mistakes.is_empty()
                && !earlier_groups.contains(*id)
                && !mistakes.iter().any(|it| it.is_named(id))
        };
        let groups_left = was_in.filter(has_left).cloned().collect();
        Ok(Entry {
            groups_left,
            id: student.id.clone(),
            name: student.name.clone(),
            team: student.team.clone(),
            late: if student.late == Lateness::Unknown { earlier.late } else { student.late },
            earlier_attempts: student.earlier_attempts,
            problem: student.problem.clone(),
            has_uploads: !student.uploads.is_empty(),
            upload_fault,
            row: self.gradebook.as_ref().and_then(|it| it.rows[index]),
            returns: student.returns.clone(),
            work,
            run,
            earlier_groups: earlier_groups.into_iter().collect(),
        })
    }

    fn class(&mut self, students: Vec<Entry>) -> Result<Class> {
        let assignment = self.grader.assignment;
        let absent = self.gradebook.as_ref().map(|it| it.absent.clone()).unwrap_or_default();
        let gradebook = self.gradebook.take().map(|it| it.keep(&self.store)).transpose()?;
        Ok(Class {
            version: VERSION,
            assignment: assignment.name.clone(),
            assignment_hash: assignment.hash.clone(),
            blank: self.grader.judge(&self.cases).unevaluated(),
            descriptions: assignment.rubric.lines.iter().map(|it| it.description.clone()).collect(),
            settings: Settings { gradebook, ..self.settings.clone() },
            lms: self.roster.lms,
            students,
            strays: self.roster.strays.clone(),
            absent,
            notes: self.roster.notes.clone(),
        })
    }
}

/// If most of the class cannot be run, that is said once and nobody is graded. Any other
/// language is tried when it is met, and stops only its own students.
fn try_the_usual_language(grader: &Grader, download: &Container, roster: &Roster) -> Result<()> {
    let sample = roster.students.iter().step_by(roster.students.len().div_ceil(LANGUAGE_SAMPLE));
    let Assignment { languages, clues, .. } = grader.assignment;
    let sources =
        sample.filter_map(|student| Uploads { languages, clues, download, student }.source().ok());
    let languages: Vec<Language> = sources.map(|it| it.language).collect();
    let is_usual = |it: &&Language| {
        languages.iter().filter(|other| other.name == it.name).count() * 2 > languages.len()
    };
    let is_tried = |it: &&Language| {
        grader.package.reference_source().is_some_and(|source| source.language.name == it.name)
    };
    match languages
        .iter()
        .find(is_usual)
        .filter(|it| !is_tried(it))
        .map(|it| grader.try_language(it))
    {
        Some(Err(error)) if error.downcast::<StandInError>().is_some() => Err(error),
        _ => Ok(()),
    }
}

/// Windows line ends in the data are only a warning, until some student's language would see them.
fn refuse_unfair_line_ends(grader: &Grader, download: &Container, roster: &Roster) -> Result<()> {
    let Some(fault) = line_ends::fault(grader) else { return Ok(()) };
    let Assignment { languages, clues, .. } = grader.assignment;
    let would_see_them = |student: &Student| {
        let source = Uploads { languages, clues, download, student }.source();
        source.is_ok_and(|source| line_ends::keeps_carriage_returns(source.language.kind))
    };
    if roster.students.iter().any(would_see_them) {
        Err(Unsound(vec![fault]).into())
    } else {
        Ok(())
    }
}
