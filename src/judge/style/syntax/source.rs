//! One parsed file, with its tree laid out as a list in reading order.
//!
//! tree-sitter finds a node's parent by descending from the root, which is quadratic on nested
//! code. In a list, a parent is an index and a subtree is a range, so no rule needs recursion.

use std::ops::Range;

use super::{Language, Node, repair};

pub struct Source {
    pub name: String,
    pub language: Language,
    /// The row of the first syntax error. The tree of such a file is not to be trusted.
    pub broken_at: Option<usize>,
    written: String,
    written_lines: Vec<Line>,
    /// What was parsed: the same lines, repaired where the grammar needs it.
    pub(super) text: String,
    lines: Vec<Line>,
    pub(super) entries: Vec<Entry>,
    pub(super) tokens: Vec<usize>,
}

struct Line {
    bytes: Range<usize>,
    indent_end: usize,
}

pub(super) struct Entry {
    pub kind: &'static str,
    pub field: &'static str,
    pub named: bool,
    pub bytes: Range<usize>,
    pub row: usize,
    pub last_row: usize,
    pub parent: Option<usize>,
    pub subtree_end: usize,
    pub context: Context,
}

/// What surrounds a node, as far out as the function that holds it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub function: Option<usize>,
    pub outermost_loop: Option<usize>,
    pub break_target: Option<usize>,
    pub in_branch: bool,
    pub in_main_guard: bool,
}

impl Source {
    pub fn new(name: &str, language: Language, text: &str) -> Self {
        let written = with_plain_line_ends(text);
        let mut source = Self {
            name: name.to_owned(),
            language,
            broken_at: None,
            written_lines: lines_of(&written),
            written,
            text: String::new(),
            lines: Vec::new(),
            entries: Vec::new(),
            tokens: Vec::new(),
        };
        match repair::parse(&source.written, language) {
            Ok((text, tree)) => source.take(text, &tree),
            Err(row) => source.broken_at = Some(row),
        }
        source
    }

    /// For a broken file, the parser's best guess in place of no nodes at all.
    pub fn with_any_tree(mut self) -> Self {
        if let Some(tree) = self.broken_at.and_then(|_| self.language.parse(&self.written)) {
            self.take(self.written.clone(), &tree);
        }
        self
    }

    fn take(&mut self, text: String, tree: &tree_sitter::Tree) {
        (self.lines, self.text) = (lines_of(&text), text);
        self.flatten(tree);
        self.find_contexts();
        self.find_tokens();
    }

    fn flatten(&mut self, tree: &tree_sitter::Tree) {
        let grammar = self.language.grammar();
        let mut cursor = tree.walk();
        let mut parent = None;
        loop {
            let node = cursor.node();
            let inert_kind = inert_kind(node, self.language, &self.text);
            let (start, end) = (node.start_position(), node.end_position());
            let ends_with_newline = end.column == 0 && end.row > start.row;
            let field = cursor.field_id().and_then(|id| grammar.field_name_for_id(id.get()));
            self.entries.push(Entry {
                kind: inert_kind
                    .or_else(|| grammar.node_kind_for_id(node.kind_id()))
                    .unwrap_or_default(),
                field: field.unwrap_or_default(),
                named: node.is_named(),
                bytes: node.byte_range(),
                row: start.row,
                last_row: end.row - usize::from(ends_with_newline),
                parent,
                subtree_end: self.entries.len() + 1,
                context: Context::default(),
            });
            if inert_kind.is_none() && cursor.goto_first_child() {
                parent = Some(self.entries.len() - 1);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else { return };
                cursor.goto_parent();
                self.entries[finished].subtree_end = self.entries.len();
                parent = self.entries[finished].parent;
            }
        }
    }

    fn find_contexts(&mut self) {
        for index in 0..self.entries.len() {
            let inner = self.node(index).inner_context();
            let mut child = index + 1;
            while child < self.entries[index].subtree_end {
                self.entries[child].context = inner;
                child = self.entries[child].subtree_end;
            }
        }
    }

    fn find_tokens(&mut self) {
        let mut index = 1;
        while index < self.entries.len() {
            let node = self.node(index);
            if !node.is_leaf() && !node.is_string() {
                index += 1;
                continue;
            }
            if !node.text().trim().is_empty() {
                self.tokens.push(index);
            }
            index = self.entries[index].subtree_end;
        }
    }

    pub(super) fn node(&self, index: usize) -> Node<'_> {
        Node { source: self, index }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator {
        (0..self.entries.len()).map(|index| self.node(index))
    }

    /// The words, signs, whole strings and comments of the file.
    pub fn tokens(&self) -> impl Iterator<Item = Node<'_>> {
        self.tokens.iter().map(|&index| self.node(index))
    }

    pub fn line_count(&self) -> usize {
        self.written_lines.len()
    }

    pub fn line(&self, row: usize) -> &str {
        self.written_lines.get(row).map_or("", |line| &self.written[line.bytes.clone()])
    }

    pub fn indent(&self, row: usize) -> &str {
        self.lines.get(row).map_or("", |line| &self.text[line.bytes.start..line.indent_end])
    }

    pub(super) fn indent_end(&self, row: usize) -> Option<usize> {
        self.lines.get(row).map(|line| line.indent_end)
    }

    pub fn is_blank(&self, row: usize) -> bool {
        self.line(row).trim().is_empty()
    }

    /// Whether an `#if` had to be hidden, which leaves the code in it at the level of that around it.
    pub fn has_hidden_branches(&self) -> bool {
        let hidden = self.tokens().filter(|token| token.kind() == "hidden_line");
        let mut lines = hidden.map(|token| self.line(token.row()));
        lines.any(|line| line.trim_start_matches(['#', ' ', '\t']).starts_with("if"))
    }
}

/// Compilers accept a byte order mark and lone carriage returns; the grammars do not.
fn with_plain_line_ends(text: &str) -> String {
    let mut plain = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !plain.ends_with('\n') {
        plain.push('\n');
    }
    plain
}

fn lines_of(text: &str) -> Vec<Line> {
    let mut next = 0;
    let locate = |line: &str| {
        let bytes = next..next + line.len();
        next = bytes.end + 1;
        Line { indent_end: bytes.end - line.trim_start_matches([' ', '\t']).len(), bytes }
    };
    text.split_terminator('\n').map(locate).collect()
}

/// Text that never runs becomes one leaf, so that no rule mistakes its insides for code.
fn inert_kind(node: tree_sitter::Node, language: Language, text: &str) -> Option<&'static str> {
    match node.kind() {
        "comment" if text.get(node.byte_range()) == Some(repair::HIDDEN_LINE) => {
            Some("hidden_line")
        }
        "comment" | "line_comment" | "block_comment" => Some("comment"),
        "expression_statement" if language == Language::Python && node.child_count() == 1 => {
            (node.child(0)?.kind() == "string").then_some("docstring")
        }
        "preproc_if" if node.child_by_field_name("alternative").is_none() => {
            let condition = node.child_by_field_name("condition")?;
            (text.get(condition.byte_range()) == Some("0")).then_some("disabled")
        }
        _ => None,
    }
}
