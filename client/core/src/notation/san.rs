//! Standard Algebraic Notation, and the looser forms that people use.

use super::{is_dash, without_glyphs};
use crate::wording::Explain;
use anyhow::{anyhow, bail, Result};
use inkade_rules::{
    board::Square,
    chess::{Move, Piece, Position},
    MoveError,
};

/// What a written move says. Whatever it leaves out may be anything.
#[derive(Clone, Copy)]
struct Pattern {
    piece: Option<Piece>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<Piece>,
}

/// Finds the one legal move that fits SAN, long algebraic notation or UCI.
pub fn read(position: &Position, written: &str) -> Result<Move> {
    if matches!(written, "--" | "Z0" | "0000") {
        bail!("a null move is not a legal move");
    }
    let written = written.trim();
    let pattern = pattern(position, written);
    // A pawn's move that lacks only its new piece is still the pawn's.
    let may_be_bishop = pattern.is_none_or(|pattern| {
        let promoting = Pattern { promotion: Some(Piece::Queen), ..pattern };
        pattern.piece == Some(Piece::Pawn) && find(position, promoting).is_err()
    });
    let as_written = match pattern {
        Some(pattern) => find(position, pattern),
        None if has_foreign_letter(position, written) => {
            bail!("the letters of pieces must be the English ones: K, Q, R, B and N")
        }
        None => Err(anyhow!("this is not a move in SAN or UCI")),
    };
    // A small `b` is a file where a pawn can make the move, and otherwise a bishop.
    as_written.or_else(|error| {
        let rest = written.strip_prefix('b').filter(|_| may_be_bishop);
        let bishop = rest.and_then(|rest| self::pattern(position, &format!("B{rest}")));
        bishop.and_then(|pattern| find(position, pattern).ok()).ok_or(error)
    })
}

/// Whether it would be a move with an English letter in the place of another language's.
fn has_foreign_letter(position: &Position, written: &str) -> bool {
    let is_foreign = |c: char| c.is_uppercase() || c.is_alphabetic() && !c.is_ascii();
    pattern(position, &written.replace(is_foreign, "Q").replace("QQ", "Q")).is_some()
}

fn find(position: &Position, mut pattern: Pattern) -> Result<Move> {
    let side = position.turn();
    let is_kings = |king: Square| match pattern.piece {
        Some(piece) => piece == Piece::King,
        None => (pattern.file, pattern.rank) == (Some(king.file()), Some(king.rank())),
    };
    // Some programs write castling as the king's move onto its own rook.
    let king = Square::each(position.pieces(side, Piece::King) & side.rank(0))
        .find(|king| king.file() == 4);
    if king.is_some_and(is_kings)
        && pattern.to.is_in(position.pieces(side, Piece::Rook) & side.rank(0))
    {
        match pattern.to.file() {
            0 => pattern.to = Square::new(2, pattern.to.rank()),
            7 => pattern.to = Square::new(6, pattern.to.rank()),
            _ => {}
        }
    }
    let fits = |from: &Square| {
        pattern.piece.is_none_or(|piece| from.is_in(position.pieces(position.turn(), piece)))
            && pattern.file.is_none_or(|file| from.file() == file)
            && pattern.rank.is_none_or(|rank| from.rank() == rank)
    };
    let mut legal = Vec::new();
    let mut errors = Vec::new();
    for from in Square::each(!0).filter(fits) {
        let mv = Move { from, to: pattern.to, promotion: pattern.promotion };
        match { *position }.play(mv) {
            Ok(()) => legal.push(mv),
            Err(error) => errors.push(error),
        }
    }
    // A piece that almost can make the move says more than one that is far off.
    errors.sort_by_key(|error| *error == MoveError::Unreachable);
    match (&legal[..], errors.first()) {
        ([mv], _) => Ok(*mv),
        ([], Some(error)) => Err(error.refusal().into()),
        ([], None) => bail!("{:?} has no such piece", position.turn()),
        (several, _) => {
            let names: Vec<_> = several.iter().map(|mv| write(position, *mv)).collect();
            bail!("it is ambiguous, and could be {}", names.join(" or "))
        }
    }
}

fn pattern(position: &Position, written: &str) -> Option<Pattern> {
    let word = without_glyphs(written.trim());
    let word = word.strip_suffix("e.p").or(word.strip_suffix("ep")).unwrap_or(word);
    let text: String =
        word.chars().filter(|c| !is_dash(*c) && !"xX:×=/()♙♟".contains(*c)).map(letter).collect();

    let castling = ["OO", "OOO"].iter().position(|form| text.replace(['0', 'o'], "O") == *form);
    if let Some(wing) = castling {
        let home = Square::each(position.turn().rank(0)).next()?.rank();
        let to = Square::new([6, 2][wing], home);
        return Some(Pattern {
            piece: Some(Piece::King),
            file: Some(4),
            rank: Some(home),
            to,
            promotion: None,
        });
    }

    let (text, promotion) = match text.as_bytes() {
        [rest @ .., last] if last.is_ascii_alphabetic() => (
            rest,
            Some(Piece::from_letter(*last).filter(|piece| Piece::PROMOTIONS.contains(piece))?),
        ),
        text => (text, None),
    };
    let [lead @ .., file, rank] = text else {
        return None;
    };
    let to = Square::from_name(*file, *rank)?;
    // Pieces may be typed small.
    let (piece, origin) = match lead {
        [first, origin @ ..] if !(b'a'..=b'h').contains(first) => {
            (Some(Piece::from_letter(*first)?), origin)
        }
        origin => (None, origin),
    };
    let (file, rank) = match *origin {
        [] => (None, None),
        [file @ b'a'..=b'h'] => (Some(file - b'a'), None),
        [rank @ b'1'..=b'8'] => (None, Some(rank - b'1')),
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => (Some(file - b'a'), Some(rank - b'1')),
        _ => return None,
    };
    // With no letter it is a pawn's move, unless both squares are given.
    let piece = piece.or(rank.is_none().then_some(Piece::Pawn));
    let file = file.or((piece == Some(Piece::Pawn)).then_some(to.file()));
    Some(Pattern { piece, file, rank, to, promotion })
}

/// The letter for a figurine.
fn letter(c: char) -> char {
    "♔♕♖♗♘♚♛♜♝♞"
        .chars()
        .position(|figure| figure == c)
        .map_or(c, |index| b"KQRBN"[index % 5].into())
}

/// Writes a legal move in SAN.
pub fn write(position: &Position, mv: Move) -> String {
    let Move { from, to, promotion } = mv;
    let capital = |piece: Piece| piece.letter().to_ascii_uppercase();
    let mut text = Vec::new();
    if position.is_castling(from, to) {
        text.extend(if to.file() == 6 { "O-O" } else { "O-O-O" }.bytes());
    } else {
        let piece = position.piece_on(from).unwrap_or(Piece::Pawn);
        let captures = position.is_capture(from, to);
        let [file, rank] = from.name();
        if piece == Piece::Pawn {
            text.extend(captures.then_some(file));
        } else {
            let mut rivals = position.legal_moves();
            rivals.retain(|m| {
                m.to == to && m.from != from && position.piece_on(m.from) == Some(piece)
            });
            let shares_file = rivals.iter().any(|m| m.from.file() == from.file());
            let shares_rank = rivals.iter().any(|m| m.from.rank() == from.rank());
            text.push(capital(piece));
            text.extend((!rivals.is_empty() && (!shares_file || shares_rank)).then_some(file));
            text.extend(shares_file.then_some(rank));
        }
        text.extend(captures.then_some(b'x'));
        text.extend(to.name());
        text.extend(promotion.into_iter().flat_map(|piece| [b'=', capital(piece)]));
    }
    let mut after = *position;
    if after.play(mv).is_ok() && after.is_check() {
        text.push(if after.has_legal_move() { b'+' } else { b'#' });
    }
    text.escape_ascii().to_string()
}
