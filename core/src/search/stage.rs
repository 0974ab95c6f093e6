//! The stages of a search: it starts cheap, and turns to stronger means as it stalls.
//!
//! Every transition is in [`Strategy::turn`], and drawn in `docs/algorithm.md`. A stage that can
//! last brings more patience with each restart, so the search always ends.

use super::path::Path;
use super::window::Window;
use crate::bound::{Anneal, Pace};
use crate::branch::Activity;
use crate::config::{IfPriced, Parts, Slot, Tuned};
use crate::model::{ALL_DIGITS, Puzzle, quotient};
use crate::objective::{Gains, Scale};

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
    /// Some nodes also have the matching rule.
    Matching,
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

/// Where a search goes on from, after a sign.
pub enum Resume {
    Here,
    /// A restart.
    Floor,
    /// A restart that undoes what the aim has narrowed, and aims at this margin under the ceiling.
    Root(i32),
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
        if G::PRICED && !G::LAYERED && *puzzle == Puzzle::EMPTY {
            // Its completions need no showing.
            (self.stage, self.known) = (Stage::Listing(Effort::Counted), Known::Several);
            self.countdown = 0;
        } else if Self::has_layers(gains, tuning) {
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

    /// Moves to the stage that a sign calls for, and tells where to go on from.
    #[inline(never)]
    pub fn turn<G: Gains>(
        &mut self,
        sign: Sign,
        (path, activity, window): (&Path<P>, &mut Activity, &Window),
        gains: &G,
        tuning: &Tuned,
    ) -> Resume {
        use {Effort::*, Known::*, Layering::*, Sign::*, Stage::*};

        if let Completion = sign {
            self.known = if self.known == Nothing { One } else { Several };
        }
        if self.stage.pricing::<G>().is_some() {
            return self.turn_priced(sign, (activity, window), gains.scale(), tuning);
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
            (_, Completion, _) => return Resume::Here,

            (Layers(_), Stall, Several) if G::LAYERED => {
                activity.shake();
                (Layers(Matching), Some(doubled))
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
            (&mut Plain(Learning | Matching, layering), Stall, _) => {
                activity.shake();
                (Plain(Matching, layering), Some(doubled))
            }
            (Lagrange(_), ..) => return Resume::Here,
        };
        self.stage = stage;
        if let Some(patience) = patience {
            (self.patience, self.countdown) = (patience, patience);
        }
        // Once patience can grow no more, restarts end.
        match patience {
            None | Some(u32::MAX) => Resume::Here,
            Some(_) => Resume::Floor,
        }
    }

    /// The same within the Lagrangian stage, which is the last.
    #[inline(always)]
    fn turn_priced(
        &mut self,
        sign: Sign,
        (activity, window): (&mut Activity, &Window),
        scale: &Scale,
        tuning: &Tuned,
    ) -> Resume {
        use {Pace::*, Sign::*};

        let Stage::Lagrange(slot) = &mut self.stage else {
            return Resume::Here;
        };
        let Some(Pricing {
            anneal,
            asks_layers,
            idle,
        }) = slot.state()
        else {
            return Resume::Here;
        };
        let margin = quotient(window.ceiling().unsigned_abs(), tuning.dive_margin as u32) as i32;
        let ([tolerance, _], doubled) = (anneal.tolerances(), self.patience.saturating_mul(2));
        // A search that has lately finished a branch at its top would lose too much by a restart.
        let mut turn = self.patience.saturating_sub(*idle);
        let resume = match (anneal.pace(), sign) {
            (Hasty, Completion) if tolerance > 0 && window.is_within(tolerance) => {
                self.countdown = self.countdown.min(tuning.coarse_patience);
                return Resume::Here;
            }
            (Diving, Completion) if window.is_within(margin) => {
                self.countdown = 0;
                return Resume::Here;
            }
            (Diving, Completion) => return Resume::Root(margin),
            (_, Completion) => return Resume::Here,
            (Hasty, Stall) if !window.is_within(margin) => {
                anneal.dive();
                (*asks_layers, self.countdown) = (false, tuning.dive_patience);
                return Resume::Root(margin * tuning.first_dive);
            }
            (Hasty, Stall) => {
                anneal.refine();
                Resume::Root(i32::MAX)
            }
            (Thorough, Stall) if turn > 0 && anneal.reheats() > 0 || doubled == u32::MAX => {
                Resume::Here
            }
            (Thorough, Stall) if anneal.reheats() >= tuning.most_reheats => Resume::Floor,
            (Diving | Thorough, Stall) => {
                anneal.reheat(scale, tuning);
                Resume::Root(i32::MAX)
            }
        };
        if !matches!(resume, Resume::Here) {
            (self.patience, turn) = (doubled, doubled);
        }
        activity.shake();
        *asks_layers = !*asks_layers && anneal.reheats() > 0;
        // Halved, a turn of the layers is as long as the turn of the cells before it.
        self.countdown = (turn >> u8::from(*asks_layers)).saturating_add(1);
        *idle = idle.saturating_add(self.countdown);
        resume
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
