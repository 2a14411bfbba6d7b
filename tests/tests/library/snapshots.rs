//! Saving and restoring players and shows.

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};
use embedded_graphics_simulator::SimulatorDisplay;
use embedded_life::show::{Lighting, programmes};
use embedded_life::snapshot::SnapshotError;
use embedded_life::{Edges, Grid, Pattern, Player, Show, Theme, board::Density};
use life_tests::boards::{picker, rng};

type Small = Player<Grid<12, 10>, Rgb565, 2>;
type SmallShow = Show<Grid<12, 10>, Rgb565, 2>;

const SIZE: Size = Size::new(12, 10);

fn player() -> Small {
    Player::new(Theme::EMBER.aged_style())
}

fn show() -> SmallShow {
    let mut show = Show::new(Theme::EMBER.aged_style());
    show.set_programme(programmes::VARIETY).unwrap();
    show.set_lighting(Some(Lighting::new(200).with_cap(3000)));
    show.set_gliders(1);
    show
}

/// A player with no usual setting, 30 frames in.
fn seasoned_player() -> Small {
    let (mut player, mut rng) = (player(), rng(5));
    player.set_rule("B36/S23".parse().unwrap());
    player.set_edges(Edges::Dead);
    player.set_density(Density::new(0.3).unwrap());
    (0..30).for_each(|_| player.frame(&mut SimulatorDisplay::new(SIZE), &mut rng).unwrap());
    player
}

fn saved(player: &Small) -> [u8; Small::SNAPSHOT_LEN] {
    let mut bytes = [0; Small::SNAPSHOT_LEN];
    assert_eq!(player.save(&mut bytes), Ok(Small::SNAPSHOT_LEN));
    bytes
}

#[test]
fn a_player_restored_on_every_wake_equals_one_that_never_slept() {
    let mut awake = seasoned_player();
    let mut bytes = saved(&awake);
    let (mut panel, mut expected) = (SimulatorDisplay::new(SIZE), SimulatorDisplay::new(SIZE));
    let mut reseeds = 0;
    for wake in 0..3000 {
        let mut woken = player();
        woken.restore(&bytes).unwrap();
        if wake == 0 {
            awake.invalidate();
        } else {
            woken.trust_display();
        }
        let Ok(()) = woken.frame(&mut panel, &mut rng(wake));
        let Ok(()) = awake.frame(&mut expected, &mut rng(wake));
        assert!(panel == expected, "wake {wake}");
        assert_eq!((woken.generation(), woken.verdict()), (awake.generation(), awake.verdict()));
        reseeds += usize::from(woken.generation() == 0);
        bytes = saved(&woken);
    }
    assert!(reseeds > 10, "{reseeds}");
}

#[test]
fn a_restored_player_draws_all_unless_the_display_is_trusted() {
    let mut asleep = seasoned_player();
    asleep.set_style(Theme::EMBER.style());
    let Ok(()) = asleep.draw(&mut SimulatorDisplay::new(SIZE));
    let panel = Rectangle::new(Point::zero(), SIZE);
    for (is_trusted, dirty) in [(false, Some(panel)), (true, None)] {
        let mut woken = Small::new(Theme::EMBER.style());
        woken.restore(&saved(&asleep)).unwrap();
        if is_trusted {
            woken.trust_display();
        }
        assert_eq!(woken.begin_frame(panel, &mut rng(0)).dirty_box(), dirty);
    }
}

#[test]
fn a_show_restored_on_every_wake_equals_one_that_never_slept() {
    let (mut awake, mut bytes) = (show(), [0; SmallShow::SNAPSHOT_LEN]);
    awake.save(&mut bytes).unwrap();
    let (mut panel, mut expected) = (SimulatorDisplay::new(SIZE), SimulatorDisplay::new(SIZE));
    let mut events = 0;
    for wake in 0..4000 {
        let mut woken = show();
        woken.restore(&bytes).unwrap();
        woken.trust_display();
        let Ok(()) = woken.frame(&mut panel, &mut rng(wake));
        let Ok(()) = awake.frame(&mut expected, &mut rng(wake));
        assert!(panel == expected, "wake {wake}");
        let event = woken.take_event();
        assert_eq!(event, awake.take_event());
        events += usize::from(event.is_some());
        woken.save(&mut bytes).unwrap();
    }
    assert!(events > 10, "{events}");
}

#[test]
fn any_flipped_bit_is_an_error_that_changes_nothing() {
    let (good, mut target) = (saved(&seasoned_player()), player());
    let before = saved(&target);
    for bit in 0..8 * good.len() {
        let mut bytes = good;
        bytes[bit / 8] ^= 1 << (bit % 8);
        let expected = match bit / 8 {
            0..4 => SnapshotError::Foreign,
            4 if matches!(bytes[4], 1 | 2) => SnapshotError::Damaged,
            4 => SnapshotError::UnknownVersion(bytes[4]),
            5..17 => SnapshotError::OtherBoard,
            _ => SnapshotError::Damaged,
        };
        assert_eq!(target.restore(&bytes), Err(expected));
    }
    assert_eq!(saved(&target), before);
}

#[test]
fn short_and_foreign_bytes_are_errors() {
    let (good, needed) = (saved(&seasoned_player()), Small::SNAPSHOT_LEN);
    for given in [0, 13, needed - 1] {
        let error = SnapshotError::TooShort { needed, given };
        assert_eq!(player().restore(&good[..given]), Err(error));
        assert_eq!(player().save(&mut vec![0; given]), Err(error));
    }
    assert_eq!(show().restore(&good), Err(SnapshotError::Foreign));
    assert_eq!(player().restore(&[0xff; 1000]), Err(SnapshotError::Foreign));
}

#[test]
fn nonsense_with_a_right_checksum_still_plays() {
    let mut pick = picker(1);
    for case in 0..300 {
        let (mut show, mut bytes) = (show(), [0; SmallShow::SNAPSHOT_LEN]);
        show.save(&mut bytes).unwrap();
        let (body, checksum) = bytes.split_at_mut(SmallShow::SNAPSHOT_LEN - 4);
        body[17..].fill_with(|| [0, 0, 1, 2, 0xff, pick(256) as u8][pick(6) as usize]);
        let mut crc = flate2::Crc::new();
        crc.update(body);
        checksum.copy_from_slice(&crc.sum().to_le_bytes());
        assert_eq!(show.restore(&bytes), Ok(()));
        show.set_paused(false);
        for _ in 0..70 {
            let Ok(()) = show.frame(&mut SimulatorDisplay::new(SIZE), &mut rng(case));
        }
    }
}

#[test]
fn snapshots_of_version_1_still_open() {
    let mut restored = player();
    restored.restore(include_bytes!("../../fixtures/player-1.snapshot")).unwrap();
    let expected = seasoned_player();
    assert_eq!(
        (restored.board(), restored.generation()),
        (expected.board(), expected.generation())
    );
    assert_eq!((restored.rule(), restored.edges()), (expected.rule(), Edges::Dead));
    // The watch's hashes must still mean the same, so the whole state must be equal.
    assert!(saved(&expected) == saved(&restored));

    let mut restored = SmallShow::new(Theme::EMBER.aged_style());
    restored.restore(include_bytes!("../../fixtures/show-1.snapshot")).unwrap();
    let mut expected = Grid::<12, 10>::random(&mut rng(5));
    expected.simulate(5);
    assert_eq!((restored.player().board(), restored.player().generation()), (&expected, 5));
}

#[test]
fn a_gallery_snapshot_of_version_2_still_opens() {
    use embedded_life::show::programmes::{GALLERY, GalleryShow};
    use life_tests::states::States;

    let mut show = GalleryShow::<Grid<12, 10>, Rgb565>::new(Theme::FIRE.aged_style());
    show.set_programme(GALLERY).unwrap();
    show.restore(include_bytes!("../../fixtures/show-2.snapshot")).unwrap();
    let cells =
        Pattern::parse_under(include_str!("../../fixtures/show-2.rle"), show.player().rule())
            .unwrap();
    let mut expected = States::from_fn(12, 10, |_, _| 0).grid();
    cells.load(&mut expected).unwrap();
    assert_eq!(States::of(show.player().board()), States::of(&expected));
    assert_eq!(
        (show.player().rule().to_string(), show.player().generation()),
        ("345/2/4".into(), 3)
    );
}

/// A dimmed show of slow play, in the middle of a generation.
fn slow_show() -> SmallShow {
    let (mut show, mut rng) = (show(), rng(5));
    show.set_frames_per_generation(4);
    (0..42).for_each(|_| show.frame(&mut SimulatorDisplay::new(SIZE), &mut rng).unwrap());
    show
}

#[test]
fn a_snapshot_of_version_3_still_opens() {
    let mut restored = show();
    restored.set_frames_per_generation(4);
    restored.restore(include_bytes!("../../fixtures/show-3.snapshot")).unwrap();
    let mut awake = slow_show();
    let (mut panel, mut expected) = (SimulatorDisplay::new(SIZE), SimulatorDisplay::new(SIZE));
    // Under the cap, each would come back from a dimming of its own.
    for show in [&mut restored, &mut awake] {
        show.set_lighting(Some(Lighting::new(200).uncapped()));
    }
    for frame in 0..20 {
        let Ok(()) = restored.frame(&mut panel, &mut rng(frame));
        let Ok(()) = awake.frame(&mut expected, &mut rng(frame));
        assert!(panel == expected, "frame {frame}");
    }
    assert_eq!(restored.player().generation(), awake.player().generation());
}
