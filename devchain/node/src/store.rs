//! Blocks and trie nodes, on disk or in memory.
//!
//! Trie nodes are kept by their hash, so the states of many blocks share them.

use crate::reachable;
use anyhow::{bail, ensure, Context, Result};
use inkade_node_runtime::Header;
use redb::{
    backends::InMemoryBackend, Database, DatabaseError, ReadOnlyTable, ReadableTable,
    TableDefinition,
};
use scale::{Decode, Encode};
use sp_core::{Blake2Hasher, H256};
use sp_state_machine::{BackendTransaction, TrieBackendStorage};
use std::{fs, path::Path};

/// The format of a state folder.
const VERSION: &str = "1";
const CACHE_BYTES: usize = 16 << 20;

pub type Hash = [u8; 32];

const NODES: TableDefinition<&Hash, &[u8]> = TableDefinition::new("trie nodes");
const BLOCKS: TableDefinition<&Hash, &[u8]> = TableDefinition::new("blocks");
/// The hash of each block of the best chain, by its number.
const BEST: TableDefinition<u32, &Hash> = TableDefinition::new("best chain");
/// By how many milliseconds the chain's clock is ahead.
const CLOCK: TableDefinition<(), u64> = TableDefinition::new("clock");

/// The oldest block whose state is kept.
const OLDEST: TableDefinition<(), u32> = TableDefinition::new("oldest state");

/// A block, with its extrinsics as bytes.
#[derive(Clone, Encode, Decode)]
pub struct Block {
    pub header: Header,
    pub extrinsics: Vec<Vec<u8>>,
}

/// A block, and the trie nodes that its state adds.
pub struct Sealed {
    pub block: Block,
    pub nodes: BackendTransaction<Blake2Hasher>,
}

pub struct Store(Database);

impl Store {
    pub fn open(folder: Option<&Path>) -> Result<Self> {
        let mut builder = Database::builder();
        builder.set_cache_size(CACHE_BYTES).create_with_file_format_v3(true);
        let database = match folder {
            None => builder.create_with_backend(InMemoryBackend::new())?,
            Some(folder) => {
                let open = || {
                    check_version(folder)?;
                    match builder.create(folder.join("chain.redb")) {
                        Err(DatabaseError::DatabaseAlreadyOpen) => {
                            bail!("another node is using it")
                        }
                        database => Ok(database?),
                    }
                };
                open().with_context(|| format!("cannot keep the chain in {}", folder.display()))?
            }
        };
        // A table cannot be read before it is made.
        let write = database.begin_write()?;
        write.open_table(NODES)?;
        write.open_table(BLOCKS)?;
        write.open_table(BEST)?;
        write.open_table(CLOCK)?;
        write.open_table(OLDEST)?;
        write.commit()?;
        Ok(Self(database))
    }

    /// Stores a block, and makes some blocks part of the best chain, all or nothing.
    /// It is on the disk when this returns.
    pub fn save(
        &self,
        Sealed { block, mut nodes }: Sealed,
        best: &[Header],
        clock: u64,
    ) -> Result<()> {
        let write = self.0.begin_write()?;
        {
            let mut table = write.open_table(NODES)?;
            for (key, (node, _)) in nodes.drain().into_iter().filter(|(_, (_, uses))| *uses > 0) {
                // The key is the node's place in the trie, and then its hash.
                table.insert(key.last_chunk().context("a node has a hash")?, &node[..])?;
            }
            write.open_table(BLOCKS)?.insert(&block.header.hash().0, &block.encode()[..])?;
            let mut table = write.open_table(BEST)?;
            for header in best {
                table.insert(header.number, &header.hash().0)?;
            }
            write.open_table(CLOCK)?.insert((), clock)?;
        }
        Ok(write.commit()?)
    }

    pub fn block(&self, hash: H256) -> Result<Option<Block>> {
        let bytes = self.0.begin_read()?.open_table(BLOCKS)?.get(&hash.0)?;
        Ok(bytes.map(|bytes| Block::decode(&mut bytes.value())).transpose()?)
    }

    /// The hash of a block of the best chain.
    pub fn hash(&self, number: u32) -> Result<Option<H256>> {
        Ok(self.0.begin_read()?.open_table(BEST)?.get(number)?.map(|hash| H256(*hash.value())))
    }

    /// The number of the best block, unless the store is new.
    pub fn height(&self) -> Result<Option<u32>> {
        Ok(self.0.begin_read()?.open_table(BEST)?.last()?.map(|(number, _)| number.value()))
    }

    pub fn clock(&self) -> Result<u64> {
        Ok(self.0.begin_read()?.open_table(CLOCK)?.get(())?.map_or(0, |ahead| ahead.value()))
    }

    /// The oldest block whose state is kept.
    pub fn oldest(&self) -> Result<u32> {
        Ok(self.0.begin_read()?.open_table(OLDEST)?.get(())?.map_or(0, |number| number.value()))
    }

    /// Removes the states before one block, and but for the first the blocks before another.
    /// Nothing may be saved meanwhile.
    pub fn prune(&self, oldest_state: u32, oldest_block: u32) -> Result<()> {
        let write = self.0.begin_write()?;
        {
            let (mut roots, mut old) = (Vec::new(), Vec::new());
            let mut blocks = write.open_table(BLOCKS)?;
            for entry in blocks.iter()? {
                let (hash, block) = entry?;
                let Header { number, state_root, .. } = Header::decode(&mut block.value())?;
                roots.extend((number >= oldest_state).then_some(state_root));
                old.extend((1..oldest_block).contains(&number).then_some(*hash.value()));
            }
            old.iter().try_for_each(|hash| blocks.remove(hash).map(drop))?;
            let mut best = write.open_table(BEST)?;
            let first =
                best.range(1..)?.next().transpose()?.map_or(1, |(number, _)| number.value());
            (first..oldest_block).try_for_each(|number| best.remove(number).map(drop))?;

            let kept = reachable::from_roots(&self.nodes()?, roots)?;
            let mut nodes = write.open_table(NODES)?;
            let hashes = nodes.iter()?.map(|entry| entry.map(|(hash, _)| *hash.value()));
            for hash in hashes.collect::<Result<Vec<_>, _>>()? {
                if !kept.contains(&hash) {
                    nodes.remove(&hash)?;
                }
            }
            write.open_table(OLDEST)?.insert((), oldest_state)?;
        }
        Ok(write.commit()?)
    }

    pub fn nodes(&self) -> Result<Nodes> {
        Ok(Nodes(self.0.begin_read()?.open_table(NODES)?))
    }
}

/// Marks a new folder with the format's version, and refuses one that has another.
fn check_version(folder: &Path) -> Result<()> {
    let path = folder.join("version");
    if !path.try_exists()? {
        fs::create_dir_all(folder)?;
        let draft = path.with_extension("new");
        fs::write(&draft, format!("{VERSION}\n"))?;
        fs::rename(draft, &path)?;
    }
    let version = fs::read_to_string(&path)?;
    let version = version.trim();
    ensure!(
        version == VERSION,
        "it has format version {version:.20?}, and this node reads {VERSION}"
    );
    Ok(())
}

/// The trie nodes that were stored when this was made.
pub struct Nodes(ReadOnlyTable<&'static Hash, &'static [u8]>);

impl Nodes {
    pub fn bytes(&self, hash: &Hash) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(hash)?.map(|node| node.value().to_vec()))
    }
}

impl TrieBackendStorage<Blake2Hasher> for Nodes {
    fn get(&self, hash: &H256, _place: hash_db::Prefix) -> Result<Option<Vec<u8>>, String> {
        self.bytes(&hash.0).map_err(|error| error.to_string())
    }
}
