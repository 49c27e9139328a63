//! Monado's remote driver, which stands in for the player's head and hands.

use std::io::{Read, Write};
use std::net::TcpStream;

use glam::{Quat, Vec3};

/// The whole state goes in each packet, as little-endian floats and one-byte flags.
const PACKET_BYTES: usize = 376;
const HEAD: usize = 104;
/// Where each controller's fields begin.
pub const LEFT: usize = 136;
pub const RIGHT: usize = 256;
/// Within a controller.
pub const TRIGGER: usize = 72;
pub const STICK_X: usize = 84;
pub const STICK_Y: usize = 88;
pub const BUTTON_A: usize = 108;
pub const BUTTON_B: usize = 110;

/// Where the head starts, in the space that poses are given in.
pub const HEAD_POSITION: Vec3 = Vec3::new(0.0, 1.6, 0.0);

pub struct Remote {
    link: TcpStream,
    state: [u8; PACKET_BYTES],
}

impl Remote {
    /// None while no service listens on the rig's private loopback.
    pub fn connect() -> Option<Remote> {
        let port: u16 = std::env::var("RIG_REMOTE_PORT").unwrap().parse().unwrap();
        let mut link = TcpStream::connect(("127.0.0.1", port)).ok()?;
        link.set_nodelay(true).unwrap();
        // The default state comes first, then the present one.
        let mut state = [0; PACKET_BYTES];
        link.read_exact(&mut state).and_then(|()| link.read_exact(&mut state)).ok()?;
        Some(Remote { link, state })
    }

    pub fn turn_head(&mut self, orientation: Quat) {
        self.pose(HEAD, orientation, HEAD_POSITION);
    }

    pub fn pose(&mut self, device: usize, orientation: Quat, position: Vec3) {
        let numbers = orientation.to_array().into_iter().chain(position.to_array());
        self.send(device, &numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    }

    pub fn axis(&mut self, field: usize, value: f32) {
        self.send(field, &value.to_le_bytes());
    }

    pub fn button(&mut self, field: usize, is_down: bool) {
        self.send(field, &[is_down.into()]);
    }

    fn send(&mut self, offset: usize, bytes: &[u8]) {
        self.state[offset..][..bytes.len()].copy_from_slice(bytes);
        self.link.write_all(&self.state).unwrap();
    }
}
