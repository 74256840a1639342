//! Outflank's self-play training loop.
