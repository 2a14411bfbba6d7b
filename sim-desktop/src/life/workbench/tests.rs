//! The workbench, driven with no window and a made-up clock.
