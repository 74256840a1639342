//! What this machine has.

use std::{path::Path, sync::LazyLock};

use outflank_net::Device;
use outflank_rules::kernel::Simd;
use outflank_store::Start;
use sysinfo::{CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::{Config, Error};

/// The processor's name, or its architecture where the system does not say.
pub fn cpu_name() -> String {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let mut system = System::new();
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        let brand = system.cpus().first().map(|cpu| cpu.brand().trim());
        brand.filter(|brand| !brand.is_empty()).unwrap_or(std::env::consts::ARCH).to_owned()
    });
    NAME.clone()
}

/// A start that says only what type of machine this is.
pub fn this_machine(device: &Device) -> Start {
    Start {
        program_version: env!("CARGO_PKG_VERSION").to_owned(),
        cpu: cpu_name(),
        simd: Simd::active().to_string(),
        gpu: (!device.is_cpu()).then(|| device.to_string()),
        ..Start::default()
    }
}

/// The threads that a config asks for.
pub(crate) fn thread_pool(config: &Config) -> Result<rayon::ThreadPool, Error> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(config.thread_count());
    builder.build().map_err(|error| Error::Threads(error.to_string()))
}

/// The bytes of memory that this process may have, where the system says: on Linux, the least that
/// its control group or any above it allows. What other programs use now is not taken off, since
/// they come and go in the hours that a run takes.
pub fn machine_memory() -> Option<u64> {
    let (mut system, pid) = (System::new(), sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let (process, nothing) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
    system.refresh_processes_specifics(process, false, nothing.without_tasks());
    // A container may see its own group as the root, and not under the path that it is told.
    let groups = [system.process(pid).and_then(|own| own.cgroup_limits()), system.cgroup_limits()];
    groups.into_iter().flatten().map(|limits| limits.total_memory).chain([machine]).min()
}

/// The free bytes on the disk where `folder` is, or would be made.
pub(crate) fn free_disk(folder: &Path) -> Option<u64> {
    let folder = std::path::absolute(folder).ok()?;
    folder.ancestors().find_map(|folder| fs4::available_space(folder).ok())
}
