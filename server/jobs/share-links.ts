import { randomBytes } from "node:crypto";
import { HowdahError } from "../../shared/errors.ts";
import type { SharedPart, ShareLink, ShareSettings } from "../../shared/sharing.ts";
import type { Database, SqlValue } from "../db/database.ts";

type Row = Omit<ShareLink, "shows"> & { readonly shows: string };

/** Revocable, read-only capabilities, each for one job. An expired link is as good as revoked. */
export class ShareLinks {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  create(jobId: string, { shows, expireTime }: ShareSettings): ShareLink {
    checkExpiry(expireTime);
    const token = randomBytes(24).toString("base64url");
    const sql = "INSERT INTO share_links VALUES (?, ?, ?, ?, ?)";
    this.#database.run(sql, token, jobId, JSON.stringify(shows), Date.now(), expireTime);
    return this.get(token);
  }

  update(token: string, changes: Partial<ShareSettings>): ShareLink {
    const { shows, expireTime } = { ...this.get(token), ...changes };
    checkExpiry(expireTime);
    const sql = "UPDATE share_links SET shows = ?, expire_time = ? WHERE token = ?";
    this.#database.run(sql, JSON.stringify(shows), expireTime, token);
    return this.get(token);
  }

  revoke(token: string): void {
    this.get(token);
    this.#database.run("DELETE FROM share_links WHERE token = ?", token);
  }

  get(token: string): ShareLink {
    const [link] = this.#select("token = ?", token);
    if (link) return link;
    const problem = "This link has expired, was revoked or is incomplete.";
    throw new HowdahError("notFound", `${problem} Ask whoever sent it for a new one.`);
  }

  /** The links that work, newest first: one job's, or all. */
  list(jobId?: string): ShareLink[] {
    return jobId === undefined ? this.#select("TRUE") : this.#select("job_id = ?", jobId);
  }

  #select(condition: string, ...values: SqlValue[]): ShareLink[] {
    const rows = this.#database.all<Row>(
      `SELECT token, job_id AS jobId, name AS jobName, shows,
              create_time AS createTime, expire_time AS expireTime
       FROM share_links JOIN jobs ON jobs.id = job_id
       WHERE (expire_time IS NULL OR expire_time > ?) AND ${condition}
       ORDER BY share_links.rowid DESC`,
      Date.now(),
      ...values,
    );
    return rows.map((row) => ({ ...row, shows: JSON.parse(row.shows) as SharedPart[] }));
  }
}

function checkExpiry(expireTime: number | null): void {
  if (expireTime !== null && expireTime <= Date.now()) {
    const advice = "Give epoch milliseconds, or null for never.";
    throw new HowdahError("badRequest", `expireTime is in the past. ${advice}`);
  }
}
