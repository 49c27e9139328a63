//! The scenes before a race: the film, the offer of a disc, the title and the main menu.

use glam::IVec2;
use vr_commands::{CommandList, LivePicture, PictureId, Rect};

use super::{Entrant, Scene, demo};
use crate::context::{Context, Feedback, Profile};
use crate::input::MenuAction;
use crate::menu::{Decision, Menu, Page, Place};
use crate::request::{ImportRequest, Request};
use crate::ui::{Anchor, PAGE_SIZE, PLAIN, Picture, Style, short_text};

const SECONDS_BEFORE_FIRST_DEMO: f64 = 10.0;
const SECONDS_BEFORE_LATER_DEMOS: f64 = 5.0;

impl Scene {
    /// The title, once the player has been asked about any disc.
    pub fn title(context: &Context) -> Self {
        if context.disc.unanswered && !skips_prompts(&context.profile) {
            Self::menus(Page::DiscOffer)
        } else {
            Self::Title
        }
    }

    pub fn main_menu() -> Self {
        Self::menus(Page::Main)
    }

    fn menus(page: Page) -> Self {
        Self::Menus(Box::new(Menu::new(page, Place::Showroom)))
    }
}

fn skips_prompts(profile: &Profile) -> bool {
    profile.settings.values.force_render || demo::is_diagnostic(profile)
}

pub fn update_film(context: &mut Context) -> Option<Scene> {
    let mut actions =
        std::iter::from_fn(|| context.devices.buttons.take_press()).filter_map(MenuAction::of);
    let skipped = actions.any(|action| action.confirms() || action == MenuAction::Escape);
    (skipped || skips_prompts(&context.profile)).then(|| Scene::title(context))
}

pub fn record_film(picture: Option<&LivePicture>, context: &Context, list: &mut CommandList) {
    if let Some(LivePicture { bitmap, .. }) = picture {
        let texels = Rect::at(IVec2::ZERO, IVec2::new(bitmap.width as i32, bitmap.height as i32));
        let frame = Picture { id: PictureId::LIVE, texels };
        context.painter(&mut list.backdrop).stretched(
            frame,
            context.screen().inside(texels.size()),
            PLAIN,
        );
        list.live_picture = picture.cloned();
    }
}

pub fn update_title(context: &mut Context) -> Option<Scene> {
    if context.devices.confirmed() {
        context.outbox.feedback(Feedback::Select);
        return Some(Scene::main_menu());
    }
    let wait = if context.seeds.demos_shown == 0 {
        SECONDS_BEFORE_FIRST_DEMO
    } else {
        SECONDS_BEFORE_LATER_DEMOS
    };
    let at_once = context.seeds.demos_shown == 0 && demo::is_diagnostic(&context.profile);
    (at_once || context.clock > wait).then(|| demo::load(context)).flatten()
}

pub fn record_title(context: &Context, list: &mut CommandList) {
    context.painter(&mut list.backdrop).stretched(
        context.assets.art.title,
        context.screen().inside(PAGE_SIZE),
        PLAIN,
    );
    let prompt = short_text(format_args!("PRESS {}", context.devices.controller().start_name()));
    context.painter(&mut list.overlay).at(Anchor::Bottom).text(
        prompt,
        0,
        -40,
        Style::SMALL.centred(),
    );
}

pub fn update_menus(menu: &mut Menu, seconds: f32, context: &mut Context) -> Option<Scene> {
    if *menu.page() == Page::DiscOffer && skips_prompts(&context.profile) {
        return Some(Scene::Title);
    }
    match menu.update(seconds, context)? {
        Decision::Race(plan) => Some(Scene::load_race(Entrant::new(plan, None), context)),
        Decision::RaceRound(plan, championship) => {
            Some(Scene::load_race(Entrant::new(plan, Some(championship)), context))
        }
        Decision::Import(answer) => {
            context.disc.unanswered = false;
            context.outbox.ask(Request::Import(answer));
            Some(if answer == ImportRequest::Accept {
                Scene::menus(Page::Importing)
            } else {
                Scene::Title
            })
        }
        _ => None,
    }
}
