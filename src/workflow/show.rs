//! What an assignment expects and forgives, its cases and its rubric, in words.

use anstyle::Style;

use super::grader::{Grader, Options};
use crate::common::error::Result;
use crate::common::files::MIB;
use crate::common::text::{self, counted};
use crate::judge::{Programs, style};
use crate::load::package::Package;
use crate::model::assignment::key::Key;
use crate::model::assignment::{Aspect, Assignment, Case, PreparedCase};
use crate::model::transcript::Transcript;
use crate::report::marked;
use crate::report::terminal::{BOLD, QUIET, WARNING, Writer};

/// With at most so many lines of the sample.
pub fn write_all(
    page: &mut dyn Writer,
    grader: &Grader,
    sample: Option<&Case>,
    most: usize,
) -> Result<()> {
    let assignment = grader.assignment;
    page.prose(Style::new(), 0, &assignment.description);
    if let Some(case) = sample.or(assignment.cases.iter().find(|case| !case.hidden)) {
        write_sample(page, grader, case, most)?;
    }
    if assignment.cases.iter().any(|case| assignment.rubric.is_fair_to(&case.name)) {
        page.blank();
        let advice = grader.judge(&grader.all_cases()).advice();
        advice.iter().for_each(|it| page.entry(WARNING, "!", 2, it));
    }
    write_rules(page, assignment);
    write_cases(page, assignment);
    write_rubric(page, assignment);
    Ok(())
}

pub fn write_sample(
    page: &mut dyn Writer,
    grader: &Grader,
    case: &Case,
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
    let judge = grader.judge(&prepared);
    let key = grader.assignment.rubric.is_fair_to(&case.name).then(|| judge.key());
    if let Some(key) = &key {
        match key.answers_of(&prepared[0]).filter(|_| !key.of(&prepared[0]).is_one_text) {
            Some(answers) => {
                expected = marked::with_answers_marked(&expected, answers);
                legend += &format!("; {}", marked::LEGEND);
            }
            None if case.looks_off_screen() => {}
            None => legend += "; all of the text is the answer",
        }
    }
    page.heading(&format!("Expected, in the case {} ({legend})", case.name));
    let screen = expected.screen(&case.stimulus.input);
    if let Some(call) = &case.stimulus.call {
        page.prose(QUIET, 2, "After the call:");
        page.lines(&Vec::from_iter(call.lines()));
    }
    page.blank();
    page.lines(&Vec::from_iter(screen.iter().take(most).map(String::as_str)));
    if screen.len() > most {
        page.prose(
            QUIET,
            4,
            &format!("⋮ `show --case {}` has the rest", text::shell_word(&case.name)),
        );
    }
    write_off_screen(page, &prepared[0], key.as_deref(), most);
    Ok(())
}

fn write_off_screen(
    page: &mut dyn Writer,
    prepared: &PreparedCase,
    key: Option<&Key>,
    most: usize,
) {
    let PreparedCase { case, expected, .. } = prepared;
    let mut write = |title: String, text: &str| {
        page.blank();
        page.prose(QUIET, 2, &title);
        page.lines(&Vec::from_iter(text.lines().take(most)));
    };
    if let Some(stderr) = &expected.off_screen.stderr {
        write(
            format!("On standard error:{}", if stderr.is_empty() { " nothing" } else { "" }),
            stderr,
        );
    }
    for (name, bytes) in &expected.off_screen.files {
        match crate::judge::is_text(bytes) {
            true => {
                let plain = Transcript::new(
                    text::from_printed(bytes).trim_start_matches('\u{feff}').into(),
                    &[],
                );
                let answers = key.and_then(|it| crate::judge::answers_in_file(it, prepared, name));
                write(
                    format!("In {name}:"),
                    &marked::with_answers_marked(&plain, answers.unwrap_or_default()).text,
                );
            }
            false => write(format!("It writes {name}, of {}.", counted(bytes.len(), "byte")), ""),
        }
    }
    if let Some(code) = case.exit_code {
        write(format!("It ends with {}.", code.describe()), "");
    }
}

/// The reference's conversation is one of many that are right.
fn write_dialogue(
    page: &mut dyn Writer,
    package: &Package,
    case: &Case,
    most: usize,
) -> Result<()> {
    page.heading(&format!(
        "The case {} is a conversation with the assignment's interactor",
        case.name
    ));
    if package.reference.is_some() {
        let grader = Grader::new(package, Options::plain())?;
        let prepared = grader.prepare(case)?;
        let run =
            grader.runs_of(grader.reference.program()?, false).run(&prepared, prepared.limits)?;
        let said = run.dialogue.as_ref().map_or("", |it| &it.said);
        page.prose(QUIET, 2, "One that is right («…» is the interactor):");
        page.blank();
        page.lines(&Vec::from_iter(
            Transcript::of(&run, &[]).screen(said).iter().take(most).map(String::as_str),
        ));
    }
    Ok(())
}

fn write_rules(page: &mut dyn Writer, assignment: &Assignment) {
    page.heading("Forgiven");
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
        page.prose(
            Style::new(),
            0,
            &format!("Provided, in place of any copy of yours: {}.", text::some_of(&provided)),
        );
    }
    if assignment.cases.iter().any(|case| case.stimulus.seed.is_some()) {
        page.prose(
            Style::new(),
            0,
            "Random numbers are the same in every run, whatever your program seeds them with.",
        );
    }
    page.prose(
        Style::new(),
        0,
        &format!(
            "Each case gets {:?} of processor time and {} MiB of memory.",
            limits.cpu,
            limits.memory / MIB
        ),
    );
}

fn write_cases(page: &mut dyn Writer, assignment: &Assignment) {
    page.heading("Cases");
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

fn write_rubric(page: &mut dyn Writer, assignment: &Assignment) {
    let rubric = &assignment.rubric;
    page.heading(&format!("Rubric: {} points", rubric.possible()));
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
