//! Where each instrument lies on the face sheet.

use vr_commands::Rect;

/// Where each display's picture is on the instruments' sheet.
pub const LEFT: Rect = Rect::new(0, 0, 512, 292);
pub const RIGHT: Rect = Rect::new(512, 0, 512, 292);
pub const WEAPON: Rect = Rect::new(0, 384, 128, 128);
pub(crate) const REAR_VIEW: Rect = Rect::new(512, 352, 480, 160);
