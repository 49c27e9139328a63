//! The runtime, inside the game's process. It has one instance and one session at a time.

mod actions;
mod arrays;
mod entry;
mod frames;
mod gl;
mod input;
mod instance;
mod monitor;
mod profiles;
mod session;
mod spaces;
mod swapchains;

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use openxr::sys::{self, Handle};

use self::instance::Instance;
use self::session::Session;
use crate::link::{FOLDER_VARIABLE, SOCKET_NAME};
use crate::{Failure, Health, Record, Turn, Waiting, World};

/// `Err` holds any code but plain success.
type Outcome<T = ()> = Result<T, sys::Result>;

struct Runtime {
    world: World,
    folder: PathBuf,
    test: BufReader<UnixStream>,
    records: Vec<Record>,
    call: &'static str,
    calls: u64,
    last_handle: u64,
    display_time: i64,
    instance: Instance,
    session: Session,
}

static RUNTIME: LazyLock<Mutex<Runtime>> = LazyLock::new(|| {
    let folder = PathBuf::from(
        std::env::var_os(FOLDER_VARIABLE).expect("the mock runtime needs a test's Link"),
    );
    let mut test = BufReader::new(UnixStream::connect(folder.join(SOCKET_NAME)).unwrap());
    Mutex::new(Runtime {
        world: receive(&mut test),
        folder,
        test,
        records: Vec::new(),
        call: "",
        calls: 0,
        last_handle: 0,
        // Far from zero, where a time cut to a float would lose its precision.
        display_time: 1 << 50,
        instance: Instance::default(),
        session: Session::default(),
    })
});

fn receive(test: &mut BufReader<UnixStream>) -> World {
    let mut line = String::new();
    // A test that has failed is gone, and must not leave its game behind.
    let world = test.read_line(&mut line).ok().and_then(|_| serde_json::from_str(&line).ok());
    world.unwrap_or_else(|| std::process::abort())
}

fn dispatch(name: &'static str, call: impl FnOnce(&mut Runtime) -> Outcome) -> sys::Result {
    let runtime = &mut *RUNTIME.lock().unwrap();
    match name {
        "xrWaitFrame" => runtime.take_turn(Waiting::ForFrame),
        "xrEnumerateInstanceExtensionProperties" => runtime.take_turn(Waiting::ToConnect),
        "xrGetSystem" if !runtime.world.is_plugged_in => runtime.take_turn(Waiting::Idle),
        _ => {}
    }
    runtime.call = name;
    runtime.calls += 1;
    runtime.records.push(Record::Call(name.into()));
    let fails = match &runtime.world.failure {
        Some(Failure::Once(number)) => runtime.calls == *number,
        Some(Failure::From(number)) => runtime.calls >= *number,
        Some(Failure::DeathIn(fatal)) => {
            runtime.instance.is_lost |= fatal == name;
            false
        }
        Some(Failure::NonsenseFrom(call)) if call == name => {
            runtime.world.failure = None;
            return sys::Result::TIMEOUT_EXPIRED;
        }
        _ => false,
    };
    // The caller of a destroying function can do nothing about a failure, so the object goes anyway.
    let outcome = if fails && !name.starts_with("xrDestroy") { Ok(()) } else { call(runtime) };
    if name == "xrDestroyInstance" {
        runtime.take_turn(Waiting::Gone);
    }
    if fails {
        sys::Result::ERROR_RUNTIME_FAILURE
    } else {
        outcome.err().unwrap_or(sys::Result::SUCCESS)
    }
}

impl Runtime {
    fn take_turn(&mut self, waiting: Waiting) {
        let turn = Turn { waiting, records: std::mem::take(&mut self.records) };
        // If the test is gone, `receive` finds out.
        let _ = self
            .test
            .get_mut()
            .write_all((serde_json::to_string(&turn).unwrap() + "\n").as_bytes());
        self.world = receive(&mut self.test);
        self.instance.is_lost |= self.world.health == Health::InstanceLost;
        self.session.is_lost |= self.world.health == Health::SessionLost;
    }

    fn forbid<T>(&mut self, code: sys::Result, why: &str) -> Outcome<T> {
        self.records.push(Record::Violation(format!("{}: {why} ({code:?})", self.call)));
        Err(code)
    }

    fn require(&mut self, holds: bool, code: sys::Result, otherwise: &str) -> Outcome {
        if holds { Ok(()) } else { self.forbid(code, otherwise) }
    }

    fn valid(&mut self, holds: bool, otherwise: &str) -> Outcome {
        self.require(holds, sys::Result::ERROR_VALIDATION_FAILURE, otherwise)
    }

    fn typed(&mut self, given: sys::StructureType, expected: sys::StructureType) -> Outcome {
        self.valid(given == expected, "a structure has the wrong type")
    }

    fn known(&mut self, is_known: bool) -> Outcome {
        self.require(is_known, sys::Result::ERROR_HANDLE_INVALID, "unknown handle")
    }

    fn new_handle<H: Handle>(&mut self) -> H {
        self.last_handle += 1;
        H::from_raw(self.last_handle)
    }
}
