//! Python's arguments as the library takes them.

use std::{
    ffi::OsString,
    fmt::Display,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyDict, PyString},
};

/// A call's keywords. One that is `None` is left at its default.
pub struct Keywords<'a, 'py>(pub Option<&'a Bound<'py, PyDict>>);

impl<'py> Keywords<'_, 'py> {
    /// A keyword, as `read` takes it.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>,
    ) -> PyResult<Option<T>> {
        let value = self.0.map(|all| all.get_item(key)).transpose()?.flatten();
        value.filter(|value| !value.is_none()).as_ref().map(read).transpose()
    }

    /// A number or a name. It is read from its text, so that one out of range is a `ValueError`.
    pub fn parse<T: FromStr<Err: Display>>(&self, key: &str) -> PyResult<Option<T>> {
        self.read(key, |value| {
            let refuse = |why| PyValueError::new_err(format!("{key} cannot be {value:?}: {why}"));
            value.str()?.to_string().parse().map_err(refuse)
        })
    }
}

/// A string as it is, or a path in a form that cannot be taken for the name of anything built in.
pub fn path(name: &Bound<PyAny>) -> PyResult<PathBuf> {
    let path: PathBuf = name.extract()?;
    if path.as_os_str().as_encoded_bytes().contains(&0) {
        return Err(PyValueError::new_err(format!("{path:?} has a null character")));
    }
    let is_bare = !name.is_instance_of::<PyString>() && path.parent() == Some(Path::new(""));
    Ok(if is_bare { Path::new(".").join(path) } else { path })
}

/// [`path`] for each of several.
pub fn paths(names: &Bound<PyAny>) -> PyResult<Vec<PathBuf>> {
    names.try_iter()?.map(|name| path(&name?)).collect()
}

/// [`path`] for a MODEL or a PLAYER, which are Unicode.
pub fn text(name: &Bound<PyAny>) -> PyResult<String> {
    let not_unicode = |name| PyValueError::new_err(format!("{name:?} is not valid Unicode"));
    OsString::from(path(name)?).into_string().map_err(not_unicode)
}

/// A function, as other threads can hold it.
pub fn callable(function: &Bound<PyAny>) -> PyResult<Arc<Py<PyAny>>> {
    if !function.is_callable() {
        return Err(PyTypeError::new_err(format!("{function:?} is not callable")));
    }
    Ok(Arc::new(function.clone().unbind()))
}
