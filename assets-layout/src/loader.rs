//! Reads files into checked types, naming the file in every error and warning.

use crate::format::picture::{self, Black};
use crate::format::{archive, prm};
use crate::{Error, Fault, Image, Model, ModelSet, Object, Primitive, Source};

/// A source, and the warnings of one load from it.
pub(crate) struct Loader<'a> {
    pub source: &'a Source,
    pub warnings: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, warnings: Vec::new() }
    }

    /// The error for a fault in the file at `path`.
    pub fn damaged(&self, path: &str, fault: Fault) -> Error {
        Error::Damaged { path: self.source.describe(path), fault }
    }

    /// Logs a warning and keeps it for the caller.
    pub fn warn(&mut self, warning: String) {
        log::warn!("{warning}");
        self.warnings.push(warning);
    }

    /// Loads something that the game can be played without; if that fails it is left empty, with a warning.
    pub fn optional<T: Default>(&mut self, load: impl FnOnce(&mut Self) -> Result<T, Error>) -> T {
        load(self).unwrap_or_else(|error| {
            self.warn(error.to_string());
            T::default()
        })
    }

    pub fn picture(&self, path: &str, black: Black) -> Result<Image, Error> {
        picture::read(&self.source.read(path)?, black).map_err(|fault| self.damaged(path, fault))
    }

    /// An archive in which the `needed` images are intact. Other damaged ones are empty.
    pub fn images(
        &self,
        path: &str,
        needed: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<Image>, Error> {
        let entries =
            archive::read(&self.source.read(path)?).map_err(|fault| self.damaged(path, fault))?;
        for index in needed {
            let cause = match entries.get(index) {
                Some(Ok(_)) => continue,
                Some(Err(fault)) => format!("image {index}: {fault}"),
                None => format!("image {index} is needed, but it has only {}", entries.len()),
            };
            return Err(self.damaged(path, Fault(cause)));
        }
        Ok(entries.into_iter().map(Result::unwrap_or_default).collect())
    }

    /// The first images of an archive.
    pub fn first_images<const N: usize>(&self, path: &str) -> Result<[Image; N], Error> {
        let mut images = self.images(path, 0..N)?;
        Ok(std::array::from_fn(|index| std::mem::take(&mut images[index])))
    }

    /// The first `count` objects of a file, or all of them.
    pub fn objects(&mut self, path: &str, count: Option<usize>) -> Result<Vec<Object>, Error> {
        let objects = prm::read(&self.source.read(path)?, count.unwrap_or(usize::MAX));
        let objects = objects.map_err(|fault| self.damaged(path, fault))?;
        if let Some(count) = count.filter(|&count| objects.len() < count) {
            return Err(self.damaged(
                path,
                Fault(format!("it has {} of the {count} objects needed", objects.len())),
            ));
        }
        let primitives = objects.iter().flat_map(|object| &object.primitives);
        let dropped = primitives
            .filter(|p| matches!(p, Primitive::Undrawn { kind: ..=prm::LAST_DRAWN_KIND }))
            .count();
        if dropped > 0 {
            let path = self.source.describe(path);
            self.warn(format!(
                "{path} uses vertices that it lacks, so {dropped} of its primitives are left out"
            ));
        }
        Ok(objects)
    }

    /// Joins objects to the archive that holds their images.
    pub fn with_images(&self, objects: Vec<Object>, archive: &str) -> Result<ModelSet, Error> {
        let needed =
            || objects.iter().flat_map(|object| &object.primitives).filter_map(Primitive::image);
        let images = match needed().next() {
            Some(_) => self.images(archive, needed().map(usize::from))?,
            None => Vec::new(),
        };
        Ok(ModelSet { objects, images: images.into() })
    }

    /// Objects of `stem.prm` with the images of `stem.cmp`.
    pub fn model_set(&mut self, stem: &str, count: Option<usize>) -> Result<ModelSet, Error> {
        let objects = self.objects(&format!("{stem}.prm"), count)?;
        self.with_images(objects, &format!("{stem}.cmp"))
    }

    /// The first models of `stem.prm`.
    pub fn models<const N: usize>(&mut self, stem: &str) -> Result<[Model; N], Error> {
        Ok(split(self.model_set(stem, Some(N))?))
    }
}

/// Separates a set of `N` objects.
pub(crate) fn split<const N: usize>(mut set: ModelSet) -> [Model; N] {
    std::array::from_fn(|index| Model {
        object: std::mem::take(&mut set.objects[index]),
        images: set.images.clone(),
    })
}
