//! The bundles and the node under other people's tools. `scripts/test --tools` runs these.

mod examples;
mod guide;
mod ink_e2e_suite;
