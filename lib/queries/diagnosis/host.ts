// Reads evidence from outside the home: the free disk space, and the chats that homes in sibling folders also serve.

import fs from "node:fs";
import path from "node:path";
import { uniq } from "es-toolkit";
import { DAY } from "@/lib/base/durations";
import { resolveSymlinksIfPossible } from "@/lib/base/files";
import { valueOr } from "@/lib/base/source";
import type { ChatInAnotherHome, DiskSpace } from "@/lib/diagnosis/evidence";
import type { Exchange } from "@/lib/hermit/exchanges";
import { environmentForFolder, HOME_FOLDER_BY_ENVIRONMENT, type Home, homesFromFolders } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getTaskPage } from "@/lib/hermit/ledger/tasks";

export function readDiskSpace(home: Home): DiskSpace | null {
  try {
    const { bavail, bsize, files, ffree } = fs.statfsSync(home.path);
    return { freeBytes: bavail * bsize, freeInodes: files > 0 ? ffree : null };
  } catch {
    return null;
  }
}

const SHARED_CHAT_LOOKBACK = 7 * DAY;

export function readChatsSharedWithOtherHomes(home: Home, exchanges: Exchange[], now: number): ChatInAnotherHome[] {
  if (!environmentForFolder(home.path) || exchanges.length === 0) return [];
  const folders = Object.values(HOME_FOLDER_BY_ENVIRONMENT).map((name) => path.join(path.dirname(home.path), name));
  const siblings = homesFromFolders(
    folders.filter((folder) => resolveSymlinksIfPossible(folder) !== resolveSymlinksIfPossible(home.path)),
  );
  const chats = uniq(exchanges.map(({ conversationId }) => conversationId));
  const own = new Set(exchanges.map(({ taskId }) => taskId));
  return siblings.flatMap((sibling) => {
    const newest = readLedger({ ...sibling, copy: home.copy }, (ledger) =>
      chats.flatMap(
        (conversationId) => getTaskPage(ledger, { conversationId, from: now - SHARED_CHAT_LOOKBACK }, 1).rows,
      ),
    );
    // Ignore tasks that both homes have. They show that one home is a copy, not that two bots listen to the same chat.
    const tasks = valueOr(newest, []).filter(({ id }) => !own.has(id));
    return tasks
      .slice(0, 1)
      .map(({ id, conversationId, createdAt }) => ({ home: sibling.name, conversationId, taskId: id, at: createdAt }));
  });
}
