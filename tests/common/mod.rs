//! Runs the `lorraine` command in a home of its own, away from the user's ROMs and saves.

#![allow(dead_code, reason = "each test program uses its own part of this")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The line that `--digest` has printed.
pub fn digest_in(stderr: &str) -> String {
    stderr.lines().find(|line| line.starts_with("digest ")).expect(stderr).into()
}

/// A file under `test-programs/`.
pub fn program(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("test-programs").join(name)
}

/// The main and the extended half of the AROS ROM that `tools/test` has installed.
pub fn aros() -> [PathBuf; 2] {
    let roms = Path::new(env!("CARGO_TARGET_TMPDIR")).join("aros/roms");
    let build = fs::read_dir(roms).ok().and_then(|mut builds| builds.next()?.ok());
    let build = build.expect("the tests need the AROS ROM, which tools/test installs").path();
    ["rom", "ext"].map(|half| build.join(format!("aros-amiga-m68k-{half}.bin")))
}

/// A temporary folder that is the working folder and the user's home. `LORRAINE_HOME` is `home`
/// in it. There is no display and no sound device.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    /// One with no ROM.
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One with AROS installed.
    pub fn with_aros() -> Self {
        let sandbox = Self::new();
        for (half, name) in aros().iter().zip(["rom", "ext"]) {
            sandbox.write(&format!("home/roms/{name}"), fs::read(half).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Puts the guest program `Probe` at a path. `test-programs/hostdrive/probe.c` lists its steps.
    pub fn write_probe(&self, name: &str) {
        self.write(name, fs::read(program("hostdrive/Probe")).unwrap());
    }

    /// Runs a program headless, with these options and then these arguments.
    pub fn launch(&self, options: &str, arguments: &str) -> Outcome {
        self.run(&format!("--headless --seconds 600 {options} -- {arguments}"))
    }

    /// The folder that `lorraine saves` prints.
    pub fn saves_of(&self, file: &str) -> PathBuf {
        self.run(&format!("saves {file}")).succeeds().text().trim_end().into()
    }

    /// The command, with no arguments yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lorraine"));
        let inherited = ["RUST_LOG", "DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "PUBLIC"];
        for name in inherited.into_iter().chain(["AMIGAFOREVERDATA"]) {
            command.env_remove(name);
        }
        command.env("HOME", self.0.path()).env("USERPROFILE", self.0.path());
        command.env("LORRAINE_HOME", self.path("home"));
        command.env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.env("no_proxy", "127.0.0.1");
        command.current_dir(self.0.path());
        command
    }

    /// Runs the command with the words of a line.
    pub fn run(&self, line: &str) -> Outcome {
        self.run_args(line.split_whitespace())
    }

    /// The same, after some commands of the shell, such as `ulimit`.
    pub fn run_after(&self, commands: &str, line: &str) -> Outcome {
        let (lorraine, mut shell) = (self.command(), Command::new("sh"));
        shell.arg("-c").arg(format!("{commands}; exec \"$0\" {line}")).arg(lorraine.get_program());
        for (name, value) in lorraine.get_envs() {
            match value {
                Some(value) => shell.env(name, value),
                None => shell.env_remove(name),
            };
        }
        shell.current_dir(self.0.path()).output().unwrap().into()
    }

    pub fn run_args(&self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Outcome {
        self.command().args(arguments).output().unwrap().into()
    }
}

/// How a command ended.
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Self { status: output.status.code(), stdout: output.stdout, stderr }
    }
}

impl Outcome {
    /// Asserts the status, and that standard error has all these phrases.
    #[track_caller]
    pub fn ends(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in: {}", self.stderr);
        }
        self
    }

    /// Asserts the status, and that standard output has all these phrases.
    #[track_caller]
    pub fn prints(self, status: i32, phrases: &[&str]) -> Self {
        let text = self.text();
        assert_eq!(self.status, Some(status), "{text}{}", self.stderr);
        for phrase in phrases {
            assert!(text.contains(phrase), "no `{phrase}` in: {text}");
        }
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.ends(0, &[])
    }

    /// Standard output.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }
}

/// A screenshot.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Each is `0x00RRGGBB`.
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn from_png(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgb).unwrap();
        assert_eq!(info.color_type, png::ColorType::Rgb);
        let pixels = rgb.chunks(3).map(|c| u32::from_be_bytes([0, c[0], c[1], c[2]])).collect();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }
}
