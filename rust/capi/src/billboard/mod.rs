//! Screen orientation and horizon maths for icons.
