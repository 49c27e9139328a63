//! The macros that turn a table into types.

/// Declares `Settings`, with a field for each setting, and the enums `Key` and `Group`.
///
/// A field's name is its key in the file, and its one line of documentation is its help.
/// `tests/engine.rs` has a small table.
#[macro_export]
macro_rules! settings {
    (format: $format:expr;
    $($group:ident $title:literal in $file:ident {
        $(#[doc = $help:literal] $key:ident $field:ident: $type:ty = $default:expr, $label:literal, $kind:expr;)*
    })*) => {
        /// The value of every setting.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $($(#[doc = $help] pub $field: $type,)*)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($field: $default,)*)* }
            }
        }

        impl $crate::SettingsTable for Settings {
            type Key = Key;

            const KEYS: &'static [Key] = Key::ALL;
            const FORMAT: $crate::Format<Key> = $format;

            fn declaration(key: Key) -> $crate::Declaration {
                match key {
                    $($(Key::$key => $crate::Declaration {
                        name: stringify!($field),
                        label: $label,
                        help: $help.trim_ascii_start(),
                        section: $title,
                        stored_in: $crate::StoredIn::$file,
                        kind: $kind,
                    },)*)*
                }
            }

            fn get(&self, key: Key) -> f32 {
                match key { $($(Key::$key => $crate::Field::to_number(self.$field),)*)* }
            }

            fn set(&mut self, key: Key, value: f32) {
                match key { $($(Key::$key => self.$field = $crate::Field::from_number(value),)*)* }
            }
        }

        /// Names one setting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($($key,)*)*
        }

        const _: () = assert!(
            Key::ALL.len() <= $crate::KeySet::<Settings>::CAPACITY,
            "a KeySet cannot hold this many settings"
        );

        impl From<Key> for usize {
            fn from(key: Key) -> usize {
                key as usize
            }
        }

        impl Key {
            /// Every key, in the order declared.
            pub const ALL: &[Key] = &[$($(Key::$key,)*)*];

            /// The key in its file.
            pub fn name(self) -> &'static str {
                <Settings as $crate::SettingsTable>::declaration(self).name
            }

            /// The name in a menu.
            pub fn label(self) -> &'static str {
                <Settings as $crate::SettingsTable>::declaration(self).label
            }

            /// What it does, in a sentence or two.
            pub fn help(self) -> &'static str {
                <Settings as $crate::SettingsTable>::declaration(self).help
            }

            pub fn kind(self) -> $crate::Kind {
                <Settings as $crate::SettingsTable>::declaration(self).kind
            }

            pub fn stored_in(self) -> $crate::StoredIn {
                <Settings as $crate::SettingsTable>::declaration(self).stored_in
            }

            pub fn group(self) -> Group {
                match self { $($(Key::$key => Group::$group,)*)* }
            }
        }

        /// A section of a file and of the manual, and a page of the menus.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Group {
            $($group,)*
        }

        impl Group {
            pub fn title(self) -> &'static str {
                match self { $(Group::$group => $title,)* }
            }

            /// The group's keys, in order.
            pub fn keys(self) -> impl Iterator<Item = Key> + Clone {
                Key::ALL.iter().copied().filter(move |key| key.group() == self)
            }
        }
    };
}

/// Declares enums that a setting can have as its type. Each variant has its word in the file, in lower case.
#[macro_export]
macro_rules! choices {
    ($(#[doc = $help:literal] $type:ident { $($variant:ident $name:literal),* })*) => {$(
        #[doc = $help]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($variant,)*
        }

        impl $type {
            /// The kind of a setting of this type.
            pub const KIND: $crate::Kind = $crate::Kind::Choice(&[$($name),*]);

            /// The word in the file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl $crate::Field for $type {
            fn to_number(self) -> f32 {
                f32::from(self as u8)
            }

            fn from_number(index: f32) -> Self {
                let all = [$(Self::$variant),*];
                all[(index as usize).min(all.len() - 1)]
            }
        }
    )*};
}
