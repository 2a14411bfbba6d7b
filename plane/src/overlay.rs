//! Laying one tree of cells over another.

use hashbrown::HashMap;

use crate::error::Error;
use crate::id::Id;
use crate::leaf;
use crate::store::Store;
use crate::tree::{Root, TILE_LEVEL};

/// Smaller squares are quicker to work out again than to remember.
pub(crate) const MIN_REMEMBERED_LEVEL: u32 = TILE_LEVEL + 3;

/// The cells of both. Where both have one, that of `new` wins.
pub(crate) fn overlay_roots(
    store: &mut Store,
    mut old: Root,
    mut new: Root,
) -> Result<Root, Error> {
    while old.level < new.level {
        old = old.padded(store)?;
    }
    while new.level < old.level {
        new = new.padded(store)?;
    }
    Root { id: overlay(store, old.id, new.id, old.level, &mut HashMap::new())?, ..old }
        .trimmed(store)
}

fn overlay(
    store: &mut Store,
    old: Id,
    new: Id,
    level: u32,
    known: &mut HashMap<(Id, Id), Id>,
) -> Result<Id, Error> {
    if old == Id::EMPTY || new == Id::EMPTY {
        return Ok(if old == Id::EMPTY { new } else { old });
    }
    if level == TILE_LEVEL {
        let mut digits = store.digits(old);
        leaf::keep(&mut digits, store.occupied(new).map(|row| !row));
        let added = store.digits(new);
        digits
            .as_flattened_mut()
            .iter_mut()
            .zip(added.as_flattened())
            .for_each(|(row, added)| *row |= added);
        return store.add_leaf(&digits);
    }
    if let Some(&id) = known.get(&(old, new)) {
        return Ok(id);
    }
    let mut quarters = store.quarters(old);
    for (quarter, other) in quarters.iter_mut().zip(store.quarters(new)) {
        *quarter = overlay(store, *quarter, other, level - 1, known)?;
    }
    let id = store.join(quarters)?;
    if level >= MIN_REMEMBERED_LEVEL {
        known.insert((old, new), id);
    }
    Ok(id)
}
