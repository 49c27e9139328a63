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

    pub fn alpha(&self) -> f32 {
        ((BLACK_SECONDS + CLEARING_SECONDS - self.age) / CLEARING_SECONDS).min(1.0)
    }
}
