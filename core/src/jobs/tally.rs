//! Counts the completions of a board without visiting them.
//!
//! A *placement* is all the open cells that one digit takes, as a bit set. A completion is nine
//! placements that do not overlap. So the placements of each digit are listed once, and choosing
//! one only has to thin out the other lists. The digit with the most candidates is not listed: it
//! gets the cells that are left, which are one in each unit that lacks it.

use core::ops::Range;

use crate::model::{CELLS, Cell, DigitSet, tabulate};
use crate::simd::Masks;

/// The digits that are listed.
const LISTED: usize = 8;

/// The last lists are short, and trying all their combinations is quicker than thinning them out.
const COMBINED: usize = 3;

/// The levels that are gone back to.
const LEVELS: usize = LISTED - COMBINED;

/// Room for the placements of one level. Most 24-clue grids have under half as many.
/// No profile of a 16-bit target has a tally, but the type must still fit its address space.
const ROOM: usize = if usize::BITS > 16 { 1024 } else { 64 };

/// Pairs of placements that are tried at once against the last list: a vector of them.
const BLOCK: usize = 8;

/// The placements that are still open to a digit.
#[derive(Clone, Copy)]
struct List {
    start: u16,
    len: u16,
}

/// What is left after choosing some placements. At depth `d`, `lists[d]` is being gone through
/// and the later lists depend on it.
#[derive(Clone, Copy)]
struct Level {
    lists: [List; LISTED],
    /// The uncovered cells that the last digit cannot take.
    owed: u64,
}

/// A resumable count.
pub struct Tally {
    /// By level. Those of the last go straight to `combine`.
    placements: [[u64; ROOM]; LEVELS + 1],
    levels: heapless::Vec<Level, LEVELS>,
    pairs: [u64; ROOM],
}

/// The open cells of a board, numbered in reading order, as bit sets.
struct Open {
    cells: heapless::Vec<u8, 64>,
    /// Rows, columns and boxes.
    units: [u64; 27],
    candidates: [u64; 9],
}

impl List {
    fn range(self) -> Range<usize> {
        usize::from(self.start)..usize::from(self.start) + usize::from(self.len)
    }
}

impl Open {
    /// None if there are too many.
    fn of(masks: &[u16; CELLS]) -> Option<Self> {
        let mut open = Self {
            cells: heapless::Vec::new(),
            units: [0; 27],
            candidates: [0; 9],
        };
        for (cell, &mask) in masks.iter().enumerate() {
            if DigitSet(mask).is_open() {
                let bit = 1_u64.wrapping_shl(open.cells.len() as u32);
                open.cells.push(cell as u8).ok()?;
                for unit in Cell(cell as u8).units() {
                    open.units[usize::from(unit) % 27] |= bit;
                }
                for (digit, cells) in open.candidates.iter_mut().enumerate() {
                    *cells |= bit * u64::from(mask >> digit & 1);
                }
            }
        }
        Some(open)
    }

    fn peers(&self, index: u32) -> u64 {
        let cell = self.cells.get(index as usize).copied().unwrap_or(0);
        let cells_of = |unit| self.units[usize::from(unit) % 27];
        let [row, column, square] = Cell(cell).units().map(cells_of);
        (row | column | square) ^ 1 << index
    }

    /// Lists the placements among these cells, if there is room, and returns how many.
    ///
    /// It goes row by row. A set holds the cells chosen in past rows and those free in later ones.
    fn list(&self, cells: u64, room: &mut [u64]) -> Option<usize> {
        *room.first_mut()? = cells;
        let mut len = 1;
        for row in self.units[..9].iter().filter(|&row| row & cells != 0) {
            let (sets, longer) = room.split_at_mut_checked(len)?;
            let (mut choices, mut kept) = (row & cells, 0);
            while choices != 0 {
                let index = choices.trailing_zeros();
                let peers = self.peers(index);
                for &set in &*sets {
                    *longer.get_mut(kept)? = set & !peers;
                    kept += (set >> index & 1) as usize;
                }
                choices &= choices - 1;
            }
            for at in 0..kept {
                room[at % room.len()] = *room.get(len + at)?;
            }
            len = kept;
        }
        Some(len)
    }
}

impl Tally {
    pub const NEW: Self = Self {
        placements: [[0; ROOM]; LEVELS + 1],
        levels: heapless::Vec::new(),
        pairs: [0; ROOM],
    };

    /// Whether it has steps left.
    pub fn is_busy(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Sets out on a board that propagation has settled. None if it is too open.
    pub fn load(&mut self, masks: &[u16; CELLS]) -> Option<()> {
        let open = Open::of(masks)?;
        let mut digits = open.candidates;
        let commonest = (0..9).max_by_key(|&digit| digits[digit].count_ones())?;
        digits.swap(commonest % 9, LISTED);
        let mut level = Level {
            lists: [List { start: 0, len: 0 }; LISTED],
            owed: digits.iter().fold(0, |all, cells| all | cells) ^ digits[LISTED],
        };
        let mut start = 0;
        for (list, cells) in level.lists.iter_mut().zip(digits) {
            let len = open.list(cells, self.placements.as_flattened_mut().get_mut(start..)?)?;
            (list.start, list.len) = (start as u16, len as u16);
            start += len;
        }
        (start <= ROOM).then_some(())?;
        shortest_first(&mut level.lists);
        self.levels.push(level).ok()
    }

    /// Tries the next placement. Returns the completions counted, or None when all have been.
    #[inline(always)]
    pub fn step<M: Masks>(&mut self) -> Option<u64> {
        let depth = self.levels.len().checked_sub(1)?;
        let level = self.levels.last_mut()?;
        let list = level.lists.get_mut(depth)?;
        let Some(left) = list.len.checked_sub(1) else {
            self.levels.pop();
            return Some(0);
        };
        list.len = left;
        let [above, below] = self.placements.get_mut(depth..)?.first_chunk_mut()?;
        let chosen = above[list.range().end % ROOM];
        let mut next = *level;
        next.owed &= !chosen;
        let (later, mut kept) = (next.lists.get_mut(depth + 1..)?, 0);
        for list in &mut *later {
            let start = kept;
            kept += M::sift(above.get(list.range())?, chosen, 0, below.get_mut(kept..)?);
            if kept == start {
                return Some(0);
            }
            (list.start, list.len) = (start as u16, (kept - start) as u16);
        }
        shortest_first(later);
        match self.levels.push(next) {
            Ok(()) => Some(0),
            Err(last) => self.combine::<M>(&last),
        }
    }

    /// Counts the ways to take one placement from each of the last three lists.
    #[inline(always)]
    fn combine<M: Masks>(&mut self, level: &Level) -> Option<u64> {
        let [.., first, mut second, mut third] = level.lists;
        if second.len > third.len {
            (second, third) = (third, second);
        }
        let (second, third) = (
            self.placements[LEVELS].get(second.range())?,
            self.placements[LEVELS].get(third.range())?,
        );
        let (mut count, mut filled) = (0, 0);
        for &one in self.placements[LEVELS].get(first.range())? {
            if filled + second.len() > ROOM {
                count += finish(&self.pairs, filled, third, level.owed);
                filled = 0;
            }
            filled += M::sift(second, one, one, self.pairs.get_mut(filled..)?);
        }
        Some(count + finish(&self.pairs, filled, third, level.owed))
    }
}

#[inline(always)]
fn shortest_first(lists: &mut [List]) {
    let shortest = (0..lists.len()).min_by_key(|&at| lists[at].len);
    if let Some(at) = shortest.filter(|&at| at < lists.len()) {
        lists.swap(0, at);
    }
}

/// Counts the ways to add a placement to a pair without overlap, so that all of `owed` is covered.
#[inline(always)]
fn finish(pairs: &[u64; ROOM], filled: usize, last: &[u64], owed: u64) -> u64 {
    let mut counts = [0; BLOCK];
    let (blocks, _) = pairs.as_chunks::<BLOCK>();
    for (block, start) in blocks.iter().zip((0..filled).step_by(BLOCK)) {
        let watched = block.map(|pair| pair | owed);
        let wanted = block.map(|pair| owed & !pair);
        let worth: [u64; BLOCK] = tabulate!(0; BLOCK, |lane| (start + lane < filled).into());
        for placement in last {
            for lane in 0..BLOCK {
                let fits = placement & watched[lane] == wanted[lane];
                counts[lane] += if fits { worth[lane] } else { 0 };
            }
        }
    }
    counts.iter().sum()
}
