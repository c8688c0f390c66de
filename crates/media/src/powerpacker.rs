//! PowerPacker's data files, in which many manuals come.
//!
//! After `PP20` come the four widths of an offset. The last four bytes are the size and the number
//! of bits to skip. Both the bits and the bytes that they make run backwards.

/// The bytes of a packed file, unless it is none, is damaged, or holds more than `largest`.
pub fn unpack(file: &[u8], largest: usize) -> Option<Vec<u8>> {
    let (widths, rest) = file.strip_prefix(b"PP20")?.split_first_chunk::<4>()?;
    let (packed, &[high, middle, low, skipped]) = rest.split_last_chunk()?;
    let size =
        Some(u32::from_be_bytes([0, high, middle, low]) as usize).filter(|it| *it <= largest)?;
    let bits =
        packed.iter().rev().flat_map(|byte| (0..8).map(move |bit| usize::from(byte >> bit & 1)));
    let mut bits = bits.skip(skipped.into());
    let mut take =
        |count: u8| (0..count).try_fold(0usize, |value, _| Some(value << 1 | bits.next()?));
    let mut backwards = Vec::with_capacity(size);
    while backwards.len() < size {
        if take(1)? == 0 {
            for _ in 0..=sum(&mut take, 2)? {
                backwards.push(take(8)? as u8);
            }
            if backwards.len() >= size {
                break;
            }
        }
        let kind = take(2)?;
        let width = if kind == 3 && take(1)? == 0 { 7 } else { widths[kind] };
        let distance = take(width)?.checked_add(1)?;
        for _ in 0..kind + 2 + if kind == 3 { sum(&mut take, 3)? } else { 0 } {
            backwards.push(backwards[backwards.len().checked_sub(distance)?]);
        }
    }
    backwards.reverse();
    (backwards.len() == size).then_some(backwards)
}

/// A sum of fields, which goes on for as long as they are all ones.
fn sum(take: &mut impl FnMut(u8) -> Option<usize>, width: u8) -> Option<usize> {
    let mut total = 0;
    loop {
        let field = take(width)?;
        total += field;
        if field + 1 < 1 << width {
            return Some(total);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::unpack;

    #[test]
    fn literals_and_a_copy_are_unpacked_unless_the_size_is_wrong_or_too_large() {
        // Backwards: the literals "cba"; a copy of 9 from 3 back; the literal "!".
        let values = [0, 2, 99, 98, 97, 3, 0, 2, 4, 0, 33];
        let fields = values.into_iter().zip([1, 2, 8, 8, 8, 2, 1, 7, 3, 3, 8]);
        let bits =
            fields.flat_map(|(value, width)| (0..width).rev().map(move |at| value >> at & 1));
        let stream = bits.enumerate().fold(0_u64, |stream, (place, bit)| stream | bit << place);
        let packed =
            |size| [b"PP20\x09\x0A\x0C\x0D", &stream.to_be_bytes()[..], &[0, 0, size, 0]].concat();
        assert_eq!(unpack(&packed(13), 13).unwrap(), b"!abcabcabcabc");
        assert_eq!(unpack(&packed(13), 12), None);
        assert_eq!(unpack(&packed(99), 99), None);
    }
}
