#![doc = include_str!("../README.md")]
#![cfg_attr(not(test), no_std)]
#![deny(missing_docs, unsafe_code)]

// Data goes one way, and a module imports only from those on its left:
//
// rule -> kernel -> board -> state -> pattern | watch | draw -> player -> show
pub mod board;
pub mod draw;
mod kernel;
pub mod pattern;
mod player;
pub mod rule;
pub mod show;
mod state;
pub mod watch;

#[doc(inline)]
pub use {
    board::{Board, Grid},
    draw::{Style, Theme},
    kernel::tile,
    pattern::{Pattern, library as patterns},
    player::Player,
    rule::{Edges, Rule},
    show::Show,
    state::snapshot,
};

// These names can be imported from here too, but the docs list them only in their modules.
// A check of the released API must see them, and asks for that with the `cfg`.
#[cfg_attr(not(embedded_life_all_paths), doc(hidden))]
pub use {
    board::{Density, DynGrid, Runner, SizeError, Threads, words_needed},
    draw::{Caption, Picture},
    pattern::{
        Bounds, Excerpt, Extent, FitError, ParseError, ParseErrorKind, Plaintext, Remark, Rle,
        RleRuns,
    },
    rule::RuleError,
    watch::{Verdict, Watch},
};
