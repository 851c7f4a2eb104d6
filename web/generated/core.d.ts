/* tslint:disable */
/* eslint-disable */
/**
 * A board, and what a player has in hand at it.
 */
export interface Grip {
    kind: Kind;
    fen: string;
    side: Side;
    isMyMove: boolean;
    path: number[];
    premove: number[];
}

/**
 * A burner's account, and the root of the hash chains that were made with it.
 */
export interface Lent {
    burner: Address;
    root: string;
}

/**
 * A casual battle takes a number from the roster, and a ranked one a ticket.
 */
export interface Recruit {
    number?: number;
    ticket?: Ticket;
    /**
     * The crate to spend.
     */
    spend?: number;
    medicBelow: number;
}

/**
 * A character that a site has signed, as the site sends it.
 */
export interface Ticket {
    character: unknown;
    expires_at_ms: number;
    signature: string;
}

/**
 * A game that is wanted, from one wallet's seat.
 */
export interface Proposal {
    kind: Kind;
    stake: bigint;
    isRanked: boolean;
    /**
     * A race has only a `base`, which is the time for a turn.
     */
    clock: Clock;
    way: Way;
    side?: Side;
    position?: string;
}

/**
 * A game's contract.
 */
export interface GameContract {
    kind: Kind;
    contract: Address;
    listing: Listing;
}

/**
 * A listed contract that is none of ours.
 */
export interface Other {
    name: string;
    contract: Address;
    listing: Listing;
}

/**
 * A note as version 2 stored it.
 */
export interface OldNote {
    /**
     * Words such as `WALLET join CONTRACT ID`.
     */
    subject: string;
    what: string;
    isQuiet?: boolean;
    extrinsic: string;
    signer: Address;
    nonce: number;
    /**
     * The first and the last block that can have it.
     */
    blocks: [number, number];
    specVersion: number;
}

/**
 * A runtime's error: its name in the chain's metadata, and words for it.
 */
export interface Failure {
    variant: string;
    reason: string;
}

/**
 * A turn that is not sent yet.
 */
export interface Draft {
    race: Race;
    /**
     * The rolls that are left, as far as they are certain. With none, the turn is whole.
     */
    rolls: number[];
    choices: Choice[];
    /**
     * The code of the choice that a bot would make.
     */
    advice: string | undefined;
    /**
     * For each skill, in a racer's order, why it cannot go with the roll if no choice has it.
     */
    obstacles: string[];
    wrecks: Wreck[];
    /**
     * What has been played so far.
     */
    words: string;
}

/**
 * A wallet, and every burner that it has had in this browser, the newest first.
 */
export interface Me {
    wallet: Address;
    /**
     * Whether the wallet's own key is in this browser.
     */
    hasKey: boolean;
    /**
     * What that key derives for `rootsPurpose`, in hex.
     */
    secret?: string;
    /**
     * Whether its phrase is all the backup that it has, so that no new secret may rest on a burner.
     */
    hasPhrase: boolean;
    burners: Lent[];
}

/**
 * An ended game in words, for one reader.
 */
export interface Summary {
    headline: string;
    how: string;
    money: string | undefined;
    /**
     * Why there are no points.
     */
    noPoints: string | undefined;
}

/**
 * An event of a contract's, in hex with no prefix.
 */
export interface Event {
    contract: Address;
    topics: string[];
    data: string;
}

/**
 * As much of a `Game` as the core needs back.
 */
export interface Seen {
    gameRef: GameRef;
    bytes: string;
    live: Encoded | undefined;
}

/**
 * By what a side's captures exceed the other's.
 */
export interface Captures {
    /**
     * The other side's letters.
     */
    pieces: string;
    lead: number;
}

/**
 * How a duel's moves are made.
 */
export type Way = "refereed" | "unrefereed" | "chain";

/**
 * How a game's contract is set up.
 */
export interface Terms {
    owner: Address;
    settings: Settings;
    games: number;
    /**
     * For solitaire.
     */
    dealing: Dealing | undefined;
    /**
     * Whether its ranked games take signed characters.
     */
    isAttested: boolean;
    /**
     * Who signs them.
     */
    attestor: Address | undefined;
}

/**
 * How good a character is at something, from 0 to 1 beside the best of the roster.
 */
export interface Talent {
    name: string;
    share: number;
    value: string;
}

/**
 * In seconds.
 */
export interface Clock {
    base: number;
    increment: number;
}

/**
 * Some games, the newest first.
 */
export interface History {
    entries: Entry[];
    /**
     * How many there are.
     */
    total: number;
}

/**
 * Something that can be done with a roll.
 */
export interface Choice {
    code: string;
    /**
     * The vehicle that moves or is deployed. A pass has none.
     */
    vehicle: number | undefined;
    isDeploy: boolean;
    /**
     * The tile on which it lands.
     */
    landing: number | undefined;
    power: Power | undefined;
    /**
     * The name of the vehicle at which the skill points.
     */
    target: string | undefined;
    /**
     * The names of the vehicles that it sends home.
     */
    victims: string[];
}

/**
 * Something to do in a game. One with a `step` is void once the game has gone on from there.
 */
export type Act = { join: { stake: bigint; moveKey?: LiveKey } } | { settle: { log: string; ruling?: string } } | { enlist: { recruit: Recruit } } | { move: { step: number; action: string } } | { turn: { step: number; actions: string[] } } | { cards: { step: number; moves: string[] } } | { draw: { way: DrawWay } } | "leave" | "resign" | "claimTimeout" | "comeBack" | "carryOn" | { contest: { progress?: string } } | "chore" | "lend" | "recall";

/**
 * The cards, after some moves that are not sent yet.
 */
export interface Layout {
    stacks: Stack[];
    /**
     * The moves that can be made now.
     */
    shifts: Shift[];
    /**
     * The code of drawing, if that can be done now.
     */
    draw: string | undefined;
    advice: Advice | undefined;
    /**
     * Whether the moves must go to the chain before another can be made.
     */
    mustSend: boolean;
    /**
     * How many more moves can go with them.
     */
    room: number;
    isEasy: boolean;
    isCasual: boolean;
    /**
     * Whether it is live, and none of its cards is known here.
     */
    isOffChain: boolean;
    awaitsDealer: boolean;
    moves: number;
    playedMillis: number;
}

/**
 * The end that the rules give a line, taking any draw that could be claimed.
 */
export interface Finish {
    winner: Side | undefined;
    how: string;
}

/**
 * The fighters by seat, as a round left them.
 */
export interface Scene {
    title: string;
    lines: string[];
    attackers: number[];
    fighters: Fighter[];
}

/**
 * The hand after a touch.
 */
export interface Picked {
    /**
     * The chosen piece's square, and those that it has been taken to.
     */
    path: number[];
    /**
     * The same, for a move that waits for the turn.
     */
    premove: number[];
    /**
     * Whichever of the two the piece is shown at the end of.
     */
    held: number[];
    /**
     * Where the piece can go next.
     */
    targets: number[];
    isPromoting: boolean;
    /**
     * The move, once it is whole.
     */
    action: string | undefined;
    objection: string | undefined;
}

/**
 * What a block says of a transaction.
 */
export type Found = "absent" | "pruned" | "untold" | { succeeded: Events } | { failed: Failure };

/**
 * What a chain asks for storage, and for a call with the weight of a move.
 */
export interface Tariff {
    perItem: bigint;
    perByte: bigint;
    existential: bigint;
    perMove: bigint;
}

/**
 * What a game earned a wallet, and how the wallet stood after it.
 */
export interface Award {
    wallet: Address;
    points: number;
    /**
     * The same, with its causes.
     */
    words: string;
    total: number;
    rating: number | undefined;
    block: number;
    at: number;
}

/**
 * What a player brings to a live game.
 */
export interface LiveKey {
    address: Address;
    pledge?: Pledged;
}

/**
 * What a seat that wants a draw can do about it.
 */
export type DrawWay = "claim" | "accept" | "offer";

/**
 * What a win brings beside one's own stake.
 */
export interface Winnings {
    prize: bigint;
    fee: bigint;
}

/**
 * What moves a live game on.
 */
export type LiveEvent = { update: Seen } | { receive: string } | "disconnect" | "tick" | "offline" | "reload" | { play: string } | { draw: string } | "resign" | "callOff" | "close" | "insist";

/**
 * What one event is about.
 */
export interface Touch {
    contract: Address;
    /**
     * The game, if the contract is a game's.
     */
    id: number | undefined;
    /**
     * Whether a game was opened, begun or ended, or its seats changed.
     */
    isSeating: boolean;
    isAward: boolean;
    /**
     * Whether a manager has listed or retired a game.
     */
    isListing: boolean;
    /**
     * Whose money, points, tokens or list of games changed.
     */
    wallets: Address[];
}

/**
 * What sets a new game apart, beside its stake and its guests.
 */
export type Setup = { duel: { side: Side; clock: Clock; position?: string; moveKey?: LiveKey } } | { rhascau: { turnSeconds: number } } | { solitaire: { easy: boolean; moveKey?: LiveKey } } | { gangwars: { size: number } };

/**
 * What the chain has of a live game, or of a table that offers one.
 */
export interface Live {
    bytes: string;
    keys: Address[];
    referee: Address | undefined;
    /**
     * Whether it has gone on by ordinary moves, so that nothing signed counts any more.
     */
    isOnChain: boolean;
}

/**
 * Where a vehicle was destroyed.
 */
export interface Wreck {
    seat: number;
    name: string;
    tile: number;
}

/** An account, in SS58 with the generic prefix. */
export type Address = string;

/** Hashes and transactions are in hex, with no prefix. */
export interface Node {
    tips(): Tips;
    /** That of a block of the best chain as it is now. */
    hash(number: number): Promise<string | undefined>;
    find(hash: string, extrinsic: string): Promise<Found>;
    /** An account's next nonce after a block, if it exists there. */
    nonceAfter(hash: string, account: Address): Promise<number | undefined>;
    nextNonce(account: Address): Promise<number>;
    /** Hears that this will be asked next. */
    foreseeNonce(account: Address): void;
    specVersion(hash: string): Promise<number>;
    sign(unsigned: Unsigned): Promise<Signed>;
    broadcast(extrinsic: string): Promise<Refusal | undefined>;
    /** Waits for so many milliseconds, or less if a block comes. */
    pause(millis: number): Promise<void>;
    /** Keeps a transaction that a fork could drop, or with none forgets it. */
    record(name: string, transaction?: string): void;
}

export interface Advice {
    words: string;
    codes: string[];
}

export interface Asked {
    suite: Suite;
    me: Me;
    action: Action;
    /**
     * Two tries of one action have the same.
     */
    effect: string;
    /**
     * What to call it, such as `Your move`. With none, nobody has asked for it.
     */
    what?: string;
    /**
     * Whether the wallet's key is in an extension.
     */
    hasExtension: boolean;
}

export interface Battle {
    teams: string[];
    hasKits: boolean;
    /**
     * How many crates it gives for playing, and how many more for winning.
     */
    crates: [number, number];
    fighters: Fighter[];
    /**
     * What the crates of each seat hold, once it has ended.
     */
    loot: string[][];
    /**
     * The start and every round, once the teams are made.
     */
    scenes: Scene[];
}

export interface Best {
    isEasy: boolean;
    played: number;
    won: number;
    fewestMoves: number;
    bestMillis: number;
}

export interface BlockRef {
    number: number;
    hash: string;
}

export interface Card {
    /**
     * From 0 for an Ace.
     */
    rank: number;
    /**
     * Clubs, spades, hearts, diamonds.
     */
    suit: number;
    isRed: boolean;
    name: string;
}

export interface Channel {
    burner: Address;
    balance: bigint;
    /**
     * What the burner itself holds.
     */
    float: bigint;
    /**
     * Whether that is too little to pay for a move, or for drawing more.
     */
    isEmpty: boolean;
    /**
     * Whether it holds more than it should.
     */
    hasSurplus: boolean;
    expiresAt: number;
    /**
     * With none, it may draw all that the channel holds.
     */
    dailyAllowance: bigint | undefined;
    allowanceLeft: bigint;
}

export interface Check {
    what: string;
    holds: boolean;
}

export interface Cooldown {
    power: Power;
    /**
     * In how many rounds it is ready, unless it is used up.
     */
    rounds: number | undefined;
}

export interface Crate {
    collection: Address;
    id: number;
    boost: string;
}

export interface Dealing {
    price: bigint;
    dealers: number;
}

export interface Derived {
    salt: string;
    /**
     * The move key's secret.
     */
    seed: string;
}

export interface Description {
    rules: string;
    /**
     * Headings, each with what stands under it.
     */
    details: [string, string][];
    isDuel: boolean;
    isSolo: boolean;
    isStaked: boolean;
}

export interface Done {
    /**
     * The game that it made or joined.
     */
    id: number | undefined;
}

export interface Duel {
    fen: string;
    /**
     * Both seats, taken or not.
     */
    seats: Duellist[];
    /**
     * The seat to move.
     */
    mover: number;
    /**
     * Whether the clocks have started.
     */
    isTimed: boolean;
    /**
     * The seat whose offer of a draw stands.
     */
    drawOffer: number | undefined;
    /**
     * How a draw can be claimed, as in `by threefold repetition`.
     */
    claim: string | undefined;
}

export interface Duellist {
    side: Side;
    /**
     * Milliseconds.
     */
    timeLeft: number;
    draw: DrawWay;
    hasMoved: boolean;
}

export interface Encoded {
    bytes: string;
}

export interface End {
    /**
     * A seat, or in a battle a team.
     */
    winner: number | undefined;
    reason: string;
    /**
     * Whether it was called off, so that nobody won, lost or drew.
     */
    isVoid: boolean;
    at: number;
}

export interface Entry {
    gameRef: GameRef;
    table: Table;
}

export interface Fighter {
    hero: Hero;
    team: number;
    health: number;
    fullHealth: number;
    gear: string;
}

export interface Frame {
    seat: number;
    round: number;
    roll: number;
    words: string;
    wrecks: Wreck[];
    /**
     * The race after it.
     */
    race: Race;
}

export interface Funds {
    balance: bigint;
    channel: Channel | undefined;
    /**
     * The least that opens a channel.
     */
    minDeposit: bigint;
    /**
     * What a burner is filled to.
     */
    fullFloat: bigint;
}

export interface Game {
    gameRef: GameRef;
    /**
     * All of it, for the core to read again.
     */
    bytes: string;
    table: Table;
    /**
     * It changes with each move.
     */
    step: number;
    /**
     * How many seats it has.
     */
    capacity: number;
    clock: Clock | undefined;
    live: Live | undefined;
    /**
     * How it went for each seat, once it has ended.
     */
    fates: Fate[];
}

export interface GameRef {
    kind: Kind;
    contract: Address;
    id: number;
}

export interface Hero {
    /**
     * It tells one character from another.
     */
    id: number;
    weapon: 'melee' | 'ranged' | 'support';
    health: number;
    kits: number;
    talents: Talent[];
    /**
     * The threshold for medic kits that a bot would choose.
     */
    medicBelow: number;
}

export interface Leader {
    wallet: Address;
    points: number;
    rank: string;
}

export interface Line {
    start: string;
    plies: Ply[];
    /**
     * The side to move after them.
     */
    turn: Side;
    finish: Finish | undefined;
}

export interface LiveCards {
    /**
     * All of it, for the core to read again.
     */
    bytes: string;
    /**
     * The move key's secret, if the burner that made it is here.
     */
    seed: string | undefined;
}

export interface LiveState {
    /**
     * As if every turn were on the chain.
     */
    game: Game;
    /**
     * The moves in the log.
     */
    line: Line;
    log: string;
    ruling: string | undefined;
    /**
     * Whether the seat's move key is in this browser.
     */
    hasKey: boolean;
    isOffChain: boolean;
    /**
     * Whether it has ended, and the chain is yet to pay.
     */
    isOver: boolean;
    /**
     * Whether something must go to the chain, before any ordinary action.
     */
    isDue: boolean;
    isClosed: boolean;
    /**
     * Why the player should be asked before the game goes on from here.
     */
    doubt: string | undefined;
    /**
     * What to warn of before going to the chain, if the referee cannot be had from here.
     */
    exit: string | undefined;
    words: string | undefined;
    /**
     * When the wait that those tell of ends, by the chain's clock.
     */
    until: number | undefined;
}

export interface Needs {
    /**
     * What the wallet must first send the burner of its channel.
     */
    shortfall: bigint;
    /**
     * Until when the seat's key must work.
     */
    until: number;
}

export interface Outlook {
    on: Awaiting;
    seats: number[];
    /**
     * What the chore is, as in "… is due".
     */
    chore: string | undefined;
    /**
     * What claiming the timeout would do, if that is to end a race.
     */
    warning: string | undefined;
}

export interface Pen {
    /** The move key's signature, if that key is here. */
    sign(message: Uint8Array): Uint8Array | undefined;
    /** The account that made a signature. */
    signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined;
}

export interface LiveSeat extends Pen {
    hasRelay: boolean;
    /** The seat's log, if its move key is here. */
    load(): Promise<string | undefined>;
    /** Stores a log in the place of `old`, and tells whether that was still the stored one. */
    replace(old: string, log: string): Promise<boolean>;
    /** Sends those that are new, and all after each new connection. */
    post(letters: string[]): void;
    reconnect(): void;
    /** Milliseconds by a clock that all tabs share, and that is not the device's. */
    now(): number;
}

export interface Pledged {
    referee: Address;
    salt: string;
}

export interface Ply {
    /**
     * `12.` or `12...`.
     */
    label: string;
    action: string;
    written: string;
    squares: number[];
    /**
     * The position after it.
     */
    fen: string;
}

export interface Position {
    /**
     * What stands on each square, as a letter or a dot.
     */
    letters: string;
    /**
     * What each square is called. The light ones of checkers have no name.
     */
    names: string[];
    /**
     * The side of the piece on each square.
     */
    owners: (Side | undefined)[];
    /**
     * The square of a king in check.
     */
    check: number | undefined;
    /**
     * The pieces of which one must capture.
     */
    forced: number[];
    white: Captures;
    black: Captures;
}

export interface Profile {
    points: number;
    rung: Rung;
    next: Rung | undefined;
    /**
     * The rank that its badge shows, once that is minted.
     */
    badge: string | undefined;
    games: Tally[];
}

export interface Race {
    racers: Racer[];
    round: number;
    isRapid: boolean;
}

export interface Racer {
    /**
     * The tile that each progress stands for.
     */
    tiles: number[];
    vehicles: Vehicle[];
    skills: Cooldown[];
}

export interface Reader {
    /** Calls a function of the runtime in a block, or else in the newest that is known. */
    view(name: string, input: Uint8Array, block?: number): Promise<Uint8Array>;
    /** The same in the node's own best block, for a call that is about to be sent. */
    rehearse(name: string, input: Uint8Array): Promise<Uint8Array>;
    /** The runtime's error with which these bytes begin. */
    describe(error: Uint8Array): Failure;
    balance(account: Address): Promise<bigint>;
    events(block: number): Promise<Events>;
    /** What the site's index has of a game's events. */
    recall(contract: Address, id: number): Promise<unknown[]>;
    time(block: number): Promise<number>;
    best(): number;
    tariff(): Promise<Tariff>;
    now(): number;
}

export interface Refusal {
    code: number;
    message: string;
    detail: string;
}

export interface Rhascau {
    race: Race;
    presence: ('awaited' | 'present' | 'absent' | 'returning' | 'resigned')[];
    /**
     * The seat whose turn it is.
     */
    mover: number | undefined;
    turnSeconds: number;
    isCasual: boolean;
}

export interface Rung {
    rank: string;
    /**
     * The points at which it begins.
     */
    from: number;
}

export interface Seat {
    wallet: Address;
    /**
     * The burner that may act for it, and until when.
     */
    key: Address | undefined;
    keyExpiresAt: number;
    stake: bigint;
}

export interface Settings {
    feeAccount: Address;
    feeBps: number;
    lobbySeconds: number;
    graceSeconds: number;
    paused: boolean;
}

export interface Shift {
    code: string;
    from: number;
    to: number;
    count: number;
}

export interface Signed {
    extrinsic: string;
    specVersion: number;
}

export interface Stack {
    hidden: number;
    /**
     * The face-up cards, with the top one last.
     */
    cards: Card[];
    /**
     * Whether a hidden card is about to be turned.
     */
    isDue: boolean;
}

export interface Suite {
    manager: Address;
    registry: Address;
    /**
     * The oldest first.
     */
    gameContracts: GameContract[];
    others: Other[];
    /**
     * The contract at which tournaments are held.
     */
    tournament?: Address;
}

export interface Table {
    stage: Stage;
    seats: Seat[];
    invited: Address[];
    minStake: bigint;
    /**
     * What the seats have staked.
     */
    pot: bigint;
    feeBps: number;
    deadline: number;
    isRanked: boolean;
    isReported: boolean;
    end: End | undefined;
}

export interface Tally {
    kind: Kind;
    played: number;
    won: number;
    drawn: number;
    rating: number | undefined;
}

export interface Tips {
    best: BlockRef;
    settled: BlockRef;
    /**
     * That of the best block.
     */
    time: number;
}

export interface Unsigned {
    call: RuntimeCall;
    signer: Address;
    /**
     * What to call it, if the wallet extension is to sign.
     */
    prompt: string | undefined;
    nonce: number;
    /**
     * It is valid for `lifetime` blocks after this one.
     */
    anchor: BlockRef;
    lifetime: number;
}

export interface Vehicle {
    name: string;
    /**
     * How far it has come, unless it is in its base.
     */
    progress: number | undefined;
    isRooted: boolean;
}

export interface Verdict {
    finding: Finding;
    /**
     * What was found to be right, why there is nothing to check, or what is wrong.
     */
    words: string;
    /**
     * Each roll, card or round, as it was worked out.
     */
    draws: string[];
}

export interface Wiring {
    owner: Address;
    dailyCap: number;
    minDeposit: bigint;
    checks: Check[];
}

export interface Wished {
    proposal: Proposal;
    /**
     * Those whom it names, or a link's host. A seek has none.
     */
    players: Address[];
    isLink: boolean;
    isSlow: boolean;
    seats: number;
}

export type Action = { create: { gameContract: GameContract; setup: Setup; stake: bigint; casual: boolean; invited: Address[]; feeBps?: number } } | { play: { gameRef: GameRef; act: Act } } | { openChannel: { burner: Address; deposit: bigint; float: bigint; until: number; consent: string } } | { topUp: { amount: bigint } } | { limit: { until: number; allowance?: bigint } } | "giveBack" | "closeChannel" | { transfer: { to: Address; amount?: bigint } } | { withdraw: { contract: Address } } | "mintBadge" | "upgradeBadge" | { giveCrate: { collection: Address; id: number; to: Address } } | { administer: OwnerAction } | { tournament: string };

export type Awaiting = "players" | "seats" | "dealer" | "chore" | "nothing";

export type Awards = Award[];

export type Bests = Best[];

export type Contact = { tap: number } | { drop: [number, number] } | { promote: string } | "turn" | "look";

export type Crates = Crate[];

export type Events = Event[];

export type Fate = "won" | "lost" | "drawn" | "calledOff";

export type Favour = "character" | "fill";

export type Finding = "checked" | "unchecked" | "failed";

export type Frames = Frame[];

export type Heroes = Hero[];

export type Kind = 'chess' | 'checkers' | 'rhascau' | 'solitaire' | 'gangwars' | 'other';

export type Leaderboard = Leader[];

export type Listing = "active" | "retired" | "revoked";

export type NoteShelf = 'pending' | 'unfinal' | 'requests' | 'told';
/** What every tab shares of one wallet. */
export interface Notes {
    wallet: Address;
    names(shelf: NoteShelf): string[];
    get(shelf: NoteShelf, name: string): string | undefined;
    /** `what` is shown while the note is pending. */
    put(shelf: NoteShelf, name: string, note: string, what?: string): void;
    remove(shelf: NoteShelf, name: string): void;
    /** Takes a lock, and gives the way to let it go. Unless it may queue, it gives nothing if another has it. */
    lock(name: string, mayQueue: boolean): Promise<(() => void) | undefined>;
    isLocked(name: string): Promise<boolean>;
    hasKey(account: Address): boolean;
    /** 16 bytes in hex that nobody can guess, and that have never been used. */
    fresh(): string;
    tell(news: string, isFailure: boolean): void;
}

export type OwnerAction = { settings: { contract: Address; feeAccount?: Address; feeBps?: number; lobbySeconds?: number; graceSeconds?: number; paused?: boolean } } | { listing: { contract: Address; listing: Listing } } | { dealer: { contract: Address; dealer: Address; listed: boolean } } | { price: { contract: Address; price: bigint } } | { attestor: { contract: Address; attestor: Address } } | { limits: { cap?: number; deposit?: bigint } };

export type Power = "dash" | "root" | "bonus" | "destroy";

export type RuntimeCall = { type: "contract"; contract: Address; value: bigint; data: string; refTime: bigint; proofSize: bigint; depositLimit: bigint } | { type: "transfer"; to: Address; amount: bigint } | { type: "sweep"; to: Address } | { type: "nothing" };

export type Side = "white" | "black";

export type Stage = "open" | "playing" | "ended";

export type Touches = Touch[];


/**
 * The engine's session of one live game. It takes one event at a time.
 */
export class LiveDriver {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Takes up a game, for the holder of a seat or with none for a spectator.
     */
    static open(game: Seen, seat: number | null | undefined, host: LiveSeat): Promise<LiveDriver>;
    /**
     * Takes an event, and gives the game if there is something new to show.
     */
    take(event: LiveEvent): Promise<LiveState | undefined>;
}

/**
 * Keeps an old note's transaction for `resume` to send. If its outcome `is_owed`, that tells it.
 */
export function adoptNote(old: OldNote, is_owed: boolean, manager: string, notes: Notes): void;

/**
 * An amount as a decimal number, exactly.
 */
export function amountText(amount: bigint): string;

/**
 * A battle. `names` are what its seats are called.
 */
export function battleOf(game: Seen, names: string[]): Battle;

/**
 * Why cards cannot go from one place to another: so many of them, if that is said.
 */
export function cardObjection(game: Seen, codes: string[], from: number, to: number, count?: number | null): string;

/**
 * Refuses players that a wallet has not wished for, and then a table that is not theirs.
 */
export function checkMatch(code: string, wallet: string, players: string[], white: boolean, table?: Seen | null): void;

export function clockText(millis: number): string;

/**
 * Names the chain that everything else reads.
 */
export function connect(reader: Reader, symbol: string, decimals: number): void;

/**
 * What a burner signs to act for a wallet.
 */
export function consentMessage(manager: string, wallet: string, expires_at: number): Uint8Array;

/**
 * What a crate is good for.
 */
export function crateWords(): string;

/**
 * Whether an account can deal live games at a contract.
 */
export function dealsLive(contract: string, dealer: string): Promise<boolean>;

/**
 * A game as if a dealer's answer were on the chain.
 */
export function dealtOn(game: Seen, progress: string): Game;

export function describe(kind: Kind): Description;

/**
 * Why giving something to an address needs a yes, if it does.
 */
export function doubtAbout(text: string): string | undefined;

export function draftOf(game: Seen, me: Me, codes: string[]): Draft;

/**
 * A duel, with its clocks as they stand now.
 */
export function duelOf(game: Seen): Duel;

/**
 * A game from an index: its state, and what is live of it.
 */
export function gameFrom(game_ref: GameRef, bytes: string, live?: string | null): Game;

/**
 * Whether a contract has live games.
 */
export function hasLiveGames(contract: string): Promise<boolean>;

/**
 * Checks a dealer's answer, and gives the one to keep.
 */
export function hearDealer(cards: string, known: string | null | undefined, heard: string, pen: Pen): string;

export function heroOf(ticket: Ticket): Hero;

/**
 * Whether a contract answers as a duel does.
 */
export function isDuel(contract: string): Promise<boolean>;

/**
 * Whether a wallet, or with none a newcomer, can take a seat.
 */
export function isFreeFor(game: Seen, wallet?: string | null): boolean;

export function isTooLongForBots(clock: Clock): boolean;

export function layoutOf(game: Seen, codes: string[]): Layout;

/**
 * The names of the bots' levels, from the weakest.
 */
export function levels(): string[];

/**
 * Some moves from a position.
 */
export function lineOf(kind: Kind, start: string, actions: string[]): Line;

/**
 * A seek with no `players`, a link with a `secret`, or else a challenge. The first player is the wallet.
 */
export function makeWish(proposal: Proposal, players: string[], secret: Uint8Array | number[]): string;

/**
 * Whether a wallet that has a wish can take a seat at an open table instead.
 */
export function meetsWish(code: string, game: Seen, wallet: string): boolean;

/**
 * After how many seats that were given up a player stops waiting.
 */
export function mostTries(): number;

/**
 * The secret of a seat's move key in a refereed game, if the burner that made it is here.
 */
export function moveSeedOf(game: Seen, seat: number, me: Me): string | undefined;

/**
 * The `ref_time` and the proof for which a tariff has the fee.
 */
export function moveWeight(): BigUint64Array;

/**
 * What it signs to take a name, or with no `is_bot` to remove one. It refuses what is not a name.
 */
export function namingMessage(manager: string, wallet: string, time: number, name: string, is_bot?: boolean | null): Uint8Array;

/**
 * The words for what only the wallet can sign, where that is not connected.
 */
export function needsWallet(): string;

/**
 * The first log of a seat that is taken here, or of one that was taken elsewhere.
 */
export function newLog(seat: number, is_from_elsewhere: boolean): string;

/**
 * A new salt, and its move key. `fresh` is 16 bytes that have never been used.
 */
export function newMoveSeed(manager: string, me: Me, contract: string, fresh: string): Promise<Derived>;

/**
 * What a game waits for now, as a wallet sees it.
 */
export function outlook(game: Seen, wallet?: string | null): Outlook;

/**
 * An address with any prefix or in hex, as the app writes it.
 */
export function parseAddress(text: string): string;

export function parseAmount(text: string, has_comma: boolean): bigint;

/**
 * A percentage, in hundredths. None is large enough for a comma to mark its thousands.
 */
export function parsePercent(text: string): number;

/**
 * Brings an action about. It gives nothing if there was nothing to do, or if nobody asked for
 * it and it needs the wallet.
 */
export function perform(asked: Asked, notes: Notes): Promise<Done | undefined>;

export function pick(grip: Grip, touch: Contact): Picked;

/**
 * What a wallet or its burner signs to ask a site for something.
 */
export function pleaMessage(favour: Favour, game_ref: GameRef, wallet: string): Uint8Array;

/**
 * A move that is yet to be sent.
 */
export function plyOf(kind: Kind, fen: string, action: string): Ply;

export function positionOf(kind: Kind, fen: string): Position;

/**
 * What a game earned each player, once it has been reported.
 */
export function readAwards(ranks: string, game_ref: GameRef): Promise<Awards>;

export function readBests(contract: string, wallet: string): Promise<Bests>;

/**
 * The milliseconds that a block accounts for in a contract's games, if they make up for halts.
 */
export function readBlockAllowance(contract: string): Promise<number | undefined>;

/**
 * A game's board, as its contract draws it.
 */
export function readBoard(game_ref: GameRef): Promise<string>;

/**
 * A wallet's crates, in the collection of a contract of Gangwars, which may be known.
 */
export function readCrates(contract: string, wallet: string, known?: string | null): Promise<Crates>;

/**
 * What a listed contract holds for a wallet to withdraw.
 */
export function readCredit(contract: string, wallet: string): Promise<bigint>;

/**
 * Every roll that has been played, with what was done with it.
 */
export function readFrames(game: Seen): Promise<Frames>;

/**
 * A game as it stands in a collection, given any `events` and `awards` that an index has.
 */
export function readFullRecord(game_ref: GameRef, link: string, events: unknown[], awards: unknown[], people: unknown[]): Promise<string>;

export function readFunds(manager: string, wallet: string): Promise<Funds>;

export function readGame(game_ref: GameRef): Promise<Game>;

/**
 * So many of a wallet's newest games, and with `known` all but the first so many that it played.
 */
export function readGamesOf(game_contract: GameContract, wallet: string, count: number, known?: number | null): Promise<History>;

/**
 * Why a clock is too fast for moves on a contract's chain, if it is.
 */
export function readHaste(contract: string, clock: Clock): Promise<string | undefined>;

export function readLeaderboard(ranks: string): Promise<Leaderboard>;

export function readLine(game: Seen): Promise<Line>;

/**
 * A live game, for its player or with none for a spectator.
 */
export function readLiveCards(game_ref: GameRef, me?: Me | null): Promise<LiveCards>;

/**
 * Whether the contract would let a seat call its game off. An older one never does.
 */
export function readMayCallOff(game: Seen, seat: number): Promise<boolean>;

/**
 * The action for a move as people write it.
 */
export function readMove(kind: Kind, fen: string, typed: string): string;

/**
 * All the tables that have a free seat.
 */
export function readOpenTables(game_contract: GameContract): Promise<History>;

export function readProfile(ranks: string, wallet: string): Promise<Profile>;

/**
 * The game as PGN or PDN. While it is off the chain, its moves are those of a log. `people`
 * are those of its players who have names.
 */
export function readRecord(game: Seen, people: unknown[], log?: string | null): Promise<string>;

/**
 * The wish that each player of an ended game has for a rematch.
 */
export function readRematch(game_ref: GameRef): Promise<string>;

export function readSuite(manager: string): Promise<Suite>;

export function readTerms(game_contract: GameContract): Promise<Terms>;

/**
 * The newest tournaments of a wallet's, or with none of those that have not ended. Any that
 * ended before a moment are left out.
 */
export function readTournaments(contract: string, wallet: string | null | undefined, since: number, most: number): Promise<Uint32Array>;

/**
 * What a fork could still undo of a game's money, in words, given the newest final block.
 */
export function readUnsettled(game: Seen, settled: number): Promise<string | undefined>;

export function readVerdict(game: Seen): Promise<Verdict>;

export function readWiring(suite: Suite): Promise<Wiring>;

export function readWish(code: string, wallet?: string | null): Wished;

/**
 * Sends what a closed tab has left or a fork has dropped, and tells what came of it.
 * `recorded` gives the transactions that the node was told to keep, the oldest first.
 */
export function resume(notes: Notes, recorded: () => string[]): Promise<void>;

export function rhascauOf(game: Seen): Rhascau;

/**
 * The root that a wallet whose key is here lends to a burner, in hex.
 */
export function rootFor(me: Me, burner: string): string;

/**
 * The path under which a wallet's key derives its secret.
 */
export function rootsPurpose(): string;

/**
 * The characters of casual battles, by their numbers.
 */
export function rosterHeroes(): Heroes;

/**
 * Names the node through which everything is sent.
 */
export function sendThrough(node: Node): void;

/**
 * The next transcript, unless it is too long for a live game.
 */
export function signCards(cards: string, known: string | null | undefined, codes: string[], gives_up: boolean, pen: Pen): string | undefined;

/**
 * What a wallet or its burner signs to be known to the matchmaker.
 */
export function signInMessage(manager: string, wallet: string, nonce: string): Uint8Array;

export function startOf(kind: Kind): string;

/**
 * A race before its first turn.
 */
export function startingRace(): Race;

/**
 * Whether a clock is fast enough for live play to be the better way.
 */
export function suitsLive(clock: Clock): boolean;

/**
 * An ended game for the reader in a seat, or for a spectator, given the names of its seats.
 */
export function summaryOf(game: Seen, names: string[], seat?: number | null): Summary;

/**
 * Whether a contract has refereed games.
 */
export function takesRulings(contract: string): Promise<boolean>;

/**
 * The words for any want of money.
 */
export function tooPoor(): string;

export function touches(events: Events): Touches;

/**
 * Refuses a seat that the contract would, or that the wallet cannot pay for. It gives nothing if
 * the wallet has the seat already.
 */
export function vetSeat(manager: string, me: Me, action: Action): Promise<Needs | undefined>;

export function winningsOfJoining(game: Seen): Winnings;

export function winningsOfOpening(kind: Kind, stake: bigint, fee_bps: number): Winnings;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly memcpy: (a: number, b: number, c: number) => number;
    readonly memset: (a: number, b: number, c: number) => number;
    readonly memmove: (a: number, b: number, c: number) => number;
    readonly memcmp: (a: number, b: number, c: number) => number;
    readonly __wbg_livedriver_free: (a: number, b: number) => void;
    readonly adoptNote: (a: any, b: number, c: number, d: number, e: any) => [number, number];
    readonly amountText: (a: bigint, b: bigint) => [number, number];
    readonly battleOf: (a: any, b: number, c: number) => [number, number, number];
    readonly cardObjection: (a: any, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly checkMatch: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number];
    readonly clockText: (a: number) => [number, number];
    readonly connect: (a: any, b: number, c: number, d: number) => void;
    readonly consentMessage: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly crateWords: () => [number, number];
    readonly dealsLive: (a: number, b: number, c: number, d: number) => any;
    readonly dealtOn: (a: any, b: number, c: number) => [number, number, number];
    readonly describe: (a: number, b: number) => [number, number, number];
    readonly doubtAbout: (a: number, b: number) => [number, number, number, number];
    readonly draftOf: (a: any, b: any, c: number, d: number) => [number, number, number];
    readonly duelOf: (a: any) => [number, number, number];
    readonly gameFrom: (a: any, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly hasLiveGames: (a: number, b: number) => any;
    readonly hearDealer: (a: number, b: number, c: number, d: number, e: number, f: number, g: any) => [number, number, number, number];
    readonly heroOf: (a: any) => [number, number, number];
    readonly isDuel: (a: number, b: number) => any;
    readonly isFreeFor: (a: any, b: number, c: number) => [number, number, number];
    readonly isTooLongForBots: (a: any) => [number, number, number];
    readonly layoutOf: (a: any, b: number, c: number) => [number, number, number];
    readonly levels: () => [number, number];
    readonly lineOf: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly livedriver_open: (a: any, b: number, c: any) => any;
    readonly livedriver_take: (a: number, b: any) => any;
    readonly makeWish: (a: any, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly meetsWish: (a: number, b: number, c: any, d: number, e: number) => [number, number, number];
    readonly mostTries: () => number;
    readonly moveSeedOf: (a: any, b: number, c: any) => [number, number, number, number];
    readonly moveWeight: () => [number, number];
    readonly namingMessage: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: number) => [number, number, number, number];
    readonly needsWallet: () => [number, number];
    readonly newLog: (a: number, b: number) => [number, number];
    readonly newMoveSeed: (a: number, b: number, c: any, d: number, e: number, f: number, g: number) => any;
    readonly outlook: (a: any, b: number, c: number) => [number, number, number];
    readonly parseAddress: (a: number, b: number) => [number, number, number, number];
    readonly parseAmount: (a: number, b: number, c: number) => [bigint, bigint, number, number];
    readonly parsePercent: (a: number, b: number) => [number, number, number];
    readonly perform: (a: any, b: any) => any;
    readonly pick: (a: any, b: any) => [number, number, number];
    readonly pleaMessage: (a: any, b: any, c: number, d: number) => [number, number, number, number];
    readonly plyOf: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly positionOf: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly readAwards: (a: number, b: number, c: any) => any;
    readonly readBests: (a: number, b: number, c: number, d: number) => any;
    readonly readBlockAllowance: (a: number, b: number) => any;
    readonly readBoard: (a: any) => any;
    readonly readCrates: (a: number, b: number, c: number, d: number, e: number, f: number) => any;
    readonly readCredit: (a: number, b: number, c: number, d: number) => any;
    readonly readFrames: (a: any) => any;
    readonly readFullRecord: (a: any, b: number, c: number, d: any, e: any, f: any) => any;
    readonly readFunds: (a: number, b: number, c: number, d: number) => any;
    readonly readGame: (a: any) => any;
    readonly readGamesOf: (a: any, b: number, c: number, d: number, e: number) => any;
    readonly readHaste: (a: number, b: number, c: any) => any;
    readonly readLeaderboard: (a: number, b: number) => any;
    readonly readLine: (a: any) => any;
    readonly readLiveCards: (a: any, b: number) => any;
    readonly readMayCallOff: (a: any, b: number) => any;
    readonly readMove: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly readOpenTables: (a: any) => any;
    readonly readProfile: (a: number, b: number, c: number, d: number) => any;
    readonly readRecord: (a: any, b: any, c: number, d: number) => any;
    readonly readRematch: (a: any) => any;
    readonly readSuite: (a: number, b: number) => any;
    readonly readTerms: (a: any) => any;
    readonly readTournaments: (a: number, b: number, c: number, d: number, e: number, f: number) => any;
    readonly readUnsettled: (a: any, b: number) => any;
    readonly readVerdict: (a: any) => any;
    readonly readWiring: (a: any) => any;
    readonly readWish: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly resume: (a: any, b: any) => any;
    readonly rhascauOf: (a: any) => [number, number, number];
    readonly rootFor: (a: any, b: number, c: number) => [number, number, number, number];
    readonly rootsPurpose: () => [number, number];
    readonly rosterHeroes: () => [number, number, number];
    readonly sendThrough: (a: any) => void;
    readonly signCards: (a: number, b: number, c: number, d: number, e: number, f: number, g: number, h: any) => [number, number, number, number];
    readonly signInMessage: (a: number, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly startOf: (a: number, b: number) => [number, number, number, number];
    readonly startingRace: () => [number, number, number];
    readonly suitsLive: (a: any) => [number, number, number];
    readonly summaryOf: (a: any, b: number, c: number, d: number) => [number, number, number];
    readonly takesRulings: (a: number, b: number) => any;
    readonly tooPoor: () => [number, number];
    readonly touches: (a: any) => [number, number, number];
    readonly vetSeat: (a: number, b: number, c: any, d: any) => any;
    readonly winningsOfJoining: (a: any) => [number, number, number];
    readonly winningsOfOpening: (a: number, b: number, c: bigint, d: bigint, e: number) => [number, number, number];
    readonly wasm_bindgen__convert__closures_____invoke__h6dab679c6574a4e7: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__hfd268c617f907eac: (a: number, b: number, c: any) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
