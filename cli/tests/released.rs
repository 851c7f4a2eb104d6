//! The public Rust items of version 1. If this compiles, they are where they were.

use anyhow::Result;
use inkade::{
    chain::{node::Journal, Call, Chain, ChainError, Embedded, Emitted, Node, Signer},
    games::{
        duel::DuelKind,
        gangwars::{
            self as battles,
            roster::{Roster, Ticket},
        },
        rhascau::{self as races, Turn},
        solitaire as deals, Kind,
    },
    history::History,
    player::Player,
    secrets::{Label, Root},
};
use inkade_table::Table;
use inkade_traits::{AccountId, GameId, Timestamp};
use std::path::Path;

#[allow(unused_imports, reason = "to import them is the test")]
mod paths {
    use gangwars::Fight as _;
    use inkade::arcade::{Arcade as _, SIZE as _};
    use inkade::bundle::{
        Bundle as _, CHECKERS as _, CHESS as _, CRATES as _, GANGWARS as _, MANAGER as _,
        REGISTRY as _, RHASCAU as _, SOLITAIRE as _,
    };
    use inkade::chain::node::{Journal as _, Node as _, LOCAL_URL as _};
    use inkade::chain::{
        blake2 as _, bytes as _, events_of as _, parse_address as _, Address as _, Call as _,
        Chain as _, ChainError as _, Client as _, Embedded as _, Emitted as _, Named as _,
        Node as _, Outcome as _, Receipt as _, Request as _, Signer as _, Token as _, TOKEN as _,
    };
    use inkade::channel::{
        close as _, consent as _, open as _, BurnerFile as _, Closed as _, Terms as _,
    };
    use inkade::commands::main as _;
    use inkade::contracts::{
        crates as _, directory as _, duel as _, game as _, gangwars as _, list_games as _,
        manager as _, ownable as _, registry as _, rhascau as _, solitaire as _,
    };
    use inkade::deploy::{
        check_wiring as _, complete as _, encode as _, fresh as _, instantiate as _, Plan as _,
        Suite as _,
    };
    use inkade::games::duel::bot::{best as _, choose as _, play_out as _};
    use inkade::games::duel::{
        side_of as _, time_left as _, DuelKind as _, Numbering as _, Position as _,
    };
    use inkade::games::gangwars::roster::{attestor as _, Roster as _, Sheet as _, Ticket as _};
    use inkade::games::gangwars::text::{
        bar as _, gangs as _, gear as _, narrate as _, profile as _, TEAMS as _,
    };
    use inkade::games::gangwars::{
        crates_of as _, due as _, has_claim as _, opening as _, verify as _, Message as _,
        Replay as _,
    };
    use inkade::games::rhascau::bot::choose as _;
    use inkade::games::rhascau::text::{
        cell as _, describe as _, letter as _, name as _, progress as _, read as _, skill as _,
        skills as _, spot as _, track as _, write as _, RING as _,
    };
    use inkade::games::rhascau::{mover as _, opening as _, Message as _, Turn as _};
    use inkade::games::solitaire::bot::plan as _;
    use inkade::games::solitaire::dealer::{Dealer as _, Served as _};
    use inkade::games::solitaire::text::{
        between as _, describe as _, draw as _, name as _, picture as _, pile_for as _, read as _,
        write as _,
    };
    use inkade::games::solitaire::{formality as _, Message as _};
    use inkade::games::Kind as _;
    use inkade::history::{walk_back as _, History as _};
    use inkade::local::{Local as _, NAMES as _};
    use inkade::notation::pdn::{read as _, write as _};
    use inkade::notation::records::{records as _, sniff as _, Record as _};
    use inkade::notation::san::{read as _, write as _};
    use inkade::notation::{decode as _, excerpt as _, snake as _, words as _};
    use inkade::player::Player as _;
    use inkade::replay::{Replayed as _, Replayer as _};
    use inkade::secrets::{
        label_of as _, random as _, Label as _, Root as _, LINKS as _, WALLET_LABEL as _,
    };
    use inkade_rules::{gangwars::Battle as _, rhascau::Race as _};
    use inkade_sandbox::{Account as _, Emitted as _, InkadeSandbox as _, Outcome as _};
    use rhascau::Heat as _;
    use solitaire::Deal as _;
}

/// What the core now does for these must not show in their types.
#[allow(clippy::type_complexity, reason = "the types are the test")]
const _: () = {
    let _: fn(&Signer, Label) -> Root = |key, label| Root::derive(key, label);
    let _: fn(&&Signer, AccountId) -> Root = |key, burner| Root::for_burner(key, burner);
    let _: fn(&Player, AccountId, &rhascau::Heat) -> Result<Turn> =
        |player, at, heat| Turn::begin(player, at, heat);
    let _: fn(&Player, AccountId, GameId, &rhascau::Heat) -> Result<Option<races::Message>> =
        races::opening;
    let _: fn(
        &Player,
        AccountId,
        GameId,
        &gangwars::Fight,
        Timestamp,
    ) -> Result<Option<battles::Message>> = battles::opening;
    let _: fn(AccountId, GameId, &gangwars::Fight, Timestamp) -> Option<battles::Message> =
        battles::due;
    let _: fn(AccountId, GameId, &solitaire::Deal, u64) -> Option<deals::Message> =
        deals::formality;
    let _: fn(Kind, &mut dyn Chain, AccountId, GameId) -> Result<Vec<u8>, ChainError> =
        Kind::awaited;
    let _: fn(Kind, &mut dyn Chain, AccountId, GameId) -> Result<Table, ChainError> = Kind::table;
    let _: fn(DuelKind, AccountId) -> Vec<u8> = DuelKind::constructor;
    let _: fn(&History, DuelKind) -> Result<String> = History::record;
    let _: fn(&Path) -> Result<Roster> = Roster::read;
    let _: fn(&Path) -> Result<Ticket> = Ticket::read;
    let _: fn(&mut Node, &Journal) -> Result<Option<Vec<Emitted>>> = Node::recover;
    let _: fn(&mut Node, Option<Journal>) = Node::note_next_in;
    let _: fn(Call<()>, u128) -> Call<()> = Call::paying;
    let _: fn(&mut Embedded, &str) -> Signer = Signer::funded;
    // Programs match these without a wildcard, so they can gain no variant.
    let _ = |kind| match kind {
        Kind::Chess | Kind::Checkers | Kind::Rhascau | Kind::Solitaire | Kind::Gangwars => {}
    };
    let _ = |error| match error {
        ChainError::Refused { name: _, meaning: _ }
        | ChainError::Unconfirmed { cause: _, hash: _ }
        | ChainError::Failed(_)
        | ChainError::CannotAfford(_)
        | ChainError::Unreadable
        | ChainError::NoContractsPallet
        | ChainError::UploadsForbidden(_)
        | ChainError::Node(_) => {}
    };
};

#[test]
fn the_kinds_keep_their_names_on_a_command_line() {
    use clap::ValueEnum;
    for kind in DuelKind::ALL {
        assert_eq!(DuelKind::from_str(Kind::from(kind).name(), false), Ok(kind));
        assert_eq!(kind.to_string(), Kind::from(kind).name());
    }
}
