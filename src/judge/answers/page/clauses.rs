//! Divides a page into sentences and clauses, and gives each run of values its label.

use std::collections::HashSet;
use std::ops::Range;

use super::tokens::{Class, Token};
use super::{Asks, Clause, Page, Run, words};
use crate::model::assignment::key::{Notation, WordId};

impl Page<'_> {
    fn is_request(&self, tokens: Range<usize>) -> bool {
        let start = self.tokens[tokens].iter().take(3).map(|it| it.plain.as_str());
        words::is_request(&start.collect::<Vec<_>>())
    }

    /// Whether it is like the `1` of `1. milk`, where `milk` was typed.
    pub fn numbers_a_row(&self, index: usize) -> bool {
        self.item_number(index).is_some() && self.tokens[index + 1].class == Class::Typed
    }

    /// Its value, if it stands as the `1` of `1. Add` or `1) Add` does.
    fn item_number(&self, index: usize) -> Option<u64> {
        let [number, item] = self.tokens.get(index..index + 2)? else { return None };
        let is_one = number.class == Class::Number
            && item.class != Class::Number
            && matches!(self.gap_before(index + 1).trim_end_matches(' '), "." | ")");
        is_one.then(|| number.plain.parse::<u32>().ok().map(u64::from))?
    }

    /// As the `2` of `1. Add 2. Quit` does.
    fn numbers_the_next_item(&self, first: usize, next: usize) -> bool {
        self.item_number(first).is_some_and(|it| self.item_number(next) == Some(it + 1))
    }

    /// Whether the value at this place is in a row that has just its number and one item.
    pub fn is_in_a_numbered_row(&self, place: &Range<usize>) -> bool {
        let clause = self.tokens_in(place).next().map(|it| self.clause_at(it));
        clause.is_some_and(|it| it.runs.len() == 2 && self.numbers_a_row(it.tokens.start))
    }

    fn sentences(&self, reads: &[usize]) -> Vec<(Range<usize>, Asks)> {
        let (mut found, mut start) = (Vec::new(), 0);
        for end in 1..=self.tokens.len() {
            let (gap, next) = (self.gap_before(end), self.tokens.get(end));
            let from = self.tokens[end - 1].place.end;
            let mark = gap.split('\n').next().unwrap_or(gap);
            let read = reads.get(reads.partition_point(|&it| it < from));
            let has_arrow = mark.contains('>') && !mark.contains("->") && !mark.contains("=>");
            let has_stop = mark.contains([':', '?', '>', '=']);
            let is_bracketed = || {
                let so_far = &self.text[self.tokens[start].place.start..from + mark.len()];
                so_far.len() < 200 && so_far.matches('(').count() > so_far.matches(')').count()
            };
            let is_word = next.is_some_and(|it| !it.is_value());
            let numbers_an_item = (is_word || self.numbers_a_row(start))
                && end == start + 1
                && self.tokens[start].class == Class::Number
                && self.tokens[start].plain.len() < 3;
            let has_full_stop =
                gap.contains(". ") || gap.contains('。') || (gap.contains('.') && is_word);
            let asks = if read.is_some_and(|&it| it <= from + mark.len())
                || (has_stop && self.is_request(start..end) && !is_bracketed())
            {
                Asks::Yes
            } else if has_arrow || mark.contains('?') {
                Asks::Perhaps
            } else if next.is_none()
                || gap.contains(['\n', '!'])
                || (gap.contains([':', '：']) && is_word)
                || self.numbers_the_next_item(start, end)
                || (has_full_stop && !numbers_an_item && !self.goes_on_a_run(end))
            {
                if self.is_request(start..end) { Asks::Perhaps } else { Asks::No }
            } else {
                continue;
            };
            found.push((std::mem::replace(&mut start, end)..end, asks));
        }
        found
    }

    /// The tokens of each line.
    fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        let (count, mut start) = (self.tokens.len(), 0);
        let ends = (1..=count).filter(move |&it| it == count || self.gap_before(it).contains('\n'));
        ends.map(move |end| std::mem::replace(&mut start, end)..end)
    }

    /// The same whatever the values. A name is one value, however many words it has.
    fn shape(&self, tokens: Range<usize>) -> WordId {
        let firsts = tokens.clone().filter(|&it| it == tokens.start || !self.goes_on_a_name(it));
        let word =
            |at: usize| if self.tokens[at].is_value() { "0" } else { &self.tokens[at].plain };
        WordId::of(&firsts.map(word).collect::<String>())
    }

    pub(super) fn shapes_of_lines(&self) -> impl Iterator<Item = WordId> {
        self.lines().map(|it| self.shape(it))
    }

    /// In `Size: 1 x 3 = 3`, what follows the colon has one of the `shapes` of whole lines. So
    /// `Size:` is a prompt that ran into it, and not its label. Gives the last token of each.
    pub(super) fn prompts_before_like_lines(&self, shapes: &HashSet<WordId>) -> Vec<usize> {
        let follows_a_colon =
            |&at: &usize| self.tokens[at].is_value() && self.gap_before(at).contains(": ");
        let prompt_end = |line: Range<usize>| {
            let rest = (line.start + 1..line.end).find(follows_a_colon)?..line.end;
            let shape = self.shape(rest.clone());
            let is_like_a_line = match self.tokens[rest.clone()].iter().all(Token::is_value) {
                _ if self.numbers_a_row(rest.start) => true,
                true => line.start == 0 && self.shapes_of_lines().nth(1) == Some(shape),
                false => shapes.contains(&shape),
            };
            let is_an_echo =
                self.tokens[line.start..rest.start].iter().any(|it| words::is_aside(&it.plain));
            (is_like_a_line && !is_an_echo).then_some(rest.start - 1)
        };
        self.lines().filter_map(prompt_end).collect()
    }

    /// Whether it is a typed word that is joined to the typed word before it.
    fn goes_on_a_name(&self, index: usize) -> bool {
        matches!(self.tokens.get(index - 1..=index), Some([before, token])
            if (before.class, token.class) == (Class::Typed, Class::Typed)
                && self.joins(before.place.clone(), token.place.start))
    }

    /// Whether nothing but a list's or a name's punctuation parts a value from the one before it.
    fn goes_on_a_run(&self, index: usize) -> bool {
        let (gap, before) = (self.gap_before(index), &self.tokens[index - 1]);
        // A name may end in a stop: `Tom Hill Jr., Al Wu`.
        let has_dots = gap.contains("..") || (before.class == Class::Typed && gap.contains(','));
        let goes_on_a_list =
            self.tokens.get(index).is_some_and(|it| it.is_value() && it.class == before.class)
                && gap.chars().all(|c| " \t,;|[]'\"".contains(c) || (c == '.' && has_dots));
        goes_on_a_list || self.goes_on_a_name(index)
    }

    fn starts_clause(&self, index: usize, sentence: &Range<usize>, notation: Notation) -> bool {
        let (before, token) = (&self.tokens[index - 1], &self.tokens[index]);
        let is_listed = || {
            notation.words_in_lists
                && self.tokens[sentence.clone()]
                    .iter()
                    .take(40)
                    .all(|it| !words::is_filler(&it.plain))
        };
        let gap = self.gap_before(index);
        let joins = ["and", "but"].contains(&token.plain.as_str())
            && self.tokens.get(index + 1).is_some_and(|it| !it.is_value() || !before.is_value());
        !(before.is_value() && token.is_value())
            && (gap.contains([',', ';', '|', '\t']) && !gap.contains(':') || joins || is_listed())
    }

    pub(super) fn divide(&mut self, reads: &[usize], notation: Notation) {
        (self.clauses, self.runs) = (Vec::new(), Vec::new());
        let mut line = 0;
        for (sentence, asks) in self.sentences(reads) {
            line += self.gap_before(sentence.start).matches('\n').count();
            let mut start = sentence.start;
            for end in sentence.start + 1..=sentence.end {
                if end == sentence.end || self.starts_clause(end, &sentence, notation) {
                    self.add_clause(start..end, sentence.clone(), line, asks);
                    start = end;
                }
            }
        }
    }

    /// A heading names what follows it in its line, or the lines of bare values below it.
    fn heading_of(&self, tokens: &Range<usize>, line: usize) -> Vec<WordId> {
        let is_bare =
            |tokens: &Range<usize>| self.tokens[tokens.clone()].iter().all(Token::is_value);
        let goes_on_from = |last: &Clause| {
            let is_next = match self.numbers_a_row(last.tokens.start) {
                true => self.numbers_a_row(tokens.start),
                false => last.line + 1 == line,
            };
            is_next && is_bare(tokens) && is_bare(&last.tokens)
        };
        match self.clauses.last().filter(|it| it.asks == Asks::No) {
            Some(last) if last.is_heading && (last.line == line || is_bare(tokens)) => {
                self.label(last.tokens.clone())
            }
            Some(last) if goes_on_from(last) => last.heading.clone(),
            _ => Vec::new(),
        }
    }

    fn add_clause(
        &mut self,
        tokens: Range<usize>,
        sentence: Range<usize>,
        line: usize,
        asks: Asks,
    ) {
        let (heading, first_run) = (self.heading_of(&tokens, line), self.runs.len());
        // Bare values under one heading are not those under another.
        let is_bare = self.tokens[tokens.clone()].iter().all(Token::is_value);
        let mut shape = if is_bare { format!("{heading:?}") } else { String::new() };
        let mut after_colon = 0;
        for index in tokens.clone() {
            let token = &self.tokens[index];
            let goes_on = index > tokens.start && self.goes_on_a_run(index);
            if self.runs.len() == first_run && self.gap_before(index).contains(':') {
                after_colon = shape.len();
            }
            match self.runs.last_mut() {
                _ if !token.is_value() => shape.extend([words::singular(&token.plain), " "]),
                Some(run) if goes_on => run.tokens.end += 1,
                _ => {
                    shape += if token.class == Class::Number { "0 " } else { "@ " };
                    let (tokens, clause) = (index..index + 1, self.clauses.len());
                    self.runs.push(Run { tokens, clause, label: Vec::new() });
                }
            }
        }
        let runs = first_run..self.runs.len();
        self.label_runs(&tokens, &runs);
        let is_heading =
            self.gap_before(tokens.end).trim_start_matches([' ', ')']).starts_with([':', '：']);
        let template = WordId::of(&shape);
        let ending = Some(&shape[after_colon..])
            .filter(|it| it.contains(char::is_alphabetic))
            .map_or(template, WordId::of);
        self.clauses.push(Clause {
            tokens,
            sentence,
            line,
            asks,
            is_heading,
            heading,
            template,
            ending,
            runs,
        });
    }

    /// In `min 1 max 9` and `3 dimes 2 cents` each value has its own words. In a sentence, whose
    /// grammar we do not know, they all share them.
    fn label_runs(&mut self, clause: &Range<usize>, runs: &Range<usize>) {
        let edges = self.runs[runs.clone()].iter().flat_map(|it| [it.tokens.start, it.tokens.end]);
        let edges: Vec<usize> =
            [clause.start].into_iter().chain(edges).chain([clause.end]).collect();
        let between: Vec<Range<usize>> = edges.chunks(2).map(|it| it[0]..it[1]).collect();
        let (leading, trailing) = (&between[..runs.len()], &between[1..]);
        let names =
            |it: &Range<usize>| !it.is_empty() && self.gap_before(it.end).contains([':', '=']);
        let is_terse = |it: &Range<usize>| {
            (1..=3).contains(&it.len()) && self.content(it.clone()).count() == it.len()
        };
        let are_units = trailing.iter().all(|it| self.label(it.clone()).len() == 1);
        let own = match (between[0].is_empty(), between[runs.len()].is_empty()) {
            _ if runs.len() < 2 => None,
            (false, true) if leading.iter().all(|it| names(it) || is_terse(it)) => Some(leading),
            (is_first, false) if are_units && (is_first || names(&between[0])) => Some(trailing),
            _ => None,
        };
        let shared = self.label(clause.clone());
        for (nth, run) in runs.clone().enumerate() {
            self.runs[run].label =
                own.map_or_else(|| shared.clone(), |it| self.label(it[nth].clone()));
        }
    }
}
