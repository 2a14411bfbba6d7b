//! The one table of commands. The keys, the buttons and the help all come from it.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Draw,
    Select,
    Pan,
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
    Random,
    Clear,
    SwitchEdges,
    SwitchShow,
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
    SwitchFates,
    SwitchSidebar,
    FullScreen,
    LargerText,
    SmallerText,
    Open,
    OpenClipboard,
    Save,
    ExportPng,
    ExportGif,
    QuickSave,
    QuickPicture,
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
    pub keys: &'static [&'static str],
    pub label: &'static str,
    /// Whether holding its key does it again and again.
    pub repeats: bool,
}

const fn once(
    group: Group,
    command: Command,
    keys: &'static [&'static str],
    label: &'static str,
) -> Entry {
    Entry { command, group, keys, label, repeats: false }
}

const fn held(
    group: Group,
    command: Command,
    keys: &'static [&'static str],
    label: &'static str,
) -> Entry {
    Entry { repeats: true, ..once(group, command, keys, label) }
}

#[rustfmt::skip]
pub const TABLE: &[Entry] = {
    use {Command::*, Group::*};
    &[
        once(Play, Pause,              &["Space"],          "Play or pause"),
        held(Play, Step,               &["N"],              "Step one generation"),
        held(Play, StepBack,           &["B"],              "Step back"),
        once(Play, Rewind,             &["Home"],           "Back to the start"),
        held(Play, Faster,             &["+", "="],         "Faster"),
        held(Play, Slower,             &["-"],              "Slower"),
        once(Play, GoTo,               &["G"],              "Go to a generation"),
        once(Play, Random,             &["R"],              "New random board"),
        once(Play, Clear,              &["C"],              "Clear the board"),
        once(Play, SwitchEdges,        &["E"],              "Wrapping or dead edges"),
        once(Play, SwitchShow,         &["W"],              "Play the unattended show"),
        held(Edit, Undo,               &["Ctrl+Z"],         "Undo"),
        held(Edit, Redo,               &["Ctrl+Y", "Ctrl+Shift+Z"], "Redo"),
        once(Edit, Use(Tool::Draw),    &["D"],              "Draw cells"),
        once(Edit, Use(Tool::Select),  &["V"],              "Select, or move a selection"),
        once(Edit, Use(Tool::Pan),     &["H"],              "Drag the view"),
        once(Edit, SelectAll,          &["Ctrl+A"],         "Select all"),
        once(Edit, Cut,                &["Ctrl+X"],         "Cut"),
        once(Edit, Copy,               &["Ctrl+C"],         "Copy as RLE"),
        once(Edit, Paste,              &["Ctrl+V"],         "Paste"),
        once(Edit, Delete,             &["Delete", "Backspace"], "Clear the selection"),
        once(Edit, Rotate,             &["O"],              "Rotate"),
        once(Edit, Flip,               &["F"],              "Flip"),
        once(Edit, Cancel,             &["Escape"],         "Put down, or deselect"),
        held(View, ZoomIn,             &["Z"],              "Zoom in"),
        held(View, ZoomOut,            &["X"],              "Zoom out"),
        once(View, Fit,                &["0"],              "Fit the live cells"),
        once(View, SwitchFollow,       &["L"],              "Follow the live cells"),
        once(View, NextTheme,          &["T"],              "Next theme"),
        once(View, SwitchAges,         &["A"],              "Colour by age"),
        once(View, SwitchFates,        &["M"],              "Mark births and deaths"),
        once(View, SwitchSidebar,      &["F9"],             "Sidebar"),
        once(View, FullScreen,         &["F11"],            "Full screen"),
        once(View, LargerText,         &["Ctrl++", "Ctrl+="], "Larger text"),
        once(View, SmallerText,        &["Ctrl+-"],         "Smaller text"),
        once(File, Open,               &["Ctrl+O"],         "Open…"),
        once(File, OpenClipboard,      &["Ctrl+Shift+V"],   "Open the clipboard"),
        once(File, Save,               &["Ctrl+Shift+S"],   "Save as…"),
        once(File, ExportPng,          &["Ctrl+I"],         "Export a PNG…"),
        once(File, ExportGif,          &["Ctrl+G"],         "Export a GIF from here…"),
        once(File, QuickSave,          &["S", "Ctrl+S"],    "Save as life-N.rle"),
        once(File, QuickPicture,       &["I"],              "Save as life-N.png"),
        once(File, Help,               &["?", "F1"],        "Help"),
        once(File, Quit,               &["Q", "Ctrl+Q"],    "Quit"),
        held(Keyboard, NextStamp,      &["P"],              "Pick up the next pattern"),
        held(Keyboard, PreviousStamp,  &["Shift+P"],        "Pick up the one before"),
        held(Keyboard, Pan(1, 0),      &["Left"],           "Look left"),
        held(Keyboard, Pan(-1, 0),     &["Right"],          "Look right"),
        held(Keyboard, Pan(0, 1),      &["Up"],             "Look up"),
        held(Keyboard, Pan(0, -1),     &["Down"],           "Look down"),
        held(Keyboard, MoveCursor(-1, 0), &["Shift+Left"],  "Point one cell left"),
        held(Keyboard, MoveCursor(1, 0),  &["Shift+Right"], "Point one cell right"),
        held(Keyboard, MoveCursor(0, -1), &["Shift+Up"],    "Point one cell up"),
        held(Keyboard, MoveCursor(0, 1),  &["Shift+Down"],  "Point one cell down"),
        once(Keyboard, Click,          &["Enter"],          "Click that cell"),
    ]
};

impl Command {
    pub fn entry(self) -> &'static Entry {
        TABLE.iter().find(|entry| entry.command == self).expect("every command is in the table")
    }

    /// `key` is a capital letter, a symbol or a key's name. Shift counts only where the table has it.
    pub fn for_key(
        key: &str,
        with_control: bool,
        with_shift: bool,
        is_repeat: bool,
    ) -> Option<Self> {
        let control = if with_control { "Ctrl+" } else { "" };
        let bound = |chord: String| TABLE.iter().find(|entry| entry.keys.contains(&chord.as_str()));
        let shifted = with_shift.then(|| bound(format!("{control}Shift+{key}"))).flatten();
        let entry = shifted.or_else(|| bound(format!("{control}{key}")))?;
        (entry.repeats || !is_repeat).then_some(entry.command)
    }
}
