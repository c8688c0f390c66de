//! JSON-RPC 2.0, with a message on each line.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

use serde::Serialize;
use serde_json::{Value, json};

/// Room for a large state in Base64.
const LONGEST_LINE: u64 = 64 << 20;
/// Each value costs far more memory than its text, so there may not be more of them in a line.
const MOST_VALUES: usize = 100_000;

pub const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
pub const METHOD_NOT_FOUND: i32 = -32601;
pub const INVALID_PARAMS: i32 = -32602;
/// The request was understood, and could not be carried out.
pub const FAILED: i32 = -32000;

#[derive(Serialize)]
pub struct RpcError {
    pub code: i32,
    pub message: String,
    #[serde(skip_serializing_if = "Value::is_null")]
    pub data: Value,
}

impl RpcError {
    pub fn new(code: i32, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: Value::Null }
    }
}

pub type Answer = Result<Value, RpcError>;

fn response(id: Value, answer: Answer) -> Value {
    match answer {
        Ok(result) => json!({"jsonrpc": "2.0", "id": id, "result": result}),
        Err(error) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
    }
}

fn refusal(code: i32, message: impl Display) -> Option<Value> {
    Some(response(Value::Null, Err(RpcError::new(code, message))))
}

/// Has `call` answer each request, given its method and its parameters.
pub fn serve(
    mut input: impl BufRead,
    mut output: impl Write,
    mut call: impl FnMut(&str, Value) -> Answer,
) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        let length = input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
        let reply = match length {
            0 => return Ok(()),
            LONGEST_LINE if !line.ends_with(b"\n") => {
                input.skip_until(b'\n')?;
                refusal(
                    INVALID_REQUEST,
                    format_args!("a request has at most {} MiB", LONGEST_LINE >> 20),
                )
            }
            _ => answer_line(line.trim_ascii(), &mut call),
        };
        if let Some(reply) = reply {
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
        }
    }
}

fn answer_line(line: &[u8], call: &mut impl FnMut(&str, Value) -> Answer) -> Option<Value> {
    if line.iter().filter(|&&byte| byte == b',').count() > MOST_VALUES {
        return refusal(
            INVALID_REQUEST,
            format_args!("a request has at most {MOST_VALUES} commas"),
        );
    }
    match serde_json::from_slice(line) {
        _ if line.is_empty() => None,
        Err(error) => refusal(PARSE_ERROR, format_args!("this is not JSON: {error}")),
        Ok(Value::Array(batch)) if !batch.is_empty() => {
            let replies = Vec::from_iter(batch.into_iter().filter_map(|it| answer(it, call)));
            (!replies.is_empty()).then(|| replies.into())
        }
        Ok(request) => answer(request, call),
    }
}

/// A request without an `id` is a notification, and gets no reply.
fn answer(request: Value, call: &mut impl FnMut(&str, Value) -> Answer) -> Option<Value> {
    let Value::Object(mut request) = request else {
        return refusal(INVALID_REQUEST, "a request is an object");
    };
    let (id, params) = (request.remove("id"), request.remove("params"));
    if matches!(id, Some(Value::Array(_) | Value::Object(_) | Value::Bool(_))) {
        return refusal(INVALID_REQUEST, "an id is a number or a string");
    }
    let version = request.get("jsonrpc").and_then(Value::as_str);
    let (Some("2.0"), Some(Value::String(method))) = (version, request.get("method")) else {
        let error =
            RpcError::new(INVALID_REQUEST, r#"a request has "jsonrpc": "2.0" and a "method""#);
        return Some(response(id.unwrap_or_default(), Err(error)));
    };
    let is_given = |params: &Value| !params.is_null() && *params != json!([]);
    let answer = call(method, params.filter(is_given).unwrap_or_else(|| json!({})));
    Some(response(id?, answer))
}
