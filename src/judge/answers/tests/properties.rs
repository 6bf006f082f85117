//! What holds for any presentation, and for any wrong value.

use proptest::prelude::*;

use super::{labels, numbers, words};
use crate::judge::tests::Lab;

const OPENINGS: [&str; 5] = [
    "",
    "Enter the input: ",
    "Welcome!\nYour input? ",
    "Lab 4 by Kim\n\nPlease type it > ",
    "You entered: {in}\n",
];
const CLOSINGS: [&str; 5] = ["", "\n", " \n\n", ".\nGoodbye!\n", "\nPress Enter to quit"];

fn dressed(core: &'static str) -> impl Strategy<Value = String> {
    let parts = (prop::sample::select(&OPENINGS), prop::sample::select(&CLOSINGS), any::<bool>());
    parts.prop_map(move |(opening, closing, is_spaced)| {
        format!("{opening}{}{closing}", core.replace(' ', if is_spaced { "  " } else { " " }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, ..crate::common::seeded() })]

    #[test]
    fn no_presentation_makes_a_right_answer_wrong(
        sum in dressed("Sum = {s}"),
        prime in dressed("{in} is {not}prime"),
        range in dressed("Minimum {min}\nMaximum {max}\nAverage {mean}"),
    ) {
        numbers::sum().expect(&[("R", &sum)]);
        words::prime().expect(&[("R", &prime)]);
        labels::range().expect(&[("R", &range)]);
    }

    #[test]
    fn no_presentation_makes_a_wrong_answer_right(
        sum in dressed("Sum = {p}"),
        prime in dressed("{in} is {opposite}prime"),
        range in dressed("Minimum {max}\nMaximum {min}\nAverage {mean}"),
    ) {
        numbers::sum().expect(&[("W", &sum)]);
        words::prime().expect(&[("W", &prime)]);
        labels::range().expect(&[("W", &range)]);
    }

}

const PIECES: &str = "é|ß|İ|界|🙂|not |isn't |Sum|is |a|A|Enter |entered|nonzero|zero|Fizz|FizzBuzz|p[.]m[.]|1F|1|0|-2[.]5|1,000|3,14|: |--> |[*][*]|[ \n\n:?>.,*#|'()=+<-]|\x1b";

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, ..crate::common::seeded() })]

    #[test]
    fn any_text_can_be_marked_and_the_expected_one_earns_everything(
        texts in prop::collection::vec(prop::string::string_regex(&format!("({PIECES}){{0,9}}")).unwrap(), 12),
    ) {
        // Outputs share a start and an end, and may repeat the input, as real ones do.
        let output = |case: usize, own: usize| {
            let echo = if texts[9].len() % 2 == 0 { &texts[case] } else { "" };
            format!("{}{echo}{}{}", texts[9], texts[own], texts[10 + own / 7])
        };
        let (expected, printed) = ([0, 1, 2].map(|it| output(it, it + 3)), [0, 1, 2].map(|it| output(it, it + 6)));
        let lab = Lab::new("scoring = 'fair'", &[0, 1, 2].map(|it| (["a", "b", "c"][it], &*texts[it], &*expected[it])));
        let earned = |outputs: &[String; 3]| lab.printing(&outputs.each_ref().map(String::as_str)).scorecard.score.earned.to_f64();
        prop_assert_eq!(earned(&expected), 100.0);
        prop_assert!((0.0..=100.0).contains(&earned(&printed)));
    }
}
