//! The SDL device, opened again whenever it goes or the system's devices change.

use rtrb::Consumer;
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};
use std::time::{Duration, Instant};
use wipeout_sound::{Mix, Mixer, SAMPLE_RATE, Stereo};

/// About 12 ms.
const BUFFER_FRAMES: u16 = 512;
const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A failing attempt can hold up a frame, so they are made less and less often, down to this.
const LONGEST_RETRY_INTERVAL: Duration = Duration::from_secs(30);

/// What the audio thread owns.
pub struct Output {
    pub mixer: Mixer,
    pub mixes: Consumer<(Mix, bool)>,
    pub music: Consumer<Stereo>,
    pub film: Consumer<Stereo>,
}

impl AudioCallback for Output {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        vr_present::count_allocations_of_this_thread();
        while let Ok((mix, focused)) = self.mixes.pop() {
            self.mixer.apply(&mix, focused);
        }
        let music = || self.film.pop().or_else(|_| self.music.pop()).unwrap_or_default();
        self.mixer.render(samples.as_chunks_mut().0, music);
    }
}

pub struct Device {
    system: Option<AudioSubsystem>,
    /// The output is in exactly one of these two.
    playing: Option<AudioDevice<Output>>,
    idle: Option<Output>,
    device_count: Option<u32>,
    next_check: Instant,
    next_retry: Instant,
    retry_interval: Duration,
    sdl: sdl2::Sdl,
}

impl Device {
    pub fn open(sdl: &sdl2::Sdl, output: Output) -> Device {
        let now = Instant::now();
        let mut device = Device {
            system: None,
            playing: None,
            idle: Some(output),
            device_count: None,
            next_check: now,
            next_retry: now,
            retry_interval: CHECK_INTERVAL,
            sdl: sdl.clone(),
        };
        device.keep_open();
        device
    }

    /// Looks after the device, and says whether it is playing.
    pub fn keep_open(&mut self) -> bool {
        let now = Instant::now();
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            let count = self.count_devices();
            let changed = self.device_count != count;
            self.device_count = count;
            let stopped =
                self.playing.as_ref().is_none_or(|device| device.status() == AudioStatus::Stopped);
            if changed || (stopped && now >= self.next_retry) {
                self.reopen(now);
            }
        }
        self.playing.is_some()
    }

    fn reopen(&mut self, now: Instant) {
        if let Some(device) = self.playing.take() {
            log::info!("The sound device has gone or changed, so it is opened again");
            self.idle = Some(device.close_and_get_callback());
        }
        match self.start() {
            Ok(device) => {
                self.playing = Some(device);
                self.device_count = self.count_devices();
                self.retry_interval = CHECK_INTERVAL;
            }
            Err(cause) => {
                if self.retry_interval == CHECK_INTERVAL {
                    log::warn!("There is no sound until a device can be opened: {cause}");
                }
                // Starting afresh also finds a sound server that has been restarted.
                self.system = None;
                self.device_count = None;
                self.retry_interval = (self.retry_interval * 2).min(LONGEST_RETRY_INTERVAL);
                self.next_retry = now + self.retry_interval;
            }
        }
    }

    fn start(&mut self) -> Result<AudioDevice<Output>, String> {
        let system = match &self.system {
            Some(system) => system,
            None => self.system.insert(self.sdl.audio()?),
        };
        let wanted = AudioSpecDesired {
            freq: Some(SAMPLE_RATE as i32),
            channels: Some(2),
            samples: Some(BUFFER_FRAMES),
        };
        let device = system.open_playback(None, &wanted, |_| {
            self.idle.take().expect("no device holds the output")
        })?;
        device.resume();
        Ok(device)
    }

    fn count_devices(&self) -> Option<u32> {
        self.system.as_ref()?.num_audio_playback_devices()
    }
}
