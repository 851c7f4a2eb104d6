/* tslint:disable */
/* eslint-disable */

/**
 * What the last position is worth.
 */
export class Assessment {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * The best action.
     */
    best(): string | undefined;
    constructor(kind: string, fens: string[]);
    /**
     * White's prospects, from -1 to 1.
     */
    prospects(): number;
    /**
     * What is wrong with an action in this position, given the position that it leads to.
     */
    slip(action: string, after: Assessment): 'inaccuracy' | 'mistake' | 'blunder' | undefined;
    words(): string;
}

/**
 * A bot's move.
 */
export function chooseMove(kind: string, level: string, fens: string[], seed: number): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_assessment_free: (a: number, b: number) => void;
    readonly memcpy: (a: number, b: number, c: number) => number;
    readonly assessment_best: (a: number) => [number, number];
    readonly assessment_new: (a: number, b: number, c: number, d: number) => [number, number, number];
    readonly assessment_prospects: (a: number) => number;
    readonly assessment_slip: (a: number, b: number, c: number, d: number) => [number, number];
    readonly assessment_words: (a: number) => [number, number];
    readonly chooseMove: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => [number, number, number, number];
    readonly memset: (a: number, b: number, c: number) => number;
    readonly memcmp: (a: number, b: number, c: number) => number;
    readonly memmove: (a: number, b: number, c: number) => number;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_alloc: () => number;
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
