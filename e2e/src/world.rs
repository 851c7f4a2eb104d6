use drink::session::Session;
use ink::scale::Decode;
use inkade_core::{
    address::bytes,
    call::{events_of, Call, Receipt},
    contracts::registry,
    games::Kind,
    secrets::Secrets,
};
use inkade_native::{
    bundle::Bundle,
    chain::{Chain, Client, Embedded, Named, Signer, TOKEN},
    channel::{self, Terms},
    deploy::{self, Suite},
    player::Player,
};
use inkade_table::chance::{Commitment, Link};
use inkade_traits::{AccountId, Balance, DAY};
use rank_registry::Profile;
use std::{collections::HashMap, fmt::Debug};

/// The compiled suite, deployed and wired in a drink session. Its methods panic on anything unexpected.
pub struct World {
    /// The session.
    pub session: Session<Embedded>,
    /// The contracts.
    pub suite: Suite,
    /// The rank registry.
    pub registry: AccountId,
    /// The manager.
    pub manager: AccountId,
    /// Where salts and cuts come from.
    pub rng: fastrand::Rng,
    /// What each signer has paid in storage deposits, less refunds.
    deposits: HashMap<[u8; 32], i128>,
}

impl World {
    /// A new world, and in it the owner, Alice, Bob and Carol with 1,000 tokens each.
    pub fn new() -> (Self, [Signer; 4]) {
        let mut session = Session::<Embedded>::default();
        let people =
            ["Owner", "Alice", "Bob", "Carol"].map(|name| Signer::funded(session.sandbox(), name));
        let suite = deploy::fresh(session.sandbox(), &people[0]).unwrap();
        session.sandbox().set_balance(bytes(people[0].account()), 1_000 * TOKEN);
        let registry = suite.registry().unwrap();
        let manager = suite.manager().unwrap();
        (
            Self {
                session,
                suite,
                registry,
                manager,
                rng: fastrand::Rng::with_seed(1),
                deposits: HashMap::new(),
            },
            people,
        )
    }

    /// The chain.
    pub fn chain(&mut self) -> &mut Embedded {
        self.session.sandbox()
    }

    /// A game's contract.
    pub fn game(&self, kind: impl Into<Kind>) -> AccountId {
        self.suite.game(kind).unwrap()
    }

    /// So many wallets with 1,000 tokens each. They are the same ones each time.
    pub fn crowd(&mut self, count: usize) -> Vec<Signer> {
        let mut wallet = |number| {
            let signer = Signer::named(&format!("Player {number}"));
            if self.chain().free_balance(bytes(signer.account())) == 0 {
                self.chain().set_balance(bytes(signer.account()), 1_000 * TOKEN);
            }
            signer
        };
        (0..count).map(&mut wallet).collect()
    }

    /// A wallet's commitment to a new hash chain.
    pub fn commit(&mut self, wallet: &Signer, contract: AccountId) -> Commitment {
        Player::of_wallet(wallet, self.manager)
            .commit(contract, self.rng.u128(..).to_le_bytes())
            .unwrap()
    }

    /// The next link of a wallet's chain.
    pub fn link(&self, wallet: &Signer, contract: AccountId, chain: &Commitment) -> Link {
        Player::of_wallet(wallet, self.manager).next_link(contract, chain).unwrap()
    }

    /// Deploys one more contract.
    pub fn deploy(&mut self, signer: &Signer, bundle: Bundle, constructor: Vec<u8>) -> AccountId {
        let salt = self.chain().fingerprint().to_string();
        deploy::instantiate(self.chain(), signer, bundle, constructor, &salt).unwrap().0
    }

    /// Calls a view.
    pub fn view<R: Decode>(&mut self, call: impl Into<Call<R>>) -> R {
        self.chain().view(call).unwrap()
    }

    /// Sends a call that must succeed.
    #[track_caller]
    pub fn ok<T: Decode, E: Named>(
        &mut self,
        signer: &Signer,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Receipt<T> {
        let receipt = self.chain().send(signer, call).unwrap();
        *self.deposits.entry(bytes(signer.account())).or_default() += receipt.outcome.deposit;
        receipt
    }

    /// Sends a call that must succeed, and gives one contract's events of one type.
    #[track_caller]
    pub fn emits<Event: ink::env::Event + Decode, T: Decode, E: Named>(
        &mut self,
        signer: &Signer,
        call: impl Into<Call<Result<T, E>>>,
        emitter: AccountId,
    ) -> Vec<Event> {
        events_of(&self.ok(signer, call).outcome.events, emitter)
    }

    /// Sends a call that must fail with this error, and leave every balance and all storage as it was.
    #[track_caller]
    pub fn refused<T: Decode + Debug, E: Named + PartialEq>(
        &mut self,
        signer: &Signer,
        call: impl Into<Call<Result<T, E>>>,
        error: impl Into<E>,
    ) {
        let call = call.into();
        let before = self.chain().fingerprint();
        let outcome = self.chain().submit(signer, &call.raw).unwrap();
        assert_eq!(call.answer(&outcome).unwrap().unwrap_err(), error.into());
        assert_eq!(self.chain().fingerprint(), before, "a refused call changed something");
    }

    /// Sends a call in a contract's name, which stands in for a message of its own.
    pub fn as_contract<R: Decode>(
        &mut self,
        contract: AccountId,
        call: impl Into<Call<R>>,
    ) -> (R, Vec<inkade_core::call::Emitted>) {
        let call = call.into();
        let inkade_core::call::RawCall::Call { contract: to, value, data } = call.raw.clone()
        else {
            unreachable!("a typed call is a message")
        };
        // It needs money for the storage deposits that a signer would pay.
        let balance = self.chain().free_balance(bytes(contract));
        self.chain().set_balance(bytes(contract), balance + 10 * TOKEN);
        let outcome = self.chain().call(bytes(contract), bytes(to), value, data).unwrap();
        self.chain().set_balance(bytes(contract), balance);
        (call.answer(&outcome).unwrap(), outcome.events)
    }

    /// A signer's balance, with its storage deposits added back.
    pub fn worth(&mut self, signer: &Signer) -> Balance {
        let account = bytes(signer.account());
        let deposits = self.deposits.get(&account).copied().unwrap_or(0);
        self.chain().free_balance(account).checked_add_signed(deposits).unwrap()
    }

    /// What a contract can spend.
    pub fn held(&mut self, contract: AccountId) -> Balance {
        self.chain().free_balance(bytes(contract)) - inkade_sandbox::EXISTENTIAL_DEPOSIT
    }

    /// A wallet's profile.
    pub fn profile(&mut self, wallet: &Signer) -> Profile {
        self.view(registry(self.registry).profile(wallet.account()))
    }

    /// A channel of 100 tokens for a week, with a float of 2 and an allowance of 30.
    pub fn channel_terms(&mut self) -> Terms {
        let expires_at = self.chain().time() + 7 * DAY;
        Terms { deposit: 100 * TOKEN, float: 2 * TOKEN, daily_allowance: 30 * TOKEN, expires_at }
    }

    /// Opens such a channel, and gives its burner.
    pub fn open_channel(&mut self, wallet: &Signer) -> Signer {
        let burner = Signer::named(&format!("burner of {wallet:?}"));
        let terms = self.channel_terms();
        self.ok(wallet, channel::open(self.manager, wallet.account(), &burner, terms).unwrap());
        burner
    }
}
