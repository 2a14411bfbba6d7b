//! Every square that has been met, each stored once, within a limit on memory.
//!
//! A square is known by its [`Id`], which is its index in a list. Before one is added, a hash table
//! is asked whether an equal one is there already. So equal squares have equal ids, and whatever is
//! learnt about one holds for all of them. Nothing is freed until [`Store::keep_only`] is called.

use core::hash::{Hash, Hasher};
use core::num::NonZeroU32;
use core::sync::atomic::AtomicU32;

use embedded_life::tile::Tile;

use crate::error::Error;
use crate::interner::{Interner, Keyed, hash};

/// Names a square. Two squares of one size are equal exactly if their ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of any size.
    pub const EMPTY: Self = Self(0);
    /// In place of a future that has not been worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);
    /// Set in a tile's id, so that no node of tiles looks like a node of nodes.
    const TILE: u32 = 1 << 31;

    /// Set in the id of a [leaf](crate::leaf) with dying cells, for the same reason.
    const STACK: u32 = 1 << 30;

    /// Its place among the tiles, or among the nodes.
    pub fn index(self) -> usize {
        (self.0 & !(Self::TILE | Self::STACK)) as usize
    }

    pub fn is_tile(self) -> bool {
        self.0 & Self::TILE != 0
    }

    pub fn is_stack(self) -> bool {
        self.0 & Self::STACK != 0
    }

    /// This node, taken as a stack of tiles.
    pub fn as_stack(self) -> Self {
        Self(self.0 | Self::STACK)
    }

    /// An id of the same kind at another place.
    fn moved_to(self, index: u32) -> Self {
        Self(self.0 & (Self::TILE | Self::STACK) | index)
    }
}

/// North-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// What a node is found by. It is hashed as one number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct NodeKey(Quarters);

impl Hash for NodeKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.0.iter().fold(0, |key, id| key >> 32 | u128::from(id.0) << 96));
    }
}

/// A square of 64x64 cells or more.
pub(crate) struct Node {
    quarters: NodeKey,
    /// Its middle, as far ahead as it can tell: a quarter of its side in generations.
    pub far_future: Id,
    /// Its middle less far ahead, as the stride numbered `near_stride` needed it.
    pub near_future: Id,
    pub near_stride: u32,
    /// 0 until it has been counted, or if it is too large. Atomic, so that counting needs no
    /// `&mut`.
    pub population: AtomicU32,
}

impl Keyed for Node {
    type Key = NodeKey;

    #[inline]
    fn key(&self) -> &NodeKey {
        &self.quarters
    }

    #[inline]
    fn from_key(quarters: NodeKey) -> Self {
        Self {
            quarters,
            far_future: Id::UNKNOWN,
            near_future: Id::UNKNOWN,
            near_stride: 0,
            population: AtomicU32::new(0),
        }
    }
}

impl Keyed for Tile {
    type Key = Self;

    #[inline]
    fn key(&self) -> &Self {
        self
    }

    #[inline]
    fn from_key(tile: Self) -> Self {
        tile
    }
}

/// The numbers below `N` that pass a test. All are tested before any is given, and with no branch.
/// A processor cannot predict which squares are new, and this way it is wrong once and not `N` times.
#[inline(always)]
pub(crate) fn places_where<const N: usize>(mut test: impl FnMut(usize) -> bool) -> Places {
    let mut bits = 0;
    for place in 0..N {
        bits |= u32::from(test(place)) << place;
    }
    Places(bits)
}

/// A bit for each place that is still to come.
pub(crate) struct Places(u32);

impl Iterator for Places {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = NonZeroU32::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}

pub(crate) struct Store {
    tiles: Interner<Tile>,
    nodes: Interner<Node>,
    pub limit: usize,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        let nodes = Interner::new(Node::from_key(NodeKey([Id::EMPTY; 4])));
        Self { tiles: Interner::new(Tile::EMPTY), nodes, limit }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.bytes() + self.nodes.bytes()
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

    #[inline]
    pub fn node(&mut self, id: Id) -> &mut Node {
        &mut self.nodes.items[id.0 as usize]
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id.index()].quarters.0
    }

    #[inline]
    pub fn add_tile(&mut self, tile: Tile) -> Result<Id, Error> {
        if tile.is_empty() {
            return Ok(Id::EMPTY);
        }
        let room = || self.limit.saturating_sub(self.nodes.bytes());
        Ok(Id(self.tiles.place_of(tile, hash(&tile), room)? | Id::TILE))
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Error> {
        if quarters == [Id::EMPTY; 4] {
            return Ok(Id::EMPTY);
        }
        let room = || self.limit.saturating_sub(self.tiles.bytes());
        let key = NodeKey(quarters);
        Ok(Id(self.nodes.place_of(key, hash(&key), room)?))
    }

    /// Several joins, which wait for memory together and not one after another.
    #[inline(always)]
    pub fn join_all<const N: usize>(&mut self, groups: [Quarters; N]) -> Result<[Id; N], Error> {
        // With no guess, the id is that of the empty square, which is right for four empty quarters.
        let mut ids = [Id::EMPTY; N];
        for i in 0..N {
            ids[i] = Id(self.nodes.guess(hash(&NodeKey(groups[i]))));
        }
        for i in places_where::<N>(|i| self.nodes.items[ids[i].0 as usize].quarters.0 != groups[i])
        {
            ids[i] = self.join(groups[i])?;
        }
        Ok(ids)
    }

    /// Forgets every future, and every square that is no part of `root`. Returns its new id.
    pub fn keep_only(&mut self, root: Id) -> Id {
        // The marks take the place of the tables, so this stays within the limit.
        let mut tiles = self.tiles.begin_marking();
        let mut nodes = self.nodes.begin_marking();
        nodes[root.index()] = 1;
        // A node is made after its quarters, so one pass backwards reaches them all.
        for place in (1..nodes.len()).rev() {
            if nodes[place] != 0 {
                for id in self.nodes.items[place].quarters.0 {
                    let marks = if id.is_tile() { &mut tiles } else { &mut nodes };
                    marks[id.index()] = 1;
                }
            }
        }
        self.tiles.keep(&mut tiles);
        self.nodes.keep(&mut nodes);
        let renamed = |id: Id| id.moved_to(if id.is_tile() { &tiles } else { &nodes }[id.index()]);
        for node in &mut self.nodes.items {
            *node = Node::from_key(NodeKey(node.quarters.0.map(renamed)));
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
