//! Fast inference of trained Outflank networks, without burn.
