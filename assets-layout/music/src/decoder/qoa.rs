//! QOA, the format of a disc's imported music and of a generated pack's.

use std::io::{self, Read};

use qoaudio::{DecodeError, QoaDecoder, QoaItem};
use symphonia::core::audio::Channels;

use crate::downmix::Downmix;
use crate::error::damaged;
use crate::{FULL_SCALE, Stereo};

pub(crate) struct Decoder<R> {
    items: QoaDecoder<R>,
    interleaved: Vec<f32>,
    downmix: Downmix,
    /// Reported once the samples before it have been given.
    fault: Option<DecodeError>,
    has_ended: bool,
}

impl<R: Read> Decoder<R> {
    pub fn open(file: R) -> io::Result<Self> {
        Ok(Self {
            items: QoaDecoder::new(file).map_err(to_io)?,
            interleaved: Vec::new(),
            downmix: Downmix::default(),
            fault: None,
            has_ended: false,
        })
    }

    /// Reads up to the next frame header, since that may change the rate or the channels.
    pub fn read(&mut self, frames: &mut Vec<Stereo>) -> io::Result<Option<u32>> {
        if self.has_ended {
            return self.fault.take().map_or(Ok(None), |fault| Err(to_io(fault)));
        }
        let header = *self.items.current_frame_header();
        self.interleaved.clear();
        loop {
            match self.items.next() {
                Some(Ok(QoaItem::Sample(sample))) => {
                    self.interleaved.push(f32::from(sample) / FULL_SCALE)
                }
                Some(Ok(QoaItem::FrameHeader(_))) => break,
                end => {
                    self.fault = end.and_then(Result::err);
                    self.has_ended = true;
                    break;
                }
            }
        }
        let channels = Channels::Discrete(header.num_channels.into());
        self.downmix.apply(&channels, &self.interleaved, frames);
        Ok(Some(header.sample_rate))
    }
}

fn to_io(error: DecodeError) -> io::Error {
    match error {
        DecodeError::IoError(error) => error,
        DecodeError::NoSamples => damaged("it holds no sound"),
        _ => damaged("a frame's header is wrong"),
    }
}
