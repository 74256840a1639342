//! Making sure that a program and everything it starts come to an end.

use std::{
    io,
    process::{Child, Command},
};

/// A process group that is killed when this value is dropped, or this process ends.
///
/// The group's leader is a shell that waits for the end of a pipe and then kills its own group.
/// The system closes that pipe however this process ends, so the group is cleared up even after
/// SIGKILL, which no handler or destructor would see. A process that leaves the group, as a
/// daemon does, is out of reach. Without Unix's groups, this does nothing.
pub(super) struct Group {
    leader: Option<Child>,
}

impl Group {
    /// Starts a group, and sets `command` to run in it.
    #[cfg(unix)]
    pub(super) fn around(command: &mut Command) -> io::Result<Self> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        // The trap outlasts a wrapper that signals its whole group on the way out.
        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(leader.id().cast_signed());
        Ok(Self { leader: Some(leader) })
    }

    #[cfg(not(unix))]
    pub(super) fn around(_: &mut Command) -> io::Result<Self> {
        Ok(Self { leader: None })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if let Some(leader) = &mut self.leader {
            // Waiting closes the leader's input first. It fails only if the leader is gone.
            let _ = leader.wait();
        }
    }
}
