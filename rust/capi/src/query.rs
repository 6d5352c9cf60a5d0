//! What a game asks of a world.
