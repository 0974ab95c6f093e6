//! Dancing Links against answers proven elsewhere.

use bench_harness::dlx::{Dlx, OutOfNodes, is_completion, score};

fn masks(puzzle: &str) -> [u16; 81] {
    std::array::from_fn(|cell| match puzzle.as_bytes()[cell] {
        b'.' => 0x1ff,
        clue => 1 << (clue - b'1'),
    })
}

#[test]
fn finds_the_proven_scores() {
    let target =
        std::array::from_fn(|cell| 10 - (cell / 9).abs_diff(4).max((cell % 9).abs_diff(4)) as i16);
    for line in include_str!("../../tests/data/suites/contest.txt")
        .lines()
        .take(5)
    {
        let fields: Vec<_> = line.split(' ').collect();
        let masks = masks(fields[0]);
        let mut matrix = Dlx::new(&masks, u64::MAX);
        for (minimize, proven) in [(false, fields[1]), (true, fields[2])] {
            let (best, digits) = matrix.best(&target, minimize).unwrap().unwrap();
            assert_eq!(best.to_string(), proven);
            assert_eq!(score(&digits, &target), best);
            assert!(is_completion(&digits, &masks));
        }
    }
}

#[test]
fn a_node_limit_is_exact_and_leaves_the_matrix_whole() {
    let mut matrix = Dlx::new(&[0x1ff; 81], u64::MAX);
    let three = matrix.list(3).unwrap();
    let mut limited = Dlx::new(&[0x1ff; 81], matrix.nodes());
    assert_eq!(limited.count(4), Err(OutOfNodes));
    assert_eq!(limited.list(3), Ok(three));
    assert_eq!(limited.count(0), Ok(0));
}

#[test]
fn clashes_and_empty_masks_have_no_completion() {
    for (first, second) in [(1, 1), (0, 0x1ff)] {
        let mut masks = [0x1ff; 81];
        (masks[0], masks[1]) = (first, second);
        assert_eq!(Dlx::new(&masks, 100).count(1), Ok(0));
    }
}

#[test]
fn a_wrong_grid_is_no_completion() {
    let mut masks = [0x1ff; 81];
    let grid = Dlx::new(&masks, u64::MAX).list(1).unwrap()[0];
    for digit in [0, grid[1], 10] {
        let mut wrong = grid;
        wrong[0] = digit;
        assert!(!is_completion(&wrong, &masks));
    }
    masks[80] ^= 1 << (grid[80] - 1);
    assert!(!is_completion(&grid, &masks));
}
