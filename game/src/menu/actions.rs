//! Carries out what a row does.

use wipeout_settings::{Group, Preset, Step};

use super::rows::Action;
use super::{Decision, Menu, Page};
use crate::context::{Context, Feedback};
use crate::input::{Bindings, Button, Column, FlightAction, MenuAction, Rebound};
use crate::request::Request;

const REBIND_SECONDS: f32 = 3.0;

impl Action {
    pub fn can_be_chosen(self) -> bool {
        !matches!(self, Self::Locked(_) | Self::Unavailable)
    }

    /// Whether the row has a value that left and right change.
    pub fn is_choice(self) -> bool {
        matches!(self, Self::Setting(_) | Self::Preset)
    }
}

impl Menu {
    pub(super) fn act(
        &mut self,
        action: Action,
        press: MenuAction,
        context: &mut Context,
    ) -> Option<Decision> {
        let Context { profile, outbox, catalogue, .. } = context;
        if let Action::Dial(dial) = action {
            outbox.feedback(Feedback::Move);
            return Some(match press {
                MenuAction::Left => Decision::Adjust(dial, -1),
                MenuAction::Right => Decision::Adjust(dial, 1),
                _ => Decision::PauseOrPlay,
            });
        }
        let step = match press {
            MenuAction::Left if action.is_choice() => Step::Down,
            MenuAction::Right if action.is_choice() => Step::Up,
            _ if press.confirms() && action.can_be_chosen() => Step::Up,
            _ => return None,
        };
        outbox.feedback(Feedback::Select);
        match action {
            Action::Decision(decision) => return Some(decision),
            Action::Open(Page::Packs) => {
                outbox.ask(Request::ListPacks);
                self.open(Page::Packs);
            }
            Action::Open(page) => self.open(page),
            Action::Back => self.close(),
            Action::Locked(_) | Action::Unavailable | Action::Dial(_) => {}
            Action::Rebind(action) => {
                self.open(Page::Rebind { action, seconds_left: REBIND_SECONDS })
            }
            Action::ResetControls => {
                profile.change_save(|save| save.bindings = Bindings::default())
            }
            Action::Setting(key) => profile.change_settings(|settings| settings.step(key, step)),
            Action::Preset => {
                let next = Preset::of(&profile.settings.values)
                    .map_or(Preset::Standard, |preset| preset.stepped(step));
                profile.change_settings(|settings| settings.change(&next.changes()));
            }
            Action::ResetSettings => {
                let keys = Group::ON_VR_PAGE.iter().flat_map(|group| group.keys()).collect();
                profile.change_settings(|settings| settings.reset(keys));
                self.close();
            }
            Action::Play(music) => outbox.play_music(music),
            Action::Recentre => outbox.recentre(),
            Action::SwitchPack(pack) => {
                outbox.ask(Request::SwitchPack(catalogue.packs[pack].key.clone()))
            }
            Action::Quit => outbox.ask(Request::Quit),
        }
        None
    }
}

/// Binds the button, and tells the player if it is reserved or was in use.
pub fn rebind(action: FlightAction, button: Button, context: &mut Context) {
    let mut bindings = context.profile.save.bindings;
    let name = button.name();
    match bindings.bind(action, button) {
        Rebound::Done => {}
        Rebound::Reserved => {
            context.notices.add(format!("{name} has a job of its own. Choose another button."))
        }
        Rebound::SwappedWith(rival) => {
            let given = bindings.get(rival, Column::of(button)).map_or("no button", Button::name);
            context
                .notices
                .add(format!("{name} was in use for {}, which now has {given}.", rival.label()));
        }
    }
    context.outbox.feedback(Feedback::Select);
    context.profile.change_save(|save| save.bindings = bindings);
}
