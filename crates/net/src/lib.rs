//! Outflank's networks as burn modules, with their losses and optimisers.
