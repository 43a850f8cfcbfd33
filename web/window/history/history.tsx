import { useComputed, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { HistoryItem, HistoryPage } from "../../../server/protocol/page-calls.ts";
import { folderName, moment, STATUS_WORDS } from "../../card/format.ts";
import { useKeys } from "../../card/hooks.ts";
import { ReportLine } from "../../card/outcome.tsx";
import { Inline } from "../../card/text.tsx";
import { call } from "../../transport/socket.ts";
import { reportFault } from "../faults.ts";
import { session, show, showsHistory } from "../navigation.ts";
import { summaries } from "../requests.ts";
import "./history.css";

function Row({ item }: { item: HistoryItem }) {
  const { id, title, status, answerText, comments, report, project, agent, at } = item;
  return (
    <li>
      <button type="button" onClick={() => show(id, { chosen: true })}>
        <b class="history-title" dir="auto">
          <Inline text={title} />
        </b>
        <span class={`chip ${status}`}>{STATUS_WORDS[status]}</span>
        {(answerText || comments) && (
          <span class="history-said" dir="auto">
            {[answerText.replaceAll("\n", "; "), comments && `“${comments}”`].filter(Boolean).join(" · ")}
          </span>
        )}
        <ReportLine report={report} />
        <span class="note">
          {folderName(project)} · {agent} · {moment(at)}
        </span>
      </button>
    </li>
  );
}

function Clear({ project, onCleared }: { project?: string; onCleared(): void }) {
  const asking = useSignal(false);
  const toggle = () => {
    asking.value = !asking.value;
  };
  const clear = async () => {
    await call("clearHistory", { project }).catch(reportFault);
    if (!session.value?.isOpen.value) session.value = undefined;
    toggle();
    onCleared();
  };
  return (
    <div class="history-clear">
      <button type="button" class="button" onClick={toggle}>
        {asking.value ? "Keep it" : "Clear history"}
      </button>
      {asking.value && (
        <>
          <button type="button" class="button danger" onClick={clear}>
            Delete {project ? `the history of ${folderName(project)}` : "all history"}
          </button>
          <p class="note">Open requests and answers that no agent has collected are kept.</p>
        </>
      )}
    </div>
  );
}

export function History() {
  const search = useSignal<{ query: string; project?: string; page: number }>({ query: "", page: 0 });
  const found = useSignal<HistoryPage | undefined>(undefined);
  const box = useRef<HTMLInputElement>(null);
  const settled = useComputed(() =>
    [...summaries.value.values()].flatMap((each) => (each.status === "pending" ? [] : each.revision)).join(),
  );
  const { query, project, page } = search.value;
  const { items = [], total = 0, pageSize = 1, projects = [] } = found.value ?? {};
  const change = (part: Partial<typeof search.value>) => {
    search.value = { ...search.value, page: 0, ...part };
  };

  useLayoutEffect(() => box.current?.focus(), []);
  useEffect(() => {
    const asked = search.value;
    call("history", asked).then((result) => {
      if (asked === search.peek()) found.value = result;
    }, reportFault);
  }, [search.value, settled.value]);
  useLayoutEffect(() => box.current?.closest(".scroll")?.scrollTo(0, 0), [page]);
  useKeys(({ key }) => {
    if (key === "Escape" && query === "") showsHistory.value = false;
  });

  return (
    <main class="card history">
      <div class="scroll">
        <div class="sheet">
          <h1>History</h1>
          <div class="history-search">
            <input
              ref={box}
              type="search"
              aria-label="Search history"
              placeholder="Search"
              value={query}
              onInput={(event) => change({ query: event.currentTarget.value })}
            />
            <select
              aria-label="Project"
              value={project ?? ""}
              onChange={(event) => change({ project: event.currentTarget.value || undefined })}
            >
              <option value="">All projects</option>
              {projects.map((path) => (
                <option key={path} value={path}>
                  {projects.filter((other) => folderName(other) === folderName(path)).length > 1
                    ? path
                    : folderName(path)}
                </option>
              ))}
            </select>
          </div>
          {found.value && total === 0 && (
            <p class="note">{query ? "Nothing matches." : "Nothing has been decided yet."}</p>
          )}
          <ul>
            {items.map((item) => (
              <Row key={item.id} item={item} />
            ))}
          </ul>
        </div>
      </div>
      <div class="dock">
        <div class="actions">
          <Clear project={project} onCleared={() => change({ project: undefined })} />
          <span class="note" role="status">
            {items.length > 0 && `${page * pageSize + 1}–${page * pageSize + items.length} of ${total}`}
          </span>
          <button type="button" class="button" disabled={page === 0} onClick={() => change({ page: page - 1 })}>
            Newer
          </button>
          <button
            type="button"
            class="button"
            disabled={(page + 1) * pageSize >= total}
            onClick={() => change({ page: page + 1 })}
          >
            Older
          </button>
        </div>
      </div>
    </main>
  );
}
