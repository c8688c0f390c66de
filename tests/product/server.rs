//! `lorraine serve`. The Python package's tests use the rest of its methods.

use std::fs::File;

use serde_json::{Value, json};

use crate::common::{Outcome, Sandbox, program};

fn request(method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params}).to_string()
}

fn replies(sandbox: &Sandbox, lines: &[String]) -> Vec<Value> {
    sandbox.write("requests", lines.join("\n"));
    let input = File::open(sandbox.path("requests")).unwrap();
    let outcome = Outcome::from(sandbox.command().arg("serve").stdin(input).output().unwrap());
    outcome.succeeds().text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_game_is_opened_played_and_read() {
    let sandbox = Sandbox::new();
    let args = json!([program("fourfold/Fourfold"), "--audio", "sound.wav"]);
    let answers = replies(&sandbox, &[
        request("open", json!({"args": args})),
        json!({"jsonrpc": "2.0", "method": "play", "params": {"steps": "click text Hint\nwait 3s"}}).to_string(),
        format!("[{}, {}]", request("text", json!({})), request("screens", Value::Null)),
        request("play", json!({"steps": "wait 1s\nexpect text Nowhere"})),
    ]);
    assert!(answers[0]["result"]["machine"].as_str().unwrap().contains("Lorraine ROM"));
    assert!(answers[1][0]["result"].as_str().unwrap().contains("Try column"));
    let window = &answers[1][1]["result"][0]["windows"][0];
    assert_eq!(
        (&window["gadgets"][1]["label"], &window["menus"][1]["label"]),
        (&json!("Undo"), &json!("Move"))
    );
    let data = &answers[2]["error"]["data"];
    assert_eq!((&data["kind"], &data["line"]), (&json!("unmet"), &json!(2)));
    assert!(data["pictures"]["actual.png"].as_str().unwrap().starts_with("iVBOR"));
    // The end of the input has completed the file.
    assert!(hound::WavReader::open(sandbox.path("sound.wav")).unwrap().duration() > 48_000);
}

#[test]
fn a_bad_request_gets_an_error_and_the_server_goes_on() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine");
    let open = |args: Value| request("open", json!({"args": args}));
    let cases = [
        ("{".into(), -32700),
        ("[".repeat(100_000), -32700),
        ("[]".into(), -32600),
        (r#"{"id": 1, "method": "text"}"#.into(), -32600),
        (format!("[{}0]", "0,".repeat(200_000)), -32600),
        (request("play", json!({"steps": " ".repeat(65 << 20)})), -32600),
        (request("txet", json!({})), -32601),
        (request("text", json!({})), -32000),
        (request("open", json!({"args": "a.adf"})), -32602),
        (request("open", json!({"arg": []})), -32602),
        (open(json!(["--gdb", "0"])), -32000),
        (open(json!(["--serial", "-"])), -32000),
        (open(json!(["missing.adf"])), -32000),
        (open(json!([])), 0),
        (request("run", json!({"seconds": -1})), -32602),
        (request("memory", json!({"address": 0, "length": u32::MAX})), -32602),
        (request("memory", json!({"address": u32::MAX, "length": 2})), -32000),
        (request("load_state", json!({"state": "AAAA"})), -32000),
        (request("screenshot", json!({"path": "notes.txt"})), -32000),
        (request("insert", json!({"drive": 200, "path": "notes.txt"})), -32000),
        (request("run", json!({"frames": 2})), 0),
    ];
    let (lines, codes): (Vec<String>, Vec<i64>) = cases.into_iter().unzip();
    let answers = replies(&sandbox, &lines);
    assert_eq!(
        Vec::from_iter(answers.iter().map(|it| it["error"]["code"].as_i64().unwrap_or(0))),
        codes
    );
    assert_eq!(sandbox.read("notes.txt"), b"mine");
}
