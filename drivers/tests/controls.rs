//! The button and the dimmer.

use embedded_life_drivers::{Button, Dimmer, Press};
use embedded_life_wall::{Config, Model, Panel, Pin};

const WALL: Config = Config { display: Some(Panel::usual(Model::Ws2812)), ..Config::DEFAULT };
const HOUR: u64 = 3_600_000;

#[test]
fn a_bounce_is_nothing_a_press_is_one_and_a_hold_repeats() {
    let held_for = |millis: u32| {
        let mut button = Button::new();
        let samples = (0..millis / 5).map(|_| true).chain([false, true, false]);
        Vec::from_iter(samples.filter_map(|is_down| button.sample(is_down)))
    };
    assert_eq!(held_for(15), []);
    assert_eq!(held_for(20), [Press::Short]);
    assert_eq!(held_for(695), [Press::Short]);
    assert_eq!(held_for(1500), [Press::Held, Press::Held]);
}

#[test]
fn holding_goes_down_to_off_and_stays_there_until_a_press() {
    let mut dimmer = Dimmer::new(&WALL);
    assert!(!dimmer.switch_on());
    let steps = [(); 5].map(|()| {
        dimmer.step_down();
        dimmer.light(0).and_then(|light| light.brightness)
    });
    assert_eq!(steps, [Some(170), Some(100), Some(50), None, None]);
    assert!(dimmer.switch_on());
    assert_eq!(dimmer.light(0), Some(WALL.light()));
}

#[test]
fn it_plays_for_its_hours_in_every_day_for_months() {
    let dimmer = Dimmer::new(&Config { hours_on: Some(16), ..WALL });
    for day in [0, 1, 50, 400] {
        let is_on = |millis| dimmer.light(24 * day * HOUR + millis).is_some();
        assert_eq!(
            [0, 16 * HOUR - 1, 16 * HOUR, 24 * HOUR - 1].map(is_on),
            [true, true, false, false]
        );
    }
}

#[test]
fn the_dark_puts_it_out_only_if_asked_and_dusk_does_not_make_it_blink() {
    let is_on_after = |dark_below, readings: [u16; 4]| {
        let mut dimmer = Dimmer::new(&Config { sensor: Some(Pin::Gpio(26)), dark_below, ..WALL });
        readings.map(|reading| {
            (0..2000).for_each(|_| dimmer.sense(reading));
            dimmer.light(0).is_some()
        })
    };
    assert_eq!(is_on_after(None, [4095, 0, 0, 4095]), [true; 4]);
    // A tenth is 409.
    assert_eq!(is_on_after(Some(0.1), [450, 400, 450, 600]), [true, false, false, true]);
}
