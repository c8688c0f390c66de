//! A part of a picture.

use std::fmt;

/// Pixels of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl From<[i32; 4]> for Rectangle {
    fn from([x, y, width, height]: [i32; 4]) -> Self {
        Self { x, y, width, height }
    }
}

impl fmt::Display for Rectangle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {} {}", self.x, self.y, self.width, self.height)
    }
}

impl Rectangle {
    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.contains([self.x.max(other.x), self.y.max(other.y)])
            && other.contains([self.x.max(other.x), self.y.max(other.y)])
    }

    pub fn centre(self) -> [i32; 2] {
        [self.x + self.width / 2, self.y + self.height / 2]
    }

    pub fn grown(self, by: i32) -> Self {
        [self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by].into()
    }

    pub fn including(self, [x, y]: [i32; 2]) -> Self {
        let (left, top) = (self.x.min(x), self.y.min(y));
        let (right, bottom) = ((self.x + self.width).max(x + 1), (self.y + self.height).max(y + 1));
        [left, top, right - left, bottom - top].into()
    }
}
