//! What the game reports, to be shown and heard. Some events are also noises, which guards hear.

use cavelight_core::Point;

/// Something that has happened in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The thief has reached a new floor.
    Arrived,
    /// The thief has gone down the stairs.
    Descended,
    /// The thief has taken a gem.
    Gem,
    /// The thief has taken a pile of the dragon's gold.
    Gold,
    /// The thief has taken a key.
    Key,
    /// The thief has taken the dragon's crown.
    Crown,
    /// The stairs have opened.
    Opened,
    /// A door has been unlocked.
    Unlocked,
    /// The thief has tried a door without its key.
    Locked,
    /// The lantern has been opened or shuttered.
    Lantern,
    /// The thief has stood so long with the lantern open that its glow is noticed round corners.
    Lingered,
    /// The thief has taken a step in the dark.
    Tiptoe,
    /// The thief has taken a running step.
    Step,
    /// The thief has run through water.
    Splash,
    /// The thief has trodden on bones in the dark.
    Crunch,
    /// A spore has been thrown.
    Thrown,
    /// A throw was refused, since no spore is left.
    NoSpores,
    /// A throw was refused, since rock is in the way.
    NoRoom,
    /// A throw was refused, since it would land at the thief's feet.
    TooNear,
    /// A spore has landed.
    Sprouted,
    /// A guard has burnt moss.
    Burnt,
    /// A brazier has been put out.
    Doused,
    /// A guard has lit a brazier again.
    Kindled,
    /// The pick has broken rock.
    Dug,
    /// A cart has been set rolling.
    Rolled,
    /// A furnace has set its tinder alight.
    Flared,
    /// The thief has stepped into flames.
    Scorched,
    /// A guard has taken a step.
    Patrol,
    /// A guard has grown suspicious.
    Suspected,
    /// A guard has seen the thief, and calls the others.
    Spotted,
    /// A guard has lost the thief.
    Escaped,
    /// A guard has been dazed.
    Dazed,
    /// A guard has taken one of the thief's lives.
    Caught,
    /// Flames on the ground have.
    Consumed,
    /// The dragon has.
    Roasted,
    /// The dragon has stirred in its sleep.
    Stirred,
    /// The dragon has woken.
    Woke,
    /// The dragon's roar has changed the walls.
    Quake,
    /// The dragon is drawing breath.
    Inhaled,
    /// The dragon has breathed fire.
    Breathed,
    /// The thief has got out with the crown.
    Won,
    /// The thief has no life left.
    Lost,
}

impl Event {
    /// How many cells it carries to guards, along the way round the rock. Most events are silent.
    #[must_use]
    pub fn loudness(self) -> f64 {
        match self {
            Self::Step => 3.0,
            Self::Splash | Self::Rolled | Self::Unlocked => 7.0,
            Self::Crunch | Self::Gold | Self::Scorched => 10.0,
            Self::Sprouted => 12.0,
            Self::Dug | Self::Spotted => 16.0,
            Self::Lingered => 40.0,
            _ => 0.0,
        }
    }
}

/// An event, and where it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    /// What happened.
    pub event: Event,
    /// Where, in cells.
    pub at: Point,
}

/// Adds to a list of happenings.
pub(crate) fn report(happenings: &mut Vec<Happening>, event: Event, at: Point) {
    happenings.push(Happening { event, at });
}
