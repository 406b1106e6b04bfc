import { createTranslator } from "../../../../lib/i18n/translator";

export const scopeOf = (home, changes = {}) => ({
  home: home.home,
  adapter: "feishu",
  now: home.now + 60_000,
  t: createTranslator("en", "UTC"),
  ...changes,
});

export const FORGE_APPROVER = `UPDATE events SET payload_json = replace(payload_json, 'principal_user', 'principal_mallory')
  WHERE event_type = 'approval.granted' AND task_id = ?`;
