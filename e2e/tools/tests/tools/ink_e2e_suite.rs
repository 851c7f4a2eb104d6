//! The committed bundles under `ink_e2e`, with none of the client's own chain code.

use ink::scale::Decode;
use ink_e2e::{ChainBackend, Client, ContractsBackend, Keypair, PolkadotConfig, RpcClient};
use inkade_core::{
    address::bytes,
    call::{Call, RawCall},
    contracts::{self, duel, game, registry},
    games::duel::DuelKind,
};
use inkade_e2e::{long_game, CLOCK};
use inkade_native::{
    bundle,
    chain::{Signer, TOKEN},
    channel::consent,
};
use inkade_psp34::{Id, PSP34Metadata, PSP34};
use inkade_table::{duel::Duel, Game};
use inkade_traits::{AccountId, Env, Listing, SessionKey};
use rank_registry::{Rank, RankRegistryRef};
use subxt::{dynamic::Value, OnlineClient};

type E2e = Client<PolkadotConfig, Env>;

/// Sends a call that must succeed.
macro_rules! send {
    ($client:expr, $signer:expr, $call:expr, $value:expr) => {
        $client.call($signer, &$call).value($value).submit().await.unwrap().return_value().unwrap()
    };
}

macro_rules! view {
    ($client:expr, $call:expr) => {
        $client.call(&ink_e2e::alice(), &$call).dry_run().await.unwrap().return_value()
    };
}

macro_rules! deploy {
    ($client:expr, $name:expr, $constructor:expr) => {
        $client
            .instantiate($name, &ink_e2e::alice(), &mut $constructor)
            .submit()
            .await
            .unwrap()
            .account_id
    };
}

fn account(pair: &Keypair) -> AccountId {
    pair.public_key().0.into()
}

/// `ink_e2e` signs with sr25519 alone, and a burner is an ECDSA key, so its calls go through subxt.
async fn send_as_burner<R: Decode>(
    api: &OnlineClient<PolkadotConfig>,
    burner: &Signer,
    call: impl Into<Call<R>>,
) {
    let (Signer::Ecdsa(pair), RawCall::Call { contract, value, data }) = (burner, call.into().raw)
    else {
        unreachable!("a burner's call")
    };
    let arguments = vec![
        Value::unnamed_variant("Id", [Value::from_bytes(bytes(contract))]),
        Value::u128(value),
        Value::named_composite([
            ("ref_time", Value::u128(50_000_000_000)),
            ("proof_size", Value::u128(500_000)),
        ]),
        Value::unnamed_variant("None", []),
        Value::from_bytes(data),
    ];
    let call = subxt::dynamic::tx("Contracts", "call", arguments);
    let progress = api.tx().sign_and_submit_then_watch_default(&call, pair).await.unwrap();
    progress.wait_for_finalized_success().await.unwrap();
}

#[test]
fn staked_games_through_burners_pay_report_and_raise_a_badge() {
    tokio::runtime::Runtime::new().unwrap().block_on(play(inkade_e2e::url()));
}

async fn play(url: String) {
    let folder = tempfile::TempDir::new().unwrap();
    let bundles = [
        ("rank_registry", bundle::REGISTRY),
        ("manager", bundle::MANAGER),
        ("chess", bundle::CHESS),
        ("checkers", bundle::CHECKERS),
    ];
    let paths = bundles.map(|(name, bundle)| {
        let path = folder.path().join(format!("{name}.wasm"));
        std::fs::write(&path, bundle.code()).unwrap();
        path
    });
    let rpc = RpcClient::from_url(url).await.unwrap();
    let api = OnlineClient::from_rpc_client(rpc.clone()).await.unwrap();
    let mut client = E2e::new(rpc, paths).await.unwrap();
    let owner = ink_e2e::alice();
    let wallets = [ink_e2e::eve(), ink_e2e::ferdie()];

    let ranks = deploy!(client, "rank_registry", RankRegistryRef::new());
    let manager =
        deploy!(client, "manager", ::manager::GameManagerRef::new(ranks, 100 * TOKEN, TOKEN));
    let chess = deploy!(client, "chess", chess::ChessRef::new(manager));
    let checkers = deploy!(client, "checkers", checkers::CheckersRef::new(manager));
    send!(client, &owner, registry(ranks).list_manager(manager, Listing::Active), 0);
    assert_eq!(send!(client, &wallets[0], registry(ranks).mint_badge(), 0).rank, Rank::Ser);

    let burners = ["first", "second"].map(|name| Signer::named(&format!("{name} {manager:?}")));
    for (wallet, burner) in wallets.iter().zip(&burners) {
        let signature = consent(burner, manager, account(wallet), u64::MAX).unwrap();
        send!(
            client,
            wallet,
            contracts::manager(manager).open_channel(
                burner.account(),
                u64::MAX,
                200 * TOKEN,
                5 * TOKEN,
                signature
            ),
            300 * TOKEN
        );
        send_as_burner(&api, burner, contracts::manager(manager).draw(200 * TOKEN)).await;
    }

    for (kind, c, points) in
        [(DuelKind::Chess, chess, 4_220), (DuelKind::Checkers, checkers, 8_340)]
    {
        send!(client, &owner, contracts::manager(manager).list_game(c, kind.to_string(), true), 0);
        let stake = 100 * TOKEN;
        let before = client.free_balance(account(&wallets[0])).await.unwrap();
        let create = duel(c).create(kind.start().turn(), CLOCK, stake, None, None);
        send_as_burner(&api, &burners[0], create.transferred_value(stake)).await;
        send_as_burner(&api, &burners[1], duel(c).join(1).transferred_value(stake)).await;
        for (action, burner) in long_game(kind)[..10].iter().zip(burners.iter().cycle()) {
            send_as_burner(&api, burner, duel(c).play(1, (**action).into())).await;
        }
        let seat = view!(client, duel(c).game(1)).unwrap().table.seats.remove(0).player;
        assert_eq!(
            (seat.wallet, seat.key),
            (
                account(&wallets[0]),
                Some(SessionKey { account: burners[0].account(), expires_at: u64::MAX })
            )
        );

        send_as_burner(&api, &burners[1], duel(c).resign(1)).await;
        assert_eq!(client.free_balance(account(&wallets[0])).await.unwrap(), before + 198 * TOKEN);
        send!(client, &owner, game(c).report(1), 0);
        assert_eq!(view!(client, registry(ranks).profile(account(&wallets[0]))).points, points);
    }

    send!(client, &wallets[0], registry(ranks).upgrade_badge(), 0);
    assert_eq!(view!(client, registry(ranks).owner_of(Id::U64(1))), Some(account(&wallets[0])));
    assert_eq!(
        view!(client, registry(ranks).get_attribute(Id::U64(1), "rank".into())).as_deref(),
        Some("ANALYST")
    );
}
