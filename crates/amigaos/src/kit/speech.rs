//! From English to the narrator's phonemes, and from those to something that can be said.
//!
//! The translation only spells words out by a few rules. It need be no better, because the words
//! behind the latest translations are remembered, and it is those that are spoken.

use std::collections::VecDeque;

use lorraine_media::tree::{from_latin1, until_nul};
use serde::{Deserialize, Serialize};

const REMEMBERED: usize = 256;

/// Spellings and their phonemes, the longest first.
const SPELLINGS: &str = "tion:SHAHN igh:AY ch:CH ck:K ng:NX ph:F qu:KW sh:SH th:TH wh:W ai:EY ay:EY \
    ea:IY ee:IY er:ER oa:OW oi:OY oo:UW ou:AW ow:OW a:AE b:B c:K d:D e:EH f:F g:G h:/H i:IH j:J k:K \
    l:L m:M n:N o:AA p:P q:K r:R s:S t:T u:AH v:V w:W x:KS y:IY z:Z 0:ZIYROW 1:WAHN 2:TUW 3:THRIY \
    4:FOHR 5:FAYV 6:SIHKS 7:SEHVEHN 8:EYT 9:NAYN .:. ?:? !:. ,:,";

/// The narrator's phonemes and eSpeak's for them, the longest first.
const SOUNDS: &str = "IY:i: IH:I EH:E AE:a AA:0 AH:V AO:O: UH:U ER:3: OH:o@ AX:@ IX:I EY:eI AY:aI \
    OY:OI AW:aU OW:oU UW:u: NX:N SH:S ZH:Z TH:T DH:D CH:tS /H:h /C:x DX:t RX:r LX:l UL:@l UM:@m UN:@n \
    IL:Il IM:Im IN:In QX: Q: J:dZ Y:j B:b D:d F:f G:g K:k L:l M:m N:n P:p R:r S:s T:t V:v W:w Z:z";

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Utterance {
    /// The words, or failing those the phonemes.
    pub words: String,
    /// The same as eSpeak reads it.
    pub script: String,
    /// Words a minute, the pitch in hertz, and the volume out of 64.
    pub manner: [u32; 3],
}

/// Rewrites a text by a table of `from:to` pairs. Spaces stay, and all else is dropped.
fn rewrite(mut text: &str, table: &str) -> String {
    let mut result = String::new();
    while let Some(first) = text.chars().next() {
        let mut pairs = table.split(' ').filter_map(|pair| pair.split_once(':'));
        let otherwise = (&text[..first.len_utf8()], if first.is_whitespace() { " " } else { "" });
        let (from, to) = pairs.find(|(from, _)| text.starts_with(from)).unwrap_or(otherwise);
        result += to;
        text = &text[from.len()..];
    }
    result
}

/// The latest translations: phonemes, and the words that they came from.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Translator(VecDeque<(String, String)>);

impl Translator {
    /// As many words as fit in `room` bytes with a final zero, and where the rest begin, if any.
    pub fn translate(&mut self, text: &[u8], room: usize) -> (String, Option<usize>) {
        let text = until_nul(text);
        let (mut phonemes, mut used) = (String::new(), 0);
        for word in text.split_inclusive(u8::is_ascii_whitespace) {
            let sounds = rewrite(&from_latin1(word).to_lowercase(), SPELLINGS);
            if phonemes.len() + sounds.len() >= room {
                break;
            }
            phonemes += &sounds;
            used += word.len();
        }
        self.0.truncate(REMEMBERED);
        self.0.push_front((phonemes.trim().into(), from_latin1(&text[..used]).trim().into()));
        phonemes.extend((room > 0).then_some('\0'));
        (phonemes, (used < text.len()).then_some(used))
    }

    pub fn utterance(&self, phonemes: &[u8], manner: [u32; 3]) -> Utterance {
        let phonemes = from_latin1(phonemes);
        match self.0.iter().find(|(known, _)| known == phonemes.trim()) {
            Some((_, words)) => Utterance { words: words.clone(), script: words.clone(), manner },
            None => {
                let script = format!("[[{}]]", rewrite(&phonemes, SOUNDS));
                Utterance { words: phonemes, script, manner }
            }
        }
    }
}
