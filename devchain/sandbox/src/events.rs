//! Clears the system's list of events between calls.

use crate::runtime::System;
use frame_support::{
    storage::{storage_prefix, unhashed},
    Blake2_128Concat, StorageHasher,
};

/// Does what `System::reset_events` does, in a time that does not grow with the state.
///
/// That one clears the index of topics by its prefix, which visits every key ever written.
pub fn clear() {
    let key = |item: &[u8]| storage_prefix(b"System", item);
    let index = key(b"EventTopics");
    for topic in System::read_events_no_consensus().flat_map(|record| record.topics) {
        unhashed::kill(&[&index[..], &Blake2_128Concat::hash(topic.as_ref())].concat());
    }
    unhashed::kill(&key(b"Events"));
    unhashed::kill(&key(b"EventCount"));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InkadeSandbox;
    use ink_sandbox::Sandbox;

    #[test]
    fn clearing_leaves_the_same_state_as_a_reset() {
        let root_after = |finish: fn()| {
            let mut chain = InkadeSandbox::default();
            chain.execute_with(|| {
                for topics in [&[][..], &[[1; 32].into()], &[[1; 32].into(), [2; 32].into()]] {
                    System::deposit_event_indexed(topics, frame_system::Event::CodeUpdated.into());
                }
                finish();
            });
            chain.take_snapshot().storage_root
        };
        assert_eq!(root_after(clear), root_after(System::reset_events));
        assert_ne!(root_after(clear), root_after(|| ()));
    }
}
