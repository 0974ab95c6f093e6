//! The primitives on places of a box, for back ends that work on all boxes at once.

use super::{Axis, Digits, LANES, Lanes, Number, Numbers, Values, ValuesAt, Vector};

#[inline(always)]
pub fn split<L: Lanes>(grid: &[L::Masks; 3], at: ValuesAt<L>, places: Number<L>) -> [Number<L>; 2] {
    // A row at a time, so that the unions need not wait for each other.
    let [a, b, c] = three!(|row| {
        let [mut inside, mut outside] = [Number::<L>::splat(0); 2];
        thrice!(L, |place| {
            let (digits, bit) = (L::masks_in(&grid[row], at, place), 1 << (3 * row + place));
            inside = places.if_has(bit, inside | digits, inside);
            outside = places.if_has(bit, outside, outside | digits);
        });
        [inside, outside]
    });
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1]]
}

#[inline(always)]
pub fn confine<L: Lanes>(grid: &mut [L::Masks; 3], square: usize, places: i16, digits: [u16; 2]) {
    let (splat, all) = (Number::<L>::splat, Number::<L>::all);
    each!(L::Values, |at| {
        let boxes = L::Values::tabulate(at, |[_, stack, band]| 3 * band + stack);
        let here = splat(-1).if_empty(boxes ^ splat(square as i16));
        confine_part::<L>(
            grid,
            at,
            splat(places),
            [all(digits[0]) & here, all(digits[1]) & here],
        );
    });
}

#[inline(always)]
pub fn confine_each<L: Lanes>(
    grid: &mut [L::Masks; 3],
    places: &[i16; LANES],
    [inner, outer]: [&L::Values; 2],
) {
    let places = vector!(L::Values, |at| L::Values::load(at, places));
    each!(L::Values, |at| thrice!(L, |from| {
        let digits = [
            inner.spread(at, Axis::Place, from),
            outer.spread(at, Axis::Place, from),
        ];
        confine_part::<L>(grid, at, places.spread(at, Axis::Place, from), digits);
    }));
}

/// Confines the cells of one part.
#[inline(always)]
fn confine_part<L: Lanes>(
    grid: &mut [L::Masks; 3],
    at: ValuesAt<L>,
    places: Number<L>,
    [inner, outer]: [Number<L>; 2],
) {
    let inside = places & L::Values::tabulate(at, |[place, ..]| 0o111 << place);
    thrice!(L, |row| L::remove(
        &mut grid[row],
        at,
        inside.if_has(7 << (3 * row), inner, outer)
    ));
}
