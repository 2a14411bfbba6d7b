//! How the controls look: light or dark with the board, and in text that a projector can show.

use egui::{
    Color32, Context, FontData, FontDefinitions, FontFamily, FontId, SurrenderFocusOn, TextStyle,
    Theme, Ui, style::ScrollStyle, vec2,
};
use embedded_graphics::{pixelcolor::Rgb888, prelude::RgbColor};
use epaint_default_fonts::{EMOJI_ICON, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};

use crate::editor::Workbench;

/// How much each step of text size enlarges everything.
const ZOOM_STEP: f32 = 1.15;

pub const ACCENT: Color32 = Color32::from_rgb(32, 112, 224);

pub fn color(color: Rgb888) -> Color32 {
    Color32::from_rgb(color.r(), color.g(), color.b())
}

/// The most that a menu or a drop-down list may take.
pub fn list_height(ui: &Ui) -> f32 {
    0.7 * ui.ctx().content_rect().height()
}

/// egui's usual ones, less its monospaced font, which would add 200 kB to the page.
fn fonts() -> FontDefinitions {
    let files = [("text", UBUNTU_LIGHT), ("emoji", NOTO_EMOJI_REGULAR), ("icons", EMOJI_ICON)];
    let names = Vec::from_iter(files.map(|(name, _)| name.to_owned()));
    FontDefinitions {
        font_data: files
            .map(|(name, file)| (name.to_owned(), FontData::from_static(file).into()))
            .into(),
        families: [(FontFamily::Proportional, names.clone()), (FontFamily::Monospace, names)]
            .into(),
    }
}

pub fn install(context: &Context, is_touched: bool) {
    context.set_fonts(fonts());
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A field is then left, and takes effect, before the click that left it does.
        options.input_options.surrender_focus_on = SurrenderFocusOn::Presses;
    });
    context.all_styles_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(15.0)),
            (TextStyle::Button, FontId::proportional(15.0)),
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.interact_size.y = 26.0;
        if is_touched {
            style.spacing.interact_size = vec2(44.0, 44.0);
            style.spacing.button_padding = vec2(13.0, 8.0);
            style.spacing.icon_width = 22.0;
        }
        // A bar that is always there shows that a list scrolls.
        style.spacing.scroll = ScrollStyle { foreground_color: true, ..ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        // Nothing moves by itself, so a paused window needs no frames at all.
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.text_cursor.blink = false;
        // Soft shadows are slow to draw with no GPU.
        visuals.window_shadow = egui::Shadow::NONE;
        visuals.popup_shadow = egui::Shadow::NONE;
        // egui's own colours for these are hard to read.
        if visuals.dark_mode {
            visuals.error_fg_color = Color32::from_rgb(255, 150, 140);
            visuals.warn_fg_color = Color32::from_rgb(255, 205, 110);
        } else {
            visuals.error_fg_color = Color32::from_rgb(185, 20, 20);
            visuals.warn_fg_color = Color32::from_rgb(145, 80, 0);
            visuals.hyperlink_color = Color32::from_rgb(16, 84, 190);
        }
        visuals.weak_text_color =
            Some(Color32::from_gray(if visuals.dark_mode { 160 } else { 100 }));
        visuals.selection.bg_fill = ACCENT;
        visuals.selection.stroke.color = Color32::WHITE;
        let (ink, paper) = if visuals.dark_mode {
            (222, Color32::from_rgb(28, 30, 36))
        } else {
            (28, Color32::from_rgb(246, 247, 249))
        };
        visuals.panel_fill = paper;
        visuals.window_fill = paper;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_gray(ink);
        widgets.inactive.fg_stroke.color = Color32::from_gray(ink);
        widgets.inactive.bg_stroke =
            (1.0, Color32::from_gray(if ink > 128 { 72 } else { 205 })).into();
        for state in
            [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open]
        {
            state.corner_radius = 5.into();
        }
    });
}

pub fn follow(context: &Context, bench: &Workbench) {
    let theme = if bench.look().is_dark() { Theme::Dark } else { Theme::Light };
    if context.options(|options| options.theme_preference) != theme.into() {
        context.set_theme(theme);
        context.request_repaint();
    }
    context.set_zoom_factor(ZOOM_STEP.powi(bench.layout.text_size.into()));
}
