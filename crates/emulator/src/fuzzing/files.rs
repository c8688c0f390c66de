//! The targets for files. An input's first byte says what is put around the rest.

use std::path::Path;

use lorraine_media::adf::Adf;
use lorraine_media::hunk::{self, Executable};
use lorraine_media::icon::Icon;
use lorraine_media::{playlist, rom, slave, uaem};

use super::builders::*;
use super::target::{Choices, Target};
use crate::script::Script;
use crate::testing::host_with;
use crate::titles::{Content, Search};

static PROGRAM: &[u8] = lorraine_guest::START_COMMAND;
const ICON: &[u8] = include_bytes!("../../../../test-programs/kit/Exercise/ReadMe.info");
const SIDE_FILE: &[u8] = b"-s--rwed 1993-01-01 12:00:00.00 a %25 note\n";
static FILES: Files =
    &[("Go", PROGRAM), ("A/Text.info", ICON), ("A/Text", b"text"), ("Go.uaem", SIDE_FILE)];

fn seed(kind: &[u8], bytes: &[u8]) -> Vec<u8> {
    [kind, bytes].concat()
}

/// Opens a file as a run would, and reads the start of everything in it.
fn explore(file: Vec<u8>) {
    let host = host_with(&[]);
    let mut search = Search::new(&host, Path::new("input"), None);
    match search.in_container(file.into()).and_then(|found| search.settle(found, true)) {
        Ok((Content::Files(files), _)) => {
            let choices = files.choices(68000).concat();
            assert!(!choices.contains(char::is_control), "{choices:?}");
            let (volume, mut drawers) = (files.original(), vec![String::new()]);
            while let Some(drawer) = drawers.pop() {
                for entry in volume.list(&drawer) {
                    drop(entry.read(0, 100_000));
                    drawers.extend(entry.is_drawer().then(|| format!("{drawer}/{}", entry.name)));
                }
            }
        }
        Ok((Content::Disks(_, disks), _)) => {
            let image = disks.disks[0].adf.image();
            assert!(Adf::of_image(image.to_vec()).is_ok(), "a saved disk could not be read again");
        }
        Ok(_) => {}
        Err(error) => assert!(!error.to_string().contains(|c: char| c.is_control() && c != '\n')),
    }
}

/// ZIP, LHA, LZX, 7z, gzip, DMS and RP9.
pub fn archives() -> Target {
    let whole = [zip(FILES), lha(FILES), lzx(FILES), gzip(&zip(&[("a.lha", &lha(FILES))]))];
    let mut seeds: Vec<_> = whole.iter().map(|archive| seed(&[0], archive)).collect();
    seeds.extend((0..3).map(|level| seed(&[0], &lha_entry(level, b"A/Go\0note", 0x40, PROGRAM))));
    seeds.push(seed(&[1, 4, 0], &lzx(&[("x", &ICON.repeat(20))])[LZX_START.len() + 32..]));
    seeds.extend((0..8).map(|method| seed(&[2, 4, 0, method], b"\xFF\xFF\0\0\0\0\0\0\0\0")));
    for mode in 1..7 {
        let record = dms_record(0, mode, &[[1; 5632], [2; 5632]].concat());
        seeds.push([&[3], &record[8..16], &record[20..]].concat());
    }
    let stored = seven_zip("Go", PROGRAM);
    seeds.extend([seed(&[0], &stored), seed(&[4], &stored[32 + PROGRAM.len()..])]);
    seeds.push(seed(&[5], b"<rp9><system>a-1200</system><floppy priority=\"1\">a</floppy></rp9>"));
    // A table of codes on which `xdms` panics.
    seeds.push(
        b"\x03\0\x0A\x2C\0\x06\x06\x42\0\0\x40\0\xF3\x21\x08\x42\x10\x84\xFF\xFF\x1F".to_vec(),
    );
    let run = |input: &[u8]| {
        let mut input = Choices(input);
        explore(match input.byte() % 6 {
            0 => input.0.to_vec(),
            1 => {
                let sizes = [input.number(2) as u32, input.0.len() as u32, 0];
                [LZX_START, &lzx_header("Go", sizes), input.0].concat()
            }
            2 => {
                let size = input.number(2) as u32;
                lha_claiming(input.one_of(b"01234567"), size, input.0)
            }
            4 => seven_zip_of(PROGRAM, input.0),
            5 => zip(&[("rp9-manifest.xml", input.0), ("a", &ipf(&[vec![0xAA; 99]]))]),
            _ => {
                let fields = [(); 4].map(|()| input.number(2) as u16);
                dms_of(0, &[dms_packed_record(0, fields, input.bytes(32_000))])
            }
        });
    };
    Target { seeds, run: Box::new(run) }
}

/// Hard disks and their file systems, CDs, extended ADFs, IPF, SCP and HFE.
pub fn images() -> Target {
    const SYSTEM_AREA: usize = 16 * 2048;
    let volume = |flavour| volume("Disk", flavour, 8192, FILES);
    let table = |flavour| hard_disk(&[("DH0", 0, &volume(flavour))]);
    let mut seeds = [volume(0), table(0), table(1), table(7)].map(|it| seed(&[0], &it)).to_vec();
    for names in [Names::Plain, Names::Joliet, Names::RockRidge] {
        seeds.push(seed(&[1], &iso("CD", names, &FILES[..2])[SYSTEM_AREA..]));
    }
    let tracks = [2, 0, 512, 4096, 1, 6, 43].map(u32::to_be_bytes);
    seeds.push([b"\0UAE-1ADF", tracks.as_flattened(), &[1; 512], &b"\x44\x89".repeat(3)].concat());
    seeds.push([&b"\0UAE--ADF\x44\x89\0\x04"[..], &[0; 159 * 4], b"\x44\x89UU"].concat());
    let cells = [b"\xAA\xAA\x44\x89\x55\x25".repeat(20), b"\x44\x89".repeat(60)];
    seeds.extend([ipf(&cells), scp(&cells), hfe(&cells)].map(|it| seed(&[0], &it)));
    seeds.push([b"\0HXCHFEV3", &hfe(&cells)[8..]].concat());
    let run = |input: &[u8]| {
        let mut input = Choices(input);
        let cd = |descriptors| [&[0; SYSTEM_AREA][..], descriptors].concat();
        explore(match input.byte() % 3 {
            0 => input.0.to_vec(),
            1 => cd(input.0),
            _ => raw_sectors(&cd(input.0)),
        });
    };
    Target { seeds, run: Box::new(run) }
}

/// Executables, icons, side files, lists, ROMs and scripts.
pub fn small_files() -> Target {
    let files: [&[u8]; 6] = [
        PROGRAM,
        ICON,
        SIDE_FILE,
        b"#EXTM3U\r\nsub\\a.adf|One\nb.dms\nc.zip#d.adf\n#SAVEDISK:S\n",
        b"AMIROMTYPE1\x10\x15\x4F\xF8\x01\xF9\x01\x09",
        include_bytes!("../../../../test-programs/fourfold/play.amitest"),
    ];
    let seeds = files.iter().zip(0..).map(|(file, kind)| seed(&[kind], file)).collect();
    let run = |input: &[u8]| {
        let mut input = Choices(input);
        match (input.byte() % 6, input.0) {
            (0, bytes) => {
                hunk::is_inert(bytes);
                slave::kickstarts(bytes);
                drop(Executable::parse(bytes).map(|executable| executable.memory()));
            }
            (1, bytes) => {
                let Ok(mut icon) = Icon::parse(bytes) else { return };
                icon.set_tool_type("A=B");
                assert_eq!(Icon::parse(&icon.to_bytes()).unwrap().tool_types, icon.tool_types);
            }
            (2, bytes) => drop(uaem::parse(bytes).map(|attributes| uaem::format(&attributes))),
            (3, bytes) => drop(playlist::parse(bytes, |_| false)),
            (4, bytes) => drop(rom::decode(bytes.to_vec(), Some(&[1])).and_then(rom::fit)),
            (_, bytes) => drop(Script::parse(
                &host_with(&[]),
                &String::from_utf8_lossy(bytes),
                Path::new("input"),
            )),
        }
    };
    Target { seeds, run: Box::new(run) }
}
