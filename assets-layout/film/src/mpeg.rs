//! The C game's `intro.mpeg`: splits the program stream, and hands its pictures and sound to libraries.

use std::collections::VecDeque;
use std::io::{self, Cursor};
use std::ops::Range;

use oxideav_mpeg12video::video_sequence::{DecodedFrame, decode_video_sequence};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{codecs::MpaDecoder, formats::MpaReader};

use super::picture::{MAX_SIDE_PIXELS, colour};
use super::{Picture, Piece, Sound};

const START: &[u8] = &[0, 0, 1];
const PICTURE: u8 = 0x00;
const LAST_SLICE: u8 = 0xaf;
const SEQUENCE_HEADER: u8 = 0xb3;
const SEQUENCE_END: &[u8] = &[0, 0, 1, 0xb7];
const GROUP_HEADER: u8 = 0xb8;
/// In the last byte of a group's header: none of its pictures refers to the group before.
const CLOSED_GROUP: u8 = 0x40;
const FIRST_PACKET_ID: u8 = 0xbb;
const SOUND_ID: u8 = 0xc0;
const VIDEO_ID: u8 = 0xe0;
const FRAME_RATES_HZ: [f64; 8] = [23.976, 24.0, 25.0, 29.97, 30.0, 50.0, 59.94, 60.0];
const INTRA: u8 = 1;
const BIDIRECTIONAL: u8 = 3;
/// The library decodes a run of pictures at once. A usual run, 15 of 320 by 192, is a hundredth of this.
const MAX_RUN_PIXELS: usize = 96 << 20;

/// Yields a film's pictures, each after the sound that leads up to it.
pub struct Decoder {
    video: Vec<u8>,
    header: Range<usize>,
    /// The pictures to come, in the order of the stream, each with its kind.
    coded: VecDeque<(u8, Range<usize>)>,
    /// The last run's reference pictures, to which the next may refer.
    references: Vec<Range<usize>>,
    decoded: VecDeque<DecodedFrame>,
    frame_pixels: usize,
    frame_seconds: f64,
    picture_seconds: f64,
    sound: Option<(MpaReader<'static>, MpaDecoder)>,
    sound_seconds: f64,
}

impl Decoder {
    /// Finds the pictures in a whole file. None is decoded yet.
    pub fn new(file: &[u8]) -> io::Result<Self> {
        let video = elementary_stream(file, VIDEO_ID);
        let starts: Vec<_> =
            memchr::memmem::find_iter(&video, START).chain([video.len()]).collect();
        let mut header = None;
        let mut first_group_is_closed = None;
        let mut coded = VecDeque::<(u8, Range<usize>)>::new();
        for part in starts.windows(2).map(|pair| pair[0]..pair[1]) {
            match (&video[part.start + START.len()..part.end], coded.back_mut()) {
                (&[SEQUENCE_HEADER, a, b, c, rate, ..], _) => {
                    let size = u32::from_be_bytes([0, a, b, c]) as usize;
                    header.get_or_insert((
                        part,
                        [size >> 12, size & 0xfff],
                        usize::from(rate & 0x0f),
                    ));
                }
                (&[GROUP_HEADER, _, _, _, flags, ..], _) => {
                    first_group_is_closed.get_or_insert(flags & CLOSED_GROUP != 0);
                }
                (&[PICTURE, _, kind, ..], _) => coded.push_back((kind >> 3 & 7, part)),
                (&[1..=LAST_SLICE, ..], Some((_, picture))) if picture.end == part.start => {
                    picture.end = part.end
                }
                _ => {}
            }
        }
        let (header, size, rate) = header.ok_or_else(|| damaged("it has no MPEG-1 video"))?;
        let rate = FRAME_RATES_HZ
            .get(rate.wrapping_sub(1))
            .ok_or_else(|| damaged("it has no frame rate"))?;
        if !size.iter().all(|side| (1..=MAX_SIDE_PIXELS).contains(side)) {
            return Err(damaged("its pictures are not 1 to 1024 pixels a side"));
        }
        let dropped = drop_undecodable(&mut coded, first_group_is_closed == Some(true));
        // The library wants two references for a bidirectional picture, even if it uses only the later.
        let references = coded.front().map(|(_, picture)| picture.clone()).into_iter().collect();
        Ok(Self {
            video,
            header,
            coded,
            references,
            decoded: VecDeque::new(),
            frame_pixels: size.map(|side| side.next_multiple_of(16)).iter().product(),
            frame_seconds: rate.recip(),
            picture_seconds: dropped as f64 / rate,
            sound: open_sound(elementary_stream(file, SOUND_ID)),
            sound_seconds: 0.0,
        })
    }

    /// Decodes from one intra picture up to the next.
    fn decode_run(&mut self) -> io::Result<()> {
        let length = 1 + self.coded.iter().skip(1).take_while(|(kind, _)| *kind != INTRA).count();
        let run: Vec<_> = self.coded.drain(..length).collect();
        let refers_back = run.get(1).is_some_and(|(kind, _)| *kind == BIDIRECTIONAL);
        let context = if refers_back { &self.references[..] } else { &[] };
        if (context.len() + length) * self.frame_pixels > MAX_RUN_PIXELS {
            return Err(damaged("it has too few key frames"));
        }
        let parts =
            [&self.header].into_iter().chain(context).chain(run.iter().map(|(_, picture)| picture));
        let stream: Vec<_> =
            parts.map(|part| &self.video[part.clone()]).chain([SEQUENCE_END]).collect();
        let frames = decode_video_sequence(&stream.concat()).map_err(damaged)?;
        self.decoded = frames.into_iter().skip(context.len()).collect();
        self.references = run
            .into_iter()
            .filter(|(kind, _)| *kind != BIDIRECTIONAL)
            .map(|(_, picture)| picture)
            .collect();
        Ok(())
    }

    /// Damage ends the sound, and the pictures go on.
    fn next_sound(&mut self) -> Option<Sound> {
        let (mut reader, mut decoder) = self.sound.take()?;
        let packet = reader.next_packet().ok()??;
        let decoded = decoder.decode(&packet).ok()?;
        let rate_hz = decoded.spec().rate();
        let channels = decoded.spec().channels().count();
        let mut values = Vec::<i16>::new();
        decoded.copy_to_vec_interleaved(&mut values);
        let samples: Vec<_> =
            values.chunks_exact(channels).map(|sides| [sides[0], sides[channels - 1]]).collect();
        self.sound_seconds += samples.len() as f64 / f64::from(rate_hz);
        self.sound = Some((reader, decoder));
        Some(Sound { rate_hz, samples })
    }
}

impl Iterator for Decoder {
    type Item = io::Result<Piece>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.sound_seconds <= self.picture_seconds
            && let Some(sound) = self.next_sound()
        {
            return Some(Ok(Piece::Sound(sound)));
        }
        while self.decoded.is_empty() && !self.coded.is_empty() {
            if let Err(error) = self.decode_run() {
                return Some(Err(error));
            }
        }
        let piece = Piece::Picture(self.picture_seconds, picture(&self.decoded.pop_front()?));
        self.picture_seconds += self.frame_seconds;
        Some(Ok(piece))
    }
}

/// Removes the first pictures if they refer to ones before the film's start, as when it was cut from a longer one.
/// Returns how many there were.
fn drop_undecodable(coded: &mut VecDeque<(u8, Range<usize>)>, group_is_closed: bool) -> usize {
    let count = coded.len();
    let before_intra = coded.iter().take_while(|(kind, _)| *kind != INTRA).count();
    coded.drain(..before_intra);
    while !group_is_closed && coded.get(1).is_some_and(|(kind, _)| *kind == BIDIRECTIONAL) {
        coded.remove(1);
    }
    count - coded.len()
}

/// The payloads of one stream's packets, joined.
fn elementary_stream(mut file: &[u8], wanted: u8) -> Vec<u8> {
    let mut stream = Vec::new();
    while let Some(start) = memchr::memmem::find(file, START) {
        file = &file[start + START.len()..];
        if let [id @ FIRST_PACKET_ID..=u8::MAX, high, low, ref rest @ ..] = *file {
            let length = rest.len().min(u16::from_be_bytes([high, low]).into());
            let packet = &rest[..length];
            file = &rest[length..];
            if id == wanted {
                stream.extend(payload(packet).unwrap_or_default());
            }
        }
    }
    stream
}

/// What follows a packet's stuffing, buffer size and time stamps.
fn payload(packet: &[u8]) -> Option<&[u8]> {
    let packet = &packet[packet.iter().position(|&byte| byte != 0xff)?..];
    let packet = packet.get(if packet[0] >> 6 == 1 { 2 } else { 0 }..)?;
    let header_bytes = match packet.first()? >> 4 {
        2 => 5,
        3 => 10,
        _ => 1,
    };
    packet.get(header_bytes..)
}

fn open_sound(stream: Vec<u8>) -> Option<(MpaReader<'static>, MpaDecoder)> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(stream)), Default::default());
    let reader = MpaReader::try_new(source, Default::default()).ok()?;
    let parameters = reader.tracks().first()?.codec_params.as_ref()?.audio()?;
    let decoder = MpaDecoder::try_new(parameters, &Default::default()).ok()?;
    Some((reader, decoder))
}

/// MPEG keeps luma from 16 to 235, and colour from 16 to 240.
fn picture(DecodedFrame { frame, .. }: &DecodedFrame) -> Picture {
    let centred = |value: Option<u8>| (f32::from(value.unwrap_or(128)) - 128.0) * 255.0 / 224.0;
    let pixel = |x: usize, y: usize| {
        let luma = (f32::from(frame.y.get(x, y).unwrap_or(0)) - 16.0) * 255.0 / 219.0 - 128.0;
        colour(luma, centred(frame.cb.get(x / 2, y / 2)), centred(frame.cr.get(x / 2, y / 2)))
    };
    let rgba =
        (0..frame.height).flat_map(|y| (0..frame.width).flat_map(move |x| pixel(x, y))).collect();
    Picture { width: frame.width as u32, height: frame.height as u32, rgba }
}

fn damaged(why: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, why.to_string())
}
