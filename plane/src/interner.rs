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
const FIRST_BUCKETS: usize = 32;

pub(crate) trait Keyed {
    type Key;
    fn key(&self) -> &Self::Key;
    fn from_key(key: &Self::Key) -> Self;
    fn has_key(&self, key: &Self::Key) -> bool;
    fn hash(key: &Self::Key) -> u32;
}

/// An entry of the table. An index of 0 means that it is free.
#[derive(Clone, Copy, Default)]
struct Bucket {
    hash: u32,
    index: u32,
}

/// Scales the hash to the table, which can therefore have any length.
#[inline(always)]
fn home(buckets: &[Bucket], hash: u32) -> usize {
    ((u64::from(hash) * buckets.len() as u64) >> 32) as usize
}

/// Starts to fetch an item from memory, and does not wait for it.
#[inline(always)]
fn prefetch<T>(list: &[T], index: usize) {
    const CACHE_LINE: usize = 64;
    let first = list.as_ptr().wrapping_add(index).cast::<u8>();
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
    /// No bucket is free between an item's [`home`] and its own. A search moves its item home,
    /// since it is likely to be asked for again.
    buckets: Vec<Bucket>,
    /// Memory is short, so the table may get fuller, and slower.
    is_crowded: bool,
    /// Room for [`read_all`](Self::read_all) to work in.
    guesses: Vec<Bucket>,
    misses: Vec<usize>,
}

impl<T: Keyed> Interner<T> {
    pub fn new(empty: T) -> Self {
        let buckets = alloc::vec![Bucket::default(); FIRST_BUCKETS];
        Self {
            items: alloc::vec![empty],
            buckets,
            is_crowded: false,
            guesses: Vec::new(),
            misses: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.buckets.capacity() * size_of::<Bucket>()
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.items, index);
    }

    #[inline]
    fn after(&self, bucket: usize) -> usize {
        if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 }
    }

    /// Adds to `answers` what `read` finds in each key's item, given that and its index. Items are added
    /// as needed. Where an answer is not known, `on_unknown` gets the item's index and the answer's.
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
            let nth = self.misses[miss];
            let index = self.index_by_hash(&keys[nth], self.guesses[nth].hash, room)?;
            answers[nth] = read(&self.items[index as usize], index);
            if !answers[nth].is_known() {
                on_unknown(index, start + nth);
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
            self.guesses.resize(keys.len(), Bucket::default());
            self.misses.resize(keys.len(), 0);
        }
        let (guesses, misses) = (&mut self.guesses[..keys.len()], &mut self.misses[..]);
        for (key, bucket) in keys.iter().zip(&mut *guesses) {
            bucket.hash = T::hash(key);
            prefetch(&self.buckets, home(&self.buckets, bucket.hash));
        }
        for guess in &mut *guesses {
            let bucket = self.buckets[home(&self.buckets, guess.hash)];
            // With no better guess, the index is that of the empty item.
            guess.index = select_unpredictable(bucket.hash == guess.hash, bucket.index, 0);
            prefetch(&self.items, guess.index as usize);
        }
        let mut missed = 0;
        for (nth, ((key, guess), answer)) in keys.iter().zip(&*guesses).zip(answers).enumerate() {
            let item = &self.items[guess.index as usize];
            let found =
                select_unpredictable(item.has_key(key), read(item, guess.index), Id::UNKNOWN);
            *answer = found;
            // The next key overwrites this, unless it was a miss.
            misses[missed] = nth;
            missed += usize::from(!found.is_known());
        }
        missed
    }

    /// Where an item is, once it has been added if need be. The interner may take `room` bytes.
    #[inline]
    pub fn place_of(&mut self, key: &T::Key, room: usize) -> Result<u32, Error> {
        self.index_by_hash(key, T::hash(key), room)
    }

    #[inline(always)]
    fn index_by_hash(&mut self, key: &T::Key, hash: u32, room: usize) -> Result<u32, Error> {
        if self.items[0].has_key(key) {
            return Ok(0);
        }
        let first = home(&self.buckets, hash);
        let mut at = first;
        while self.buckets[at].index != 0 {
            let bucket = self.buckets[at];
            if bucket.hash == hash && self.items[bucket.index as usize].has_key(key) {
                self.buckets.swap(first, at);
                return Ok(bucket.index);
            }
            at = self.after(at);
        }
        let bucket = Bucket { hash, index: self.items.len() as u32 };
        if self.items.len() == self.items.capacity() {
            self.grow(room)?;
            self.enter(bucket);
        } else {
            self.buckets[at] = self.buckets[first];
            self.buckets[first] = bucket;
        }
        self.items.push(T::from_key(key));
        Ok(bucket.index)
    }

    fn enter(&mut self, bucket: Bucket) {
        let mut at = home(&self.buckets, bucket.hash);
        while self.buckets[at].index != 0 {
            at = self.after(at);
        }
        self.buckets[at] = bucket;
    }

    /// A third of the table stays free, so that searches are short, or a seventh if it is crowded.
    fn buckets_for(&self, items: usize) -> usize {
        (items + items / if self.is_crowded { 6 } else { 2 }).max(FIRST_BUCKETS)
    }

    #[cold]
    fn grow(&mut self, room: usize) -> Result<(), Error> {
        let len = self.items.len();
        // Near the limit it takes only part of what is left, since the other interner needs some.
        let budget = self.bytes() + room.saturating_sub(self.bytes()) / 4 * 3;
        let doubled = len + len.max(16);
        let is_crowded = doubled * (size_of::<T>() + size_of::<Bucket>() * 3 / 2) > budget;
        let most = if is_crowded {
            budget / (size_of::<T>() + size_of::<Bucket>() * 7 / 6 + 1)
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
        let buckets_len = self.buckets_for(len + more);
        let mut buckets = Vec::new();
        let both_fit = self.bytes() + buckets_len * size_of::<Bucket>() <= room;
        if !both_fit || buckets.try_reserve_exact(buckets_len).is_err() {
            // This is slower, but does not need the old table.
            self.buckets = Vec::new();
            self.index();
            return Ok(());
        }
        buckets.resize(buckets_len, Bucket::default());
        for bucket in core::mem::replace(&mut self.buckets, buckets) {
            if bucket.index != 0 {
                self.enter(bucket);
            }
        }
        Ok(())
    }

    /// Frees the table, and gives a zero for each item instead. Call [`keep`](Self::keep) and then
    /// [`index`](Self::index) before any search.
    pub fn begin_marking(&mut self) -> Vec<u32> {
        self.buckets = Vec::new();
        alloc::vec![0; self.items.len()]
    }

    /// Keeps the items whose mark is not zero, and turns each such mark into the item's new index.
    pub fn keep(&mut self, marks: &mut [u32]) {
        let mut kept = 1;
        for (index, mark) in marks.iter_mut().enumerate().skip(1).filter(|(_, mark)| **mark != 0) {
            self.items.swap(kept, index);
            *mark = kept as u32;
            kept += 1;
        }
        marks[0] = 0;
        self.items.truncate(kept);
        self.items.shrink_to_fit();
    }

    pub fn index(&mut self) {
        self.buckets = alloc::vec![Bucket::default(); self.buckets_for(self.items.capacity())];
        for index in 1..self.items.len() {
            self.enter(Bucket { hash: T::hash(self.items[index].key()), index: index as u32 });
        }
    }
}
