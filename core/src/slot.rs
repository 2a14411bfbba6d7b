//! An `Option` that is all zeros while it is empty.
//!
//! A `static` takes no flash only if every byte of it starts as zero. The compiler is free to
//! write `None` as any spare number, so whatever a player holds uses this instead.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Slot<T> {
    Empty = 0,
    Full(T),
}

impl<T> Slot<T> {
    pub const fn as_ref(&self) -> Slot<&T> {
        match self {
            Self::Empty => Slot::Empty,
            Self::Full(value) => Slot::Full(value),
        }
    }
}

impl<T: Copy> Slot<T> {
    pub const fn get(self) -> Option<T> {
        match self {
            Self::Empty => None,
            Self::Full(value) => Some(value),
        }
    }

    pub const fn or(self, default: T) -> T {
        match self {
            Self::Empty => default,
            Self::Full(value) => value,
        }
    }
}

impl<T> From<Option<T>> for Slot<T> {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::Empty, Self::Full)
    }
}
