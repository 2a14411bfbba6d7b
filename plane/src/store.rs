//! Every square that has been met, each stored once, within a limit on memory.
//!
//! A square is known by its [`Id`], which is its index in a list. Before one is added, a hash table
//! is asked whether an equal one is there already. So equal squares have equal ids, and whatever is
//! learnt about one holds for all of them. Nothing is freed until [`Store::keep_only`] is called.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::sync::atomic::AtomicU32;

use embedded_life::tile::Tile;
use foldhash::fast::FixedState;

use crate::error::Error;
use crate::id::{Id, Quarters};
use crate::interner::{Interner, Keyed};
use crate::subtiles::Subtiles;

/// With more nodes than this for each tile, most of what is new is old cells in new company.
const NODES_FOR_A_REPEATING_TILE: usize = 8;
/// The most that the first batch of leaves can add to the subtiles.
const FIRST_SUBTILE_BYTES: usize = 1 << 20;

/// Which of a square's futures is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// As far ahead as it can tell: a quarter of its side in generations.
    Far,
    /// Less far, as strides of the present length need it.
    Near,
}

/// A square whose future is still to be worked out, and the index in a list where that belongs.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub square: Id,
    pub index: usize,
}

/// A square of 64x64 cells or more.
struct Node {
    quarters: Quarters,
    /// Its middle, at each [`Reach`].
    futures: [Id; 2],
    /// 0 until it has been counted, or if it is too large. Atomic, so that counting needs no
    /// `&mut`.
    population: AtomicU32,
}

#[inline(always)]
fn hash(key: impl Hash) -> u32 {
    (FixedState::default().hash_one(key) >> 32) as u32
}

/// As one number, quarters are hashed and compared with no branch.
#[inline(always)]
fn number(quarters: &Quarters) -> u128 {
    let [a, b, c, d] = quarters.map(|id| u128::from(id.0));
    a | b << 32 | c << 64 | d << 96
}

impl Keyed for Node {
    type Key = Quarters;

    fn key(&self) -> &Quarters {
        &self.quarters
    }

    #[inline]
    fn from_key(&quarters: &Quarters) -> Self {
        Self { quarters, futures: [Id::UNKNOWN; 2], population: AtomicU32::new(0) }
    }

    #[inline(always)]
    fn has_key(&self, quarters: &Quarters) -> bool {
        number(&self.quarters) == number(quarters)
    }

    #[inline(always)]
    fn hash(quarters: &Quarters) -> u32 {
        hash(number(quarters))
    }
}

impl Keyed for Tile {
    type Key = Self;

    fn key(&self) -> &Self {
        self
    }

    #[inline]
    fn from_key(tile: &Self) -> Self {
        *tile
    }

    #[inline]
    fn has_key(&self, tile: &Self) -> bool {
        self == tile
    }

    #[inline]
    fn hash(tile: &Self) -> u32 {
        hash(tile)
    }
}

pub(crate) struct Store {
    tiles: Interner<Tile>,
    nodes: Interner<Node>,
    /// The nodes that have a near future.
    near: Vec<Id>,
    pub subtiles: Subtiles,
    pub limit: usize,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        let nodes =
            Interner::new(Node { futures: [Id::EMPTY; 2], ..Node::from_key(&[Id::EMPTY; 4]) });
        Self {
            tiles: Interner::new(Tile::EMPTY),
            nodes,
            near: Vec::new(),
            subtiles: Subtiles::default(),
            limit,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.bytes() + self.nodes.bytes() + self.other_bytes()
    }

    #[inline]
    fn other_bytes(&self) -> usize {
        size_of_val(&self.near[..]) + self.subtiles.bytes
    }

    /// What the limit leaves for one interner, if the other takes `bytes`.
    #[inline]
    fn room_besides(&self, bytes: usize) -> usize {
        self.limit.saturating_sub(bytes + self.other_bytes())
    }

    /// Whether [subtiles](crate::subtiles) are likely to repeat, and their tables have room to double.
    pub fn suits_subtiles(&self) -> bool {
        self.nodes.items.len() / NODES_FOR_A_REPEATING_TILE > self.tiles.items.len()
            && self.bytes() + 2 * self.subtiles.bytes + FIRST_SUBTILE_BYTES <= self.limit
    }

    /// The bytes that the squares themselves take, without the room for more.
    pub fn bytes_in_use(&self) -> usize {
        size_of_val(&self.tiles.items[..]) + size_of_val(&self.nodes.items[..])
    }

    #[inline]
    pub fn known_population(&self, id: Id) -> &AtomicU32 {
        &self.nodes.items[id.index()].population
    }

    #[inline]
    pub fn tile(&self, id: Id) -> &Tile {
        &self.tiles.items[id.index()]
    }

    /// It may not be [known](Id::is_known).
    #[inline(always)]
    pub fn future(&self, id: Id, reach: Reach) -> Id {
        self.nodes.items[id.index()].futures[reach as usize]
    }

    #[inline]
    pub fn set_future(&mut self, id: Id, reach: Reach, future: Id) {
        self.nodes.items[id.index()].futures[reach as usize] = future;
        if reach == Reach::Near && future.is_known() {
            self.near.push(id);
        }
    }

    /// They hold only for strides of one length.
    pub fn forget_near_futures(&mut self) {
        for id in self.near.drain(..) {
            self.nodes.items[id.index()].futures[Reach::Near as usize] = Id::UNKNOWN;
        }
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id.index()].quarters
    }

    /// Starts to fetch a square's quarters from memory.
    #[inline(always)]
    pub fn prefetch_quarters(&self, id: Id, are_tiles: bool) {
        for quarter in self.quarters(id) {
            if are_tiles {
                self.tiles.prefetch(quarter.index());
            } else {
                self.nodes.prefetch(quarter.index());
            }
        }
    }

    pub fn add_tile(&mut self, tile: Tile) -> Result<Id, Error> {
        let room = self.room_besides(self.nodes.bytes());
        self.tiles.place_of(&tile, room).map(Id::of_tile)
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Error> {
        let room = self.room_besides(self.tiles.bytes());
        self.nodes.place_of(&quarters, room).map(Id)
    }

    /// Adds each tile's id to `ids`.
    pub fn add_tiles(&mut self, tiles: &[Tile], ids: &mut Vec<Id>) -> Result<(), Error> {
        let room = self.room_besides(self.nodes.bytes());
        self.tiles.read_all(tiles, room, ids, |_, index| Id::of_tile(index), |_, _| ())
    }

    /// Adds each group's id to `ids`.
    pub fn join_all(&mut self, groups: &[Quarters], ids: &mut Vec<Id>) -> Result<(), Error> {
        let room = self.room_besides(self.tiles.bytes());
        self.nodes.read_all(groups, room, ids, |_, index| Id(index), |_, _| ())
    }

    /// Adds each group's future to `futures`. Those that are not known go in `wanted` too.
    pub fn add_futures(
        &mut self,
        groups: &[Quarters],
        reach: Reach,
        futures: &mut Vec<Id>,
        wanted: &mut Vec<Wanted>,
    ) -> Result<(), Error> {
        let room = self.room_besides(self.tiles.bytes());
        let want = |node, index| wanted.push(Wanted { square: Id(node), index });
        self.nodes.read_all(groups, room, futures, |node, _| node.futures[reach as usize], want)
    }

    /// Forgets every future, and every square that is no part of `root`. Returns its new id.
    pub fn keep_only(&mut self, root: Id) -> Id {
        self.near = Vec::new();
        self.subtiles = Subtiles::default();
        // The marks take the place of the tables, so this stays within the limit.
        let mut tiles = self.tiles.begin_marking();
        let mut nodes = self.nodes.begin_marking();
        nodes[root.index()] = 1;
        // A node is made after its quarters, so one pass backwards reaches them all.
        for index in (1..nodes.len()).rev() {
            if nodes[index] != 0 {
                for id in self.nodes.items[index].quarters {
                    let marks = if id.is_tile() { &mut tiles } else { &mut nodes };
                    marks[id.index()] = 1;
                }
            }
        }
        self.tiles.keep(&mut tiles);
        self.nodes.keep(&mut nodes);
        let renamed = |id: Id| id.moved_to(if id.is_tile() { &tiles } else { &nodes }[id.index()]);
        for node in &mut self.nodes.items[1..] {
            *node = Node::from_key(&node.quarters.map(renamed));
        }
        let root = renamed(root);
        drop((tiles, nodes));
        self.tiles.index();
        self.nodes.index();
        root
    }

    /// Adds a square of another store, and returns its id here.
    pub fn copy(
        &mut self,
        other: &Self,
        id: Id,
        copies: &mut hashbrown::HashMap<Id, Id>,
    ) -> Result<Id, Error> {
        if id == Id::EMPTY || id.is_tile() {
            return self.add_tile(*other.tile(id));
        }
        if let Some(&copy) = copies.get(&id) {
            return Ok(copy);
        }
        let mut quarters = other.quarters(id);
        for quarter in &mut quarters {
            *quarter = self.copy(other, *quarter, copies)?;
        }
        let copy = id.moved_to(self.join(quarters)?.0);
        copies.insert(id, copy);
        Ok(copy)
    }
}
