//! A tune, decoded as it is read.

use std::fs::File;
use std::io::{self, Cursor};
use std::path::Path;

use assets_layout::Bytes;
use symphonia::core::io::MediaSource;

use crate::decoder::Decoder;
use crate::error::damaged;
use crate::{Error, Resampler, Stereo};

/// The frames of a tune at [`RATE_HZ`](crate::RATE_HZ), of which there is at least one. Damage ends them.
pub struct Stream {
    name: String,
    tagged_title: Option<String>,
    /// Gone once the file has ended.
    decoder: Option<Decoder>,
    resampler: Resampler,
    decoded: Vec<Stereo>,
    ready: Vec<Stereo>,
    given: usize,
    fault: Option<Error>,
}

impl Stream {
    /// Opens a file, which errors call `name`.
    pub fn open(path: &Path, name: &str) -> Result<Self, Error> {
        let file = File::open(path).map_err(|cause| Error::Unreadable(name.into(), cause))?;
        Self::new(Box::new(file), name)
    }

    /// Opens a file that is in memory, which errors call `name`.
    pub fn of_bytes(bytes: Bytes, name: &str) -> Result<Self, Error> {
        Self::new(Box::new(Cursor::new(bytes)), name)
    }

    /// The title in the file's tags, as it is written there.
    pub fn tagged_title(&self) -> Option<&str> {
        self.tagged_title.as_deref()
    }

    /// Why the frames ended before the file did, if they have.
    pub fn take_fault(&mut self) -> Option<Error> {
        self.fault.take()
    }

    fn new(file: Box<dyn MediaSource>, name: &str) -> Result<Self, Error> {
        let (decoder, tagged_title) =
            Decoder::open(file).map_err(|cause| Error::of(name, cause))?;
        let mut stream = Self {
            name: name.into(),
            tagged_title,
            decoder: Some(decoder),
            resampler: Resampler::default(),
            decoded: Vec::new(),
            ready: Vec::new(),
            given: 0,
            fault: None,
        };
        stream.refill();
        if stream.ready.is_empty() {
            let silent = || Error::of(name, damaged("it holds no sound"));
            return Err(stream.fault.unwrap_or_else(silent));
        }
        Ok(stream)
    }

    /// Leaves `ready` empty only at the end.
    fn refill(&mut self) {
        self.ready.clear();
        self.given = 0;
        while self.ready.is_empty() && self.decoder.is_some() {
            if let Err(cause) = self.decode() {
                self.fault = Some(Error::of(&self.name, cause));
                self.decoder = None;
            }
        }
    }

    fn decode(&mut self) -> io::Result<()> {
        let Some(decoder) = &mut self.decoder else { return Ok(()) };
        self.decoded.clear();
        match decoder.read(&mut self.decoded)? {
            Some(_) if self.decoded.is_empty() => Ok(()),
            Some(rate_hz) => self.resampler.convert(rate_hz, &self.decoded, &mut self.ready),
            None => {
                self.decoder = None;
                self.resampler.finish(&mut self.ready)
            }
        }
    }
}

impl Iterator for Stream {
    type Item = Stereo;

    fn next(&mut self) -> Option<Stereo> {
        if self.given == self.ready.len() {
            self.refill();
        }
        let frame = *self.ready.get(self.given)?;
        self.given += 1;
        Some(frame)
    }
}
