//! Step 1: the board or the kind of panel, its size and its tiles.

use egui::Ui;
use embedded_graphics::prelude::Size;
use embedded_life_wall::{
    Choice, Family, Fitting, Hardware, Key, Model, Panel, pico, value::Value,
};

use super::widgets::{self, chip, heading, note};
use super::{form::Form, pictures, review::Step};
use crate::config::tiling::{self, Tiling};
use crate::controls::{field::Field, toolbar::segments};

const MAX_TILES: u32 = 64;
const MAX_SIDE: u32 = 2048;
/// The usual model of each kind. The last stands for all that the ready firmware cannot drive.
const KINDS: [(Model, &str); 6] = [
    (Model::Ws2812, "LED matrix: WS2812, NeoPixel"),
    (Model::Hub75, "Large LED panel: HUB75"),
    (Model::Max7219, "Red LED modules: MAX7219"),
    (Model::Ssd1306, "Small OLED screen"),
    (Model::St7789, "Colour TFT screen"),
    (Model::Epaper, "E-paper, and others"),
];

pub struct PanelStep {
    /// `None` until one of the two lists has been asked for.
    lists_boards: Option<bool>,
    tile: Field,
}

impl Default for PanelStep {
    fn default() -> Self {
        Self { lists_boards: None, tile: Field::new("tile size", "such as 20x10") }
    }
}

/// An index into [`KINDS`].
fn kind_of(model: Model) -> usize {
    let is_alike = |(usual, _): &(Model, &str)| usual.spec().family == model.spec().family;
    KINDS.iter().position(is_alike).unwrap_or(KINDS.len() - 1)
}

fn in_words(size: Size) -> String {
    format!("{}x{}", size.width, size.height)
}

impl PanelStep {
    pub fn show(&mut self, ui: &mut Ui, form: &mut Form<'_>) {
        let config = form.config();
        heading(ui, "What do you have?");
        let lists_boards = self.lists_boards.unwrap_or(config.fitted_parts().is_some());
        if let Some(chosen) =
            segments(ui, &["A kind of panel", "A ready-made board"], Some(lists_boards.into()))
        {
            self.lists_boards = Some(chosen == 1);
        }
        if lists_boards {
            boards(ui, form)
        } else {
            kinds(ui, form)
        }
        form.remarks(ui, Key::of_wall("hardware"));

        let is_built_in =
            config.fitted_parts().is_some_and(|parts| parts.fitting == Fitting::BuiltIn);
        if let Some(now) = Tiling::of(config).filter(|_| !is_built_in) {
            models(ui, form, now.model);
            if let Some(chosen) =
                self.tiling(ui, now, config.chain().is_some()).filter(|&chosen| chosen != now)
            {
                form.bench.wall.adjust(|written| chosen.write(config, written));
            }
        }
        form.remarks(ui, Key::of_wall("display"));
        form.remarks(ui, Key::of_wall("tiles"));
        let Some(panel) = config.display else { return };
        if config.chain().is_some() {
            chain(ui, form, panel);
        }
        heading(ui, "If the real wall looks wrong");
        note(
            ui,
            "Get the wall again with the test picture on, and compare it with the test picture in this preview.",
        );
        form.field(ui, "test-picture");
        if config.test_picture {
            test_advice(panel.family()).iter().for_each(|advice| note(ui, advice));
        }
        let shown_above = ["hardware", "display", "tiles", "first-led", "wiring", "test-picture"];
        form.more(ui, "More about the panel", Step::Panel, &shown_above);
    }

    /// Returns it if it has just been changed.
    fn tiling(&mut self, ui: &mut Ui, now: Tiling, has_tiles: bool) -> Option<Tiling> {
        let mut chosen = None;
        let is_of_modules = now.panel().family() == Family::Max7219;
        if !is_of_modules {
            heading(ui, if has_tiles { "One tile's size, in LEDs" } else { "Its size, in pixels" });
            ui.horizontal_wrapped(|ui| {
                for tile in now.sold_sizes() {
                    if chip(ui, &in_words(tile), tile == now.tile) {
                        chosen = Some(Tiling { tile, ..now });
                        self.tile.reset();
                    }
                }
                let most = Size::new_equal(MAX_SIDE).component_div(now.count);
                let parse = |text: &str| {
                    let size = <(u32, u32)>::parse(text).map(Size::from);
                    let size = size.filter(|&size| {
                        size.width > 0 && size.height > 0 && size.component_min(most) == size
                    });
                    size.ok_or_else(|| {
                        format!("Expected a size such as 20x10, of up to {}", in_words(most))
                    })
                };
                chosen = chosen.or(self
                    .tile
                    .show(ui, in_words(now.tile), parse)
                    .map(|tile| Tiling { tile, ..now }));
            });
            self.tile.show_fault(ui);
        }
        if has_tiles {
            heading(ui, if is_of_modules { "How many modules of 8x8?" } else { "How many tiles?" });
            let Size { width: across, height: down } = now.count;
            let with = |count: Size| Tiling { count, ..now };
            let is_allowed = |count: Size| {
                let size = with(count).panel().size;
                count.width * count.height <= MAX_TILES && size.width.max(size.height) <= MAX_SIDE
            };
            let wider =
                widgets::counter(ui, "across", across, is_allowed(Size::new(across + 1, down)));
            let taller =
                widgets::counter(ui, "down", down, is_allowed(Size::new(across, down + 1)));
            chosen = chosen.or(wider
                .or(taller)
                .map(|_| with(Size::new(wider.unwrap_or(across), taller.unwrap_or(down)))));
            ui.label(format!("That makes a wall of {} LEDs.", in_words(now.panel().size)));
        }
        chosen
    }
}

fn kinds(ui: &mut Ui, form: &mut Form<'_>) {
    let config = form.config();
    let now = config.display.map(|panel| kind_of(panel.model));
    let paint =
        &mut |ui: &Ui, index: usize, room| pictures::panel(ui.painter(), room, KINDS[index].0);
    if let Some(kind) = widgets::cards(ui, &KINDS.map(|(_, title)| title), now, paint)
        .filter(|&kind| Some(kind) != now)
    {
        form.bench.wall.replace(|written| tiling::choose_model(KINDS[kind].0, config, written));
    }
}

fn boards(ui: &mut Ui, form: &mut Form<'_>) {
    let config = form.config();
    let titles = Vec::from_iter(Hardware::NAMES.iter().map(|&(_, title)| title));
    let now = Hardware::ALL.iter().position(|&board| Some(board) == config.hardware);
    let paint = &mut |ui: &Ui, index: usize, room| {
        pictures::board(ui.painter(), room, Hardware::ALL[index])
    };
    if let Some(board) = widgets::cards(ui, &titles, now, paint).filter(|&board| Some(board) != now)
    {
        form.bench
            .wall
            .replace(|written| tiling::choose_board(Hardware::ALL[board], config, written));
    }
    if now.is_some() && ui.button("Mine is none of these").clicked() {
        form.bench.wall.replace(|written| {
            written.options.remove("hardware");
            written.options.set("display", config.display);
        });
    }
}

/// For a kind that has several.
fn models(ui: &mut Ui, form: &mut Form<'_>, now: Model) {
    let title = |model: Model| match pico::drives(Panel::usual(model)) {
        true => model.spec().name.to_uppercase(),
        false => model.spec().description.to_owned(),
    };
    let alike =
        Vec::from_iter(Model::ALL.iter().copied().filter(|&model| kind_of(model) == kind_of(now)));
    if alike.len() > 1 {
        heading(ui, "Which one? The shop's listing says");
        let config = form.config();
        if let Some(model) = widgets::list(
            ui,
            "model",
            &now,
            alike.into_iter().map(|model| (model, title(model))).collect(),
        ) {
            form.bench.wall.replace(|written| tiling::choose_model(model, config, written));
        }
    }
}

fn chain(ui: &mut Ui, form: &mut Form<'_>, panel: Panel) {
    let is_strip = panel.family() == Family::Strip;
    heading(ui, "How it is wired, seen from the front");
    let first_led = if is_strip { " A red dot is a tile's first LED." } else { "" };
    let tap = if form.shell.is_touched { "Tap" } else { "Click" };
    note(
        ui,
        &format!(
            "The preview numbers the tiles from the one that the board is wired to.{first_led} {tap} a tile there to turn it."
        ),
    );
    form.field(ui, "first-led");
    form.field(ui, "wiring");
    let is_long = Tiling::of(form.config()).is_some_and(|now| now.tile == Size::new(32, 8));
    if is_strip && is_long && form.config().wiring.is_none() {
        widgets::warning(ui, "A 32x8 is usually sold with its LEDs in columns.");
        if ui.button("Mine is in columns").clicked() {
            form.set("wiring", Some("serpentine-columns"));
        }
    }
}

/// What to change if the wall's test picture is not the preview's.
fn test_advice(family: Family) -> &'static [&'static str] {
    const COLOURS: &str = "If its colours differ, change `color-order`, under More.";
    const TILES: &str =
        "If a line breaks where two tiles meet, turn a tile, or change the chain under More.";
    const TURNED: &str = "If it is turned, change `rotation`, under More.";
    match family {
        Family::Strip => &[
            COLOURS,
            "If the red dot is in another corner, change `first-led`.",
            "If green and blue have swapped sides, or a line is dotted, change `wiring`.",
            TILES,
        ],
        Family::Max7219 => &[TILES, "If it is a mirror image, change `first-led`."],
        Family::Hub75 => &[
            COLOURS,
            "If rows are out of order, check the wires, and `scan` under More.",
            TILES,
            "If it stays dark, try `fm6126a`, under More.",
        ],
        Family::Oled | Family::GreyOled | Family::Microbit | Family::Epaper => &[
            TURNED,
            "If rows are missing, check its size.",
            "If one side has noise, try the other of SSD1306 and SH1106.",
        ],
        Family::Tft => &[
            TURNED,
            COLOURS,
            "If the background is white, switch `negative`, under More.",
            "If an edge has a line of noise, change `offset`, under More.",
        ],
    }
}
