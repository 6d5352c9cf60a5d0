//! Checks for what C passes in. Each `name` is the parameter's, for the message.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;

use safer_ffi::layout::ReprC;
use safer_ffi::prelude::repr_c;

use crate::status::{Failure, Result, guard};

/// A handle, input or output that must not be null.
#[inline]
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| null(name))
}

#[cold]
fn null(name: &str) -> Failure {
    Failure::argument(format!("{name} is null"))
}

/// Checks an output, then makes its value, then writes it.
#[inline]
pub(crate) fn output<T>(out: Option<&mut MaybeUninit<T>>, name: &str, make: impl FnOnce() -> Result<T>) -> Result {
    required(out, name)?.write(make()?);
    Ok(())
}

/// [`output`] for a new handle.
pub(crate) fn create<T: ReprC>(
    out: Option<&mut MaybeUninit<repr_c::Box<T>>>,
    name: &str,
    make: impl FnOnce() -> Result<T>,
) -> Result {
    output(out, name, || Ok(Box::new(make()?).into()))
}

/// The body of a destroy function.
pub(crate) fn destroy<T>(handle: Option<T>) {
    guard(|| {
        drop(handle);
        Ok(())
    });
}

#[inline]
pub(crate) fn finite<T: Into<f64> + Copy>(value: T, name: &str) -> Result<T> {
    let number: f64 = value.into();
    if number.is_finite() {
        Ok(value)
    } else {
        Err(Failure::argument(format!("{name} is {number}, not a finite number")))
    }
}

pub(crate) fn flags(flags: u32, known: u32, name: &str) -> Result {
    if flags & !known != 0 {
        return Err(Failure::argument(format!("{name} is {flags:#x}, which has bits that mean nothing")));
    }
    Ok(())
}

/// One of `items`, which are called `plural` in the message.
#[inline]
pub(crate) fn item<'a, T>(items: &'a [T], index: usize, plural: &str) -> Result<&'a T> {
    let count = items.len();
    items
        .get(index)
        .ok_or_else(|| Failure::argument(format!("index {index} is out of range: there are {count} {plural}")))
}

#[inline]
fn check_array<T>(data: *const T, count: usize, name: &str) -> Result {
    if data.is_null() {
        Err(null(name))
    } else if !data.is_aligned() {
        Err(Failure::argument(format!("{name} is not aligned to {} bytes", align_of::<T>())))
    } else if count > isize::MAX as usize / size_of::<T>().max(1) {
        Err(Failure::argument(format!("{name} cannot hold {count} items")))
    } else {
        Ok(())
    }
}

/// An input array. With a count of 0 it may be null.
///
/// # Safety
/// `data` is null or points to `count` values that nothing changes during `'a`.
#[inline]
pub(crate) unsafe fn slice<'a, T>(data: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(data, count, name)?;
    // SAFETY: checked above, and promised by the caller.
    Ok(unsafe { std::slice::from_raw_parts(data, count) })
}

/// An output array of plain numbers or structs of them. With a count of 0 it may be null.
///
/// # Safety
/// `data` is null or points to room for `count` values that nothing else uses during `'a`.
#[inline]
pub(crate) unsafe fn slice_mut<'a, T: Copy>(data: *mut T, count: usize, name: &str) -> Result<&'a mut [T]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(data, count, name)?;
    // SAFETY: checked above, and promised by the caller.
    Ok(unsafe { std::slice::from_raw_parts_mut(data, count) })
}

/// Copies all of `values` into the caller's array, which must have room for them.
///
/// # Safety
/// As for [`slice_mut`].
pub(crate) unsafe fn fill<T: Copy>(
    data: *mut T,
    capacity: usize,
    name: &str,
    values: impl ExactSizeIterator<Item = T>,
) -> Result {
    if capacity < values.len() {
        return Err(Failure::argument(format!("{name} has room for {capacity} items, and needs {}", values.len())));
    }
    // SAFETY: promised by the caller.
    unsafe { slice_mut(data, capacity, name) }?.iter_mut().zip(values).for_each(|(out, value)| *out = value);
    Ok(())
}

/// Text that may be null.
///
/// # Safety
/// `text` is null or ends with a zero byte, and nothing changes it during `'a`.
pub(crate) unsafe fn optional_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if text.is_null() {
        return Ok(None);
    }
    // SAFETY: not null, and the rest is promised by the caller.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map(Some).map_err(|_| Failure::argument(format!("{name} is not UTF-8")))
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: promised by the caller.
    required(unsafe { optional_text(text, name) }?, name)
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn path<'a>(path: *const c_char, name: &str) -> Result<&'a Path> {
    // SAFETY: promised by the caller.
    match unsafe { text(path, name) }? {
        "" => Err(Failure::argument(format!("{name} is empty"))),
        path => Ok(Path::new(path)),
    }
}

/// A struct that later versions may lengthen. Fields that an older caller lacks read as zero.
///
/// # Safety
/// It is `repr(C)`, starts with `struct_size: u32`, and is valid when all its bytes are zero.
pub(crate) unsafe trait Growable: Copy {
    /// Its size when it was first released. State it when adding a field.
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// # Safety
/// `pointer` is null or points to a struct whose first field is set.
unsafe fn stated_size<T: Growable>(pointer: *const T, name: &str) -> Result<usize> {
    check_array(pointer, 1, name)?;
    // SAFETY: not null, aligned, and the struct starts with a u32.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if !(T::FIRST_SIZE..=size_of::<T>()).contains(&size) {
        return Err(Failure::argument(format!("{name}->struct_size is {size}; set it to the sizeof the struct")));
    }
    Ok(size)
}

/// # Safety
/// `pointer` is null or points to as many bytes as its `struct_size` says.
pub(crate) unsafe fn read_growable<T: Growable>(pointer: *const T, name: &str) -> Result<T> {
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: the size fits both structs, and zeroes are valid for the rest.
    unsafe {
        pointer.cast::<u8>().copy_to_nonoverlapping(value.as_mut_ptr().cast(), stated_size(pointer, name)?);
        Ok(value.assume_init())
    }
}

/// Writes every field but `struct_size`, as far as the caller's struct reaches.
///
/// # Safety
/// As for [`read_growable`].
pub(crate) unsafe fn write_growable<T: Growable>(pointer: *mut T, name: &str, value: T) -> Result {
    const SKIP: usize = size_of::<u32>();
    // SAFETY: the size fits both structs, and is at least that of the first field.
    unsafe {
        let size = stated_size(pointer, name)?;
        pointer.cast::<u8>().add(SKIP).copy_from_nonoverlapping((&raw const value).cast::<u8>().add(SKIP), size - SKIP);
    }
    Ok(())
}
