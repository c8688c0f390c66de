//! From the host pointer's position to the rolling of a mouse.
//!
//! A pixel of the frame is one count, which is Intuition's own scale. The Amiga's pointer starts
//! elsewhere than the host's, though, and games have scales of their own. So at the picture's edge
//! the mouse rolls on, and every corner can be reached without leaving the window.

/// How near to the edge the mouse rolls on, in pixels of the frame.
const EDGE: i32 = 12;
/// How fast it does, in counts a frame.
const EDGE_SPEED: i32 = 6;

/// Where the host's pointer is over the frame.
#[derive(Default)]
pub struct Pointer {
    /// Where it last was in the window.
    last: Option<[i32; 2]>,
    /// Towards which edges it pushes: -1, 0 or 1 on each axis.
    push: [i32; 2],
}

impl Pointer {
    /// The roll to a position in a frame of some size. `None` is outside the window.
    pub fn move_to(&mut self, position: Option<[i32; 2]>, size: [usize; 2]) -> Option<(i32, i32)> {
        self.push = [0; 2];
        let position = position?;
        self.push = [0, 1].map(|axis| {
            i32::from(position[axis] >= size[axis] as i32 - EDGE) - i32::from(position[axis] < EDGE)
        });
        let last = self.last.replace(position)?;
        (position != last).then(|| (position[0] - last[0], position[1] - last[1]))
    }

    /// The roll for one frame that the pointer has spent at an edge.
    pub fn roll_at_edge(&self) -> Option<(i32, i32)> {
        let [right, down] = self.push;
        (self.push != [0; 2]).then_some((right * EDGE_SPEED, down * EDGE_SPEED))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: [usize; 2] = [752, 574];

    #[test]
    fn the_mouse_follows_a_pointer_that_leaves_and_comes_back_elsewhere() {
        let mut pointer = Pointer::default();
        assert_eq!(pointer.move_to(Some([100, 100]), FRAME), None);
        assert_eq!(pointer.move_to(Some([103, 98]), FRAME), Some((3, -2)));
        assert_eq!(pointer.move_to(None, FRAME), None);
        assert_eq!(pointer.move_to(Some([603, 98]), FRAME), Some((500, 0)));
    }

    #[test]
    fn the_mouse_rolls_on_at_an_edge_but_not_beyond_the_window() {
        let mut pointer = Pointer::default();
        for (position, roll) in [
            (Some([300, 300]), None),
            (Some([750, 300]), Some((EDGE_SPEED, 0))),
            (Some([-40, 573]), Some((-EDGE_SPEED, EDGE_SPEED))),
            (None, None),
        ] {
            pointer.move_to(position, FRAME);
            assert_eq!(pointer.roll_at_edge(), roll);
        }
    }
}
