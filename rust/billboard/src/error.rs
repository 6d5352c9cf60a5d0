/// Why a whole call was refused. A fault in one contact is never an error: it is flagged in that contact's icon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(&'static str),
    #[error("{given} {what} were given for {contacts} contacts; there must be one for each")]
    Count { what: &'static str, given: usize, contacts: usize },
    #[error("there is not enough memory to track {0} contacts")]
    OutOfMemory(usize),
}

pub type Result<T> = std::result::Result<T, Error>;

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid(otherwise)) }
}

pub(crate) fn require_count(what: &'static str, given: usize, contacts: usize) -> Result<()> {
    if given == contacts { Ok(()) } else { Err(Error::Count { what, given, contacts }) }
}

pub(crate) fn is_positive(value: f64) -> bool {
    value > 0.0 && value.is_finite()
}
