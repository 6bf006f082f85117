//! The report for a terminal. It reads the same without its colours.

mod diff;
mod page;
mod score;

pub use self::page::{BAD, BOLD, GOOD, Page, QUIET, WARNING, Writer};
use crate::common::text::{
    counted, shell_word, some_of, {self},
};
use crate::model::evaluation::{Answered, CaseResult, Counterexample, Evaluation, Hint, HintKind};
use crate::report::causes;
use crate::report::causes::SameCause;

/// Further groups get a hint each and no diff.
const GROUPS_IN_FULL: usize = 3;
const MOST_GROUPS: usize = 8;
const DIFF_LINES: usize = 21;
const BUILD_ERROR_LINES: usize = 24;
const STDERR_LINES: usize = 6;

#[derive(Default)]
pub struct Setting {
    /// 80 when unknown.
    pub width: Option<usize>,
    /// The command that made this report, without its options: before them, and after.
    pub command: Option<(String, String)>,
    /// What `--explore` did, when it found nothing, and what changed under `--watch`.
    pub news: Vec<String>,
    pub explore_count: usize,
}

impl Setting {
    fn command_with(&self, options: &str) -> Option<String> {
        self.command.as_ref().map(|(before, after)| format!("{before} {options} {after}"))
    }
}

pub fn without_colour(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

pub fn plain_diff(case: &CaseResult) -> String {
    let mut page = Page::new(None);
    write_call(&mut page, case);
    diff::Window::new(&page, &case.diff, None, usize::MAX).write(&mut page);
    write_elsewhere(&mut page, case, usize::MAX);
    without_colour(&page.finish())
}

pub fn render(evaluation: &Evaluation, setting: &Setting) -> String {
    let mut page = Page::new(setting.width);
    if let Some(message) = &evaluation.build_error {
        page.prose(BAD, 0, "Your program does not build, so no case was run.");
        page.prose(QUIET, 0, "This is the compiler's own message. Mend its first error first.");
        page.blank();
        page.verbatim(message.lines().take(BUILD_ERROR_LINES));
        page.blank();
    }
    if let Some(reassurance) = super::reassurance(evaluation) {
        page.prose(GOOD, 0, &reassurance);
        page.blank();
    }
    let groups = causes::by_cause(evaluation);
    let diff_lines = if evaluation.cases.len() == 1 { usize::MAX } else { DIFF_LINES };
    for (index, group) in groups.iter().take(MOST_GROUPS).enumerate() {
        write_group(&mut page, group, setting, if index < GROUPS_IN_FULL { diff_lines } else { 0 });
    }
    let mut remarks = causes::remarks(evaluation);
    if groups.len() > MOST_GROUPS {
        let names: Vec<&str> =
            groups[MOST_GROUPS..].iter().map(|group| group.shown.name.as_str()).collect();
        remarks.insert(0, format!("Other cases fail in other ways: {}.", some_of(&names)));
    }
    remarks.iter().for_each(|remark| page.prose(WARNING, 0, remark));
    if let Some(counterexample) = &evaluation.counterexample {
        page.blank();
        write_counterexample(&mut page, counterexample, setting);
    }
    page.blank();
    score::write(&mut page, evaluation);
    page.blank();
    setting.news.iter().for_each(|line| page.prose(BOLD, 0, line));
    let tally = super::tally(evaluation);
    match (evaluation.passed, &evaluation.counterexample) {
        (true, None) => page.prose(GOOD, 0, &tally),
        (true, Some(_)) => page.prose(BAD, 0, &format!("{tally} A generated input did not.")),
        (false, _)
            if evaluation.cases.iter().all(|it| it.fair_answer() == Some(Answered::Right)) =>
        {
            page.prose(WARNING, 0, &tally)
        }
        (false, _) => page.prose(BAD, 0, &tally),
    }
    page.finish()
}

fn write_group(page: &mut Page, group: &SameCause, setting: &Setting, diff_lines: usize) {
    let case = group.shown;
    let more = match group.others.len() {
        0 => String::new(),
        count => format!(", and {} with the same cause", counted(count, "more case")),
    };
    let style = if case.fair_answer() > Some(Answered::Wrong) { WARNING } else { BAD };
    page.prose(
        style,
        0,
        &format!("{} {}: {}{more}", causes::sign(case), case.name, case.headline()),
    );
    let (warnings, hints): (Vec<&Hint>, Vec<&Hint>) =
        group.hints.iter().partition(|hint| hint.kind == HintKind::CompilerWarning);
    let window =
        diff::Window::new(page, &case.diff, hints.iter().find_map(|hint| hint.line), diff_lines);
    // A hint is given only if the diff under it shows its place.
    let is_shown =
        |hint: &&&Hint| diff_lines == 0 || hint.line.is_none_or(|line| window.shows(line));
    let shown = hints.iter().take(1).chain(hints.iter().skip(1).filter(is_shown));
    let shown = shown.take(if diff_lines > 0 { 4 } else { 1 }).chain(&warnings);
    shown.for_each(|hint| page.prose(BOLD, 2, &hint.message));
    let is_whole = diff_lines > 0 && window.is_whole;
    if diff_lines > 0 {
        write_screen(page, case, &window, diff_lines);
    }
    let names: Vec<&str> = group.others.iter().map(|other| other.name.as_str()).collect();
    if !names.is_empty() && diff_lines > 0 {
        page.prose(QUIET, 2, &format!("The same in {}.", some_of(&names)));
    }
    let (invitation, name) = match names.first().filter(|_| diff_lines > 0) {
        Some(other) => ("To see another:", Some(*other)),
        None => ("To see it in full:", (!is_whole).then_some(case.name.as_str())),
    };
    if let Some(command) =
        name.and_then(|name| setting.command_with(&format!("--case {}", shell_word(name))))
    {
        page.command(invitation, &command);
    }
    page.blank();
}

fn write_call(page: &mut Page, case: &CaseResult) {
    if let Some(call) = &case.call {
        page.prose(QUIET, 2, "The call:");
        page.verbatim(call.lines());
    }
}

fn write_elsewhere(page: &mut Page, case: &CaseResult, diff_lines: usize) {
    for other in &case.elsewhere {
        page.blank();
        if other.pictures.is_empty() {
            page.prose(QUIET, 2, &format!("{}:", other.title));
            diff::Window::new(page, &other.diff, None, diff_lines).write(page);
        } else {
            page.prose(QUIET, 2, &format!("{} is shown by --format html.", other.title));
        }
    }
}

fn write_screen(page: &mut Page, case: &CaseResult, window: &diff::Window, diff_lines: usize) {
    if !case.description.is_empty() {
        page.prose(QUIET, 2, &format!("This case: {}", case.description));
    }
    if !case.args.is_empty() {
        let args: Vec<String> = case.args.iter().map(|arg| shell_word(arg)).collect();
        page.prose(QUIET, 2, &format!("Arguments: {}", args.join(" ")));
    }
    write_call(page, case);
    page.blank();
    window.write(page);
    write_elsewhere(page, case, diff_lines);
    let errors: Vec<&str> = case.stderr.lines().collect();
    if !errors.is_empty() {
        page.blank();
        page.prose(QUIET, 2, "On standard error, which is not compared:");
        let last = errors.len().saturating_sub(STDERR_LINES);
        // Java names its exception first; the others name it last.
        let start =
            errors.iter().position(|line| line.starts_with("Exception in thread")).unwrap_or(last);
        page.verbatim(errors[start..].iter().copied().take(STDERR_LINES));
    }
    page.blank();
}

fn write_counterexample(page: &mut Page, found: &Counterexample, setting: &Setting) {
    let input = text::quoted(&found.input.trim_end().replace('\n', " ⏎ "));
    page.prose(
        BAD,
        0,
        &format!(
            "✗ a generated input: {}. The smallest one found is {input}.",
            found.case.headline()
        ),
    );
    found.case.hints.iter().for_each(|hint| page.prose(BOLD, 2, &hint.message));
    write_screen(
        page,
        &found.case,
        &diff::Window::new(page, &found.case.diff, None, DIFF_LINES),
        DIFF_LINES,
    );
    if let Some(command) =
        setting.command_with(&format!("--explore {} --seed {}", setting.explore_count, found.seed))
    {
        page.command("To repeat this:", &command);
    }
}
