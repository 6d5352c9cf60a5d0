//! Which made-up words may be used.

use std::collections::BTreeSet;

/// Parts of rude words in English, the Nordic languages, Italian, and a few of their neighbours. Many harmless names
/// hold one too, but there are always others.
const RUDE: &str = include_str!("words/rude.txt");

/// English words that the chains tend to stumble on, and that would not pass for names.
const COMMON: &str = include_str!("words/common.txt");

/// Between two shorter words one letter is difference enough, above all where a letter is a syllable.
const SHORTEST_CONFUSABLE: usize = 5;

pub(super) struct Screen {
    /// In plain letters.
    banned: Vec<String>,
    /// The lists' own words, common words, and the names given so far, in plain letters.
    taken: BTreeSet<String>,
    /// The [`likenesses`] of the words given so far.
    given: BTreeSet<String>,
}

impl Screen {
    pub fn new<'a>(lists: impl Iterator<Item = &'a String>, banned: &[String]) -> Self {
        let banned = RUDE.split_whitespace().chain(banned.iter().map(String::as_str)).map(plain);
        Self {
            banned: banned.filter(|part| !part.is_empty()).collect(),
            taken: lists.map(String::as_str).chain(COMMON.split_whitespace()).map(plain).collect(),
            given: BTreeSet::new(),
        }
    }

    pub fn is_rude(&self, name: &str) -> bool {
        let name = plain(name);
        self.banned.iter().any(|part| name.contains(part.as_str()))
    }

    pub fn is_taken(&self, word: &str) -> bool {
        self.taken.contains(&plain(word))
    }

    /// Whether a word, or the name made of it, differs by only a letter from one that was given.
    pub fn is_confusable(&self, word: &str, name: &str) -> bool {
        each_once(word, name).flat_map(likenesses).any(|likeness| self.given.contains(&likeness))
    }

    /// `name` is `word` in its form.
    pub fn take(&mut self, word: &str, name: &str) {
        self.taken.extend(each_once(word, name).map(plain));
        self.given.extend(each_once(word, name).flat_map(likenesses));
    }
}

/// Most names are the word alone.
fn each_once<'a>(word: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    std::iter::once(word).chain((name != word).then_some(name))
}

/// A word in plain letters, whole and without each letter in turn. Two words that are a letter apart have one in common.
fn likenesses(word: &str) -> impl Iterator<Item = String> {
    let letters: Vec<char> = plain(word).chars().collect();
    let first = if letters.len() < SHORTEST_CONFUSABLE { letters.len() } else { 0 };
    (first..=letters.len()).map(move |gap| letters[..gap].iter().chain(letters.iter().skip(gap + 1)).collect())
}

/// In lower case, without the common accents, spaces or hyphens, so that none of them can hide a word.
fn plain(word: &str) -> String {
    let bare = |letter: char| match letter {
        'à'..='æ' => 'a',
        'ç' => 'c',
        'è'..='ë' => 'e',
        'ì'..='ï' => 'i',
        'ñ' => 'n',
        'ò'..='ö' | 'ø' => 'o',
        'ù'..='ü' => 'u',
        'ý' | 'ÿ' => 'y',
        other => other,
    };
    word.chars().flat_map(char::to_lowercase).filter(|letter| !matches!(letter, ' ' | '-' | '\'')).map(bare).collect()
}

/// The longest run of vowels and of consonants, in a word in the Latin script that has a vowel.
fn runs(word: &str) -> Option<[usize; 2]> {
    let letters: Vec<bool> = plain(word).chars().map(|letter| "aeiouy".contains(letter)).collect();
    let longest = |vowels: bool| letters.split(|&vowel| vowel != vowels).map(<[bool]>::len).max().unwrap_or(0);
    (longest(true) > 0).then(|| [longest(true), longest(false)])
}

/// What the words of a list show to be sayable.
pub(super) struct Sayable {
    /// `None` where the vowels are not known, as in other scripts. There the chain alone keeps words sayable.
    longest_runs: Option<[usize; 2]>,
}

impl Sayable {
    pub fn like(words: &[String]) -> Self {
        let all: Option<Vec<[usize; 2]>> = words.iter().map(|word| runs(word)).collect();
        // Two vowels and three consonants, unless the list has none so long, or most of its words have longer.
        let longest = |all: &[[usize; 2]], kind: usize| {
            let mut lengths: Vec<usize> = all.iter().map(|runs| runs[kind]).collect();
            lengths.sort_unstable();
            [2, 3][kind].clamp(lengths[lengths.len() / 2], lengths[lengths.len() - 1])
        };
        Self { longest_runs: all.map(|all| [longest(&all, 0), longest(&all, 1)]) }
    }

    pub fn allows(&self, word: &str) -> bool {
        let letters: Vec<char> = word.chars().collect();
        let stutters = letters.windows(3).any(|three| three[0] == three[1] && three[1] == three[2])
            || letters.windows(4).any(|four| four[..2] == four[2..]);
        let fits = |most: [usize; 2]| runs(word).is_some_and(|found| found[0] <= most[0] && found[1] <= most[1]);
        !stutters && self.longest_runs.is_none_or(fits)
    }
}
