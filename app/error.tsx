"use client";

import type { ReactNode } from "react";
import { links } from "@/lib/base/links";

/** Shown when a view throws. It renders in the browser, which has no translator, so the text is in both languages. */
export default function Failed(): ReactNode {
  return (
    <main className="mx-auto my-16 max-w-xl space-y-3 rounded-lg border border-l-4 border-l-bad bg-surface p-6">
      <h1 className="text-lg font-semibold">
        This page could not be drawn <span lang="zh-CN">无法显示此页面</span>
      </h1>
      <p>
        The fault is the console’s, and its terminal has the cause. The verdict is also in{" "}
        <code>hermit-console diagnose</code>.
      </p>
      <p lang="zh-CN">
        这是控制台自身的问题，原因见其终端输出。也可以用 <code>hermit-console diagnose</code> 查看结论。
      </p>
      <a href={links.verdict} className="button">
        Verdict <span lang="zh-CN">结论</span>
      </a>
    </main>
  );
}
