//! Blocks and trie nodes, on disk or in memory.
//!
//! Trie nodes are kept by their hash and never removed, so every block's state can be read.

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

type Hash = [u8; 32];

const NODES: TableDefinition<&Hash, &[u8]> = TableDefinition::new("trie nodes");
const BLOCKS: TableDefinition<&Hash, &[u8]> = TableDefinition::new("blocks");
/// The hash of each block of the best chain, by its number.
const BEST: TableDefinition<u32, &Hash> = TableDefinition::new("best chain");
/// By how many milliseconds the chain's clock is ahead.
const CLOCK: TableDefinition<(), u64> = TableDefinition::new("clock");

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

impl TrieBackendStorage<Blake2Hasher> for Nodes {
    fn get(&self, hash: &H256, _place: hash_db::Prefix) -> Result<Option<Vec<u8>>, String> {
        let node = self.0.get(&hash.0).map_err(|error| error.to_string())?;
        Ok(node.map(|node| node.value().to_vec()))
    }
}
