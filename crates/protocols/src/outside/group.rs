//! Making sure that a program and everything it starts come to an end.

use std::{
    io,
    process::{Child, Command},
};

/// Processes that are killed when this value is dropped, or this process ends. They do not get the
/// terminal's Ctrl-C.
///
/// On Unix it is a process group, whose leader is a shell that waits for the end of a pipe and then
/// kills its own group. The system closes that pipe however this process ends, so the group is
/// cleared up even after SIGKILL, which no handler or destructor would see. A process that leaves
/// the group, as a daemon does, is out of reach. On Windows a job object does the same.
pub(super) struct Group {
    #[cfg(unix)]
    leader: Child,
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Group {
    /// Starts `command` in a new group.
    #[cfg(unix)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        // The trap outlasts a wrapper that signals its whole group on the way out.
        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let group = Self { leader };
        Ok((command.process_group(group.leader.id().cast_signed()).spawn()?, group))
    }

    #[cfg(windows)]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        // It fails if the program has ended already, which its first answer will show.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Self { _job: job }))
    }

    #[cfg(not(any(unix, windows)))]
    pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        Ok((command.spawn()?, Self {}))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the leader's input first. It fails only if the leader is gone.
        let _ = self.leader.wait();
    }
}
