//! Blocks and trie nodes, on disk or in memory.
//!
//! Trie nodes are kept by their hash, so the states of many blocks share them.

use crate::{catch_panic, reachable};
use anyhow::{bail, ensure, Context, Result};
use inkade_node_runtime::Header;
use redb::{
    backends::InMemoryBackend, Database, DatabaseError, ReadOnlyTable, ReadableTable, StorageError,
    TableDefinition,
};
use scale::{Decode, Encode};
use sp_core::{Blake2Hasher, H256};
use sp_state_machine::{BackendTransaction, TrieBackendStorage};
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

/// The format of a state folder.
const VERSION: &str = "1";
/// The chain's file in its folder.
pub const FILE: &str = "chain.redb";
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

/// The chain's file is not what the node wrote.
#[derive(Debug, thiserror::Error)]
#[error("{} is damaged; put a backup in its place, or remove its folder to begin a new chain", .0.display())]
pub struct Damaged(pub PathBuf);

pub struct Store(Database);

fn builder() -> redb::Builder {
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES).create_with_file_format_v3(true);
    builder
}

impl Store {
    /// Opens a chain, or has `begin` make one. A new file gets its name only once it has a block,
    /// so a start that fails leaves nothing in the way.
    pub fn open(folder: Option<&Path>, begin: impl Fn(&Self) -> Result<()>) -> Result<Self> {
        let Some(folder) = folder else {
            let store = Self::new(builder().create_with_backend(InMemoryBackend::new())?)?;
            return begin(&store).map(|()| store);
        };
        let open = || {
            check_version(folder)?;
            let path = folder.join(FILE);
            if !path.try_exists()? {
                let draft = tempfile::NamedTempFile::new_in(folder)?;
                begin(&Self::new(builder().create_file(draft.reopen()?)?)?)?;
                draft.persist_noclobber(&path)?;
            }
            catch_panic(|| Self::read(&path)).unwrap_or_else(|_| bail!(Damaged(path)))
        };
        open().with_context(|| format!("cannot keep the chain in {}", folder.display()))
    }

    fn read(path: &Path) -> Result<Self> {
        let store = match builder().open(path) {
            Err(DatabaseError::DatabaseAlreadyOpen) => bail!("another node is using it"),
            Err(error) if is_damage(&error) => bail!(Damaged(path.into())),
            database => Self::new(database?)?,
        };
        ensure!(store.height()?.is_some(), Damaged(path.into()));
        Ok(store)
    }

    fn new(database: Database) -> Result<Self> {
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
    /// Nothing may be saved meanwhile. It tells how many trie nodes are left.
    pub fn prune(&self, oldest_state: u32, oldest_block: u32) -> Result<usize> {
        let write = self.0.begin_write()?;
        let left = {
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
            kept.len()
        };
        write.commit()?;
        Ok(left)
    }

    pub fn nodes(&self) -> Result<Nodes> {
        Ok(Nodes(self.0.begin_read()?.open_table(NODES)?))
    }
}

/// Whether a file cannot be opened for what is in it, and not for its disk or its owner.
pub fn is_damage(error: &DatabaseError) -> bool {
    match error {
        DatabaseError::Storage(StorageError::Io(error)) => {
            matches!(error.kind(), ErrorKind::InvalidData | ErrorKind::UnexpectedEof)
        }
        error => matches!(error, DatabaseError::Storage(StorageError::Corrupted(_))),
    }
}

/// Marks a new folder with the format's version, and refuses one that has another.
fn check_version(folder: &Path) -> Result<()> {
    let path = folder.join("version");
    if !path.try_exists()? || path.metadata()?.len() == 0 {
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
