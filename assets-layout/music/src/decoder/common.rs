//! MP3, FLAC, Ogg and WAV, through Symphonia.

use std::io;

use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::well_known::METADATA_ID_ID3V1;
use symphonia::core::meta::{MetadataRevision, StandardTag};
use symphonia::core::packet::Packet;

use super::vorbis;
use crate::Stereo;
use crate::downmix::Downmix;
use crate::error::damaged;

/// Players skip a damaged packet. A few seconds of them in a row end the tune.
const MAX_BAD_PACKETS_RUNNING: u32 = 100;

pub(crate) struct Decoder {
    reader: Box<dyn FormatReader>,
    track: u32,
    codec: Codec,
    interleaved: Vec<f32>,
    downmix: Downmix,
}

enum Codec {
    Vorbis(Box<vorbis::Decoder>),
    Other(Box<dyn AudioDecoder>),
}

impl Decoder {
    pub fn open(file: Box<dyn MediaSource>) -> io::Result<Self> {
        let source = MediaSourceStream::new(file, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), source, Default::default(), Default::default())
            .map_err(|error| match error {
                Error::IoError(error) if error.raw_os_error().is_some() => error,
                _ => damaged("it has no header of MP3, FLAC, Ogg, WAV or QOA that can be read"),
            })?;
        let (track, codec) = first_track(&*reader)?;
        Ok(Self { reader, track, codec, interleaved: Vec::new(), downmix: Downmix::default() })
    }

    /// A file can have several sets of tags. The old kind at an MP3's end is cut short and has no encoding, so it comes last.
    pub fn title(&mut self) -> Option<String> {
        let mut metadata = self.reader.metadata();
        let mut titles = Vec::new();
        loop {
            let ranked = |tags: &MetadataRevision| {
                Some((tags.info.metadata == METADATA_ID_ID3V1, title_in(tags)?))
            };
            titles.extend(metadata.current().and_then(ranked));
            if metadata.pop().is_none() {
                return titles
                    .into_iter()
                    .min_by_key(|(is_old, _)| *is_old)
                    .map(|(_, title)| title);
            }
        }
    }

    pub fn read(&mut self, frames: &mut Vec<Stereo>) -> io::Result<Option<u32>> {
        for _ in 0..MAX_BAD_PACKETS_RUNNING {
            let packet = match self.reader.next_packet() {
                Ok(Some(packet)) => packet,
                Ok(None) => return Ok(None),
                // Ogg files that were joined end to end.
                Err(Error::ResetRequired) => {
                    (self.track, self.codec) = first_track(&*self.reader)?;
                    continue;
                }
                Err(error) => return Err(to_io(error)),
            };
            if packet.track_id != self.track {
                continue;
            }
            if let Some((channels, rate_hz)) = self.codec.decode(&packet, &mut self.interleaved) {
                self.downmix.apply(&channels, &self.interleaved, frames);
                return Ok(Some(rate_hz));
            }
        }
        Err(damaged("its sound cannot be decoded"))
    }
}

impl Codec {
    /// Replaces `interleaved`, and gives its channels and rate. Gives `None` for a damaged packet.
    fn decode(&mut self, packet: &Packet, interleaved: &mut Vec<f32>) -> Option<(Channels, u32)> {
        match self {
            Self::Vorbis(decoder) => decoder.decode(packet, interleaved),
            Self::Other(decoder) => {
                let decoded = decoder.decode(packet).ok()?;
                decoded.copy_to_vec_interleaved(interleaved);
                Some((decoded.spec().channels().clone(), decoded.spec().rate()))
            }
        }
    }
}

fn first_track(reader: &dyn FormatReader) -> io::Result<(u32, Codec)> {
    let track = reader.default_track(TrackType::Audio).ok_or(io::ErrorKind::Unsupported)?;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    let parameters = parameters.ok_or(io::ErrorKind::Unsupported)?;
    let codec = if parameters.codec == CODEC_ID_VORBIS {
        let headers = parameters.extra_data.as_deref().unwrap_or_default();
        Codec::Vorbis(Box::new(vorbis::Decoder::new(headers)?))
    } else {
        let codecs = symphonia::default::get_codecs();
        Codec::Other(codecs.make_audio_decoder(parameters, &Default::default()).map_err(to_io)?)
    };
    Ok((track.id, codec))
}

fn title_in(revision: &MetadataRevision) -> Option<String> {
    let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
    revision.media.tags.iter().chain(of_tracks).find_map(|tag| match &tag.std {
        Some(StandardTag::TrackTitle(title)) => Some(title.to_string()),
        _ => None,
    })
}

fn to_io(error: Error) -> io::Error {
    match error {
        Error::IoError(error) => error,
        Error::Unsupported(_) => io::ErrorKind::Unsupported.into(),
        other => damaged(other),
    }
}
