//! `memcpy` and its kin, for the contracts.
//!
//! ink! links the `rlibc` crate, whose routines go byte by byte. A chain charges for every
//! instruction, and a move copies its game several times, so the workspace patches that
//! crate with this one. Wasm loads and stores eight bytes at any alignment.

#![no_std]
// The compiler must not turn these loops back into calls of these very functions.
#![no_builtins]
#![deny(missing_docs)]
#![allow(clippy::arithmetic_side_effects, reason = "offsets stay within the length")]

const WORD: usize = 8;

/// Eight bytes at any address. `read_unaligned` could itself call `memcpy`.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Word(u64);

/// Copies bytes from the lowest up.
///
/// # Safety
/// Both ranges must be valid. If they overlap, `to` must not be above `from`.
#[cfg_attr(target_arch = "wasm32", no_mangle)]
pub unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, length: usize) -> *mut u8 {
    let mut done = 0;
    while length - done >= WORD {
        *to.add(done).cast::<Word>() = Word((*from.add(done).cast::<Word>()).0);
        done += WORD;
    }
    while done < length {
        *to.add(done) = *from.add(done);
        done += 1;
    }
    to
}

/// Copies bytes between ranges that may overlap.
///
/// # Safety
/// Both ranges must be valid.
#[cfg_attr(target_arch = "wasm32", no_mangle)]
pub unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, mut length: usize) -> *mut u8 {
    if to as usize <= from as usize {
        return memcpy(to, from, length);
    }
    while length > 0 {
        length -= 1;
        *to.add(length) = *from.add(length);
    }
    to
}

/// Fills a range with a byte.
///
/// # Safety
/// The range must be valid.
#[cfg_attr(target_arch = "wasm32", no_mangle)]
pub unsafe extern "C" fn memset(to: *mut u8, byte: i32, mut length: usize) -> *mut u8 {
    let byte = byte.to_le_bytes()[0];
    while length >= WORD {
        length -= WORD;
        *to.add(length).cast::<Word>() = Word(u64::from(byte) * 0x0101_0101_0101_0101);
    }
    while length > 0 {
        length -= 1;
        *to.add(length) = byte;
    }
    to
}

/// The difference of the first bytes that differ, or 0.
///
/// # Safety
/// Both ranges must be valid.
#[cfg_attr(target_arch = "wasm32", no_mangle)]
pub unsafe extern "C" fn memcmp(first: *const u8, second: *const u8, length: usize) -> i32 {
    let mut done = 0;
    while done < length {
        let difference = i32::from(*first.add(done)) - i32::from(*second.add(done));
        if difference != 0 {
            return difference;
        }
        done += 1;
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_routine_agrees_with_the_standard_library_at_every_offset_and_overlap() {
        let start: [u8; 48] = core::array::from_fn(|index| (index * 37) as u8);
        for (to, from, length) in
            (0..20 * 20 * 28).map(|case| (case % 20, case / 20 % 20, case / 400))
        {
            let (mut ours, mut theirs) = (start, start);
            let base = ours.as_mut_ptr();
            // SAFETY: an offset below 20 and a length below 28 stay within 48 bytes.
            let order = unsafe { memcmp(base.add(to), base.add(from), length) };
            assert_eq!(order.cmp(&0), start[to..][..length].cmp(&start[from..][..length]));
            unsafe { memmove(base.add(to), base.add(from), length) };
            theirs.copy_within(from..from + length, to);
            assert_eq!(ours, theirs);

            unsafe { memset(ours.as_mut_ptr().add(from), 0x1AB, length) };
            theirs[from..][..length].fill(0xAB);
            assert_eq!(ours, theirs);
        }
    }
}
