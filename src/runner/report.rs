//! Results as one HTML page that needs no other file.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lorraine_emulator::player::{ACTUAL, DIFFERENCE, EXPECTED, Failure, PlayedStep, STATE};

use super::junit::escaped;
use super::suite::Verdict;

/// The page, which has this mark where the results go.
const PAGE: &str = include_str!("report.html");
const MARK: &str = "<!-- results -->";

pub fn write(verdicts: &[Verdict], out: &mut dyn Write) -> io::Result<()> {
    let (head, foot) = PAGE.split_once(MARK).unwrap_or_default();
    let failed = verdicts.iter().filter(|verdict| verdict.failure.is_some()).count();
    writeln!(out, "{head}<h1>{} passed, {failed} failed</h1>", verdicts.len() - failed)?;
    for (index, verdict) in verdicts.iter().enumerate() {
        if let Some(failure) = &verdict.failure {
            writeln!(
                out,
                "<section id=\"test{index}\"><h2>{}</h2>",
                escaped(verdict.path.display())
            )?;
            let warnings = verdict.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
            let text = escaped(failure.to_string() + &String::from_iter(warnings));
            writeln!(out, "<pre>{text}</pre><div class=\"figures\">")?;
            pictures(failure, out)?;
            history(verdict, out)?;
            writeln!(out, "</div>")?;
            if let Some(state) = failure.file(STATE) {
                let command = escaped(format_args!("lorraine {}", state.display()));
                writeln!(out, "<p>To play on from the failure: <code>{command}</code>")?;
            }
            steps(verdict, out)?;
            writeln!(out, "</section>")?;
        }
    }
    writeln!(out, "<table><tr><th>Result<th>Test<th>Emulated<th>Taken")?;
    for (index, verdict) in verdicts.iter().enumerate() {
        let result = match verdict.failure {
            Some(_) => format!("<a class=\"failed\" href=\"#test{index}\">failed</a>"),
            None => "<span class=\"passed\">passed</span>".into(),
        };
        let (name, taken) = (escaped(verdict.path.display()), verdict.duration.as_secs_f64());
        writeln!(
            out,
            "<tr><td>{result}<td>{name}<td>{:.1} s<td>{taken:.1} s",
            verdict.emulated_seconds
        )?;
        if verdict.failure.is_none() {
            writeln!(out, "<tr><td><td colspan=\"3\">").and_then(|()| steps(verdict, out))?;
        }
    }
    write!(out, "</table>{foot}")
}

fn image(path: &Path, text: &str) -> io::Result<String> {
    fs::read(path).map(|png| inline(&png, text))
}

fn inline(png: &[u8], text: &str) -> String {
    format!("<img alt=\"{text}\" src=\"data:image/png;base64,{}\">", BASE64_STANDARD.encode(png))
}

/// Each step with the screen after it. They show unasked only for a failure.
fn steps(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    let open = if verdict.failure.is_some() { " open" } else { "" };
    writeln!(out, "<details{open}><summary>Steps</summary><ol class=\"steps\">")?;
    for PlayedStep { line, text, seconds, picture } in &verdict.steps {
        let (picture, text) = (inline(picture, "the screen after it"), escaped(text));
        writeln!(
            out,
            "<li>{picture}<code>{text}</code> <small>line {line}, {seconds:.2} s</small>"
        )?;
    }
    writeln!(out, "</ol></details>")
}

fn pictures(failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
    let Some(actual) = failure.file(ACTUAL) else { return Ok(()) };
    let actual = image(actual, "actual")?;
    match failure.file(EXPECTED) {
        Some(expected) => writeln!(
            out,
            "<figure class=\"wipe\"><figcaption><span>Expected</span><span>Actual</span></figcaption>\
             <div>{actual}{}</div><input type=\"range\" max=\"100\" value=\"50\" \
             aria-label=\"From expected to actual\"></figure>",
            image(expected, "expected")?
        )?,
        None => writeln!(out, "<figure><figcaption>The screen</figcaption>{actual}</figure>")?,
    }
    failure.file(DIFFERENCE).map_or(Ok(()), |path| {
        let caption = "<figcaption>Difference: red differs, blue is ignored</figcaption>";
        writeln!(out, "<figure>{caption}{}</figure>", image(path, "difference")?)
    })
}

fn history(verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
    let Some(last) = verdict.history.len().checked_sub(1) else { return Ok(()) };
    write!(
        out,
        "<figure class=\"film\"><figcaption>Before the failure <output></output></figcaption>"
    )?;
    for (seconds, path) in &verdict.history {
        write!(out, "{}", image(path, &format!("at {seconds:.2} s"))?)?;
    }
    writeln!(
        out,
        "<input type=\"range\" max=\"{last}\" value=\"{last}\" aria-label=\"Time\"><button>Play</button></figure>"
    )
}
