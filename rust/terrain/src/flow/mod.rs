//! Where water goes: depressions, receivers and drainage area.
