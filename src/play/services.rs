//! What a player's session has and a benchmark does not: files, sound, the film and the importer.

use std::sync::Arc;

use assets_layout::{Common, GameData};
use film::{Film, FilmStep};
use sdl2::Sdl;
use vr_commands::Bitmap;
use vr_settings::{InEffect, Store};
use wipeout_game::{Event, Game, ImportRequest, Save};
use wipeout_sound::Mix;

use super::Signals;
use crate::audio::Audio;
use crate::disc_offer::{DiscImport, DiscOffer, ImportState};
use crate::recordings::{Answer, Job, Recordings};
use crate::save_store::SaveStore;
use crate::user_folder;

pub struct Services {
    pub film: Option<Film>,
    pub disc_offer: Option<DiscOffer>,
    import: Option<DiscImport>,
    saves: SaveStore,
    recordings: Recordings,
    settings: Store,
    audio: Option<Audio>,
    sdl: Sdl,
    signals: Arc<Signals>,
}

impl Services {
    pub fn open(sdl: &Sdl, settings: Store, signals: Arc<Signals>) -> (Self, Save) {
        let (saves, save) = SaveStore::open(&user_folder::path());
        let recordings = Recordings::start(user_folder::path());
        (
            Self {
                film: None,
                disc_offer: None,
                import: None,
                saves,
                recordings,
                settings,
                audio: None,
                sdl: sdl.clone(),
                signals,
            },
            save,
        )
    }

    pub fn use_data(&mut self, data: &GameData, common: &Common, seed: u64) {
        self.audio = None;
        self.audio = Some(Audio::open(&self.sdl, data, common, seed));
    }

    pub fn settings(&self) -> InEffect {
        *self.settings.in_effect()
    }

    /// Brings the game the news from every thread. Returns whether a disc has just been imported.
    pub fn inform(&mut self, game: &mut Game, seconds: f64) -> bool {
        self.settings.poll();
        if let Some(notice) = self.saves.notice() {
            game.notify(notice);
        }
        match self.recordings.poll() {
            Some(Answer::Ghost(ghost)) => game.ghost_loaded(ghost),
            Some(Answer::Notice(notice)) => game.notify(notice),
            None => {}
        }
        self.run_film(game, seconds);
        self.follow_import(game)
    }

    pub fn serve(&mut self, event: Event, game: &mut Game) {
        match event {
            Event::Save => self.saves.store(game.save()),
            Event::ChangeSettings(settings) => self.settings.change(&settings),
            Event::LoadGhost(key) => self.recordings.ask(Job::LoadGhost(key)),
            Event::SaveGhost(ghost) => self.recordings.ask(Job::SaveGhost(ghost)),
            Event::KeepReplay(replay) => self.recordings.ask(Job::KeepLast(replay)),
            Event::SaveReplay(replay) => self.recordings.ask(Job::Save(replay)),
            Event::Import(ImportRequest::Accept) => {
                self.import = self.disc_offer.take().map(DiscOffer::accept)
            }
            Event::Import(ImportRequest::Decline) => {
                self.disc_offer.take().into_iter().for_each(DiscOffer::decline)
            }
            Event::Import(ImportRequest::Cancel) => self.import = None,
            Event::LoadCircuit { .. }
            | Event::SwitchData
            | Event::Haptic(_)
            | Event::Recentre
            | Event::Quit => {}
        }
    }

    pub fn start_watchdog(&self) {
        self.signals.start_watchdog();
    }

    pub fn play(&mut self, sound: Mix, attended: bool) {
        if let Some(audio) = &mut self.audio {
            audio.submit(sound, attended);
        }
    }

    fn run_film(&mut self, game: &mut Game, seconds: f64) {
        self.film.take_if(|_| !game.is_playing_film());
        let Some(film) = &mut self.film else { return };
        match film.advance(seconds as f32) {
            FilmStep::Picture(picture) => {
                let texels = picture.rgba.as_chunks().0.to_vec();
                game.film_picture(Bitmap { width: picture.width, height: picture.height, texels });
            }
            FilmStep::Ended => game.film_ended(),
            FilmStep::Same => {}
        }
        if let Some(audio) = &mut self.audio {
            audio.play_film(film.sound());
        }
    }

    fn follow_import(&mut self, game: &mut Game) -> bool {
        let (message, succeeded) = match self.import.as_mut().map(DiscImport::poll) {
            None => return false,
            Some(ImportState::Running(share)) => {
                game.import_progress(share);
                return false;
            }
            Some(ImportState::Done(message)) => (message, true),
            Some(ImportState::Failed(message)) => (message, false),
        };
        self.import = None;
        game.import_ended(message);
        succeeded
    }
}
