//! Runs a program against an interactor. What each prints passes through us to the other, so
//! that the conversation is kept, and neither can reach the other's files.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::Program;
use super::checker::{Validator, notes_in, ruling_of};
use super::program::Feed;
use crate::common::error::Result;
use crate::common::text;
use crate::model::assignment::PreparedCase;
use crate::model::observation::{Dialogue, End, Limit, Limits, Observation, Reads};
use crate::system::disk::IoContext;
use crate::system::process::{self, Connection, Scratch};

/// Of what the interactor says, so much is kept to be shown.
const MOST_SAID: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Interactor<'a>(pub &'a Validator);

#[derive(Default)]
struct Conversation {
    printed: Vec<u8>,
    said: Vec<u8>,
    /// How much had been printed when each line was said.
    turns: Vec<usize>,
    interactor_ended_first: Option<bool>,
}

impl Interactor<'_> {
    pub fn talk_with(
        self,
        program: &Program,
        case: &PreparedCase,
        limits: Limits,
    ) -> Result<Observation> {
        process::with_fair_time(true, || self.talk_once(program, case, limits))
    }

    fn talk_once(
        self,
        program: &Program,
        case: &PreparedCase,
        limits: Limits,
    ) -> Result<Observation> {
        let (feedback, stimulus) = (Scratch::new()?, &case.case.stimulus);
        let given = self.0.stimulus(
            &case.case.name,
            &stimulus.input,
            &case.expected.output.text,
            &feedback,
        );
        let connect = || Connection::new().cannot("connect", Path::new("the interactor"));
        let (
            (of_program, to_program, from_program),
            (of_interactor, to_interactor, from_interactor),
        ) = (connect()?, connect()?);
        let conversation = Mutex::new(Conversation::default());
        let lock = || conversation.lock().unwrap_or_else(PoisonError::into_inner);
        let ends = |is_interactor| {
            lock().interactor_ended_first.get_or_insert(is_interactor);
        };
        let (run, other) = thread::scope(|scope| {
            scope.spawn(|| {
                relay(
                    from_program,
                    to_interactor,
                    |it| lock().hear_program(it, limits.output),
                    || ends(false),
                )
            });
            scope.spawn(|| {
                relay(from_interactor, to_program, |it| lock().hear_interactor(it), || ends(true))
            });
            // Each connection is dropped with its run, even one that never started.
            let other = scope.spawn(move || {
                let patient = Limits { wall: Limits::TOOL.wall + limits.wall * 4, ..Limits::TOOL };
                self.0.program.enter(&[], &given, patient, Feed::Through(&of_interactor))
            });
            let run = program.enter(&[], stimulus, limits, Feed::Through(&{ of_program }));
            (run, other.join().expect("running does not panic"))
        });
        let (mut run, other, heard) = (run?, other?, std::mem::take(&mut *lock()));
        if heard.printed.len() > limits.output {
            run.end = End::Stopped(Limit::Output);
        }
        let ended_first = heard.interactor_ended_first == Some(true);
        let (accepts, message) = match ruling_of(&other, &feedback) {
            // An interactor need not expect to be left in the middle.
            Err(_) if !ended_first && run.end != End::Exited(0) => (false, String::new()),
            ruling => ruling?,
        };
        let said = text::from_printed(&heard.said);
        let validator_notes = notes_in(&feedback);
        run.dialogue = Some(Dialogue { said, accepts, message, validator_notes, ended_first });
        run.reads = Some(Reads { lines: heard.turns, past_the_end: None });
        Ok(Observation { stdout: heard.printed, ..run })
    }
}

impl Conversation {
    /// Whether there is room for more.
    fn hear_program(&mut self, bytes: &[u8], most: usize) -> bool {
        self.printed.extend(bytes);
        self.printed.len() <= most
    }

    fn hear_interactor(&mut self, bytes: &[u8]) -> bool {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.said.len() < MOST_SAID {
                let is_new = self.said.last().is_none_or(|&byte| byte == b'\n');
                self.turns.extend(is_new.then_some(self.printed.len()));
                self.said.extend(line);
            }
        }
        true
    }
}

/// Goes on reading when the listener has gone, so that the speaker is not killed for speaking.
fn relay(
    mut from: PipeReader,
    mut to: PipeWriter,
    hear: impl Fn(&[u8]) -> bool,
    at_the_end: impl Fn(),
) {
    let mut chunk = [0; 16 * 1024];
    loop {
        match from.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(count @ 1..) if hear(&chunk[..count]) => drop(to.write_all(&chunk[..count])),
            _ => return at_the_end(),
        }
    }
}
