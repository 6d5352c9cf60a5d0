//! The brackets of well-known text, as a tree.

/// Real systems nest six deep.
const DEEPEST: usize = 16;

/// `KEYWORD[value, value, CHILD[...]]`.
#[derive(Debug, Default)]
pub(super) struct Node<'a> {
    pub keyword: &'a str,
    /// Without their quotes.
    pub values: Vec<&'a str>,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    /// A root with no keyword, since Esri writes a horizontal and a vertical system side by side.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut open = vec![Self::default()];
        let mut start = 0;
        let mut in_quotes = false;
        for (at, mark) in text.char_indices() {
            in_quotes ^= mark == '"';
            if in_quotes || !"[](),".contains(mark) {
                continue;
            }
            let word = text[start..at].trim();
            start = at + 1;
            if "[(".contains(mark) {
                open.push(Self { keyword: word, ..Self::default() });
            } else if !word.is_empty() {
                open.last_mut()?.values.push(word.trim_matches('"'));
            }
            if "])".contains(mark) {
                let closed = open.pop()?;
                open.last_mut()?.children.push(closed);
            }
            if open.len() > DEEPEST {
                return None;
            }
        }
        open.pop().filter(|root| open.is_empty() && !root.children.is_empty())
    }

    pub fn children_called<'s>(&'s self, keywords: &'s [&str]) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(|child| keywords.contains(&child.keyword))
    }

    pub fn child<'s>(&'s self, keywords: &'s [&str]) -> Option<&'s Self> {
        self.children_called(keywords).next()
    }

    /// The first at any depth, itself included.
    pub fn find(&self, keywords: &[&str]) -> Option<&Self> {
        if keywords.contains(&self.keyword) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(keywords))
        }
    }

    pub fn number(&self, index: usize) -> Option<f64> {
        self.values.get(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Its first value with nothing but letters and digits, since each dialect joins words in its own way.
    pub fn name(&self) -> String {
        self.values.first().map(|name| name.replace(|c: char| !c.is_alphanumeric(), "")).unwrap_or_default()
    }
}
