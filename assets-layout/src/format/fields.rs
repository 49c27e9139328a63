//! Big-endian fields at fixed offsets of a record whose length is already checked.

use crate::Rgb;
use glam::{I16Vec3, IVec3};
use std::array::from_fn;

/// A value with a fixed-size big-endian form.
pub(super) trait Field: Sized {
    const SIZE: usize;
    fn get(record: &[u8], offset: usize) -> Self;
    fn put(self, record: &mut [u8], offset: usize);
}

macro_rules! integer_fields {
    ($($integer:ty),*) => {$(
        impl Field for $integer {
            const SIZE: usize = size_of::<Self>();
            fn get(record: &[u8], offset: usize) -> Self {
                Self::from_be_bytes(from_fn(|index| record[offset + index]))
            }
            fn put(self, record: &mut [u8], offset: usize) {
                record[offset..][..Self::SIZE].copy_from_slice(&self.to_be_bytes());
            }
        }
    )*};
}
integer_fields!(u8, u16, i16, i32);

impl<T: Field, const N: usize> Field for [T; N] {
    const SIZE: usize = T::SIZE * N;
    fn get(record: &[u8], offset: usize) -> Self {
        from_fn(|index| T::get(record, offset + index * T::SIZE))
    }
    fn put(self, record: &mut [u8], offset: usize) {
        for (index, item) in self.into_iter().enumerate() {
            item.put(record, offset + index * T::SIZE);
        }
    }
}

macro_rules! vector_fields {
    ($($vector:ty: $integer:ty),*) => {$(
        impl Field for $vector {
            const SIZE: usize = <[$integer; 3]>::SIZE;
            fn get(record: &[u8], offset: usize) -> Self {
                Self::from_array(Field::get(record, offset))
            }
            fn put(self, record: &mut [u8], offset: usize) {
                self.to_array().put(record, offset);
            }
        }
    )*};
}
vector_fields!(IVec3: i32, I16Vec3: i16);

/// The room that a colour takes, with its unused fourth byte.
pub(super) const COLOUR_SIZE: usize = size_of::<Rgb>() + 1;

/// Appends a record of zeros and returns it for filling in.
pub(super) fn append(bytes: &mut Vec<u8>, size: usize) -> &mut [u8] {
    let start = bytes.len();
    bytes.resize(start + size, 0);
    &mut bytes[start..]
}

/// Takes `size` bytes off the front, if there are that many.
pub(super) fn take<'a>(bytes: &mut &'a [u8], size: usize) -> Result<&'a [u8], crate::Fault> {
    bytes.split_off(..size).ok_or_else(|| crate::Fault::new("it is cut short"))
}
