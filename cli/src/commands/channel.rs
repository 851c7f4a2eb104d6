//! `inkade channel`.

use super::output::{moment, parse_seconds, Reply};
use crate::{
    chain::{Address, Call, Chain, Client, Named},
    channel::{self, Terms},
    contracts::manager,
    player::Player,
    session::Session,
};
use anyhow::Result;
use inkade_core::call::AnyCall;
use inkade_traits::{AccountId, Timestamp};
use manager::ChannelError;
use serde_json::json;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Make a burner on this computer, and open a channel for it.
    Open {
        /// What to put into the channel, for stakes and fees.
        #[arg(value_name = "AMOUNT")]
        deposit: String,
        /// The most that the burner may draw in a day [default: the deposit]
        #[arg(long, value_name = "AMOUNT")]
        allowance: Option<String>,
        /// What the burner gets at once [default: 2, or the deposit if less]
        #[arg(long, value_name = "AMOUNT")]
        float: Option<String>,
        /// How long the burner works.
        #[arg(long, value_name = "TIME", default_value = "30d", value_parser = parse_seconds)]
        expires_in: u32,
    },
    /// Show your channel.
    Show,
    /// Add to your channel.
    TopUp { amount: String },
    /// Send the burner money from the channel, outside its allowance.
    Refill { amount: String },
    /// Change the allowance or the expiry.
    #[command(arg_required_else_help = true)]
    Limit {
        /// The most that the burner may draw in a day.
        #[arg(long, value_name = "AMOUNT")]
        allowance: Option<String>,
        /// How long from now the burner works.
        #[arg(long, value_name = "TIME", value_parser = parse_seconds)]
        expires_in: Option<u32>,
    },
    /// Take the burner off its seats, and get back all that it and the channel hold.
    Close,
}

pub fn run(session: &mut Session, command: Command) -> Result<Reply> {
    let hub = session.manager()?;
    let wallet = session.wallet()?;
    let now = session.node.now()?;
    let after = |seconds: u32| now + Timestamp::from(seconds) * 1000;
    let action = format!("{} {command:?}", Address(hub));
    let call: Call<Result<(), ChannelError>> = match &command {
        Command::Show => return show(session, hub),
        Command::Close => return close(session, hub),
        Command::Open { deposit, allowance, float, expires_in } => {
            let deposit = session.amount(deposit)?;
            let or = |text: &Option<String>, default| {
                text.as_deref().map_or(Ok(default), |t| session.amount(t))
            };
            let terms = Terms {
                deposit,
                float: or(float, deposit.min(Player::FLOAT_TOKENS * session.node.token().one()))?,
                daily_allowance: or(allowance, deposit)?,
                expires_at: after(*expires_in),
            };
            let key = session.key()?;
            let file = session.burner_file(hub)?;
            session.once(&action, &action, |node| {
                // The key is on disk before any money goes to it.
                let call = channel::open(hub, wallet, &file.make(node, &key)?, terms)?;
                Ok((key, AnyCall::new(call)))
            })?;
            return show(session, hub);
        }
        Command::TopUp { amount } => {
            manager(hub).top_up().transferred_value(session.amount(amount)?).into()
        }
        Command::Refill { amount } => manager(hub).refill(session.amount(amount)?).into(),
        Command::Limit { allowance, expires_in } => {
            let old = session
                .node
                .view(manager(hub).channel(wallet))?
                .ok_or(ChannelError::NoChannel.refusal())?;
            let allowance = allowance
                .as_deref()
                .map_or(Ok(old.daily_allowance), |text| session.amount(text))?;
            manager(hub)
                .set_channel_limits(expires_in.map_or(old.expires_at, after), allowance)
                .into()
        }
    };
    let key = session.key()?;
    session.once(&action, &action, |_| Ok((key, AnyCall::new(call))))?;
    show(session, hub)
}

fn show(session: &mut Session, hub: AccountId) -> Result<Reply> {
    let player = session.player(hub)?;
    let node = &mut session.node;
    let Some(channel) = node.view(manager(hub).channel(player.wallet))? else {
        return Ok(Reply::new(
            "No channel. `inkade channel open AMOUNT` opens one.",
            json!({ "channel": null }),
        ));
    };
    let token = node.token();
    let now = node.now()?;
    let held = node.balance(channel.burner)?;
    let at_hand = player.burner.is_some_and(|burner| burner.account() == channel.burner);
    let left = channel.allowance_left(now);
    let text = [
        format!("Channel:   {}", token.show(channel.balance)),
        format!("Burner:    {} with {}", Address(channel.burner), token.show(held)),
        format!(
            "Allowance: {} a day, {} left today",
            token.show(channel.daily_allowance),
            token.show(left)
        ),
        format!(
            "{}   {}",
            if now < channel.expires_at { "Expires:" } else { "Expired:" },
            moment(channel.expires_at)
        ),
        if at_hand {
            ""
        } else {
            "The burner's key is not on this computer. Close the channel to open another."
        }
        .into(),
    ];
    let json = json!({
        "balance": token.number(channel.balance),
        "burner": Address(channel.burner),
        "burner_balance": token.number(held),
        "burner_key_here": at_hand,
        "daily_allowance": token.number(channel.daily_allowance),
        "allowance_left": token.number(left),
        "expires_at_ms": channel.expires_at,
    });
    Ok(Reply::new(text.join("\n"), json!({ "channel": json })))
}

fn close(session: &mut Session, hub: AccountId) -> Result<Reply> {
    let key = session.key()?;
    let file = session.burner_file(hub)?;
    // A key that cannot be read must not keep the wallet from its channel.
    let burner = file.load().unwrap_or_else(|error| {
        eprintln!("The burner's own balance stays where it is: {error:#}");
        None
    });
    let closed =
        channel::close(&mut session.node, hub, &key, burner.as_ref().map(|(burner, _)| burner))?;
    if burner.is_some() {
        file.remove()?;
    }
    let token = session.node.token();
    let refund = closed.refund;
    let swept = closed.swept;
    let seats = closed.seats;
    let text = format!(
        "Closed. The wallet got {} from the channel and {} from the burner. Seats cleared: {seats}.",
        token.show(refund),
        token.show(swept)
    );
    Ok(Reply::new(
        text,
        json!({ "refund": token.number(refund), "swept": token.number(swept), "seats_cleared": seats }),
    ))
}
