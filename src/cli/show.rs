use std::path::PathBuf;

use super::{Exit, output};
use crate::common::error::Result;
use crate::common::files::MIB;
use crate::common::text::{
    counted, {self},
};
use crate::judge::{Programs, style};
use crate::load::package::Package;
use crate::model::assignment::{Aspect, Assignment, Case, PreparedCase};
use crate::model::transcript::Transcript;
use crate::report::marked;
use crate::report::terminal::{BOLD, Page, QUIET, WARNING};
use crate::workflow::grader::{Grader, Options};

const MOST_SAMPLE_LINES: usize = 80;

/// Show what an assignment expects and forgives, its cases and its rubric
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  difftester show tables\n  difftester show rocketship --case size-5"
)]
pub struct Args {
    /// A built-in name, a folder or a zip
    assignment: PathBuf,
    /// Show only this case's expected screen
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let package = Package::open(&args.assignment)?;
    let assignment = &package.assignment;
    let grader = Grader::without_checker(&package, Options::plain());
    let is_fair = |case: &Case| assignment.rubric.is_fair_to(&case.name);
    let mut page = output::page();
    if let Some(name) = &args.case {
        let case = assignment.case(name)?;
        if case.hidden {
            return Err(super::UsageError::HiddenCase(name.clone()).into());
        }
        write_sample(&mut page, &grader, case, is_fair(case), usize::MAX)?;
    } else {
        let title = [&assignment.name, &assignment.title].map(String::as_str).join(": ");
        page.prose(BOLD, 0, title.trim_end_matches(": "));
        page.blank();
        page.plain(0, &assignment.description);
        if let Some(case) = assignment.cases.iter().find(|case| !case.hidden) {
            write_sample(&mut page, &grader, case, is_fair(case), MOST_SAMPLE_LINES)?;
        }
        if assignment.cases.iter().any(is_fair) {
            page.blank();
            let advice = grader.judge(&grader.all_cases()).advice();
            advice.iter().for_each(|it| page.entry(WARNING, "!", 2, it));
        }
        write_rules(&mut page, assignment);
        write_cases(&mut page, assignment);
        write_rubric(&mut page, assignment);
    }
    output::print(&page.finish()).map(|()| Exit::Success)
}

fn heading(page: &mut Page, text: &str) {
    page.blank();
    page.prose(BOLD, 0, text);
}

pub fn write_sample(
    page: &mut Page,
    grader: &Grader,
    case: &Case,
    marks_answers: bool,
    most: usize,
) -> Result<()> {
    if case.stimulus.is_dialogue {
        return write_dialogue(page, grader.package, case, most);
    }
    let prepared = [grader.prepare(case)?];
    let mut expected = prepared[0].expected.output.clone();
    if expected.input_positions.is_empty() {
        expected = grader.reference.with_reads(case, &expected.text).unwrap_or(expected);
    }
    let mut legend = "«…» is typed, not printed".to_owned();
    if marks_answers {
        let judge = grader.judge(&prepared);
        let key = judge.key();
        match key.answers_of(&prepared[0]).filter(|_| !key.is_one_text) {
            Some(answers) => {
                expected = marked::with_answers_marked(&expected, answers);
                legend += &format!("; {}", marked::LEGEND);
            }
            None if case.looks_off_screen() => {}
            None => legend += "; all of the text is the answer",
        }
    }
    heading(page, &format!("Expected, in the case {} ({legend})", case.name));
    let screen = expected.screen(&case.stimulus.input);
    if let Some(call) = &case.stimulus.call {
        page.prose(QUIET, 2, "After the call:");
        page.verbatim(call.lines());
    }
    page.blank();
    page.verbatim(screen.iter().take(most).map(String::as_str));
    if screen.len() > most {
        page.prose(
            QUIET,
            4,
            &format!("⋮ `show --case {}` has the rest", text::shell_word(&case.name)),
        );
    }
    write_off_screen(page, &prepared[0], most);
    Ok(())
}

fn write_off_screen(
    page: &mut Page,
    PreparedCase { case, expected, .. }: &PreparedCase,
    most: usize,
) {
    let mut write = |title: String, text: &str| {
        page.blank();
        page.prose(QUIET, 2, &title);
        page.verbatim(text.lines().take(most));
    };
    if let Some(stderr) = &expected.off_screen.stderr {
        write(
            format!("On standard error:{}", if stderr.is_empty() { " nothing" } else { "" }),
            stderr,
        );
    }
    for (name, bytes) in &expected.off_screen.files {
        match crate::judge::is_text(bytes) {
            true => write(format!("In {name}:"), &text::from_printed(bytes)),
            false => write(format!("It writes {name}, of {}.", counted(bytes.len(), "byte")), ""),
        }
    }
    if let Some(code) = case.exit_code {
        write(format!("It ends with {}.", code.describe()), "");
    }
}

/// The reference's conversation is one of many that are right.
fn write_dialogue(page: &mut Page, package: &Package, case: &Case, most: usize) -> Result<()> {
    heading(
        page,
        &format!("The case {} is a conversation with the assignment's interactor", case.name),
    );
    if package.reference.is_some() {
        let grader = Grader::new(package, Options::plain())?;
        let prepared = grader.prepare(case)?;
        let run =
            grader.runs_of(grader.reference.program()?, false).run(&prepared, prepared.limits)?;
        let said = run.dialogue.as_ref().map_or("", |it| &it.said);
        page.prose(QUIET, 2, "One that is right («…» is the interactor):");
        page.blank();
        page.verbatim(Transcript::of(&run, &[]).screen(said).iter().take(most).map(String::as_str));
    }
    Ok(())
}

fn write_rules(page: &mut Page, assignment: &Assignment) {
    heading(page, "Forgiven");
    let always = match assignment.cases.iter().any(|case| case.compares_stderr) {
        true => "Windows line ends and a missing final newline.",
        false => "Windows line ends, a missing final newline, and anything on standard error.",
    };
    for sentence in [always.into()].into_iter().chain(assignment.rules.describe()) {
        page.entry(QUIET, "-", 2, &sentence);
    }
    let limits = assignment.limits(None, 0);
    page.blank();
    let provided: Vec<&String> = assignment.provided.names().collect();
    if !provided.is_empty() {
        page.plain(
            0,
            &format!("Provided, in place of any copy of yours: {}.", text::some_of(&provided)),
        );
    }
    if assignment.cases.iter().any(|case| case.stimulus.seed.is_some()) {
        page.plain(
            0,
            "Random numbers are the same in every run, whatever your program seeds them with.",
        );
    }
    page.plain(
        0,
        &format!(
            "Each case gets {:?} of processor time and {} MiB of memory.",
            limits.cpu,
            limits.memory / MIB
        ),
    );
}

fn write_cases(page: &mut Page, assignment: &Assignment) {
    heading(page, "Cases");
    let visible = || assignment.cases.iter().filter(|case| !case.hidden);
    let hang = visible().map(|case| text::width(&case.name) + 2).max().unwrap_or(0).min(32);
    for case in visible() {
        let typed = case
            .stimulus
            .input
            .lines()
            .take(8)
            .map(|line| format!("«{}»", text::clipped(line, 40)));
        let args = case.stimulus.args.iter().map(|arg| text::shell_word(arg));
        let call =
            case.stimulus.call.iter().map(|it| text::clipped(&it.replace('\n', " "), 80).into());
        let writes = case.stimulus.writes.iter().map(|it| format!("Writes {it}."));
        let exit_code = case.exit_code.iter().map(|it| format!("Needs {}.", it.describe()));
        let usual = assignment.rules.describe();
        let own_rules = case.rules.describe().into_iter().filter(|it| !usual.contains(it));
        let about: Vec<String> = args
            .chain(call)
            .chain(typed)
            .chain(writes)
            .chain(exit_code)
            .chain([case.description.clone()])
            .chain(own_rules)
            .collect();
        page.entry(BOLD, &case.name, hang, about.join(" ").trim());
    }
    let hidden = assignment.cases.len() - visible().count() + assignment.withheld_cases;
    if hidden > 0 {
        page.prose(QUIET, 2, &format!("And {}.", counted(hidden, "hidden case")));
    }
}

fn write_rubric(page: &mut Page, assignment: &Assignment) {
    let rubric = &assignment.rubric;
    heading(page, &format!("Rubric: {} points", rubric.possible()));
    let hang = rubric.lines.iter().map(|line| text::width(&line.id)).max().unwrap_or(0).min(24);
    for line in &rubric.lines {
        let mut about = vec![line.description.clone()];
        about.extend(line.judge.map(|aspect| match aspect {
            Aspect::Answers => "Earned by right answers, however they are presented.".into(),
            Aspect::Presentation => "Each distinct slip of wording or spacing costs a fifth. It counts only when some answer is right.".into(),
            Aspect::Person => "A person marks it.".into(),
            Aspect::Memory => "Lost by a leak, or by using memory that is not yours. It counts only when some answer is right.".into(),
        }));
        about.extend(line.cases.iter().map(|names| {
            let names: Vec<&str> = names.iter().map(|it| it.written.as_str()).collect();
            format!("Cases: {}.", names.join(", "))
        }));
        about.extend(line.describe_parts(&rubric.regions));
        about.extend(line.compare.iter().flat_map(|rules| rules.describe()));
        about.extend(line.requires.iter().map(|gate| format!("It {}.", gate.describe())));
        about.extend(line.style.iter().map(|rule| match rule.penalty {
            penalty if penalty > crate::common::points::Points::ZERO && !rule.review => {
                format!("{} (-{penalty}): {}", rule.id(), style::describe(rule))
            }
            _ => format!("{} (no points off): {}", rule.id(), style::describe(rule)),
        }));
        about.retain(|sentence| !sentence.is_empty());
        let points = format!("{}{}", if line.bonus { "+" } else { "" }, line.points);
        page.entry(BOLD, &format!("{:hang$} {points:>3}", line.id), hang + 6, &about.join("\n"));
    }
}
