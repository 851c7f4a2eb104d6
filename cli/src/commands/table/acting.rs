//! Sending moves and other actions in a game, each once.

use super::Run;
use crate::commands::output::Reply;
use anyhow::{ensure, Result};
use ink::scale::{Codec, DecodeAll};
use inkade_core::{
    call::AnyCall,
    due::{Chore, Exit},
    engine::{Right, Task},
    error::ChainError,
    once::{effect, Request},
    text::span,
};
use inkade_native::{
    chain::Chain,
    failure::{Code, WithCode},
    games::ReadGame,
    player::Player,
    secrets::random,
    stderr,
};
use inkade_table::Table;
use inkade_traits::{GameId, Timestamp};

/// A move, or anything else that a player does in a game.
pub struct Action<'a, B> {
    /// What to call it, such as `the move e4`.
    pub what: String,
    /// Whether it is read from what the player typed.
    pub is_typed: bool,
    /// What its meaning rests on.
    pub basis: B,
    /// Its task on such a basis.
    pub task: &'a dyn Fn(&B, &Player) -> Result<Task>,
}

impl Run<'_> {
    /// Sends an action in a game, once.
    pub fn send<B: Codec>(&mut self, id: GameId, action: Action<B>) -> Result<()> {
        let Action { what, is_typed, basis, task } = action;
        let (player, kind, game_ref) = (self.player()?, self.kind, self.game_ref(id));
        let on = |mut basis: &[u8]| {
            Some(effect(&task(&B::decode_all(&mut basis).ok()?, &player).ok()?.call.raw))
        };
        let request = Request {
            basis: basis.encode(),
            effect: Box::new(on),
            ..Request::act(kind, game_ref, &what, Vec::new())
        };
        let sent = self.session.once(&player, Some(kind), request, &mut |chain| {
            let task = task(&basis, &player);
            let task = if is_typed { task.code(Code::BadMove) } else { task }?;
            if task.after.is_some() {
                require_overdue(&kind.table(chain, game_ref.contract, id)?, chain.now()?)?;
            }
            Ok(task)
        });
        sent.map(drop)
    }

    /// Sends what means the same whenever it is sent.
    pub fn send_plain(&mut self, id: GameId, what: &str, task: Task) -> Result<()> {
        self.send(
            id,
            Action {
                what: what.into(),
                is_typed: false,
                basis: (),
                task: &|(), _| Ok(task.clone()),
            },
        )
    }

    /// Sends such a call for the wallet's seat, and shows what came of it.
    pub fn act(&mut self, id: GameId, what: &str, call: AnyCall) -> Result<Reply> {
        let right = Right::seat(&self.table(id)?);
        self.send_plain(id, what, Task::new(call, right))?;
        self.conclude(id)
    }

    /// Leaves or resigns a game, or claims a timeout.
    pub fn exit(&mut self, id: GameId, exit: Exit) -> Result<Reply> {
        let task = self.view(id)?.exit(self.kind, self.game_ref(id), exit);
        self.send_plain(id, exit.what(), task)?;
        self.conclude(id)
    }

    /// Sends what is due for as long as it is one of these chores, and tells how many that was.
    pub fn chores(&mut self, id: GameId, wanted: &[Chore]) -> Result<usize> {
        let player = self.player()?;
        let game_ref = self.game_ref(id);
        let mut sent = 0;
        loop {
            let view = self.view(id)?;
            let due_call = player.due(&*view, self.node().now()?).call();
            let Some(due_call) = due_call.filter(|due_call| wanted.contains(&due_call.chore))
            else {
                return Ok(sent);
            };
            match player.run(self.node(), game_ref, view.table(), due_call, &mut random) {
                Ok(_) => sent += 1,
                // Someone else got there first.
                Err(error)
                    if matches!(error.downcast_ref(), Some(ChainError::Refused { .. }))
                        && self.view(id)?.encoded() != view.encoded() => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Reports the game if it has just ended, and shows it. The money is paid either way.
    pub fn conclude(&mut self, id: GameId) -> Result<Reply> {
        let table = self.table(id)?;
        let contract = self.contract;
        let sent = self.player()?.report(self.node(), contract, id, &table);
        // Someone else may have been first.
        if let Some(error) =
            sent.err().filter(|_| self.table(id).is_ok_and(|table| !table.reported))
        {
            stderr::say(format_args!(
                "The result is not reported yet; try `inkade {} report {id}`: {error:#}",
                self.editions.name
            ));
        }
        self.show(id)
    }
}

fn require_overdue(table: &Table, now: Timestamp) -> Result<()> {
    if table.end().is_none() {
        ensure!(table.deadline != Timestamp::MAX, "this game has no deadline");
        ensure!(now >= table.deadline, "the deadline is {} away", span(table.deadline - now));
    }
    Ok(())
}
