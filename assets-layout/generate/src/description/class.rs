//! A speed class in `league.toml`, and what any class takes from the disc's two.

use super::{Id, Name, Within, one};
use assets_layout::layout::TEAMS;
use assets_layout::{ClassInfo, Fault, Handling, Located, Pack, RailPace};
use serde::Deserialize;

/// One of the two classes that circuits and themes are written for.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DiscClass {
    Venom,
    Rapier,
}

impl DiscClass {
    pub const ALL: [Self; 2] = [Self::Venom, Self::Rapier];

    /// Its entry in the disc's description.
    pub fn info(self) -> &'static ClassInfo {
        &Pack::disc().classes[self as usize]
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.info().id == id)
    }

    /// The one whose defaults suit a class: its namesake, or else the nearer in speed.
    pub fn nearest(class: &ClassInfo) -> Self {
        let is_fast = Self::Venom.speed_of(class) * Self::Rapier.speed_of(class) > 1.0;
        Self::with_id(&class.id).unwrap_or(if is_fast { Self::Rapier } else { Self::Venom })
    }

    /// Roughly how many times as fast a class's ships are as this one's.
    pub fn speed_of(self, class: &ClassInfo) -> f32 {
        let top_speeds = |class: &ClassInfo| -> f32 {
            class.handling.iter().map(|ship| ship.full_thrust * ship.glide).sum()
        };
        top_speeds(class) / top_speeds(self.info())
    }
}

/// An entry of `classes`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LeagueClass {
    pub id: Id,
    name: Option<Name>,
    /// The unlock that opens it.
    pub needs: Option<Located<Id>>,
    /// Whose `handling` and `rail` it has, unless it gives its own.
    like: Option<DiscClass>,
    /// Multiplies the thrust and the rail's pace.
    #[serde(default = "one")]
    speed: Within<0, 3>,
    handling: Option<[Handling; TEAMS]>,
    rail: Option<RailPace>,
    /// Which of each theme's two skies it is raced under.
    pub time_of_day: Option<DiscClass>,
}

impl LeagueClass {
    /// Its entry in `pack.toml`, where it comes at `index`.
    pub fn info(&self, index: usize) -> Result<ClassInfo, Fault> {
        let id = &self.id.0;
        let by_place = if index == 0 { DiscClass::Venom } else { DiscClass::Rapier };
        let like = self.like.or(DiscClass::with_id(id)).unwrap_or(by_place).info();
        let speed = self.speed.0;
        let faster = |ship: Handling| Handling { full_thrust: ship.full_thrust * speed, ..ship };
        let rail = self.rail.unwrap_or(like.rail);
        let mut info = ClassInfo {
            id: id.clone(),
            name: self.name.as_ref().map_or(id.replace(['-', '_'], " "), |name| name.0.clone()),
            needs: self.needs.as_ref().map(|unlock| unlock.0.clone()),
            handling: self.handling.unwrap_or(like.handling).map(faster),
            rail: RailPace { cruise: rail.cruise.map(|pace| pace * speed), ..rail },
        };
        info.check()?;
        Ok(info)
    }
}
