//! The licences of the code that is linked into what we ship.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// What a game may ship with no duty but a notice.
const PERMISSIVE: [&str; 11] = [
    "MIT",
    "MIT-0",
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "0BSD",
    "ISC",
    "Zlib",
    "BSL-1.0",
    "Unicode-3.0",
];

const PREFACE: &str = "Landforge is linked with Rust's standard library (MIT OR Apache-2.0; copyright The Rust Project \
                       Contributors) and with the crates below. Ship this file with a product that contains it.\n";

/// Puts our licences, and those of the crates, into a folder.
pub fn write(folder: &Path) -> Result<()> {
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        crate::plugin::copy(&crate::root().join(name), &folder.join(name))?;
    }
    Ok(fs::write(folder.join("THIRD-PARTY-NOTICES.txt"), text()?)?)
}

fn text() -> Result<String> {
    let linked = crate::cargo("tree -p landforge -p landforge-cli --target all -e normal,no-proc-macro --prefix none")?;
    let linked: BTreeSet<Vec<&str>> = linked.lines().map(|line| line.split(' ').take(2).collect()).collect();
    let metadata: Value = serde_json::from_str(&crate::cargo("metadata --format-version 1")?)?;

    let mut users_of_text = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        if package["source"].is_null() || !linked.contains(&vec![name, &format!("v{version}")]) {
            continue;
        }
        ensure!(is_permissive(licence), "{name} is under {licence:?}, which games may not be able to ship");
        let mut texts = licence_files(&Path::new(manifest).with_file_name(""))?;
        if texts.is_empty() {
            texts.push(format!("This crate has no licence file. Its authors are {}.", package["authors"]));
        }
        for text in texts {
            users_of_text.entry(text).or_default().push(format!("{name} {version} ({licence})"));
        }
    }
    let rule = "=".repeat(80);
    let mut sections: Vec<String> = users_of_text
        .iter()
        .map(|(text, users)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", users.join("\n")))
        .collect();
    sections.sort();
    Ok(PREFACE.to_owned() + &sections.concat())
}

fn licence_files(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if entry.path().is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start)) {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).replace("\r\n", "\n").trim_end().to_owned());
        }
    }
    Ok(texts)
}

/// Whether each part of an SPDX expression offers a permissive choice.
fn is_permissive(expression: &str) -> bool {
    let plain = expression.replace(['(', ')'], "").replace('/', " OR ");
    plain.split(" AND ").all(|part| part.split(" OR ").any(|choice| PERMISSIVE.contains(&choice.trim())))
}
