//! [`Budget`]: how much work a Life engine may do before it must return to its caller.
//!
//! Work is counted, not timed, so a run is deterministic. All engines count in one unit, which is
//! about a nanosecond on a desktop processor.

#[derive(Clone, Copy, Debug)]
pub(in crate::life) struct Budget {
    spent: u64,
    limit: u64,
}

impl Budget {
    /// A budget with this limit is never used up.
    pub(in crate::life) const UNLIMITED: u64 = u64::MAX;

    /// A limit of 0 is taken as 1, so that every call makes progress.
    pub(in crate::life) fn new(limit: u64) -> Self {
        Self { spent: 0, limit: limit.max(1) }
    }

    /// Counts some work, which may go past the limit.
    #[inline]
    pub(in crate::life) fn spend(&mut self, work: u64) {
        self.spent = self.spent.saturating_add(work).min(Self::UNLIMITED - 1);
    }

    pub(in crate::life) fn spent(&self) -> u64 {
        self.spent
    }

    pub(in crate::life) fn remaining(&self) -> u64 {
        match self.limit {
            Self::UNLIMITED => Self::UNLIMITED,
            limit => limit.saturating_sub(self.spent),
        }
    }

    #[inline]
    pub(in crate::life) fn is_used_up(&self) -> bool {
        self.spent >= self.limit
    }
}
