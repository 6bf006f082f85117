//! `Lab 1_i_marwick_attempt_2026-02-09-21-15-03.txt` is a receipt, and `…-03_main.py` an upload.
//! The word `attempt` and the labels in a receipt are in the language of whoever downloaded them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use jiff::civil::DateTime;
use unicode_normalization::UnicodeNormalization;

use super::{Due, Entry, Key, Listing, Lms, Roster, Student};
use crate::load::sheet::plain_heading;

const ENGLISH_WORD: &str = "attempt";
const COLONS: [char; 2] = [':', '：'];
const STAMP_LENGTH: usize = "2026-02-09-21-15-03".len();

struct Name<'a> {
    /// The title and the username. Either may hold underscores, so only a receipt parts them.
    owner: &'a str,
    /// `attempt`, in some language.
    word: &'a str,
    time: DateTime,
    /// `None` for the receipt.
    file: Option<&'a str>,
}

fn parse(name: &str) -> Option<Name<'_>> {
    name.match_indices('_').find_map(|(at, _)| {
        let (stamp, rest) = name[at + 1..].split_at_checked(STAMP_LENGTH)?;
        let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", stamp).ok()?;
        let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        let (owner, word) = name[..at].rsplit_once('_')?;
        let may_be_translated =
            owner.contains('_') && !word.is_empty() && !word.contains(|c: char| c.is_ascii_digit());
        (word == ENGLISH_WORD || may_be_translated).then_some(Name { owner, word, time, file })
    })
}

pub fn claims(name: &str) -> bool {
    parse(name).is_some()
}

/// Any tool may put a time in a file's name. Only Blackboard adds a receipt of the same name.
pub fn is_more_than_dated_names(entries: &[Entry]) -> bool {
    let names: Vec<_> = entries.iter().filter_map(|entry| parse(&entry.name)).collect();
    let receipts = names.iter().filter(|name| name.file.is_none());
    let receipts: BTreeSet<_> = receipts.map(|name| (name.owner, name.time)).collect();
    names.iter().any(|name| {
        name.word == ENGLISH_WORD
            || (name.file.is_some() && receipts.contains(&(name.owner, name.time)))
    })
}

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<&'a str>,
    files: Vec<(&'a Entry<'a>, &'a str)>,
}

pub fn read(entries: &[Entry], download: &dyn Listing, due: Option<&Due>) -> Roster {
    let mut owners: BTreeMap<&str, BTreeMap<DateTime, Attempt>> = BTreeMap::new();
    let mut strays = Vec::new();
    for entry in entries {
        let Some(name) = parse(&entry.name) else {
            strays.extend(entry.files());
            continue;
        };
        let attempt = owners.entry(name.owner).or_default().entry(name.time).or_default();
        match name.file {
            Some(file) => attempt.files.push((entry, file)),
            None => attempt.receipt = Some(entry.path()),
        }
    }
    let latest: Vec<_> = owners
        .into_iter()
        .filter_map(|(owner, mut attempts)| {
            let (time, attempt) = attempts.pop_last()?;
            let receipt = Receipt::read(download, attempt.receipt, owner);
            Some((owner, time, attempts.len(), attempt, receipt))
        })
        .collect();
    let titles: BTreeSet<&str> = latest
        .iter()
        .filter_map(|(owner, .., receipt)| owner.strip_suffix(&receipt.as_ref().ok()?.username))
        .collect();
    let students = latest.iter().map(|(owner, time, earlier, attempt, receipt)| {
        let mut student = match receipt {
            Ok(receipt) => with_receipt(attempt, receipt),
            Err(problem) => without_receipt(attempt, guess_username(owner, &titles), problem),
        };
        student.late = Due::lateness(due, Some((*time).into()));
        student.earlier_attempts = *earlier;
        student
    });
    Roster::new(Lms::Blackboard, students.collect(), strays)
}

fn with_receipt(attempt: &Attempt, receipt: &Receipt) -> Student {
    let key = Key::Username(receipt.username.clone());
    let mut student = Student::new(&receipt.username, &receipt.name, key);
    let mut unseen = receipt.originals.clone();
    for (entry, file) in &attempt.files {
        let original = unseen.remove(&entry.name);
        student.uploads.extend(entry.uploads(original.as_deref().unwrap_or(file)));
    }
    // Counted, since unzipping can garble a name that is not ASCII while the file is still there.
    if attempt.files.len() < receipt.originals.len() {
        let missing = unseen.values().min().map_or("", String::as_str);
        student.flag(format!("the receipt lists `{missing}`, which is not in the download"));
    } else if attempt.files.is_empty() {
        let path = attempt.receipt.unwrap_or_default();
        student.flag(format!("the latest attempt has no file; any typed text is in `{path}`"));
    }
    student
}

fn without_receipt(attempt: &Attempt, username: &str, problem: &str) -> Student {
    let mut student = Student::new(username, username, Key::Username(username.to_owned()));
    let files = attempt.files.iter();
    student.uploads = files.flat_map(|(entry, file)| entry.uploads(file)).collect();
    student.flag(problem);
    student
}

/// The classmates' receipts show where the title ends.
fn guess_username<'a>(owner: &'a str, titles: &BTreeSet<&str>) -> &'a str {
    let after_title = titles.iter().rev().find_map(|title| owner.strip_prefix(title));
    let guess = after_title.or(owner.split_once('_').map(|(_, username)| username));
    guess.filter(|username| !username.is_empty()).unwrap_or("unknown")
}

struct Receipt {
    name: String,
    username: String,
    /// The student's name for each file, by its name in the download.
    originals: HashMap<String, String>,
}

impl Receipt {
    fn read(download: &dyn Listing, path: Option<&str>, owner: &str) -> Result<Self, String> {
        let path = path.ok_or("the latest attempt has no receipt to say whose it is")?;
        let unreadable = |why: &str| format!("the receipt `{path}` cannot be read: {why}");
        let bytes = download.read(path).map_err(|why| unreadable(&why))?;
        let encoding = match str::from_utf8(&bytes) {
            Ok(_) => encoding_rs::UTF_8,
            Err(_) => encoding_rs::WINDOWS_1252,
        };
        let text: String = encoding.decode(&bytes).0.nfc().collect();
        let receipt = Self::parse(&text).ok_or_else(|| unreadable("it names no student"))?;
        if !plain_heading(owner).ends_with(&plain_heading(&receipt.username)) {
            return Err(format!("the receipt `{path}` names someone else, `{}`", receipt.username));
        }
        Ok(receipt)
    }

    fn parse(text: &str) -> Option<Self> {
        let lines: Vec<&str> = text.trim_start().lines().collect();
        let (_, person) = lines.first()?.split_once(COLONS)?;
        let (name, username) = person.trim().strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
        // `Files:` is the last heading. Students can type a lookalike, but only above it.
        let is_heading = |line: &&str| {
            !line.starts_with(char::is_whitespace) && line.trim_end().ends_with(COLONS)
        };
        let files = &lines[lines.iter().rposition(is_heading).map_or(lines.len(), |at| at + 1)..];
        let values = files.iter().filter_map(|line| Some(line.split_once(COLONS)?.1.trim()));
        let values: Vec<&str> = values.collect();
        let originals = values.as_chunks().0.iter().map(|&[original, stored]| {
            // Some browsers send the whole path.
            let name = original.rsplit(['/', '\\']).next().unwrap_or(original);
            (stored.to_owned(), name.to_owned())
        });
        (!username.is_empty()).then(|| Self {
            name: name.trim().to_owned(),
            username: username.to_owned(),
            originals: originals.collect(),
        })
    }
}
