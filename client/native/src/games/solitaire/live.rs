//! A live game on this computer. It keeps the dealer's last answer, so that a contest can be
//! sent when the site is gone.

use crate::{
    chain::{block_on, Chain, Host, Signer},
    files::{self, DAY},
    live::Pen,
    player::Player,
    secrets::random,
    session::Session,
    site::Site,
};
use anyhow::{Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    due::GameRef,
    engine::Task,
    games::solitaire::live::{self, LiveDeal, Progress},
    live::MoveKey,
    secrets::Secrets,
    site::Stage,
};
use inkade_rules::klondike::Move;
use inkade_table::duel::live::Pledge;
use inkade_traits::AccountId;
use serde::{Deserialize, Serialize};
use solitaire::SolitaireView;
use std::path::PathBuf;

/// A file that has not changed for so many days is of a game that has ended.
const KEPT_DAYS: u32 = 90;

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(with = "hex")]
    progress: Vec<u8>,
}

/// The move key of a new game, if a site deals live games at a contract.
pub fn key_to_open(
    chain: &mut dyn Chain,
    site: Option<&Site>,
    player: &Player,
    contract: AccountId,
) -> Result<Option<MoveKey>> {
    let Some(Address(dealer)) = site.and_then(|site| site.about.dealer) else { return Ok(None) };
    if !block_on(live::is_offered(&Host::new(chain), contract, dealer))? {
        return Ok(None);
    }
    let salt = player.root(None)?.salt(random()?);
    let move_key = Signer::from_seed(player.move_seed(contract, &salt)?)?.account();
    Ok(Some(MoveKey::Refereed(Pledge { move_key, referee: dealer, salt })))
}

/// A game whose cards are turned off the chain.
pub struct LiveCards {
    game: LiveDeal,
    progress: Option<Progress>,
    site: Option<Site>,
    pen: Pen,
    path: PathBuf,
}

impl LiveCards {
    /// Takes up a game if it is one, with what this computer knows of it. A spectator gives no player.
    pub fn open(
        session: &mut Session,
        game_ref: GameRef,
        player: Option<&Player>,
    ) -> Result<Option<Self>> {
        let game = block_on(LiveDeal::read(&Host::new(&mut session.node), game_ref))?;
        let Some(game) = game.filter(|it| it.view.is_off_chain()) else { return Ok(None) };
        let seed = player.and_then(|it| it.move_seed(game_ref.contract, &game.live.salt).ok());
        let pen = Pen(seed
            .map(Signer::from_seed)
            .transpose()?
            .filter(|key| key.account() == game.live.move_key));
        let folder = session.home()?.join("deals");
        let path = folder.join(format!("{}.json", Address(game.live.move_key)));
        let stored = files::or_set_aside(&path, files::read::<Stored>(&path))?;
        let progress = stored.and_then(|it| {
            game.hear(None, Progress::decode_all(&mut &it.progress[..]).ok()?, &pen).ok()
        });
        Ok(Some(Self { game, progress, site: session.site.clone(), pen, path }))
    }

    /// The game as far as it is known.
    pub fn view(&self) -> Result<SolitaireView> {
        self.progress.as_ref().map_or(Ok(self.game.view.clone()), |it| it.shown(&self.game.view))
    }

    /// Whether its first cards are known here.
    pub fn is_dealt(&self) -> bool {
        self.progress.is_some()
    }

    /// Whether the key for its moves is here.
    pub fn has_key(&self) -> bool {
        self.pen.0.is_some()
    }

    /// Learns how far it has come, which may be on another device.
    pub fn catch_up(&mut self) -> Result<()> {
        self.ask(None).map(drop)
    }

    /// Has the dealer take some moves, or with none deal. [`Stage::Dealing`] means that it has taken them.
    pub fn send(&mut self, moves: &[Move], gives_up: bool) -> Result<Stage> {
        let Some(transcript) =
            self.game.sign(self.progress.as_ref(), moves, gives_up, &self.pen)?
        else {
            return Ok(Stage::Closed);
        };
        let stage = self.ask(Some(&transcript.encode()))?;
        let is_taken = self
            .progress
            .as_ref()
            .is_some_and(|it| it.transcript.moves.starts_with(&transcript.moves));
        anyhow::ensure!(
            is_taken || stage != Stage::Dealing,
            "the game has gone on elsewhere, so these moves were not made"
        );
        Ok(stage)
    }

    /// The task that takes it to the chain.
    pub fn contest(&self) -> Result<Task> {
        live::contest(self.game.game_ref, &self.game.view, self.progress.as_ref())
    }

    fn ask(&mut self, transcript: Option<&[u8]>) -> Result<Stage> {
        let site = self
            .site
            .as_ref()
            .context("this game is live, and its cards are at its site: give --site")?;
        let answer = site.deal(self.game.game_ref, transcript)?;
        if !answer.progress.is_empty() {
            let heard = Progress::decode_all(&mut &answer.progress[..])
                .ok()
                .context("the dealer's answer cannot be read")?;
            let progress = self.game.hear(self.progress.clone(), heard, &self.pen)?;
            if self.has_key() && self.progress.as_ref() != Some(&progress) {
                if let Some(folder) = self.path.parent().filter(|_| !self.is_dealt()) {
                    files::sweep(folder, |path| files::age(path) > Some(KEPT_DAYS * DAY));
                }
                files::write(&self.path, &Stored { progress: progress.encode() })?;
            }
            self.progress = Some(progress);
        }
        Ok(answer.stage)
    }
}
