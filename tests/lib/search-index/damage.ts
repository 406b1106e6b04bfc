import fs from "node:fs";
import path from "node:path";

/** Overwrites the page of a stopped home's ledger that holds this answer. */
export function damagePageWithAnswer(home, answer) {
  const file = path.join(home.path, "kernel/state.db");
  const bytes = fs.readFileSync(file);
  const page = bytes.indexOf(`"result_text":"${answer}"`) & ~4095;
  fs.writeFileSync(file, bytes.fill(7, page, page + 4096));
}
