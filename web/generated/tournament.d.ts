/* tslint:disable */
/* eslint-disable */
/**
 * A new tournament, as its form has it.
 */
export interface Announcement {
    title: string;
    game: string;
    gameContract: Address;
    /**
     * With none it is a round robin.
     */
    rounds?: number;
    base: number;
    increment: number;
    entry: bigint;
    /**
     * In percent, as they were typed.
     */
    prizes: string;
    startsAt: number;
    /**
     * The referee that the site offers.
     */
    referee?: Address;
    invited: Address[];
}

/**
 * A player's round.
 */
export interface Outing {
    /**
     * Unless it is a bye.
     */
    opponent: Address | undefined;
    isWhite: boolean;
    game: number | undefined;
    /**
     * `1`, `½` or `0`, and with no game `+` or `−`.
     */
    mark: string | undefined;
}

/**
 * A runtime's error: its name in the chain's metadata, and words for it.
 */
export interface Failure {
    variant: string;
    reason: string;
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
 * Something for the wallet's client to do. A number is that of a table of the duel.
 */
export type Errand = { open: { isWhite: boolean; opponent: Address } } | { join: number } | { leave: number } | { claim: number } | { send: string };

/**
 * What a chain asks for storage, and for a call with the weight of a move.
 */
export interface Tariff {
    perItem: bigint;
    perByte: bigint;
    existential: bigint;
    perMove: bigint;
}

/** An account, in SS58 with the generic prefix. */
export type Address = string;

export interface Board {
    white: Address;
    black: Address | undefined;
    game: number | undefined;
    /**
     * White's mark and Black's.
     */
    marks: [string, string] | undefined;
}

export interface Due {
    errand: Errand;
    at: number;
}

export interface Gift {
    wallet: Address;
    amount: bigint;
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

export interface Sheet {
    id: number;
    title: string;
    game: string;
    gameContract: Address;
    isSwiss: boolean;
    /**
     * How many rounds it has, or before the start at most.
     */
    mostRounds: number;
    capacity: number;
    base: number;
    increment: number;
    window: number;
    referee: Address | undefined;
    invited: Address[];
    entry: bigint;
    pot: bigint;
    feeBps: number;
    /**
     * Each place's share, in hundredths of a percent.
     */
    prizes: number[];
    gifts: Gift[];
    stage: Stage;
    startsAt: number;
    /**
     * By when this round's players must sit.
     */
    deadline: number;
    endedAt: number | undefined;
    /**
     * Why it was called off, if it was.
     */
    calledOff: string | undefined;
    standings: Standing[];
    rounds: Board[][];
    /**
     * What to hear before paying its entry fee.
     */
    warnings: string[];
    /**
     * The parcels for entering and for leaving it.
     */
    entering: string;
    leaving: string;
    due: Due | undefined;
}

export interface Standing {
    wallet: Address;
    place: number;
    rating: number;
    points: string;
    buchholz: string;
    sonnebornBerger: number;
    /**
     * What it would be if the tournament ended now.
     */
    prize: bigint;
    isWithdrawn: boolean;
    /**
     * For each round, unless the player was not paired in it.
     */
    outings: (Outing | undefined)[];
}

export type Events = Event[];

export type Stage = "open" | "playing" | "ended";


export function announcing(contract: string, announcement: Announcement): string;

/**
 * Names the chain that everything else reads.
 */
export function connect(reader: Reader, symbol: string, decimals: number): void;

/**
 * The `ref_time` and the proof for which a tariff has the fee.
 */
export function moveWeight(): BigUint64Array;

/**
 * The words for what only the wallet can sign, where that is not connected.
 */
export function needsWallet(): string;

/**
 * FIDE's tournament report file, given some players' wallets and their names in the same order.
 */
export function readReport(contract: string, id: number, wallets: string[], names: string[]): Promise<string>;

/**
 * With a wallet, it also tells what is due from that.
 */
export function readSheet(contract: string, id: number, player?: string | null): Promise<Sheet>;

export function sponsoring(contract: string, id: number, amount: bigint): string;

/**
 * The words for any want of money.
 */
export function tooPoor(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly memcpy: (a: number, b: number, c: number) => number;
    readonly memset: (a: number, b: number, c: number) => number;
    readonly memmove: (a: number, b: number, c: number) => number;
    readonly announcing: (a: number, b: number, c: any) => [number, number, number, number];
    readonly connect: (a: any, b: number, c: number, d: number) => void;
    readonly moveWeight: () => [number, number];
    readonly needsWallet: () => [number, number];
    readonly readReport: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => any;
    readonly readSheet: (a: number, b: number, c: number, d: number, e: number) => any;
    readonly sponsoring: (a: number, b: number, c: number, d: bigint, e: bigint) => [number, number, number, number];
    readonly tooPoor: () => [number, number];
    readonly memcmp: (a: number, b: number, c: number) => number;
    readonly wasm_bindgen__convert__closures_____invoke__h6dab679c6574a4e7: (a: number, b: number, c: any, d: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__hfd268c617f907eac: (a: number, b: number, c: any) => [number, number];
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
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
