//! Errors whose way out depends on where the user is.

use std::fmt;

/// What went wrong, and what to do about it.
#[derive(Debug)]
pub struct Advised {
    fault: String,
    remedy: Remedy,
}

#[derive(Clone, Copy, Debug)]
pub enum Remedy {
    MoreMemory,
    /// There are too many cells for a format that spells each out.
    Macrocell,
}

impl Remedy {
    pub fn after(self, fault: impl fmt::Display) -> anyhow::Error {
        Advised { fault: fault.to_string(), remedy: self }.into()
    }
}

/// What is too large, if that is the error and another format may hold the cells.
pub fn too_large(error: &anyhow::Error) -> Option<String> {
    match error.downcast_ref()? {
        Advised { fault, remedy: Remedy::Macrocell } => Some(fault.clone()),
        Advised { remedy: Remedy::MoreMemory, .. } => None,
    }
}

/// As the command line words it.
impl fmt::Display for Advised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remedy = match self.remedy {
            Remedy::MoreMemory => "raise it with --memory",
            Remedy::Macrocell => {
                "save it as Macrocell with -o FILE.mc, or count it with --format json"
            }
        };
        write!(f, "{}; {remedy}", self.fault)
    }
}

impl std::error::Error for Advised {}

/// An error and its causes, as the window words them.
pub fn in_window(error: &anyhow::Error) -> String {
    let words = error.chain().map(|cause| match cause.downcast_ref() {
        Some(Advised { fault, remedy: Remedy::MoreMemory }) => {
            format!("{fault}; raise it in the Board tab")
        }
        Some(Advised { fault, remedy: Remedy::Macrocell }) => {
            format!("{fault}; use File, Save as, and a name that ends in .mc")
        }
        None => cause.to_string(),
    });
    words.collect::<Vec<_>>().join(": ")
}
