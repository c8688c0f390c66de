//! The registers' names, as the manuals spell them.

use super::registers::*;

/// Those from offset 0, and those from `HTOTAL`. A dash stands where there is none.
const FIRST: &str = "BLTDDAT DMACONR VPOSR VHPOSR DSKDATR JOY0DAT JOY1DAT CLXDAT ADKCONR POT0DAT \
    POT1DAT POTGOR SERDATR DSKBYTR INTENAR INTREQR DSKPTH DSKPTL DSKLEN DSKDAT REFPTR VPOSW VHPOSW \
    COPCON SERDAT SERPER POTGO JOYTEST STREQU STRVBL STRHOR STRLONG BLTCON0 BLTCON1 BLTAFWM BLTALWM \
    BLTCPTH BLTCPTL BLTBPTH BLTBPTL BLTAPTH BLTAPTL BLTDPTH BLTDPTL BLTSIZE BLTCON0L BLTSIZV \
    BLTSIZH BLTCMOD BLTBMOD BLTAMOD BLTDMOD - - - - BLTCDAT BLTBDAT BLTADAT - SPRHDAT BPLHDAT \
    DENISEID DSKSYNC COP1LCH COP1LCL COP2LCH COP2LCL COPJMP1 COPJMP2 COPINS DIWSTRT DIWSTOP DDFSTRT \
    DDFSTOP DMACON CLXCON INTENA INTREQ ADKCON";
const LAST: &str = "HTOTAL HSSTOP HBSTRT HBSTOP VTOTAL VSSTOP VBSTRT VBSTOP SPRHSTRT SPRHSTOP \
    BPLHSTRT BPLHSTOP HHPOSW HHPOSR BEAMCON0 HSSTRT VSSTRT HCENTER DIWHIGH BPLHMOD SPRHPTH SPRHPTL \
    BPLHPTH BPLHPTL - - - - - - FMODE NOOP";
const CONTROLS: &str = "BPLCON0 BPLCON1 BPLCON2 BPLCON3 BPL1MOD BPL2MOD BPLCON4 CLXCON2";

/// The name of the register at an offset from `$DFF000`, or else the offset.
pub fn name_of(register: u16) -> String {
    // A bank: its first register, its units' prefix and first number, and a unit's registers.
    let (first, prefix, first_number, unit) = match register {
        ..AUD0LCH => (0, "", 0, FIRST),
        AUD0LCH..BPL1PTH => (AUD0LCH, "AUD", 0, "LCH LCL LEN PER VOL DAT - -"),
        BPL1PTH..BPLCON0 => (BPL1PTH, "BPL", 1, "PTH PTL"),
        BPLCON0..BPL1DAT => (BPLCON0, "", 0, CONTROLS),
        BPL1DAT..SPR0PTH => (BPL1DAT, "BPL", 1, "DAT"),
        SPR0PTH..SPR0POS => (SPR0PTH, "SPR", 0, "PTH PTL"),
        SPR0POS..COLOR00 => (SPR0POS, "SPR", 0, "POS CTL DATA DATB"),
        COLOR00..HTOTAL => return format!("COLOR{:02}", (register - COLOR00) / 2),
        _ => (HTOTAL, "", 0, LAST),
    };
    let names: Vec<&str> = unit.split(' ').collect();
    let index = usize::from(register - first) / 2;
    match (names[index % names.len()], prefix) {
        ("-", _) => format!("${register:03x}"),
        (name, "") => name.into(),
        (name, _) => format!("{prefix}{}{name}", first_number + index / names.len()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_agree_with_the_constants() {
        let registers = [VPOSR, BLTSIZH, BLTADAT, ADKCON, AUD3DAT, BPL8PTL, CLXCON2, SPR7DATB];
        let names = "VPOSR BLTSIZH BLTADAT ADKCON AUD3DAT BPL8PTL CLXCON2 SPR7DATB";
        assert_eq!(registers.map(name_of).join(" "), names);
        let registers = [COLOR31, BEAMCON0, DIWHIGH, FMODE, 0x68];
        assert_eq!(registers.map(name_of).join(" "), "COLOR31 BEAMCON0 DIWHIGH FMODE $068");
    }
}
