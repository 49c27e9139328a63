//! Decodes the intro film.
