import Sqlite from "libsql";
import { HowdahError } from "../../shared/errors.ts";
import { Ballast } from "./ballast.ts";
import { newerFormat } from "./format.ts";
import { MIGRATIONS } from "./migrations/index.ts";

/** No booleans: binding one aborts the process. */
export type SqlValue = string | number | bigint | Buffer | null;

/** How long a commit waits for more company, if the last had some. A lone writer never waits. */
const GATHER_MS = 1;
const CROWDED_MS = 5;

class DiskFullError extends HowdahError {}

interface PendingWrite {
  readonly work: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

/** The one door to SQLite. Statements are cached, and values are always bound as an array. */
export class Database {
  readonly #file: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<[SqlValue[]]>>();
  readonly #pending: PendingWrite[] = [];
  readonly #ballast: Ballast;
  readonly #onRollback: (() => void)[] = [];
  #depth = 0;
  #crowdedUntil = 0;
  #isClosed = false;

  constructor(file: string) {
    this.#file = file;
    this.#ballast = new Ballast(`${file}-ballast`);
    this.#sqlite = new Sqlite(file);
    const version = this.get<{ user_version: number }>("PRAGMA user_version")!.user_version;
    if (version > MIGRATIONS.length) {
      this.close();
      throw newerFormat(file);
    }
    this.#sqlite.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    this.#sqlite.exec("PRAGMA foreign_keys = ON");
    MIGRATIONS.slice(version).forEach((migration, index) => {
      this.transaction(() => {
        this.#sqlite.exec(migration);
        this.#sqlite.exec(`PRAGMA user_version = ${version + index + 1}`);
      });
    });
    // The file's own header must tell its format, for `refuseNewerFormat`.
    if (version < MIGRATIONS.length) this.#sqlite.exec("PRAGMA wal_checkpoint");
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.#statement(sql).all(values) as Row[];
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.#statement(sql).get(values) as Row | undefined;
  }

  run(sql: string, ...values: SqlValue[]): { changes: number; lastId: number } {
    const { changes, lastInsertRowid } = this.#statement(sql).run(values);
    return { changes, lastId: Number(lastInsertRowid) };
  }

  /** Nests: an inner transaction that throws undoes only its own work. */
  transaction<Result>(work: () => Result): Result {
    this.#checkOpen();
    const savepoint = `level${this.#depth}`;
    this.#sqlite.exec(`SAVEPOINT ${savepoint}`);
    this.#depth += 1;
    try {
      const result = work();
      this.#sqlite.exec(`RELEASE ${savepoint}`);
      return result;
    } catch (error) {
      for (const listener of this.#onRollback) listener();
      // SQLite rolls back by itself on some errors, such as a full disk.
      if (this.#sqlite.inTransaction) {
        this.#sqlite.exec(`ROLLBACK TO ${savepoint}; RELEASE ${savepoint}`);
      }
      throw explain(error);
    } finally {
      this.#depth -= 1;
    }
  }

  /** For whoever keeps rows in memory. */
  onRollback(listener: () => void): void {
    this.#onRollback.push(listener);
  }

  /**
   * A transaction that shares one sync with all the others of this turn of the event loop. `work`
   * may be run twice, so it must change nothing but the database.
   */
  write<Result>(work: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#pending.push({ work, resolve, reject }) > 1) return;
      if (performance.now() < this.#crowdedUntil) setTimeout(() => this.#flush(), GATHER_MS);
      else setImmediate(() => this.#flush());
    });
  }

  /** Copies what is committed to a new file, on a connection and a thread of its own. */
  async copyTo(file: string): Promise<void> {
    const { default: AsyncSqlite } = await import("libsql/promise");
    const reader = new AsyncSqlite(this.#file, {});
    try {
      await reader.exec(`VACUUM INTO '${file.replaceAll("'", "''")}'`);
    } finally {
      reader.close();
    }
  }

  close(): void {
    this.#flush();
    this.#isClosed = true;
    this.#statements.clear();
    this.#sqlite.close();
  }

  #flush(writes = this.#pending.splice(0)): void {
    if (writes.length === 0) return;
    try {
      const answers = this.transaction(() => writes.map((write) => this.#attempt(write)));
      this.#crowdedUntil = writes.length > 1 ? performance.now() + CROWDED_MS : 0;
      for (const answer of answers) answer();
      this.#ballast.restore();
    } catch (error) {
      if (error instanceof DiskFullError && this.#ballast.drop()) this.#flush(writes);
      else for (const { reject } of writes) reject(error);
    }
  }

  #attempt({ work, resolve, reject }: PendingWrite): () => void {
    try {
      const result = this.transaction(work);
      return () => resolve(result as never);
    } catch (error) {
      if (!this.#sqlite.inTransaction) throw error;
      return () => reject(error);
    }
  }

  /** libsql aborts the process if a closed database is used. */
  #checkOpen(): void {
    if (this.#isClosed) throw new HowdahError("io", "The server is stopping. Try again later.");
  }

  #statement(sql: string): Sqlite.Statement<[SqlValue[]]> {
    this.#checkOpen();
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#sqlite.prepare<[SqlValue[]]>(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function explain(error: unknown): unknown {
  if ((error as { code?: string }).code !== "SQLITE_FULL") return error;
  return new DiskFullError(
    "io",
    "The disk that holds Howdah's data folder is full. Free some space, then try again.",
  );
}
