//! What a player's session has and a benchmark does not: files, sound, the film and the importer.

use std::sync::Arc;
use std::thread::JoinHandle;

use assets_layout::{Common, GameData};
use film::{Film, FilmStep};
use sdl2::Sdl;
use vr_commands::Bitmap;
use wipeout_game::{Game, ImportRequest, Input, PackEntry};
use wipeout_sound::Mix;
use wipeout_storage::{Answer, Storage};

use crate::audio::Audio;
use crate::disc_offer::{DiscImport, DiscOffer, ImportState};

/// The threads and devices that serve a game, and the news that comes from them.
pub struct Services {
    pub film: Option<Film>,
    pub disc_offer: Option<DiscOffer>,
    /// Dropped before `storage`, which would wait for the whole import.
    import: Option<DiscImport>,
    pub storage: Storage,
    listing: Option<JoinHandle<Vec<PackEntry>>>,
    audio: Option<Audio>,
    sdl: Sdl,
}

impl Services {
    pub fn new(sdl: &Sdl, storage: Storage) -> Self {
        Self {
            film: None,
            disc_offer: None,
            import: None,
            storage,
            listing: None,
            audio: None,
            sdl: sdl.clone(),
        }
    }

    /// Finds the disc to offer, if there is one, and gives notices about those that cannot be imported.
    pub fn look_for_discs(&mut self) -> Vec<String> {
        let (offer, notices) = DiscOffer::find(&mut self.storage);
        self.disc_offer = offer;
        notices
    }

    /// Opens the audio device anew, with this data's sounds and music.
    pub fn use_data(&mut self, data: &GameData, common: &Common, seed: u64) {
        self.audio = None;
        self.audio = Some(Audio::open(&self.sdl, data, common, seed));
    }

    /// Adds the news from every thread to `inputs`. Returns the key of a disc or pack that has just been imported.
    pub fn inform(&mut self, game: &Game, seconds: f64, inputs: &mut Vec<Input>) -> Option<String> {
        while let Some(answer) = self.storage.poll() {
            match answer {
                Answer::SettingsEdited(changes) => {
                    inputs.push(Input::SettingsEdited(changes.into()))
                }
                Answer::SaveEdited(edit) => inputs.push(Input::SaveEdited(edit)),
                Answer::Ghost(ghost) => inputs.push(Input::Ghost(ghost)),
                Answer::Notice(notice) => inputs.push(Input::Notice(notice)),
                Answer::SettingsReceived => {}
            }
        }
        if let Some(Ok(packs)) =
            self.listing.take_if(|thread| thread.is_finished()).map(JoinHandle::join)
        {
            inputs.push(Input::Packs(packs.into()));
        }
        inputs.extend(self.audio.as_ref().and_then(Audio::take_titles).map(Input::Tunes));
        self.film.take_if(|_| !game.is_playing_film());
        self.run_film(seconds, inputs);
        self.follow_import(inputs)
    }

    /// The list comes as news.
    pub fn list_packs(&mut self) {
        self.listing = Some(std::thread::spawn(crate::data::list));
    }

    /// Hands this frame's sound to the mixer.
    pub fn play(&mut self, sound: Mix, attended: bool) {
        if let Some(audio) = &mut self.audio {
            audio.submit(sound, attended);
        }
    }

    pub fn serve_import(&mut self, request: ImportRequest) {
        match (request, self.disc_offer.take(), &self.import) {
            (ImportRequest::Accept, Some(offer), _) => {
                self.import = Some(offer.accept(&self.storage))
            }
            (ImportRequest::Decline, Some(offer), _) => offer.decline(&mut self.storage),
            (ImportRequest::Cancel, _, Some(import)) => import.cancel(),
            _ => {}
        }
    }

    fn run_film(&mut self, seconds: f64, inputs: &mut Vec<Input>) {
        let Some(film) = &mut self.film else { return };
        match film.advance(seconds as f32) {
            FilmStep::Picture(picture) => {
                let texels = picture.rgba.as_chunks().0.to_vec();
                let bitmap = Bitmap { width: picture.width, height: picture.height, texels };
                inputs.push(Input::FilmPicture(Arc::new(bitmap)));
            }
            FilmStep::Ended => inputs.push(Input::FilmEnded),
            FilmStep::Same => {}
        }
        if let Some(audio) = &mut self.audio {
            audio.play_film(film.sound());
        }
    }

    fn follow_import(&mut self, inputs: &mut Vec<Input>) -> Option<String> {
        let import = self.import.as_mut()?;
        let is_cancelled = import.is_cancelled();
        let (message, pack) = match import.poll() {
            ImportState::Running(share) => {
                inputs.push(Input::ImportProgress(share));
                return None;
            }
            ImportState::Done(imported) => (imported.message, imported.pack),
            ImportState::Failed(message) => (message, None),
        };
        self.import = None;
        if is_cancelled {
            return None;
        }
        inputs.push(Input::ImportEnded(message));
        pack
    }
}
