export const least = (...amounts: bigint[]): bigint => amounts.reduce((kept, next) => (next - kept < 0n ? next : kept));

export const most = (...amounts: bigint[]): bigint => -least(...amounts.map((amount) => -amount));
