//! Rows in which no register is written and no sprite shows. `memo` says why they need not always
//! be painted.

use super::memo::{Kept, Setting, Traces};
use super::{Denise, ROW_END, delay};
use crate::time::Ticks;

impl Denise {
    /// Paints a whole row, up to `end`, in which nothing has happened at all.
    pub(super) fn paint_empty_row(&mut self, end: usize) {
        while self.painted < end {
            (_, self.painted) = self.window.span(self.painted, end, self.counter, ROW_END);
        }
        let (colour, columns) = (self.mixer.border_colour(), self.monitor.columns());
        if let Some(recipe) = self.monitor.recipe() {
            if recipe.border == Some(colour) {
                self.kept = Some(Kept::Border(self.counter.period));
                return;
            }
            recipe.forget();
            recipe.border = (end >= columns.end).then_some(colour);
        }
        self.monitor.row()[columns.start.min(end)..columns.end.min(end)].fill(colour);
    }

    /// Paints a whole row, up to `end`, in which nothing has happened but one stream of words.
    pub(super) fn paint_plain_row(&mut self, end: usize) {
        let Some(recipe) = self.monitor.recipe() else { return };
        recipe.border = None;
        if recipe.stream != *self.shifter.stream() {
            recipe.stream.copy(self.shifter.stream());
            return recipe.forget();
        }
        let look = self.looks.number(&self.mixer);
        let setting = Setting { look, window: self.window.clone(), period: self.counter.period };
        match recipe.traces_after(&setting, self.mixer.collisions.playfields_have_met()) {
            Some(traces) => {
                self.kept = Some(Kept::Stream(self.counter.period));
                (self.window, self.painted) = (traces.window.clone(), end);
                self.shifter.drop_stream();
            }
            None => {
                self.shifter.lay_out_stream();
                self.paint_until(end);
                let have_met = self.mixer.collisions.playfields_have_met();
                let traces = Traces { window: self.window.clone(), have_met };
                if let Some(recipe) = self.monitor.recipe() {
                    recipe.rest = Some((setting, traces));
                }
            }
        }
    }

    /// Whether the last row was in the buffer already, and has left nothing for this one.
    #[inline]
    pub fn has_kept_a_row(&self) -> bool {
        self.kept.is_some() && !self.shifter.has_latched_words() && !self.sprites.can_show()
    }

    /// Whether it was a stream of so many words, whose first round ended as this one's does `at`.
    pub fn kept_row_had(&self, words: usize, at: Ticks) -> bool {
        match self.kept {
            Some(Kept::Stream(period)) if words != 0 && period == self.counter.period => {
                self.shifter.stream().is_of(words, self.counter.x_at(at + delay::SHIFTER))
            }
            kept => words == 0 && kept == Some(Kept::Border(self.counter.period)),
        }
    }

    /// Goes on to the next row, if one like the last but with these words of each plane is in the
    /// buffer already. Says whether it is.
    #[inline]
    pub fn skip_row<'a>(&mut self, planes: impl Iterator<Item = Option<&'a [u16]>>) -> bool {
        let Some(recipe) = self.monitor.recipe() else { return false };
        if matches!(self.kept, Some(Kept::Border(_))) {
            if recipe.border != Some(self.mixer.border_colour()) {
                return false;
            }
        } else {
            let look = self.looks.number(&self.mixer);
            let setting =
                Setting { look, window: self.window.clone(), period: self.counter.period };
            match recipe.traces_after(&setting, self.mixer.collisions.playfields_have_met()) {
                Some(traces) if recipe.stream.is_like(self.shifter.stream(), planes) => {
                    self.window = traces.window.clone();
                }
                _ => return false,
            }
        }
        self.monitor.next_line(false);
        true
    }
}
