//! The deadline, and the times that are held against it.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use super::LmsError;
use crate::load::sheet::is_digits;
use crate::model::class::Lateness;
use crate::model::late::Span;

/// The last moment that is on time.
#[derive(Clone, Debug)]
pub struct Due(Moment, String);

impl Due {
    /// Not `FromStr`: clap would pick that up by itself, and show the error without its help.
    pub fn parse(text: &str) -> Result<Self, LmsError> {
        let unclear = || LmsError::UnclearDeadline { text: text.to_owned() };
        Moment::parse(text).map(|moment| Self(moment, text.into())).ok_or_else(unclear)
    }

    /// Unless both times have an offset, they are taken to be read from the same clock.
    pub(super) fn lateness(due: Option<&Self>, submitted: Option<Moment>) -> Lateness {
        let Some((Self(due, _), submitted)) = due.zip(submitted) else { return Lateness::Unknown };
        let past = match (due.offset, submitted.offset) {
            (Some(_), Some(_)) => submitted.since_epoch() - due.since_epoch(),
            _ => submitted.clock.duration_since(due.clock),
        };
        Lateness::by(Span::of_seconds(past.as_secs()))
    }

    pub fn as_typed(&self) -> &str {
        &self.1
    }
}

/// A time to the second, with its offset from UTC where one was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    clock: DateTime,
    offset: Option<SignedDuration>,
}

impl From<DateTime> for Moment {
    fn from(clock: DateTime) -> Self {
        Self { clock, offset: None }
    }
}

impl Moment {
    /// What is left out is filled up to its end: a date runs to 23:59:59, and so does `23:59`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_uppercase();
        let (date, rest) = text.split_once([' ', 'T']).unwrap_or((&text, "23:59"));
        let rest = rest.trim_start();
        let zone_start = rest.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.');
        let (time, zone) = rest.split_at(zone_start.unwrap_or(rest.len()));
        let offset = match zone.trim() {
            "" => None,
            zone => Some(parse_offset(zone)?),
        };
        let clock = parse_date(date)?.to_datetime(parse_time(time)?);
        Some(Self { clock, offset })
    }

    pub fn since_epoch(self) -> SignedDuration {
        let epoch = jiff::civil::date(1970, 1, 1).at(0, 0, 0, 0);
        self.clock.duration_since(epoch) - self.offset.unwrap_or_default()
    }
}

fn parse_date(text: &str) -> Option<Date> {
    match text.split('-').collect::<Vec<_>>()[..] {
        [year, month, day] if year.len() == 4 => {
            Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
        }
        _ => None,
    }
}

fn parse_time(text: &str) -> Option<Time> {
    let (hour, minute, second) = match text.split(':').collect::<Vec<_>>()[..] {
        [hour, minute] => (hour, minute, "59"),
        [hour, minute, second] => (hour, minute, second.split('.').next()?),
        _ => return None,
    };
    Time::new(hour.parse().ok()?, minute.parse().ok()?, second.parse().ok()?, 0).ok()
}

/// Abbreviations such as `CST` are refused: each stands for several zones.
fn parse_offset(zone: &str) -> Option<SignedDuration> {
    if matches!(zone, "Z" | "UTC") {
        return Some(SignedDuration::ZERO);
    }
    let digits = zone.strip_prefix(['+', '-'])?.replace(':', "");
    if !is_digits(&digits) || !matches!(digits.len(), 2 | 4) {
        return None;
    }
    let hours: i64 = digits[..2].parse().ok()?;
    let minutes: i64 = digits[2..].parse().unwrap_or(0);
    let sign = if zone.starts_with('-') { -1 } else { 1 };
    (hours <= 14 && minutes < 60).then(|| SignedDuration::from_mins(sign * (hours * 60 + minutes)))
}

#[cfg(test)]
mod tests {
    use miette::Diagnostic;

    use super::*;

    fn late(due: &str, submitted: &str) -> bool {
        let due = Due::parse(due).unwrap();
        Due::lateness(Some(&due), Moment::parse(submitted)).is_late().unwrap()
    }

    #[test]
    fn a_deadline_runs_to_the_end_of_what_it_names() {
        for due in ["2026-02-09", "2026-02-09 23:59", "2026-02-09T23:59:59"] {
            assert!(!late(due, "2026-02-09 23:59:59.9"), "{due}");
            assert!(late(due, "2026-02-10 00:00:00"), "{due}");
        }
        assert!(late("2026-02-09 17:00:00", "2026-02-09 17:00:01"));
    }

    #[test]
    fn offsets_count_when_both_times_have_one() {
        assert!(!late("2026-02-09 23:59 -05:00", "2026-02-10 04:59:00 Z"));
        assert!(late("2026-02-09T23:59-0500", "2026-02-09 21:00:00 -08:00"));
        assert!(!late("2026-02-09T23:59-05:00", "2026-02-09 23:00:00"));
    }

    #[test]
    fn ambiguous_and_impossible_deadlines_are_refused_with_the_cure() {
        for due in [
            "02/09/2026",
            "09-02-26",
            "2026-02-30",
            "2026-02-09 11:59 PM",
            "2026-02-09 23:59 CST",
            "2026-02-09 5",
            "",
        ] {
            let error = Due::parse(due).unwrap_err();
            assert!(error.help().unwrap().to_string().starts_with("write year-month-day"), "{due}");
        }
    }
}
