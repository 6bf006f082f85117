//! Folders such as `submission_7001`, and `submission_metadata.yml` to say whose each one is.

use std::collections::{BTreeMap, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::due::Moment;
use super::yaml::Node;
use super::{Due, Entry, Key, Listing, Lms, LmsError, Roster, Student};

const METADATA: &str = "submission_metadata.yml";

pub fn is_metadata(entry: &Entry) -> bool {
    !entry.is_folder && entry.name == METADATA
}

pub fn read(
    entries: &[Entry],
    download: &dyn Listing,
    due: Option<&Due>,
) -> Result<Roster, LmsError> {
    let path = entries.iter().find(|entry| is_metadata(entry)).map_or(METADATA, Entry::path);
    let metadata = read_metadata(download, path)
        .map_err(|reason| LmsError::UnreadableMetadata { path: path.to_owned(), reason })?;
    let by_name: HashMap<&str, &Entry> =
        entries.iter().map(|entry| (&*entry.name, entry)).collect();

    let mut people: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut described = HashSet::from([METADATA]);
    for (folder, submission) in metadata.pairs() {
        let time = Moment::parse(submission.get("created_at").text());
        for submitter in submission.get("submitters").items() {
            described.insert(folder);
            let mut student = person(submitter, folder);
            (student.late, student.team) = (Due::lateness(due, time), Some(folder.into()));
            match by_name.get(folder) {
                Some(entry) if entry.is_folder => student.uploads = entry.uploads(""),
                Some(entry) => student.uploads = entry.uploads(folder),
                None => student.flag(format!("`{folder}` is not in the download")),
            }
            let email = submitter.get("email").text().to_lowercase();
            let identity = (student.id.clone(), email, student.name.clone());
            people.entry(identity).or_default().push((time, student));
        }
    }

    let mut students: Vec<Student> = people.into_values().filter_map(latest).collect();
    let mut strays = Vec::new();
    for entry in entries.iter().filter(|entry| !described.contains(&*entry.name)) {
        if entry.is_folder && entry.name.starts_with("submission_") {
            let mut student = Student::new(&entry.name, "", Key::Anonymous);
            student.uploads = entry.uploads("");
            student.flag(format!("`{METADATA}` does not say whose `{}` is", entry.name));
            students.push(student);
        } else {
            strays.extend(entry.files());
        }
    }
    Ok(Roster::new(Lms::Gradescope, students, strays))
}

fn read_metadata(download: &dyn Listing, path: &str) -> Result<Node, String> {
    let bytes = download.read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    // A stray `...` between entries would end the document, and lose everyone after it.
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.map(|line| if matches!(line.trim_end(), "..." | "---") { "" } else { line });
    Node::parse(&lines.collect::<Vec<_>>().join("\n")).map_err(|error| error.to_string())
}

fn person(submitter: &Node, folder: &str) -> Student {
    let [number, email, name] =
        ["sid", "email", "name"].map(|key| submitter.get(key).text().nfc().collect::<String>());
    let id = [&number, &email, &name].into_iter().find(|text| !text.is_empty());
    let id = id.map_or(folder, String::as_str).to_owned();
    Student::new(&id, &name, Key::Contact { number, email })
}

fn latest(attempts: Vec<(Option<Moment>, Student)>) -> Option<Student> {
    let undecided = attempts.len() > 1 && attempts.iter().any(|(time, _)| time.is_none());
    let earlier_attempts = attempts.len().checked_sub(1)?;
    let attempts = attempts.into_iter();
    let (_, mut student) = attempts.max_by_key(|(time, _)| time.map(Moment::since_epoch))?;
    if undecided {
        student.flag("there are several submissions, and no times to tell which is the latest");
    }
    Some(Student { earlier_attempts, ..student })
}
