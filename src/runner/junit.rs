//! Results as JUnit XML, which CI systems read.

use std::io::{self, Write};

use lorraine_emulator::player::FailureKind;
use lorraine_emulator::script::escape_controls;

use super::suite::Verdict;

/// Text as XML and HTML must spell it, in an element or an attribute.
pub(super) fn escaped(text: impl ToString) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(escape_controls(&text.to_string()), |text, (sign, entity)| {
        text.replace(*sign, entity)
    })
}

/// A test that could not be run is an `error`, and one that ran and failed a `failure`.
pub fn write(verdicts: &[Verdict], out: &mut dyn Write) -> io::Result<()> {
    let failures = || verdicts.iter().filter_map(|verdict| verdict.failure.as_ref());
    let errors = failures().filter(|failure| failure.kind == FailureKind::BadInput).count();
    let seconds = verdicts.iter().map(|it| it.duration).sum::<std::time::Duration>().as_secs_f64();
    let (tests, failures) = (verdicts.len(), failures().count() - errors);
    let totals = format!(
        r#"name="lorraine" tests="{tests}" failures="{failures}" errors="{errors}" time="{seconds:.3}""#
    );
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n  <testsuite {totals}>"
    )?;
    for verdict in verdicts {
        let (file, seconds) = (escaped(verdict.path.display()), verdict.duration.as_secs_f64());
        let folder = verdict.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let class = folder.map_or("amitest".into(), |folder| escaped(folder.display()));
        let name = escaped(verdict.path.file_name().unwrap_or_default().display());
        write!(
            out,
            r#"    <testcase classname="{class}" name="{name}" file="{file}" time="{seconds:.3}""#
        )?;
        let Some(failure) = &verdict.failure else {
            writeln!(out, "/>")?;
            continue;
        };
        let element = if failure.kind == FailureKind::BadInput { "error" } else { "failure" };
        let message = escaped(failure.cause.lines().next().unwrap_or_default());
        writeln!(out, r#" line="{}">"#, failure.line)?;
        writeln!(out, r#"      <{element} message="{message}">{}</{element}>"#, escaped(failure))?;
        // Jenkins and GitLab show files that are named in this way.
        let files = failure
            .files
            .iter()
            .map(|file| format!("[[ATTACHMENT|{}]]\n", escaped(file.display())));
        writeln!(
            out,
            "      <system-out>{}</system-out>\n    </testcase>",
            String::from_iter(files)
        )?;
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}
