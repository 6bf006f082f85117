//! One side of a stretch of differing lines, as sentences of words and marks.

use std::collections::HashSet;
use std::ops::Range;

use crate::judge::compare::tokens::{Class, Leniency};
use crate::judge::prompts;

/// Of each stretch, this many words and marks are compared.
const MOST_PIECES: usize = 1500;

/// A word, number or mark, and the white space before it.
pub struct Piece<'a> {
    pub text: &'a str,
    pub class: Class,
    pub space: &'a str,
    at: usize,
    starts_a_line: bool,
    pub is_answer: bool,
    /// It is an answer or a number, or was typed.
    varies: bool,
}

pub struct Side<'a> {
    whole: &'a str,
    pub pieces: Vec<Piece<'a>>,
    /// The white space after the last piece.
    pub end: &'a str,
}

#[derive(Clone, Copy)]
pub struct Sentence<'a> {
    whole: &'a str,
    pub pieces: &'a [Piece<'a>],
}

impl<'a> Side<'a> {
    /// `lines` are parts of `whole`, and `answers` are places in it, in order.
    pub fn of(
        whole: &'a str,
        lines: &[&'a str],
        answers: &[Range<usize>],
        typed: &HashSet<String>,
    ) -> Self {
        let offset = |line: &str| line.as_ptr().addr() - whole.as_ptr().addr();
        let block = lines
            .first()
            .zip(lines.last())
            .map_or(0..0, |(first, last)| offset(first)..offset(last) + last.len());
        let (mut pieces, mut space) = (Vec::new(), "");
        let mut starts = lines.iter().map(|it| offset(it)).peekable();
        // Typing can end a line in the middle of what looks like one word.
        let joints =
            lines.windows(2).filter(|pair| offset(pair[0]) + pair[0].len() == offset(pair[1]));
        let joints = joints
            .map(|pair| offset(pair[1]))
            .filter(|&at| whole[at..].starts_with(char::is_alphanumeric));
        let edges = Vec::from_iter([block.start].into_iter().chain(joints).chain([block.end]));
        let tokens = edges.windows(2).flat_map(|edge| {
            let part = &whole[edge[0]..edge[1]];
            Leniency::default().tokens(part).map(|token| (edge[0] + token.start, token))
        });
        for (at, token) in tokens {
            let answer = answers.get(answers.partition_point(|it| it.end <= at));
            let is_typed = token.class == Class::Word && typed.contains(&token.text.to_lowercase());
            let is_answer = answer.is_some_and(|it| it.start <= at);
            let varies = token.class == Class::Number || is_typed || is_answer;
            match token.class {
                _ if pieces.len() == MOST_PIECES => break,
                Class::Space => space = token.text,
                class => {
                    // On the screen, typing ends a line too.
                    let starts_a_line =
                        std::iter::from_fn(|| starts.next_if(|&start| start <= at)).count() > 0;
                    let (text, space) = (token.text, std::mem::take(&mut space));
                    pieces.push(Piece { text, class, space, at, starts_a_line, is_answer, varies });
                }
            }
        }
        Self { whole, pieces, end: space }
    }

    pub fn is_cut(&self) -> bool {
        self.pieces.len() == MOST_PIECES
    }

    /// `prompts` are sentences of the other side, which end here too.
    pub fn sentences(&self, prompts: &HashSet<&str>) -> Vec<Sentence<'_>> {
        let (mut sentences, mut start) = (Vec::new(), 0);
        for end in 1..=self.pieces.len() {
            let sentence = Sentence { whole: self.whole, pieces: &self.pieces[start..end] };
            if self
                .pieces
                .get(end)
                .is_none_or(|next| sentence.ends_before(next) || prompts.contains(sentence.text()))
            {
                sentences.push(sentence);
                start = end;
            }
        }
        sentences
    }
}

impl Piece<'_> {
    /// The same for pieces that differ only in their capitals, or are both numbers.
    pub fn folded(&self) -> String {
        if self.class == Class::Number { "0".into() } else { self.text.to_lowercase() }
    }
}

impl<'a> Sentence<'a> {
    fn ends_before(self, next: &Piece) -> bool {
        let is_apart = next.class != Class::Symbol || !next.space.is_empty();
        let first_words = || self.pieces.iter().take(3).map(Piece::folded).collect::<Vec<_>>();
        let asks =
            || prompts::is_request(&first_words().iter().map(String::as_str).collect::<Vec<_>>());
        next.starts_a_line
            || next.space.contains('\n')
            || match self.pieces {
                [.., before, last] if last.text == ">" => is_apart && !"-=".contains(before.text),
                [.., last] if last.text == ":" => {
                    (next.class == Class::Word && !next.varies) || asks()
                }
                // The number of an item.
                [first, _] if first.class == Class::Number && next.class == Class::Word => false,
                [.., last] => is_apart && ".!?>".contains(last.text),
                [] => false,
            }
    }

    pub fn part(self, pieces: Range<usize>) -> Self {
        Self { pieces: &self.pieces[pieces], ..self }
    }

    pub fn text(self) -> &'a str {
        let ends = self.pieces.first().zip(self.pieces.last());
        ends.map_or("", |(first, last)| &self.whole[first.at..last.at + last.text.len()])
    }

    pub fn place(self) -> Range<usize> {
        let start = self.pieces.first().map_or(0, |first| first.at);
        start..start + self.text().len()
    }

    pub fn is_only_marks(self) -> bool {
        self.pieces.iter().all(|it| it.class == Class::Symbol)
    }

    pub fn has_an_answer(self) -> bool {
        self.pieces.iter().any(|it| it.is_answer)
    }

    pub fn folded(self) -> Vec<String> {
        self.pieces.iter().map(Piece::folded).collect()
    }

    /// The words that are the same in every case.
    pub fn gist(self) -> String {
        let steady = self
            .pieces
            .iter()
            .filter(|it| it.class == Class::Word && !it.varies)
            .map(Piece::folded);
        let telling = steady.filter(|word| word.chars().count() > 3 || self.pieces.len() < 3);
        telling
            .take(4)
            .map(|word| word.trim_end_matches('s').to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
