//! A line of text that can be typed in.
//!
//! In a page, the browser's own input element lies over the box that has the focus, since only that
//! has a phone's keyboard, its selection handles and its clipboard. The two meet in egui's memory.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Context, Id, Key, Rect, Response, TextEdit, Ui, style::ScrollAnimation, vec2};

/// The box that has the focus.
#[derive(Clone)]
pub struct Typing {
    pub id: Id,
    /// In egui's points.
    pub rect: Rect,
    pub text: String,
    pub hint: String,
}

/// Marks a box that must be scrolled into view.
#[derive(Clone, Default)]
struct Sought;

/// `name` tells it from every other box.
pub fn show(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    let id = Id::new(name);
    if let Some(typed) = ui.data_mut(|data| data.remove_temp::<String>(id)) {
        *text = typed;
    }
    // This makes it as tall as a button.
    let margin = vec2(6.0, (ui.spacing().interact_size.y - 18.0) / 2.0);
    let response = ui
        .add(TextEdit::singleline(text).id(id).hint_text(hint).margin(margin).desired_width(width));
    if ui.data_mut(|data| data.remove_temp::<Sought>(id)).is_some() {
        response.scroll_to_me_animation(None, ScrollAnimation::none());
    }
    if has_focus(ui.ctx(), name) {
        let typing = Typing { id, rect: response.rect, text: text.clone(), hint: hint.to_owned() };
        ui.data_mut(|data| data.insert_temp(Id::NULL, Some(typing)));
    }
    response
}

/// Unlike a `Response`, this stays true while another window is in front.
pub fn has_focus(context: &Context, name: &str) -> bool {
    context.memory(|memory| memory.has_focus(Id::new(name)))
}

/// Gives a box the focus, with its text selected, so that typing replaces that.
pub fn focus(context: &Context, name: &str) {
    let mut state = TextEditState::default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::MAX))));
    state.store(context, Id::new(name));
    context.data_mut(|data| data.insert_temp(Id::new(name), Sought));
    context.memory_mut(|memory| memory.request_focus(Id::new(name)));
}

/// Whether Enter has just been pressed in this box.
pub fn is_entered(ui: &Ui, response: &Response) -> bool {
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

/// The box that had the focus in this frame.
pub fn take_typing(context: &Context) -> Option<Typing> {
    context.data_mut(|data| data.remove_temp(Id::NULL)).flatten()
}

/// Replaces a box's text in the next frame.
pub fn set_text(context: &Context, id: Id, text: String) {
    context.data_mut(|data| data.insert_temp(id, text));
}
