/** Applied in order; `PRAGMA user_version` counts those done. A released one never changes. */
export const MIGRATIONS: readonly string[] = [];
