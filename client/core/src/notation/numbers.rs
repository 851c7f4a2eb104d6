//! Move numbers, which show when a record has lost or gained a move.

/// `12.`, `12...` or a bare `12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub value: u64,
    /// Whether its dots say that the second of the pair follows.
    pub is_second: bool,
    pub is_bare: bool,
}

impl Number {
    /// Takes a number off the front of a word. Dots alone are taken off too.
    pub fn split(word: &str) -> (Option<Self>, &str) {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = rest.trim_start_matches(['.', '…']);
        let dots = rest.len() - after_dots.len();
        if dots == 0 && !rest.is_empty() {
            return (None, word);
        }
        let digits = &word[..word.len() - rest.len()];
        let value = digits.parse().unwrap_or(u32::MAX).into();
        let number = Self { value, is_second: dots > 1, is_bare: dots == 0 };
        ((!digits.is_empty()).then_some(number), after_dots)
    }

    /// The plies from the start of a move 0.
    fn place(self) -> u64 {
        2 * self.value + u64::from(self.is_second)
    }
}

/// Counts a game's moves against its numbers.
#[derive(Debug, Default)]
pub struct Count {
    /// The place of the next move. A game from a position may begin with any number.
    place: Option<u64>,
    /// The value of the latest number.
    latest: Option<u64>,
    /// Whether the game opens with the second side, whose move some number as a first.
    may_skip: bool,
    /// How far the numbers may have jumped after a comment, as those of annotated games sometimes do.
    jump: Option<u64>,
    /// The fault of the latest number, if that resumes the game and is for the other side.
    doubt: Option<&'static str>,
}

impl Count {
    /// For a game from the usual start.
    pub fn from_start() -> Self {
        Self { place: Some(2), ..Self::default() }
    }

    /// For a game from a position, in which the usual first side may not be the one to move.
    pub fn from_position(is_late_start: bool) -> Self {
        Self { may_skip: is_late_start, ..Self::default() }
    }

    /// The number of the pair that is due after one more move.
    pub fn following(&self) -> Option<u64> {
        self.place.map(|place| place.div_ceil(2))
    }

    /// Whether a bare number is too long and too far off to be a move number.
    pub fn is_foreign(&self, number: Number) -> bool {
        number.value > 99 && self.place.is_none_or(|place| number.value.abs_diff(place / 2) > 1)
    }

    pub fn add_move(&mut self) {
        self.place = self.place.map(|place| place + 1);
    }

    /// Checks a number that resumes the game after a comment or a variation. Exporters often get
    /// that one wrong, so it is only noted, and the next plain number decides.
    pub fn check_resuming(&mut self, number: Number, follows_comment: bool) {
        let Some((fault, place)) = self.check(number).err().zip(self.place) else { return };
        let is_right_side = place % 2 == number.place() % 2;
        self.doubt = (!is_right_side).then_some(fault);
        self.jump =
            (is_right_side && follows_comment).then_some(number.place().wrapping_sub(place));
    }

    /// What is wrong if the game ends here: its last number was for the other side.
    pub fn doubt(&self) -> Option<&'static str> {
        self.doubt
    }

    /// Checks a number against the moves so far.
    pub fn check(&mut self, number: Number) -> Result<(), &'static str> {
        self.doubt = None;
        let claimed = number.place();
        let is_repeat = self.latest.replace(number.value) == Some(number.value);
        let Some(place) = self.place else {
            self.may_skip &= !number.is_second;
            self.place = Some(claimed);
            return Ok(());
        };
        let has_jumped = self.jump.take().is_some_and(|jump| claimed == place.wrapping_add(jump));
        if std::mem::take(&mut self.may_skip) && claimed == place + 1 || has_jumped {
            self.place = Some(claimed);
            return Ok(());
        }
        match claimed.cmp(&place) {
            std::cmp::Ordering::Equal => Ok(()),
            // Some number both moves of a pair alike.
            _ if is_repeat && number.value == place / 2 && !number.is_second => Ok(()),
            std::cmp::Ordering::Greater => Err("a move is missing, as the numbers show"),
            std::cmp::Ordering::Less => Err("there is a move too many, as the numbers show"),
        }
    }
}
