//! The folder of an Outflank training run.
