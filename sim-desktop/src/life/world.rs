//! A board with its rule, edges and generation, and how the flags choose one.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, bail};
use embedded_graphics::prelude::PixelColor;
use embedded_life::{Board, Density, Edges, Extent, Pattern, Plaintext, Player, Rle, Rule, Style};
use rand_xoshiro::{Xoshiro128PlusPlus, rand_core::SeedableRng};

use crate::cli::{BoardOptions, TextFormat, usage_error};
use crate::size::{BoardSize, Cells};
use crate::{builtin, input, panel::Panel, report};

#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub board: Cells,
    pub rule: Rule,
    pub edges: Edges,
    pub generation: u64,
    /// What the board grew from, if it began at random.
    pub seed: Option<u64>,
}

/// Saved seeds depend on this choice of generator.
pub fn generator(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}

/// 32 bits, so that it is short enough to copy by hand.
pub fn fresh_seed() -> Result<u64> {
    Ok(getrandom::u32().context("cannot draw a seed; give one with --seed")?.into())
}

impl World {
    /// `edges` apply where neither a flag nor the file gives any.
    pub fn start(options: &BoardOptions, panel: Option<Panel>, edges: Edges) -> Result<Self> {
        if let (Some(panel), Some(size)) = (panel, options.size) {
            panel.check_holds(size).map_err(usage_error)?;
        }
        let Some(source) = &options.pattern else {
            let seed = options.seed.map_or_else(
                || fresh_seed().inspect(|seed| report(format_args!("seed {seed}"))),
                Ok,
            )?;
            let size =
                options.size.unwrap_or(panel.map_or(BoardSize::CLASSROOM, Panel::usual_board));
            let mut board = size.empty_board();
            board.randomize_with(&mut generator(seed), options.density.unwrap_or(Density::HALF));
            let (rule, edges) =
                (options.rule.unwrap_or_default(), options.edges.map_or(edges, Edges::from));
            return Ok(Self { board, rule, edges, generation: 0, seed: Some(seed) });
        };
        with_pattern(source, |pattern| Self::from_pattern(pattern, options, panel, edges))
    }

    pub fn from_pattern(
        pattern: &Pattern<'_>,
        options: &BoardOptions,
        panel: Option<Panel>,
        edges: Edges,
    ) -> Result<Self> {
        let (width, height) = (pattern.width(), pattern.height());
        for size in std::iter::once(Extent { width, height }).chain(pattern.stated_size()) {
            BoardSize::new(size.width.max(1), size.height.max(1))
                .map_err(|why| anyhow!("the pattern is too large: {why}"))?;
        }
        let size = match (options.size, pattern.bounds(), panel) {
            (Some(size), ..) => Ok(size),
            (_, Some(own), _) => BoardSize::new(own.width, own.height)
                .map_err(|why| format!("the pattern's board is too large: {why}")),
            (.., Some(panel)) => Ok(panel.board_for(width, height)),
            _ => BoardSize::around(width, height),
        };
        let size = size.map_err(Error::msg)?;
        panel.map_or(Ok(()), |panel| panel.check_holds(size)).map_err(Error::msg)?;

        let mut board = size.empty_board();
        pattern.load(&mut board)?;
        Ok(Self {
            board,
            rule: options.rule.or(pattern.rule()).unwrap_or_default(),
            edges: options
                .edges
                .map(Edges::from)
                .or(pattern.bounds().map(|own| own.edges))
                .unwrap_or(edges),
            generation: pattern.generation(),
            seed: None,
        })
    }

    /// The generation that lies `generations` ahead.
    pub fn generation_after(&self, generations: u64) -> Result<u64> {
        let too_far = || {
            usage_error(format!(
                "{generations} generations after generation {} is past the limit of {}",
                self.generation,
                u64::MAX
            ))
        };
        self.generation.checked_add(generations).ok_or_else(too_far)
    }

    /// A player that carries on from here, and does not reseed.
    pub fn into_player<C: PixelColor, const AGE_BITS: usize>(
        self,
        style: Style<C>,
    ) -> Player<Cells, C, AGE_BITS> {
        let size = BoardSize::of(&self.board);
        let ages = std::array::from_fn(|_| size.empty_board());
        let mut player = Player::from_boards(self.board, size.empty_board(), ages, style);
        player.set_rule(self.rule);
        player.set_edges(self.edges);
        player.set_generation(self.generation);
        player.set_reseeding(false);
        player
    }

    pub fn write_text(&self, format: TextFormat, out: &mut dyn Write) -> io::Result<()> {
        let Self { board, rule, edges, generation, .. } = self;
        match format {
            TextFormat::Rle => write!(out, "{}", Rle::new(board, *rule, *edges, *generation)),
            TextFormat::Cells => {
                write!(out, "{}", Plaintext::new(board, *rule, *edges, *generation))
            }
        }
    }
}

/// Finds what the `PATTERN` argument names, and puts that name on any error.
pub fn with_pattern<T>(source: &Path, then: impl FnOnce(&Pattern<'_>) -> Result<T>) -> Result<T> {
    let name = source.to_string_lossy();
    let load = || {
        let text = if name == "-" {
            input::read_text(io::stdin().lock())?
        } else if let Some(pattern) = builtin::find(&name).filter(|_| !source.is_file()) {
            return then(&pattern);
        } else if source.try_exists().unwrap_or(name.len() < 256) {
            input::read_file(source)?
        } else if looks_like_apgcode(&name) {
            name.to_string()
        } else {
            let hint = builtin::suggest(&name)
                .map_or("`life patterns` lists them".to_owned(), |name| {
                    format!("did you mean `{name}`?")
                });
            bail!("no such file or built-in pattern; {hint}");
        };
        then(&Pattern::parse(&text)?)
    };
    load().with_context(|| {
        if name == "-" { "standard input".to_owned() } else { input::printable(source) }
    })
}

fn looks_like_apgcode(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["xs", "xp", "xq", "yl"].iter().any(|prefix| name.starts_with(prefix))
        && name.contains('_')
        && !name.contains('.')
}
