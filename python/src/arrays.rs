//! numpy's arrays, through the buffer protocol. The `numpy` crate would change features of burn's
//! dependencies, and so cost a second build of it.

use std::{array, sync::LazyLock};

use outflank_records::npz::ARRAYS;
use outflank_rules::{Bitboard, Board};
use pyo3::{
    buffer::PyBuffer,
    exceptions::{PyException, PyTypeError, PyValueError},
    prelude::*,
    types::{IntoPyDict, PyByteArray, PyDict, PySlice, PyTuple},
};

/// The 64 squares, and then the pass.
pub const MOVES: usize = 65;
/// The shape of a board.
pub const PLANES: [usize; 3] = [2, 8, 8];

/// The cells of each rank of a plane, by its bits.
static RANKS: LazyLock<[[f32; 8]; 256]> =
    LazyLock::new(|| array::from_fn(|bits| array::from_fn(|file| (bits >> file & 1) as f32)));

pub type Array<'py> = Bound<'py, PyAny>;

/// A new array of numpy's type `dtype`, with as many rows as the bytes fill.
fn from_bytes<'py>(
    py: Python<'py>,
    bytes: &[u8],
    dtype: &str,
    row_shape: &[usize],
) -> PyResult<Array<'py>> {
    let shape: Vec<_> = [-1].into_iter().chain(row_shape.iter().map(|&n| n as isize)).collect();
    let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, bytes), dtype));
    flat?.call_method1("reshape", (shape,))
}

pub fn from_floats<'py>(py: Python<'py>, floats: &[f32], row: &[usize]) -> PyResult<Array<'py>> {
    from_bytes(py, bytemuck::cast_slice(floats), "float32", row)
}

/// Training data as a dict, from the bytes of each of [`ARRAYS`].
pub fn by_name(py: Python, columns: impl IntoIterator<Item = Vec<u8>>) -> PyResult<Bound<PyDict>> {
    let arrays = PyDict::new(py);
    for (array, bytes) in ARRAYS.iter().zip(columns) {
        arrays.set_item(array.name, from_bytes(py, &bytes, array.element, array.row_shape)?)?;
    }
    Ok(arrays)
}

/// Boards in the layout of the ONNX export.
pub fn from_boards<'py>(py: Python<'py>, boards: &[Board]) -> PyResult<Array<'py>> {
    let planes = boards.iter().flat_map(|board| [board.mover(), board.opponent()]);
    let ranks = planes.flat_map(|discs| discs.0.to_le_bytes());
    let cells = Vec::from_iter(ranks.map(|rank| RANKS[usize::from(rank)]));
    from_floats(py, cells.as_flattened(), &PLANES)
}

/// The numbers of anything that numpy can make an array of.
pub struct Floats<'py>(Array<'py>);

impl<'py> Floats<'py> {
    pub fn new(like: &Bound<'py, PyAny>) -> PyResult<Self> {
        let numpy = like.py().import("numpy")?;
        numpy.call_method1("asarray", (like, "float32", "C")).map(Self)
    }

    /// The same for a network's output called `name`. It may be a PyTorch tensor of any precision,
    /// with or without a gradient, but holds nothing that only a cast would make a real number.
    pub fn of_output(name: &str, output: &Bound<'py, PyAny>) -> PyResult<Self> {
        let py = output.py();
        let convert = || {
            let mut output = output.clone();
            if output.hasattr("is_floating_point")? && output.hasattr("detach")? {
                output = output.call_method0("detach")?.call_method0("cpu")?;
                // numpy has no bfloat16.
                if output.call_method0("is_floating_point")?.is_truthy()? {
                    output = output.call_method0("float")?;
                }
            }
            let array = py.import("numpy")?.call_method1("asarray", (output,))?;
            let casting = [("casting", "same_kind")].into_py_dict(py)?;
            array.call_method("astype", ("float32", "C"), Some(&casting))
        };
        convert().map(Self).map_err(|error| match error.is_instance_of::<PyException>(py) {
            true => {
                let why = error.value(py);
                PyTypeError::new_err(format!("{name} must be an array of real numbers: {why}"))
            }
            false => error,
        })
    }

    pub fn shape(&self) -> PyResult<Vec<usize>> {
        self.0.getattr("shape")?.extract()
    }

    /// The exception for an array called `name` that does not have the shape `wanted`.
    pub fn misshapen<T>(&self, name: &str, wanted: &str) -> PyResult<T> {
        let shape = PyTuple::new(self.0.py(), self.shape()?)?;
        Err(PyValueError::new_err(format!("{name} must have the shape {wanted}, not {shape}")))
    }

    pub fn to_vec(&self) -> PyResult<Vec<f32>> {
        // An array of no dimensions has no buffer that PyO3 can read.
        PyBuffer::get(&self.0.call_method0("ravel")?)?.to_vec(self.0.py())
    }

    /// The boards of an array in the layout of the ONNX export.
    pub fn to_boards(&self) -> PyResult<Vec<Board>> {
        /// So many boards are copied at a time, which stay in the CPU's cache.
        const CHUNK: usize = 512;
        let count = match self.shape()?[..] {
            [0] => 0,
            [count, ref row @ ..] if row == PLANES => count,
            _ => return self.misshapen("boards", "(N, 2, 8, 8)"),
        };
        let mut boards = Vec::with_capacity(count);
        for start in (0..count as isize).step_by(CHUNK) {
            let rows = PySlice::new(self.0.py(), start, start + CHUNK as isize, 1);
            for cells in Self(self.0.get_item(rows)?).to_vec()?.chunks(PLANES.iter().product()) {
                let refuse = |why| PyValueError::new_err(format!("board {} {why}", boards.len()));
                boards.push(board(cells).map_err(refuse)?);
            }
        }
        Ok(boards)
    }
}

/// The board that has these cells, or what is wrong with them.
pub fn board(cells: &[f32]) -> Result<Board, &'static str> {
    let planes = cells.as_chunks().0;
    if !cells.iter().fold(true, |all, &cell| all & ((cell == 0.0) | (cell == 1.0))) {
        return Err("has a number that is neither 0 nor 1");
    }
    let discs = |plane: &[f32; 64]| {
        Bitboard((0..64).fold(0, |bits, at| bits | u64::from(plane[at] == 1.0) << at))
    };
    Board::new(discs(&planes[0]), discs(&planes[1])).ok_or("has two discs on one square")
}
