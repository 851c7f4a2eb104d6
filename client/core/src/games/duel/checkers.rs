use super::Position;
use crate::notation::pdn;
use anyhow::Result;
use inkade_rules::{
    checkers::{Checkers, Route},
    Side,
};

impl Position for Checkers {
    fn actions(&self) -> Vec<String> {
        self.position().legal_moves().iter().map(pdn::write).collect()
    }

    fn read(&self, written: &str) -> Result<String> {
        pdn::read(self.position(), written).map(|route| pdn::write(&route))
    }

    fn write(&self, action: &str) -> String {
        Route::from_text(action.as_bytes()).map_or(action.into(), |route| pdn::write(&route))
    }

    fn export(&self, action: &str) -> String {
        let route = Route::from_text(action.as_bytes());
        route.map_or(action.into(), |route| pdn::write_short(self.position(), &route))
    }

    fn piece(&self, action: &str) -> char {
        Route::from_text(action.as_bytes())
            .map_or('.', |route| self.position().letter(route.0[0]).into())
    }

    fn material(&self, side: Side) -> i32 {
        let pieces = self.position().pieces(side);
        (2 * pieces.count_ones() + (pieces & self.position().kings()).count_ones()) as i32
    }

    fn copy(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }
}
