//! The page that shows a title's manuals.

use lorraine_emulator::manuals::Manual;
use lorraine_media::document::Span;
use lorraine_media::tree::{self, printable};

use super::widget::{Look, PAGE, PRINT_SIZE, Sheet};
use crate::window::canvas::{Rect, rect};
use crate::window::commands::Command;
use crate::window::lettering::Face;
use crate::window::page::{Bookmark, Page};

const COLUMNS: usize = 80;
const TAB: usize = 8;
const LINE_STEP: f32 = 16.5;
const MOST_PIECES: usize = 40_000;

pub fn page(sheet: &mut Sheet, manuals: &[Manual], at: Bookmark) {
    let Some((manual, page)) =
        manuals.get(at.manual).and_then(|it| Some((it, it.pages.get(at.page)?)))
    else {
        return sheet.note("No README, doc or AmigaGuide came with this title.");
    };
    let turn_to =
        |manual, page| Command::Show(Page::Manual(Bookmark { manual, page, scroll: 0.0 }));
    let title = if page.title.is_empty() { tree::split(&manual.path).1 } else { &page.title };
    (sheet.title, sheet.subtitle, sheet.is_text) =
        (printable(title), printable(&manual.path), true);
    sheet.back = (at.page > 0).then(|| turn_to(at.manual, 0));
    let (line, next) = (sheet.below(44.0, 10.0), (at.manual + 1) % manuals.len());
    let buttons = [
        ("Back to the game", Some(Command::Menu)),
        ("Contents", sheet.back.clone()),
        ("Next page", (at.page + 1 < manual.pages.len()).then(|| turn_to(at.manual, at.page + 1))),
        ("Next document", (next != at.manual).then(|| turn_to(next, 0))),
    ];
    let useful = buttons.into_iter().filter_map(|(label, command)| Some((label, command?)));
    for (place, (label, command)) in useful.enumerate() {
        let area = Rect { x: PAGE.x + 140.0 * place as f32, width: 132.0, ..line };
        sheet.add(area, Look::Button, label).does(command);
    }
    let (top, width) = (PAGE.y + sheet.filled, Face::Fixed.advance(' ', PRINT_SIZE));
    let pieces = pieces(&page.spans);
    for Piece { line, column, text, link } in &pieces {
        let (x, y) = (PAGE.x + width * *column as f32, top + LINE_STEP * *line as f32);
        let area = rect(x, y, width * text.chars().count() as f32, LINE_STEP);
        sheet.add(area, Look::Print, text).command = link.map(|page| turn_to(at.manual, page));
    }
    if pieces.len() >= MOST_PIECES {
        sheet.filled = sheet.end() - PAGE.y;
        sheet.note("The rest is too long to be shown.");
    }
}

/// As much of a span as is on one line.
#[derive(Debug, PartialEq)]
struct Piece {
    line: usize,
    column: usize,
    text: String,
    link: Option<usize>,
}

/// A line that is too long is broken between its words.
fn pieces(spans: &[Span]) -> Vec<Piece> {
    let (mut pieces, mut line, mut column) = (Vec::<Piece>::new(), 0, 0);
    for Span { text, link } in spans {
        let mut is_new = true;
        for word in text.split_inclusive([' ', '\n', '\t']) {
            if column > 0 && column + word.trim_end().chars().count() > COLUMNS {
                (line, column, is_new) = (line + 1, 0, true);
            }
            for sign in word.chars() {
                if sign == '\n' || column >= COLUMNS && !sign.is_whitespace() {
                    (line, column, is_new) = (line + 1, 0, true);
                }
                if sign == '\n' || column >= COLUMNS {
                    continue;
                } else if pieces.len() >= MOST_PIECES {
                    return pieces;
                } else if std::mem::take(&mut is_new) {
                    pieces.push(Piece { line, column, text: String::new(), link: *link });
                }
                let (sign, count) =
                    if sign == '\t' { (' ', TAB - column % TAB) } else { (sign, 1) };
                pieces
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.text.extend(std::iter::repeat_n(sign, count)));
                column += count;
            }
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabs_and_links_keep_their_columns_and_a_long_line_is_broken_between_words() {
        let long = "word ".repeat(15) + "unbroken";
        let spans = [("a\tb ", None), ("link", Some(1)), (&*format!("\n\n{long}"), None)];
        let pieces = pieces(&spans.map(|(text, link)| Span { text: text.into(), link }));
        let places = Vec::from_iter(pieces.iter().map(|it| (it.line, it.column, &*it.text)));
        assert_eq!(
            places,
            [(0, 0, "a       b "), (0, 10, "link"), (2, 0, &long[..75]), (3, 0, "unbroken")]
        );
    }
}
