import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Credentials } from "../../driver/servers.js";

const KEYS = { "ECDSA P-256": "ec -pkeyopt ec_paramgen_curve:P-256", "RSA 2048": "rsa:2048" };

export type KeyType = keyof typeof KEYS;

/** Writes a self-signed certificate for localhost, and its key. */
export function makeCredentials(folder: string, type: KeyType): Credentials {
  const certificate = join(folder, `${type}.pem`);
  const key = join(folder, `${type}.key`);
  const request = `req -x509 -newkey ${KEYS[type]} -noenc -subj /CN=localhost`.split(" ");
  execFileSync("openssl", [...request, "-out", certificate, "-keyout", key], { stdio: "pipe" });
  return { certificate, key };
}
