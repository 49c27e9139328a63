//! Vorbis packets, through Lewton. Symphonia 0.6's own decoder garbles more than two channels.

use std::io;

use lewton::audio::{PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use symphonia::core::audio::Channels;
use symphonia::core::packet::Packet;

use crate::error::damaged;

const IDENTIFICATION_BYTES: usize = 30;
/// For each number of channels from three, where Vorbis has each of the usual order's.
const ORDERS: [&[usize]; 6] = [
    &[0, 2, 1],
    &[0, 1, 2, 3],
    &[0, 2, 1, 3, 4],
    &[0, 2, 1, 5, 3, 4],
    &[0, 2, 1, 6, 5, 3, 4],
    &[0, 2, 1, 7, 5, 6, 3, 4],
];

pub(crate) struct Decoder {
    identification: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
}

impl Decoder {
    /// `headers` are the identification and the setup, joined.
    pub fn new(headers: &[u8]) -> io::Result<Self> {
        let (first, rest) =
            headers.split_at_checked(IDENTIFICATION_BYTES).ok_or(io::ErrorKind::UnexpectedEof)?;
        let identification = read_header_ident(first).map_err(damaged)?;
        let block_sizes = (identification.blocksize_0, identification.blocksize_1);
        let setup =
            read_header_setup(rest, identification.audio_channels, block_sizes).map_err(damaged)?;
        Ok(Self { identification, setup, overlap: PreviousWindowRight::new() })
    }

    /// Replaces `interleaved`, and gives its channels and rate. Gives `None` for a damaged packet.
    pub fn decode(
        &mut self,
        packet: &Packet,
        interleaved: &mut Vec<f32>,
    ) -> Option<(Channels, u32)> {
        let Self { identification, setup, overlap } = self;
        let planes: Vec<Vec<f32>> =
            read_audio_packet_generic(identification, setup, &packet.data, overlap).ok()?;
        let order = planes.len().checked_sub(3).and_then(|place| ORDERS.get(place));
        let plane = |channel: usize| &planes[order.map_or(channel, |order| order[channel])];
        let end = planes.first()?.len().saturating_sub(packet.trim_end.get() as usize);
        interleaved.clear();
        for frame in packet.trim_start.get() as usize..end {
            interleaved.extend((0..planes.len()).map(|channel| plane(channel)[frame]));
        }
        Some((Channels::Discrete(planes.len() as u16), identification.audio_sample_rate))
    }
}
