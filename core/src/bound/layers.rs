//! The cheap bound: each layer of each box takes the highest digits that it can.
//!
//! A layer of `n` cells holds `n` different digits. It must hold those that the rest of its box
//! cannot, and the highest of the optional ones make the best that it could add to them. A box's
//! gain is a sum over its layers with positive factors, so the sum of these bests is a bound.

use crate::board::Board;
use crate::decision::Decision;
use crate::knob;
use crate::lanes::Masks;
use crate::residual::Residual;
use crate::tables::{digit_sum, lowest_digit, popcount, tabulate};

/// The most layers that this bound is used for. Tables with more are the irregular ones, where
/// it is both slow and loose.
pub const MOST_LAYERS: usize = 32;

/// What the bound makes of a board.
#[derive(Clone, Copy)]
pub enum Verdict {
    /// No completion gains enough.
    Pruned,
    /// It removed candidates.
    Narrowed,
    /// The most telling question about a layer.
    Open(Decision),
    /// Every layer has its digits, so every completion gains just the bound.
    Exact,
}

/// A layer that still has a choice of digits.
#[derive(Clone, Copy)]
struct Choice {
    index: u8,
    rank: u8,
    /// The optional digits that the bound counts in the layer.
    taken: u16,
    /// The optional digits that it leaves to the rest of the box, all lower.
    left: u16,
}

/// Bounds the board's gain, and removes the candidates that would bring it under `need`.
#[inline(always)]
pub fn examine<M: Masks>(board: &mut Board<M>, residual: &Residual, need: i32) -> (i32, Verdict) {
    let mut choices = heapless::Vec::<Choice, MOST_LAYERS>::new();
    let mut bound = 0;
    for (index, ranked) in (0..).zip(&residual.boxes) {
        if ranked.layers == 0 {
            continue;
        }
        let mut inside = tabulate!(0; 9, |rank| board.get(ranked.cells[rank]));
        let mut outside = inside;
        for rank in 1..9 {
            inside[rank] |= inside[rank - 1];
            outside[8 - rank] |= outside[9 - rank];
        }
        let mut layers = u16::from(ranked.layers);
        while layers != 0 {
            let rank = usize::from(lowest_digit(layers) - 1) % 8;
            layers &= layers - 1;
            let optional = inside[rank] & outside[rank + 1];
            let spare = popcount(inside[rank]).wrapping_sub(rank as u8 + 1);
            if spare > popcount(optional) {
                return (i32::MIN, Verdict::Pruned);
            }
            let mut taken = optional;
            for _ in 0..spare {
                taken &= taken - 1;
            }
            let left = optional ^ taken;
            let digits = i32::from(digit_sum(inside[rank] ^ left));
            bound += ranked.drops[rank] * (digits - 5 * (rank as i32 + 1));
            if optional != 0 {
                let fits = choices
                    .push(Choice {
                        index,
                        rank: rank as u8,
                        taken,
                        left,
                    })
                    .is_ok();
                debug_assert!(fits);
            }
        }
    }
    if bound < need {
        return (bound, Verdict::Pruned);
    }
    (bound, narrow(board, residual, &choices, bound - need))
}

/// Removes the swaps that cost more than `slack`; if there are none, picks a question.
#[inline(always)]
fn narrow<M: Masks>(
    board: &mut Board<M>,
    residual: &Residual,
    choices: &[Choice],
    slack: i32,
) -> Verdict {
    let (mut verdict, mut priority) = (Verdict::Exact, i32::MIN);
    for &Choice {
        index,
        rank,
        taken,
        left,
    } in choices
    {
        let Some(ranked) = residual.boxes.get(usize::from(index)) else {
            continue;
        };
        let drop = ranked.drops[usize::from(rank % 8)];
        let (mut barred, mut kept) = (left, taken);
        if left != 0 && taken != 0 {
            let (best_taken, best_left) = (highest_digit(taken), highest_digit(left));
            if drop * (best_taken - i32::from(lowest_digit(left))) <= slack {
                (barred, kept) = (0, 0);
            } else {
                // A digit that comes in pushes out at least the lowest taken, and one that goes
                // out makes room for at most the highest left.
                let affordable = slack as u32 / (drop as u32).max(1);
                barred &= ((taken & taken.wrapping_neg()) - 1) >> (affordable % 16);
                kept &= (u32::MAX << ((best_left as u32 + affordable) % 32)) as u16;
            }
            let interest = (best_taken - best_left) * knob(0) + best_taken * knob(3)
                - i32::from(popcount(taken)) * knob(5)
                + knob(6);
            if interest * drop > priority {
                priority = interest * drop;
                verdict = Verdict::Open(Decision::in_layer(index, rank, best_taken as u8));
            }
        }
        if barred | kept != 0 {
            let (inner, outer) = ranked.split(rank);
            board.remove_from(inner, barred);
            board.remove_from(outer, kept);
            (verdict, priority) = (Verdict::Narrowed, i32::MAX);
        }
    }
    verdict
}

#[inline(always)]
fn highest_digit(mask: u16) -> i32 {
    16 - mask.leading_zeros() as i32
}
