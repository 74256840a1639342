//! `outflank.Model`.

use std::{path::PathBuf, sync::Arc, time::Instant};

use outflank_app::{
    export::{Format, export},
    model,
};
use outflank_infer::Network;
use outflank_rules::Board;
use pyo3::prelude::*;

use crate::{
    arguments,
    arrays::{Array, Floats, MOVES, from_floats},
    worker::{SIGNAL_INTERVAL, run_quietly},
};

/// The boards between two looks at the clock.
const CHUNK: usize = 16;

/// A trained network.
#[pyclass(frozen, module = "outflank")]
pub struct Model {
    /// The MODEL that it was loaded as.
    #[pyo3(get)]
    pub name: String,
    pub network: Arc<Network>,
    /// The file that it came from, if it came from one.
    source: Option<PathBuf>,
}

#[pymethods]
impl Model {
    /// Loads a MODEL: "builtin", a run (its best checkpoint), "RUN@latest", "RUN@<number>" or a file.
    #[staticmethod]
    fn load(py: Python, model: &Bound<PyAny>) -> PyResult<Self> {
        let name = model::full_name(&arguments::text(model)?).to_owned();
        run_quietly(py, |caller| {
            let network = model::load(&name, &mut |warning| caller.warn(&warning))?.into();
            Ok(Self { network, source: std::path::absolute(&name).ok(), name })
        })
    }

    /// Its kind and size.
    #[getter]
    fn architecture(&self) -> String {
        self.network.architecture().to_string()
    }

    /// The self-play games that it has learnt from.
    #[getter]
    fn games(&self) -> u64 {
        self.network.provenance.games
    }

    /// The policy (N, 65), the chances of a win, a draw and a loss (N, 3) and the margin (N,) of
    /// boards (N, 2, 8, 8), as in the ONNX export. A list of `Board` will do too.
    fn predict<'py>(
        &self,
        py: Python<'py>,
        boards: &Bound<'py, PyAny>,
    ) -> PyResult<(Array<'py>, Array<'py>, Array<'py>)> {
        let boards = Floats::new(boards)?.to_boards()?;
        let (mut chunks, mut outputs) = (boards.chunks(CHUNK), Outputs::for_boards(boards.len()));
        while chunks.len() > 0 {
            py.detach(|| {
                let started = Instant::now();
                while started.elapsed() < SIGNAL_INTERVAL
                    && let Some(chunk) = chunks.next()
                {
                    chunk.iter().for_each(|&board| outputs.add(&self.network, board));
                }
            });
            py.check_signals()?;
        }
        let Outputs { policy, wdl, margin } = &outputs;
        Ok((
            from_floats(py, policy, &[MOVES])?,
            from_floats(py, wdl, &[3])?,
            from_floats(py, margin, &[])?,
        ))
    }

    /// Writes it as a .safetensors or an .onnx file, as `outflank export` does.
    #[pyo3(signature = (path, *, compact=false))]
    fn export(&self, py: Python, path: PathBuf, compact: bool) -> PyResult<()> {
        let (network, source) = (self.network.clone(), self.source.clone());
        run_quietly(py, move |_| {
            export(&network, &path, Format::of(&path, compact)?, source.as_deref())
        })
    }

    fn __repr__(&self) -> String {
        format!("<Model {}: {}, {} games>", self.name, self.architecture(), self.games())
    }
}

struct Outputs {
    policy: Vec<f32>,
    wdl: Vec<f32>,
    margin: Vec<f32>,
}

impl Outputs {
    fn for_boards(boards: usize) -> Self {
        let [policy, wdl, margin] = [MOVES, 3, 1].map(|row| Vec::with_capacity(boards * row));
        Self { policy, wdl, margin }
    }

    fn add(&mut self, network: &Network, board: Board) {
        let prediction = network.predict(board);
        self.policy.extend(prediction.policy);
        self.policy.push(board.must_pass().into());
        self.wdl.extend(prediction.wdl);
        self.margin.push(prediction.margin);
    }
}
