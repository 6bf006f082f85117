//! `compare`, on text from a console.

use crate::references::ROCKET_2;
use crate::support::{Desk, Ran};

fn compare(assignment: &str, text: impl Into<Vec<u8>>) -> Ran {
    Desk::new().run_with_input(&["compare", "-a", assignment, "-"], text)
}

fn rocket() -> String {
    ROCKET_2.replace(['«', '»'], "")
}

#[test]
fn a_console_is_recognised_through_an_ides_banner_and_powershells_encoding() {
    let console = format!(
        "\u{feff}C:\\Python\\python.exe rocketship.py\n{}\nProcess finished with exit code 0\n",
        rocket()
    );
    let utf16: Vec<u8> =
        console.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    compare("rocketship", utf16).exits(0).says("size-2");
}

#[test]
fn a_mistake_gets_the_same_diff_and_hint() {
    compare("rocketship", rocket().replace("*========*", "*========* "))
        .exits(1)
        .says("trailing space")
        .says("size: «2»");
    compare("rocketship", rocket().replace("Enter rocket size", "How big"))
        .exits(1)
        .says("big: «2»");
}

#[test]
fn an_input_that_is_no_case_is_put_to_the_reference() {
    let console = "Tables.\nEnter number of rows from 1-9 (attempts 1/3): 1\nEnter number of columns from 1-9 (attempts 1/3): 2\n1 1\n1 2\n1 2\nCongrats";
    compare("tables", console).exits(0).says("«1» «2»");
    compare("tables", console.replace("1 1", "1 3")).exits(1).says("the number `3`");
}

#[test]
fn output_saved_from_a_pipe_has_no_typing_and_is_recognised_too() {
    compare("rocketship", ROCKET_2.replace("«2»\n", "")).exits(0).says("size-2");
}

#[test]
fn an_assignment_with_no_prompts_is_matched_by_its_cases_input() {
    let desk = Desk::new();
    desk.lab("", &[("two", "2", "Number: Twice 2 is 4"), ("three", "3", "Number: Twice 3 is 6")]);
    desk.run_with_input(&["compare", "-a", "lab", "-"], "Number: 3\nTwice 3 is 9\n")
        .exits(1)
        .says("✗ three")
        .says("`9`");
}

#[test]
fn text_that_fits_no_input_asks_for_the_case() {
    compare("rocketship", "hello").exits(2).says("--case");
    Desk::new()
        .run_with_input(&["compare", "-a", "rocketship", "--case", "size-3", "-"], "hello")
        .exits(1);
}
