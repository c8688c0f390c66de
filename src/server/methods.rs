//! What each method does. Bytes travel in Base64.

use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lorraine_emulator::player::Failure;
use lorraine_emulator::script::unknown;
use lorraine_emulator::{ErrorKind, Options};
use lorraine_media::png::Image;
use lorraine_media::tree::{from_latin1, to_latin1};
use lorraine_media::wav;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::json_rpc::{Answer, FAILED, INVALID_PARAMS, METHOD_NOT_FOUND, RpcError};
use crate::library::{Amiga, Error, Joy, MouseButton};

const SAMPLE_RATE: u32 = 48_000;
const MOST_MEMORY: u32 = 16 << 20;

/// Each method with the parameters that it knows.
const METHODS: &[(&str, &[&str])] = &[
    ("open", &["args", "drives"]),
    ("close", &[]),
    ("status", &[]),
    ("play", &["steps"]),
    ("run", &["frames", "seconds"]),
    ("key", &["key", "down"]),
    ("mouse", &["right", "down"]),
    ("button", &["button", "down"]),
    ("joystick", &["port", "switches"]),
    ("input", &["text", "end"]),
    ("insert", &["drive", "path"]),
    ("eject", &["drive"]),
    ("reset", &[]),
    ("screenshot", &["path"]),
    ("pixels", &["points"]),
    ("text", &[]),
    ("texts", &[]),
    ("screens", &[]),
    ("tasks", &[]),
    ("output", &[]),
    ("serial", &[]),
    ("audio", &[]),
    ("memory", &["address", "symbol", "length"]),
    ("symbols", &[]),
    ("file", &["path"]),
    ("save_state", &[]),
    ("load_state", &["state"]),
    ("notices", &[]),
];

/// The Amiga that is open, if one is.
#[derive(Default)]
pub struct Session(Option<Amiga>);

struct Params(Map<String, Value>);

fn invalid(message: impl std::fmt::Display) -> RpcError {
    RpcError::new(INVALID_PARAMS, message)
}

impl Params {
    /// An `Option` may be left out.
    fn get<T: DeserializeOwned>(&mut self, name: &str) -> Result<T, RpcError> {
        let value = self.0.remove(name);
        let is_given = value.is_some();
        serde_json::from_value(value.unwrap_or_default()).map_err(|error| match is_given {
            true => invalid(format_args!("`{name}`: {error}")),
            false => invalid(format_args!("`{name}` is missing")),
        })
    }
}

/// The value of the word among these that was given.
fn choose<T: Copy>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T, RpcError> {
    let found = choices.iter().find(|choice| choice.0 == word).map(|choice| choice.1);
    found.ok_or_else(|| invalid(unknown(what, word, choices.iter().map(|choice| choice.0))))
}

impl From<Error> for RpcError {
    fn from(error: Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Usage => "usage",
            ErrorKind::SeveralPrograms => "several_programs",
            ErrorKind::BadState => "bad_state",
            ErrorKind::Crash => "crash",
            ErrorKind::TimeLimit => "time_limit",
            ErrorKind::Unmet => "unmet",
            ErrorKind::Host => "host",
            _ => "bad_file",
        };
        Self { data: json!({"kind": kind, "choices": error.choices()}), ..Self::new(FAILED, error) }
    }
}

fn base64(bytes: impl AsRef<[u8]>) -> Value {
    BASE64_STANDARD.encode(bytes).into()
}

fn png(image: &Image) -> Value {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = image.write(&mut bytes);
    base64(bytes)
}

fn with_pictures(failure: &Failure) -> RpcError {
    let mut error = RpcError::from(Error::of_failure(failure));
    let pictures = failure.pictures.iter().map(|(name, image)| (name.to_string(), png(image)));
    (error.data["line"], error.data["pictures"]) = (failure.line.into(), pictures.collect());
    error
}

impl Session {
    pub fn close(&mut self) -> Result<(), Error> {
        self.0.take().map_or(Ok(()), Amiga::finish)
    }

    pub fn call(&mut self, method: &str, params: Value) -> Answer {
        let Some((_, names)) = METHODS.iter().find(|it| it.0 == method) else {
            let message = unknown(
                "a method",
                &method[..method.floor_char_boundary(80)],
                METHODS.iter().map(|it| it.0),
            );
            return Err(RpcError::new(METHOD_NOT_FOUND, message));
        };
        let Value::Object(params) = params else { return Err(invalid("`params` is an object")) };
        if let Some(name) = params.keys().find(|name| !names.contains(&name.as_str())) {
            return Err(invalid(format_args!(
                "`{method}` has no parameter `{name:.80}`; it has {names:?}"
            )));
        }
        let mut params = Params(params);
        match (method, &mut self.0) {
            ("open", _) => self.open(params.get("args")?, params.get("drives")?),
            ("close", _) => Ok(self.close().map(|()| Value::Null)?),
            (_, Some(amiga)) => call_amiga(amiga, method, params),
            (_, None) => Err(Error::new(ErrorKind::Usage, "no Amiga is open; call `open`").into()),
        }
    }

    /// An Amiga that was open is switched off first.
    fn open(&mut self, words: Vec<String>, drives: Option<u8>) -> Answer {
        let options =
            Options { least_drives: drives.unwrap_or(0), ..Options::parse(words).map_err(Error)? };
        let refusal = if options.script.is_some() {
            "--script is not an option here; give the steps to `play`"
        } else if options.debug.gdb.is_some() {
            "--gdb is not an option here, since the server opens no port"
        } else if options.output_files().any(|(path, _)| is_standard_output(path)) {
            "standard output carries the replies, so an output has to be a file"
        } else {
            self.close()?;
            return Ok(status(self.0.insert(Amiga::start(options)?)));
        };
        Err(Error::new(ErrorKind::Usage, refusal).into())
    }
}

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].map(Path::new).contains(&path)
}

fn status(amiga: &Amiga) -> Value {
    let seconds = amiga.elapsed().as_secs_f64();
    json!({"machine": amiga.machine(), "seconds": seconds, "exit_code": amiga.exit_code()})
}

fn call_amiga(amiga: &mut Amiga, method: &str, mut params: Params) -> Answer {
    match method {
        "status" => {}
        "play" => {
            amiga.try_to_play(&params.get::<String>("steps")?)?.map_err(|it| with_pictures(&it))?
        }
        "run" => match (params.get("frames")?, params.get("seconds")?) {
            (Some(frames), None) => amiga.run_frames(frames)?,
            (None, Some(seconds)) => {
                amiga.run_for(Duration::try_from_secs_f64(seconds).map_err(invalid)?)?
            }
            _ => return Err(invalid("give either `frames` or `seconds`")),
        },
        "key" => amiga.set_key(&params.get::<String>("key")?, params.get("down")?)?,
        "mouse" => {
            let [right, down]: [i16; 2] = [params.get("right")?, params.get("down")?];
            amiga.roll_mouse(right.into(), down.into())?;
        }
        "button" => {
            use MouseButton::{Left, Middle, Right};
            let buttons = [("left", Left), ("right", Right), ("middle", Middle)];
            let button = choose("a button", &params.get::<String>("button")?, &buttons)?;
            amiga.set_mouse_button(button, params.get("down")?)?;
        }
        "joystick" => {
            use Joy::{Down, Fire, Fire2, Left, Right, Up};
            let all = [
                ("up", Up),
                ("down", Down),
                ("left", Left),
                ("right", Right),
                ("fire", Fire),
                ("fire2", Fire2),
            ];
            let words = params.get::<Vec<String>>("switches")?.into_iter();
            let closed: Result<Vec<_>, _> =
                words.map(|word| choose("a switch", &word, &all)).collect();
            amiga.set_joystick(params.get("port")?, &closed?)?;
        }
        "input" => {
            let (text, is_end) = (params.get::<Option<String>>("text")?, params.get("end")?);
            amiga.give_input(&to_latin1(&text.unwrap_or_default()), Some(true) != is_end);
        }
        "insert" => amiga.insert_disk(params.get("drive")?, params.get::<PathBuf>("path")?)?,
        "eject" => amiga.eject_disk(params.get("drive")?)?,
        "reset" => amiga.reset()?,
        "load_state" => {
            amiga.load_state(
                &BASE64_STANDARD.decode(params.get::<String>("state")?).map_err(invalid)?,
            )?;
        }
        _ => return look(amiga, method, params),
    }
    Ok(status(amiga))
}

/// The methods that let no time pass, and give something other than the status.
fn look(amiga: &mut Amiga, method: &str, mut params: Params) -> Answer {
    let absent = |what: String| RpcError::from(Error::new(ErrorKind::Unmet, what));
    Ok(match method {
        "screenshot" => {
            let picture = amiga.screenshot();
            let (width, height) = (picture.width(), picture.height());
            match params.get::<Option<PathBuf>>("path")? {
                Some(path) => amiga.save_screenshot(&path).map(|()| json!({"width": width, "height": height}))?,
                None => json!({"width": width, "height": height, "png": png(&picture.0)}),
            }
        }
        "pixels" => {
            let (picture, points) = (amiga.screenshot(), params.get::<Vec<[u32; 2]>>("points")?);
            points.into_iter().map(|[x, y]| json!(picture.pixel(x, y))).collect()
        }
        "text" => amiga.text().join("\n").into(),
        "texts" => Value::from_iter(amiga.texts().into_iter().map(|it| {
            json!({"text": it.text, "area": [it.place.x, it.place.y, it.place.width, it.place.height]})
        })),
        "screens" => json!(amiga.screens()),
        "tasks" => amiga.tasks().join("\n").into(),
        "output" => from_latin1(&amiga.take_output()?).into(),
        "serial" => from_latin1(&amiga.take_serial()?).into(),
        "audio" => {
            let samples = amiga.take_samples()?;
            base64([wav::header(SAMPLE_RATE, Some(samples.len() as u64)), wav::data(&samples)].concat())
        }
        "memory" => {
            let (offset, length) = (params.get::<Option<u32>>("address")?, params.get::<u32>("length")?);
            let base = match params.get::<Option<String>>("symbol")? {
                Some(name) => amiga.address_of(&name).ok_or_else(|| absent(format!("there is no symbol `{name}` in memory")))?,
                None => offset.map(|_| 0).ok_or_else(|| invalid("give `address` or `symbol`"))?,
            };
            if length > MOST_MEMORY {
                return Err(invalid(format_args!("`length` is at most {MOST_MEMORY}")));
            }
            let address = base.wrapping_add(offset.unwrap_or(0));
            let bytes = amiga.read_memory(address, length);
            base64(bytes.ok_or_else(|| absent(format!("there are no {length} bytes of memory at ${address:06x}")))?)
        }
        "symbols" => {
            let names = amiga.symbols().into_iter();
            Value::Object(names.filter_map(|name| Some((name.clone(), amiga.address_of(&name)?.into()))).collect())
        }
        "file" => amiga.read_file(&params.get::<String>("path")?).map(base64).into(),
        "save_state" => base64(amiga.save_state()?),
        _ => Value::from_iter(amiga.take_notices().into_iter().map(|notice| {
            json!({"level": format!("{:?}", notice.level()).to_lowercase(), "text": notice.to_string()})
        })),
    })
}
