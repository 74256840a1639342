use std::{fmt, str::FromStr, sync::Arc};

use burn::tensor as backend;
use outflank_infer::{Architecture, Network};
use outflank_mcts::Evaluator;

use crate::resnet::DeviceEvaluator;

/// Where a ResNet plays and learns: `cpu`, `cuda`, `cuda:N`, `wgpu` or `wgpu:N`.
///
/// Parsing a name opens the device. The default is the CPU.
#[derive(Clone, Debug, Default)]
pub struct Device {
    /// None stands for the CPU with our own kernels.
    burn: Option<(backend::Device, String)>,
}

/// Why a device cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeviceError {
    /// The name is none that is known.
    #[error("the devices are cpu, cuda and wgpu, and cuda:N and wgpu:N for one of several")]
    Unknown,
    /// The program was built without this cargo feature.
    #[error(
        "this program was built without {0}: build it again with `--features {0}`, as in \
        `cargo install --locked --path crates/cli --features {0}`"
    )]
    NotBuiltIn(&'static str),
    /// The machine has no device of this kind.
    #[error("no {kind} device was found: it needs {needs}")]
    NotPresent {
        /// `cuda` or `wgpu`.
        kind: &'static str,
        /// What to install.
        needs: &'static str,
    },
    /// The machine has fewer devices of this kind.
    #[error("the last such device here is {kind}:{last}")]
    NoSuchNumber {
        /// `cuda` or `wgpu`.
        kind: &'static str,
        /// The highest number, from 0.
        last: usize,
    },
    /// The machine has NVIDIA's driver, but nothing to compile the kernels with.
    #[error("the CUDA toolkit was not found: install it, or set CUDA_PATH to its folder")]
    NoToolkit,
}

impl FromStr for Device {
    type Err = DeviceError;

    fn from_str(name: &str) -> Result<Self, DeviceError> {
        let name = name.to_ascii_lowercase();
        let (kind, number) = match name.split_once(':') {
            Some((kind, number)) => (kind, Some(number.parse().or(Err(DeviceError::Unknown))?)),
            None => (name.as_str(), None),
        };
        let burn = match (kind, number) {
            ("cpu", None) => return Ok(Self::default()),
            ("cuda", _) => cuda(number)?,
            ("wgpu", _) => wgpu(number)?,
            _ => return Err(DeviceError::Unknown),
        };
        #[cfg(any(feature = "cuda", feature = "wgpu"))]
        let name = burn.identity().map_or(name.clone(), |part| format!("{name} ({})", part.name));
        Ok(Self { burn: Some((burn, name)) })
    }
}

#[cfg(feature = "cuda")]
fn cuda(number: Option<usize>) -> Result<backend::Device, DeviceError> {
    let needs = "an NVIDIA GPU and its driver, which `nvidia-smi` would list";
    let found = find(backend::DeviceType::Cuda, "cuda", needs, number.unwrap_or(0))?;
    // Without it, burn would panic at the first kernel.
    cubecl::cuda::install::cuda_path().map(|_| found).ok_or(DeviceError::NoToolkit)
}

#[cfg(not(feature = "cuda"))]
fn cuda(_: Option<usize>) -> Result<backend::Device, DeviceError> {
    Err(DeviceError::NotBuiltIn("cuda"))
}

#[cfg(feature = "wgpu")]
fn wgpu(number: Option<usize>) -> Result<backend::Device, DeviceError> {
    let needs = "a GPU with a Vulkan, Metal or DirectX 12 driver, such as Debian's \
        mesa-vulkan-drivers";
    let found = find(backend::DeviceType::Wgpu, "wgpu", needs, number.unwrap_or(0))?;
    // The first that is listed may be the weaker of a laptop's two.
    Ok(if number.is_some() { found } else { backend::Device::wgpu(Default::default()) })
}

#[cfg(not(feature = "wgpu"))]
fn wgpu(_: Option<usize>) -> Result<backend::Device, DeviceError> {
    Err(DeviceError::NotBuiltIn("wgpu"))
}

#[cfg(any(feature = "cuda", feature = "wgpu"))]
fn find(
    filter: backend::DeviceType,
    kind: &'static str,
    needs: &'static str,
    number: usize,
) -> Result<backend::Device, DeviceError> {
    let devices = backend::Device::enumerate(filter).into_vec();
    let last = devices.len().checked_sub(1).ok_or(DeviceError::NotPresent { kind, needs })?;
    devices.into_iter().nth(number).ok_or(DeviceError::NoSuchNumber { kind, last })
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.burn.as_ref().map_or("cpu", |(_, name)| name))
    }
}

impl Device {
    /// The code of a GPU on burn's CPU back end: slow, and there to test that code anywhere.
    pub fn reference() -> Self {
        Self { burn: Some((backend::Device::flex(), "burn on the cpu".to_owned())) }
    }

    /// Whether it is the CPU, on which alone a run repeats exactly.
    pub fn is_cpu(&self) -> bool {
        self.burn.is_none()
    }

    /// Whether such a network runs on it. A pattern network runs only on the CPU.
    pub fn runs(&self, architecture: &Architecture) -> bool {
        self.is_cpu() || matches!(architecture, Architecture::ResNet(_))
    }

    /// The network on this device if it [runs](Self::runs) there, and else on the CPU.
    pub fn evaluator(&self, network: Arc<Network>) -> Arc<dyn Evaluator> {
        match (self.burn(), network.architecture()) {
            (Some(device), Architecture::ResNet(shape)) => {
                Arc::new(DeviceEvaluator::new(shape, &network.weights().dense, device))
            }
            _ => network,
        }
    }

    pub(crate) fn burn(&self) -> Option<&backend::Device> {
        self.burn.as_ref().map(|(device, _)| device)
    }
}
