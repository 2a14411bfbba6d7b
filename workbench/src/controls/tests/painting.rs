use super::Command::*;
use super::*;
use crate::controls::canvas::{Canvas, Order};

#[test]
fn painting_only_the_changes_gives_the_whole_picture() {
    let size = Size::new(800, 600);
    let mut tab = Tab::new("seed=1&n=0", vec2(800.0, 600.0));
    // A new context sends its font again.
    let context = Context::default();
    context.enable_accesskit();
    tab.controls = Controls::new(context.clone(), tab.controls.shell);
    let (mut kept, mut fresh) = (Canvas::new(Order::Rgba), Canvas::new(Order::Rgba));
    for command in [Fit, Step, Step, SelectAll, Help, Cancel, NextStamp, NextTheme, ZoomIn, Cancel]
    {
        tab.controls.run(&mut tab.bench, command);
        for frame in 0..4 {
            let output = tab.frame();
            let room = tab.controls.board_area();
            let changes = kept.paint(&context, &mut tab.bench, room, size, output.clone());
            // A change of size makes the canvas, and the board, paint everything.
            let blank = egui::FullOutput { shapes: Vec::new(), ..output.clone() };
            fresh.paint(&context, &mut tab.bench, Rectangle::zero(), size, blank);
            fresh.paint(&context, &mut tab.bench, room, size, output);
            // Soft edges are worked out from each part's own corner, and may round differently.
            let differs = |(a, b): (&u32, &u32)| {
                a.to_le_bytes().iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > 3)
            };
            assert_eq!(
                kept.pixels().iter().zip(fresh.pixels()).position(differs),
                None,
                "{command:?}"
            );
            assert!(frame < 3 || command != Step || changes.is_empty(), "{command:?}: {changes:?}");
        }
    }
}
