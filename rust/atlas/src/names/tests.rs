use std::collections::BTreeSet;

use super::*;

const RUSSIAN: &str = "Москва, Тверь, Рязань, Калуга, Тула, Вологда, Кострома, Самара, Саратов, Казань, Пермь, Псков, Ростов, \
    Суздаль, Муром, Коломна, Ладога, Тамбов, Воронеж, Белгород, Смоленск, Владимир, Ярославль, Новгород";
const JAPANESE: &str = "山田、川崎、山口、川口、松山、高松、高山、金沢、米沢、松本、熊本、長崎、長野、中野、中津、大津、大山、田川、福山、福島、広島、島田、岡山、福岡";

fn made(settings: &NameSettings, list: usize, count: u64) -> (Vec<String>, Vec<String>) {
    let lists = lists(settings).unwrap();
    let mut screen = Screen::new(lists.iter().flat_map(|list| &list.words), &words(&settings.banned));
    let namer = Namer::new(&lists[list], &screen);
    let names = (0..count).map(|n| namer.name(&mut screen, Seed::new(n)).unwrap()).collect();
    (names, lists.into_iter().flat_map(|list| list.words).collect())
}

fn assert_new_and_unique(names: &[String], known: &[String]) {
    let lower: BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    assert_eq!(lower.len(), names.len());
    assert_eq!(known.iter().find(|word| lower.contains(*word)), None);
}

#[test]
fn every_style_gives_new_sayable_decent_names() {
    for style in [NameStyle::British, NameStyle::Nordic, NameStyle::Italian] {
        for list in 0..5 {
            let (names, known) = made(&NameSettings { style, ..Default::default() }, list, 600);
            assert_new_and_unique(&names, &known);
            for name in &names {
                assert!(name.starts_with(char::is_uppercase), "{name}");
                let name = name.to_lowercase();
                assert!(
                    !["ass", "cock", "tit", "cum", "nig", "merd", "kuk"].iter().any(|part| name.contains(part)),
                    "{name}"
                );
                // A form such as "*fjell" adds consonants of its own.
                let most = if list == 2 || list == 3 { 5 } else { 3 };
                assert!(name.split(|letter| "aeiouyåäöøæ -".contains(letter)).all(|run| run.len() <= most), "{name}");
            }
        }
    }
}

#[test]
fn a_list_in_another_script_names_everything_in_that_script() {
    for places in [RUSSIAN, JAPANESE] {
        for list in 0..5 {
            let (names, known) = made(&NameSettings { places: places.into(), ..Default::default() }, list, 400);
            assert_new_and_unique(&names, &known);
            let letters = places.to_lowercase() + "-";
            assert!(names.concat().to_lowercase().chars().all(|letter| letters.contains(letter)));
        }
    }
}

#[test]
fn banned_words_stay_out_whatever_their_accents() {
    let nordic = NameSettings { style: NameStyle::Nordic, ..Default::default() };
    let holds = |settings: &NameSettings, part: &str| made(settings, 0, 300).0.concat().to_lowercase().contains(part);
    assert!(holds(&nordic, "vik") && holds(&nordic, "ør"));
    let strict = NameSettings { banned: "VIK, or".into(), ..nordic };
    assert!(!holds(&strict, "vik") && !holds(&strict, "ør"));
}

#[test]
fn banning_the_word_for_a_lake_leaves_lakes_without_it() {
    let lakes =
        |style, banned: &str| made(&NameSettings { style, banned: banned.into(), ..Default::default() }, 2, 16).0;
    assert!(lakes(NameStyle::Italian, "ago").iter().all(|name| !name.contains(' ')));
    assert!(lakes(NameStyle::British, "mere, loch").iter().all(|name| name.ends_with(" Water")));
}

#[test]
fn no_two_long_names_differ_by_one_letter() {
    for list in 0..4 {
        let names = made(&NameSettings::default(), list, 150).0;
        let long: Vec<&[u8]> = names.iter().map(String::as_bytes).filter(|name| name.len() > 4).collect();
        for (a, b) in long.iter().enumerate().flat_map(|(k, a)| long[..k].iter().map(move |b| (a, b))) {
            let start = a.iter().zip(*b).take_while(|(a, b)| a == b).count();
            let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
            assert!(a.len().max(b.len()) - start - end > 1, "{} and {}", a.escape_ascii(), b.escape_ascii());
        }
    }
}

#[test]
fn lists_are_parted_by_commas_lines_or_spaces() {
    assert_eq!(words("Kirk Ella, Hull;hull"), ["hull", "kirk ella"]);
    assert_eq!(words("Kirk Ella\r\nHull\n"), ["hull", "kirk ella"]);
    assert_eq!(words("York Hull\nRye Deal"), ["deal", "hull", "rye", "york"]);
}

#[test]
fn a_list_that_cannot_work_is_refused_by_its_key() {
    let short = NameSettings { rivers: "Exe, Axe, exe".into(), ..Default::default() };
    assert_eq!(check_names(&short).unwrap_err().to_string(), "names.rivers has 2 different words; give at least 20");
    let lists = lists(&NameSettings::default()).unwrap();
    let mut screen = Screen::new([].iter(), &words("a e i o u y"));
    let error = Namer::new(&lists[0], &screen).name(&mut screen, Seed::new(0)).unwrap_err();
    assert!(error.to_string().contains("put fewer in names.banned"));
}

#[test]
fn no_two_people_share_a_name() {
    let list = |prefix: &str, count: usize| (0..count).map(|n| format!("{prefix}{n}x")).collect();
    let names = Names { given: list("G", 14), family: list("F", 21), ..Names::default() };
    assert_eq!((0..2000).map(|number| names.person(number)).collect::<BTreeSet<_>>().len(), 2000);
}
