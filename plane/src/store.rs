//! Every square that has been met, each stored once, within a limit on memory.
//!
//! A square is known by its [`Id`], which is its index in a list. Before one is added, a hash table
//! is asked whether an equal one is there already. So equal squares have equal ids, and whatever is
//! learnt about one holds for all of them. Nothing is freed until [`Store::keep_only`] is called.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use embedded_life::tile::Tile;
use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::error::Error;

/// Names a square. Two squares of one size are equal exactly if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of any size.
    pub const EMPTY: Self = Self(0);
    /// In place of a future that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// Set in a tile's id, so that no node of tiles looks like a node of nodes.
    const TILE: u32 = 1 << 31;

    fn index(self) -> usize {
        (self.0 & !Self::TILE) as usize
    }

    fn is_tile(self) -> bool {
        self.0 & Self::TILE != 0
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// A square of 64x64 cells or more.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub quarters: Quarters,
    /// Its middle, as far ahead as it can tell: a quarter of its side in generations.
    pub far_future: Id,
    /// Its middle less far ahead, as the stride numbered `near_stride` needed it.
    pub near_future: Id,
    pub near_stride: u32,
}

impl Node {
    const fn new(quarters: Quarters) -> Self {
        Self { quarters, far_future: Id::UNKNOWN, near_future: Id::UNKNOWN, near_stride: 0 }
    }
}

trait Keyed: Copy {
    type Key: Hash + PartialEq;
    fn key(&self) -> Self::Key;
}

impl Keyed for Node {
    type Key = u128;

    #[inline]
    fn key(&self) -> u128 {
        self.quarters.iter().fold(0, |key, id| key >> 32 | u128::from(id.0) << 96)
    }
}

impl Keyed for Tile {
    type Key = Self;

    #[inline]
    fn key(&self) -> Self {
        *self
    }
}

#[inline]
fn hash(item: &impl Keyed) -> u64 {
    FixedState::default().hash_one(item.key())
}

/// Distinct items in the order of their making, and a way to find each. The first is the empty one.
struct Interner<T> {
    items: Vec<T>,
    places: HashTable<u32>,
}

impl<T: Keyed> Interner<T> {
    fn new(empty: T) -> Self {
        Self { items: alloc::vec![empty], places: HashTable::new() }
    }

    fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.places.allocation_size()
    }

    /// Where `item` is, once it has been added if need be. The interner may take up to `room()` bytes.
    #[inline]
    fn place_of(&mut self, item: T, room: impl FnOnce() -> usize) -> Result<u32, Error> {
        let item_hash = hash(&item);
        let key = item.key();
        let items = &self.items;
        if let Some(&place) = self.places.find(item_hash, |&at| items[at as usize].key() == key) {
            return Ok(place);
        }
        if self.items.len() == self.items.capacity() || self.places.len() == self.places.capacity()
        {
            self.grow(room())?;
        }
        let place = self.items.len() as u32;
        self.items.push(item);
        self.places.insert_unique(item_hash, place, |&at| hash(&self.items[at as usize]));
        Ok(place)
    }

    #[cold]
    fn grow(&mut self, room: usize) -> Result<(), Error> {
        let len = self.items.len();
        let spare = room.saturating_sub(self.bytes());
        if len >= (Id::TILE - 1) as usize {
            return Err(Error::OutOfMemory);
        }
        if len == self.items.capacity() {
            // Near the limit it takes only part of what is left, since the other interner needs some.
            let more = len.max(16).min(spare / 4 / size_of::<T>());
            if more == 0 || self.items.try_reserve_exact(more).is_err() {
                return Err(Error::OutOfMemory);
            }
        }
        if self.places.len() == self.places.capacity() {
            if room.saturating_sub(self.bytes()) < self.places.allocation_size() + 128 {
                return Err(Error::OutOfMemory);
            }
            self.index(self.places.capacity() + 1);
        }
        Ok(())
    }

    /// Building the table afresh reads the items in order, and never holds two tables at once.
    fn index(&mut self, capacity: usize) {
        self.places = HashTable::new();
        self.places = HashTable::with_capacity(capacity);
        for (place, item) in (0..).zip(&self.items).skip(1) {
            self.places.insert_unique(hash(item), place, |&at| hash(&self.items[at as usize]));
        }
    }

    /// Keeps the items whose mark is not zero, and turns each such mark into the item's new place.
    fn keep(&mut self, marks: &mut [u32]) {
        let mut kept = 1;
        for (place, mark) in marks.iter_mut().enumerate().skip(1).filter(|(_, mark)| **mark != 0) {
            self.items[kept] = self.items[place];
            *mark = kept as u32;
            kept += 1;
        }
        marks[0] = 0;
        self.items.truncate(kept);
        self.items.shrink_to_fit();
    }
}

pub(crate) struct Store {
    tiles: Interner<Tile>,
    nodes: Interner<Node>,
    pub limit: usize,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        let nodes = Interner::new(Node::new([Id::EMPTY; 4]));
        Self { tiles: Interner::new(Tile::EMPTY), nodes, limit }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.bytes() + self.nodes.bytes()
    }

    #[inline]
    pub fn tile(&self, id: Id) -> &Tile {
        &self.tiles.items[id.index()]
    }

    #[inline]
    pub fn node(&mut self, id: Id) -> &mut Node {
        &mut self.nodes.items[id.0 as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id.0 as usize].quarters
    }

    #[inline]
    pub fn add_tile(&mut self, tile: Tile) -> Result<Id, Error> {
        if tile.is_empty() {
            return Ok(Id::EMPTY);
        }
        let room = || self.limit.saturating_sub(self.nodes.bytes());
        Ok(Id(self.tiles.place_of(tile, room)? | Id::TILE))
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Error> {
        if quarters == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        let room = || self.limit.saturating_sub(self.tiles.bytes());
        Ok(Id(self.nodes.place_of(Node::new(quarters), room)?))
    }

    /// Forgets every future, and every square that is no part of `root`. Returns its new id.
    pub fn keep_only(&mut self, root: Id) -> Id {
        // The marks take the place of the tables, so this stays within the limit.
        self.tiles.places = HashTable::new();
        self.nodes.places = HashTable::new();
        let mut tiles = alloc::vec![0; self.tiles.items.len()];
        let mut nodes = alloc::vec![0; self.nodes.items.len()];
        nodes[root.index()] = 1;
        // A node is made after its quarters, so one pass backwards reaches them all.
        for place in (1..nodes.len()).rev() {
            if nodes[place] != 0 {
                for id in self.nodes.items[place].quarters {
                    let marks = if id.is_tile() { &mut tiles } else { &mut nodes };
                    marks[id.index()] = 1;
                }
            }
        }
        self.tiles.keep(&mut tiles);
        self.nodes.keep(&mut nodes);
        let renamed = |id: Id| match id.is_tile() {
            true => Id(tiles[id.index()] | Id::TILE),
            false => Id(nodes[id.index()]),
        };
        for node in &mut self.nodes.items {
            *node = Node::new(node.quarters.map(renamed));
        }
        let root = renamed(root);
        drop((tiles, nodes));
        self.tiles.index(self.tiles.items.len() - 1);
        self.nodes.index(self.nodes.items.len() - 1);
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
        let copy = self.join(quarters)?;
        copies.insert(id, copy);
        Ok(copy)
    }
}
