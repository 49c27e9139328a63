//! The rule by which a trace passes, as docs/scenarios.md gives it.

use serde::Deserialize;
use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

const STATES: [&str; 11] = [
    "section",
    "lap",
    "rank",
    "weapon",
    "target",
    "airborne",
    "rescue",
    "towed",
    "shielded",
    "shocked",
    "wrong_way",
];
const FINISH: i32 = 4;

/// The parts of a scenario that judge its trace.
#[derive(Deserialize)]
pub struct Judge {
    rate: f64,
    pub tolerance: Tolerance,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tolerance {
    pub position: Option<f64>,
    pub angle: Option<f64>,
    pub camera_position: Option<f64>,
    pub camera_angle: Option<f64>,
    pub lap_seconds: Option<f64>,
}

#[derive(Clone)]
pub struct Row<'a>(pub BTreeMap<&'a str, &'a str>);

pub fn rows(trace: &str) -> Vec<Row<'_>> {
    let mut lines = trace.lines().map(|line| line.split(',').collect::<Vec<_>>());
    let header = lines.next().unwrap();
    lines
        .inspect(|values| assert_eq!(values.len(), header.len()))
        .map(|values| Row(header.iter().copied().zip(values).collect()))
        .collect()
}

impl Row<'_> {
    pub fn number(&self, column: &str) -> f64 {
        let number: f64 = self.0[column].parse().unwrap();
        assert!(number.is_finite());
        number
    }

    fn place(&self) -> String {
        format!("frame {} of ship {}", self.0["frame"], self.0["ship"])
    }
}

impl Judge {
    /// The first thing that is wrong, if any is.
    pub fn compare(&self, expected: &[Row], actual: &[Row]) -> Result<(), String> {
        if expected.is_empty() || !expected.iter().map(Row::place).eq(actual.iter().map(Row::place))
        {
            return Err("the rows are not those expected".into());
        }
        let Tolerance { position, angle, camera_position, camera_angle, lap_seconds } =
            self.tolerance;
        for (want, got) in expected.iter().zip(actual) {
            check_pose(want, got, "", position, angle)?;
            if !want.0["camera_x"].is_empty() {
                check_pose(want, got, "camera_", camera_position, camera_angle)?;
            }
        }
        let ships: Vec<_> =
            by_ship(expected).into_values().zip(by_ship(actual).into_values()).collect();
        if position.is_some() {
            ships.iter().try_for_each(|(want, got)| check_states(want, got))?;
        }
        lap_seconds.map_or(Ok(()), |limit| self.check_laps(&ships, limit))
    }

    fn check_laps(&self, ships: &[(Vec<&Row>, Vec<&Row>)], limit: f64) -> Result<(), String> {
        let mut finishes = Vec::new();
        for (want, got) in ships {
            let ship = want[0].0["ship"];
            let want = self.lap_starts(want);
            let got = self.lap_starts(got);
            let in_time = |(lap, start): (&i32, &f64)| {
                want.get(&(lap + 1))
                    .is_none_or(|end| (got[&(lap + 1)] - got[lap] - (end - start)).abs() <= limit)
            };
            if !want.keys().eq(got.keys()) || !want.iter().all(in_time) {
                return Err(format!("ship {ship} begins its laps at {got:?}, not {want:?}"));
            }
            finishes.extend(want.get(&FINISH).copied().zip(got.get(&FINISH).copied()));
        }
        let swapped = |first: &(f64, f64)| {
            finishes.iter().any(|second| second.0 - first.0 > 2.0 * limit && second.1 < first.1)
        };
        if finishes.iter().any(swapped) {
            Err("the ships finish in another order".into())
        } else {
            Ok(())
        }
    }

    fn lap_starts(&self, rows: &[&Row]) -> BTreeMap<i32, f64> {
        let starts = rows.iter().rev().map(|row| {
            (row.number("lap") as i32, row.number("frame") / self.rate - row.number("lap_clock"))
        });
        starts.filter(|(lap, _)| (1..=FINISH).contains(lap)).collect()
    }
}

fn check_pose(
    want: &Row,
    got: &Row,
    prefix: &str,
    position: Option<f64>,
    angle: Option<f64>,
) -> Result<(), String> {
    let error = |column: &str| {
        got.number(&format!("{prefix}{column}")) - want.number(&format!("{prefix}{column}"))
    };
    let distance = ["x", "y", "z"].map(|axis| error(axis).powi(2)).iter().sum::<f64>().sqrt();
    let turn = ["pitch", "yaw", "roll"]
        .map(|axis| ((error(axis) + PI).rem_euclid(TAU) - PI).abs())
        .into_iter()
        .fold(0.0, f64::max);
    for (name, off, limit) in [("position", distance, position), ("angle", turn, angle)] {
        if limit.is_some_and(|limit| off > limit) {
            return Err(format!("{prefix}{name} is off by {off} at {}", want.place()));
        }
    }
    Ok(())
}

/// A state may change one row early or late.
fn check_states(expected: &[&Row], actual: &[&Row]) -> Result<(), String> {
    for (index, got) in actual.iter().enumerate() {
        let near = &expected[index.saturating_sub(1)..expected.len().min(index + 2)];
        let section = got.number("section");
        let between = near.iter().any(|row| row.number("section") <= section)
            && near.iter().any(|row| row.number("section") >= section);
        let agrees = |column: &&str| {
            near.iter().any(|row| row.0[column] == got.0[column])
                || (*column == "section" && between)
        };
        if let Some(column) = STATES.into_iter().find(|column| !agrees(column)) {
            return Err(format!("{column} is {:?} at {}", got.0[column], got.place()));
        }
    }
    Ok(())
}

fn by_ship<'a, 'b>(rows: &'a [Row<'b>]) -> BTreeMap<&'b str, Vec<&'a Row<'b>>> {
    let mut ships: BTreeMap<_, Vec<_>> = BTreeMap::new();
    rows.iter().for_each(|row| ships.entry(row.0["ship"]).or_default().push(row));
    ships
}
