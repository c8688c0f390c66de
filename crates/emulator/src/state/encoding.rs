//! Values as MessagePack with named fields, for states, rewinding and the boot cache.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fault::Fault;

/// Deeper than any structure of ours, and shallow enough for the stack.
pub const DEEPEST: usize = 32;

/// Writes a value.
pub fn write(value: &impl Serialize, sink: &mut impl std::io::Write) {
    // Neither the values nor the sinks, which are in memory, can fail.
    let _ = rmp_serde::encode::write_named(sink, value);
}

/// Reads a value.
pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEEPEST);
    T::deserialize(&mut reader).map_err(Fault::damaged)
}
