//! Worlds as bytes.
