import { links, withQuery } from "@/lib/base/links";
import { Failure } from "@/lib/i18n/failure";
import { AUDIT_LISTS, EFFECTS_AUDITED_FOR_APPROVAL, readAudit } from "@/lib/queries/audit/audit";
import { readFileHistory } from "@/lib/queries/audit/file";
import { setSecretRotated } from "@/lib/queries/audit/secrets";
import type { Endpoints, PageLoaders } from "../context";
import { readForm, seeOther, withHtmlErrors } from "../forms";
import { choiceParam, integerParam, parseAndRecordTimeRange } from "../params";

/**
 * The most rows to show in each list on the audit page: `alone` when one list is shown, and `together` when all are.
 */
const SECTION_ROW_LIMITS = { alone: 50, together: 8 };

export const pages = {
  "/audit": (context) => {
    const { query } = context;
    const show = choiceParam(query, "show", AUDIT_LISTS);
    return readAudit(context, {
      ...parseAndRecordTimeRange(context),
      show,
      effect: choiceParam(query, "effect", EFFECTS_AUDITED_FOR_APPROVAL),
      skip: (show && integerParam(query, "before")) || 0,
      limit: show ? SECTION_ROW_LIMITS.alone : SECTION_ROW_LIMITS.together,
    });
  },
  "/audit/file": (context) => {
    const { path } = context.query;
    if (!path) throw new Failure("bad-input", "audit.error.noPath");
    return readFileHistory(context, path, integerParam(context.query, "before"));
  },
} satisfies PageLoaders;

export const endpoints = {
  "POST /api/audit/rotations": withHtmlErrors(
    async (context, request) => {
      const form = await readForm(request);
      setSecretRotated(context, form.get("id") ?? "", !form.has("undo"));
      const { show, from, to } = context.query;
      return seeOther(context, withQuery(links.audit, { show, from, to }));
    },
    () => links.secrets,
  ),
} satisfies Endpoints;
