//! From the finish line to whatever comes next: records, points, unlocks and their pages.

use wipeout_race::Control;

use super::{Entrant, RaceScene, Scene};
use crate::context::{Context, Feedback, Profile};
use crate::menu::{Menu, NameEntry, Page, Place, Report, Scroll};
use crate::plan::{Outcome, Plan};
use crate::save::Time;

/// What the reports after a race need.
pub struct Finish {
    outcome: Outcome,
    /// A race record that the hall of fame has not taken yet.
    unnamed_record: Option<NameEntry>,
}

impl RaceScene {
    pub(super) fn cross_the_line(&mut self, context: &mut Context) {
        let race = self.live.race();
        let ship = self.live.ship();
        let key = self.record_key();
        // A time trial has only the one place.
        let pilot_in = |place: usize| {
            race.standings().get(place).map_or(ship.pilot, |&id| race.ship(id).pilot)
        };
        let time = |seconds: Option<f32>| Time::from_seconds(seconds.unwrap_or_default().into());
        let outcome = Outcome {
            plan: self.entrant.plan,
            finishing_order: std::array::from_fn(pilot_in),
            laps: std::array::from_fn(|lap| time(ship.lap_times().get(lap).copied())),
            total: time(ship.race_time()),
        };

        let records = context.profile.records(&context.assets.pack, key);
        let counts = self.entrant.control == Control::Player;
        if counts && records.lap.is_none_or(|record| outcome.best_lap() < record) {
            context.profile.change_progress(|progress| {
                progress.records_mut(key).enter_lap(outcome.best_lap())
            });
        }
        let earned = counts && records.row_for(outcome.total).is_some();
        let unnamed_record =
            earned.then(|| NameEntry::new(key, outcome.total, context.profile.save.name));

        if let Some(championship) =
            self.entrant.championship.as_mut().filter(|_| outcome.qualified())
        {
            championship.score(outcome.finishing_order);
            if let Some(ending) = championship.ending() {
                context.profile.change_progress(|progress| ending.unlock(&mut progress.unlocks));
            }
        }
        context.outbox.feedback(Feedback::Select);
        self.finish = Some(Finish { outcome, unnamed_record });
        self.menu = Some(Menu::unasked(Page::Results(outcome)));
    }

    /// Opens whatever follows a report.
    pub(super) fn continue_from(&mut self, report: Report, context: &mut Context) -> Option<Scene> {
        let menu = self.menu.as_mut()?;
        let finish = self.finish.as_mut()?;
        let named = report == Report::HallOfFame;
        finish.unnamed_record.take_if(|_| named);
        let qualified_in = self.entrant.championship.filter(|_| finish.outcome.qualified());
        let next = match (report, qualified_in, finish.unnamed_record) {
            (Report::Results, Some(_), _) => Page::RacePoints(finish.outcome),
            (Report::RacePoints, Some(championship), _) => {
                Page::Standings { championship, player: self.entrant.plan.pilot }
            }
            (_, _, Some(record)) => Page::HallOfFame(record),
            (_, None, None) if self.entrant.championship.is_some() => Page::QualifyOrLeave,
            (_, None, None) => Page::RestartOrLeave,
            (_, Some(mut championship), None) => match championship.ending() {
                Some(ending) => Page::Ending(Scroll::ending(ending)),
                None => {
                    championship.circuit += 1;
                    let plan = Plan { circuit: championship.circuit, ..self.entrant.plan };
                    return Some(Scene::load_race(
                        Entrant { plan, championship: Some(championship), ..self.entrant },
                        context,
                    ));
                }
            },
        };
        // Back leads neither into the hall of fame, nor past it, nor out of an end text.
        if named || matches!(next, Page::Ending(_)) {
            *menu = Menu::new(next, Place::Race);
        } else {
            menu.open(next);
        }
        None
    }

    pub(super) fn enter_unnamed_record(&mut self, profile: &mut Profile) {
        let Some(record) = self.finish.as_mut().and_then(|finish| finish.unnamed_record.take())
        else {
            return;
        };
        match self.menu.as_ref().map(Menu::page) {
            Some(Page::HallOfFame(being_named)) => being_named.store(profile),
            _ => record.store(profile),
        }
    }
}
