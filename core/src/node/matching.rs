//! Removes the candidates that counting excludes: subsets and fish of every size.
//!
//! A completion pairs off the cells of a unit with the digits, and the rows with the columns by the
//! places of each digit. Five rows with places in only four columns cannot be paired off, and no
//! pass of propagation sees that. A pair that is in no perfect matching is in no completion.

use core::ops::Range;

use super::board::Board;
use crate::model::{Cell, Digit, thirds};
use crate::simd::{Lanes, Masks};

/// The 27 units, and then the 9 digits.
pub const PAIRINGS: u8 = 36;

/// For each of nine things, its possible partners as bits.
type Graph = [u16; 9];

/// The candidate that pairs a thing with a partner.
#[inline(always)]
fn candidate(pairing: u8, thing: u8, partner: u8) -> (Cell, Digit) {
    let (cell, digit) = match pairing {
        0..9 => (9 * pairing + thing, partner),
        9..18 => (9 * thing + pairing - 9, partner),
        18..27 => {
            let ((band, stack), (row, column)) =
                (thirds(usize::from(pairing) - 18), thirds(thing.into()));
            ((27 * band + 9 * row + 3 * stack + column) as u8, partner)
        }
        _ => (9 * thing + partner, pairing - 27),
    };
    (Cell(cell), Digit(digit))
}

/// Narrows the board by some pairings. False if one has no matching.
#[inline(always)]
pub fn pair_off<L: Lanes>(board: &mut Board<L::Masks>, pairings: Range<u8>) -> bool {
    apart!(L, {
        for pairing in pairings {
            if narrow(board, pairing).is_none() {
                return false;
            }
        }
        true
    })
}

#[inline(always)]
fn narrow<M: Masks>(board: &mut Board<M>, pairing: u8) -> Option<()> {
    let mut graph = [0; 9];
    for (thing, partners) in (0..).zip(&mut graph) {
        if pairing < 27 {
            *partners = board.get(candidate(pairing, thing, 0).0).0;
            continue;
        }
        for column in 0..9 {
            *partners |=
                (board.get(Cell(9 * thing + column)).0 >> ((pairing - 27) % 16) & 1) << column;
        }
    }
    let owners = owners(&graph)?;
    // A thing can take another partner if a chain of exchanges leads from that one to its own.
    let mut chains = [0; 9];
    for (chain, &owner) in chains.iter_mut().zip(&owners) {
        *chain = graph[usize::from(owner).min(8)];
    }
    for through in 0..9 {
        for from in 0..9 {
            chains[from] |= chains[through] * (chains[from] >> through & 1);
        }
    }

    for (&thing, &chain) in owners.iter().zip(&chains) {
        for (partner, &other) in chains.iter().enumerate() {
            // Partners that lead to each other have the same chains.
            if graph[usize::from(thing).min(8)] >> partner & 1 != 0 && other != chain {
                let (cell, digit) = candidate(pairing, thing, partner as u8);
                board.remove(cell, digit.alone());
            }
        }
    }
    Some(())
}

/// The thing that has each partner in a perfect matching, if there is one.
#[inline(always)]
fn owners(graph: &Graph) -> Option<[u8; 9]> {
    /// Stands for the thing that is looking for a partner.
    const NEWCOMER: u8 = 9;
    let (mut owners, mut free) = ([0; 9], 0x1ff);
    for (newcomer, &partners) in (0..).zip(graph) {
        // Searches for a free partner, through those who would have to give theirs up.
        let (mut came_from, mut seen, mut waiting) = ([NEWCOMER; 9], partners, partners);
        while seen & free == 0 {
            let taken = waiting.trailing_zeros() as usize;
            let reached = graph.get(usize::from(*owners.get(taken)?))? & !seen;
            for (partner, from) in came_from.iter_mut().enumerate() {
                if reached >> partner & 1 != 0 {
                    *from = taken as u8;
                }
            }
            (seen, waiting) = (seen | reached, waiting & (waiting - 1) | reached);
        }
        let mut partner = (seen & free).trailing_zeros() as usize;
        free &= !1_u16.wrapping_shl(partner as u32);
        while let Some(&from) = came_from.get(partner) {
            owners[partner] = owners
                .get(usize::from(from))
                .map_or(newcomer, |&thing| thing);
            partner = from.into();
        }
    }
    Some(owners)
}
