//! A library of its own, which is loaded into the program under test with `LD_PRELOAD`, so that the
//! program needs no test hooks.
//!
//! `FAULT="CALL TEXT N KIND NUMBER"` strikes the Nth CALL (write, sync, rename or any) on a file whose
//! path holds TEXT, and every later one. KIND is `signal` or `errno`. A write that fails or is
//! killed stores half of its bytes first.
//!
//! With `ROOM_AFTER` set, the fault ends once a file whose path holds that text has been deleted.
//!
//! With `LOCKS=none`, flock is not implemented. With `LOCKS=local` it always succeeds, as on a
//! machine whose locks no other sees.
//!
//! With `CGROUPS` set to a folder, its file `own` stands for the process's list of control groups,
//! and the rest of it for /sys/fs/cgroup.
//!
//! With `HEAR_HANG_UP` set, SIGHUP is not ignored, even if the tests were started under `nohup`.
//!
//! With `REPORT_MEMORY` set, the process prints its /proc status as it exits.

use std::{
    env,
    ffi::{CStr, CString, c_char, c_void},
    fs,
    sync::{
        LazyLock,
        atomic::{AtomicBool, AtomicU32, Ordering},
    },
};

const SIGHUP: i32 = 1;
const SIGKILL: i32 = 9;
const SIG_DFL: usize = 0;
const ENOSYS: i32 = 38;
const RTLD_NEXT: isize = -1;

unsafe extern "C" {
    fn dlsym(library: isize, name: *const c_char) -> *const c_void;
    fn signal(signal: i32, handler: usize) -> usize;
    safe fn raise(signal: i32) -> i32;
    safe fn __errno_location() -> *mut i32;
}

/// Defines functions of the C library anew. In their bodies, `$real` is the library's own.
macro_rules! replace {
    ($($real:ident = fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            let name = concat!(stringify!($name), "\0").as_ptr().cast();
            // SAFETY: the signature is the C library's, and so is the caller's contract.
            unsafe {
                let $real: unsafe extern "C" fn($($type),*) -> $result =
                    std::mem::transmute(dlsym(RTLD_NEXT, name));
                $body
            }
        }
    )*};
}

struct Fault {
    call: String,
    text: String,
    nth: u32,
    is_signal: bool,
    number: i32,
    seen: AtomicU32,
}

static ENDED: AtomicBool = AtomicBool::new(false);

static FAULT: LazyLock<Option<Fault>> = LazyLock::new(|| {
    let fault = env::var("FAULT").ok()?;
    let words: Vec<&str> = fault.split_whitespace().collect();
    Some(Fault {
        call: words[0].into(),
        text: words[1].into(),
        nth: words[2].parse().unwrap(),
        is_signal: words[3] == "signal",
        number: words[4].parse().unwrap(),
        seen: AtomicU32::new(0),
    })
});

impl Fault {
    fn due(call: &str, path: impl FnOnce() -> Option<String>) -> Option<&'static Self> {
        FAULT.as_ref().filter(|fault| {
            !ENDED.load(Ordering::Relaxed)
                && [call, "any"].contains(&&*fault.call)
                && path().is_some_and(|path| path.contains(&fault.text))
                && fault.seen.fetch_add(1, Ordering::Relaxed) + 1 >= fault.nth
        })
    }

    fn due_on(call: &str, file: i32) -> Option<&'static Self> {
        let path = || fs::read_link(format!("/proc/self/fd/{file}")).ok();
        Self::due(call, || Some(path()?.display().to_string()))
    }

    /// Returns whether the call is to fail.
    fn strike(&self) -> bool {
        if self.is_signal { raise(self.number) != 0 } else { fail(self.number) < 0 }
    }
}

fn fail(errno: i32) -> i32 {
    // SAFETY: it points at this thread's own errno.
    unsafe { *__errno_location() = errno };
    -1
}

replace! {
    real = fn write(file: i32, bytes: *const u8, length: usize) -> isize {
        if let Some(fault) = Fault::due_on("write", file) {
            if !fault.is_signal || fault.number == SIGKILL {
                real(file, bytes, length / 2);
            }
            if fault.strike() {
                return -1;
            }
        }
        real(file, bytes, length)
    }

    real = fn fsync(file: i32) -> i32 {
        if Fault::due_on("sync", file).is_some_and(Fault::strike) { -1 } else { real(file) }
    }

    real = fn fdatasync(file: i32) -> i32 {
        if Fault::due_on("sync", file).is_some_and(Fault::strike) { -1 } else { real(file) }
    }

    real = fn rename(from: *const c_char, to: *const c_char) -> i32 {
        let path = || Some(CStr::from_ptr(from).to_string_lossy().into_owned());
        if Fault::due("rename", path).is_some_and(Fault::strike) { -1 } else { real(from, to) }
    }

    real = fn unlink(path: *const c_char) -> i32 {
        let text = CStr::from_ptr(path).to_string_lossy();
        ENDED.fetch_or(env::var("ROOM_AFTER").is_ok_and(|part| text.contains(&part)), Ordering::Relaxed);
        real(path)
    }

    real = fn flock(file: i32, operation: i32) -> i32 {
        match env::var("LOCKS").as_deref() {
            Ok("none") => fail(ENOSYS),
            Ok("local") => 0,
            _ => real(file, operation),
        }
    }

    real = fn open64(path: *const c_char, flags: i32, mode: u32) -> i32 {
        let text = CStr::from_ptr(path).to_string_lossy();
        match env::var("CGROUPS") {
            Ok(groups) if text.contains("/cgroup") => {
                let rest = text.strip_prefix("/sys/fs/cgroup").unwrap_or("/own");
                real(CString::new(groups + rest).unwrap().as_ptr(), flags, mode)
            }
            _ => real(path, flags, mode),
        }
    }
}

#[used]
#[unsafe(link_section = ".init_array")]
static AT_START: extern "C" fn() = hear_hang_up;

extern "C" fn hear_hang_up() {
    if env::var_os("HEAR_HANG_UP").is_some() {
        // SAFETY: the default action runs no code of ours.
        unsafe { signal(SIGHUP, SIG_DFL) };
    }
}

#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = report_memory;

extern "C" fn report_memory() {
    if env::var_os("REPORT_MEMORY").is_some() {
        eprint!("{}", fs::read_to_string("/proc/self/status").unwrap());
    }
}
