//! The rows of a trace.

use super::file::HOLDINGS;
use crate::{Angles, Camera, DEFAULT_COCKPIT_ROLL, Pose, Race, RaceKind, SHIPS, Ship};
use glam::Vec3;
use std::io::{Result, Write};

pub(super) const HEADER: &str = "frame,ship,x,y,z,vx,vy,vz,pitch,yaw,roll,pitch_rate,yaw_rate,roll_rate,speed,thrust,\
    section,lap,lap_clock,rank,weapon,target,airborne,rescue,towed,shielded,shocked,wrong_way,\
    camera_x,camera_y,camera_z,camera_pitch,camera_yaw,camera_roll";

pub(super) fn write_row(
    out: &mut impl Write,
    frame: u32,
    race: &Race,
    ship: &Ship,
    camera: &Camera,
) -> Result<()> {
    write!(out, "{frame},{}", ship.pilot)?;
    write_vector(out, ship.pose.position, 2)?;
    write_vector(out, ship.velocity, 1)?;
    write_angles(out, ship.pose.angles, 5)?;
    write_angles(out, ship.spin, 4)?;
    write!(
        out,
        ",{:.1},{:.1},{},{}",
        ship.speed_or_pace(),
        ship.thrust(),
        ship.section,
        ship.lap()
    )?;

    let named = HOLDINGS.iter().find(|(_, weapon)| *weapon == ship.weapon);
    let weapon = named
        .filter(|_| ship.driver.has_seat() || ship.weapon.is_none())
        .map_or("armed", |(name, _)| name);
    // In the original's time trial, seven unseen ships stay ahead on the grid.
    let place = if race.rules().kind == RaceKind::TimeTrial { SHIPS } else { ship.place };
    write!(out, ",{:.3},{place},{weapon},", ship.laps.clock.seconds())?;
    if let Some(target) = ship.target() {
        write!(out, "{}", race.ship(target).pilot)?;
    }
    let towed = ship.rescue().is_some_and(|rescue| rescue.in_tow());
    for flag in [
        ship.airborne,
        ship.in_rescue(),
        towed,
        ship.shield.running(),
        ship.shocked,
        ship.is_going_wrong_way(),
    ] {
        write!(out, ",{}", u8::from(flag))?;
    }

    if ship.id != camera.ship() {
        return writeln!(out, ",,,,,,");
    }
    let Pose { position, angles } = camera.pose;
    write_vector(out, position, 2)?;
    write_angles(out, Angles { roll: angles.roll * DEFAULT_COCKPIT_ROLL, ..angles }, 5)?;
    writeln!(out)
}

fn write_vector(out: &mut impl Write, Vec3 { x, y, z }: Vec3, decimals: usize) -> Result<()> {
    write!(out, ",{x:.decimals$},{y:.decimals$},{z:.decimals$}")
}

fn write_angles(
    out: &mut impl Write,
    Angles { pitch, yaw, roll }: Angles,
    decimals: usize,
) -> Result<()> {
    write_vector(out, Vec3::new(pitch, yaw, roll), decimals)
}
