//! `marwickines_LATE_5101_88001_main-1.py`: name, lateness, user, attachment and file.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Entry, Key, Lms, Roster, Student};
use crate::load::sheet::is_digits;
use crate::model::class::Lateness;

const UUID_SHAPE: &str = "-00000000-0000-0000-0000-000000000000";

struct Name<'a> {
    /// `None` under anonymous grading.
    person: Option<String>,
    user: &'a str,
    late: bool,
    /// `None` for typed text or a link.
    file: Option<String>,
}

fn parse(name: &str) -> Option<Name<'_>> {
    let parts: Vec<&str> = name.split('_').collect();
    let named = (1..parts.len()).find_map(|at| {
        let late = parts[at - 1] == "LATE";
        let person = parts[..at - usize::from(late)].join("_");
        let sortable =
            |c: char| !c.is_uppercase() && (c == '_' || c.is_alphanumeric() || !c.is_ascii());
        let file = parse_file(&parts[at + 1..])?;
        (is_id(parts[at]) && person.chars().all(sortable) && person != "anon").then_some(Name {
            person: Some(person),
            user: parts[at],
            late,
            file,
        })
    });
    let late = parts[0] == "LATE";
    match &parts[usize::from(late)..] {
        ["anon", user, rest @ ..] if !user.is_empty() && *user != "LATE" => {
            let anonymous = |file| Name { person: None, user, late, file };
            parse_file(rest).map(anonymous).or(named)
        }
        _ => named,
    }
}

/// What follows the user id.
fn parse_file(parts: &[&str]) -> Option<Option<String>> {
    match parts {
        ["text.html" | "link.html"] => Some(None),
        [attachment, file @ ..] if is_id(attachment) && !file.is_empty() => {
            Some(Some(file.join("_")))
        }
        _ => None,
    }
}

fn is_id(text: &str) -> bool {
    is_digits(text) && !text.starts_with('0')
}

pub fn claims(name: &str) -> bool {
    parse(name).is_some()
}

/// `ines_2026_11_30.py` and `olu_2026_11_30.py` fit the pattern, but are no Canvas download.
pub fn ids_tell_people_apart(entries: &[Entry]) -> bool {
    let names = entries.iter().filter_map(|entry| parse(&entry.name));
    let (users, people): (HashSet<_>, HashSet<_>) =
        names.map(|name| (name.user, name.person)).unzip();
    users.len() * 2 > people.len()
}

pub fn read(entries: &[Entry]) -> Roster {
    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        match parse(&entry.name) {
            Some(name) => {
                people.entry((name.user, name.person.clone())).or_default().push((name, entry))
            }
            None => strays.extend(entry.files()),
        }
    }
    let students =
        people.iter().map(|((user, person), items)| student(user, person.as_deref(), items));
    Roster::new(Lms::Canvas, students.collect(), strays)
}

fn student(user: &str, person: Option<&str>, items: &[(Name, &Entry)]) -> Student {
    let files: Vec<(&str, &Entry)> =
        items.iter().filter_map(|(name, entry)| Some((name.file.as_deref()?, *entry))).collect();
    // `team_7_5101_88001_main.py` reads as user 7 handing in `88001_main.py`.
    let doubtful =
        files.iter().all(|(file, _)| parse_file(&file.split('_').collect::<Vec<_>>()).is_some());
    let key = match person {
        Some(_) => Key::CanvasUser { id: user.to_owned(), doubtful: doubtful && !files.is_empty() },
        None => Key::Anonymous,
    };
    let mut student = Student::new(user, person.unwrap_or(user), key);
    student.late = Lateness::marked(items.iter().any(|(name, _)| name.late));

    let mut uses: HashMap<String, usize> = HashMap::new();
    for (file, _) in &files {
        *uses.entry(without_repeat_suffix(file)).or_default() += 1;
    }
    for (file, entry) in &files {
        // `part-1.py` beside `part-2.py` is the student's own numbering.
        let restored = without_repeat_suffix(file);
        let name = if uses[&restored] == 1 { restored.as_str() } else { file };
        student.uploads.extend(entry.uploads(name));
        // Canvas skips a file whose last part starts with `link`, and shows its own name anyway.
        let returned = match entry.name.rsplit_once('_') {
            Some((start, last)) if last.starts_with("link") => format!("{start}_my-{last}"),
            _ => entry.name.clone(),
        };
        student.returns.push((returned, name.into()));
    }
    if files.is_empty() {
        let path = items[0].1.path();
        student.flag(format!("only typed text or a link was handed in; it is in `{path}`"));
    }
    student
}

/// A name used before gains `-1` to `-7`, then a UUID, before the whole extension: `src-1.tar.gz`.
fn without_repeat_suffix(file: &str) -> String {
    let mut stem = file;
    while let Some((before, extension)) = stem.rsplit_once('.')
        && extension.chars().all(|c| c.is_ascii_alphanumeric() || c == '+')
    {
        stem = before;
    }
    let uuid = stem.len().checked_sub(UUID_SHAPE.len()).and_then(|at| stem.split_at_checked(at));
    let original = match (uuid, stem.rsplit_once('-')) {
        (Some((original, end)), _)
            if end.replace(|c: char| c.is_ascii_hexdigit(), "0") == UUID_SHAPE =>
        {
            original
        }
        (_, Some((original, count))) if matches!(count.as_bytes(), [b'1'..=b'7']) => original,
        _ => stem,
    };
    if original.is_empty() {
        return file.to_owned();
    }
    format!("{original}{}", &file[stem.len()..])
}
