//! Values that are told apart by their labels.

use super::Exercise;

pub fn range() -> Exercise {
    let rows = ["4 9 2|2|9|5.00", "7 1 3|1|7|3.67", "5 6 10|5|10|7.00", "-1 -4 0|-4|0|-1.67"];
    Exercise::new(
        "Numbers: Minimum: {min}\nMaximum: {max}\nAverage: {mean}\n",
        "min max mean",
        &rows,
    )
}

#[test]
fn labelled_answers_may_come_in_any_order_but_not_be_swapped() {
    range().expect(&[
        ("R", "{min} {max} {mean}\n"),
        ("R", "min={min}, max={max}, avg={mean}\n"),
        ("R", "The average is {mean}\nThe maximum is {max}\nThe minimum is {min}\n"),
        ("W", "Minimum: {max}\nMaximum: {min}\nAverage: {mean}\n"),
        ("W", "Maximum: {min}\nMinimum: {max}\nAverage: {mean}\n"),
        ("W", "max={min}, min={max}, avg={mean}\n"),
        ("U", "{max} {min} {mean}\n"),
        ("W", "Minimum: {min}\nMaximum: {max}\n"),
    ]);
}

#[test]
fn a_label_that_is_not_known_is_not_trusted_in_another_order() {
    range().expect(&[
        ("U", "Average: {mean}\nPeak: {max}\nMinimum: {min}\n"),
        ("U", "Count: {mean}\nMinimum: {min}\nMaximum: {max}\n"),
        ("U", "Average: {max}\nPeak: {mean}\nMinimum: {min}\n"),
        ("W", "Average: {mean}\nPeak: {min}\nMinimum: {min}\n"),
        ("U", "Average: {mean}\nPeak: {max}\nFloor: {min}\n"),
        ("U", "Centre: {mean}\nPeak: {max}\nFloor: {min}\n"),
        ("W", "Centre: {mean}\nPeak: {max}\nFloor: {max}\n"),
        ("U", "Results: {mean} {max} {min}\n"),
        ("U", "Result: {mean}\nResult: {max}\nResult: {min}\n"),
    ]);
}

#[test]
fn all_labels_before_all_values_is_unsure() {
    range().expect(&[
        ("R", "Minimum, maximum, average: {min} {max} {mean}\n"),
        ("R", "The minimum, maximum and average are {min}, {max} and {mean}\n"),
        ("R", "Here are the minimum, maximum and average:\n{min}\n{max}\n{mean}\n"),
        ("W", "Minimum, maximum, average: {min} {min} {mean}\n"),
        ("U", "Minimum, maximum and average\nAverage: {min}\nAverage: {max}\nAverage: {mean}\n"),
    ]);
}

#[test]
fn a_value_under_another_label_is_not_told_to_be_itself() {
    let evaluation = range().grade("Maximum: {min}\nMaximum: {max}\nAverage: {mean}\n");
    let said = &evaluation.cases[0].hints[0].message;
    assert!(said.starts_with("`Maximum: 2` may mean the right answer, but its label"), "{said}");
    assert!(said.ends_with("Minimum: 2`."), "{said}");
}

#[test]
fn one_sentence_with_the_answers_in_another_order_is_unsure_unless_it_is_ours() {
    let rows = [
        "3 0|1|0.75|active",
        "40 2|2|10.50|blocked",
        "7 8 20|3|12.25|blocked",
        "1 5|2|1.50|active",
    ];
    let lines = "Days: Late books: {n}\nYou owe ${sum}\nYour card is {card}.\n";
    Exercise::new(lines, "n sum card", &rows).expect(&[
        ("R", "You owe ${sum} for {n} late books.\nYour card is {card}.\n"),
        ("W", "You owe $9.99 for {n} late books.\nYour card is {card}.\n"),
        ("RWWR", "You owe ${sum} for {n} late books.\nYour card is active.\n"),
    ]);
    Exercise::new("Days: You owe ${sum} for {n} late books.\n", "n sum card", &rows)
        .expect(&[("W", "You owe ${n} for {sum} late books.\n")]);
}

#[test]
fn a_total_may_come_before_its_items_and_a_hyphen_may_not_be_a_sign() {
    let rows = [
        "tea 3 jam 2|tea|0.75|jam|0.50|1.25",
        "oil 8 rye 1|oil|2.00|rye|0.25|2.25",
        "egg 5 ham 7|egg|1.25|ham|1.75|3.00",
    ];
    Exercise::new("{a}: ${x}\n{b}: ${y}\nTotal: ${sum}\n", "a x b y sum", &rows).expect(&[
        ("R", "Total: ${sum}\n{a}: ${x}\n{b}: ${y}\n"),
        ("U", "Total: ${x}\n{a}: ${y}\n{b}: ${sum}\n"),
        ("U", "{a} total: ${x}\n{b} total: ${y}\nDue: ${sum}\n"),
        ("U", "Total: ${sum}\n{a}: ${y}\n{b}: ${x}\n"),
        ("W", "Total: ${sum}\n{a}: ${x}\n"),
        ("U", "{a}-{x}\n{b}-{y}\nTotal: ${sum}\n"),
        ("W", "{a}: -{x}\n{b}: -{y}\nTotal: ${sum}\n"),
        ("W", "{a}-{y}\n{b}-{x}\nTotal: ${sum}\n"),
    ]);
}

#[test]
fn coins_are_named_after_their_counts() {
    let rows = ["41|1|1|6", "99|3|2|4", "10|0|1|0", "57|2|0|7"];
    Exercise::new("Cents: {q} quarters, {d} dimes, {p} pennies\n", "q d p", &rows).expect(&[
        ("R", "Quarters: {q}\nDimes: {d}\nPennies: {p}\n"),
        ("R", "{in} cents is {q} quarter(s) {d} dime(s) and {p} pennies\n"),
        ("RWWW", "Quarters: {d}\nDimes: {q}\nPennies: {p}\n"),
    ]);
}

#[test]
fn a_label_that_says_the_opposite_is_not_accepted() {
    Exercise::new("Player {n} wins\n", "n", &["rock paper|2", "paper rock|1", "paper scissors|2"])
        .expect(&[
            ("R", "The winner is player {n}\n"),
            ("U", "Player {n} loses\n"),
            ("U", "Player {n} does not win\n"),
        ]);
}

#[test]
fn a_heading_names_the_value_below_it() {
    range().expect(&[
        ("R", "Max Min Average\n{max} {min} {mean}\n"),
        ("W", "Max Min Average\n{min} {max} {mean}\n"),
        ("R", "Maximum:\n{max}\nMinimum:\n{min}\nAverage:\n{mean}\n"),
        ("W", "Maximum:\n{min}\nMinimum:\n{max}\nAverage:\n{mean}\n"),
    ]);
}
