//! Questions about a finished height field.
