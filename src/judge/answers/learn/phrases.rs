//! Words of the input that belong together, as those of a full name do, and so are one answer.

use std::collections::HashSet;

use super::Lesson;
use crate::model::assignment::key::{Answer, Form};

impl Lesson<'_> {
    /// They belong together if, in every case, the words side by side are a whole field of the
    /// input. The answers must be in order.
    pub(super) fn find_phrases(&mut self) {
        let mut phrases: Vec<&mut [Answer]> = Vec::new();
        for (page, answers) in self.pages.iter().zip(&mut self.answers) {
            let is_a_word = |it: &Answer| it.earns() && it.form == Form::Word;
            let go_together = |a: &Answer, b: &Answer| {
                is_a_word(a) && is_a_word(b) && page.joins(a.place.clone(), b.place.start)
            };
            let mut typed = None;
            for words in answers.chunk_by_mut(go_together).filter(|it| is_a_word(&it[0])) {
                let text = &page.text[words[0].place.start..words[words.len() - 1].place.end];
                if !typed.get_or_insert_with(|| fields(page.input)).contains(text) {
                    return;
                }
                phrases.push(words);
            }
        }
        if phrases.iter().any(|it| it.len() > 1) {
            for words in phrases {
                let start = words[0].place.start;
                words.iter_mut().for_each(|it| it.phrase = Some(start));
            }
        }
    }
}

/// What stands between line ends, separators and numbers.
fn fields(input: &str) -> HashSet<&str> {
    let ends_one = |c: char| !c.is_alphabetic() && !" '’-.".contains(c);
    input.split(ends_one).map(|it| it.trim_matches([' ', '-', '.'])).collect()
}
