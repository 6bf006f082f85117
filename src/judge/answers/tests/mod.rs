//! Small assignments, and the ways in which beginners answer them.

mod drawn;
mod evidence;
pub mod labels;
mod lists;
mod names;
pub mod numbers;
mod properties;
mod several;
pub mod words;

use crate::judge::tests::Lab;
use crate::model::evaluation::{Answered, Evaluation};

/// A program is a text in which `{name}` stands for a value of the case, and `{in}` for its input.
pub struct Exercise {
    pub lab: Lab,
    names: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

impl Exercise {
    /// Each row is an input and its values, as `names` has them, with `|` between.
    pub fn new(reference: &str, names: &'static str, rows: &[impl AsRef<str>]) -> Self {
        Self::with("", reference, names, rows)
    }

    pub fn with(
        config: &str,
        reference: &str,
        names: &'static str,
        rows: &[impl AsRef<str>],
    ) -> Self {
        let rows = rows
            .iter()
            .map(|it| it.as_ref().split('|').map(|it| it.replace('¦', "|")).collect())
            .collect();
        let names = ["in"].into_iter().chain(names.split_whitespace()).collect();
        let mut exercise = Self { lab: Lab::new("", &[]), names, rows };
        let cases: Vec<[String; 3]> =
            (exercise.rows.iter().zip(exercise.outputs(reference)).zip(10..))
                .map(|((row, output), name)| [format!("c{name}"), format!("{}\n", row[0]), output])
                .collect();
        let cases: Vec<_> =
            cases.iter().map(|[name, input, output]| (&**name, &**input, &**output)).collect();
        exercise.lab = Lab::new(&format!("scoring = 'fair'\n{config}"), &cases);
        exercise
    }

    pub fn outputs(&self, program: &str) -> Vec<String> {
        let fill = |text: String, (name, value): (&&str, &String)| {
            text.replace(&format!("{{{name}}}"), value)
        };
        self.rows.iter().map(|row| self.names.iter().zip(row).fold(program.into(), fill)).collect()
    }

    pub fn grade(&self, program: &str) -> Evaluation {
        self.lab.printing(&self.outputs(program).iter().map(String::as_str).collect::<Vec<_>>())
    }

    /// A letter for each case: Right, Wrong or Unsure.
    pub fn letters(&self, program: &str) -> String {
        let letter = |answer| match answer {
            Answered::Right => 'R',
            Answered::Wrong => 'W',
            Answered::Unsure => 'U',
        };
        self.grade(program).cases.iter().filter_map(|it| it.answer).map(letter).collect()
    }

    /// One letter stands for all of the cases.
    #[track_caller]
    pub fn expect(&self, programs: &[(&str, &str)]) {
        let misjudged = programs.iter().filter_map(|&(wanted, program)| {
            let (found, wanted) =
                (self.letters(program), wanted.repeat(self.rows.len() / wanted.len()));
            let first = found.bytes().zip(wanted.bytes()).position(|(a, b)| a != b)?;
            let hint = self.grade(program).cases[first].hints.first().map(|it| it.message.clone());
            Some(format!("{found}, not {wanted}: {program:?}. {}", hint.unwrap_or_default()))
        });
        let misjudged: Vec<String> = misjudged.collect();
        assert!(misjudged.is_empty(), "\n{}", misjudged.join("\n"));
    }
}
