//! C's arrays and strings.

use std::ffi::c_char;

use openxr::sys;

use super::Outcome;

/// An array that the caller supplies for the answer.
#[repr(transparent)]
pub struct Array<T>(pub *mut T);

impl<T> Array<T> {
    /// OpenXR's two-call idiom: with no room, only the count is given.
    pub fn fill<V>(
        self,
        room: u32,
        count: &mut u32,
        values: &[V],
        write: impl Fn(&mut T, &V),
    ) -> Outcome {
        *count = values.len() as u32;
        if room == 0 {
            return Ok(());
        }
        if room < *count {
            return Err(sys::Result::ERROR_SIZE_INSUFFICIENT);
        }
        // SAFETY: the caller has room for that many.
        let places = unsafe { std::slice::from_raw_parts_mut(self.0, values.len()) };
        for (place, value) in places.iter_mut().zip(values) {
            write(place, value);
        }
        Ok(())
    }
}

/// The array behind a pointer and a count in one of the caller's structures.
pub fn given<T>(first: &*const T, count: u32) -> &[T] {
    // SAFETY: the caller keeps it alive during the call, as it does the structure that the result borrows.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(*first, count as usize) } }
}

pub fn text(first: *const c_char) -> String {
    // SAFETY: OpenXR's strings end in NUL.
    unsafe { std::ffi::CStr::from_ptr(first) }.to_string_lossy().into_owned()
}

pub fn write_text(place: &mut [c_char], text: &str) {
    for (place, byte) in place.iter_mut().zip(text.bytes().chain([0])) {
        *place = byte as c_char;
    }
}

/// The structure at `first` or further down its chain that has this type.
pub fn chained<T>(first: &*const std::ffi::c_void, ty: sys::StructureType) -> Option<&T> {
    let mut link = first.cast::<sys::BaseInStructure>();
    // SAFETY: each link is null or begins with a type and the next link, and the type says what it is.
    unsafe {
        while link.as_ref()?.ty != ty {
            link = (*link).next;
        }
        link.cast::<T>().as_ref()
    }
}
