//! The host's half of the system kit, whose Amiga half is in `crates/guest/kit`.
//!
//! The kit's libraries and devices ring the doorbell for what is simpler or much faster here. Each
//! answer depends only on the request, so runs repeat on every host. What is to leave the machine,
//! such as print and speech, is handed to the caller.

mod fonts;
mod maths;
mod printer;
mod speech;

use std::collections::BTreeSet;

pub use fonts::has_font;
use lorraine_guest::interface::*;
use lorraine_hardware::{GuestMemory, WildPointer};
use lorraine_media::png::Image;
use lorraine_media::tree::{printable, to_latin1};
use serde::{Deserialize, Serialize};
pub use speech::Utterance;

use crate::memory::text_at;
use crate::notice::{Lack, SystemNotice};

/// After so many, no further missing function is named.
const MOST_MISSING: usize = 100;
const LONGEST_SPEECH: u32 = 0x4000;

/// Something that the Amiga gives out through the kit.
pub enum Product {
    /// Printed text.
    Text(String),
    /// A printed picture.
    Picture(Image),
    /// Speech.
    Speech(Utterance),
}

/// The kit's services.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Kit {
    missing: BTreeSet<String>,
    typist: printer::TextFilter,
    translator: speech::Translator,
}

impl Kit {
    /// Serves a request: a service's number, then its arguments. The answer replaces the first.
    pub fn serve(
        &mut self,
        request: u32,
        memory: &mut GuestMemory,
        notices: &mut Vec<SystemNotice>,
    ) -> Result<Option<Product>, WildPointer> {
        let mut product = None;
        let argument = |number: u32| memory.long(request, 4 * number);
        let answer = match argument(0)? {
            SERVICE_MISSING => {
                let module = text_at(memory, argument(1)?)?;
                notices.extend(self.note_missing(&module, &text_at(memory, argument(2)?)?));
                0
            }
            SERVICE_MATHS => return compute(request, memory).map(|()| None),
            SERVICE_FONT_LIST => match fonts::list().nth(argument(1)? as usize) {
                Some((name, height)) => {
                    memory.write(argument(2)?, format!("{name}\0").as_bytes())?;
                    height.into()
                }
                None => 0,
            },
            SERVICE_FONT => {
                let (name, address) = (text_at(memory, argument(1)?)?, argument(3)?);
                let font = fonts::text_font(&name, argument(2)?, address).unwrap_or_default();
                if address != 0 {
                    memory.write(address, &font)?;
                }
                font.len() as u32
            }
            SERVICE_PRINT => {
                let text = self.typist.filter(&memory.bytes(argument(1)?, argument(2)?)?);
                product = Some(Product::Text(text));
                0
            }
            SERVICE_PRINT_PICTURE => {
                product = printer::picture(request, memory)?.map(Product::Picture);
                product.is_some().into()
            }
            SERVICE_TRANSLATE => {
                let (length, buffer, size) = (argument(2)?, argument(3)?, argument(4)?);
                let text = memory.bytes(argument(1)?, length.min(LONGEST_SPEECH))?;
                let (phonemes, rest) = self.translator.translate(&text, size as usize);
                memory.write(buffer, &to_latin1(&phonemes))?;
                rest.map_or(length, |rest| rest as u32)
            }
            SERVICE_SPEAK => {
                let phonemes = memory.bytes(argument(1)?, argument(2)?.min(LONGEST_SPEECH))?;
                let manner = [argument(3)?, argument(4)?, argument(5)?];
                product = Some(Product::Speech(self.translator.utterance(&phonemes, manner)));
                0
            }
            _ => 0,
        };
        memory.set_longs(request, 4, &[answer]).map(|()| product)
    }

    fn note_missing(&mut self, module: &str, function: &str) -> Option<SystemNotice> {
        let (module, function) = (printable(module), printable(function));
        let lack = match &*module {
            "C:" => Lack::Command(function),
            _ => Lack::Function { module, function },
        };
        let is_new = self.missing.len() < MOST_MISSING && self.missing.insert(lack.to_string());
        is_new.then_some(SystemNotice::KitLacks(lack))
    }
}

/// The request holds the function, D0 to D3, and A0.
fn compute(request: u32, memory: &mut GuestMemory) -> Result<(), WildPointer> {
    let mut longs = [0; 6];
    for (long, offset) in longs.iter_mut().zip((4..).step_by(4)) {
        *long = memory.long(request, offset)?;
    }
    let [function, registers @ ..] = longs;
    let Some(answer) = maths::compute(function, registers) else { return Ok(()) };
    memory.set_longs(request, 4, &[answer.condition_codes.into(), answer.d0, answer.d1])?;
    answer.cosine.map_or(Ok(()), |(address, longs)| memory.set_longs(address, 0, &longs))
}
