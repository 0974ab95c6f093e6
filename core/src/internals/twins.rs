//! A naive twin for each vector primitive, on plain arrays.
//!
//! The checks run as a task of a search, so they need no list of back ends.

use core::array::from_fn;

use crate::model::{ALL_DIGITS, CELLS};
use crate::search::{Cursor, Dispatch, Plan, Task, Tree};
use crate::simd::{Axis, Digits, LANES, Lanes, Masks, Number, Numbers, Values, Vector};
use crate::{Profile, Search};

/// Compares each primitive of the search's back end with its twin, on one set of random inputs.
///
/// # Errors
/// The name of the first that differs.
pub fn check_primitives<P: Profile>(
    search: &mut Search<'_, P>,
    random: impl FnMut() -> u32,
) -> Result<(), &'static str> {
    let engine = &mut search.engine;
    engine.tree.dispatch(&mut engine.at, Inputs(random))
}

type Plain = [i16; LANES];
type Checked = Result<(), &'static str>;

const ALL: i16 = ALL_DIGITS as i16;
const AXES: [(Axis, usize); 3] = [(Axis::Place, 1), (Axis::Stack, 3), (Axis::Band, 9)];

struct Inputs<R>(R);

impl<R: FnMut() -> u32> Inputs<R> {
    fn under(&mut self, limit: usize) -> usize {
        (self.0() % limit as u32) as usize
    }

    /// Any numbers, with the extremes and ties among them.
    fn numbers(&mut self) -> Plain {
        from_fn(|_| match self.under(8) {
            0 => [i16::MIN, i16::MAX][self.under(2)],
            1 | 2 => self.under(3) as i16 - 1,
            _ => self.0() as i16,
        })
    }

    /// Any masks, with as many empty and single ones as a board has. Some vectors are nearly empty.
    fn masks(&mut self) -> Plain {
        let kinds = [4, 4, 4, 64][self.under(4)];
        from_fn(|_| match self.under(kinds) {
            0 => 1 << self.under(9),
            1 | 2 => self.0() as i16 & ALL,
            _ => 0,
        })
    }
}

impl<P: Plan, R: FnMut() -> u32> Task<P> for Inputs<R> {
    type Output = Checked;

    #[inline(always)]
    fn run<L: Lanes>(mut self, _: &mut Tree<L, P>, _: &mut Cursor<P>) -> Checked {
        let (masks, numbers) = (from_fn(|_| self.masks()), from_fn(|_| self.numbers()));
        apart!(L, digits::<AsMasks<L>>(masks, self.under(4)))?;
        apart!(L, digits::<AsValues<L>>(masks, self.under(4)))?;
        apart!(L, moves::<AsMasks<L>>(masks))?;
        apart!(L, moves::<AsValues<L>>(numbers))?;
        apart!(L, arithmetic::<L>(numbers))?;
        apart!(
            L,
            digit_numbers::<L>(masks, from_fn(|_| self.under(9) as i16))
        )?;
        apart!(L, whole_vectors::<L>(numbers[0], masks))?;
        apart!(
            L,
            cells::<L>(masks, self.under(CELLS), self.0() as u16 & ALL_DIGITS)
        )?;
        apart!(L, sift::<L>(&mut self))
    }
}

/// A kind of vector, and the ways to it from an array and back.
trait View {
    type Vector: Vector<Part: Digits>;

    fn pack(lanes: &Plain) -> Self::Vector;
    fn unpack(vector: &Self::Vector) -> Plain;
}

struct AsMasks<L>(L);
struct AsValues<L>(L);

impl<L: Lanes> View for AsMasks<L> {
    type Vector = L::Masks;

    fn pack(lanes: &Plain) -> L::Masks {
        let bands: [_; 3] = from_fn(|band| from_fn(|x| lanes[9 * band + x] as u16));
        apart!(L, L::Masks::from_bands(bands.each_ref()))
    }

    fn unpack(&vector: &L::Masks) -> Plain {
        from_fn(|lane| L::Masks::get(&[vector; 3], (lane / 9 * 27 + lane % 9) as u8) as i16)
    }
}

impl<L: Lanes> View for AsValues<L> {
    type Vector = L::Values;

    fn pack(lanes: &Plain) -> L::Values {
        apart!(L, L::Values::from_lanes(lanes))
    }

    fn unpack(vector: &L::Values) -> Plain {
        from_fn(|lane| vector.lane(lane))
    }
}

fn agree<T: PartialEq>(name: &'static str, ours: T, naive: T) -> Checked {
    if ours == naive { Ok(()) } else { Err(name) }
}

/// Compares a vector, part by part, with its twin, lane by lane.
macro_rules! twin {
    ($view:ty, $name:literal, |$at:ident| $part:expr, |$lane:ident| $naive:expr) => {{
        let ours = vector!(<$view as View>::Vector, |$at| $part);
        agree($name, <$view>::unpack(&ours), from_fn(|$lane| $naive))?
    }};
}

/// The same for primitives that keep to their lanes: `name: vector => naive` over three inputs.
macro_rules! lanewise {
    ($view:ty, $inputs:expr, |$a:ident, $b:ident, $c:ident| $($name:literal: $ours:expr => $naive:expr,)+) => {
        let (plain, packed) = ($inputs, $inputs.each_ref().map(<$view>::pack));
        $(twin!($view, $name, |at| {
            #[allow(unused_variables, reason = "few primitives take all three")]
            let [$a, $b, $c] = three!(|input| packed[input].part(at));
            $ours
        }, |lane| {
            #[allow(unused_variables, reason = "few primitives take all three")]
            let [$a, $b, $c] = three!(|input| plain[input][lane]);
            $naive
        });)+
    };
}

fn digits_of(mask: i16) -> impl DoubleEndedIterator<Item = i16> {
    (1..=9).filter(move |digit| mask >> (digit - 1) & 1 != 0)
}

fn mask_of(digits: impl Iterator<Item = i16>) -> i16 {
    digits.map(|digit| 1 << (digit - 1)).sum()
}

#[inline(always)]
fn digits<V: View>(masks: [Plain; 3], count: usize) -> Checked {
    let (all, some) = (<V::Vector as Vector>::Part::all, masks[2][0]);
    // Of `beyond`, only which lanes are empty is defined.
    lanewise!(V, masks, |a, b, c|
        "all": all(some as u16) => some,
        "and": a & b => a & b,
        "or": a | b => a | b,
        "xor": a ^ b => a ^ b,
        "without": a.without(b) => a & !b,
        "if_empty": a.if_empty(b) => if b == 0 { a } else { 0 },
        "beyond": all(1).if_empty(a.beyond(count as u16)) => (digits_of(a).count() <= count).into(),
        "both": (a & all(1)).both(b) => if b == 0 { 0 } else { a & 1 },
    );
    let (vector, mut any) = (V::pack(&masks[0]), false);
    each!(V::Vector, |at| any |= vector.part(at).any());
    agree("any", any, masks[0] != [0; LANES])?;
    agree("ZERO", V::unpack(&V::Vector::ZERO), [0; LANES])
}

#[inline(always)]
fn moves<V: View>(plain: [Plain; 3]) -> Checked {
    let packed = plain.each_ref().map(V::pack);
    for (axis, stride) in AXES {
        let coordinate = |lane: usize| lane / stride % 3;
        let moved = |lane, to: usize| lane - coordinate(lane) * stride + to % 3 * stride;
        let turned = |source: usize, lane, by| plain[source][moved(lane, coordinate(lane) + by)];
        for by in 0..3 {
            twin!(V, "spread", |at| packed[0].spread(at, axis, by), |lane| {
                plain[0][moved(lane, by)]
            });
            twin!(
                V,
                "gather",
                |at| gather!(V::Vector, at, axis, |source, from| packed[source]
                    .part(from))[by],
                |lane| turned(coordinate(lane), lane, by)
            );
        }
        twin!(V, "beside", |at| packed[0].beside(at, axis).0, |lane| {
            turned(0, lane, 1)
        });
        twin!(V, "beside", |at| packed[0].beside(at, axis).1, |lane| {
            turned(0, lane, 2)
        });
    }
    Ok(())
}

#[inline(always)]
fn arithmetic<L: Lanes>(numbers: [Plain; 3]) -> Checked {
    let unsigned = |number: i16| u32::from(number as u16);
    lanewise!(AsValues<L>, numbers, |a, b, c|
        "splat": Number::<L>::splat(numbers[0][0]) => numbers[0][0],
        "add": a + b => a.wrapping_add(b),
        "sub": a - b => a.wrapping_sub(b),
        "mul": a * b => a.wrapping_mul(b),
        "min": a.min(b) => Ord::min(a, b),
        "max": a.max(b) => Ord::max(a, b),
        "average": a.average(b) => (unsigned(a) + unsigned(b)).div_ceil(2) as i16,
        "scaled": a.scaled(b & Numbers::splat(i16::MAX)) =>
            ((i32::from(a) * i32::from(b & i16::MAX) + (1 << 14)) >> 15) as i16,
        "half": a.half() => a.div_euclid(2),
        "if_greater": a.if_greater(b, c, a) => if a > b { c } else { a },
    );
    Ok(())
}

#[inline(always)]
fn digit_numbers<L: Lanes>(masks: [Plain; 3], counts: Plain) -> Checked {
    let some = masks[2][0];
    lanewise!(AsValues<L>, [masks[0], masks[1], counts], |a, b, count|
        "count": a.count() => digits_of(a).count() as i16,
        "if_has": a.if_has(some as u16, b, count) => if a & some != 0 { b } else { count },
        "smeared": a.smeared() => mask_of(1..=digits_of(a).last().unwrap_or(0)),
        "highest_digit": a.highest_digit() => digits_of(a).last().unwrap_or(0),
        "lowest_digit": a.lowest_digit() => digits_of(a).next().unwrap_or(0),
        "digit_sum": a.digit_sum() => digits_of(a).sum(),
        "lowest_digits": a.lowest_digits(count) => mask_of(digits_of(a).take(count as usize)),
        "is_idle": if a.is_idle() { Number::<L>::splat(0) } else { a } => a,
    );
    Ok(())
}

#[inline(always)]
fn whole_vectors<L: Lanes>(numbers: Plain, [masks, digits, _]: [Plain; 3]) -> Checked {
    let (vector, mut least) = (AsValues::<L>::pack(&numbers), i16::MAX);
    each!(L::Values, |at| least =
        Ord::min(least, vector.part(at).least()));
    agree("least", Some(least), numbers.into_iter().min())?;
    agree("sum", vector.sum(), numbers.map(i32::from).iter().sum())?;
    twin!(
        AsValues<L>,
        "load",
        |at| L::Values::load(at, &numbers),
        |lane| numbers[lane]
    );
    twin!(
        AsValues<L>,
        "tabulate",
        |at| L::Values::tabulate(at, |[place, stack, band]| place + 3 * stack + 9 * band),
        |lane| lane as i16
    );

    let (mut vector, removed) = (AsMasks::<L>::pack(&masks), AsValues::<L>::pack(&digits));
    twin!(AsValues<L>, "masks", |at| L::masks(&vector, at), |lane| {
        masks[lane]
    });
    for place in 0..3 {
        twin!(
            AsValues<L>,
            "masks_in",
            |at| L::masks_in(&vector, at, place),
            |lane| { masks[lane / 3 * 3 + place] }
        );
    }
    each!(L::Values, |at| L::remove(&mut vector, at, removed.part(at)));
    let naive = from_fn(|lane| masks[lane] & !digits[lane]);
    agree("Lanes::remove", AsMasks::<L>::unpack(&vector), naive)
}

#[inline(always)]
fn cells<L: Lanes>(mut rows: [Plain; 3], cell: usize, digits: u16) -> Checked {
    let mut grid = rows.each_ref().map(AsMasks::<L>::pack);
    let mask = &mut rows[cell / 9 % 3][cell / 27 * 9 + cell % 9];
    agree("get", L::Masks::get(&grid, cell as u8), *mask as u16)?;
    L::Masks::remove(&mut grid, cell as u8, digits);
    *mask &= !digits as i16;
    // A back end may hold a lane twice, and only a look at whole parts meets both.
    let (naive, mut differs) = (rows.each_ref().map(AsMasks::<L>::pack), false);
    for (ours, naive) in grid.iter().zip(&naive) {
        each!(L::Masks, |at| differs |=
            (ours.part(at) ^ naive.part(at)).any());
    }
    agree("Masks::remove", differs, false)
}

#[inline(always)]
fn sift<L: Lanes>(inputs: &mut Inputs<impl FnMut() -> u32>) -> Checked {
    const MOST: usize = 40;
    let mut set = || (0..9).fold(0_u64, |set, _| set | 1 << inputs.under(64));
    let (sets, taken, joined): ([_; MOST], _, _) = (from_fn(|_| set()), set(), set());
    let (sets, mut into) = (&sets[..inputs.under(MOST + 1)], [0; MOST]);
    let kept = L::Masks::sift(sets, taken, joined, &mut into[..sets.len()]);
    let naive = sets.iter().filter(|&set| set & taken == 0);
    let is_same = naive
        .map(|set| set | joined)
        .eq(into.into_iter().take(kept));
    agree("sift", is_same, true)
}
