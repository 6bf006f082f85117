//! The days after a deadline, of which one in spring has 23 hours and one in autumn has 25.

use serde::{Deserialize, Serialize};

use super::class::Lateness;
use super::late::{DAY, Span};

/// The clock changes after a deadline, in order. With none, every day has 24 hours.
///
/// It is stored with a graded class, so that grades do not depend on the zone files of the
/// machine that opens the folder.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Calendar(pub Vec<ClockChange>);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ClockChange {
    pub minutes_after_deadline: i64,
    /// Negative when the clocks go back.
    pub minutes_forward: i64,
}

impl Calendar {
    /// The minutes that pass from the deadline to the end of `span`.
    pub fn minutes_in(&self, span: Span) -> i64 {
        self.end_of_day(span.days) + i64::from(span.minutes)
    }

    /// A download measures lateness in time that has passed. This counts the same time in
    /// calendar days: across the autumn change, 24 hours 30 minutes is less than one day.
    pub fn recount(&self, lateness: Lateness) -> Lateness {
        match lateness {
            Lateness::Late(Some(span)) => {
                Lateness::by(self.span_of(Self::default().minutes_in(span)))
            }
            other => other,
        }
    }

    /// The calendar of a student whose deadline is later by `extension`.
    pub fn extended_by(&self, extension: Span) -> Self {
        let moved_by = self.minutes_in(extension);
        let still_ahead = self.0.iter().filter(|change| change.minutes_after_deadline > moved_by);
        let from_new_deadline = still_ahead.map(|change| ClockChange {
            minutes_after_deadline: change.minutes_after_deadline - moved_by,
            ..*change
        });
        Self(from_new_deadline.collect())
    }

    /// How much of `late_by` lies past the extended deadline.
    pub fn past_extension(&self, late_by: Span, extension: Span) -> Span {
        let minutes = self.minutes_in(late_by) - self.minutes_in(extension);
        self.extended_by(extension).span_of(minutes)
    }

    /// The whole days in the first `minutes` after the deadline, and what is left over.
    pub fn span_of(&self, minutes: i64) -> Span {
        let minutes = minutes.max(0);
        let mut days = (minutes / i64::from(DAY)) as u32 + 1;
        while days > 0 && self.end_of_day(days) > minutes {
            days -= 1;
        }
        Span { days, minutes: (minutes - self.end_of_day(days)) as u32 }
    }

    /// The minutes that pass until the clock shows the deadline's time again, `days` later.
    /// If the clock shows that time twice, or skips it, the student gets the later moment.
    fn end_of_day(&self, days: u32) -> i64 {
        if days == 0 {
            return 0;
        }
        let mut minutes = i64::from(days) * i64::from(DAY);
        for change in &self.0 {
            if minutes - change.minutes_forward < change.minutes_after_deadline {
                break;
            }
            minutes -= change.minutes_forward;
        }
        minutes
    }
}
