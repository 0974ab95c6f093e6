//! The cheap bound: each layer of each box takes the highest digits that it can.
//!
//! A layer of `n` cells holds `n` different digits. It must hold those that the rest of its box
//! cannot, and the highest of the optional ones make the best that it could add to them. A box's
//! gain is a sum over its layers with positive factors, so the sum of these bests is a bound.

use crate::model::tables::{BOX_CELLS, digit_sum, highest_digit, lowest_digit, popcount};
use crate::node::board::Board;
use crate::node::decision::Decision;
use crate::objective::layers::{Layer, Layers, MOST_LAYERS};
use crate::simd::Masks;

/// What the bound makes of a board.
#[derive(Clone, Copy)]
pub enum Finding {
    /// No completion gains enough.
    Pruned,
    /// It removed candidates.
    Narrowed,
    /// The most telling question about a layer.
    Open(Decision),
    /// Every layer has its digits, so every completion gains just the bound.
    Exact,
}

/// The digits that may go to either side of a layer.
#[derive(Clone, Copy)]
struct Choice {
    /// Those that the bound counts in the layer.
    taken: u16,
    /// Those that it leaves to the rest of the box, all lower.
    left: u16,
}

/// Bounds the board's gain, and removes the candidates that would bring it under `cutoff`.
///
/// Whether a layer has a choice is as good as random, so the loops do not branch on it.
#[inline(always)]
pub fn examine<M: Masks>(
    board: &mut Board<M>,
    layers: &Layers,
    cutoff: i32,
    activity: &[u8; MOST_LAYERS],
) -> (i32, Finding) {
    let mut choices = [Choice { taken: 0, left: 0 }; MOST_LAYERS];
    let (mut bound, mut possible, mut open) = (layers.offset, true, 0_u32);
    let (mut sides, mut tiers, mut tier_end) = (Board::NONE, layers.tiers.iter(), 0);
    for (index, (layer, choice)) in layers.all().iter().zip(&mut choices).enumerate() {
        if index == tier_end
            && let Some(tier) = tiers.next()
        {
            board.split(tier, &mut sides);
            tier_end = tier.end.into();
        }
        let first = BOX_CELLS
            .get(usize::from(layer.square))
            .map_or(0, |cells| cells[0]);
        let inside = sides.get(first);
        let optional = inside & sides.get(first + 1);
        let spare = popcount(inside).wrapping_sub(layer.size);
        possible &= spare <= popcount(optional);
        let left = M::lowest_digits(optional, spare % 16);
        bound += layer.drop * i32::from(digit_sum(inside ^ left));
        *choice = Choice {
            taken: optional ^ left,
            left,
        };
        open |= u32::from(optional != 0) << index;
    }
    if !possible {
        return (i32::MIN, Finding::Pruned);
    }
    if bound < cutoff {
        return (bound, Finding::Pruned);
    }
    if open == 0 {
        return (bound, Finding::Exact);
    }

    let slack = bound - cutoff;
    let (mut tight, mut question) = (0_u32, 0);
    for (index, (layer, &Choice { taken, left })) in layers.all().iter().zip(&choices).enumerate() {
        let (best_taken, best_left) = (
            i32::from(highest_digit(taken)),
            i32::from(highest_digit(left)),
        );
        let widest = (best_taken - best_left)
            .max(i32::from(lowest_digit(taken)) - i32::from(lowest_digit(left)));
        tight |= u32::from((layer.drop * widest > slack) | (taken == 0) | (left == 0)) << index;
        let interest = interest(
            best_taken,
            best_left,
            popcount(taken),
            activity[index % MOST_LAYERS],
        );
        let key =
            (interest * layer.drop.min(u16::MAX.into())) << MOST_LAYERS.ilog2() | index as i32;
        question = question.max(if taken == 0 { 0 } else { key });
    }
    tight &= open;
    if tight == 0 {
        let index = question as usize % MOST_LAYERS;
        return (
            bound,
            Finding::Open(Decision::in_layer(
                index as u8,
                highest_digit(choices[index].taken),
            )),
        );
    }
    while tight != 0 {
        let index = tight.trailing_zeros() as usize % MOST_LAYERS;
        tight &= tight - 1;
        narrow(board, &layers.list[index], choices[index], slack);
    }
    (bound, Finding::Narrowed)
}

/// How much it tells to ask whether a layer has its best optional digit: most where "no" would
/// cost much, and few digits are in question. The factors are fitted to node counts.
#[inline(always)]
fn interest(best_taken: i32, best_left: i32, taken: u8, activity: u8) -> i32 {
    100 + 21 * (best_taken - best_left) + 3 * best_taken - 10 * i32::from(taken)
        + 3 * i32::from(activity)
}

/// Rules out the swaps across a layer that cost more than `slack`.
#[inline(always)]
fn narrow<M: Masks>(
    board: &mut Board<M>,
    layer: &Layer,
    Choice { taken, left }: Choice,
    slack: i32,
) {
    let (mut barred, mut kept) = (left, taken);
    if left != 0 && taken != 0 {
        // A digit that comes in pushes out at least the lowest taken, and one that goes out makes
        // room for at most the highest left.
        let affordable = (1..8)
            .map(|steps| i32::from(steps * layer.drop <= slack))
            .sum::<i32>();
        barred &= ((taken & taken.wrapping_neg()) - 1) >> affordable;
        kept &= (u32::MAX << (i32::from(highest_digit(left)) + affordable)) as u16;
    }
    board.remove_around(layer, barred, kept);
}
