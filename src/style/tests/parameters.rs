use super::*;

fn error(short: &str) -> String {
    rule(short).validate().unwrap_err()
}

#[test]
fn a_missing_parameter_is_named_with_an_example() {
    assert!(error("rubric-comment").contains("`text = \""));
}

#[test]
fn another_rules_parameter_is_refused() {
    assert!(
        error("line-length, min = 3")
            .contains("no parameter `min`\nhelp: remove it; this rule takes `max`")
    );
}

#[test]
fn an_unknown_construct_lists_the_known_ones() {
    assert!(error("forbidden-construct, constructs = ['loop']").contains("list-comprehension"));
    assert!(error("forbidden-construct, constructs = ['call:']").contains("call:NAME"));
}

#[test]
fn values_that_every_program_would_break_or_meet_are_refused() {
    for short in [
        "line-length, max = 0",
        "repeated-statements, min = 0",
        "rubric-comment, text = ' '",
        "stack-display-places, markers = []",
        "blank-lines, between_functions = 4",
    ] {
        assert!(error(short).contains("help:"), "{short}");
    }
}

#[test]
fn every_rule_is_valid_under_its_own_id() {
    for short in ALL_RULES {
        let rule = rule(short);
        assert_eq!(rule.validate(), Ok(()));
        assert_eq!(short.split(',').next(), Some(rule.id()));
    }
}

#[test]
fn a_description_holds_the_parameters() {
    assert_eq!(rule("line-length, max = 80").describe(), "No line is over 80 characters.");
}
