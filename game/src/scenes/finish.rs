//! What a race earns, which is stored at once, and the pages that follow its finish.

use wipeout_race::Control;

use super::{Entrant, RaceScene, Scene};
use crate::championship::{Championship, Ending};
use crate::context::{Context, Feedback};
use crate::menu::{Menu, NameEntry, Page, Place, Report, Scroll};
use crate::plan::{Outcome, Plan, RaceType};
use crate::save::{Entry, Records, Time};

/// What the reports after a race need.
pub struct Finish {
    outcome: Outcome,
    /// A race record that is stored under the last name used, until the hall of fame gives it another.
    unnamed_record: Option<NameEntry>,
    /// Only after qualifying in a championship.
    next: Option<Next>,
}

#[derive(Clone, Copy)]
enum Next {
    Circuit(usize),
    Ending(Ending),
}

impl RaceScene {
    pub(super) fn enter_lap(&self, lap: Time, context: &mut Context) {
        if self.records(&context.profile).lap.is_none_or(|record| lap < record) {
            self.change_records(context, |records| records.enter_lap(lap));
        }
    }

    pub(super) fn cross_the_line(&mut self, context: &mut Context) {
        let outcome = self.outcome();
        let entry = Entry { name: context.profile.save.name, time: outcome.total };
        let mut unnamed_record =
            NameEntry::new(self.record_key(), entry, &self.records(&context.profile));
        unnamed_record.take_if(|_| self.entrant.control != Control::Player);
        if unnamed_record.is_some() {
            self.change_records(context, |records| records.enter(entry));
        }
        let next = outcome.qualified().then(|| self.score(&outcome, context)).flatten();
        context.outbox.feedback(Feedback::Select);
        self.finish = Some(Finish { outcome, unnamed_record, next });
        self.menu = Some(Menu::unasked(Page::Results(outcome)));
    }

    /// Opens whatever follows a report.
    pub(super) fn continue_from(&mut self, report: Report, context: &mut Context) -> Option<Scene> {
        let menu = self.menu.as_mut()?;
        let finish = self.finish.as_mut()?;
        let named = report == Report::HallOfFame;
        finish.unnamed_record.take_if(|_| named);
        let next = match (report, self.entrant.championship, finish.next, finish.unnamed_record) {
            (Report::Results, _, Some(_), _) => Page::RacePoints(finish.outcome),
            (Report::RacePoints, Some(championship), ..) => Page::Standings(championship),
            (.., Some(record)) => Page::HallOfFame(record),
            (_, Some(_), None, None) => Page::QualifyOrLeave,
            (_, None, None, None) => Page::RestartOrLeave,
            (_, _, Some(Next::Ending(ending)), None) => {
                Page::Ending(Scroll::ending(ending, &context.assets.pack))
            }
            (_, _, Some(Next::Circuit(circuit)), None) => {
                let plan = Plan { circuit, ..self.entrant.plan };
                return Some(Scene::load_race(Entrant { plan, ..self.entrant }, context));
            }
        };
        // Back leads neither into the hall of fame, nor past it, nor out of an end text.
        if named || matches!(next, Page::Ending(_)) {
            *menu = Menu::new(next, Place::Race);
        } else {
            menu.open(next);
        }
        None
    }

    /// Stores where this race's championship stands. `None` ends it.
    pub(super) fn keep_championship(
        &self,
        championship: Option<Championship>,
        context: &mut Context,
    ) {
        if let RaceType::Championship(series) = self.entrant.plan.race_type {
            context.profile.keep_championship(&context.assets.pack.series[series], championship);
        }
    }

    fn outcome(&self) -> Outcome {
        let race = self.live.race();
        let ship = self.live.ship();
        // A time trial has only the one place.
        let pilot_in = |place: usize| {
            race.standings().get(place).map_or(ship.pilot, |&id| race.ship(id).pilot)
        };
        let time = |seconds: Option<f32>| Time::from_seconds(seconds.unwrap_or_default().into());
        Outcome {
            plan: self.entrant.plan,
            finishing_order: std::array::from_fn(pilot_in),
            laps: std::array::from_fn(|lap| time(ship.lap_times().get(lap).copied())),
            total: time(ship.race_time()),
        }
    }

    /// Takes any championship on to its next round, or to its end.
    fn score(&mut self, outcome: &Outcome, context: &mut Context) -> Option<Next> {
        let RaceType::Championship(series) = self.entrant.plan.race_type else { return None };
        let championship = self.entrant.championship.as_mut()?;
        championship.score(outcome.finishing_order);
        let season = context.season(series);
        if let Some((round, circuit)) = season.round_from(championship.round + 1) {
            championship.round = round;
            self.keep_championship(self.entrant.championship, context);
            return Some(Next::Circuit(circuit));
        }
        let ending = season.ending();
        let unlock = season.series.unlocks.clone();
        context.profile.change_progress(|progress| progress.unlocks.extend(unlock));
        self.keep_championship(None, context);
        Some(Next::Ending(ending))
    }

    /// A ship that flies itself sets no record.
    fn change_records(&self, context: &mut Context, change: impl FnOnce(&mut Records)) {
        if self.entrant.control != Control::Player {
            return;
        }
        let Plan { circuit, class, .. } = self.entrant.plan;
        let name = context.circuit(circuit).map(|info| info.name.clone());
        let key = self.record_key();
        context.profile.change_save(|save| {
            change(save.records_mut(key));
            if let Some(name) = name {
                save.name_road(key.road, &name, &context.assets.pack.class(class).name);
            }
        });
    }
}
