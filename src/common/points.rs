//! Points as exact fractions: three thirds are one.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Sub};
use std::str::FromStr;

use num_rational::Ratio;
use serde::de::{
    Deserializer, Visitor, {self},
};
use serde::{Deserialize, Serialize, Serializer};

/// Bounds on what is read, so that no sum of points can overflow.
const LARGEST: f64 = 1e6;
const FINEST_FRACTION: i128 = 1000;
/// The largest denominator. With values under a billion, no product of two can overflow.
const FINEST_SUM: i128 = 100_000_000_000_000;
const MILLIONTHS: i128 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(Ratio<i128>);

#[derive(Debug, thiserror::Error)]
pub enum PointsError {
    #[error("{0} points is too many: keep to a million")]
    TooMany(f64),
    #[error("`{0}` is not a number of points, such as 2.5 or 1/3")]
    NotANumber(String),
}

impl Points {
    pub const ZERO: Self = Self::whole(0);

    pub const fn whole(points: i64) -> Self {
        Self(Ratio::new_raw(points as i128, 1))
    }

    /// `part` out of `whole` of these points.
    pub fn share(self, part: usize, whole: usize) -> Self {
        Self::bounded(self.0 * Ratio::new(part as i128, whole.max(1) as i128))
    }

    /// `self` percent of `whole`.
    pub fn percent_of(self, whole: Self) -> Self {
        self.scaled(Self::whole(100), whole)
    }

    /// What these points out of `from` are out of `to`.
    pub fn scaled(self, from: Self, to: Self) -> Self {
        if from == Self::ZERO {
            return Self::ZERO;
        }
        Self::bounded(Self::bounded(self.0 / from.0).0 * to.0)
    }

    /// Cut like a value that is shown, so that an imperfect score cannot become a full one.
    pub fn to_hundredths(self) -> Self {
        Self((self.0 * 100).floor() / 100)
    }

    /// "+2" or "-1.5".
    pub fn signed(self) -> String {
        if self < Self::ZERO { format!("-{}", Self::ZERO - self) } else { format!("+{self}") }
    }

    /// As a person types it, and with nothing lost: "2.5" or "1/3".
    pub fn typed(self) -> String {
        if (self.0 * MILLIONTHS).is_integer() { self.to_string() } else { self.0.to_string() }
    }

    /// Only a sum of many unlike fractions is finer than [`FINEST_SUM`]. It is rounded to
    /// that, far below what is shown, and to a short decimal if it is as good as one.
    fn bounded(value: Ratio<i128>) -> Self {
        if *value.denom() <= FINEST_SUM {
            return Self(value);
        }
        let fraction = (*value.fract().numer() as f64 / *value.denom() as f64 * FINEST_SUM as f64)
            .round() as i128;
        let step = FINEST_SUM / MILLIONTHS;
        let short = (fraction + step / 2).div_euclid(step) * step;
        let fraction = if (fraction - short).abs() < 1000 { short } else { fraction };
        Self(value.trunc() + Ratio::new(fraction, FINEST_SUM))
    }

    /// The value as it is shown.
    pub fn to_f64(self) -> f64 {
        let (scaled, scale) = self.shown();
        scaled as f64 / scale as f64
    }

    /// A short decimal stays as it is. Anything else is cut, never rounded, to two places,
    /// so that an imperfect score cannot show as full.
    fn shown(self) -> (i128, i128) {
        let exact = (self.0 * MILLIONTHS).is_integer();
        let scale = if exact { MILLIONTHS } else { 100 };
        ((self.0 * scale).floor().to_integer(), scale)
    }

    /// A program that divides by three sends 0.3333333333333333, and means a third.
    fn from_f64(value: f64) -> Result<Self, PointsError> {
        if value.is_nan() || value.abs() > LARGEST {
            return Err(PointsError::TooMany(value));
        }
        let over = |denominator: i128| value * denominator as f64;
        let simple = (1..=FINEST_FRACTION).find(|&d| (over(d) - over(d).round()).abs() < 1e-9);
        Ok(Self(match simple {
            Some(denominator) => Ratio::new(over(denominator).round() as i128, denominator),
            None => Ratio::new((over(MILLIONTHS) + 1e-3).floor() as i128, MILLIONTHS),
        }))
    }
}

impl FromStr for Points {
    type Err = PointsError;

    fn from_str(text: &str) -> Result<Self, PointsError> {
        let number = |part: &str| {
            // `3,5` is three and a half, but `1,000` could be either of two numbers.
            let has_a_decimal_comma =
                part.trim().split_once(',').is_some_and(|(_, after)| after.len() != 3);
            let part = if has_a_decimal_comma { part.replace(',', ".") } else { part.into() };
            let parsed = part.trim().parse().ok().filter(|n: &f64| n.is_finite());
            parsed.ok_or_else(|| PointsError::NotANumber(text.into()))
        };
        Self::from_f64(match text.split_once('/') {
            Some((above, below)) => number(above)? / number(below)?,
            None => number(text)?,
        })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_f64().to_string())
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::bounded(self.0 + other.0)
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::bounded(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_integer() {
            serializer.serialize_i64(self.0.to_integer() as i64)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PointsVisitor)
    }
}

struct PointsVisitor;

impl Visitor<'_> for PointsVisitor {
    type Value = Points;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of points, such as 2.5 or \"1/3\"")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Points, E> {
        Points::from_f64(value).map_err(E::custom)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Points, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Points, E> {
        self.visit_f64(value as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Points, E> {
        text.parse().map_err(E::custom)
    }
}

/// For `#[serde(serialize_with)]`, in files that people read.
pub fn as_typed<S: Serializer>(points: &Points, serializer: S) -> Result<S::Ok, S::Error> {
    points.typed().serialize(serializer)
}

/// For `#[serde(with)]`. Stored points are a fraction such as `"1/3"`, not the value as shown.
pub mod exact {
    use super::*;

    pub fn serialize<T, S>(points: &T, serializer: S) -> Result<S::Ok, S::Error>
    where
        T: Copy + Into<Option<Points>>,
        S: Serializer,
    {
        (*points).into().map(|points| points.0.to_string()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
        optional(deserializer)?.ok_or_else(|| de::Error::custom("points are missing"))
    }

    pub fn optional<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Points>, D::Error> {
        let parse = |text: String| text.parse().map(Points).map_err(de::Error::custom);
        Option::deserialize(from)?.map(parse).transpose()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn points(text: &str) -> Points {
        text.parse().unwrap()
    }

    #[test]
    fn thirds_add_up_to_exactly_the_total() {
        for third in ["1/3", "0.3333333333333333"] {
            let sum: Points = [points(third); 6].into_iter().sum();
            assert_eq!(sum.to_string(), "2");
        }
    }

    #[test]
    fn fractions_with_many_prime_denominators_add_up() {
        let primes =
            [997, 991, 983, 977, 971, 967, 953, 947, 941, 937, 929, 919, 911, 907, 887, 883];
        let small = primes.map(|prime| points(&format!("1/{prime}")));
        let large = primes.map(|prime| points(&format!("{}/{prime}", prime - 1)));
        assert_eq!(large.into_iter().sum::<Points>().to_string(), "15.98");
        assert_eq!(small.into_iter().chain(large).sum::<Points>(), Points::whole(16));
    }

    #[test]
    fn short_decimals_are_kept() {
        for text in ["99.5", "0.25", "0.125", "99.9999", "7"] {
            assert_eq!(points(text).to_string(), text);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "ten", "1/0", "nan", "1e30"] {
            assert!(text.parse::<Points>().is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::common::seeded())]

        #[test]
        fn equal_shares_make_the_whole(total in 0..1000_i64, count in 1..200_usize) {
            let share = Points::whole(total).share(1, count);
            prop_assert_eq!(std::iter::repeat_n(share, count).sum::<Points>(), Points::whole(total));
        }

        #[test]
        fn an_imperfect_score_never_shows_as_full(count in 2..10_000_000_usize) {
            prop_assert!(Points::whole(100).share(count - 1, count).to_f64() < 100.0);
        }
    }
}
