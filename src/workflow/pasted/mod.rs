//! Text pasted from a console, where what was typed is mixed in with what was printed.

pub mod banners;

use miette::Diagnostic;

use crate::common::error::Result;
use crate::common::pattern::Pattern;
use crate::decide;
use crate::judge::compare;
use crate::judge::compare::{Comparison, Finish};
use crate::model::assignment::{PreparedCase, Stimulus};
use crate::model::evaluation::Evaluation;
use crate::model::transcript::{Prompt, Transcript};
use crate::workflow::grader::Grader;

const CASE_NAME: &str = "your-input";

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error(
    "this text does not show which input it belongs to, or that input is not one that is graded"
)]
#[diagnostic(help("paste the whole run with what you typed, or say which case it is (--case)"))]
pub struct UnknownInput;

#[derive(Debug, thiserror::Error, Diagnostic)]
#[error("pasted output cannot show a call, a dialogue or a run under a seed")]
#[diagnostic(help("give your program to `difftester check`"))]
struct NothingToPaste;

/// What a student may see of the result, and a line on which case the text was taken for.
pub fn judge(grader: &Grader, pasted: &str, only: Option<&str>) -> Result<(Evaluation, String)> {
    let (case, printed) = read(grader, pasted, only)?;
    let typed: Vec<String> =
        case.case.stimulus.input.lines().take(8).map(|line| format!("«{line}»")).collect();
    let compared_as = match case.case.hidden {
        true => String::new(),
        false => format!("Compared as {}: {}", case.case.name, typed.join(" ")),
    };
    Ok((decide::for_student(grader.evaluate_outputs(&[case], vec![printed])?), compared_as))
}

/// Works out which input the text belongs to, and takes the typing out of it.
pub fn read(
    grader: &Grader,
    pasted: &str,
    only: Option<&str>,
) -> Result<(PreparedCase, Transcript)> {
    let screen = banners::without_banners(pasted);
    let mut cases: Vec<_> =
        grader.prepare_cases(only)?.into_iter().map(PreparedCase::only_the_screen).collect();
    // A student's console has its own random numbers, and makes no call.
    cases.retain(|it| {
        let Stimulus { call, seed, is_dialogue, .. } = &it.case.stimulus;
        call.is_none() && seed.is_none() && !is_dialogue
    });
    if cases.is_empty() {
        return Err(NothingToPaste.into());
    }
    cases.retain(|it| only.is_some() || !it.case.hidden);
    let mut readings: Vec<(PreparedCase, Transcript)> = Vec::new();
    if let Some((input, output)) =
        cases.first().and_then(|first| split_at_prompts(grader, first, &screen))
    {
        let known = cases.iter().find(|it| it.case.stimulus.input == input).cloned();
        // What the reference refuses was not input after all, or is not graded.
        let improvised = || {
            grader.reference.helper().ok().filter(|_| only.is_none())?;
            grader.prepare(&grader.assignment.improvise(CASE_NAME, input)).ok()
        };
        readings.extend(known.or_else(improvised).map(|case| (case, output)));
    }
    readings.extend(cases.iter().filter_map(|case| {
        Some((case.clone(), without_echo(&screen, &case.case.stimulus.input)?))
    }));
    let with_typing = readings.len();
    // Output that was saved from a pipe has no typing in it.
    readings.extend(
        cases
            .into_iter()
            .map(|case| (case, Transcript::new(screen.clone(), &grader.assignment.prompts))),
    );

    let misfit = |(case, output): &(PreparedCase, Transcript)| {
        let comparison =
            Comparison { expected: &case.expected.output, actual: output, rules: &case.case.rules };
        if comparison.agrees() {
            0
        } else {
            comparison.explain("", Finish::Normally, &[]).differing_lines.max(1)
        }
    };
    for (case, _) in &mut readings {
        // Blank lines at the end do not survive copying.
        case.expected.output.truncate(case.expected.output.text.trim_end_matches('\n').len());
    }
    let misfits: Vec<usize> = readings.iter().map(misfit).collect();
    // Typing that is there says which input it was, however wrong the output.
    let best = (0..readings.len())
        .min_by_key(|&index| (misfits[index] > 0, index >= with_typing, misfits[index]));
    let is_clear = |&index: &usize| {
        only.is_some()
            || index < with_typing
            || misfits[index] * 2 <= readings[index].0.expected.output.text.lines().count()
    };
    best.filter(is_clear)
        .map(|index| readings.swap_remove(index))
        .ok_or_else(|| UnknownInput.into())
}

/// What follows each prompt is what was typed. Returns the input and the output.
fn split_at_prompts(
    grader: &Grader,
    model: &PreparedCase,
    screen: &str,
) -> Option<(String, Transcript)> {
    let mut expected = model.expected.output.clone();
    let mut prompts = grader.assignment.prompts.clone();
    if prompts.is_empty() {
        expected = grader.reference.with_reads(&model.case, &expected.text)?;
        prompts.extend(expected.prompts().map(|prompt| Prompt::from(Pattern::literal(prompt))));
    }
    let mut prompted = Transcript::new(screen.into(), &prompts);
    compare::guess_input_positions(&expected, &mut prompted);
    let (mut input, mut output, mut from) =
        (String::new(), Transcript { observed: true, ..Transcript::default() }, 0);
    for &position in &prompted.input_positions {
        let Some(printed) = screen.get(from..position) else { continue };
        // After a prompt that ends its line, the typing is on the next.
        let unread = &screen[position..];
        let gap = unread
            .strip_prefix('\n')
            .filter(|_| !prompted.input_positions.contains(&(position + 1)))
            .map_or(0, |_| 1);
        let typed = unread[gap..].split_inclusive('\n').next().unwrap_or_default();
        output.text += printed;
        output.input_positions.push(output.text.len());
        output.text += &unread[..gap];
        input += &format!("{}\n", typed.trim());
        from = position + gap + typed.len();
    }
    output.text += &screen[from..];
    (!input.is_empty()).then_some((input, output))
}

/// The screen without the lines of `input`, if each of them is there, in order.
pub fn without_echo(screen: &str, input: &str) -> Option<Transcript> {
    let mut output = Transcript { observed: true, ..Transcript::default() };
    let mut lines = screen.split_inclusive('\n');
    for typed in input.lines() {
        loop {
            let line = lines.next()?;
            let prompt = line.trim_end_matches('\n').strip_suffix(typed);
            match prompt.filter(|it| {
                it.is_empty() || it.trim_end().ends_with([':', '?', '>', '=', ')', '.', '$'])
            }) {
                Some(prompt) => break output.text += prompt,
                None => output.text += line,
            }
        }
        output.input_positions.push(output.text.len());
    }
    output.text.extend(lines);
    (!input.is_empty()).then_some(output)
}
