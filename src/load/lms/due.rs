//! The deadline, and the times that are held against it.

use jiff::civil::{Date, DateTime, Time};
use jiff::tz::{TimeZone, TimeZoneDatabase};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use super::LmsError;
use crate::common::text::did_you_mean;
use crate::load::sheet::is_digits;
use crate::model::calendar::{Calendar, ClockChange};
use crate::model::class::Lateness;
use crate::model::late::{MOST_DAYS, Span};

/// The last moment that is on time.
#[derive(Clone, Debug)]
pub struct Due {
    moment: Moment,
    /// The same moment in its zone, if one was named.
    zoned: Option<ZonedDateTime>,
    typed: String,
}

impl Due {
    /// Not `FromStr`: clap would pick that up by itself, and show the error without its help.
    pub fn parse(text: &str) -> Result<Self, LmsError> {
        let unclear = || LmsError::UnclearDeadline { text: text.to_owned() };
        let (time, zone_name) = match text.trim().rsplit_once(' ') {
            Some((time, last_word)) if last_word.contains('/') => (time, Some(last_word)),
            _ => (text, None),
        };
        let moment = Moment::parse(time).ok_or_else(unclear)?;
        let zoned = match zone_name {
            None => None,
            // The offset and the zone could disagree.
            Some(_) if moment.offset.is_some() => return Err(unclear()),
            Some(name) => {
                // Where the clock shows this time twice, or skips it, students get the later moment.
                let zoned = zone_named(name)?.to_ambiguous_zoned_datetime(moment.clock).later();
                Some(zoned.map_err(|_| unclear())?)
            }
        };
        Ok(Self { moment, zoned, typed: text.into() })
    }

    pub(super) fn lateness(due: Option<&Self>, submitted: Option<Moment>) -> Lateness {
        let past = due.zip(submitted).and_then(|(due, submitted)| due.time_until(submitted));
        past.map_or(Lateness::Unknown, |past| Lateness::by(Span::of_seconds(past.as_secs())))
    }

    /// Without a zone, and unless both times have an offset, they are taken to be read from the
    /// same clock.
    fn time_until(&self, submitted: Moment) -> Option<SignedDuration> {
        if let Some(due) = &self.zoned {
            return Some(submitted.in_zone(due.time_zone())?.duration_since(due.timestamp()));
        }
        Some(match (self.moment.offset, submitted.offset) {
            (Some(_), Some(_)) => submitted.since_epoch() - self.moment.since_epoch(),
            _ => submitted.clock.duration_since(self.moment.clock),
        })
    }

    pub(super) fn has_zone(&self) -> bool {
        self.zoned.is_some()
    }

    pub fn calendar(&self) -> Calendar {
        let Some(due) = &self.zoned else { return Calendar::default() };
        let mut changes = Vec::new();
        let mut offset = due.offset();
        for transition in due.time_zone().following(due.timestamp()) {
            let after = transition.timestamp().duration_since(due.timestamp());
            if after.as_hours() / 24 > MOST_DAYS.into() {
                break;
            }
            changes.push(ClockChange {
                minutes_after_deadline: (after.as_secs() + 59) / 60,
                minutes_forward: transition.offset().duration_since(offset).as_mins(),
            });
            offset = transition.offset();
        }
        Calendar(changes)
    }

    pub fn as_typed(&self) -> &str {
        &self.typed
    }
}

/// The system's zone files come first, since they may be newer than those in this program.
fn zone_named(name: &str) -> Result<TimeZone, LmsError> {
    let bundled = TimeZoneDatabase::bundled();
    TimeZone::get(name).or_else(|_| bundled.get(name)).map_err(|_| {
        let known = Vec::from_iter(bundled.available().map(|known| known.to_string()));
        let guess = did_you_mean(name, known.iter().map(String::as_str));
        LmsError::UnknownZone { name: name.into(), guess }
    })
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

    /// A time with no offset is read from the zone's clock. If that clock shows it twice, the
    /// student gets the earlier moment.
    fn in_zone(self, zone: &TimeZone) -> Option<Timestamp> {
        match self.offset {
            Some(_) => Timestamp::from_duration(self.since_epoch()).ok(),
            None => zone.to_ambiguous_timestamp(self.clock).earlier().ok(),
        }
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
    fn a_zone_places_the_deadline_and_times_that_have_no_offset() {
        for due in ["2026-07-01 Asia/Kolkata", "2026-07-01T23:59 asia/kolkata"] {
            assert!(!late(due, "2026-07-01 18:29:59 Z") && late(due, "2026-07-01 18:30:00 Z"));
            assert!(!late(due, "2026-07-01 23:59:59") && late(due, "2026-07-02 00:00:00"));
        }
        // New York's clocks show 01:30 twice on this day.
        assert!(!late("2026-11-01 01:30 America/New_York", "2026-11-01 01:29:00 -05:00"));
        let error = Due::parse("2026-07-01 America/NewYork").unwrap_err();
        assert!(error.help().unwrap().to_string().contains("`America/New_York`"));
    }

    #[test]
    fn each_day_of_the_calendar_ends_when_the_zones_clock_shows_the_deadlines_time() {
        for zone in ["America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Tokyo"] {
            for time in ["00:00", "01:30", "02:00:00", "02:30", "23:59"] {
                let due = Due::parse(&format!("2026-01-10 {time} {zone}")).unwrap();
                let calendar = due.calendar();
                let start = due.zoned.unwrap();
                for days in 1..400 {
                    let clock = start.datetime() + jiff::Span::new().days(days);
                    let end = start.time_zone().to_ambiguous_zoned_datetime(clock).later().unwrap();
                    let minutes = calendar.minutes_in(format!("{days}d").parse().unwrap());
                    assert_eq!(minutes, end.duration_since(&start).as_mins(), "{end}");
                }
            }
        }
    }

    #[test]
    fn ambiguous_and_impossible_deadlines_are_refused_with_the_cure() {
        for due in [
            "02/09/2026",
            "09-02-26",
            "2026-02-30",
            "2026-02-09 11:59 PM",
            "2026-02-09 23:59 CST",
            "2026-02-09 23:59 EST",
            "2026-02-09 23:59 -05:00 America/New_York",
            "2026-02-09 5",
            "",
        ] {
            let error = Due::parse(due).unwrap_err();
            assert!(error.help().unwrap().to_string().starts_with("write year-month-day"), "{due}");
        }
    }
}
