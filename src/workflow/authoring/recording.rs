//! Runs the reference for the instructor, and keeps what they type as a case.

use std::io::{
    BufRead, IsTerminal, Read, Write, {self},
};
use std::path::{Component, Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc;

use toml_edit::{Array, ArrayOfTables, Item, Table, value};

use crate::common::error::{Result, Within};
use crate::common::files::{self, Files};
use crate::common::text;
use crate::load::package::{Helper, Package};
use crate::model::assignment::{LARGEST_OUTPUT, Stimulus};
use crate::model::observation::{End, Observation, Written};
use crate::reference::Console;
use crate::system::disk;
use crate::system::disk::IoContext;
use crate::workflow::authoring::AuthoringError;
use crate::workflow::reference::{HelperError, Reference};

pub struct Recording<'a> {
    package: &'a Package,
    folder: &'a Path,
    reference: Reference<'a>,
    pub name: String,
    path: PathBuf,
    /// Without its input.
    stimulus: Stimulus,
    compares_stderr: bool,
}

/// What the case is to have besides its input.
#[derive(Clone, Copy)]
pub struct Wishes<'a> {
    pub args: &'a [String],
    pub files: &'a [PathBuf],
    pub writes: &'a [String],
    pub call: Option<&'a str>,
    pub stderr: bool,
}

pub struct Recorded {
    pub stimulus: Stimulus,
    /// What the reference prints, when that was not seen live.
    pub unseen_answer: Option<String>,
    /// What is compared besides the screen, in words.
    pub compared: Vec<String>,
}

impl<'a> Recording<'a> {
    /// Refuses what it can before anything is typed.
    pub fn new(
        package: &'a Package,
        name: Option<&str>,
        hidden: bool,
        wishes: Wishes,
    ) -> Result<Self> {
        let assignment = &package.assignment;
        let folder = package
            .location
            .as_ref()
            .filter(|it| it.is_dir())
            .ok_or_else(|| AuthoringError::NotAFolder(assignment.name.clone()))?;
        let (prefix, place) = if hidden { ("secret/", "data/secret/") } else { ("", "") };
        let is_taken = |name: &str| {
            assignment
                .cases
                .iter()
                .any(|case| case.name.eq_ignore_ascii_case(&format!("{prefix}{name}")))
        };
        let numbered = || {
            (1..)
                .map(|number| format!("case-{number}"))
                .find(|name| !is_taken(name))
                .unwrap_or_default()
        };
        let name = name.map_or_else(numbered, Into::into);
        if !name.starts_with(char::is_alphanumeric)
            || !name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
        {
            return Err(AuthoringError::BadCaseName(name).into());
        }
        let path = folder.join(format!("{place}{name}.in"));
        if is_taken(&name) || path.exists() {
            return Err(AuthoringError::CaseExists(name).into());
        }
        let mut stimulus = assignment.improvise(&name, String::new()).stimulus;
        (stimulus.args, stimulus.writes) = (wishes.args.into(), wishes.writes.into());
        stimulus.call = wishes.call.map(|it| it.trim_end().into());
        for file in wishes.files {
            // An argument may name it by the path that was typed.
            let parts = file.components().map(|it| it.as_os_str().to_string_lossy());
            let is_plain = file.components().all(|it| matches!(it, Component::Normal(_)));
            let name =
                if is_plain { parts.collect::<Vec<_>>().join("/") } else { files::name_of(file) };
            stimulus.files.insert(name, disk::read(file, LARGEST_OUTPUT)?);
        }
        let reference = Reference::for_a_new_case(package, &stimulus);
        reference.helper()?;
        let (name, compares_stderr) = (format!("{prefix}{name}"), wishes.stderr);
        Ok(Self { package, folder, reference, name, path, stimulus, compares_stderr })
    }

    pub fn take(&self) -> Result<Recorded> {
        let stdin = Path::new("standard input");
        let is_at_a_keyboard = io::stdin().is_terminal();
        let is_live =
            is_at_a_keyboard && self.stimulus.call.is_none() && !self.stimulus.is_dialogue;
        let typed = match self.reference.helper()? {
            _ if is_at_a_keyboard && self.stimulus.call.is_some() => Vec::new(),
            _ if !is_live => disk::read_at_most(io::stdin(), LARGEST_OUTPUT, stdin)?,
            Helper::BuiltIn(built_in) => {
                let mut keyboard = io::BufReader::new(Tee(Vec::new()));
                (built_in.program)(&mut Console::new(&mut keyboard, &mut io::stdout()))
                    .cannot("record", stdin)?;
                keyboard.into_inner().0
            }
            Helper::Program { .. } => {
                let (mut command, _folder) = self.reference.program()?.command()?;
                let _place = self.reference.program()?.direct(&mut command, &self.stimulus)?;
                Self::play(command).cannot("run", Path::new("the reference"))?
            }
        };
        let input = text::ending_in_newline(text::from_saved(&typed));
        let mut stimulus = Stimulus { input, ..self.stimulus.clone() };
        // The case has to work from a pipe, as every submission will get it.
        let run = match stimulus.is_dialogue {
            true => Observation::default(),
            false => self.try_out(&mut stimulus).within("nothing was saved")?,
        };
        let compared = self.save(&stimulus, &run)?;
        let unseen_answer =
            (!is_live && !stimulus.is_dialogue).then(|| text::into_printed(run.stdout));
        Ok(Recorded { stimulus, unseen_answer, compared })
    }

    /// Unless `writes` was given, it becomes the files that the reference makes or changes.
    fn try_out(&self, stimulus: &mut Stimulus) -> Result<Observation> {
        if stimulus.writes.is_empty() {
            // Asking for a file that is never there lists the new ones.
            let writes =
                stimulus.files.keys().cloned().chain([".difftester-none".into()]).collect();
            let run = self.reference.run(&[], &Stimulus { writes, ..stimulus.clone() })?;
            let is_changed = |(name, it): &(&String, &Written)| {
                **it != Written::Bytes(stimulus.files[*name].clone())
            };
            let changed: Vec<String> =
                run.written.iter().filter(is_changed).map(|it| it.0.clone()).collect();
            stimulus.writes = [changed, run.other_files.clone()].concat();
            return Ok(run);
        }
        let run = self.reference.run(&[], stimulus)?;
        match stimulus
            .writes
            .iter()
            .find(|it| !matches!(run.written.get(*it), Some(Written::Bytes(_))))
        {
            Some(name) => Err(HelperError::NotWritten(name.clone()).into()),
            None => Ok(run),
        }
    }

    fn save(&self, stimulus: &Stimulus, run: &Observation) -> Result<Vec<String>> {
        let (mut table, mut compared) = (Table::new(), stimulus.writes.clone());
        let files: Files = stimulus
            .files
            .iter()
            .map(|(name, bytes)| (format!("files/{}/{name}", self.name), bytes.clone()))
            .collect();
        let lists = [
            ("args", stimulus.args.clone()),
            ("files", files.keys().cloned().collect()),
            ("writes", stimulus.writes.clone()),
        ];
        table["name"] = value(&self.name);
        for (key, list) in lists.into_iter().filter(|it| !it.1.is_empty()) {
            table[key] = value(Array::from_iter(list));
        }
        table.extend(stimulus.call.iter().map(|call| ("call", value(call))));
        // A program that is only typed at may end with any code by accident.
        let may_fail = table.len() > 1
            || stimulus.input.is_empty()
            || self.compares_stderr
            || !run.stderr.is_empty();
        let code = if let (End::Exited(code @ 1..), true) = (run.end, may_fail) {
            Some(code as u8)
        } else {
            None
        };
        if let Some(code) = code {
            table["exit_code"] = value(i64::from(code));
            compared.push(format!("the exit code, {code}"));
        }
        if self.compares_stderr || (code.is_some() && !run.stderr.is_empty()) {
            table["stderr"] = value(true);
            compared.push("standard error".into());
        }
        disk::write_tree(self.folder, &files)?;
        disk::create_folder(self.path.parent().unwrap_or(&self.path))?;
        disk::write_whole(&self.path, stimulus.input.as_bytes())?;
        if table.len() > 1 {
            super::edit_config(self.package, self.folder, |config| {
                match config.entry("case").or_insert(Item::ArrayOfTables(ArrayOfTables::new())) {
                    Item::ArrayOfTables(tables) => tables.push(table),
                    list => list
                        .as_array_mut()
                        .into_iter()
                        .for_each(|it| it.push(table.clone().into_inline_table())),
                }
            })?;
        }
        Ok(compared)
    }

    fn play(mut command: std::process::Command) -> io::Result<Vec<u8>> {
        let mut child = command.stdin(Stdio::piped()).spawn()?;
        let mut pipe = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, typed) = mpsc::channel();
        // Left waiting at the keyboard when the program ends.
        std::thread::spawn(move || {
            for mut line in io::stdin().lock().split(b'\n').map_while(io::Result::ok) {
                line.push(b'\n');
                if sender.send(line.clone()).is_err() || pipe.write_all(&line).is_err() {
                    break;
                }
            }
        });
        child.wait()?;
        Ok(typed.try_iter().flatten().collect())
    }
}

/// Standard input, remembering what passes.
struct Tee(Vec<u8>);

impl Read for Tee {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = io::stdin().read(buffer)?;
        self.0.extend(&buffer[..count]);
        Ok(count)
    }
}
