//! The scenes before a race: the film, the offer of a disc, the title and the main menu.

use glam::IVec2;
use vr_commands::{CommandList, LivePicture, PictureId, Rect};

use super::{Entrant, Scene, demo};
use crate::context::{Context, Feedback};
use crate::event::{Event, ImportRequest};
use crate::input::MenuAction;
use crate::menu::{Menu, Page, Place, Request};
use crate::ui::{Anchor, PAGE_SIZE, PLAIN, Picture, Style, short_text};

const SECONDS_BEFORE_FIRST_DEMO: f64 = 10.0;
const SECONDS_BEFORE_LATER_DEMOS: f64 = 5.0;

impl Scene {
    /// The title, once the player has been asked about any disc.
    pub fn title(context: &Context) -> Self {
        if context.disc.unanswered && !skips_prompts(context) {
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

fn skips_prompts(context: &Context) -> bool {
    context.settings.values.force_render || demo::is_diagnostic(context)
}

pub fn update_film(context: &mut Context) -> Option<Scene> {
    let mut actions = std::iter::from_fn(|| context.input.take_press()).filter_map(MenuAction::of);
    let skipped = actions.any(|action| action.confirms() || action == MenuAction::Escape);
    (skipped || skips_prompts(context)).then(|| Scene::title(context))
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
    if context.confirmed() {
        context.feedback(Feedback::Select);
        return Some(Scene::main_menu());
    }
    let wait = if context.demos_shown == 0 {
        SECONDS_BEFORE_FIRST_DEMO
    } else {
        SECONDS_BEFORE_LATER_DEMOS
    };
    let at_once = context.demos_shown == 0 && demo::is_diagnostic(context);
    (at_once || context.clock > wait).then(|| demo::load(context)).flatten()
}

pub fn record_title(context: &Context, list: &mut CommandList) {
    context.painter(&mut list.backdrop).stretched(
        context.art.title,
        context.screen().inside(PAGE_SIZE),
        PLAIN,
    );
    let prompt = short_text(format_args!("PRESS {}", context.controller().start_name()));
    context.painter(&mut list.overlay).at(Anchor::Bottom).text(
        prompt,
        0,
        -40,
        Style::SMALL.centred(),
    );
}

pub fn update_menus(menu: &mut Menu, seconds: f32, context: &mut Context) -> Option<Scene> {
    if *menu.page() == Page::DiscOffer && skips_prompts(context) {
        return Some(Scene::Title);
    }
    match menu.update(seconds, context)? {
        Request::Race(plan) => Some(Scene::load_race(Entrant::new(plan, context), context)),
        Request::Import(answer) => {
            context.disc.unanswered = false;
            context.emit(Event::Import(answer));
            Some(if answer == ImportRequest::Accept {
                Scene::menus(Page::Importing)
            } else {
                Scene::Title
            })
        }
        _ => None,
    }
}
