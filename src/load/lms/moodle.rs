//! `Ines Marwick_311_assignsubmission_file`, then `/main.py`, `_/main.py` or `_main.py`.

use std::collections::BTreeMap;

use super::{Entry, FEEDBACK_PAGE, Key, Lms, Roster, Student};
use crate::load::sheet::is_digits;

struct Name<'a> {
    person: &'a str,
    /// The default group has none.
    number: Option<&'a str>,
    /// `file` for uploads, `onlinetext` for typed text.
    plugin: &'a str,
    file: &'a str,
}

fn parse(name: &str) -> Option<Name<'_>> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let (person, number) = match owner.rsplit_once('_') {
        Some((person, number)) if is_digits(number) => (person, Some(number)),
        _ => (owner.trim_end_matches('_'), None),
    };
    (number.is_some() || !person.is_empty()).then_some(Name { person, number, plugin, file })
}

pub fn claims(name: &str) -> bool {
    parse(name).is_some()
}

pub fn read(entries: &[Entry]) -> Roster {
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        match parse(&entry.name) {
            Some(name) => people.entry((name.number, name.person)).or_default().push((name, entry)),
            None => strays.extend(entry.files()),
        }
    }
    let students = people.into_iter().map(|((number, person), items)| {
        let key = Key::Participant(number.unwrap_or_default().to_owned());
        let mut student = Student::new(number.unwrap_or(person), person, key);
        let files = items.iter().filter(|(name, _)| name.plugin == "file");
        student.uploads = files.flat_map(|(name, entry)| entry.uploads(name.file)).collect();
        // Moodle takes what follows the first underscore for the participant's number.
        let folder = |it| format!("{}_{it}_assignsubmission_file", person.replace('_', " "));
        student
            .returns
            .extend(number.map(|it| (format!("{}/{FEEDBACK_PAGE}", folder(it)), String::new())));
        let typed = items.iter().find(|(name, _)| name.plugin == "onlinetext");
        if let Some((_, entry)) = typed.filter(|_| student.uploads.is_empty()) {
            student.flag(format!("only typed text was handed in; it is in `{}`", entry.path()));
        }
        student
    });
    Roster::new(Lms::Moodle, students.collect(), strays)
}
