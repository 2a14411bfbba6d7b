//! A pattern in any format but Macrocell, from its text onto a plane.

use std::borrow::Cow;

use embedded_life::rule::Family;
use embedded_life_plane::{Area, Plane};

use super::body::{BodySize, CellRun, Result};
use super::found::Found;
use super::options::ReadOptions;
use super::specified::header::Header;
use super::{lines, symbols};
use crate::error::{Cause, ReadError};
use crate::file::{PatternFile, Warning};
use crate::notes::Notes;
use crate::placement::{Extent, Layout, centring_origin};

/// The cells that have been taken out of a text.
pub(crate) struct Taken {
    pub plane: Plane,
    /// Where the text's first row and column lie on it.
    pub origin: (i64, i64),
}

impl Taken {
    /// The box around them, from the text's first row and column.
    pub fn live(&self) -> Option<Area> {
        let live = self.plane.census().area?;
        Some(Area { x: live.x - self.origin.0, y: live.y - self.origin.1, ..live })
    }
}

/// What decoding the cells tells.
pub(crate) struct Measured {
    pub layout: Layout,
    is_unclosed: bool,
}

pub(crate) fn read(
    text: &str,
    options: &ReadOptions,
) -> std::result::Result<PatternFile<'static>, ReadError> {
    let read_as = |states| {
        let found = Found::within(text, states).map_err(|fault| fault.locate(text))?;
        found.into_file(options, None)
    };
    match options.rule.states() {
        2 => read_as(2),
        // `X` and `O` may be states of that rule, but they are also ways to write a live cell.
        states => read_as(states).or_else(|error| read_as(2).map_err(|_| error)),
    }
}

impl<'a> Found<'a> {
    pub(super) fn empty_plane(
        &self,
        options: &ReadOptions,
    ) -> std::result::Result<Plane, ReadError> {
        let rule = self.header.rule.unwrap_or(options.rule);
        let mut plane = Plane::new(PatternFile::holding_rule(rule)).map_err(ReadError::Limit)?;
        // The rest is for the tables of a later Macrocell.
        plane.set_memory_limit(options.memory_for(self.header.bounds.is_some(), rule) / 10 * 9);
        Ok(plane)
    }

    /// Where the cells go can depend on the box around them. A header nearly always has that right.
    pub(super) fn promised_layout(&self) -> Option<Layout> {
        let (frame, position) = (self.header.frame, self.header.position());
        let live = Area { x: 0, y: 0, width: frame.width as u64, height: frame.height as u64 };
        (position.is_some() || frame != Extent::default()).then_some(Layout {
            live,
            frame,
            position,
        })
    }

    /// `taken` has the cells that are no longer in the text.
    pub(super) fn into_file(
        self,
        options: &ReadOptions,
        taken: Option<Taken>,
    ) -> std::result::Result<PatternFile<'static>, ReadError> {
        let Header { bounds, generation, .. } = self.header;
        let rule = self.header.rule.unwrap_or(options.rule);
        let taken_box = taken.as_ref().and_then(Taken::live);
        let plane_from = |(left, top): (i64, i64), taken: Option<Taken>| {
            let mut plane = self.empty_plane(options)?;
            match taken {
                Some(taken)
                    if taken.origin == (left, top) && taken.plane.rule() == plane.rule() =>
                {
                    plane = taken.plane
                }
                Some(Taken { plane: cells, origin }) => {
                    let moved = |x: i64, y: i64| {
                        (left.saturating_add(x - origin.0), top.saturating_add(y - origin.1))
                    };
                    plane.add_plane(&cells, moved).map_err(ReadError::Limit)?;
                }
                None => {}
            }
            plane.set_generation(generation);
            let mut measured = None;
            let added = plane.add_runs(|add| {
                measured = Some(self.measure(taken_box, |run| run.add_at(left, top, add)))
            });
            let measured = measured
                .expect("the runs were asked for")
                .map_err(|fault| fault.locate(self.text))?;
            added.map(|()| (plane, measured)).map_err(ReadError::Limit)
        };

        // If the header keeps its promise, the cells are decoded only once.
        let layout = match self.promised_layout().filter(|_| taken.is_none()) {
            Some(layout) => layout,
            None => {
                self.measure(taken_box, |_| ()).map_err(|fault| fault.locate(self.text))?.layout
            }
        };
        let (mut plane, Measured { layout: found, is_unclosed }) =
            plane_from(layout.origin(bounds), taken)?;
        let (x, y) = found.origin(bounds);
        if (x, y) != layout.origin(bounds) {
            drop(plane);
            plane = plane_from((x, y), None)?.0;
        }
        let Extent { width, height } = found.frame;
        let several = self.is_first_of_several().then_some(Warning::SeveralPatterns);
        Ok(PatternFile {
            bounds,
            has_default_rule: self.header.rule.is_none(),
            notes: Notes::from_remarks(self.remarks()),
            frame: (found.frame != Extent::default()).then_some(Area {
                x,
                y,
                width: width as u64,
                height: height as u64,
            }),
            is_placed: found.position.is_some() || generation > 0 || bounds.is_some(),
            warning: is_unclosed.then_some(Warning::UnclosedRle).or(several),
            layout: Some(found),
            ..PatternFile::new(Cow::Owned(plane), rule)
        })
    }

    /// Decodes the cells, to check them and to find the box around them and `others`.
    pub fn measure(
        &self,
        others: Option<Area>,
        mut visit: impl FnMut(CellRun),
    ) -> Result<'a, Measured> {
        let (mut left, mut top) = (i64::MAX, i64::MAX);
        let (mut right, mut bottom) = (i64::MIN, i64::MIN);
        let body_size = (self.decode)(self.body, &mut |run @ CellRun { x, y, len, .. }| {
            left = left.min(x);
            right = right.max(x + len);
            top = top.min(y);
            bottom = bottom.max(y + 1);
            visit(run);
        })?;
        let Header { frame, promised, .. } = self.header;
        let end = &self.body[self.body.trim_end().len()..];
        let frame = match body_size {
            BodySize::Framed(size)
                if promised.is_some_and(|whole| is_cut(self.body, size, whole)) =>
            {
                return Err(Cause::RowsMissing.at(end));
            }
            BodySize::Framed(spelt_out) => spelt_out,
            BodySize::Unclosed(rows) if rows < frame.height => return Err(Cause::CutShort.at(end)),
            BodySize::Unclosed(_) | BodySize::Unknown => frame,
        };
        let own =
            Area { x: left, y: top, width: right.abs_diff(left), height: bottom.abs_diff(top) };
        let boxes = [(left < right).then_some(own), others];
        let live = boxes.into_iter().flatten().reduce(Area::union).unwrap_or_default();
        let centred = centring_origin(live);
        let position = if self.header.is_centred { Some(centred) } else { self.header.position() };
        let is_unclosed = matches!(body_size, BodySize::Unclosed(_));
        Ok(Measured { layout: Layout { live, frame, position }, is_unclosed })
    }
}

/// Whether rows that should fill `whole` stop early, between two of them or within the last.
fn is_cut(body: &str, size: Extent, whole: Extent) -> bool {
    let last_row = body.trim_end().rsplit(lines::is_line_break).next().unwrap_or(body);
    let stops_in_row = !body.ends_with(lines::is_line_break) && last_row.len() < whole.width;
    size.height < whole.height || (stops_in_row && symbols::is_row(last_row))
}
