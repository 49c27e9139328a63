//! Asking for a refresh rate.

use openxr as xr;

const WHERE_TO_SET: &str = "set it in the runtime (SteamVR: per-application video settings)";

/// Asks once for each rate that the player chooses, until the runtime refuses.
#[derive(Default)]
pub enum RefreshRequest {
    #[default]
    Unasked,
    Granted {
        wanted: f32,
    },
    Refused,
}

impl RefreshRequest {
    /// Asks for the `wanted` rate when it changes. A refusal is final.
    pub fn follow(&mut self, session: &xr::Session<xr::OpenGL>, wanted: f32) {
        if matches!(*self, Self::Refused)
            || matches!(*self, Self::Granted { wanted: before } if before == wanted)
        {
            return;
        }
        *self = Self::Refused;
        let offered = match session.instance().exts().fb_display_refresh_rate {
            Some(_) => session.enumerate_display_refresh_rates().unwrap_or_default(),
            None => Vec::new(),
        };
        let Some(rate) = closest(&offered, wanted) else {
            return log::info!(
                "[vr] refresh rate: the runtime offers no choice; for {wanted} Hz, {WHERE_TO_SET}"
            );
        };
        let list = offered.iter().map(|rate| format!("{rate:.0}")).collect::<Vec<_>>().join(", ");
        match session.request_display_refresh_rate(rate) {
            Ok(()) => {
                log::info!(
                    "[vr] refresh rate: the runtime offers {list} Hz; asked for {rate:.0} Hz"
                );
                *self = Self::Granted { wanted };
            }
            Err(error) => log::info!(
                "[vr] refresh rate: the runtime offers {list} Hz but refused {rate:.0} Hz ({error:?}); {WHERE_TO_SET}"
            ),
        }
    }
}

/// Ties go down.
fn closest(offered: &[f32], wanted: f32) -> Option<f32> {
    offered
        .iter()
        .copied()
        .min_by(|a, b| (a - wanted).abs().total_cmp(&(b - wanted).abs()).then(a.total_cmp(b)))
}
