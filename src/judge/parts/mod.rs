//! Marks the rubric lines that are made of parts. Each part is judged as if the others were right.

mod checks;
mod doubts;
mod marker;
mod numbers;
mod pairing;
mod prompts;
mod regions;
#[cfg(test)]
mod tests;
mod turns;

use std::cell::LazyCell;

use self::marker::Marker;
pub use self::turns::Reading;
use crate::common::parallel;
use crate::model::assignment::{Check, Part, Regions, RubricLine, Rules};
use crate::model::evaluation::Verdict;
use crate::model::sheet::{Mark, MarkedPart, Sheet};
use crate::model::transcript::Transcript;

/// Output is read up to this far past four times what is expected. The rest is a flood.
const SPARE_BYTES: usize = 16 * 1024;

/// One case, and what the program made of it.
pub struct Run<'a> {
    pub name: &'a str,
    /// The name by which parts choose it.
    pub listed_as: &'a str,
    pub input: &'a str,
    pub expected: &'a Transcript,
    pub output: Transcript,
    pub rules: &'a Rules,
    pub verdict: Verdict,
}

impl Run<'_> {
    pub fn ended_normally(&self) -> bool {
        matches!(self.verdict, Verdict::Pass | Verdict::WrongOutput)
    }

    fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    /// The index of the first prompt that no input is left for, unless that one is expected.
    fn unanswered_prompt(&self) -> Option<usize> {
        Some(self.input.lines().count())
            .filter(|&typed| self.expected.input_positions.len() <= typed)
    }

    fn without_flood(&self) -> Self {
        let mut output = self.output.clone();
        output.truncate(self.expected.text.len() * 4 + SPARE_BYTES);
        Self { output, ..*self }
    }

    fn as_expected(&self) -> Self {
        Self { output: self.expected.clone(), verdict: Verdict::Pass, ..*self }
    }
}

pub struct Marked {
    pub sheet: Sheet,
    /// Each part that no case here could show, and which is left out: its line, and its words.
    pub left_out: Vec<(String, String)>,
}

struct Entry<'a> {
    line: &'a str,
    part: &'a Part,
    /// `None` if no run got as far as the part.
    mark: Option<Mark>,
}

/// `then` may mark more, from the same readings.
pub fn mark(
    lines: &[RubricLine],
    regions: &Regions,
    runs: &[Run],
    then: impl FnOnce(&[Reading], &mut Sheet),
) -> Marked {
    let parts = || lines.iter().flat_map(|line| line.part.iter().map(move |part| (line, part)));
    let is_dialogue = parts().any(|(_, part)| !part.after.is_empty());
    let models: Vec<Run> = runs.iter().map(Run::as_expected).collect();
    let ran = runs.iter().filter(|run| run.verdict != Verdict::NotRun);
    let ran: Vec<Run> = ran.map(Run::without_flood).collect();
    // A program that passes every case has shown every behaviour, in whatever way it is allowed.
    let shown = if runs.iter().all(Run::passed) { &models } else { &ran };
    let (readings, doubt) = turns::read(shown, regions, is_dialogue);
    let marker = Marker::new(regions, runs, &readings, parts().map(|(_, part)| part));
    let model_readings = LazyCell::new(|| turns::read(&models, regions, is_dialogue).0);
    let model = || Marker::new(regions, &models, &model_readings, []);

    let (mut entries, mut left_out) = (Vec::new(), Vec::new());
    let marks = parallel::map(&Vec::from_iter(parts()), |_, (_, part)| marker.mark(part));
    for ((line, part), mark) in parts().zip(marks) {
        match mark {
            None if model().mark(part).is_none() => left_out.push((line.id.clone(), part.title())),
            mark => entries.push(Entry { line: &line.id, part, mark }),
        }
    }
    // Leaving the dialogue early must cost something. If no part charges it, all that it hides does.
    if !entries.iter().any(Entry::charges_the_course) && readings.iter().any(Reading::is_astray) {
        for entry in entries.iter_mut().filter(|it| !it.is_lost()) {
            if let Some(reason) = marker.hidden_by_straying(entry.part, &model()) {
                entry.mark = Some(Err(reason));
            }
        }
    }
    let has_excuse = |entry: &Entry| marker.shows(&entry.part.excused_by);
    let is_charged =
        |entry: &Entry| entry.is_lost() || (entry.mark.is_none() && !has_excuse(entry));
    let has_a_mistake = ran.len() < runs.len() || entries.iter().any(is_charged);

    let mut sheet = Sheet::default();
    for entry in &entries {
        let unobserved = |excused, why| MarkedPart::unobserved(entry.part.weight, excused, why);
        let outcome = match &entry.mark {
            Some(Ok(())) if entry.is_spacing_of_nothing(&entries) => {
                unobserved(false, "No other part is right, so there is no spacing to judge.".into())
            }
            Some(mark) => MarkedPart::seen(entry.part.weight, mark.clone()),
            None => unobserved(
                has_a_mistake && has_excuse(entry),
                format!("No case got as far as this: {}", entry.part.title()),
            ),
        };
        sheet.add_part(entry.line, outcome);
    }
    then(&readings, &mut sheet);
    if let Some(why) = doubt {
        sheet.doubt(why);
    }
    Marked { sheet, left_out }
}

impl Entry<'_> {
    fn is_earned(&self) -> bool {
        matches!(self.mark, Some(Ok(())))
    }

    fn is_lost(&self) -> bool {
        matches!(self.mark, Some(Err(_)))
    }

    fn charges_the_course(&self) -> bool {
        matches!(self.part.check, Check::Shown | Check::Course | Check::Alike) && !self.is_earned()
    }

    /// Nonsense can be tidy too, so spacing needs something right to be the spacing of.
    fn is_spacing_of_nothing(&self, all: &[Self]) -> bool {
        let others =
            || all.iter().filter(|it| it.line == self.line && it.part.check != Check::Spacing);
        self.part.check == Check::Spacing
            && others().next().is_some()
            && !others().any(Self::is_earned)
    }
}

/// The first fault among the times that a behaviour was seen.
pub fn every(marks: impl IntoIterator<Item = Mark>) -> Option<Mark> {
    let mut marks = marks.into_iter().peekable();
    marks.peek()?;
    Some(marks.collect())
}
