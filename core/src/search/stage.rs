//! The stages of a search: it starts cheap, and turns to stronger means as it stalls.
//!
//! Every transition is in [`Strategy::turn`], and drawn in `docs/algorithm.md`. A stage that can
//! last brings more patience with each restart, so the search always ends.

use super::path::Path;
use crate::bound::Anneal;
use crate::branch::Activity;
use crate::config::{IfPriced, Parts, Slot, Tuned};
use crate::model::{ALL_DIGITS, Puzzle, quotient};
use crate::objective::Gains;

/// With more blanks than this, a puzzle never has just one completion.
const MOST_BLANKS: u8 = 81 - 17;

/// How much a node does besides bounding. Each effort includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Singles and locked candidates.
    Locked,
    /// Triads are counted too.
    Counted,
    /// Failures are noted, and guide the choice of cells.
    Learning,
}

/// The means in use.
#[repr(u8)]
pub enum Stage<P: Parts> {
    /// The first guesses, which show whether completions are many.
    Opening,
    /// No bound, which is quickest for a puzzle with one completion.
    Plain(Effort, Layering),
    /// The layer bound, until it has shown that it finds completions.
    Probation,
    Layers(Effort),
    /// No bound, for a short while, as the layers are too many.
    Listing(Effort),
    Lagrange(IfPriced<P, Pricing>),
}

/// Whether the layer bound has had its turn, probation aside.
#[derive(Clone, Copy)]
pub enum Layering {
    Untried,
    Tried,
}

/// The state of the Lagrangian stage.
pub struct Pricing {
    pub anneal: Anneal,
    /// Some proofs are short only by layers, and others only by cells, so the two take turns.
    pub asks_layers: bool,
    /// At the next stall, the nodes since a branch at the top of the tree was last finished.
    pub idle: u32,
}

/// What is known of the puzzle's completions.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Known {
    Nothing,
    /// There is none, or there are several.
    NotOne,
    One,
    Several,
}

/// What moves a search to another stage.
#[derive(Clone, Copy)]
pub enum Sign {
    /// A completion other than the incumbent.
    Completion,
    /// The patience has run out.
    Stall,
}

/// The stage, and when to leave it.
pub struct Strategy<P: Parts> {
    pub stage: Stage<P>,
    known: Known,
    /// Nodes without progress that make a stall.
    patience: u32,
    /// The nodes until the next stall.
    pub countdown: u32,
}

impl<P: Parts> Strategy<P> {
    pub const NEW: Self = Self {
        stage: Stage::Opening,
        known: Known::Nothing,
        patience: 0,
        countdown: 0,
    };

    /// The first stage for a puzzle.
    #[inline(always)]
    pub fn start<G: Gains>(&mut self, puzzle: &Puzzle, gains: &G, tuning: &Tuned) {
        (self.known, self.patience) = (Known::Nothing, tuning.plain_patience);
        self.stage = Stage::Plain(Effort::Locked, Layering::Untried);
        self.renew();
        if Self::has_layers(gains, tuning) {
            let blanks = puzzle.0.iter().map(|&mask| u8::from(mask == ALL_DIGITS));
            (self.stage, self.countdown) = (Stage::Opening, tuning.free_guesses);
            if blanks.sum::<u8>() > MOST_BLANKS {
                (self.stage, self.known) = (Stage::Layers(Effort::Counted), Known::NotOne);
                self.patience = Self::layer_patience(gains, tuning);
                self.renew();
            }
        }
    }

    /// Gives the search its whole patience again.
    pub fn renew(&mut self) {
        self.countdown = self.patience;
    }

    /// Whether the layer bound is worth using. Without prices, any bound is.
    pub fn has_layers<G: Gains>(gains: &G, tuning: &Tuned) -> bool {
        let layers = gains.scale().layers;
        G::LAYERED && layers > 0 && (layers <= tuning.most_layers || !G::PRICED)
    }

    fn layer_patience(gains: &impl Gains, tuning: &Tuned) -> u32 {
        let weighted = u32::from(gains.scale().weighted).max(tuning.few_weighted);
        let per_node = u32::from(gains.scale().layers).max(9) * weighted.pow(2);
        quotient(tuning.layer_work * tuning.few_weighted.pow(2), per_node).max(1)
    }

    /// Moves to the stage that a sign calls for, and tells whether the search must restart.
    #[inline(never)]
    pub fn turn<G: Gains>(
        &mut self,
        sign: Sign,
        (path, activity): (&Path<P>, &mut Activity),
        gains: &G,
        tuning: &Tuned,
    ) -> bool {
        use {Effort::*, Known::*, Layering::*, Sign::*, Stage::*};

        if let Completion = sign {
            self.known = if self.known == Nothing { One } else { Several };
        }
        let (plain, doubled) = (tuning.plain_patience, self.patience.saturating_mul(2));
        // The next stage, and its patience if it restarts.
        let (stage, patience) = match (&mut self.stage, sign, self.known) {
            (Opening, Stall, _) if G::LAYERED && path.depth() == tuning.free_guesses as usize => {
                (Probation, Some(tuning.probation))
            }
            (Opening, Stall, _) => {
                self.countdown = plain.saturating_sub(tuning.free_guesses);
                (Plain(Locked, Untried), None)
            }
            (Probation, Completion, _) if G::LAYERED => {
                self.patience = Self::layer_patience(gains, tuning);
                self.renew();
                (Layers(Locked), None)
            }
            (Opening | Plain(_, Untried), Completion, Several)
                if Self::has_layers(gains, tuning) =>
            {
                activity.clear();
                (Layers(Locked), Some(Self::layer_patience(gains, tuning)))
            }
            (&mut Plain(effort, Untried), Completion, Several) if G::PRICED => {
                (self.patience, self.countdown) =
                    (tuning.listing_patience, tuning.listing_patience);
                (Listing(effort.min(Counted)), None)
            }
            (Plain(_, Tried), Completion, Several) | (Layers(_) | Listing(_), Stall, Several)
                if G::PRICED =>
            {
                activity.weigh(gains, tuning);
                let anneal = Anneal::new(gains.scale(), tuning);
                let pricing = Pricing {
                    anneal,
                    asks_layers: true,
                    idle: u32::MAX,
                };
                let patience = Some(tuning.lagrange_patience);
                (Lagrange(Slot::new(|| pricing)), patience)
            }
            (Plain(_, Tried), Completion, Several) | (Layers(Locked | Counted), Stall, Several)
                if G::LAYERED =>
            {
                (Layers(Learning), Some(tuning.learning_patience))
            }
            (_, Completion, _) => return false,

            (Layers(_), Stall, Several) if G::LAYERED => {
                activity.shake();
                (Layers(Learning), Some(doubled))
            }

            (Probation, Stall, _) => (Plain(Locked, Untried), Some(plain)),
            (Layers(_) | Listing(_), Stall, One) => (Plain(Locked, Tried), Some(plain)),
            (Layers(_) | Listing(_), Stall, _) => (Plain(Learning, Tried), Some(plain)),
            (&mut Plain(Locked, layering), Stall, _)
                if path.above_floor() < tuning.shallow_depth =>
            {
                self.countdown = tuning.shallow_patience;
                (Plain(Counted, layering), None)
            }
            (&mut Plain(Locked | Counted, layering), Stall, _) => {
                (Plain(Learning, layering), Some(plain))
            }
            (&mut Plain(Learning, layering), Stall, _) => {
                activity.shake();
                (Plain(Learning, layering), Some(doubled))
            }
            (Lagrange(slot), Stall, _) => {
                let Some(pricing) = slot.state().filter(|_| G::PRICED) else {
                    return false;
                };
                activity.shake();
                // A search that has lately finished a branch at its top would lose too much.
                let mut turn = self.patience.saturating_sub(pricing.idle);
                let restarts = turn == 0 || !pricing.anneal.is_thorough();
                if restarts {
                    pricing.anneal.be_thorough();
                    (self.patience, turn) = (doubled, doubled);
                }
                pricing.asks_layers = !pricing.asks_layers;
                // Halved, a turn of the layers is as long as the turn of the cells before it.
                self.countdown = (turn >> u8::from(pricing.asks_layers)).saturating_add(1);
                pricing.idle = pricing.idle.saturating_add(self.countdown);
                return restarts && doubled < u32::MAX;
            }
        };
        self.stage = stage;
        if let Some(patience) = patience {
            (self.patience, self.countdown) = (patience, patience);
        }
        // Once patience can grow no more, restarts end.
        patience.is_some_and(|patience| patience < u32::MAX)
    }
}

impl<P: Parts> Stage<P> {
    #[inline(always)]
    pub fn effort(&self) -> Effort {
        match *self {
            Self::Opening => Effort::Locked,
            Self::Probation => Effort::Counted,
            Self::Plain(effort, _) | Self::Layers(effort) | Self::Listing(effort) => effort,
            Self::Lagrange(_) => Effort::Learning,
        }
    }

    pub fn is_bounded(&self) -> bool {
        matches!(self, Self::Probation | Self::Layers(_) | Self::Lagrange(_))
    }

    /// Its state, if this is the Lagrangian stage.
    #[inline(always)]
    pub fn pricing<G: Gains>(&mut self) -> Option<&mut Pricing> {
        match self {
            Self::Lagrange(slot) if G::PRICED => slot.state(),
            _ => None,
        }
    }
}
