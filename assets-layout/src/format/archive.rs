//! CMP: a table of sizes, then several images in one compressed stream.

use super::fields::take;
use super::lzss;
use super::picture::{self, Black};
use crate::{Fault, Image};

/// The most images that an archive may hold.
pub const MAX_IMAGES: usize = 16384;
/// The most bytes that an archive may unpack to.
pub const MAX_UNPACKED: usize = 32 << 20;

/// Decodes each image by itself, so that damage matters only to whoever needs that image.
pub fn read(mut bytes: &[u8]) -> Result<Vec<Result<Image, Fault>>, Fault> {
    let numbers = |bytes: &[u8]| -> Vec<usize> {
        bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number) as usize).collect()
    };
    let count = numbers(take(&mut bytes, 4)?)[0];
    if count > MAX_IMAGES {
        return Err(Fault(format!("it claims {count} images, past the limit of {MAX_IMAGES}")));
    }
    let sizes = numbers(take(&mut bytes, count * 4)?);
    let total = sizes.iter().sum();
    if total > MAX_UNPACKED {
        return Err(Fault(format!(
            "it unpacks to more than the limit of {} MiB",
            MAX_UNPACKED >> 20
        )));
    }
    let unpacked = lzss::unpack(bytes, total);
    let mut rest = unpacked.as_slice();
    let image = |size: usize| {
        let entry = rest.split_off(..size).unwrap_or_else(|| std::mem::take(&mut rest));
        if size == 0 { Ok(Image::default()) } else { picture::read(entry, Black::Opaque) }
    };
    Ok(sizes.into_iter().map(image).collect())
}

/// Encodes images as an archive.
pub fn write(images: &[Image]) -> Vec<u8> {
    write_entries(&images.iter().map(picture::write).collect::<Vec<_>>())
}

/// Packs images that are already encoded.
pub fn write_entries(entries: &[Vec<u8>]) -> Vec<u8> {
    let table = std::iter::once(entries.len()).chain(entries.iter().map(Vec::len));
    table
        .flat_map(|number| (number as u32).to_le_bytes())
        .chain(lzss::pack(&entries.concat()))
        .collect()
}
