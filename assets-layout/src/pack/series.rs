//! Championships, and what winning them unlocks.

use super::{Pack, check};
use crate::Fault;
use crate::font::{LONGEST_NAME, displayable};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A championship's entry in the description.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    pub id: String,
    #[serde(default = "Series::usual_name")]
    pub name: String,
    /// The class's id.
    pub class: String,
    /// The circuits' ids, in order. One that is still locked is passed over.
    pub circuits: Vec<String>,
    /// What finishing it opens: every class and circuit that `needs` this.
    pub unlocks: Option<String>,
}

impl Series {
    /// The name of a series that is given none.
    pub fn usual_name() -> String {
        "CHAMPIONSHIP RACE".to_owned()
    }
}

impl Pack {
    /// A series of every circuit in each class. Each opens the next class, and the last opens the hidden circuits.
    pub(super) fn usual_series(&self) -> Vec<Series> {
        let hidden = self.circuits.iter().find_map(|circuit| circuit.needs.as_ref());
        let series = self.classes.iter().enumerate().map(|(index, class)| Series {
            id: class.id.clone(),
            name: Series::usual_name(),
            class: class.id.clone(),
            circuits: self.circuits.iter().map(|circuit| circuit.id.clone()).collect(),
            unlocks: self
                .classes
                .get(index + 1)
                .map_or(hidden, |next| next.needs.as_ref())
                .cloned(),
        });
        series.collect()
    }

    pub(super) fn check_series(&mut self) -> Result<(), Fault> {
        for series in &mut self.series {
            let ids = [&mut series.id, &mut series.class].into_iter();
            ids.chain(&mut series.circuits).chain(&mut series.unlocks).try_for_each(check::id)?;
            series.name = displayable(&series.name, LONGEST_NAME)?;
        }
        check::distinct("series", self.series.iter().map(|series| &series.id))?;
        for Series { id, class, circuits, .. } in &self.series {
            let rounds = format!("circuits in the series {id}");
            check::count(&rounds, circuits.len(), 1..=Self::MOST_CIRCUITS)?;
            let unknown_class = self.class_with_id(class).is_none().then_some(class);
            let unknown_circuit = circuits.iter().find(|id| self.circuit_with_id(id).is_none());
            if let Some(unknown) = unknown_class.or(unknown_circuit) {
                return Err(Fault(format!("the series {id} names {unknown:?}, which it lacks")));
            }
        }
        self.check_that_all_can_be_opened()
    }

    fn check_that_all_can_be_opened(&self) -> Result<(), Fault> {
        let mut won: BTreeSet<&String> = BTreeSet::new();
        // Each pass wins at least one more series, if any more can be won.
        for _ in 0..self.series.len() {
            for series in &self.series {
                let is_open = |needs: &Option<String>| needs.iter().all(|need| won.contains(need));
                let class = self.class_with_id(&series.class);
                let mut circuits = series.circuits.iter().filter_map(|id| self.circuit_with_id(id));
                if class.is_some_and(|class| is_open(&self.class(class).needs))
                    && circuits.any(|circuit| is_open(&self.circuits[circuit].needs))
                {
                    won.extend(&series.unlocks);
                }
            }
        }
        let classes = self.classes.iter().map(|class| &class.needs);
        let mut needs = classes.chain(self.circuits.iter().map(|circuit| &circuit.needs)).flatten();
        match needs.find(|need| !won.contains(need)) {
            Some(need) => Err(Fault(format!("no series that can be entered unlocks {need:?}"))),
            None => Ok(()),
        }
    }
}
