//! WAV files of 16-bit stereo, in pieces, so that one can be streamed into a pipe.

const CHANNELS: u16 = 2;
const BITS: u16 = 16;
const BYTES_PER_SAMPLE: u16 = CHANNELS * BITS / 8;

/// The header for so many samples. With `None`, or with more than its sizes can count, it has the
/// sizes that readers take to mean "up to the end of the file".
pub fn header(rate: u32, samples: Option<u64>) -> Vec<u8> {
    const PCM: u16 = 1;
    let bytes = samples.and_then(|count| u32::try_from(count * u64::from(BYTES_PER_SAMPLE)).ok());
    let bytes = bytes.unwrap_or(u32::MAX);
    [
        &b"RIFF"[..],
        &bytes.saturating_add(36).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &PCM.to_le_bytes(),
        &CHANNELS.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(BYTES_PER_SAMPLE)).to_le_bytes(),
        &BYTES_PER_SAMPLE.to_le_bytes(),
        &BITS.to_le_bytes(),
        b"data",
        &bytes.to_le_bytes(),
    ]
    .concat()
}

/// Samples as they follow the header.
pub fn data(samples: &[[i16; 2]]) -> Vec<u8> {
    samples.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
}
