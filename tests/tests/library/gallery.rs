//! Inherited colour, and the programme that shows it off.

use std::collections::{HashMap, HashSet};

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::board::Kind;
use embedded_life::draw::{Spectrum, hues};
use embedded_life::show::programmes::{GALLERY, GalleryShow, VARIETY};
use embedded_life::show::{Event, Lighting};
use embedded_life::{Board, Edges, Grid, Player, Show, Theme, patterns};
use life_tests::boards::{empty, rng};
use life_tests::showing::median;

type Panel = Grid<64, 32>;

fn hue_at<B: Board>(planes: &[B], x: usize, y: usize) -> u8 {
    planes.iter().rev().fold(0, |hue, plane| hue << 1 | u8::from(plane.get(x, y)))
}

#[test]
fn a_glider_keeps_its_hue_across_a_patchwork() {
    let mut board = Panel::new();
    let mut planes = [const { Panel::new() }; 4];
    hues::scatter(&mut planes, 1, false);
    patterns::GLIDER.place(&mut board, 3, 3).unwrap();
    for (x, y) in board.live_cells() {
        planes
            .iter_mut()
            .zip([true, false, true, true])
            .for_each(|(plane, digit)| plane.set(x, y, digit));
    }
    for generation in 0..300 {
        hues::pass_on(&board, &mut planes, Edges::Wrap, generation);
        board.step();
        assert!(board.live_cells().all(|(x, y)| hue_at(&planes, x, y) == 0b1101), "{generation}");
    }
}

#[test]
fn hues_change_no_cell_and_none_takes_over_for_good() {
    let mut player = Player::<
        Panel,
        Rgb888,
        3,
        embedded_life::board::CellKind<embedded_life::Rule, 2, 16>,
    >::new(Theme::FIRE.aged_style());
    player.set_spectrum(Some(&Spectrum::RAINBOW));
    player.set_rule("B34/S34".parse().unwrap());
    player.reseed(&mut rng(1));
    player.hues_mut().iter_mut().for_each(Board::clear);
    let mut plain = player.board().clone();
    let mut seen = HashSet::new();
    for _ in 0..400 {
        player.step();
        plain.step_with(player.rule(), Edges::Wrap);
        seen.extend(player.board().live_cells().map(|(x, y)| hue_at(player.hues(), x, y)));
    }
    assert!(*player.board() == plain && seen.len() >= 4, "{seen:?}");
}

/// For each frame, how many live cells changed and how many hues they have.
fn watch<K: Kind>(mut show: Show<Panel, Rgb888, 3, K>) -> (Vec<usize>, Vec<usize>) {
    let mut rng = rng(1);
    let frame = |_| {
        let before = show.player().board().words().to_vec();
        show.advance(&mut rng);
        let now = show.player().board();
        let changed = before.iter().zip(now.words()).map(|(a, b)| (a ^ b).count_ones() as usize);
        let hues = now
            .live_cells()
            .fold(0u16, |hues, (x, y)| hues | 1 << hue_at(show.player().hues(), x, y));
        (changed.sum::<usize>(), hues.count_ones() as usize)
    };
    (0..8000).map(frame).unzip()
}

fn gallery() -> GalleryShow<Panel, Rgb888> {
    let mut show = GalleryShow::new(Theme::FIRE.aged_style());
    show.set_programme(GALLERY).unwrap();
    show
}

#[test]
fn the_gallery_moves_more_than_variety_and_has_many_hues() {
    let mut variety = Show::<_, _, 3>::new(Theme::FIRE.aged_style());
    variety.set_programme(VARIETY).unwrap();
    let (changes, hues) = watch(gallery());
    let (moving, usual) = (median(changes), median(watch(variety).0));
    let colourful = hues.iter().filter(|&&count| count >= 4).count() * 100 / hues.len();
    println!("{moving} cells change against {usual}, and {colourful}% of frames have four hues");
    assert!(2 * moving >= 3 * usual && colourful >= 40);
}

#[test]
fn the_gallery_sends_every_change_and_keeps_to_its_cap() {
    const CAP: u32 = 60_000;
    let [mut by_changes, mut whole] = [(); 2].map(|()| {
        let mut show = gallery();
        show.set_lighting(Some(Lighting::new(255).with_cap(CAP)));
        show.set_frames_per_generation(2);
        (show, SimulatorDisplay::<Rgb888>::new(Size::new(64, 32)), rng(2))
    });
    for frame in 0..700 {
        whole.0.invalidate();
        for (show, display, rng) in [&mut by_changes, &mut whole] {
            let Ok(()) = show.frame(display, rng);
            if frame % 130 == 129 {
                show.next_game();
            }
        }
        assert!(by_changes.1 == whole.1, "frame {frame}");
        let channels = |point| {
            let color: Rgb888 = whole.1.get_pixel(point);
            u32::from(color.r()) + u32::from(color.g()) + u32::from(color.b())
        };
        assert!(whole.1.bounding_box().points().map(channels).sum::<u32>() <= CAP, "frame {frame}");
    }
}

/// The rule and the length in frames of each game of a wall's first hours, at eight frames a second.
fn games<const W: usize, const H: usize>(hours: usize) -> Vec<(String, usize)> {
    let mut show = GalleryShow::<_, Rgb888>::from_fn(|| empty(W, H), Theme::FIRE.aged_style());
    show.set_programme(GALLERY).unwrap();
    let (mut rng, mut games) = (rng(77), Vec::new());
    for _ in 0..hours * 8 * 3600 {
        show.advance(&mut rng);
        if let Some(Event::Began { .. }) = show.take_event() {
            games.push((show.player().rule().to_string(), 0));
        }
        games.last_mut().unwrap().1 += 1;
    }
    games
}

#[test]
fn in_an_hour_the_gallery_has_thirty_rules_and_none_has_a_fifth_of_it_or_follows_itself() {
    let games = games::<64, 32>(1);
    let mut frames = HashMap::new();
    games.iter().for_each(|(rule, length)| *frames.entry(rule).or_insert(0) += length);
    let most = 100 * frames.values().max().unwrap() / (8 * 3600);
    println!(
        "{} games in {} rules, of which one has {most}% of the time",
        games.len(),
        frames.len()
    );
    assert!(frames.len() >= 30 && most < 20);
    for games in [games, self::games::<5, 5>(1), self::games::<8, 8>(1)] {
        assert!(games.windows(2).all(|pair| pair[0].0 != pair[1].0));
    }
}

#[test]
fn a_restored_gallery_goes_on_in_the_rules_and_the_colours_that_it_drew() {
    let (mut show, mut woken) = (gallery(), gallery());
    let [mut panel, mut other] =
        [(); 2].map(|()| SimulatorDisplay::<Rgb888>::new(Size::new(64, 32)));
    (0..1000).for_each(|frame| show.frame(&mut panel, &mut rng(frame)).unwrap());
    let mut bytes = vec![0; show.snapshot_len()];
    show.save(&mut bytes).unwrap();
    woken.restore(&bytes).unwrap();
    for frame in 0..500 {
        let Ok(()) = show.frame(&mut panel, &mut rng(frame));
        let Ok(()) = woken.frame(&mut other, &mut rng(frame));
        assert!(panel == other, "frame {frame}");
    }
}
