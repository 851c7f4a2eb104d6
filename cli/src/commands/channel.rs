//! `inkade channel`.

use super::output::Reply;
use ::manager::ChannelError;
use anyhow::Result;
use ink::scale::Encode;
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts,
    engine::{Right, Task},
    once::{Request, Subject, Verb},
    text::{moment, parse_seconds},
};
use inkade_native::{
    chain::{Chain, Client, Named},
    channel::Closed,
    failure::{Code, WithCode},
    player::Player,
    session::{Opening, Session},
};
use inkade_traits::{AccountId, Balance, Timestamp};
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
        /// What the burner gets at once [default: enough for a game on this chain]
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
    let manager = session.manager()?;
    let wallet = session.wallet()?;
    let token = session.node.token();
    let now = session.node.now()?;
    let after = |seconds: u32| now + Timestamp::from(seconds) * 1000;
    let amount = |text: &Option<String>| {
        text.as_deref().map(|text| token.parse(text).code(Code::Usage)).transpose()
    };
    match &command {
        Command::Show => {}
        Command::Close => return close(session, manager),
        Command::Open { deposit, allowance, float, expires_in } => {
            let opening = Opening {
                deposit: session.amount(deposit)?,
                float: amount(float)?,
                allowance: amount(allowance)?,
                expires_in_seconds: *expires_in,
            };
            session.open_channel(manager, opening)?;
        }
        Command::TopUp { amount } => {
            let amount = session.amount(amount)?;
            let call = AnyCall::new(contracts::manager(manager).top_up()).paying(amount);
            session.fund_channel(manager, format!("a top-up of {}", token.show(amount)), &call)?;
        }
        Command::Refill { amount } => {
            let amount = session.amount(amount)?;
            let call = AnyCall::new(contracts::manager(manager).refill(amount));
            session.fund_channel(manager, format!("a refill of {}", token.show(amount)), &call)?;
        }
        Command::Limit { allowance, expires_in } => {
            let allowance = amount(allowance)?;

            let request = Request::new(
                Subject::new(manager, Verb::Limit),
                "new limits for the channel".into(),
                (allowance, expires_in).encode(),
            );
            let player = Player::of_wallet(&session.key()?, manager);
            session.once(&player, None, request, &mut |node| {
                let old = node
                    .view(contracts::manager(manager).channel(wallet))?
                    .ok_or(ChannelError::NoChannel.refusal())?;
                let expires_at = expires_in.map_or(old.expires_at, after);
                let allowance = allowance.unwrap_or(old.daily_allowance);
                let call = AnyCall::new(
                    contracts::manager(manager).set_channel_limits(expires_at, allowance),
                );
                Ok(Task::new(call, Right::Wallet))
            })?;
        }
    }
    show(session, manager)
}

fn show(session: &mut Session, manager: AccountId) -> Result<Reply> {
    let player = session.player(manager)?;
    let node = &mut session.node;
    let Some(channel) = node.view(contracts::manager(manager).channel(player.wallet))? else {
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
        match channel.daily_allowance {
            Balance::MAX => "Allowance: all that the channel holds".into(),
            daily => {
                format!("Allowance: {} a day, {} left today", token.show(daily), token.show(left))
            }
        },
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

fn close(session: &mut Session, manager: AccountId) -> Result<Reply> {
    let closed = session.close_channel(manager)?;
    let token = session.node.token();
    let Closed { refund, swept, seats, stranded } = closed;
    let mut text = format!(
        "Closed. The wallet got {} from the channel and {} from the burner. Seats cleared: {seats}.",
        token.show(refund),
        token.show(swept)
    );
    if stranded > 0 {
        text += &format!(
            "\nThe burner's own {} is out of reach, as its key is not on this computer. Close again where it is.",
            token.show(stranded)
        );
    }
    Ok(Reply::new(
        text,
        json!({
            "refund": token.number(refund),
            "swept": token.number(swept),
            "stranded": token.number(stranded),
            "seats_cleared": seats,
        }),
    ))
}
