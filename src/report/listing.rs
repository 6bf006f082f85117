//! A student's source, line by line: highlighted, and with each remark at its place.

use std::ops::Range;

use similar::{ChangeTag, TextDiff};

use crate::common::text::{clipped, visible};
use crate::decide::{Remark, Weight};
use crate::judge::style;

/// Past these a page would be slow, and no first program is so long.
const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 1000;
const TAB_STOP: usize = 4;

/// Files' names and texts, the main one first.
pub type Texts = Vec<(String, String)>;

pub struct Listing {
    pub files: Vec<ListedFile>,
}

pub struct ListedFile {
    pub name: String,
    /// About no one line.
    pub remarks: Vec<Remark>,
    pub lines: Vec<Line>,
    pub lines_left_out: usize,
}

pub struct Line {
    pub text: String,
    /// The class of each token that has a colour.
    tokens: Vec<(Range<usize>, &'static str)>,
    /// Whether a string or a comment runs on into the next line.
    pub runs_on: bool,
    pub remarks: Vec<Remark>,
}

/// One line of what a mend changed.
pub struct EditLine {
    /// `+`, `-` or a space.
    pub sign: char,
    pub number: usize,
    pub text: String,
}

impl Listing {
    pub fn new(texts: &Texts, remarks: Vec<Remark>) -> Self {
        let mut room = MOST_LINES;
        let list = |(name, text): &(String, String)| {
            let lines = lines_of(name, text, room);
            room -= lines.len();
            let lines_left_out = text.lines().count() - lines.len();
            ListedFile { name: name.clone(), remarks: Vec::new(), lines, lines_left_out }
        };
        let mut files: Vec<ListedFile> = texts.iter().map(list).collect();
        if files.is_empty() && !remarks.is_empty() {
            let (name, lines) = Default::default();
            files.push(ListedFile { name, remarks: Vec::new(), lines, lines_left_out: 0 });
        }
        for remark in remarks {
            let place = files.iter().position(|it| it.name == remark.file).unwrap_or(0);
            let file = &mut files[place];
            let lines = Vec::from_iter(file.lines.iter().map(|line| line.text.as_str()));
            match line_now(&lines, remark.line, &remark.quote) {
                Some(line) => file.lines[line].remarks.push(remark),
                None => file.remarks.push(remark),
            }
        }
        Self { files }
    }

    /// Each with its file's name and its line's number, which is 0 for the whole file.
    pub fn remarks(&self) -> Vec<(&str, usize, &Remark)> {
        let mut all = Vec::new();
        for file in &self.files {
            let places = [&file.remarks].into_iter().chain(file.lines.iter().map(|it| &it.remarks));
            for (number, remarks) in places.enumerate() {
                all.extend(remarks.iter().map(|it| (file.name.as_str(), number, it)));
            }
        }
        all
    }
}

/// The index of the line that was number `number`, and started with `quote`, when a remark was made
/// on it. A mend, or new code, may have moved that line or changed a little of it.
pub fn line_now(lines: &[&str], number: usize, quote: &str) -> Option<usize> {
    /// One or two changed characters in a short line, or a few in a long one.
    const LEAST_LIKENESS: f64 = 0.7;
    let (meant, quote) = (number.checked_sub(1)?, quote.trim());
    let start =
        |index: usize| String::from_iter(lines[index].trim().chars().take(quote.chars().count()));
    let nearest = |is_it: &dyn Fn(usize) -> bool| {
        let found = (0..lines.len()).filter(|&index| !quote.is_empty() && is_it(index));
        found.min_by_key(|index| index.abs_diff(meant))
    };
    nearest(&|index| lines[index].trim().starts_with(quote))
        .or_else(|| {
            nearest(&|index| strsim::normalized_levenshtein(&start(index), quote) >= LEAST_LIKENESS)
        })
        .or((meant < lines.len()).then_some(meant))
}

impl Line {
    /// Its text as it is drawn, in pieces, each with its class or none.
    pub fn pieces(&self) -> Vec<(String, &'static str)> {
        let (mut pieces, mut column) = (Vec::<(String, &str)>::new(), 0);
        let mut tokens = self.tokens.iter().peekable();
        for (at, character) in clipped(&self.text, LONGEST_LINE).char_indices() {
            while tokens.next_if(|(range, _)| range.end <= at).is_some() {}
            let class = tokens.peek().filter(|it| it.0.start <= at).map_or("", |it| it.1);
            let drawn = match character {
                '\t' => " ".repeat(TAB_STOP - column % TAB_STOP),
                other => visible(other.encode_utf8(&mut [0; 4])),
            };
            column += drawn.chars().count();
            match pieces.last_mut().filter(|last| last.1 == class) {
                Some(last) => last.0 += &drawn,
                None => pieces.push((drawn, class)),
            }
        }
        pieces
    }
}

impl Weight {
    /// What a student is told that it costs.
    pub fn in_words(self) -> String {
        match self {
            Self::Costs(points) => (crate::common::points::Points::ZERO - points).signed(),
            Self::Repeated => "counted once".into(),
            Self::ForReview { is_line_changed: true, .. } => "for review".into(),
            Self::ForReview { .. } => "for review, no points off".into(),
            Self::Free => "no points off".into(),
            Self::Dismissed => "dismissed".into(),
        }
    }
}

fn lines_of(name: &str, text: &str, most: usize) -> Vec<Line> {
    let tokens = if most > 0 { tokens_of(name, text) } else { Vec::new() };
    let (mut start, mut first) = (0, 0);
    let line = |whole: &str| {
        let own = whole.trim_end_matches('\n');
        let (from, to) = (start, start + own.len());
        start += whole.len();
        first += tokens[first..].iter().take_while(|it| it.0.end <= from).count();
        let touching = || tokens[first..].iter().take_while(|it| it.0.start <= to);
        Line {
            text: own.into(),
            tokens: touching()
                .map(|(it, class)| (it.start.max(from) - from..it.end - from, *class))
                .collect(),
            runs_on: own.ends_with('\\') || touching().any(|it| it.0.end > start),
            remarks: Vec::new(),
        }
    };
    text.split_inclusive('\n').take(most).map(line).collect()
}

/// In order, and none inside another. The four grammars name these kinds of node alike.
fn tokens_of(name: &str, text: &str) -> Vec<(Range<usize>, &'static str)> {
    let Some(tree) = style::parse(name, text) else { return Vec::new() };
    let (mut tokens, mut cursor) = (Vec::new(), tree.walk());
    loop {
        let node = cursor.node();
        let has =
            |parts: &[&str]| node.is_named() && parts.iter().any(|it| node.kind().contains(it));
        let is_a_word = node.kind().starts_with(|c: char| c.is_alphabetic() || c == '#');
        let class = match node.kind() {
            _ if has(&["comment"]) => "comment",
            _ if has(&["string", "char_literal", "character_literal"]) => "string",
            _ if has(&["number", "integer", "floating_point_literal"]) => "number",
            "float" if node.is_named() => "number",
            "primitive_type" | "void_type" | "boolean_type" | "true" | "false" | "none" => {
                "keyword"
            }
            _ if !node.is_named() && is_a_word => "keyword",
            _ => "",
        };
        tokens.extend((!class.is_empty()).then(|| (node.byte_range(), class)));
        if class.is_empty() && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return tokens;
            }
        }
    }
}

/// The changed lines, with one on each side of them. A file that is left out has no `after`.
pub fn edit(before: &str, after: Option<&str>) -> Vec<EditLine> {
    let Some(after) = after else { return Vec::new() };
    let [before, after]: [Vec<&str>; 2] = [before, after].map(|it| it.lines().collect());
    let diff = TextDiff::from_slices(&before, &after);
    let operations = diff.grouped_ops(1).concat();
    let changes = operations.iter().flat_map(|it| diff.iter_changes(it));
    let line = |change: similar::Change<&str>| EditLine {
        sign: match change.tag() {
            ChangeTag::Equal => ' ',
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
        },
        number: change.new_index().or(change.old_index()).unwrap_or(0) + 1,
        text: visible(&clipped(change.value(), LONGEST_LINE).replace('\t', "    ")),
    };
    changes.map(line).collect()
}
