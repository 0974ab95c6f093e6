//! The depth-first search, one node at a time: propagate, bound, branch.

use super::cursor::{Cursor, Matching, Next};
use super::stack::{Plan, Stack};
use super::stage::{Effort, Strategy};
use super::window::Goal;
use crate::bound::{Checkpoints, Finding, Pace, Relaxation, Swept, examine};
use crate::branch::{Advice, Lookahead, Ratings, most_active, most_crowded};
use crate::config::{Full, IfForesight, IfPriced, Parts, Slot, Switch};
use crate::model::{Cell, Puzzle};
use crate::node::{Board, Decision, PAIRINGS, Propagated, Rules, Subject, pair_off, propagate};
use crate::objective::{Gains, HEAVY};
use crate::simd::Lanes;

/// About the work of a propagation.
const PAIRINGS_PER_NODE: u8 = 3;

/// Why the tree came back to its caller.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A completion that is wanted.
    Found,
    /// A completion that gains too little to keep.
    Missed,
    /// The first node has its Lagrangian bound.
    Bounded,
    /// No branch is left.
    Exhausted,
}

type Foresight<L, P> = IfForesight<
    P,
    (
        Checkpoints<<L as Lanes>::Values, <P as Parts>::Price>,
        Ratings,
    ),
>;

/// The state of a search that lives in vectors.
pub struct Tree<L: Lanes, P: Plan> {
    pub(crate) board: Board<L::Masks>,
    /// The puzzle, and then the board above each branch of the path.
    pub(crate) stack: P::Stack<L::Masks>,
    pub(crate) relaxation: IfPriced<P, Relaxation<L, P>>,
    pub(crate) foresight: Foresight<L, P>,
}

impl<L: Lanes, P: Plan> Tree<L, P> {
    const REPLAYS: bool = <P::Stack<L::Masks>>::REPLAYS;

    #[inline(always)]
    pub const fn new(
        stack: P::Stack<L::Masks>,
        relaxation: IfPriced<P, Relaxation<L, P>>,
        foresight: Foresight<L, P>,
    ) -> Self {
        let board = Board::NONE;
        Self {
            board,
            stack,
            relaxation,
            foresight,
        }
    }

    /// Sets out on a puzzle.
    #[inline(always)]
    pub fn load(&mut self, at: &mut Cursor<P>, puzzle: &Puzzle) {
        self.board.load(puzzle);
        self.stack.start(&self.board);
        if let Some((checkpoints, _)) = self.foresight.state() {
            checkpoints.forget(0);
        }
        at.path.clear();
        at.node.enter(i32::MAX, Subject::NONE);
    }

    /// Searches until something happens, or the strategy's countdown is at `stop`.
    #[inline(always)]
    pub fn advance<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G, stop: u32) -> Option<Event> {
        loop {
            if let Next::Root | Next::Restart = at.node.next {
                phase!(L::Masks, self.restart(at, gains));
            } else if at.node.next == Next::Backtrack
                && !phase!(L::Masks, self.backtrack(at, gains))
            {
                return Some(Event::Exhausted);
            }
            if at.strategy.countdown == stop {
                return None;
            }
            at.strategy.countdown -= 1;
            let event = match at.node.next {
                Next::Sweep if G::PRICED => self.sweep(at, gains),
                Next::Match if P::MATCHING => {
                    phase!(L::Masks, self.pair_off::<G>(at));
                    None
                }
                Next::Repay if G::PRICED && P::Foresight::ON => {
                    at.node.debt -= 1;
                    if at.node.debt == 0 {
                        at.node.next = Next::Propagate;
                    }
                    None
                }
                _ => self.expand(at, gains),
            };
            if event.is_some() {
                return event;
            }
        }
    }

    /// The candidates of the node that a pause is at, once no rule removes more. None on a
    /// contradiction.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<Puzzle> {
        let propagated = propagate::<L>(&mut self.board, Rules::Counted, u32::MAX);
        (propagated == Propagated::Settled).then_some(self.board.puzzle())
    }

    #[inline(always)]
    fn restart<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G) {
        let depth = at.path.depth();
        if at.node.next == Next::Root {
            at.path.clear();
            self.stack.rewind(&mut self.board);
            self.restore_prices::<G>(at);
        } else {
            at.path.restart();
            if at.path.depth() < depth {
                self.go_back(at, gains);
            }
        }
        (at.node.debt, at.matching) = (0, Matching::DUE);
        at.node.enter(i32::MAX, Subject::NONE);
    }

    /// Goes back to the board at the end of a path that has been shortened.
    #[inline(always)]
    pub(crate) fn go_back<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G) {
        self.stack.unwind(at.path.depth() + 1, &mut self.board);
        if Self::REPLAYS {
            at.path.replay::<L>(&mut self.board, gains.tiers());
        }
        self.restore_prices::<G>(at);
    }

    /// Moves to the latest untried branch that may gain enough, and tells whether there is one.
    #[inline(always)]
    fn backtrack<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G) -> bool {
        let Some((decision, bound)) = at.path.pop(at.window.cutoff(), Self::REPLAYS) else {
            return false;
        };
        self.go_back(at, gains);
        if !Self::REPLAYS {
            decision.apply::<L>(&mut self.board, gains.tiers(), false);
        }
        if let Some(pricing) = at.strategy.stage.pricing::<G>()
            && at.path.above_floor() <= 1
        {
            pricing.idle = at.strategy.countdown;
        }
        at.node.enter(bound, decision.subject);
        true
    }

    #[inline(always)]
    fn restore_prices<G: Gains>(&mut self, at: &mut Cursor<P>) {
        if let Some(pricing) = at.strategy.stage.pricing::<G>()
            && let Some((checkpoints, _)) = self.foresight.state()
            && let Some(relaxation) = self.relaxation.state()
        {
            checkpoints.restore(at.path.depth(), &mut relaxation.prices, &mut pricing.anneal);
        }
    }

    /// Propagates; then bounds, and branches if that changed nothing.
    #[inline(always)]
    fn expand<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G) -> Option<Event> {
        let effort = at.strategy.stage.effort();
        let rules = [Rules::Locked, Rules::Counted][usize::from(effort > Effort::Locked)];
        match propagate::<L>(&mut self.board, rules, at.tuning.passes_per_node) {
            Propagated::Settled if phase!(L::Masks, self.board.is_full()) => {
                return stage!(L, self.report(at, gains));
            }
            Propagated::Settled => {}
            Propagated::Unsettled => return None,
            Propagated::Contradiction => {
                phase!(L::Masks, at.fail::<G>());
                return None;
            }
        }
        if P::MATCHING && effort == Effort::Matching && at.matching.is_due(&at.tuning) {
            at.node.next = Next::Match;
            return None;
        }
        let mut question = None;
        if Strategy::<P>::has_layers(gains, &at.tuning)
            && at.strategy.stage.is_bounded()
            && !at.path.is_exact()
        {
            question = stage!(L, self.bound_by_layers(at, gains))?;
        }
        phase!(L::Masks, self.branch(at, gains, question))
    }

    /// Asks the node's question, which may be one about a layer, and takes its "yes".
    #[inline(always)]
    fn branch<G: Gains>(
        &mut self,
        at: &mut Cursor<P>,
        gains: &G,
        mut question: Option<Decision>,
    ) -> Option<Event> {
        let effort = at.strategy.stage.effort();
        if Self::REPLAYS {
            question = at.path.follow_up(|cell| self.board.get(cell)).or(question);
        }
        let decision = match at.strategy.stage.pricing::<G>() {
            Some(_) if !at.path.is_exact() => apart!(L, self.ask_priced(at, gains, question))?,
            _ if let Some(decision) = question => decision,
            _ => {
                let cell = match effort >= Effort::Learning || !P::CROWDING {
                    true => most_active::<L>(&self.board, &at.activity, None, &at.tuning),
                    false => most_crowded::<L>(&self.board, &at.tuning),
                };
                Decision::in_cell(cell, self.board.get(cell).lowest())
            }
        };
        // The levels are enough for any path. Were they not, no branch would be lost.
        if !at.path.push(decision, at.node.bound) {
            at.node.next = Next::Restart;
            return None;
        }
        self.stack.push(&self.board);
        decision.apply::<L>(&mut self.board, gains.tiers(), true);
        at.node.enter(at.node.bound, decision.subject);
        if G::PRICED && P::Foresight::ON && at.node.debt > 0 {
            at.node.next = Next::Repay;
        }
        None
    }

    /// One node's worth of the matching rule.
    #[inline(always)]
    fn pair_off<G: Gains>(&mut self, at: &mut Cursor<P>) {
        let pairings = at.matching.pairing..at.matching.pairing + PAIRINGS_PER_NODE;
        at.matching.pairing = pairings.end;
        if pairings.end >= PAIRINGS {
            at.node.next = Next::Propagate;
        }
        if !pair_off::<L>(&mut self.board, pairings) {
            at.matching = Matching::DUE;
            at.fail::<G>();
        }
    }

    /// None if the node is over or has changed. Otherwise any question about a layer.
    #[inline(always)]
    fn bound_by_layers<G: Gains>(
        &mut self,
        at: &mut Cursor<P>,
        gains: &G,
    ) -> Option<Option<Decision>> {
        let tiers = (gains.tiers(), gains.scale().largest >= HEAVY);
        let (board, cutoff, activity) = (&mut self.board, at.window.cutoff(), at.activity.layers());
        let (bound, finding) = examine::<L>(board, tiers, cutoff, activity);
        at.tighten(bound);
        match finding {
            Finding::Pruned if !G::PRICED => at.fail::<G>(),
            Finding::Pruned => at.node.next = Next::Backtrack,
            Finding::Narrowed => {}
            Finding::Open(decision) => {
                return Some(at.path.has_room_for_a_layer().then_some(decision));
            }
            Finding::Exact => {
                at.path.set_exact(true);
                return Some(None);
            }
        }
        None
    }

    /// The question of a node in the Lagrangian stage. None if it needs sweeps first, or if
    /// looking ahead has answered one.
    #[inline(always)]
    fn ask_priced<G: Gains>(
        &mut self,
        at: &mut Cursor<P>,
        gains: &G,
        of_layer: Option<Decision>,
    ) -> Option<Decision> {
        let (board, relaxation, tuning) = (&self.board, self.relaxation.state()?, &at.tuning);
        let pricing = at.strategy.stage.pricing::<G>()?;
        let heaviest_open = || {
            let open =
                Cell::all().map(|cell| gains.heft(cell) * i32::from(board.get(cell).is_open()));
            open.fold(0, i32::max)
        };
        if !at.node.swept {
            pricing.anneal.begin(tuning);
            relaxation.halt();
        }
        if !at.node.swept || pricing.anneal.start_over(heaviest_open, tuning) {
            at.node.next = Next::Sweep;
            return None;
        }
        let (softness, slack) = (pricing.anneal.softness(), pricing.anneal.slack());
        let dives = pricing.anneal.pace() == Pace::Diving;
        let usual = match of_layer {
            Some(decision) if pricing.asks_layers => decision,
            _ => {
                // Questions about ties shorten a proof, but lengthen a dive.
                let doubts = (!dives).then_some((relaxation.minima(), softness));
                let cell = most_active::<L>(board, &at.activity, doubts, tuning);
                Decision::in_cell(cell, relaxation.favourite(board, cell))
            }
        };
        let Some((checkpoints, ratings)) = self.foresight.state() else {
            return Some(usual);
        };
        checkpoints.save(at.path.depth(), &relaxation.prices, slack);
        if pricing.asks_layers || dives || slack < checkpoints.top_slack() / tuning.small_subtree {
            return Some(usual);
        }
        let cutoff = at.window.cutoff();
        let lookahead = Lookahead::<L, P, 2> {
            board,
            relaxation,
            ratings,
            tuning,
            softness,
            cutoff,
        };
        match lookahead.advise(usual, gains.tiers(), &mut at.node.debt) {
            Advice::Ask(decision) => Some(decision),
            Advice::Answer(decision, yes) => {
                decision.apply::<L>(&mut self.board, gains.tiers(), yes);
                (at.node.next, at.node.swept) = (Next::Repay, false);
                None
            }
        }
    }

    /// Hands over the full board, unless a restart has only come back to the incumbent.
    #[inline(always)]
    fn report<G: Gains>(&self, at: &mut Cursor<P>, gains: &G) -> Option<Event> {
        at.node.next = Next::Backtrack;
        at.path.set_exact(false);
        if !G::SCORED && at.window.goal == Goal::Count {
            return Some(Event::Found);
        }
        let grid = self.board.grid::<L>();
        if at.window.offer(&grid, gains.of_grid(&grid)) || !G::SCORED {
            return Some(Event::Found);
        }
        let is_known = at.window.incumbent().is_some_and(|(kept, _)| *kept == grid);
        (!is_known).then_some(Event::Missed)
    }

    /// A third of a load or a sweep. After a node's last, the board is narrowed.
    #[inline(always)]
    fn sweep<G: Gains>(&mut self, at: &mut Cursor<P>, gains: &G) -> Option<Event> {
        let anneal = &mut at.strategy.stage.pricing::<G>()?.anneal;
        let (relaxation, first) = (self.relaxation.state()?, anneal.is_first());
        let cutoff = at.window.cutoff();
        let Swept { bound, done } =
            relaxation.step(&mut self.board, gains, cutoff, anneal, &at.tuning)?;
        if bound < cutoff {
            at.fail::<G>();
            return None;
        }
        at.tighten(bound);
        if done {
            (at.node.next, at.node.swept) = (Next::Propagate, !first);
        }
        if first && let Some((_, ratings)) = self.foresight.state() {
            *ratings = Ratings::UNTRIED;
        }
        (done && first).then_some(Event::Bounded)
    }
}

impl<L: Lanes> Tree<L, Full> {
    /// Lends the memory of the Lagrangian bound to a job that walks a tree of its own.
    #[inline(always)]
    pub fn lend(&mut self) -> (&mut Relaxation<L, Full>, &mut Checkpoints<L::Values>) {
        (&mut self.relaxation.0, &mut self.foresight.0.0)
    }
}
