//! Late work: lengths of time, and what they cost.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::common::points::Points;
use crate::common::text::counted;

const UNITS: [(u32, &str); 4] = [(7 * DAY, "week"), (DAY, "day"), (60, "hour"), (1, "minute")];
const DAY: u32 = 24 * 60;
const LONGEST: u32 = 3660 * DAY;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Span {
    minutes: u32,
}

/// Points, or a percentage of the points that are possible.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Amount {
    number: Points,
    is_percent: bool,
}

/// So much for each day or hour that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rate {
    amount: Amount,
    is_hourly: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Policy {
    pub rate: Rate,
    /// Work that is no later than this costs nothing. Later work counts from the deadline.
    #[serde(default)]
    pub grace: Span,
    pub cap: Option<Amount>,
}

#[derive(Debug, thiserror::Error)]
pub enum LateError {
    #[error("`{0}` is not a length of time, such as 15m, 3h or \"2 days\"")]
    Span(String),
    #[error("`{0}` is not points or a percentage, such as 5 or 10%")]
    Amount(String),
    #[error("`{0}` is not a penalty by the day or the hour, such as 10%/day or 2/hour")]
    Rate(String),
}

impl Span {
    /// A minute that has begun counts.
    pub fn of_seconds(seconds: i64) -> Self {
        let minutes = seconds.max(0).cast_unsigned().div_ceil(60);
        Self { minutes: minutes.min(LONGEST.into()) as u32 }
    }

    pub fn is_zero(self) -> bool {
        self.minutes == 0
    }

    pub fn less(self, other: Self) -> Self {
        Self { minutes: self.minutes.saturating_sub(other.minutes) }
    }
}

impl FromStr for Span {
    type Err = LateError;

    /// Numbers with units, as in `1d 12h`, or as Moodle says `2 hours 5 mins`.
    fn from_str(text: &str) -> Result<Self, LateError> {
        let letters: Vec<char> =
            text.to_lowercase().chars().filter(|c| !c.is_whitespace() && *c != ',').collect();
        let runs = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
        let runs: Vec<String> = runs.map(String::from_iter).collect();
        let seconds = |[number, unit]: &[String; 2]| {
            let unit = unit.strip_suffix('s').filter(|it| !it.is_empty()).unwrap_or(unit);
            let known = UNITS.iter().map(|&(minutes, name)| (minutes * 60, name));
            let mut known = known.chain([(3600, "hr"), (1, "second")]);
            let (length, _) = known.find(|(_, name)| name.starts_with(unit))?;
            Some(number.parse::<f64>().ok().filter(|it| *it >= 0.0)? * f64::from(length))
        };
        let (pairs, rest) = runs.as_chunks();
        let is_whole =
            !pairs.is_empty() && rest.is_empty() && !text.replace(", ", "").contains(',');
        match pairs.iter().map(seconds).sum::<Option<f64>>() {
            _ if runs == ["0"] => Ok(Self::default()),
            Some(seconds) if is_whole => Ok(Self::of_seconds(seconds.round() as i64)),
            _ => Err(LateError::Span(text.into())),
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut parts, mut left) = (Vec::new(), self.minutes);
        for (length, name) in &UNITS[1..] {
            if left >= *length || (*length == 1 && parts.is_empty()) {
                parts.push(counted((left / length) as usize, name));
            }
            left %= length;
        }
        f.write_str(&parts.join(" "))
    }
}

impl Amount {
    fn out_of(self, possible: Points) -> Points {
        if self.is_percent { self.number.percent_of(possible) } else { self.number }
    }
}

impl FromStr for Amount {
    type Err = LateError;

    fn from_str(text: &str) -> Result<Self, LateError> {
        let number = text.trim().strip_suffix('%');
        let is_percent = number.is_some();
        let number = number.unwrap_or(text).parse().ok().filter(|it| *it >= Points::ZERO);
        number.map(|number| Self { number, is_percent }).ok_or(LateError::Amount(text.into()))
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number.typed(), if self.is_percent { "%" } else { "" })
    }
}

impl Rate {
    fn unit(self) -> (u32, &'static str) {
        UNITS[if self.is_hourly { 2 } else { 1 }]
    }
}

impl FromStr for Rate {
    type Err = LateError;

    fn from_str(text: &str) -> Result<Self, LateError> {
        let parse = || {
            let (amount, unit) = text.rsplit_once('/')?;
            let is_hourly = match unit.trim().to_lowercase().as_str() {
                "day" | "d" => false,
                "hour" | "h" => true,
                _ => return None,
            };
            Some(Self { amount: amount.parse().ok()?, is_hourly })
        };
        parse().ok_or(LateError::Rate(text.into()))
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.amount, self.unit().1)
    }
}

impl Policy {
    pub fn cost(&self, late_by: Span, possible: Points) -> Points {
        if late_by <= self.grace {
            return Points::ZERO;
        }
        let begun = late_by.minutes.div_ceil(self.rate.unit().0);
        let cost = self.rate.amount.out_of(possible).share(begun as usize, 1);
        self.cap.map_or(cost, |cap| cost.min(cap.out_of(possible)))
    }

    /// The cost, if it is the same however late the work is.
    pub fn flat_cost(&self, possible: Points) -> Option<Points> {
        let [least, most] = [1, LONGEST].map(|minutes| self.cost(Span { minutes }, possible));
        (least == most).then_some(least)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rate { amount, .. } = self.rate;
        let of = if amount.is_percent { " of the possible points" } else { "" };
        write!(f, "{amount}{of} for each {} begun", self.rate.unit().1)?;
        if !self.grace.is_zero() {
            write!(f, ", unless it is within {}", self.grace)?;
        }
        self.cap.map_or(Ok(()), |cap| write!(f, ", and at most {cap}"))
    }
}

/// They are stored as they are typed.
macro_rules! stored_as_text {
    ($($name:ty),+) => {$(
        impl TryFrom<String> for $name {
            type Error = LateError;

            fn try_from(text: String) -> Result<Self, LateError> {
                text.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )+};
}
stored_as_text!(Span, Amount, Rate);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn policy(rate: &str, grace: &str, cap: Option<&str>) -> Policy {
        let cap = cap.map(|it| it.parse().unwrap());
        Policy { rate: rate.parse().unwrap(), grace: grace.parse().unwrap(), cap }
    }

    fn costs<const N: usize>(policy: Policy, spans: [&str; N]) -> [String; N] {
        spans.map(|it| policy.cost(it.parse().unwrap(), Points::whole(50)).to_string())
    }

    #[test]
    fn each_day_that_has_begun_counts_from_the_deadline_up_to_the_cap() {
        let spans = ["0", "15m", "16 mins", "1 day", "1d 1m", "1.5d", "2 weeks"];
        assert_eq!(
            costs(policy("10%/day", "15m", Some("25%")), spans),
            ["0", "0", "5", "5", "10", "10", "12.5"]
        );
        assert_eq!(costs(policy("1/2/hour", "0", None), ["20 secs", "3 hrs"]), ["0.5", "1.5"]);
    }

    #[test]
    fn what_could_mean_two_things_is_refused() {
        for text in ["", "2", "d", "1,5d", "-1h", "3 months", "1h 30"] {
            assert!(text.parse::<Span>().is_err(), "{text}");
        }
        for text in ["10%", "-1/day", "5/week"] {
            assert!(text.parse::<Rate>().is_err(), "{text}");
        }
    }

    #[test]
    fn only_a_penalty_that_starts_at_its_cap_is_flat() {
        let flat = |policy: Policy| policy.flat_cost(Points::whole(50));
        assert_eq!(flat(policy("10%/day", "0", Some("5"))), Some(Points::whole(5)));
        assert_eq!(flat(policy("10%/day", "1h", Some("5"))), None);
        assert_eq!(flat(policy("10%/day", "0", None)), None);
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn a_span_reads_back_and_later_never_costs_less(minutes in 0..LONGEST, more in 0..5000_u32) {
            let (span, later) = (Span { minutes }, Span { minutes: minutes + more });
            prop_assert_eq!(span.to_string().parse::<Span>().unwrap(), span);
            let cost = |span| policy("3%/hour", "2h", Some("900")).cost(span, Points::whole(95));
            prop_assert!(cost(span) <= cost(later));
        }
    }
}
