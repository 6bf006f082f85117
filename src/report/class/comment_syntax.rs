//! How to add a comment to a source file without changing what the file does.

use std::collections::BTreeMap;

use crate::common::files;

/// Each marker that starts a comment, with the extensions of the languages that use it.
const MARKERS: [(&str, &str); 8] = [
    (
        "//",
        "c h cpp cc cxx c++ hpp hh hxx tpp inc java rs js mjs cjs jsx ts mts tsx go cs kt kts \
         scala swift dart groovy zig d fs fsx pas php",
    ),
    ("#", "py pyw rb sh bash zsh r jl ex exs nim cr ps1 tcl awk pl pm"),
    ("--", "hs lua sql elm adb ads"),
    (";", "rkt scm ss lisp clj el"),
    ("%", "erl pro m"),
    ("!", "f90 f95 f03 f08"),
    ("'", "vb"),
    (OCAML, "ml mli sml"),
];
/// The only marker here whose comment has to be closed.
const OCAML: &str = "(*";

/// Text that a language acts on even inside a comment, with a harmless form of it.
const ACTIVE_TEXT: [(&str, &str); 5] = [
    // Java turns `\u000a` into a line break, and rejects `\user`.
    ("\\u", "\\ u"),
    // C reads this trigraph as a backslash.
    ("??/", "?? /"),
    // Near the top of a file, Python and Ruby take these for the file's encoding.
    ("coding:", "coding :"),
    ("coding=", "coding ="),
    // PHP leaves its code here.
    ("?>", "? >"),
];
/// OCaml's comments nest, and a string in one has to be closed.
const ACTIVE_IN_OCAML: [(&str, &str); 4] =
    [("(*", "( *"), ("*)", "* )"), ("\"", "''"), ("{", "{ ")];

pub struct CommentSyntax<'a> {
    marker: &'a str,
    /// How many lines at the top of the file work only there, such as a `#!` line.
    pub fixed_lines: usize,
    /// Whether the file is read in another encoding than UTF-8, in which only ASCII is certain.
    is_ascii_only: bool,
}

impl<'a> CommentSyntax<'a> {
    /// `None` if no comment is known to be safe in this file. `configured` has the markers that
    /// the assignment gives, by extension.
    pub fn of(
        name: &str,
        text: &str,
        is_utf8: bool,
        configured: &'a BTreeMap<String, String>,
    ) -> Option<Self> {
        let extension = files::extension(name);
        let marker = match configured.get(&extension) {
            Some(marker) => marker,
            None => usual_marker(&extension, text)?,
        };
        let mut fixed_lines = usize::from(text.starts_with("#!"));
        if extension == "php" {
            // PHP prints whatever stands before its opening tag.
            text.lines().nth(fixed_lines).filter(|line| line.trim() == "<?php")?;
            fixed_lines += 1;
        }
        let mut is_ascii_only = !is_utf8;
        if let Some((index, line)) = encoding_line(text) {
            fixed_lines = fixed_lines.max(index + 1);
            is_ascii_only |= !line.to_lowercase().contains("utf");
        }
        Some(Self { marker, fixed_lines, is_ascii_only })
    }

    /// `text`, which has no line break, as a whole line of comment.
    pub fn line(&self, indent: &str, text: &str) -> String {
        let is_ocaml = self.marker == OCAML;
        let mut text = if self.is_ascii_only { in_ascii(text) } else { text.to_owned() };
        for (active, harmless) in ACTIVE_TEXT {
            text = text.replace(active, harmless);
        }
        if is_ocaml {
            for (active, harmless) in ACTIVE_IN_OCAML {
                text = text.replace(active, harmless);
            }
            text += " *)";
        }
        // In C, a backslash at the end would make the next line part of the comment.
        if text.ends_with('\\') {
            text += " .";
        }
        format!("{indent}{} >> {text}\n", self.marker)
    }
}

fn usual_marker(extension: &str, text: &str) -> Option<&'static str> {
    let is_prolog = extension == "pl" && text.contains(":-") && !text.contains('$');
    if is_prolog {
        return Some("%");
    }
    let is_objective_c =
        extension == "m" && ["#import", "#include"].iter().any(|word| text.contains(word));
    if is_objective_c {
        return Some("//");
    }
    let (marker, _) = MARKERS
        .iter()
        .find(|(_, extensions)| extensions.split_whitespace().any(|known| known == extension))?;
    Some(marker)
}

/// A line such as `# -*- coding: latin-1 -*-`, with its index. It works only as one of the first two.
fn encoding_line(text: &str) -> Option<(usize, &str)> {
    text.lines().take(2).enumerate().find(|(_, line)| {
        let names_an_encoding = line.contains("coding:") || line.contains("coding=");
        line.trim_start().starts_with('#') && names_an_encoding
    })
}

fn in_ascii(text: &str) -> String {
    let mut ascii = String::new();
    for character in text.chars() {
        if character.is_ascii() {
            ascii.push(character);
        } else {
            ascii += &format!("<U+{:04X}>", u32::from(character));
        }
    }
    ascii
}
