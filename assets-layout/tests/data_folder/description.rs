//! `pack.toml` and the retail tables.

use crate::{open, tidy_files};
use assets_layout::{Class, GameData, Pack, Source};

#[test]
fn data_without_a_description_is_the_retail_game() {
    let data = open(&tidy_files());
    let pack = data.pack();
    assert_eq!(
        (&*pack.id, &*pack.pilots[3], pack.tune_title("TRACK04").unwrap()),
        (Pack::RETAIL_ID, "ANASTASIA CHEROVOSKI", "DOH T")
    );
    let korodera = pack.circuits[3].tuning(Class::RAPIER);
    assert_eq!((korodera.start_line, korodera.sky_offset, korodera.catch_up), (16, -2260.0, 500.0));
    assert_eq!(
        (korodera.launch_base, korodera.launch_growth, korodera.times.lap),
        (30.0, 11.0, 76.75)
    );
    let those = |holds: fn(&assets_layout::CircuitInfo) -> bool| {
        (0..23).filter(|&at| holds(&pack.circuits[at])).collect::<Vec<_>>()
    };
    assert_eq!(those(|circuit| circuit.installed), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(those(|circuit| circuit.needs.is_some()), [6, 15]);
    assert_eq!(those(|circuit| circuit.tracks.iter().any(|track| track.aurora)), [5]);
}

#[test]
fn a_description_reads_back_however_it_is_saved() {
    let mut pack = Pack::retail();
    pack.id = "mine".to_owned();
    pack.circuits[0].name = "MY HILL 2".to_owned();
    let text = pack.to_toml();
    for saved in [
        text.clone(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace("MY HILL 2", " My Hill 2 "),
    ] {
        assert_eq!(Pack::parse(&saved).unwrap(), pack);
    }
    assert_eq!(
        ["my-hill-2", "Altima VII", "Talon's Reach", "nowhere"].map(|name| pack.find_circuit(name)),
        [Some(0), Some(0), Some(7), None]
    );
}

#[test]
fn only_the_id_is_required() {
    let pack = Pack::parse("id = 'mine'").unwrap();
    assert_eq!(
        (pack.circuits, pack.teams, &*pack.name),
        (Pack::retail().circuits, Pack::retail().teams, "MINE")
    );
}

#[test]
fn a_bad_description_is_named_with_its_fault() {
    let retail = Pack::retail().to_toml();
    for (text, cause) in [
        ("id = 'a'\ncolour = 3".to_owned(), "line 2: unknown field `colour`"),
        ("id = '../up'".to_owned(), "the id \"../up\" must be"),
        ("id = 'a'\nversion = 3".to_owned(), "needs a newer release"),
        ("id = 'a'\ncircuits = []".to_owned(), "it lists 0 circuits"),
        (retail.replace("QIREX", "Q\u{cd}REX"), "letters A to Z"),
        (retail.replace("catch_up = 300.0", "catch_up = nan"), "tuning of ALTIMA VII"),
        (retail.replace("254.5", "999.0"), "fastest first"),
    ] {
        let error =
            GameData::open(Source::memory("it", [("wipeout/pack.toml", text.into_bytes())]))
                .unwrap_err()
                .to_string();
        assert!(error.starts_with("wipeout/pack.toml of it") && error.contains(cause), "{error}");
    }
}
