-- `skeleton` is the name without what a look-alike would change, and `changed` the time in the wallet's last request.
CREATE TABLE names (
    wallet BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    skeleton TEXT NOT NULL UNIQUE,
    is_bot INTEGER NOT NULL,
    changed INTEGER NOT NULL
) WITHOUT ROWID;

-- The last names that each wallet has given up, which stay its own for a while.
CREATE TABLE former (skeleton TEXT PRIMARY KEY, wallet BLOB NOT NULL, until INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX former_by_wallet ON former (wallet, until);

-- The names that the operator has taken from each wallet.
CREATE TABLE removed (wallet BLOB NOT NULL, skeleton TEXT NOT NULL, PRIMARY KEY (wallet, skeleton)) WITHOUT ROWID;
