//! A file as statements of tokens, with the student's own names blanked.
//!
//! It is read twice: as it is written, and in a plain form in which the usual ways to write one
//! loop or one condition come out the same.

use std::ops::RangeInclusive;

use super::names::Names;
use super::{Given, hash_of};
use crate::judge::style::syntax::{Language, Node, Source};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Written,
    Plain,
}

#[derive(Default)]
pub struct Tokens {
    pub hashes: Vec<u64>,
    pub rows: Option<RangeInclusive<usize>>,
}

#[derive(Clone, Copy)]
enum Step<'s> {
    Read(Node<'s>),
    Say(&'static str),
    /// Of a statement.
    End,
}
use Step::{End, Read, Say};

/// What the plain form leaves out: a branch can be swapped by negating its condition.
const NOISE: [&str; 19] = [
    ";", ",", "(", ")", "{", "}", ":", "!", "not", "else", "do", "std", "::", "public", "private",
    "static", "final", "const", "\n",
];

pub fn statements(source: &Source, form: Form, names: &Names, given: &Given) -> Vec<Tokens> {
    let (mut statements, mut open) = (Vec::new(), Tokens::default());
    // A stack, since code can be nested deeper than calls can.
    let mut steps = Vec::from_iter([End].into_iter().chain(source.nodes().next().map(Read)));
    while let Some(step) = steps.pop() {
        let node = match step {
            Read(node) if !is_left_out(node) => node,
            Say(word) => {
                open.hashes.push(hash_of(word));
                continue;
            }
            End if !open.hashes.is_empty() => {
                statements.push(std::mem::take(&mut open));
                continue;
            }
            Read(_) | End => continue,
        };
        let inner: Vec<Step> = if let Some(text) = string_of(node) {
            let is_demanded = given.demands(&text);
            open.add(node, hash_of(('"', (!is_demanded).then_some(text))));
            let holes = node.children().filter(|it| it.kind() == "interpolation");
            holes.filter_map(|it| it.field("expression")).map(Read).collect()
        } else if node.is_leaf() {
            if let Some(word) = word_of(node, form, names) {
                open.add(node, hash_of(word));
            }
            continue;
        } else {
            let rewritten = if form == Form::Plain { rewritten(node) } else { None };
            rewritten.unwrap_or_else(|| node.children().map(Read).collect())
        };
        let end = is_a_statement(node).then_some(End);
        steps.extend(end.into_iter().chain(inner.into_iter().rev()).chain(end));
    }
    statements
}

impl Tokens {
    fn add(&mut self, node: Node, hash: u64) {
        self.hashes.push(hash);
        let (first, last) = self.rows.take().map_or((usize::MAX, 0), RangeInclusive::into_inner);
        self.rows = Some(first.min(node.row())..=last.max(node.last_row()));
    }
}

/// What is between the quotes, whichever quotes they are.
pub fn string_of(node: Node) -> Option<String> {
    if !node.is_string() && !matches!(node.kind(), "char_literal" | "character_literal") {
        return None;
    }
    if node.is_leaf() {
        return Some(node.text().trim_matches(['\'', '"']).into());
    }
    let piece = |it: Node| match it.kind() {
        "string_start" | "string_end" => String::new(),
        "interpolation" => "{}".into(),
        _ => it.text().into(),
    };
    Some(node.parts().map(piece).collect())
}

pub fn is_left_out(node: Node) -> bool {
    node.is_comment()
        || matches!(
            node.kind(),
            "disabled"
                | "hidden_line"
                | "preproc_include"
                | "using_declaration"
                | "import_declaration"
                | "package_declaration"
                | "import_statement"
                | "import_from_statement"
        )
}

fn is_a_statement(node: Node) -> bool {
    let kind = node.kind();
    let ends = ["_statement", "declaration", "_definition"];
    (ends.iter().any(|it| kind.ends_with(it)) && !kind.contains("parameter"))
        || node.is_block()
        || node.is_loop()
        || matches!(kind, "elif_clause" | "except_clause" | "catch_clause" | "preproc_def")
}

fn word_of<'s>(leaf: Node<'s>, form: Form, names: &Names) -> Option<&'s str> {
    match leaf.text().trim() {
        "" => None,
        _ if names.is_own(leaf) => Some("a name"),
        word if form == Form::Written => Some(word),
        "elif" => Some("if"),
        word => (!NOISE.contains(&word)).then_some(word),
    }
}

fn rewritten(node: Node<'_>) -> Option<Vec<Step<'_>>> {
    let all = |role| node.fields(role).map(Read);
    let each = |role| all(role).flat_map(|it| [it, End]);
    Some(match node.kind() {
        "for_statement" if node.language() == Language::Python => counting_loop(node)?,
        "for_statement" | "while_statement" | "do_statement" => {
            let start = each("initializer").chain(each("init"));
            let head = [Say("while")].into_iter().chain(all("condition")).chain([End]);
            let rest = each("body").chain(each("update")).chain(each("alternative"));
            start.chain(head).chain(rest).collect()
        }
        "update_expression" => {
            let is_up = node.children().any(|it| it.kind() == "++");
            vec![Read(node.parts().next()?), Say(if is_up { "+=" } else { "-=" }), Say("1")]
        }
        "assignment" | "assignment_expression" => change_in_place(node)?,
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => {
            let [left, sign, right] = operation(node)?;
            let sign = match sign.text() {
                "<" | "<=" | ">" | ">=" => "<",
                "==" | "!=" => "==",
                "&&" | "||" | "and" | "or" => "&&",
                "+" => "+",
                "*" => "*",
                _ => return None,
            };
            in_either_order(left, sign, right)
        }
        // So that `int a = 0, b;` is `int b; a = 0;`.
        "declaration" | "local_variable_declaration" | "field_declaration" => {
            let kind = Read(node.field("type").filter(|it| it.field("body").is_none())?);
            let declare = |it: Node<'_>| it.field("value").is_none().then_some(kind);
            let declarators = node.fields("declarator");
            declarators.flat_map(|it| declare(it).into_iter().chain([Read(it), End])).collect()
        }
        _ => return None,
    })
}

fn operation(node: Node<'_>) -> Option<[Node<'_>; 3]> {
    Vec::from_iter(node.children().filter(|it| !it.is_comment()).take(4)).try_into().ok()
}

/// The order of the operands does not depend on how they were written, or on any name.
fn in_either_order<'s>(left: Node<'s>, sign: &'static str, right: Node<'s>) -> Vec<Step<'s>> {
    let mut sides = [left, right];
    sides.sort_by_key(|it| (std::cmp::Reverse(it.subtree().size_hint().0), it.kind()));
    vec![Read(sides[0]), Say(sign), Read(sides[1])]
}

/// `a = a + b` is `a += b`.
fn change_in_place(assignment: Node<'_>) -> Option<Vec<Step<'_>>> {
    let [target, is, value] = operation(assignment)?;
    let [left, sign, right] = operation(value).filter(|_| is.text() == "=")?;
    let sign = ["+=", "-=", "*=", "/=", "//=", "%="]
        .into_iter()
        .find(|it| it.strip_suffix('=') == Some(sign.text()))?;
    let other = match target.text() {
        name if name == left.text() => right,
        name if name == right.text() && matches!(sign, "+=" | "*=") => left,
        _ => return None,
    };
    Some(vec![Read(target), Say(sign), Read(other)])
}

/// `for i in range(…)`, as the `while` loop that does the same.
fn counting_loop(node: Node<'_>) -> Option<Vec<Step<'_>>> {
    let (counter, call) = (node.field("left")?, node.field("right")?);
    call.field("function").filter(|it| it.text() == "range")?;
    let (start, stop, step) = match Vec::from_iter(call.field("arguments")?.parts())[..] {
        [stop] => (Say("0"), stop, None),
        [start, stop] => (Read(start), stop, None),
        [start, stop, step] => (Read(start), stop, Some(step)),
        _ => return None,
    };
    let down = step.filter(|it| it.text().starts_with('-')).and_then(|it| it.field("argument"));
    let sign = Say(if down.is_some() { "-=" } else { "+=" });
    let step = down.or(step).map_or(Say("1"), Read);
    let head = [Read(counter), Say("="), start, End, Say("while")];
    let rest = [End, Read(node.field("body")?), End, Read(counter), sign, step];
    Some([&head[..], &in_either_order(counter, "<", stop), &rest].concat())
}
