//! The text of a cue sheet.

use super::sector::Shape;

/// A real sheet is a kilobyte or two.
pub const MAX_BYTES: u64 = 1 << 20;
const MAX_TRACKS: usize = 99;
const SECTORS_PER_SECOND: u64 = 75;

/// One `FILE` line, with the places at which tracks start in it.
#[derive(Debug, PartialEq, Eq)]
pub struct File {
    /// The last part of the name, since the folders in it are rarely still right.
    pub name: String,
    pub encoding: Encoding,
    /// In rising order.
    pub marks: Vec<Mark>,
}

/// How a file stores its audio.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    LittleEndian,
    BigEndian,
    /// WAVE, MP3 and the like.
    Converted,
}

/// An `INDEX 00` or `INDEX 01` line. What it starts runs to the next mark or the file's end.
#[derive(Debug, PartialEq, Eq)]
pub struct Mark {
    pub track: u8,
    /// `None` for audio.
    pub data: Option<Shape>,
    /// Whether it is `INDEX 00`, which starts the silence before a track.
    pub is_gap: bool,
    /// Counted from the start of the file.
    pub sector: u64,
}

/// The files that a sheet names, or the line that is wrong and why.
pub fn parse(bytes: &[u8]) -> Result<Vec<File>, String> {
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut parser = Parser::default();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        parser.read_line(line).map_err(|fault| format!("line {number}: {fault}"))?;
    }
    Ok(parser.files)
}

#[derive(Default)]
struct Parser {
    files: Vec<File>,
    /// The number and the data of the last `TRACK` line.
    track: Option<(u8, Option<Shape>)>,
    started_tracks: Vec<u8>,
}

impl Parser {
    fn read_line(&mut self, line: &str) -> Result<(), &'static str> {
        let (keyword, rest) = first_word(line);
        let (number, value) = first_word(rest);
        let value = first_word(value).0;
        match keyword.to_ascii_uppercase().as_str() {
            "FILE" if self.files.len() == MAX_TRACKS => return Err("a disc has at most 99 files"),
            "FILE" => self.files.push(file(rest)),
            "TRACK" => {
                let number =
                    number.parse().ok().filter(|&number| (1..=MAX_TRACKS as u8).contains(&number));
                self.track =
                    Some((number.ok_or("a track's number is 1 to 99")?, track_data(value)?));
            }
            "INDEX" => self.add_index(number.parse().or(Err("the index has no number"))?, value)?,
            _ => {}
        }
        Ok(())
    }

    fn add_index(&mut self, index: u8, time: &str) -> Result<(), &'static str> {
        let marks = &mut self.files.last_mut().ok_or("INDEX comes before any FILE")?.marks;
        let (track, data) = self.track.ok_or("INDEX comes before any TRACK")?;
        let sector = sector_at(time).ok_or("a time is written as mm:ss:ff")?;
        if marks.last().is_some_and(|last| last.sector > sector) {
            return Err("this time is earlier than the one before it");
        }
        if index == 1 {
            if self.started_tracks.contains(&track) {
                return Err("this track has started already");
            }
            self.started_tracks.push(track);
        }
        if index <= 1 {
            marks.push(Mark { track, data, is_gap: index == 0, sector });
        }
        Ok(())
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn file(line: &str) -> File {
    let (before, last) = line.rsplit_once(char::is_whitespace).unwrap_or((line, ""));
    let (name, encoding) = match last.to_ascii_uppercase().as_str() {
        "BINARY" => (before, Encoding::LittleEndian),
        "MOTOROLA" => (before, Encoding::BigEndian),
        "WAVE" | "AIFF" | "MP3" | "FLAC" | "OGG" => (before, Encoding::Converted),
        _ => (line, Encoding::LittleEndian),
    };
    let path = name.trim().trim_matches(['"', '\'', '“', '”']);
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
    File { name, encoding, marks: Vec::new() }
}

fn track_data(kind: &str) -> Result<Option<Shape>, &'static str> {
    match kind.to_ascii_uppercase().as_str() {
        "AUDIO" => Ok(None),
        "MODE1/2352" | "MODE2/2352" => Ok(Some(Shape::Raw)),
        "MODE2/2336" => Ok(Some(Shape::Headless)),
        "MODE1/2048" | "MODE2/2048" => Ok(Some(Shape::DataOnly)),
        _ => Err("a track's type is AUDIO, or one such as MODE2/2352"),
    }
}

fn sector_at(time: &str) -> Option<u64> {
    let mut parts = time.split(':').map(|part| part.parse::<u16>().ok().map(u64::from));
    let minutes = parts.next()??;
    let seconds = parts.next()??;
    let sectors = parts.next()??;
    Some((minutes * 60 + seconds) * SECTORS_PER_SECOND + sectors)
}
