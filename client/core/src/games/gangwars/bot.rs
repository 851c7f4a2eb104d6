//! A fighter's only choices are made on joining.

use ::gangwars::GangwarsView;

/// The health below which a fighter uses a medic kit, unless its player says otherwise.
pub const MEDIC_BELOW: u16 = 250;

/// The place in a roster of the character wished for, or of the next one that is free.
pub fn free_character(view: &GangwarsView, nft_ids: &[u64], wanted: usize) -> Option<usize> {
    let fighters = &view.battle.fighters;
    let is_free = |place: &usize| fighters.iter().all(|f| f.character.nft_id != nft_ids[*place]);
    (0..nft_ids.len()).cycle().skip(wanted).take(nft_ids.len()).find(is_free)
}
