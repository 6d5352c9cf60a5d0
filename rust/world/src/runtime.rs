//! What a game asks of a finished world.
