use super::Position;
use crate::notation::san;
use anyhow::Result;
use inkade_rules::{
    chess::{Chess, Move, Piece},
    Side,
};

fn action(mv: Move) -> String {
    mv.uci().escape_ascii().to_string()
}

impl Position for Chess {
    fn actions(&self) -> Vec<String> {
        self.position().legal_moves().into_iter().map(action).collect()
    }

    fn read(&self, written: &str) -> Result<String> {
        san::read(self.position(), written).map(action)
    }

    fn write(&self, action: &str) -> String {
        Move::from_uci(action.as_bytes())
            .map_or(action.into(), |mv| san::write(self.position(), mv))
    }

    fn piece(&self, action: &str) -> char {
        Move::from_uci(action.as_bytes()).map_or('.', |mv| self.position().letter(mv.from).into())
    }

    fn move_number(&self) -> u16 {
        self.position().move_number()
    }

    fn material(&self, side: Side) -> i32 {
        let count = |piece| self.position().pieces(side, piece).count_ones() as i32;
        Piece::ALL
            .into_iter()
            .zip([1, 3, 3, 5, 9, 0])
            .map(|(piece, worth)| count(piece) * worth)
            .sum()
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
