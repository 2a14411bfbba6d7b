//! A Markdown table of figures and their budgets.

use std::process::ExitCode;

pub struct Table {
    misses: usize,
}

impl Table {
    pub fn start() -> Self {
        println!("| What | Measured | Budget |\n|---|---|---|");
        Self { misses: 0 }
    }

    pub fn note(&self, what: &str, value: impl std::fmt::Display) {
        println!("| {what} | {value} | |");
    }

    pub fn at_most(&mut self, what: &str, value: u64, budget: u64) {
        self.row(what, format!("{value} | at most {budget}"), value <= budget);
    }

    pub fn times_fewer(&mut self, what: &str, value: f64, peer: f64, budget: f64) {
        let ratio = peer / value;
        let figures = format!("{value:.0} against {peer:.0}: {ratio:.1}x fewer");
        self.row(what, format!("{figures} | at least {budget}x"), ratio >= budget);
    }

    pub fn row(&mut self, what: &str, figures: String, is_met: bool) {
        println!("| {what} | {figures}{} |", if is_met { "" } else { " MISSED" });
        self.misses += usize::from(!is_met);
    }

    pub fn outcome(self) -> ExitCode {
        if self.misses == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}
