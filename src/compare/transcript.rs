//! What a program printed, with marks where input was typed.
//!
//! A pipe does not echo, so a prompt and the next line run together. Breaking the text at
//! each mark gives back the screen that the student knows.

use serde::Deserialize;

use crate::pattern::Pattern;
use crate::text;

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub text: String,
    /// Offsets into `text`, in order. The first line of input was typed at the first.
    pub marks: Vec<usize>,
    /// Whether the marks are where the program was seen to read, not where a prompt is.
    pub observed: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Pattern")]
pub struct Prompt {
    words: Pattern,
    trailing_spaces: usize,
}

impl From<Pattern> for Prompt {
    fn from(pattern: Pattern) -> Self {
        let words = pattern.as_str().trim_end_matches(' ');
        Self {
            trailing_spaces: pattern.as_str().len() - words.len(),
            words: Pattern::new(words).unwrap_or_else(|_| pattern.clone()),
        }
    }
}

impl Prompt {
    pub fn is_empty(&self) -> bool {
        self.words.as_str().is_empty()
    }
}

/// A line of the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    pub number: u32,
    /// Which line of input was typed at its end.
    pub mark: Option<u32>,
    /// If a prompt came before it with no line break: the spaces that ended that prompt.
    pub prompt_spaces: Option<u8>,
}

impl Transcript {
    pub fn new(text: String, prompts: &[Prompt]) -> Self {
        let mut marks = Vec::new();
        for prompt in prompts {
            for end in prompt.words.ends_in(&text) {
                let spaces = text[end..].bytes().take(prompt.trailing_spaces);
                marks.push(end + spaces.take_while(|&byte| byte == b' ').count());
            }
        }
        marks.sort_unstable();
        marks.dedup();
        Self { text, marks, observed: false }
    }

    /// `reads` are offsets into the bytes, which CRLF and bad bytes shift in the text.
    pub fn observed(printed: &[u8], reads: &[usize]) -> Self {
        let (mut text, mut marks, mut from) = (String::new(), Vec::new(), 0);
        for &read in reads.iter().filter(|&&read| read <= printed.len()) {
            text += &text::from_printed(&printed[from..read]);
            marks.push(text.len());
            from = read;
        }
        text += &text::from_printed(&printed[from..]);
        Self { text, marks, observed: true }
    }

    pub fn truncate(&mut self, length: usize) {
        let length = self.text.floor_char_boundary(length);
        self.text.truncate(length);
        self.marks.retain(|&mark| self.text.is_char_boundary(mark));
    }

    /// The text before each mark that has some on its line.
    pub fn prompts(&self) -> impl Iterator<Item = &str> {
        let prompts = self.lines().filter(|line| line.mark.is_some() && !line.text.is_empty());
        prompts.map(|line| line.text)
    }

    /// As a console shows it, with what was typed between `«` and `»`.
    pub fn screen(&self, input: &str) -> Vec<String> {
        let typed: Vec<&str> = input.lines().collect();
        let show = |line: Line| match line.mark.and_then(|mark| typed.get(mark as usize)) {
            Some(typed) => format!("{}«{typed}»", line.text),
            None => line.text.into(),
        };
        // Input that has no place goes first.
        let unplaced =
            typed.iter().filter(|_| self.marks.is_empty()).map(|line| format!("«{line}»"));
        unplaced.chain(self.lines().map(show)).collect()
    }

    /// A final line break ends the last line, and does not start another.
    pub(super) fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let (mut start, mut number, mut next_mark, mut prompt_spaces) = (0, 0, 0, None);
        let mut line_end = None;
        std::iter::from_fn(move || {
            let text = self.text.as_str();
            let mark = self.marks.get(next_mark).copied();
            let rest = text.get(start..)?;
            let only_final_break = rest == "\n" && (prompt_spaces.is_some() || start == 0);
            if mark.is_none() && (rest.is_empty() || only_final_break) {
                return None;
            }
            let end = *line_end
                .get_or_insert_with(|| rest.find('\n').map_or(text.len(), |at| start + at));
            number += 1;
            let mut line = Line { text: &text[start..end], number, mark: None, prompt_spaces };
            if let Some(mark) = mark.filter(|&mark| mark <= end) {
                line.text = &text[start..mark];
                line.mark = Some(next_mark as u32);
                let spaces = line.text.len() - line.text.trim_end_matches(' ').len();
                prompt_spaces = (!line.text.is_empty()).then_some(spaces.min(255) as u8);
                (start, next_mark) = (mark, next_mark + 1);
            } else {
                (start, prompt_spaces, line_end) = (end + 1, None, None);
            }
            Some(line)
        })
    }
}
