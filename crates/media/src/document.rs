//! Documents to read: plain text with the console's escapes, and AmigaGuide.

use std::collections::HashMap;

use super::tree::{fold, from_utf8_or_latin1};

/// A stretch of text, which may lead to the page of a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub link: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub title: String,
    pub spans: Vec<Span>,
}

/// The pages of a file, the first to be read first. There are none if it is not text.
pub fn pages(bytes: &[u8]) -> Vec<Page> {
    if bytes.iter().take(4096).filter(|byte| matches!(byte, 0..=6)).count() > 8 {
        return Vec::new();
    }
    let text = without_escapes(&from_utf8_or_latin1(bytes));
    let is_guide =
        text.trim_start().get(..9).is_some_and(|it| it.eq_ignore_ascii_case("@database"));
    let plain = || {
        vec![Page { title: String::new(), spans: vec![Span { text: text.clone(), link: None }] }]
    };
    is_guide.then(|| guide(&text)).filter(|pages| !pages.is_empty()).unwrap_or_else(plain)
}

fn without_escapes(text: &str) -> String {
    let (mut signs, mut plain) = (text.chars().peekable(), String::new());
    while let Some(sign) = signs.next() {
        if sign == '\u{9B}' || sign == '\x1B' && signs.next_if_eq(&'[').is_some() {
            signs.find(|sign| *sign >= '@');
        } else if !sign.is_control() || sign == '\n' || sign == '\t' {
            plain.push(sign);
        }
    }
    plain
}

/// The first word of some, which may be in quotes, and the rest.
fn word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    match text.strip_prefix('"') {
        Some(rest) => rest.split_once('"').unwrap_or((rest, "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    }
}

fn guide(text: &str) -> Vec<Page> {
    // Each node's name, title and body.
    let (mut nodes, mut is_open) = (Vec::<(String, &str, String)>::new(), false);
    for line in text.lines() {
        let command = line.strip_prefix('@').filter(|rest| !rest.starts_with('{')).map(word);
        match (command, nodes.last_mut().filter(|_| is_open)) {
            (Some((command, rest)), _) if command.eq_ignore_ascii_case("node") => {
                let (name, rest) = word(rest);
                let title = Some(word(rest).0).filter(|it| !it.is_empty()).unwrap_or(name);
                nodes.push((fold(name), title, String::new()));
                is_open = true;
            }
            (Some((command, _)), _) => is_open &= !command.eq_ignore_ascii_case("endnode"),
            (None, Some((.., body))) => body.extend([line, "\n"]),
            (None, None) => {}
        }
    }
    if let Some(main) = nodes.iter().position(|node| node.0 == "MAIN") {
        nodes[..=main].rotate_right(1);
    }
    let numbers: HashMap<_, _> =
        HashMap::from_iter(nodes.iter().enumerate().map(|(number, node)| (&*node.0, number)));
    let page = |(_, title, body): &(_, &str, String)| Page {
        title: title.to_string(),
        spans: spans(body, &numbers),
    };
    nodes.iter().map(page).collect()
}

/// A button that leads to no node, such as one that would run a command, is only its label.
fn spans(mut body: &str, nodes: &HashMap<&str, usize>) -> Vec<Span> {
    let mut spans = Vec::<Span>::new();
    let mut add = |text: &str, link: Option<usize>| match spans.last_mut() {
        Some(last) if link.is_none() && last.link.is_none() => last.text += text,
        _ => spans.push(Span { text: text.into(), link }),
    };
    while let Some((before, rest)) = body.split_once("@{") {
        if let Some(before) = before.strip_suffix('\\') {
            add(&(before.replace("\\@", "@") + "@{"), None);
            body = rest;
            continue;
        }
        add(&before.replace("\\@", "@"), None);
        let (label, rest) =
            if rest.trim_start().starts_with('"') { word(rest) } else { ("", rest) };
        let (command, after) = rest.split_once('}').unwrap_or((rest, ""));
        let (verb, target) = word(command);
        let name = fold(word(target).0.rsplit('/').next().unwrap_or_default());
        let link = nodes.get(&*name).filter(|_| ["LINK", "ALINK"].contains(&&*fold(verb)));
        add(label, link.copied());
        body = after;
    }
    add(&body.replace("\\@", "@"), None);
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(text: &str, link: Option<usize>) -> Span {
        Span { text: text.into(), link }
    }

    #[test]
    fn a_guide_has_its_main_node_first_and_only_its_links_lead_anywhere() {
        let guide =
            b"@DATABASE x\n@node Rules \"The rules\"\nNone.\n@endnode\nlost\n@node main\n@toc x\n\
            @{b}See@{ub} @{\" them \" link \"rules\"} or @{\"run\" system Rules} a\\@b\n@endnode";
        let pages = pages(guide);
        assert_eq!(
            pages[0].spans,
            [span("See ", None), span(" them ", Some(1)), span(" or run a@b\n", None)]
        );
        assert_eq!(
            pages[1],
            Page { title: "The rules".into(), spans: vec![span("None.\n", None)] }
        );
    }

    #[test]
    fn text_loses_its_escapes_and_a_binary_file_is_no_document() {
        assert_eq!(pages(b"\x1B[1;33mGr\xFC\xDFe\x9B0m\r\n")[0].spans, [span("Grüße\n", None)]);
        assert!(pages(&[0; 100]).is_empty());
    }
}
