//! A list of distinct items, with a hash table to find each.
//!
//! HashLife spends most of its time here, waiting for memory. A general table reads a control byte,
//! then an index, then the item. This one keeps the hash beside the index, so that an item that is
//! new costs one read, and growing need not look at the items.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::hint::select_unpredictable;

use foldhash::fast::FixedState;

use crate::error::Error;

/// Places must leave the top two bits of an id free.
const MAX_LEN: usize = 1 << 30;
const UNSURE: u32 = u32::MAX;
const FIRST_SLOTS: usize = 32;
/// Nearly every item is within this many slots of its home.
const GUESSED_SLOTS: usize = 3;

pub(crate) trait Keyed {
    type Key: Hash + PartialEq;
    fn key(&self) -> &Self::Key;
    fn from_key(key: Self::Key) -> Self;
}

#[inline]
pub(crate) fn hash(key: &impl Hash) -> u32 {
    (FixedState::default().hash_one(key) >> 32) as u32
}

/// An entry of the table. A place of 0 means that it is free.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    place: u32,
}

/// The items are in the order of their making. The first is the empty one, and is not in the table.
pub(crate) struct Interner<T> {
    pub items: Vec<T>,
    /// An item is in the first free slot from its [`home`](Self::home) on.
    slots: Vec<Slot>,
    /// Memory is short, so the table may get fuller, and slower.
    is_crowded: bool,
    /// What [`places_of`](Self::places_of) has found so far.
    found: Vec<Slot>,
}

impl<T: Keyed> Interner<T> {
    pub fn new(empty: T) -> Self {
        let slots = alloc::vec![Slot::default(); FIRST_SLOTS];
        Self { items: alloc::vec![empty], slots, is_crowded: false, found: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.slots.capacity() * size_of::<Slot>()
    }

    /// Scales the hash to the table, which can therefore have any length.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    /// The likeliest place of an item with this hash, or 0. Nothing here depends on what is found,
    /// so the processor mispredicts no branch, and several can be on their way from memory at once.
    #[inline]
    fn guess(&self, hash: u32) -> u32 {
        let nearest = self.slots[self.home(hash)..].first_chunk::<GUESSED_SLOTS>();
        let if_same =
            |found, slot: &Slot| select_unpredictable(slot.hash == hash, slot.place, found);
        nearest.map_or(0, |slots| slots.iter().fold(0, if_same))
    }

    /// As [`place_of`](Self::place_of), for many items, which wait for memory together. Each loop
    /// here is short, so that the processor gets far ahead in it.
    #[inline]
    pub fn places_of<S>(
        &mut self,
        sources: &[S],
        key_of: impl Fn(&S) -> T::Key,
        room: usize,
    ) -> Result<impl Iterator<Item = u32>, Error> {
        let mut found = core::mem::take(&mut self.found);
        found.clear();
        found.extend(sources.iter().map(|source| Slot { hash: hash(&key_of(source)), place: 0 }));
        // With no guess, the place is that of the empty item.
        for slot in &mut found {
            slot.place = self.guess(slot.hash);
        }
        for (source, slot) in sources.iter().zip(&mut found) {
            let is_right = *self.items[slot.place as usize].key() == key_of(source);
            slot.place = select_unpredictable(is_right, slot.place, UNSURE);
        }
        for (source, slot) in
            sources.iter().zip(&mut found).filter(|(_, slot)| slot.place == UNSURE)
        {
            slot.place = self.place_of(key_of(source), slot.hash, room)?;
        }
        self.found = found;
        Ok(self.found.iter().map(|slot| slot.place))
    }

    /// Where an item is, once it has been added if need be. The interner may take `room` bytes.
    #[inline]
    pub fn place_of(&mut self, key: T::Key, hash: u32, room: usize) -> Result<u32, Error> {
        if key == *self.items[0].key() {
            return Ok(0);
        }
        let mut at = self.home(hash);
        while self.slots[at].place != 0 {
            let slot = self.slots[at];
            if slot.hash == hash && *self.items[slot.place as usize].key() == key {
                return Ok(slot.place);
            }
            at = self.after(at);
        }
        let slot = Slot { hash, place: self.items.len() as u32 };
        if self.items.len() == self.items.capacity() {
            self.grow(room)?;
            self.enter(slot);
        } else {
            self.slots[at] = slot;
        }
        self.items.push(T::from_key(key));
        Ok(slot.place)
    }

    fn enter(&mut self, slot: Slot) {
        let mut at = self.home(slot.hash);
        while self.slots[at].place != 0 {
            at = self.after(at);
        }
        self.slots[at] = slot;
    }

    /// A third of the table stays free, so that searches are short, or a seventh if it is crowded.
    fn slots_for(&self, items: usize) -> usize {
        (items + items / if self.is_crowded { 6 } else { 2 }).max(FIRST_SLOTS)
    }

    #[cold]
    fn grow(&mut self, room: usize) -> Result<(), Error> {
        let len = self.items.len();
        // Near the limit it takes only part of what is left, since the other interner needs some.
        let budget = self.bytes() + room.saturating_sub(self.bytes()) / 4 * 3;
        let doubled = len + len.max(16);
        let is_crowded = doubled * (size_of::<T>() + size_of::<Slot>() * 3 / 2) > budget;
        let most = if is_crowded {
            budget / (size_of::<T>() + size_of::<Slot>() * 7 / 6 + 1)
        } else {
            doubled
        };
        let more = most.min(doubled).min(MAX_LEN - 1).saturating_sub(len);
        // Each growth moves the whole table, which is not worth it for a few items.
        if more <= len / 64 {
            return Err(Error::OutOfMemory);
        }
        self.items.try_reserve_exact(more).map_err(|_| Error::OutOfMemory)?;
        self.is_crowded = is_crowded;
        let slots_len = self.slots_for(len + more);
        let mut slots = Vec::new();
        let both_fit = self.bytes() + slots_len * size_of::<Slot>() <= room;
        if !both_fit || slots.try_reserve_exact(slots_len).is_err() {
            // This is slower, but does not need the old table.
            self.slots = Vec::new();
            self.index();
            return Ok(());
        }
        slots.resize(slots_len, Slot::default());
        for slot in core::mem::replace(&mut self.slots, slots) {
            if slot.place != 0 {
                self.enter(slot);
            }
        }
        Ok(())
    }

    /// Frees the table, and gives a zero for each item instead. Call [`keep`](Self::keep) and then
    /// [`index`](Self::index) before any search.
    pub fn begin_marking(&mut self) -> Vec<u32> {
        self.slots = Vec::new();
        alloc::vec![0; self.items.len()]
    }

    /// Keeps the items whose mark is not zero, and turns each such mark into the item's new place.
    pub fn keep(&mut self, marks: &mut [u32]) {
        let mut kept = 1;
        for (place, mark) in marks.iter_mut().enumerate().skip(1).filter(|(_, mark)| **mark != 0) {
            self.items.swap(kept, place);
            *mark = kept as u32;
            kept += 1;
        }
        marks[0] = 0;
        self.items.truncate(kept);
        self.items.shrink_to_fit();
    }

    pub fn index(&mut self) {
        self.slots = alloc::vec![Slot::default(); self.slots_for(self.items.capacity())];
        for place in 1..self.items.len() {
            self.enter(Slot { hash: hash(self.items[place].key()), place: place as u32 });
        }
    }
}
