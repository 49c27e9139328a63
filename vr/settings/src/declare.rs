//! The macros that turn the table into types.

macro_rules! settings {
    ($($group:ident {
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

        impl Settings {
            pub(crate) fn get(&self, key: Key) -> f32 {
                match key { $($(Key::$key => self.$field.to_number(),)*)* }
            }

            pub(crate) fn set(&mut self, key: Key, value: f32) {
                match key { $($(Key::$key => self.$field = Field::from_number(value),)*)* }
            }
        }

        /// Names one setting.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Key {
            $($($key,)*)*
        }

        impl Key {
            /// Every key, in the order of a fresh file.
            pub const ALL: &[Key] = &[$($(Key::$key,)*)*];

            /// The name in `vr.toml`.
            pub fn name(self) -> &'static str {
                match self { $($(Key::$key => stringify!($field),)*)* }
            }

            /// The name on the in-game page.
            pub fn label(self) -> &'static str {
                match self { $($(Key::$key => $label,)*)* }
            }

            /// What it does, in at most 80 ASCII characters.
            pub fn help(self) -> &'static str {
                match self { $($(Key::$key => $help.trim_start(),)*)* }
            }

            /// The section that lists it.
            pub fn group(self) -> Group {
                match self { $($(Key::$key => Group::$group,)*)* }
            }

            pub(crate) fn kind(self) -> Kind {
                match self { $($(Key::$key => $kind,)*)* }
            }
        }

        /// A section of the file, the page and the manual.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Group {
            $($group,)*
        }

        impl Group {
            /// Every section, in order.
            pub const ALL: &[Group] = &[$(Group::$group,)*];
        }
    };
}

macro_rules! choices {
    ($(#[doc = $help:literal] $type:ident { $($variant:ident $name:literal),* })*) => {$(
        #[doc = $help]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $($variant,)*
        }

        impl $type {
            /// The name in `vr.toml`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        impl Choice for $type {
            const KIND: Kind = Kind::Choice(&[$($name),*]);
        }

        impl Field for $type {
            fn to_number(self) -> f32 {
                f32::from(self as u8)
            }

            fn from_number(index: f32) -> Self {
                [$(Self::$variant),*][index as usize]
            }
        }
    )*};
}

pub(crate) use {choices, settings};
