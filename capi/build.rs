//! Picks the profile, and turns the files that `SUDOKU_TABLES` names into constants.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() {
    if let Err(message) = profile().and_then(|profile| tables(&profile)) {
        println!("cargo::error={message}");
    }
}

/// The default must be the one that `cbindgen.toml` has the header pick.
fn profile() -> Result<String, String> {
    let cfg = |name| env::var(format!("CARGO_CFG_{name}")).unwrap_or_default();
    let is_desktop = ["linux", "android", "windows"].contains(&cfg("TARGET_OS").as_str())
        || cfg("TARGET_VENDOR") == "apple"
        || cfg("TARGET_ARCH") == "wasm32";
    let features = cfg("FEATURE");
    let profile = match (features.as_str(), cfg("TARGET_POINTER_WIDTH").as_str()) {
        ("", "16") => "small",
        ("", "32") if !is_desktop => "compact",
        ("", _) => "full",
        (one, _) if !one.contains(',') => one,
        _ => return Err(format!("choose one profile, not {features}")),
    };
    println!(r#"cargo::rustc-check-cfg=cfg(profile, values("small", "compact", "full"))"#);
    println!(r#"cargo::rustc-cfg=profile="{profile}""#);
    Ok(profile.into())
}

fn tables(profile: &str) -> Result<(), String> {
    println!("cargo::rerun-if-env-changed=SUDOKU_TABLES");
    let mut code = String::new();
    let files = env::var("SUDOKU_TABLES").unwrap_or_default();
    for file in files.split(';').filter(|file| !file.is_empty()) {
        println!("cargo::rerun-if-changed={file}");
        functions(Path::new(file), profile, &mut code)
            .map_err(|cause| format!("{file}: {cause}"))?;
    }
    let folder = env::var("OUT_DIR").map_err(|error| error.to_string())?;
    fs::write(Path::new(&folder).join("tables.rs"), code).map_err(|error| error.to_string())
}

/// Writes `sudoku_NAME_highest` and `sudoku_NAME_lowest`.
fn functions(
    file: &Path,
    profile: &str,
    code: &mut String,
) -> Result<(), Box<dyn std::error::Error>> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    if name.contains(|symbol: char| symbol != '_' && !symbol.is_ascii_alphanumeric()) {
        return Err(
            "its name becomes part of a function's, so use only letters, digits and _".into(),
        );
    }
    let table = table(&fs::read_to_string(file)?, profile)?;
    for (direction, call) in [("highest", ""), ("lowest", ".minimizing()")] {
        writeln!(
            code,
            r#"#[unsafe(export_name = "sudoku_{name}_{direction}")]
            extern "C" fn table_{}() -> *const SudokuWeights {{ compiled!(COMPILED, {table}{call}) }}"#,
            code.len(),
        )?;
    }
    Ok(())
}

/// The expression that prepares the table.
fn table(text: &str, profile: &str) -> Result<String, String> {
    let fields =
        text.split(|symbol: char| symbol.is_whitespace() || ",;[]\"\u{feff}".contains(symbol));
    let numbers = fields
        .filter(|field| !field.is_empty())
        .map(|field| {
            field
                .parse()
                .map_err(|_| format!("`{field}` is not an integer of 32 bits"))
        })
        .collect::<Result<Vec<i32>, _>>()?;
    match numbers.len() {
        81 => match numbers
            .iter()
            .find(|&&weight| i16::try_from(weight).is_err())
        {
            Some(weight) => Err(format!("the weight {weight} is not from -32768 to 32767")),
            None => Ok(format!("weights Weights::new(&{numbers:?})")),
        },
        729 if profile == "small" => Err("the small profile takes no values".into()),
        729 => Ok(format!(
            r#"(match target_sudoku_core::Values::new(&{numbers:?}) {{
                Ok(values) => values,
                Err(_) => panic!("a value in SUDOKU_TABLES is beyond SUDOKU_VALUE_LIMIT"),
            }})"#
        )),
        found => Err(format!(
            "expected 81 weights or 729 values, found {found} numbers"
        )),
    }
}
