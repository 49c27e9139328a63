//! The headset in use, real or simulated.

use anyhow::Result;
use vr_stage::{Event, Headset, Lost};

use super::{RealHeadset, SimulatedHeadset};
use crate::inbox::USUAL_EVENTS;

/// A headset, with the events that it has given and nobody has yet taken.
pub struct Connection {
    pub link: Link,
    /// The runtime's events, until a frame takes them. The probe leaves its own here.
    pub events: Vec<Event>,
}

pub enum Link {
    Simulated(Box<SimulatedHeadset>),
    Real(RealHeadset),
}

impl Connection {
    pub fn real(headset: RealHeadset) -> Self {
        Self::over(Link::Real(headset))
    }

    pub fn simulated(headset: SimulatedHeadset) -> Self {
        Self::over(Link::Simulated(Box::new(headset)))
    }

    fn over(link: Link) -> Self {
        Self { link, events: Vec::with_capacity(USUAL_EVENTS) }
    }
}

impl Link {
    /// Fails while a lost runtime is being waited for.
    pub fn headset(&mut self) -> Result<&mut dyn Headset, Lost> {
        match self {
            Self::Simulated(headset) => Ok(headset.as_mut()),
            Self::Real(headset) => match headset.session() {
                Some(session) => Ok(session),
                None => Err(Lost("the OpenXR runtime is gone".into())),
            },
        }
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Real(_))
    }

    /// For every turn of the loop. Says whether a new session has just replaced a lost one.
    pub fn keep_up(&mut self, loss: Option<Lost>, refresh_rate: u32) -> Result<bool> {
        match (self, loss) {
            (Self::Simulated(_), None) => Ok(false),
            (Self::Simulated(_), Some(loss)) => Err(loss.into()),
            (Self::Real(headset), loss) => {
                if let Some(loss) = loss {
                    headset.lose(&loss);
                }
                headset.keep_up(refresh_rate)
            }
        }
    }
}
