//! A list of distinct items, with a hash table to find each.
//!
//! HashLife spends most of its time here, waiting for memory. A general table reads a control byte,
//! then an index, then the item. This one keeps the hash beside the index, so that an item that is
//! new costs one read, and growing need not look at the items.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use branches::prefetch_read_data;

use crate::error::Error;
use crate::id::Id;

/// Places must leave the top two bits of an id free.
const MAX_LEN: usize = 1 << 30;
const FIRST_SLOTS: usize = 32;

pub(crate) trait Keyed {
    type Key;
    fn key(&self) -> &Self::Key;
    fn from_key(key: &Self::Key) -> Self;
    fn has_key(&self, key: &Self::Key) -> bool;
    fn hash(key: &Self::Key) -> u32;
}

/// An entry of the table. A place of 0 means that it is free.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    place: u32,
}

/// Scales the hash to the table, which can therefore have any length.
#[inline(always)]
fn home(slots: &[Slot], hash: u32) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

/// Starts to fetch an item from memory, and does not wait for it.
#[inline(always)]
fn prefetch<T>(list: &[T], place: usize) {
    const CACHE_LINE: usize = 64;
    let first = list.as_ptr().wrapping_add(place).cast::<u8>();
    for line in 0..size_of::<T>().div_ceil(CACHE_LINE) {
        prefetch_read_data::<u8, 0>(first.wrapping_add(line * CACHE_LINE));
    }
    // Its end may lie in one more line.
    if !CACHE_LINE.is_multiple_of(size_of::<T>()) {
        prefetch_read_data::<u8, 0>(first.wrapping_add(size_of::<T>() - 1));
    }
}

/// The items are in the order of their making. The first is the empty one, and is not in the table.
pub(crate) struct Interner<T> {
    pub items: Vec<T>,
    /// No slot is free between an item's [`home`] and its own. A search moves its item home,
    /// since it is likely to be asked for again.
    slots: Vec<Slot>,
    /// Memory is short, so the table may get fuller, and slower.
    is_crowded: bool,
    /// Room for [`read_all`](Self::read_all) to work in.
    guesses: Vec<Slot>,
    misses: Vec<usize>,
}

impl<T: Keyed> Interner<T> {
    pub fn new(empty: T) -> Self {
        let slots = alloc::vec![Slot::default(); FIRST_SLOTS];
        Self {
            items: alloc::vec![empty],
            slots,
            is_crowded: false,
            guesses: Vec::new(),
            misses: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.slots.capacity() * size_of::<Slot>()
    }

    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        prefetch(&self.items, place);
    }

    #[inline]
    fn after(&self, slot: usize) -> usize {
        if slot + 1 == self.slots.len() { 0 } else { slot + 1 }
    }

    /// Adds to `answers` what `read` finds in each key's item, given that and its place. Items are added
    /// as needed. Where an answer is not known, `on_unknown` gets the item's place and the answer's.
    #[inline(always)]
    pub fn read_all(
        &mut self,
        keys: &[T::Key],
        room: usize,
        answers: &mut Vec<Id>,
        read: impl Fn(&T, u32) -> Id,
        mut on_unknown: impl FnMut(u32, usize),
    ) -> Result<(), Error> {
        let start = answers.len();
        answers.resize(start + keys.len(), Id::UNKNOWN);
        let answers = &mut answers[start..];
        for miss in 0..self.read_at_guesses(keys, answers, &read) {
            let index = self.misses[miss];
            let place = self.place_by_hash(&keys[index], self.guesses[index].hash, room)?;
            answers[index] = read(&self.items[place as usize], place);
            if !answers[index].is_known() {
                on_unknown(place, start + index);
            }
        }
        Ok(())
    }

    /// Answers for the items that are at home, and counts the misses.
    ///
    /// Each loop starts to fetch all that the next will need. No branch depends on what is found, so
    /// the processor mispredicts none.
    #[inline(always)]
    fn read_at_guesses(
        &mut self,
        keys: &[T::Key],
        answers: &mut [Id],
        read: impl Fn(&T, u32) -> Id,
    ) -> usize {
        if self.guesses.len() < keys.len() {
            self.guesses.resize(keys.len(), Slot::default());
            self.misses.resize(keys.len(), 0);
        }
        let (guesses, misses) = (&mut self.guesses[..keys.len()], &mut self.misses[..]);
        for (key, slot) in keys.iter().zip(&mut *guesses) {
            slot.hash = T::hash(key);
            prefetch(&self.slots, home(&self.slots, slot.hash));
        }
        for guess in &mut *guesses {
            let slot = self.slots[home(&self.slots, guess.hash)];
            // With no better guess, the place is that of the empty item.
            guess.place = select_unpredictable(slot.hash == guess.hash, slot.place, 0);
            prefetch(&self.items, guess.place as usize);
        }
        let mut missed = 0;
        for (index, ((key, guess), answer)) in keys.iter().zip(&*guesses).zip(answers).enumerate() {
            let item = &self.items[guess.place as usize];
            let found =
                select_unpredictable(item.has_key(key), read(item, guess.place), Id::UNKNOWN);
            *answer = found;
            // The next key overwrites this, unless it was a miss.
            misses[missed] = index;
            missed += usize::from(!found.is_known());
        }
        missed
    }

    /// Where an item is, once it has been added if need be. The interner may take `room` bytes.
    #[inline]
    pub fn place_of(&mut self, key: &T::Key, room: usize) -> Result<u32, Error> {
        self.place_by_hash(key, T::hash(key), room)
    }

    #[inline(always)]
    fn place_by_hash(&mut self, key: &T::Key, hash: u32, room: usize) -> Result<u32, Error> {
        if self.items[0].has_key(key) {
            return Ok(0);
        }
        let first = home(&self.slots, hash);
        let mut at = first;
        while self.slots[at].place != 0 {
            let slot = self.slots[at];
            if slot.hash == hash && self.items[slot.place as usize].has_key(key) {
                self.slots.swap(first, at);
                return Ok(slot.place);
            }
            at = self.after(at);
        }
        let slot = Slot { hash, place: self.items.len() as u32 };
        if self.items.len() == self.items.capacity() {
            self.grow(room)?;
            self.enter(slot);
        } else {
            self.slots[at] = self.slots[first];
            self.slots[first] = slot;
        }
        self.items.push(T::from_key(key));
        Ok(slot.place)
    }

    fn enter(&mut self, slot: Slot) {
        let mut at = home(&self.slots, slot.hash);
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
            self.enter(Slot { hash: T::hash(self.items[place].key()), place: place as u32 });
        }
    }
}
