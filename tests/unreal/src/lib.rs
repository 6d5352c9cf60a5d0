//! Compiles the plugin against a stand-in for the engine.
