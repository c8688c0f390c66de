//! The processor's last jumps, from which a crash report tells how it got where it is.

/// How many jumps are remembered. A loop counts each time round.
const JUMPS: usize = 16;

/// A ring of jumps, each from an instruction to its target. Entering an exception is one too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trail {
    jumps: [[u32; 2]; JUMPS],
    count: usize,
}

impl Trail {
    #[inline(always)]
    pub(super) fn add(&mut self, from: u32, to: u32) {
        self.jumps[self.count % JUMPS] = [from, to];
        self.count = self.count.wrapping_add(1);
    }

    /// Whether the last jump is also one of the two before it.
    #[inline]
    pub(super) fn repeats(&self) -> bool {
        let back = |jumps: usize| self.jumps[self.count.wrapping_sub(jumps) % JUMPS];
        back(1) == back(2) || back(1) == back(3)
    }

    /// The first and the last instruction of each straight run that led to `pc`, in order.
    pub fn runs(&self, pc: u32) -> Vec<[u32; 2]> {
        let known = self.count.saturating_sub(JUMPS)..self.count;
        let jumps = known.map(|number| self.jumps[number % JUMPS]);
        let ends = jumps.clone().skip(1).map(|[from, _]| from).chain([pc]);
        jumps.zip(ends).map(|([_, to], end)| [to, end]).collect()
    }
}
