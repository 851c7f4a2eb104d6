-- `skeleton` is the name without what a look-alike would change. `former` is that of the name
-- before it, which stays the wallet's for a while. `changed` is the time in its last request.
CREATE TABLE names (
    wallet BLOB PRIMARY KEY,
    name TEXT NOT NULL,
    skeleton TEXT NOT NULL UNIQUE,
    is_bot INTEGER NOT NULL,
    former TEXT,
    changed INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX names_by_former ON names (former);

-- The names that the operator has taken from each wallet.
CREATE TABLE removed (wallet BLOB NOT NULL, skeleton TEXT NOT NULL, PRIMARY KEY (wallet, skeleton)) WITHOUT ROWID;
