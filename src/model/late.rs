//! Late work: lengths of time, and what they cost.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::calendar::Calendar;
use crate::common::points::Points;
use crate::common::text::counted;

const UNITS: [(u32, &str); 4] = [(7 * DAY, "week"), (DAY, "day"), (60, "hour"), (1, "minute")];
/// In minutes.
pub const DAY: u32 = 24 * 60;
pub const MOST_DAYS: u32 = 3660;
const LONGEST: u32 = MOST_DAYS * DAY;

/// Days and then minutes. They are kept apart because a [`Calendar`]'s day need not be 24 hours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Span {
    pub(super) days: u32,
    pub(super) minutes: u32,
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
    /// A minute that has begun counts, and each 24 hours make a day.
    pub fn of_seconds(seconds: i64) -> Self {
        let minutes = minutes_begun(seconds);
        Self { days: minutes / DAY, minutes: minutes % DAY }
    }

    pub fn is_zero(self) -> bool {
        self == Self::default()
    }
}

fn minutes_begun(seconds: i64) -> u32 {
    seconds.max(0).cast_unsigned().div_ceil(60).min(LONGEST.into()) as u32
}

impl FromStr for Span {
    type Err = LateError;

    /// Numbers with units, as in `1d 12h`, or as Moodle says `2 hours 5 mins`.
    fn from_str(text: &str) -> Result<Self, LateError> {
        let letters: Vec<char> =
            text.to_lowercase().chars().filter(|c| !c.is_whitespace() && *c != ',').collect();
        let runs = letters.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic());
        let runs: Vec<String> = runs.map(String::from_iter).collect();
        if runs == ["0"] {
            return Ok(Self::default());
        }
        let unclear = || LateError::Span(text.into());
        let (pairs, rest) = runs.as_chunks();
        let has_decimal_comma = text.replace(", ", "").contains(',');
        if pairs.is_empty() || !rest.is_empty() || has_decimal_comma {
            return Err(unclear());
        }
        let mut seconds_in_days = 0.0;
        let mut other_seconds = 0.0;
        for [number, unit] in pairs {
            let number: f64 =
                number.parse().ok().filter(|number| *number >= 0.0).ok_or_else(unclear)?;
            let unit = seconds_in(unit).ok_or_else(unclear)?;
            if unit >= DAY * 60 {
                seconds_in_days += number * f64::from(unit);
            } else {
                other_seconds += number * f64::from(unit);
            }
        }
        let days = Self::of_seconds(seconds_in_days.round() as i64).days;
        let seconds_left = seconds_in_days + other_seconds - f64::from(days * DAY * 60);
        Ok(Self { days, minutes: minutes_begun(seconds_left.round() as i64) })
    }
}

/// The length of a unit such as `d`, `hrs` or `minute`.
fn seconds_in(unit: &str) -> Option<u32> {
    let singular = unit.strip_suffix('s').filter(|rest| !rest.is_empty()).unwrap_or(unit);
    let known = UNITS.iter().map(|&(minutes, name)| (minutes * 60, name));
    let mut known = known.chain([(3600, "hr"), (1, "second")]);
    known.find(|(_, name)| name.starts_with(singular)).map(|(seconds, _)| seconds)
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_zero() {
            return f.write_str("0 minutes");
        }
        let parts =
            [(self.days, "day"), (self.minutes / 60, "hour"), (self.minutes % 60, "minute")];
        let parts = parts.into_iter().filter(|(count, _)| *count > 0);
        let parts = Vec::from_iter(parts.map(|(count, unit)| counted(count as usize, unit)));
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
    fn unit(self) -> &'static str {
        if self.is_hourly { "hour" } else { "day" }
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
        write!(f, "{}/{}", self.amount, self.unit())
    }
}

impl Policy {
    /// `calendar` starts at the student's own deadline.
    pub fn cost(&self, late_by: Span, possible: Points, calendar: &Calendar) -> Points {
        let minutes_late = calendar.minutes_in(late_by);
        if minutes_late <= calendar.minutes_in(self.grace) {
            return Points::ZERO;
        }
        let begun = if self.rate.is_hourly {
            (minutes_late as u32).div_ceil(60)
        } else {
            let Span { days, minutes } = calendar.span_of(minutes_late);
            days + u32::from(minutes > 0)
        };
        let cost = self.rate.amount.out_of(possible).share(begun as usize, 1);
        self.cap.map_or(cost, |cap| cost.min(cap.out_of(possible)))
    }

    /// The cost, if it is the same however late the work is.
    pub fn flat_cost(&self, possible: Points) -> Option<Points> {
        let [least, most] = [1, LONGEST]
            .map(|minutes| self.cost(Span { days: 0, minutes }, possible, &Calendar::default()));
        (least == most).then_some(least)
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rate { amount, .. } = self.rate;
        let of = if amount.is_percent { " of the possible points" } else { "" };
        write!(f, "{amount}{of} for each {} begun", self.rate.unit())?;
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
        let calendar = Calendar::default();
        spans.map(|span| {
            policy.cost(span.parse().unwrap(), Points::whole(50), &calendar).to_string()
        })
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
            let span = Span::of_seconds(i64::from(minutes) * 60);
            let later = Span { minutes: span.minutes + more, ..span };
            prop_assert_eq!(later.to_string().parse::<Span>().unwrap(), later);
            prop_assert_eq!(span.to_string().parse::<Span>().unwrap(), span);
            let cost = |span| policy("3%/hour", "2h", Some("900")).cost(span, Points::whole(95), &Calendar::default());
            prop_assert!(cost(span) <= cost(later));
        }
    }
}
