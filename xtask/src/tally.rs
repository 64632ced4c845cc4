//! Counts the tests that passed, failed and were skipped, over the Rust and C# runners.

use crate::shell;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fmt;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// The counts so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
}

impl Tally {
    /// Runs some tests, showing their output as it comes, and adds their counts.
    ///
    /// Rust's runner cannot skip a test once it has started. So a test that finds no corpus writes its program and its
    /// name to the file that `MESHWRIGHT_SKIP_LOG` names, and returns.
    pub fn run(&mut self, tests: &mut Command) -> Result<()> {
        let skip_log = tempfile::NamedTempFile::new()?;
        tests.env("MESHWRIGHT_SKIP_LOG", skip_log.path()).stdout(Stdio::piped());
        let mut child = tests.spawn().context("cannot start the tests")?;
        let mut output = String::new();
        for line in BufReader::new(child.stdout.take().context("the tests have no output")?).split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned() + "\n";
            print!("{line}");
            output += &line;
        }
        let status = child.wait()?;
        for name in self.add(&output, &shell::read(skip_log.path())?) {
            println!("skipped {name}: MESHWRIGHT_CORPUS is unset");
        }
        ensure!(status.success(), "the tests failed ({status})");
        Ok(())
    }

    /// Adds a runner's summaries. Returns the tests of the skip log that the runner took for passed.
    fn add<'a>(&mut self, output: &str, skip_log: &'a str) -> Vec<&'a str> {
        for summary in output.lines().filter(|line| line.starts_with("test result: ") || line.starts_with("cs: ")) {
            let words: Vec<&str> = summary.split([' ', ',', ';']).collect();
            for pair in words.windows(2) {
                match (pair[0].parse::<usize>(), pair[1]) {
                    (Ok(count), "passed") => self.passed += count,
                    (Ok(count), "failed") => self.failed += count,
                    (Ok(count), "skipped" | "ignored") => self.skipped += count,
                    _ => {}
                }
            }
        }
        let tests: BTreeSet<(&str, &str)> = skip_log.lines().filter_map(|line| line.split_once('\t')).collect();
        let has_failed = |name: &str| output.contains(&format!("test {name} ... FAILED"));
        let skipped: Vec<&str> = tests.into_iter().map(|(_, name)| name).filter(|name| !has_failed(name)).collect();
        self.passed = self.passed.saturating_sub(skipped.len());
        self.skipped += skipped.len();
        skipped
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} passed, {} failed, {} skipped", self.passed, self.failed, self.skipped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_without_its_corpus_is_skipped_once_unless_it_failed() {
        let rust = "test maps ... ok\ntest broken ... FAILED\n\
            test result: FAILED. 5 passed; 1 failed; 2 ignored; 0 measured; 9 filtered out; finished in 0.1s\n";
        let mut tally = Tally::default();
        assert_eq!(tally.add(rust, "geometry\tmaps\ngeometry\tmaps\ngeometry\tbroken\n"), ["maps"]);
        tally.add("cs: 90 passed, 2 failed, 4 skipped\n", "");
        assert_eq!(tally.to_string(), "94 passed, 3 failed, 7 skipped");
    }
}
