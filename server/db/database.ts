import Sqlite from "libsql";
import { HowdahError } from "../../shared/errors.ts";
import { MIGRATIONS } from "./migrations/index.ts";

/** No booleans: binding one aborts the process. */
export type SqlValue = string | number | bigint | Buffer | null;

/** The one door to SQLite. Statements are cached, and values are always bound as an array. */
export class Database {
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<[SqlValue[]]>>();
  #depth = 0;

  constructor(file: string) {
    this.#sqlite = new Sqlite(file);
    const version = this.get<{ user_version: number }>("PRAGMA user_version")!.user_version;
    if (version > MIGRATIONS.length) {
      this.close();
      throw new HowdahError("io", `${file} was written by a newer Howdah. Upgrade to open it.`);
    }
    this.#sqlite.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
    this.#sqlite.exec("PRAGMA foreign_keys = ON");
    MIGRATIONS.slice(version).forEach((migration, index) => {
      this.transaction(() => {
        this.#sqlite.exec(migration);
        this.#sqlite.exec(`PRAGMA user_version = ${version + index + 1}`);
      });
    });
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
    const savepoint = `level${this.#depth}`;
    this.#sqlite.exec(`SAVEPOINT ${savepoint}`);
    this.#depth += 1;
    try {
      const result = work();
      this.#sqlite.exec(`RELEASE ${savepoint}`);
      return result;
    } catch (error) {
      // SQLite rolls back by itself on some errors, such as a full disk.
      if (this.#sqlite.inTransaction) {
        this.#sqlite.exec(`ROLLBACK TO ${savepoint}; RELEASE ${savepoint}`);
      }
      throw error;
    } finally {
      this.#depth -= 1;
    }
  }

  close(): void {
    this.#statements.clear();
    this.#sqlite.close();
  }

  #statement(sql: string): Sqlite.Statement<[SqlValue[]]> {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#sqlite.prepare<[SqlValue[]]>(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
