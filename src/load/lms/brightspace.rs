//! `41001-7300 - Ines Marwick - Feb 9, 2026 915 PM`, then `/main.py` or ` - main.py`.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;

use super::{Due, Entry, FEEDBACK_PAGE, Key, Lms, Roster, Student};
use crate::load::sheet::is_digits;

/// The space before it is sometimes missing.
const SEPARATOR: &str = "- ";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

struct Name<'a> {
    user: &'a str,
    assignment: &'a str,
    person: String,
    /// `None` when the date is in a form that is not known.
    time: Option<DateTime>,
    file: String,
}

fn parse(name: &str) -> Option<Name<'_>> {
    let (numbers, rest) = name.split_once(SEPARATOR)?;
    let (user, assignment) = numbers.trim_end().split_once('-')?;
    let parts: Vec<&str> = rest.split(SEPARATOR).collect();
    if !is_digits(user) || !is_digits(assignment) || parts.len() < 2 {
        return None;
    }
    // Both the person's name and the file's may hold the separator, so the date is the anchor.
    let date = (1..parts.len()).find(|&at| parse_time(parts[at]).is_some());
    let date = date.or((1..parts.len()).find(|&at| has_year(parts[at])))?;
    Some(Name {
        user,
        assignment,
        person: parts[..date].join(SEPARATOR).trim_end().to_owned(),
        time: parse_time(parts[date]),
        file: parts[date + 1..].join(SEPARATOR),
    })
}

fn has_year(text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|number| number.len() == 4 && number.starts_with("20"))
}

/// The month must be a word, or the year come first: `02-09-2026` could be either of two days.
fn parse_time(text: &str) -> Option<DateTime> {
    let text = text.to_lowercase().replace(['.', ':', '_'], "").replace([',', '-'], " ");
    let (text, half) = match text.trim_end() {
        text if text.ends_with("am") => (&text[..text.len() - 2], Some(0)),
        text if text.ends_with("pm") => (&text[..text.len() - 2], Some(12)),
        text => (text, None),
    };
    let [first, second, third, clock] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let (year, month, day) = match (month_named(first), month_named(second)) {
        (Some(month), _) => (third, month, second),
        (_, month) if first.len() == 4 => (first, month.or(second.parse().ok())?, third),
        (_, month) => (third, month?, first),
    };
    if year.len() != 4 || !matches!(clock.len(), 3 | 4) {
        return None;
    }
    let clock: i16 = clock.parse().ok()?;
    let hour = match half {
        Some(half) if (100..1300).contains(&clock) => clock / 100 % 12 + half,
        Some(_) => return None,
        None => clock / 100,
    };
    let (hour, minute) = (hour.try_into().ok()?, (clock % 100).try_into().ok()?);
    DateTime::new(year.parse().ok()?, month, day.parse().ok()?, hour, minute, 0, 0).ok()
}

fn month_named(word: &str) -> Option<i8> {
    let month = (1..).zip(MONTHS).find(|(_, name)| word.len() >= 3 && name.starts_with(word));
    month.map(|(number, _)| number)
}

pub fn claims(name: &str) -> bool {
    parse(name).is_some()
}

pub fn read(entries: &[Entry], due: Option<&Due>) -> Roster {
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        match parse(&entry.name) {
            Some(name) => {
                let person = (name.user, name.assignment, name.person);
                people.entry(person).or_default().push((name.time, name.file, entry));
            }
            None => strays.extend(entry.files()),
        }
    }
    let students = people.into_iter().map(|((user, _, person), items)| {
        let mut student = Student::new(user, &person, Key::NameOnly);
        let latest = items.iter().filter_map(|(time, ..)| *time).max();
        for (time, file, entry) in &items {
            if *time == latest {
                student.uploads.extend(entry.uploads(file));
                let folder = match entry.name.strip_suffix(&format!("{SEPARATOR}{file}")) {
                    Some(folder) => folder.trim_end(),
                    None => &entry.name,
                };
                student.returns = vec![(format!("{folder}/{FEEDBACK_PAGE}"), String::new())];
            }
            // With a single entry there is no doubt about which attempt counts.
            if time.is_none() && (items.len() > 1 || due.is_some()) {
                student.flag(format!("the date in `{}` cannot be read", entry.name));
            }
        }
        student.late = Due::lateness(due, latest.map(Into::into));
        student.earlier_attempts = BTreeSet::from_iter(items.iter().map(|it| it.0)).len() - 1;
        student
    });
    Roster::new(Lms::Brightspace, students.collect(), strays)
}
