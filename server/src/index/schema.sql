-- The newest blocks that have been read, by which a fork is noticed after a stop.
CREATE TABLE blocks (number INTEGER PRIMARY KEY, hash BLOB NOT NULL);

-- The blocks that have not been read: not yet, or because the node had pruned them.
CREATE TABLE gaps (first INTEGER PRIMARY KEY, last INTEGER NOT NULL, is_pruned INTEGER NOT NULL);

-- Each game, as its contract showed it in `block`.
CREATE TABLE games (
    contract BLOB NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    block INTEGER NOT NULL,
    state BLOB NOT NULL,
    live BLOB,
    fee TEXT NOT NULL,
    PRIMARY KEY (contract, id)
);
CREATE INDEX games_by_block ON games (block);

-- The games that have to be read again.
CREATE TABLE stale (
    contract BLOB NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (contract, id)
) WITHOUT ROWID;

-- A game's places in the lists: everyone's, whose wallet is empty, and each of its players'.
CREATE TABLE places (
    wallet BLOB NOT NULL,
    list TEXT NOT NULL,
    rank INTEGER NOT NULL,
    contract BLOB NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    is_ranked INTEGER NOT NULL,
    is_reserved INTEGER NOT NULL,
    is_void INTEGER NOT NULL,
    PRIMARY KEY (wallet, list, rank, contract, id)
) WITHOUT ROWID;
CREATE INDEX places_by_kind ON places (wallet, list, kind, rank, contract, id, is_ranked, is_reserved, is_void);
CREATE INDEX places_by_game ON places (contract, id);

CREATE TABLE events (
    contract BLOB NOT NULL,
    id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    position INTEGER NOT NULL,
    time INTEGER NOT NULL,
    topics BLOB NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (contract, id, block, position)
) WITHOUT ROWID;
CREATE INDEX events_by_block ON events (block);

-- The registry's `Awarded` events.
CREATE TABLE awards (
    contract BLOB NOT NULL,
    id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    position INTEGER NOT NULL,
    time INTEGER NOT NULL,
    wallet BLOB NOT NULL,
    kind TEXT NOT NULL,
    rating INTEGER,
    data BLOB NOT NULL,
    PRIMARY KEY (contract, id, block, position)
) WITHOUT ROWID;
CREATE INDEX awards_by_wallet ON awards (wallet, kind, block, position, rating);
CREATE INDEX awards_by_block ON awards (block);

-- What the house's accounts spent and earned, and the sums of that and of each contract's fees.
-- Amounts are in digits, as SQLite has no number that large.
CREATE TABLE entries (block INTEGER NOT NULL, account BLOB NOT NULL, heading TEXT NOT NULL, amount TEXT NOT NULL);
CREATE INDEX entries_by_block ON entries (block);
CREATE TABLE totals (
    account BLOB NOT NULL,
    heading TEXT NOT NULL,
    amount TEXT NOT NULL,
    PRIMARY KEY (account, heading)
) WITHOUT ROWID;
