//! Which trie nodes some states are made of.

use crate::store::{Hash, Nodes};
use anyhow::{anyhow, Result};
use sp_core::{Blake2Hasher, H256};
use sp_trie::NodeCodec;
use std::collections::HashSet;
use trie_db::{
    node::{Node, NodeHandle, Value},
    NodeCodec as _,
};

/// The hashes of all that can be reached from some roots, the contracts' own tries included.
pub fn from_roots(nodes: &Nodes, roots: Vec<H256>) -> Result<HashSet<Hash>> {
    let mut found = HashSet::new();
    // Each comes with whether it is known to be a node.
    let mut next = Vec::from_iter(roots.into_iter().map(|root| (root.0, true)));
    let mut values = Vec::new();
    while let Some((hash, is_node)) = next.pop() {
        let Some(bytes) = nodes.bytes(&hash)?.filter(|_| found.insert(hash)) else { continue };
        let (children, value) = match NodeCodec::<Blake2Hasher>::decode(&bytes) {
            Ok(Node::Leaf(_, value)) => (Default::default(), Some(value)),
            Ok(Node::NibbledBranch(_, children, value)) => (children, value),
            Err(error) if is_node => return Err(anyhow!("a trie node is damaged: {error:?}")),
            _ => continue,
        };
        for child in children.into_iter().flatten() {
            if let NodeHandle::Hash(hash) = child {
                next.push((hash.try_into()?, is_node));
            }
        }
        match value {
            Some(Value::Node(hash)) => values.push(Hash::try_from(hash)?),
            // The root of a contract's trie is stored as a value.
            Some(Value::Inline(value)) => next.extend(value.try_into().map(|root| (root, false))),
            None => {}
        }
    }
    found.extend(values);
    Ok(found)
}
