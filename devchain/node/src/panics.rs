//! Code that panics on bad input, as a runtime and a database do.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

/// Runs some code, and gives the message of any panic in place of printing it.
pub fn catch_panic<T>(action: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static IS_CAUGHT: Cell<bool> = const { Cell::new(false) });
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_CAUGHT.get() {
                report(panic);
            }
        }));
    });
    let was_caught = IS_CAUGHT.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(action));
    IS_CAUGHT.set(was_caught);
    result.map_err(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        message.or(panic.downcast_ref().copied()).unwrap_or("?").into()
    })
}
