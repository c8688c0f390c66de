//! A private X server, with Lorraine's window on it and xdotool for hands.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt, EventMask, ImageFormat};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::common::{Picture, Sandbox};

/// Generous, because the window runs in real time on a machine that is busy with other tests.
const PATIENCE: Duration = Duration::from_secs(90);

/// A process that does not outlive its test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    lorraine: Process,
    /// Its standard output and standard error so far.
    heard: [Arc<Mutex<String>>; 2],
    connection: RustConnection,
    display: String,
    server: Process,
}

impl Desktop {
    /// Starts Lorraine with the words of a line.
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        Self::start_logging(sandbox, line, "lorraine=info")
    }

    /// The same, with more notes, in a window where a unit of the menu is a pixel.
    pub fn start_for_the_menu(sandbox: &Sandbox, line: &str) -> Self {
        let desktop =
            Self::start_logging(sandbox, line, "lorraine::window::library=debug,lorraine=info");
        desktop.xdotool("windowsize WINDOW 800 619");
        desktop
    }

    fn start_logging(sandbox: &Sandbox, line: &str, filter: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset".split(' '));
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("the tests need Xvfb, which tools/test installs"));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb has ended").unwrap());
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();

        let mut command = sandbox.command();
        command.args(line.split_whitespace()).env("DISPLAY", &display).env("RUST_LOG", filter);
        command.stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let heard = [listen(child.stdout.take().unwrap()), listen(child.stderr.take().unwrap())];
        let desktop = Self { lorraine: Process(child), heard, connection, display, server };
        desktop.wait_until("the keys are announced", |it| it.notes().contains("F12+Q quit"));
        desktop.xdotool("windowfocus WINDOW");
        desktop
    }

    /// Sends its standard input, whole.
    pub fn send(&mut self, input: &str) {
        self.lorraine.0.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    }

    /// Kills the server, and waits for Lorraine to end.
    pub fn kill_server(&mut self) {
        self.server.0.kill().unwrap();
        self.wait_for_the_end();
    }

    /// What `--serial -` has printed.
    pub fn serial(&self) -> String {
        self.heard[0].lock().unwrap().clone()
    }

    pub fn notes(&self) -> String {
        self.heard[1].lock().unwrap().clone()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, is_so: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_so(self) {
            let is_in_time = start.elapsed() < PATIENCE;
            assert!(is_in_time, "never: {what}\n{}\n{}", self.notes(), self.serial());
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Runs xdotool. `WINDOW` in the line stands for Lorraine's, and `ROOT` for the desktop.
    pub fn xdotool(&self, line: &str) {
        let line = line.replace("WINDOW", &self.window().to_string());
        let line = line.replace("ROOT", &self.root().to_string());
        self.tool("xdotool", line.split(' '));
    }

    /// Clicks at some places in turn.
    pub fn click(&self, places: &[(usize, usize)]) {
        for (x, y) in places {
            self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
        }
    }

    /// Waits for the stripes under the menu's name, in a window that was started for that.
    #[track_caller]
    pub fn wait_for_the_menu(&self) {
        self.wait_until("the menu is open", |it| {
            let picture = it.picture();
            [picture.at(50, 69), picture.at(140, 69)] == [0xFF_5548, 0x4D_A3FF]
        });
    }

    pub fn property(&self, name: &str) -> Vec<u8> {
        let (x, name) = (&self.connection, self.atom(name));
        let property = x.get_property(false, self.window(), name, AtomEnum::ANY, 0, !0 / 4);
        property.unwrap().reply().unwrap().value
    }

    fn atom(&self, name: &str) -> u32 {
        self.connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }

    /// Drops a file on the window, as a file manager does.
    pub fn drop_file(&self, uri: &str) {
        let (x, window, none) = (&self.connection, self.window(), EventMask::NO_EVENT);
        let proxy = u32::from_ne_bytes(self.property("XdndProxy").try_into().unwrap());
        let (source, class) = (x.generate_id().unwrap(), xproto::WindowClass::INPUT_ONLY);
        x.create_window(0, source, self.root(), 0, 0, 1, 1, 0, class, 0, &Default::default())
            .unwrap();
        x.set_selection_owner(source, self.atom("XdndSelection"), 0_u32).unwrap();
        for kind in ["XdndEnter", "XdndPosition", "XdndDrop"] {
            let message =
                xproto::ClientMessageEvent::new(32, window, self.atom(kind), [source, 0, 0, 0, 0]);
            x.send_event(false, proxy, none, message).unwrap().check().unwrap();
        }
        self.wait_until("the file is asked for", |_| {
            let Some(x11rb::protocol::Event::SelectionRequest(asked)) = x.poll_for_event().unwrap()
            else {
                return false;
            };
            let xproto::SelectionRequestEvent {
                requestor, selection, target, property, time, ..
            } = asked;
            let list = format!("{uri}\r\n");
            x.change_property8(
                xproto::PropMode::REPLACE,
                requestor,
                property,
                target,
                list.as_bytes(),
            )
            .unwrap();
            let (response_type, sequence) = (xproto::SELECTION_NOTIFY_EVENT, 0);
            let answer = xproto::SelectionNotifyEvent {
                response_type,
                sequence,
                time,
                requestor,
                selection,
                target,
                property,
            };
            x.send_event(false, requestor, none, answer).unwrap().check().unwrap();
            target == self.atom("text/uri-list")
        });
    }

    /// Runs another program on the desktop.
    pub fn tool<'a>(&self, name: &str, arguments: impl IntoIterator<Item = &'a str>) {
        let mut tool = Command::new(name);
        tool.args(arguments).env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        let status = tool.stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.expect("the tests need a program that tools/test installs").success());
    }

    /// Waits for Lorraine to have said something so many times.
    #[track_caller]
    pub fn wait_for_note(&self, note: &str, times: usize) {
        self.wait_until(note, |it| it.notes().matches(note).count() >= times);
    }

    /// Waits for the middle of the window to have a colour.
    #[track_caller]
    pub fn wait_for_colour(&self, colour: u32) {
        self.wait_until(&format!("the colour is {colour:06x}"), |it| it.colour() == colour);
    }

    pub fn colour(&self) -> u32 {
        self.picture().at(400, 300)
    }

    /// Quits, and asserts that Lorraine succeeded.
    #[track_caller]
    pub fn quit(&mut self) {
        self.xdotool("key F12+q");
        self.finish();
    }

    /// What the window shows.
    pub fn picture(&self) -> Picture {
        let window = self.window();
        let size = self.connection.get_geometry(window).unwrap().reply().unwrap();
        let format = ImageFormat::Z_PIXMAP;
        let image = self.connection.get_image(format, window, 0, 0, size.width, size.height, !0);
        let bytes = image.unwrap().reply().unwrap().data;
        let pixels = bytes.chunks(4).map(|c| u32::from_le_bytes([c[0], c[1], c[2], 0])).collect();
        Picture { width: size.width.into(), height: size.height.into(), pixels }
    }

    /// Waits for Lorraine to end, and asserts that it succeeded.
    #[track_caller]
    pub fn finish(&mut self) {
        self.ends_with(0);
    }

    #[track_caller]
    pub fn ends_with(&mut self, status: i32) {
        self.wait_for_the_end();
        assert_eq!(self.lorraine.0.wait().unwrap().code(), Some(status), "{}", self.notes());
    }

    #[track_caller]
    fn wait_for_the_end(&self) {
        self.wait_until("Lorraine ends", |it| it.heard.iter().all(|h| Arc::strong_count(h) == 1));
    }

    fn root(&self) -> u32 {
        self.connection.setup().roots[0].root
    }

    fn window(&self) -> u32 {
        let tree = self.connection.query_tree(self.root()).unwrap().reply().unwrap();
        *tree.children.first().expect("Lorraine has no window")
    }
}

/// Collects a stream until it ends.
fn listen(stream: impl Read + Send + 'static) -> Arc<Mutex<String>> {
    let text = Arc::new(Mutex::new(String::new()));
    let shared = Arc::clone(&text);
    thread::spawn(move || {
        for byte in BufReader::new(stream).bytes().map_while(Result::ok) {
            shared.lock().unwrap().push(byte.into());
        }
    });
    text
}
