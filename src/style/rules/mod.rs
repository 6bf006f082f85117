//! The rules, a file for each family.

mod blank_lines;
mod comments;
pub mod constructs;
mod displays;
pub mod file_name;
mod globals;
mod indentation;
mod input;
mod jumps;
mod line_length;
mod names;
mod old_code;
mod output;
mod repetition;

use super::finding::Breach;
use super::syntax::Source;
use super::{Rule, RuleName};

/// `program` has at least one file, and all of them parsed.
pub fn check<'s>(program: &'s [Source], rule: &Rule) -> Vec<Breach<'s>> {
    let each_file = |check: fn(&'s Source, &Rule) -> Vec<Breach<'s>>| {
        program.iter().flat_map(|source| check(source, rule)).collect()
    };
    match rule.rule {
        // A name is no part of the syntax: see `file_name::check`.
        RuleName::FileName => Vec::new(),
        RuleName::FunctionCase => names::function_case(program),
        RuleName::SnakeCase => names::snake_case(program),
        RuleName::MeaningfulNames => names::meaningful(program, rule),
        RuleName::SectionComments => comments::sections(program, rule),
        RuleName::FunctionComment => comments::on_functions(program, rule),
        RuleName::HeaderComment => comments::header(&program[0], rule),
        RuleName::RubricComment => comments::required_text(program, rule),
        RuleName::CommentedOutCode => each_file(old_code::check),
        RuleName::GlobalVariable => globals::check(program),
        RuleName::SingleInputLoop => input::single_loop(program),
        RuleName::SingleInput => input::single_value(program),
        RuleName::StackDisplayPlaces => displays::check(program, rule),
        RuleName::WhileLoops => output::while_loops(program),
        RuleName::NoPrintInMain => output::none_in_main(program),
        RuleName::Indentation => each_file(indentation::check),
        RuleName::BlankLines => each_file(blank_lines::check),
        RuleName::LineLength => each_file(line_length::check),
        RuleName::NoExit => jumps::no_exit(program),
        RuleName::NoGoto => jumps::no_goto(program),
        RuleName::NoContinue => jumps::no_continue(program),
        RuleName::NoBreak => jumps::no_break(program),
        RuleName::SingleReturn => jumps::single_return(program),
        RuleName::RepeatedStatements => repetition::check(program, rule),
        RuleName::ForbiddenConstruct => constructs::check(program, rule),
    }
}

/// Lower case without white space, for comparing texts that a student typed from a handout.
fn squeezed(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_whitespace()).flat_map(char::to_lowercase).collect()
}
