//! What a job tells its caller as it goes.

/// What a job tells its caller as it goes.
pub enum Progress<'a> {
    /// Something was left out, or may mislead.
    Warning(String),
    /// Something that a person who waits would like to know.
    Note(String),
    /// A part of the job begins, which has at most this many steps of a unit such as `games`.
    Stage(u64, &'static str),
    /// One more step is done. The function says how things stand, and need not be called.
    Step(&'a dyn Fn() -> String),
}

/// Takes a job's [`Progress`]. Give `&mut |_| {}` to ignore it.
pub type OnProgress<'a> = &'a mut dyn FnMut(Progress);
