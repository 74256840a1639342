//! Loading a trained network.

use std::{ffi::c_char, fs::File, io::Read, mem::MaybeUninit, slice};

use outflank_infer::{MAX_FILE_BYTES, Network};

use crate::{
    OutflankStatus,
    OutflankStatus::BadModel,
    Result,
    arguments::{create, read_text, required},
};

/// A trained network. It never changes, so threads can share it.
pub struct OutflankModel(pub(crate) Network);

/// Loads the bytes of a `.safetensors` file from `outflank export`. They are not needed afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_model_load(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<Option<Box<OutflankModel>>>>,
) -> OutflankStatus {
    create(out, || {
        let bytes = required((!bytes.is_null()).then_some(bytes), "bytes")?;
        // SAFETY: The header's rule for pointers.
        let model = load(unsafe { slice::from_raw_parts(bytes, length) });
        model.map_err(|error| error.at("cannot load the model"))
    })
}

/// Loads such a file from a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn outflank_model_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Option<Box<OutflankModel>>>>,
) -> OutflankStatus {
    create(out, || {
        // SAFETY: The header's rule for text.
        let path = required(unsafe { read_text(path, "path") }?, "path")?;
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        let model = read.map_err(|error| BadModel.because(error)).and_then(|_| load(&bytes));
        model.map_err(|error| error.at(&format!("cannot load {path}")))
    })
}

fn load(bytes: &[u8]) -> Result<OutflankModel> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(BadModel.because(format!("no model has over {MAX_FILE_BYTES} bytes")));
    }
    Network::from_safetensors(bytes).map(OutflankModel).map_err(|error| BadModel.because(error))
}

/// Unpacks the built-in model. A library without it gives OUTFLANK_STATUS_BAD_MODEL.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_model_builtin(
    out: Option<&mut MaybeUninit<Option<Box<OutflankModel>>>>,
) -> OutflankStatus {
    #[cfg(feature = "builtin")]
    return create(out, || Ok(OutflankModel(Network::builtin())));
    #[cfg(not(feature = "builtin"))]
    create(out, || Err(BadModel.because("this library was built without the built-in model")))
}

/// Frees a model.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_model_free(model: Option<Box<OutflankModel>>) {
    drop(model);
}
