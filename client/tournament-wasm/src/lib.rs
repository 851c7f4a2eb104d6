//! Tournaments for a browser. It reads the chain as the core does, and leaves all sending to that.

#[allow(dead_code, reason = "the core uses the rest")]
#[path = "../../wasm/src/bridge.rs"]
mod bridge;
mod calls;
#[allow(dead_code, reason = "the core uses the rest")]
#[path = "../../wasm/src/chain.rs"]
mod chain;
mod sheet;
