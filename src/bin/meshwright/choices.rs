//! The words that a flag can take.

use meshwright::polygon::offset::MwJoin;

/// An option's words, and the library's value for each.
macro_rules! choices {
    ($($name:ident => $library:path { $($word:ident => $value:ident),* })*) => {$(
        #[derive(Clone, Copy, clap::ValueEnum)]
        pub enum $name { $($word),* }

        impl From<$name> for $library {
            fn from(word: $name) -> Self {
                match word { $($name::$word => Self::$value),* }
            }
        }
    )*};
}

pub(crate) use choices;

choices! {
    Join => MwJoin { Miter => Miter, Bevel => Bevel, Round => Round }
}
