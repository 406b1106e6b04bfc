import { createHash } from "node:crypto";
import path from "node:path";
import { newHome } from "../../support/homes";

export const FIXTURES = path.join(import.meta.dirname, "../../fixtures/format-1");

export const noise = (seed, length = 32) => createHash("sha512").update(seed).digest("hex").slice(0, length);

export const SECRETS = {
  key: ["sk", "ant", "api03", noise("key", 48)].join("-"),
  password: `Zq${noise("password", 12)}`,
  bearer: `x.${noise("bearer")}`,
  ticket: noise("ticket"),
  app: `Fs${noise("app", 30)}`,
  database: `Db${noise("database", 14)}`,
};

export const MARKUP =
  '<script>alert(1)</script><img src="http://127.0.0.1:9/x" onerror=alert(2)> ![x](http://127.0.0.1:9/y) ```';

/** A home with a secret and markup in each kind of field. */
export function leakyHome(options = {}) {
  const { key, password, bearer, ticket, app, database } = SECRETS;
  const home = newHome(options).start();
  home.log(
    `connected to wss://gateway.example/ws?access_key=${ticket}&ticket=${ticket}`,
    `\x1b[33mapp_secret\x1b[0m=\x1b[32m'${app}'`,
  );
  const task = home
    .ask(`Deploy the greenhouse release, and use this key for it: ${key} ${MARKUP}`, { sender: "operator" })
    .run(`curl -H "Authorization: Bearer ${bearer}" shop.example # ${MARKUP}`, {
      stdout: `OUTPUT-MARKER\npassword=\x1b[31m${password}\x1b[0m\n${MARKUP}`,
      stderr: `postgres://shop:${database}@db.internal/shop`,
      approval: "granted",
    })
    .write("deploy.env", `API_KEY=${key}\n`, `API_KEY=${key}\nFILE-MARKER\n`)
    .answer(`The greenhouse is deployed. I logged in with ${password}. ${MARKUP}`);
  return { home: home.crash(`ValueError: rejected ${key} ${MARKUP}`), task };
}

/** The secrets of which a text holds eight characters in a row, past a key's public prefix. */
export const leaksIn = (text) =>
  Object.entries(SECRETS)
    .filter(([, secret]) =>
      secret
        .replace("sk-ant-api03-", "")
        .match(/.{8}/g)
        .some((piece) => text.includes(piece)),
    )
    .map(([name]) => name);
