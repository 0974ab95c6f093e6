//! A line of a table: numbers, a header, or nothing.

use super::Table;
use crate::reader::cell::{Csv, MOST_CELLS, is_letter};
use crate::reader::text::{Fault, Place, Text, quote};

/// The numbers of one cell, or of a whole table.
pub struct Row {
    pub place: Place,
    pub numbers: Vec<f64>,
    /// The digits in its label, as 12 for `r1c2`.
    pub label: Option<u32>,
    /// Its first field that is no number.
    pub fault: Option<Fault>,
}

/// What a header tells of the rows under it.
#[derive(Default)]
pub struct Header {
    /// Columns before those of the table.
    pub labels: usize,
    /// Whether it names a column for blank.
    pub has_blank: bool,
    pub fault: Option<Fault>,
}

pub enum Line {
    Blank,
    Title(Header),
    Row(Row),
}

impl Row {
    /// The common case: the right count of numbers with one kind of delimiter, perhaps in brackets.
    /// After a space, a whole table with commas may have a short note, such as its best total.
    pub fn plain<T: Table>(line: &[u8], place: Place) -> Option<Self> {
        let line = line.strip_circumfix(b"[", b"]").unwrap_or(line);
        let delimiter = *line.iter().find(|byte| b",; \t".contains(byte))?;
        let mut numbers = Vec::with_capacity(line.len().min(2 * MOST_CELLS) / 2 + 1);
        let mut rest = line;
        while numbers.len() < MOST_CELLS {
            let (number, after) = leading_number::<T>(rest)?;
            numbers.push(number);
            rest = match after {
                [first, b' ', rest @ ..] | [first, rest @ ..] if *first == delimiter => rest,
                [] => break,
                [b' ', note @ ..] if numbers.len() >= 729 && note.len() < 27 => {
                    (!note.contains(&delimiter)).then_some(())?;
                    break;
                }
                _ => return None,
            };
        }
        let fits = |width: &usize| [*width, 81 * width].contains(&numbers.len());
        T::WIDTHS.iter().any(fits).then_some(Self {
            place,
            numbers,
            label: None,
            fault: None,
        })
    }

    pub fn new<'a, T: Table>(
        text: &Text,
        place: Place,
        fields: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut fault = None;
        let read = |field: &str| {
            // A sheet may show a negative number in parentheses.
            let owed = field.trim_matches([' ', '"']).strip_circumfix("(", ")");
            let sign = if owed.is_some() { -1.0 } else { 1.0 };
            sign * number::<T>(bare(field)).unwrap_or_else(|cause| {
                fault.get_or_insert_with(|| Fault(text.place(field), cause));
                f64::NAN
            })
        };
        let numbers = fields.take(MOST_CELLS).map(read).collect();
        Self {
            place,
            numbers,
            label: None,
            fault,
        }
    }

    /// Whether it counts from 0 or 1, and so may be a header.
    pub fn counts_up(&self) -> bool {
        counts_up(self.numbers.iter().copied())
    }
}

pub fn counts_up(numbers: impl Iterator<Item = f64> + Clone) -> bool {
    (0..2).any(|first| numbers.clone().zip(first..).all(|(x, n)| x == f64::from(n)))
}

#[inline]
fn leading_number<T: Table>(text: &[u8]) -> Option<(f64, &[u8])> {
    let is_negative = *text.first()? == b'-';
    let (start, mut whole) = (usize::from(is_negative), 0_i64);
    let mut end = start;
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        (whole, end) = (
            whole.wrapping_mul(10).wrapping_add((digit - b'0').into()),
            end + 1,
        );
    }
    if !T::IS_WHOLE && matches!(text.get(end), Some(b'.' | b'e' | b'E')) {
        let is_part = |byte: &&u8| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'-' | b'+');
        let (number, rest) = text.split_at(end + text[end..].iter().take_while(is_part).count());
        return Some((str::from_utf8(number).ok()?.parse().ok()?, rest));
    }
    let number = if is_negative {
        whole.wrapping_neg()
    } else {
        whole
    };
    matches!(end - start, 1..16).then(|| (number as f64, &text[end..]))
}

/// A field without its quotes, brackets and spacing.
fn bare(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || "\"'[](){},".contains(c))
}

/// Also with a decimal comma, or as a percentage.
fn number<T: Table>(text: &str) -> Result<f64, String> {
    let (digits, unit) = text
        .strip_suffix('%')
        .map_or((text, 1.0), |it| (it.trim(), 100.0));
    let may_be_thousands = |(head, tail): (&str, &str)| {
        let head = head.trim_start_matches(['-', '+']);
        let is_group = tail.len() == 3 && tail.bytes().all(|byte| byte.is_ascii_digit());
        is_group && matches!(head.parse(), Ok(1..1000_u16))
    };
    match digits.replace(',', ".").parse::<f64>() {
        Ok(_) if T::IS_WHOLE && digits.split_once([',', '.']).is_some_and(may_be_thousands) => {
            let way = "Write whole numbers with digits alone";
            Err(format!(
                "ambiguous: has {} thousands or decimals? {way}",
                quote(text)
            ))
        }
        Ok(number) => Ok(number / unit),
        Err(_) if text.is_empty() => Err("this field is empty: write 0".into()),
        Err(_) => Err(format!("{} is not a number", quote(text))),
    }
}

impl Line {
    pub fn new<T: Table>(line: &Text, csv: &mut Csv) -> Self {
        let place = line.place(line.all);
        // A decimal comma may share a line with tabs, which a table in a sheet has many of.
        let mut fields = match line.all.matches('\t').nth(7) {
            Some(_) if !line.all.contains(",\t") => line.all.split('\t').collect(),
            _ => (csv.fields(line.all, 7))
                .map_or_else(|| line.all.split_whitespace().collect(), |it| it.1),
        };
        let is_empty = |field: &&str| bare(field).is_empty();
        while fields.pop_if(|field| is_empty(field)).is_some() {}
        let margin = fields.iter().copied().take_while(is_empty).count();
        let fields = &fields[margin..];
        let is_number = |field: &&str| number::<crate::Probabilities>(bare(field)).is_ok();
        let labels = fields
            .iter()
            .take(2)
            .copied()
            .take_while(|it| !is_number(it))
            .count();
        let is_numeric = |it: &&str| it.contains(char::is_numeric) && !it.contains(is_letter);
        let numbers = fields
            .iter()
            .filter(|it| is_number(it) || is_numeric(it))
            .count();
        let is_rule = |field: &&str| !field.contains(char::is_alphanumeric);
        if fields.iter().all(is_rule) && fields.len() < 81 {
            return Self::Blank;
        } else if numbers < 4 || 2 * numbers < fields.len() {
            return Self::Title(Header::new(fields, place));
        }
        // A word where a number should be is no label.
        let fewest = if fields.len() < 81 { 9 } else { 729 };
        let labels = labels.min(fields.len().saturating_sub(fewest));
        let mut row = Row::new::<T>(line, place, fields[labels..].iter().copied());
        let label: String = fields[..labels]
            .concat()
            .matches(char::is_numeric)
            .collect();
        row.label = label.parse().ok();
        let header = Header::new(fields, place);
        let is_classes = fields.len() <= 12
            && (is_blank(fields[fields.len() - 1]) || header.has_blank && row.counts_up());
        let has_corner = margin > 0 && labels == 0 && fields.len() > 81 && row.counts_up();
        match () {
            () if is_classes => Self::Title(header),
            () if has_corner => Self::Title(Header {
                labels: 1,
                ..header
            }),
            () => Self::Row(row),
        }
    }
}

fn is_blank(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("blank") || name.contains("empty")
}

impl Header {
    fn new(names: &[&str], place: Place) -> Self {
        let digits = |name: &&str| {
            name.matches(char::is_numeric)
                .collect::<String>()
                .parse()
                .ok()
        };
        let classes: Vec<u32> = names.iter().filter_map(digits).collect();
        let is_word = |name: &&&str| name.contains(is_letter) && digits(name).is_none();
        let is_mixed = !classes.is_sorted() || names.last().is_some_and(|it| is_blank(it));
        let is_of_classes = matches!(classes.len(), 9 | 10) && classes.iter().all(|&it| it < 11);
        let cause = "the columns must be the digits 1 to 9 in turn, after any for blank";
        Self {
            labels: names.iter().take_while(is_word).count() * usize::from(classes.len() > 81),
            has_blank: is_of_classes
                && (classes.len() == 10 || names.iter().any(|it| is_blank(it))),
            fault: (is_of_classes && is_mixed).then(|| Fault(place, cause.into())),
        }
    }
}
