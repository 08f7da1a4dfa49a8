import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import { boundedTest, testNeeding } from "./needs.js";
import { defer, scratchFolder } from "./scratch.js";

const MYSQL = process.env.PARLOR_TEST_MYSQL;

/** An empty database that lasts for one test. */
export interface Database {
  /** What tells `parlor` to use it. */
  flags: string[];
  /** Runs one statement, and gives its rows as lines of tab-separated text. */
  query(sql: string): Promise<string>;
  /** All that it holds, one character a byte. */
  dump(): Promise<string>;
}

export class Sqlite implements Database {
  readonly folder: string;
  readonly flags: string[];

  constructor(t: TestContext) {
    this.folder = scratchFolder(t);
    this.flags = ["--data", this.folder];
  }

  async query(sql: string): Promise<string> {
    const flags = ["-tabs", "-cmd", ".timeout 10000"];
    const { stdout } = await promisify(execFile)("sqlite3", [...flags, join(this.folder, "parlor.db"), sql]);
    return stdout.trim();
  }

  async dump(): Promise<string> {
    return readdirSync(this.folder)
      .map((file) => readFileSync(join(this.folder, file), "latin1"))
      .join();
  }
}

/** Runs one of MariaDB's own programs as the URL's user. */
export async function runClient(url: URL, program: string, ...args: string[]): Promise<string> {
  const login = ["--no-defaults", `--host=${url.hostname}`, `--port=${url.port}`, `--user=${url.username}`];
  const env = { ...process.env, MYSQL_PWD: decodeURIComponent(url.password) };
  const all = [...login, "--default-character-set=utf8mb4", ...args];
  return (await promisify(execFile)(program, all, { env, encoding: "latin1" })).stdout;
}

export class Mysql implements Database {
  readonly url: URL;
  readonly flags: string[];
  readonly #name: string;

  private constructor(name: string) {
    this.#name = name;
    this.url = new URL(`/${name}`, MYSQL);
    this.flags = ["--database", this.url.href];
  }

  static async create(t: TestContext, stem = "parlor"): Promise<Mysql> {
    const mysql = new Mysql(`${stem}_${randomBytes(8).toString("hex")}`);
    await runClient(mysql.url, "mariadb", "--execute", `CREATE DATABASE ${mysql.#name}`);
    defer(t, () => mysql.query(`DROP DATABASE ${mysql.#name}`));
    return mysql;
  }

  async query(sql: string): Promise<string> {
    return (await runClient(this.url, "mariadb", "--skip-column-names", "--execute", sql, this.#name)).trim();
  }

  dump(): Promise<string> {
    return runClient(this.url, "mariadb-dump", "--single-transaction", this.#name);
  }

  /** The backup of docs/operations.md. */
  async backUp(file: string): Promise<void> {
    await runClient(
      this.url,
      "mariadb-dump",
      "--single-transaction",
      "--hex-blob",
      `--result-file=${file}`,
      this.#name,
    );
  }

  async restore(file: string): Promise<void> {
    await runClient(this.url, "mariadb", "--execute", `source ${file}`, this.#name);
  }
}

export function testOnMysql(name: string, body: (t: TestContext, mysql: Mysql) => Promise<void>): void {
  const test = testNeeding("PARLOR_TEST_MYSQL, which scripts/with-mariadb sets", MYSQL !== undefined);
  test(`MariaDB: ${name}`, async (t) => body(t, await Mysql.create(t)));
}

export function testOnSqlite(name: string, body: (t: TestContext, sqlite: Sqlite) => Promise<void>): void {
  boundedTest(`SQLite: ${name}`, (t) => body(t, new Sqlite(t)));
}

export function testOnEachDatabase(name: string, body: (t: TestContext, database: Database) => Promise<void>): void {
  testOnSqlite(name, body);
  testOnMysql(name, body);
}
