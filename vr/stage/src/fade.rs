const BLACK_SECONDS: f32 = 0.25;
const CLEARING_SECONDS: f32 = 0.35;

/// Black over the whole view, which hides a jump. It starts black.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fade {
    age: f32,
}

impl Fade {
    pub fn advance(&mut self, seconds: f32) {
        self.age = (self.age + seconds).min(BLACK_SECONDS + CLEARING_SECONDS);
    }

    pub fn restart(&mut self) {
        self.age = 0.0;
    }

    /// Goes black and clears at once: a player at speed cannot afford the wait.
    pub fn blink(&mut self) {
        self.age = self.age.min(BLACK_SECONDS);
    }

    /// Exactly 1 while it is black, and exactly 0 once it has cleared.
    pub fn alpha(&self) -> f32 {
        if self.age <= BLACK_SECONDS {
            return 1.0;
        }
        (BLACK_SECONDS + CLEARING_SECONDS - self.age) / CLEARING_SECONDS
    }
}
