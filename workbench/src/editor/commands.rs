//! The one table of commands. The keys, the buttons and the help all come from it.

use egui::Key;

use super::shortcut::{Shortcut, ctrl, ctrl_shift, key, shift};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Draw,
    Select,
    Pan,
    /// For a finger, which cannot hover.
    Ask,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Pause,
    Step,
    StepBack,
    Rewind,
    Faster,
    Slower,
    GoTo,
    ResetGeneration,
    Identify,
    Random,
    Clear,
    SwitchEdges,
    SwitchShow,
    SaveConfig,
    SaveFirmware,
    SaveHeader,
    Use(Tool),
    Undo,
    Redo,
    SelectAll,
    Cut,
    Copy,
    Paste,
    Delete,
    Rotate,
    Flip,
    StepPart,
    FillSelection,
    PutDown,
    Cancel,
    NextStamp,
    PreviousStamp,
    MoveCursor(i8, i8),
    Click,
    ZoomIn,
    ZoomOut,
    Fit,
    SwitchFollow,
    Pan(i8, i8),
    NextTheme,
    SwitchAges,
    SwitchInheriting,
    SwitchFates,
    SwitchSidebar,
    FullScreen,
    LargerText,
    SmallerText,
    Open,
    Drawings,
    OpenClipboard,
    Save,
    SaveAs,
    ExportCsv,
    ExportPng,
    ExportGif,
    QuickSave,
    QuickPicture,
    CopyLink,
    CopyWallLink,
    Help,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Play,
    Edit,
    View,
    File,
    /// These have keys but no place in a menu.
    Keyboard,
}

pub struct Entry {
    pub command: Command,
    pub group: Group,
    /// The first is the one to show.
    pub keys: &'static [Shortcut],
    pub label: &'static str,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
}

const fn once(
    group: Group,
    command: Command,
    label: &'static str,
    keys: &'static [Shortcut],
) -> Entry {
    Entry { command, group, keys, label, repeats: false }
}

const fn held(
    group: Group,
    command: Command,
    label: &'static str,
    keys: &'static [Shortcut],
) -> Entry {
    Entry { repeats: true, ..once(group, command, label, keys) }
}

#[rustfmt::skip]
pub const TABLE: &[Entry] = {
    use {Command::*, Group::*};
    &[
        once(Play,     Pause,             "Play or pause",               &[key(Key::Space)]),
        held(Play,     Step,              "Step one generation",         &[key(Key::N)]),
        held(Play,     StepBack,          "Step back",                   &[key(Key::B)]),
        once(Play,     Rewind,            "Back to the start",           &[key(Key::Home)]),
        held(Play,     Faster,            "Faster",                      &[key(Key::Plus), key(Key::Equals)]),
        held(Play,     Slower,            "Slower",                      &[key(Key::Minus)]),
        once(Play,     GoTo,              "Go to a generation",          &[key(Key::G)]),
        once(Play,     ResetGeneration,   "Call this generation 0",      &[shift(Key::G)]),
        once(Play,     Identify,          "Identify",                    &[key(Key::Y)]),
        once(Play,     Random,            "New random board, or next game", &[key(Key::R)]),
        once(Play,     Clear,             "Clear the board",             &[key(Key::C)]),
        once(Play,     SwitchEdges,       "Wrapping or dead edges",      &[key(Key::E)]),
        once(Play,     SwitchShow,        "Switch between Life and the wall", &[key(Key::W)]),
        held(Edit,     Undo,              "Undo",                        &[ctrl(Key::Z)]),
        held(Edit,     Redo,              "Redo",                        &[ctrl(Key::Y), ctrl_shift(Key::Z)]),
        once(Edit,     Use(Tool::Draw),   "Draw cells",                  &[key(Key::D)]),
        once(Edit,     Use(Tool::Select), "Select, or move a selection", &[key(Key::V)]),
        once(Edit,     Use(Tool::Pan),    "Drag the view",               &[key(Key::H)]),
        once(Edit,     Use(Tool::Ask),    "Ask about a cell",            &[key(Key::K)]),
        once(Edit,     SelectAll,         "Select all",                  &[ctrl(Key::A)]),
        once(Edit,     Cut,               "Cut",                         &[ctrl(Key::X)]),
        once(Edit,     Copy,              "Copy as RLE",                 &[ctrl(Key::C)]),
        once(Edit,     Paste,             "Paste",                       &[ctrl(Key::V)]),
        once(Edit,     Delete,            "Clear the selection",         &[key(Key::Delete), key(Key::Backspace)]),
        once(Edit,     Rotate,            "Rotate",                      &[key(Key::O)]),
        once(Edit,     Flip,              "Flip",                        &[key(Key::F)]),
        held(Edit,     StepPart,          "Step only what is held or selected", &[shift(Key::N)]),
        once(Edit,     FillSelection,     "Fill the selection at random", &[shift(Key::R)]),
        once(Edit,     PutDown,           "Put the selection down",      &[]),
        once(Edit,     Cancel,            "Stop, cancel, or deselect",   &[key(Key::Escape)]),
        held(View,     ZoomIn,            "Zoom in",                     &[key(Key::Z)]),
        held(View,     ZoomOut,           "Zoom out",                    &[key(Key::X)]),
        once(View,     Fit,               "Fit the live cells",          &[key(Key::Num0)]),
        once(View,     SwitchFollow,      "Follow the live cells",       &[key(Key::L)]),
        once(View,     NextTheme,         "Next theme",                  &[key(Key::T)]),
        once(View,     SwitchAges,        "Colour by age",               &[key(Key::A)]),
        once(View,     SwitchInheriting,  "Inherit colour from parents", &[key(Key::U)]),
        once(View,     SwitchFates,       "Mark births and deaths",      &[key(Key::M)]),
        once(View,     SwitchSidebar,     "Sidebar",                     &[key(Key::F9)]),
        once(View,     FullScreen,        "Full screen",                 &[key(Key::F11)]),
        once(View,     LargerText,        "Larger text",                 &[ctrl(Key::Plus), ctrl(Key::Equals)]),
        once(View,     SmallerText,       "Smaller text",                &[ctrl(Key::Minus)]),
        once(File,     Open,              "Open…",                       &[ctrl(Key::O)]),
        once(File,     Drawings,          "Your drawings and walls…",    &[shift(Key::D)]),
        once(File,     OpenClipboard,     "Open the clipboard",          &[ctrl_shift(Key::V)]),
        once(File,     Save,              "Save",                        &[ctrl(Key::S)]),
        once(File,     SaveAs,            "Save as…",                    &[ctrl_shift(Key::S)]),
        once(File,     ExportPng,         "Export a PNG…",               &[ctrl(Key::I)]),
        once(File,     ExportGif,         "Export a GIF from here…",     &[ctrl(Key::G)]),
        once(File,     ExportCsv,         "Export the graph as CSV…",    &[ctrl(Key::E)]),
        once(File,     QuickSave,         "Save a copy as life-N.rle",   &[key(Key::S)]),
        once(File,     QuickPicture,      "Save as life-N.png",          &[key(Key::I)]),
        once(File,     CopyLink,          "Copy link",                   &[shift(Key::L)]),
        once(File,     CopyWallLink,      "Copy a link to the wall",     &[]),
        once(File,     SaveConfig,        "Save the wall's config…",     &[]),
        once(File,     SaveFirmware,      "Save firmware for a Pico…",   &[shift(Key::U)]),
        once(File,     SaveHeader,        "Save a header for Arduino…",  &[]),
        once(File,     Help,              "Help",                        &[key(Key::Questionmark), key(Key::F1)]),
        once(File,     Quit,              "Quit",                        &[key(Key::Q), ctrl(Key::Q)]),
        held(Keyboard, NextStamp,         "Pick up the next pattern",    &[key(Key::P)]),
        held(Keyboard, PreviousStamp,     "Pick up the one before",      &[shift(Key::P)]),
        held(Keyboard, Pan(1, 0),         "Look left",                   &[key(Key::ArrowLeft)]),
        held(Keyboard, Pan(-1, 0),        "Look right",                  &[key(Key::ArrowRight)]),
        held(Keyboard, Pan(0, 1),         "Look up",                     &[key(Key::ArrowUp)]),
        held(Keyboard, Pan(0, -1),        "Look down",                   &[key(Key::ArrowDown)]),
        held(Keyboard, MoveCursor(-1, 0), "Point one cell left",         &[shift(Key::ArrowLeft)]),
        held(Keyboard, MoveCursor(1, 0),  "Point one cell right",        &[shift(Key::ArrowRight)]),
        held(Keyboard, MoveCursor(0, -1), "Point one cell up",           &[shift(Key::ArrowUp)]),
        held(Keyboard, MoveCursor(0, 1),  "Point one cell down",         &[shift(Key::ArrowDown)]),
        once(Keyboard, Click,             "Click that cell, or put down", &[key(Key::Enter)]),
    ]
};

impl Command {
    pub fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.command == self).expect("every command is in the table")
    }

    /// Whether a floating selection goes on floating.
    pub(super) fn leaves_floating(self) -> bool {
        use Command::*;
        match self {
            Rotate | Flip | StepPart | Cut | Copy | Delete | Cancel | Click => true,
            Use(_) | Faster | Slower | Help | Pan(..) | MoveCursor(..) => true,
            _ => self.entry().group == Group::View,
        }
    }

    /// Shift counts only where the table has it, since some layouts need it to type `+` or `?`.
    pub fn for_key(pressed: Shortcut, is_repeat: bool) -> Option<Self> {
        let entry_for = |shortcut| TABLE.iter().find(|entry| entry.keys.contains(&shortcut));
        let entry =
            entry_for(pressed).or_else(|| entry_for(Shortcut { with_shift: false, ..pressed }))?;
        if is_repeat && !entry.repeats {
            return None;
        }
        Some(entry.command)
    }
}
