//! The serial cable between two Lorraines.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::process::Stdio;

use crate::common::{Sandbox, program};
use crate::inputs::*;

#[test]
fn two_amigas_exchange_lines_through_serial_device() {
    let sandbox = Sandbox::new();
    sandbox.write("Exercise", std::fs::read(program("kit/Exercise/Exercise")).unwrap());
    let line = |port: &str| format!("Exercise --headless --seconds 99999 --cable {port} -- cable");
    let mut first = sandbox.command();
    first.args(line("0").split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut first = first.spawn().unwrap();
    let mut notes = BufReader::new(first.stderr.take().unwrap()).lines().map(Result::unwrap);
    let port = notes.find_map(|note| Some(note.split_once("at 127.0.0.1:")?.1.to_owned())).unwrap();
    let second = sandbox.run(&line(&port));
    let expected = b"13 bytes: Your move, \xC4\n";
    assert_eq!(second.ends(0, &["the serial cable is connected"]).stdout, expected);
    assert_eq!(first.wait_with_output().unwrap().stdout, expected);
}

#[test]
fn another_program_at_the_address_hears_nothing_of_the_amiga() {
    let sandbox = Sandbox::new();
    // Sends K for ever.
    sandbox.write("talk.rom", rom(256 * KIB, &[&set(0x30, 0x14B)[..], &[0x60F6]].concat()));
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = server.local_addr().unwrap().to_string();
    let mut command = sandbox.command();
    command.args(["talk.rom", "--headless", "--cable", &address]).stderr(Stdio::null());
    let mut amiga = command.spawn().unwrap();
    let (mut stream, mut heard) = (server.accept().unwrap().0, String::new());
    stream.write_all(b"220 some other service \r\n").unwrap();
    let _ = stream.read_to_string(&mut heard);
    amiga.kill().and_then(|()| amiga.wait()).unwrap();
    assert!(!heard.contains('K'), "{heard}");
    sandbox.run("talk.rom --headless --cable nonsense").ends(2, &["HOST:PORT"]);
}
