/* tslint:disable */
/* eslint-disable */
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
 * A game's contract.
 */
export interface Venue {
    kind: Kind;
    contract: Address;
    listing: Listing;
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
     * What has been played so far.
     */
    words: string;
}

/**
 * A wallet, and every burner that it has had in this browser, the newest first.
 */
export interface Me {
    wallet: Address;
    burners: Lent[];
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
    spot: Spot;
    bytes: string;
    live: Encoded | undefined;
}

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
     * For Gangwars.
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
export type Act = { join: { stake: bigint; moveKey?: Address } } | { settle: { book: string } } | { enlist: { recruit: Recruit } } | { move: { step: number; action: string } } | { turn: { step: number; actions: string[] } } | { cards: { step: number; moves: string[] } } | { draw: { way: DrawWay } } | "leave" | "resign" | "claimTimeout" | "comeBack" | "carryOn" | "chore" | "lend" | "recall";

/**
 * The arguments of `Contracts::call`, but for the signer.
 */
export interface ContractCall {
    contract: Address;
    value: bigint;
    data: string;
    refTime: bigint;
    proofSize: bigint;
    depositLimit: bigint;
}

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
    moves: number;
    playedMillis: number;
}

/**
 * The fighters by seat, as a round left them.
 */
export interface Scene {
    title: string;
    deeds: string[];
    attackers: number[];
    fighters: Fighter[];
}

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
 * What a seat that wants a draw can do about it.
 */
export type DrawWay = "claim" | "accept" | "offer";

/**
 * What changes a book.
 */
export type Change = { receive: string } | { overhear: (string | undefined)[] } | { tick: number } | { play: string } | { draw: string } | "resign" | "close";

/**
 * What comes of choosing squares, one after another.
 */
export interface Picked {
    /**
     * Those that stay chosen.
     */
    path: number[];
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
export type Setup = { duel: { side: Side; clock: Clock; moveKey?: Address } } | { race: { turnSeconds: number } } | { deal: { easy: boolean } } | { fight: { size: number } };

/**
 * What the chain has of a live game, or of a table that offers one.
 */
export interface Live {
    bytes: string;
    keys: Address[];
    /**
     * Whether it has gone on by ordinary moves, so that nothing signed counts any more.
     */
    isOnChain: boolean;
}

/** An account, in SS58 with the generic prefix. */
export type Address = string;

export interface Advice {
    words: string;
    codes: string[];
}

export interface Best {
    isEasy: boolean;
    played: number;
    won: number;
    fewestMoves: number;
    bestMillis: number;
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
     * What the burner holds, and can draw today.
     */
    spendable: bigint;
    expiresAt: number;
    dailyAllowance: bigint;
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

export interface Course {
    /**
     * As if every turn were on the chain.
     */
    game: Game;
    /**
     * The moves in the book.
     */
    line: Line;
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
     * Why the player should be asked before a contest is answered from here.
     */
    doubt: string | undefined;
    words: string | undefined;
    /**
     * The seat's newest letter.
     */
    letter: string | undefined;
}

export interface Crate {
    collection: Address;
    id: number;
    boost: string;
}

export interface Credit {
    venue: Venue;
    amount: bigint;
}

export interface Dealing {
    price: bigint;
    dealers: number;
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
     * Why a draw can be claimed.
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
    prize: bigint;
    fee: bigint;
}

export interface Entry {
    spot: Spot;
    table: Table;
}

export interface Fight {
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
    spot: Spot;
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
}

export interface Heat {
    race: Race;
    presence: ('awaited' | 'present' | 'absent' | 'returning' | 'resigned')[];
    /**
     * The seat whose turn it is.
     */
    mover: number | undefined;
    turnSeconds: number;
    isCasual: boolean;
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

export interface Line {
    start: string;
    plies: Ply[];
}

export interface Outlook {
    on: Awaiting;
    seats: number[];
    /**
     * What the chore is, as in "… is due".
     */
    chore: string | undefined;
}

export interface Pen {
    /** The move key's signature, if that key is here. */
    sign(message: Uint8Array): Uint8Array | undefined;
    /** The account that made a signature. */
    signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined;
}

export interface Ply {
    /**
     * `12.` or `12...`.
     */
    label: string;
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
}

export interface Post {
    seat: number;
    letter: string;
    age: number;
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
    /** Calls a function of the runtime, in the best block or in the one given. */
    call(name: string, input: Uint8Array, block?: number): Promise<Uint8Array>;
    /** Words for the runtime's error with which these bytes begin. */
    describe(error: Uint8Array): string;
    balance(account: Address): Promise<bigint>;
    events(block: number): Promise<Events>;
    time(block: number): Promise<number>;
    best(): Promise<number>;
    tariff(): Promise<Tariff>;
    now(): number;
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

export interface Spot {
    kind: Kind;
    contract: Address;
    id: number;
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

export interface Standing {
    wallet: Address;
    points: number;
    rank: string;
}

export interface Suite {
    manager: Address;
    registry: Address;
    /**
     * The oldest first.
     */
    venues: Venue[];
}

export interface Table {
    stage: Stage;
    seats: Seat[];
    invited: Address[];
    minStake: bigint;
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

export interface Vehicle {
    name: string;
    /**
     * How far it has come, unless it is in its base.
     */
    progress: number | undefined;
    isRooted: boolean;
}

export interface Verdict {
    isFair: boolean;
    /**
     * What was found to be right, or what is wrong.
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

export interface Wish {
    suite: Suite;
    me: Me;
    deed: Deed;
    /**
     * 16 bytes in hex that nobody can guess, and that have never been used.
     */
    fresh: string;
    /**
     * Whether the burner may still be given money for it.
     */
    mayRefuel: boolean;
    /**
     * The time of the best block.
     */
    blockTime: number;
}

export type Awaiting = "players" | "seats" | "dealer" | "chore" | "nothing";

export type Awards = Award[];

export type Bests = Best[];

export type Crates = Crate[];

export type Credits = Credit[];

export type Decree = { settings: { contract: Address; settings: Settings } } | { listing: { contract: Address; listing: Listing } } | { dealer: { contract: Address; dealer: Address; listed: boolean } } | { price: { contract: Address; price: bigint } } | { attestor: { contract: Address; attestor: Address } } | { limits: { cap: number; deposit: bigint } };

export type Deed = { create: { venue: Venue; setup: Setup; stake: bigint; casual: boolean; invited: Address[] } } | { play: { spot: Spot; act: Act } } | { openChannel: { burner: Address; deposit: bigint; float: bigint; until: number; consent: string } } | { topUp: { amount: bigint } } | { refill: { amount: bigint } } | { limit: { until: number; allowance: bigint } } | "closeChannel" | { withdraw: { venue: Venue } } | "mintBadge" | "upgradeBadge" | { giveCrate: { collection: Address; id: number; to: Address } } | { rule: { decree: Decree } };

export type Entries = Entry[];

export type Events = Event[];

export type Favour = "character" | "fill";

export type Frames = Frame[];

export type Games = Game[];

export type Heroes = Hero[];

export type Kind = "chess" | "checkers" | "rhascau" | "solitaire" | "gangwars";

export type Leaderboard = Standing[];

export type Listing = "active" | "retired" | "revoked";

export type Next = { step: "nothing" } | { step: "catchUp"; signer: Address } | { step: "refuel"; signer: Address; call: ContractCall } | { step: "send"; signer: Address; call: ContractCall };

export type Power = "dash" | "root" | "bonus" | "destroy";

export type Side = "white" | "black";

export type Stage = "open" | "playing" | "ended";

export type Touches = Touch[];


/**
 * An amount as a decimal number, exactly.
 */
export function amountText(amount: bigint): string;

/**
 * The block after which a new transaction is valid.
 */
export function anchor(best: number, settled: number): number;

/**
 * Why cards cannot go from one place to another.
 */
export function cardObjection(game: Seen, codes: string[], from: number, to: number): string;

/**
 * A book after a change, at a time by the device's clock.
 */
export function changeBook(game: Seen, book: string, change: Change, pen: Pen, now: number): string;

/**
 * A bot's move in the last of a game's positions.
 */
export function chooseMove(kind: Kind, level: string, fens: string[], seed: number): string;

export function clockText(millis: number): string;

/**
 * Names the chain that everything else reads.
 */
export function connect(reader: Reader, symbol: string, decimals: number): void;

/**
 * What a burner signs to act for a wallet.
 */
export function consentMessage(hub: string, wallet: string, expires_at: number): Uint8Array;

export function courseOf(game: Seen, book: string, now: number): Course;

export function draftOf(game: Seen, me: Me, codes: string[]): Draft;

/**
 * A duel, with its clocks as they stand now.
 */
export function duelOf(game: Seen): Duel;

/**
 * A battle. `names` are what its seats are called.
 */
export function fightOf(game: Seen, names: string[]): Fight;

/**
 * The game that a transaction with these events made or joined.
 */
export function gameOf(events: Events, contract: string): number | undefined;

export function hasLiveGames(contract: string): Promise<boolean>;

export function heatOf(game: Seen): Heat;

export function heroOf(ticket: Ticket): Hero;

export function layoutOf(game: Seen, codes: string[]): Layout;

/**
 * The names of the bots' levels, from the weakest.
 */
export function levels(): string[];

/**
 * For how many blocks a transaction is valid.
 */
export function lifetime(): number;

/**
 * For how many milliseconds a seat's key must still work when a live game is taken on.
 */
export function liveLasts(clock: Clock): number;

/**
 * The `ref_time` and the proof for which a tariff has the fee.
 */
export function moveWeight(): BigUint64Array;

export function newBook(seat: number, has_key: boolean): string;

/**
 * The letter in a relay's message. With none, the relay has told all that it has.
 */
export function openPost(message: string): Post | undefined;

/**
 * What a game waits for now, as a wallet sees it.
 */
export function outlook(game: Seen, wallet?: string | null): Outlook;

/**
 * An address with any prefix or in hex, as the app writes it.
 */
export function parseAddress(text: string): string;

export function parseAmount(text: string): bigint;

/**
 * Chooses squares in turn, and then the piece to promote to if one is given.
 */
export function pick(kind: Kind, fen: string, squares: Uint8Array | number[], piece?: string | null): Picked;

/**
 * What a wallet or its burner signs to ask a site for something.
 */
export function pleaMessage(favour: Favour, spot: Spot, wallet: string): Uint8Array;

/**
 * A move that is yet to be sent.
 */
export function plyOf(kind: Kind, fen: string, action: string): Ply;

export function positionOf(kind: Kind, fen: string): Position;

/**
 * The next transaction towards a deed. It refuses one that the contract would refuse.
 */
export function prepare(wish: Wish): Promise<Next>;

/**
 * What a winner gets beside their own stake, if the others have put in so much together.
 */
export function prizeOf(others: bigint, fee_bps: number): bigint;

/**
 * What a game earned each player, once it has been reported.
 */
export function readAwards(ranks: string, spot: Spot): Promise<Awards>;

export function readBests(contract: string, wallet: string): Promise<Bests>;

/**
 * A wallet's crates, in the collection of a contract of Gangwars.
 */
export function readCrates(contract: string, wallet: string): Promise<Crates>;

/**
 * What each game holds for a wallet to withdraw.
 */
export function readCredits(suite: Suite, wallet: string): Promise<Credits>;

/**
 * Every roll that has been played, with what was done with it.
 */
export function readFrames(game: Seen): Promise<Frames>;

export function readFunds(hub: string, wallet: string): Promise<Funds>;

export function readGame(spot: Spot): Promise<Game>;

/**
 * So many of a wallet's newest games.
 */
export function readGamesOf(venue: Venue, wallet: string, count: number): Promise<Entries>;

/**
 * So many of the newest games.
 */
export function readLatestGames(venue: Venue, count: number): Promise<Games>;

export function readLeaderboard(ranks: string): Promise<Leaderboard>;

export function readLine(game: Seen): Promise<Line>;

/**
 * The action for a move as people write it.
 */
export function readMove(kind: Kind, fen: string, typed: string): string;

/**
 * The newest tables that have a free seat.
 */
export function readOpenGames(venue: Venue): Promise<Games>;

export function readProfile(ranks: string, wallet: string): Promise<Profile>;

/**
 * The game as PGN or PDN. While it is off the chain, its moves are those of a book.
 */
export function readRecord(game: Seen, book?: string | null): Promise<string>;

export function readSuite(hub: string): Promise<Suite>;

export function readTerms(venue: Venue): Promise<Terms>;

/**
 * What a fork could still undo of a game's money, in words, given the newest final block.
 */
export function readUnsettled(game: Seen, settled: number): Promise<string | undefined>;

export function readVerdict(game: Seen): Promise<Verdict>;

export function readWiring(suite: Suite): Promise<Wiring>;

/**
 * The characters of casual battles, by their numbers.
 */
export function rosterHeroes(): Heroes;

export function rulesOf(kind: Kind): string;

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
 * The words for any want of money.
 */
export function tooPoor(): string;

export function touches(events: Events): Touches;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly memcpy: (a: number, b: number, c: number) => number;
    readonly memmove: (a: number, b: number, c: number) => number;
    readonly memset: (a: number, b: number, c: number) => number;
    readonly memcmp: (a: number, b: number, c: number) => number;
    readonly amountText: (a: bigint, b: bigint) => [number, number];
    readonly anchor: (a: number, b: number) => number;
    readonly cardObjection: (a: any, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly changeBook: (a: any, b: number, c: number, d: any, e: any, f: number) => [number, number, number, number];
    readonly chooseMove: (a: any, b: number, c: number, d: number, e: number, f: number) => [number, number, number, number];
    readonly clockText: (a: number) => [number, number];
    readonly connect: (a: any, b: number, c: number, d: number) => void;
    readonly consentMessage: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly courseOf: (a: any, b: number, c: number, d: number) => [number, number, number];
    readonly draftOf: (a: any, b: any, c: number, d: number) => [number, number, number];
    readonly duelOf: (a: any) => [number, number, number];
    readonly fightOf: (a: any, b: number, c: number) => [number, number, number];
    readonly gameOf: (a: any, b: number, c: number) => [number, number, number];
    readonly hasLiveGames: (a: number, b: number) => any;
    readonly heatOf: (a: any) => [number, number, number];
    readonly heroOf: (a: any) => [number, number, number];
    readonly layoutOf: (a: any, b: number, c: number) => [number, number, number];
    readonly levels: () => [number, number];
    readonly lifetime: () => number;
    readonly liveLasts: (a: any) => [number, number, number];
    readonly moveWeight: () => [number, number];
    readonly newBook: (a: number, b: number) => [number, number];
    readonly openPost: (a: number, b: number) => [number, number, number];
    readonly outlook: (a: any, b: number, c: number) => [number, number, number];
    readonly parseAddress: (a: number, b: number) => [number, number, number, number];
    readonly parseAmount: (a: number, b: number) => [bigint, bigint, number, number];
    readonly pick: (a: any, b: number, c: number, d: number, e: number, f: number) => [number, number, number];
    readonly pleaMessage: (a: any, b: any, c: number, d: number) => [number, number, number, number];
    readonly plyOf: (a: any, b: number, c: number, d: number, e: number) => [number, number, number];
    readonly positionOf: (a: any, b: number, c: number) => [number, number, number];
    readonly prepare: (a: any) => any;
    readonly prizeOf: (a: bigint, b: bigint, c: number) => [bigint, bigint];
    readonly readAwards: (a: number, b: number, c: any) => any;
    readonly readBests: (a: number, b: number, c: number, d: number) => any;
    readonly readCrates: (a: number, b: number, c: number, d: number) => any;
    readonly readCredits: (a: any, b: number, c: number) => any;
    readonly readFrames: (a: any) => any;
    readonly readFunds: (a: number, b: number, c: number, d: number) => any;
    readonly readGame: (a: any) => any;
    readonly readGamesOf: (a: any, b: number, c: number, d: number) => any;
    readonly readLatestGames: (a: any, b: number) => any;
    readonly readLeaderboard: (a: number, b: number) => any;
    readonly readLine: (a: any) => any;
    readonly readMove: (a: any, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly readOpenGames: (a: any) => any;
    readonly readProfile: (a: number, b: number, c: number, d: number) => any;
    readonly readRecord: (a: any, b: number, c: number) => any;
    readonly readSuite: (a: number, b: number) => any;
    readonly readTerms: (a: any) => any;
    readonly readUnsettled: (a: any, b: number) => any;
    readonly readVerdict: (a: any) => any;
    readonly readWiring: (a: any) => any;
    readonly rosterHeroes: () => [number, number, number];
    readonly rulesOf: (a: any) => [number, number, number, number];
    readonly startOf: (a: any) => [number, number, number, number];
    readonly startingRace: () => [number, number, number];
    readonly suitsLive: (a: any) => [number, number, number];
    readonly tooPoor: () => [number, number];
    readonly touches: (a: any) => [number, number, number];
    readonly wasm_bindgen__convert__closures_____invoke__h02726267174ba355: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__h80f4a6cf9fca6cc6: (a: number, b: number, c: any) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
