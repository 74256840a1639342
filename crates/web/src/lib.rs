//! The live page and the report of training runs.
