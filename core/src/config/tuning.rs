//! The tuned constants. They decide how long a search takes, never what it answers.

/// Declares each constant with its reason, type and value.
macro_rules! tuning {
    ($($(#[$reason:meta])+ $name:ident: $type:ty = $value:expr,)+) => {
        /// The tuned constants. Any value from 1 up to the default is safe.
        #[derive(Clone, Debug)]
        pub struct Tuning {
            $($(#[$reason])+ pub $name: $type,)+
        }

        impl Tuning {
            /// The values of every build without the `tuning` feature.
            pub const DEFAULT: Self = Self { $($name: $value,)+ };

            /// Sets each constant to what `pick` makes of its name and its default.
            #[cfg(feature = "tuning")]
            pub fn pick(mut pick: impl FnMut(&str, u32) -> u32) -> Self {
                Self { $($name: pick(stringify!($name), $value) as $type,)+ }
            }
        }
    };
}

tuning! {
    /// Passes in one node. Few nodes want more, and those go on in the next, so slices stay short.
    passes_per_node: u32 = 12,
    /// So many guesses in a row without a failure suggest many completions.
    free_guesses: u32 = 5,
    /// The nodes in which the layer bound must then find one. A hard puzzle goes back to no bound.
    probation: u32 = 20,
    /// Nodes without a completion that make a stall, where there is no bound.
    plain_patience: u32 = 100,
    /// A stall this near the root is more likely a hard puzzle than a wrong turn.
    shallow_depth: usize = 10,
    /// Instead of a restart, it first gets the stronger rules and so many more nodes.
    shallow_patience: u32 = 400,
    /// The most nodes between turns of the matching rule, which then takes a quarter of the time.
    matching_gap: u8 = 32,
    /// The work given to the layer bound, in nodes times layers: about that of the first sweeps.
    layer_work: u32 = 2048,
    /// With more weighted cells the layer bound is loose, and gets less work by the square.
    few_weighted: u32 = 17,
    /// With more layers than this the table is irregular, and their bound too loose to use.
    most_layers: u8 = 32,
    /// Without layers, the nodes given to listing, in case the completions are few.
    listing_patience: u32 = 10,
    /// Where there is no Lagrangian bound, the nodes before the layers restart a second time.
    learning_patience: u32 = 300,
    /// The nodes before the first restart under the Lagrangian bound. Most searches end sooner.
    lagrange_patience: u32 = 3000,
    /// Once the incumbent is within a coarse bound's tolerance, only a finer scale is likely to
    /// prove it. It gets so many more nodes.
    coarse_patience: u32 = 200,
    /// A dive aims this part under the bound, which is wider than most true gaps.
    dive_margin: i32 = 30,
    /// It first aims this many times as low, as a gap near the margin makes completions rare.
    first_dive: i32 = 4,
    /// The nodes that a dive may take.
    dive_patience: u32 = 1900,
    /// Cooling more slowly than the third reheat does has not been seen to lower a bound.
    most_reheats: u8 = 3,

    /// The bound lies some tens of softnesses too high, so a node cools to this part of its slack.
    /// At 50, slack and softness feed each other without end.
    slack_per_softness: i32 = 130,
    /// A slack of this many times the heaviest open weight is more than good prices would leave.
    noisy_slack: i32 = 16,
    /// Zero prices start with a softness of this part of the heaviest weight.
    weight_per_softness: i32 = 4,
    /// With this many small weights, they decide the search: the first node cools to their scale.
    many_small: u8 = 32,
    /// The first node's softness falls by this part at each sweep.
    first_cooling: i32 = 7,
    /// The same through several scales, where an error made at one stays at all finer ones.
    scaled_cooling: i32 = 12,
    /// The same after a reheat, which weights that repeat need to reach their bound.
    slow_cooling: i32 = 32,
    /// The sixteenths of its latest step that a price goes on by. More makes nodes overshoot.
    momentum: i16 = 13,
    /// The same in slow cooling, which has the time to settle.
    slow_momentum: i16 = 14,
    /// A dive ends its nodes no softer than this part of the heaviest weight.
    diving_softness: i32 = 8,
    /// A node has at least this many sweeps, or three times as many once it is thorough.
    fewest_sweeps: u8 = 2,
    /// More sweeps than this lower a bound by less than a branch would.
    most_sweeps: u8 = 20,

    /// What one more candidate costs a cell, against its activity or the candidates around it.
    per_candidate: i16 = 28,
    /// The activity of a cell whose digits tie in the Lagrangian bound. Both answers about such a
    /// cell lower the bound; about any other, only "no" does.
    doubted: i16 = 30,
    /// A cell that has the whole reach of a table would start with this activity times 81.
    weight_activity: i32 = 16,
    /// What a failure adds to the activity of its question.
    plain_bump: u8 = 10,
    /// The same under the Lagrangian bound, where there are weights to go by.
    priced_bump: u8 = 3,

    /// With less than this part of the top node's slack, a subtree is too small for lookahead.
    small_subtree: i32 = 4,
    /// A drop of this many 1,024ths of the slack is noise, so it counts about as much as none.
    drop_noise: i32 = 12,
    /// A question is given up after its "no" if it would lose even with this drop for its "yes".
    best_hope: i32 = 800,
    /// A cell's mean drop follows about this many of its latest trials.
    trial_memory: i16 = 6,
}

/// The tuning of one search. Without the `tuning` feature it is empty, and folds into the code.
pub struct Tuned(#[cfg(feature = "tuning")] pub Option<Tuning>);

impl Tuned {
    pub const DEFAULT: Self = cfg_select! {
        feature = "tuning" => Self(None),
        _ => Self(),
    };
}

impl core::ops::Deref for Tuned {
    type Target = Tuning;

    #[inline(always)]
    fn deref(&self) -> &Tuning {
        #[cfg(feature = "tuning")]
        if let Some(tuning) = &self.0 {
            return tuning;
        }
        &Tuning::DEFAULT
    }
}
