//! The model of another shape that a run distils.

use std::path::PathBuf;

use outflank_infer::Network;

use crate::{Distillation, Error, Fault, Run, RunWriter, layout::TEACHER, read_network};

impl Distillation {
    /// That of a teacher which plays this many games.
    pub fn new(teacher: &Network, games: u64) -> Self {
        Self { games, crc32: checksum(teacher) }
    }

    /// Whether this is its teacher, whichever release has written it.
    pub fn is_of(&self, teacher: &Network) -> bool {
        self.crc32 == checksum(teacher)
    }
}

fn checksum(network: &Network) -> u32 {
    let (weights, mut hasher) = (network.weights(), crc32fast::Hasher::new());
    hasher.update(bytemuck::cast_slice::<f32, u8>(&weights.table));
    hasher.update(bytemuck::cast_slice::<f32, u8>(&weights.dense));
    hasher.finalize()
}

impl Run {
    /// Its copy of the model that it distils.
    pub fn teacher(&self, distillation: &Distillation) -> Result<Network, Error> {
        let path = self.teacher_path();
        let teacher = Some(read_network(&path)?).filter(|network| distillation.is_of(network));
        teacher.ok_or_else(|| Fault::damaged("it is not the file that the run wrote").at(&path))
    }

    pub(crate) fn teacher_path(&self) -> PathBuf {
        self.folder.join(TEACHER)
    }
}

impl RunWriter {
    /// Stores the model that the run distils, unless an intact copy is there.
    pub fn keep_teacher(&mut self, teacher: &Network) -> Result<(), Error> {
        let Some(distillation) = self.origin().distillation() else { return Ok(()) };
        let Err(error) = self.teacher(&distillation) else { return Ok(()) };
        self.preserve(Some(error).filter(|_| self.has_started()))?;
        self.claim.replace(&self.teacher_path(), &[teacher.to_safetensors()])
    }
}
