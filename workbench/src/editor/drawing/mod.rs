//! The drawing, and all that is in hand while it is edited and run.
//!
//! `editor` has the [`Editor`](editor::Editor), and each of these files adds its methods for one job:
//!
//! | File | Job |
//! |---|---|
//! | `running` | letting time pass |
//! | `pointer` | drawing, selecting and placing |
//! | `selection`, `floating`, `held` | what is selected, and the pattern in hand |
//! | `setup` | changing the rule, the board and the panel |
//! | `files`, `keeper`, `sharing` | its file, its versions in a browser, and its link |
//! | `marks` | drawing the board, and what lies over it |

pub(super) mod document;
pub(super) mod editor;
pub mod files;
pub(super) mod floating;
pub(super) mod held;
pub(super) mod keeper;
pub mod marks;
pub(super) mod observer;
pub mod pointer;
pub(super) mod running;
pub(super) mod selection;
pub(super) mod setup;
pub(super) mod sharing;
