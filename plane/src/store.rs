//! Every square that has been met, each stored once, within a limit on memory.
//!
//! A square is known by its [`Id`], which is its index in a list. Before one is added, a hash table
//! is asked whether an equal one is there already. So equal squares have equal ids, and whatever is
//! learnt about one holds for all of them. Nothing is freed until [`Store::keep_only`] is called.

use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::hint::select_unpredictable;
use core::sync::atomic::AtomicU32;

use embedded_life::tile::Tile;

use crate::error::Error;
use crate::id::{Id, Quarters};
use crate::interner::{Interner, Keyed, hash};

/// What a node is found by. It is hashed and compared as one number, which needs no branch.
#[derive(Clone, Copy)]
pub(crate) struct NodeKey(Quarters);

impl NodeKey {
    #[inline(always)]
    fn number(self) -> u128 {
        let [a, b, c, d] = self.0.map(|id| u128::from(id.0));
        a | b << 32 | c << 64 | d << 96
    }
}

impl PartialEq for NodeKey {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl Hash for NodeKey {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(self.number());
    }
}

/// A square of 64x64 cells or more.
pub(crate) struct Node {
    quarters: NodeKey,
    /// Its middle, as far ahead as it can tell: a quarter of its side in generations.
    far_future: Id,
    /// Its middle less far ahead, as strides of the present length need it.
    near_future: Id,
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

pub(crate) struct Store {
    tiles: Interner<Tile>,
    nodes: Interner<Node>,
    /// The nodes that have a near future.
    near: Vec<Id>,
    pub limit: usize,
}

impl Store {
    pub fn new(limit: usize) -> Self {
        let nodes = Interner::new(Node::from_key(NodeKey([Id::EMPTY; 4])));
        Self { tiles: Interner::new(Tile::EMPTY), nodes, near: Vec::new(), limit }
    }

    pub fn bytes(&self) -> usize {
        self.tiles.bytes() + self.nodes.bytes() + size_of_val(&self.near[..])
    }

    /// What the limit leaves for one interner, if the other takes `bytes`.
    #[inline]
    fn room_besides(&self, bytes: usize) -> usize {
        self.limit.saturating_sub(bytes + size_of_val(&self.near[..]))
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
    pub fn remember(&mut self, id: Id, future: Id, is_far: bool) {
        let node = &mut self.nodes.items[id.0 as usize];
        if is_far {
            node.far_future = future;
        } else {
            node.near_future = future;
            self.near.push(id);
        }
    }

    /// They hold only for strides of one length.
    pub fn forget_near_futures(&mut self) {
        for id in self.near.drain(..) {
            self.nodes.items[id.0 as usize].near_future = Id::UNKNOWN;
        }
    }

    /// [`Id::UNKNOWN`] if it has not been worked out.
    #[inline(always)]
    pub fn future(&self, id: Id, is_far: bool) -> Id {
        let node = &self.nodes.items[id.0 as usize];
        let future = if is_far { node.far_future } else { node.near_future };
        select_unpredictable(id == Id::EMPTY, Id::EMPTY, future)
    }

    #[inline]
    pub fn quarters(&self, id: Id) -> Quarters {
        self.nodes.items[id.index()].quarters.0
    }

    pub fn add_tile(&mut self, tile: Tile) -> Result<Id, Error> {
        let room = self.room_besides(self.nodes.bytes());
        self.tiles.place_of(tile, hash(&tile), room).map(Id::of_tile)
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Result<Id, Error> {
        let room = self.room_besides(self.tiles.bytes());
        let key = NodeKey(quarters);
        self.nodes.place_of(key, hash(&key), room).map(Id)
    }

    /// Adds each tile's id to `ids`.
    pub fn add_tiles(&mut self, tiles: &[Tile], ids: &mut Vec<Id>) -> Result<(), Error> {
        let room = self.room_besides(self.nodes.bytes());
        ids.extend(self.tiles.places_of(tiles, |&tile| tile, room)?.map(Id::of_tile));
        Ok(())
    }

    /// Adds each group's id to `ids`.
    pub fn join_all(&mut self, groups: &[Quarters], ids: &mut Vec<Id>) -> Result<(), Error> {
        let room = self.room_besides(self.tiles.bytes());
        ids.extend(self.nodes.places_of(groups, |&group| NodeKey(group), room)?.map(Id));
        Ok(())
    }

    /// Forgets every future, and every square that is no part of `root`. Returns its new id.
    pub fn keep_only(&mut self, root: Id) -> Id {
        self.near = Vec::new();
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
