//! The committed bundles, the client and the example scripts on a real node.
//! Run these through `scripts/test --node`.

mod chance;
mod commands;
mod faults;
mod proxy;
mod user;

/// The node that `scripts/test` started.
fn url() -> String {
    std::env::var("INKADE_TEST_URL").expect("run this through scripts/test --node")
}
