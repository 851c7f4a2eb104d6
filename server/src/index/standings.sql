-- Each wallet's score on each leaderboard: `points`, a game's name for its rating, and `week N`
-- for the newest week in which it has earned any.
CREATE TABLE standings (
    wallet BLOB NOT NULL,
    board TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (wallet, board)
) WITHOUT ROWID;
CREATE INDEX standings_by_score ON standings (board, score);

-- The wallets whose awards have changed since their standings were worked out.
CREATE TABLE uncounted (wallet BLOB PRIMARY KEY) WITHOUT ROWID;
INSERT INTO uncounted SELECT DISTINCT wallet FROM awards;
CREATE TRIGGER award_added AFTER INSERT ON awards BEGIN
    INSERT OR IGNORE INTO uncounted VALUES (new.wallet);
END;
CREATE TRIGGER award_undone AFTER DELETE ON awards BEGIN
    INSERT OR IGNORE INTO uncounted VALUES (old.wallet);
END;
