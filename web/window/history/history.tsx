import { useComputed, useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { HistoryItem, HistoryPage } from "../../../server/protocol/page-calls.ts";
import { Button } from "../../card/buttons.tsx";
import { plural } from "../../card/format.ts";
import { useKeys } from "../../card/hooks.ts";
import { moment } from "../../card/moment.ts";
import { ReportLine } from "../../card/outcome.tsx";
import { STATUS_WORDS } from "../../card/status-words.ts";
import { Inline } from "../../card/text.tsx";
import { Words } from "../../card/words.tsx";
import { call } from "../../transport/socket.ts";
import { namedProjects } from "../agents.ts";
import { reportFault } from "../faults.ts";
import { agentSuffix, projectLabel } from "../labels.ts";
import { showsHistory } from "../navigation.ts";
import { savedAnswers, summaries } from "../requests.ts";
import { Clear } from "./clear.tsx";
import { openEntry, openedEntry, type Search, search } from "./state.ts";
import "./history.css";

export { EntryBar } from "./entry-bar.tsx";

const { locale, timeZone } = new Intl.DateTimeFormat().resolvedOptions();

const TONES: Record<string, string> = { answered: "good", approved: "good", rejected: "bad" };

function saidIn({ status, agent, answerText, comments }: HistoryItem): string {
  // Why a request was withdrawn is not something that the person said.
  if (status === "withdrawn") return answerText && `Why ${agent.name}’s request ended: ${answerText}`;
  return [answerText.replaceAll("\n", "; "), comments && `“${comments}”`].filter(Boolean).join(" · ");
}

function Row({ item, project, agent }: { item: HistoryItem; project: string; agent: string }) {
  const { id, title, status, report, at, attachments, uncollected } = item;
  const button = useRef<HTMLButtonElement>(null);
  // Back leads to the row that was opened.
  useLayoutEffect(() => {
    if (openedEntry.peek()?.id !== id) return;
    openedEntry.value = undefined;
    button.current?.focus();
  }, []);
  const facts = (
    <span class="note">
      {project} · {agent} · {moment(at)}
      {attachments > 0 && ` · ${plural(attachments, "attachment")}`}
    </span>
  );
  if (item.isMessage) {
    return (
      <li class="history-message">
        <b class="history-title">{uncollected ? `${title}, not read yet` : title}</b>
        <Words text={item.answerText} />
        {facts}
      </li>
    );
  }
  const said = [
    saidIn(item),
    item.firstAnswer !== undefined && `First answer: ${item.firstAnswer.replaceAll("\n", "; ")}`,
  ];
  return (
    <li>
      <button ref={button} type="button" class="item" onClick={() => openEntry(id)}>
        <b class="history-title" dir="auto">
          <Inline text={title} />
        </b>
        <span class="row">
          {uncollected && <span class="chip warning">Not collected</span>}
          {item.firstAnswer !== undefined && <span class="chip">Corrected</span>}
          <span class={`chip ${TONES[status] ?? ""}`}>
            {item.changesRequested ? "Changes requested" : STATUS_WORDS[status]}
          </span>
        </span>
        {said.filter(Boolean).map((text) => (
          <span key={text} class="history-said" dir="auto">
            {text}
          </span>
        ))}
        <ReportLine report={report} />
        {facts}
      </button>
    </li>
  );
}

function changeSearch(change: Partial<Search>): void {
  openedEntry.value = undefined;
  search.value = { ...search.value, page: 0, ...change };
}

/** The hub's reply to the search, kept up to date. A search may read from disk, so one runs at a time. */
function useResults(): HistoryPage | undefined {
  const results = useSignal<HistoryPage | undefined>(undefined);
  const running = useRef<Promise<unknown>>(Promise.resolve());
  const settled = useComputed(() =>
    [...summaries.value.values()]
      .flatMap(({ status, revision, state }) => (status === "pending" ? [] : `${revision} ${state}`))
      .join(),
  );
  useEffect(() => {
    const asked = search.value;
    let current = true;
    const run = async () => {
      const found = current ? await call("history", { ...asked, locale, timeZone }) : undefined;
      if (!found || !current) return;
      if (found.items.length === 0 && asked.page > 0) changeSearch({});
      else if (asked.project !== undefined && !found.projects.includes(asked.project))
        changeSearch({ project: undefined });
      else results.value = found;
    };
    running.current = running.current.then(run).catch(reportFault);
    return () => {
      current = false;
    };
  }, [search.value, settled.value]);
  return results.value;
}

export function History() {
  const box = useRef<HTMLInputElement>(null);
  const results = useResults();
  const { query, project, uncollected, page } = search.value;
  const { items = [], total = 0, pageSize = 1, projects = [] } = results ?? {};
  const isLastPage = (page + 1) * pageSize >= total;
  const labelOf = (path: string) => projectLabel(path, [...projects, ...namedProjects.value]);
  const scope = project === undefined ? undefined : { path: project, label: labelOf(project) };
  // Each run of a script is an agent of its own, and a tag on each would say nothing.
  const agents = items.map(({ agent }) => agent).filter(({ role }) => role !== "script");
  const nameOf = ({ agent }: HistoryItem) => agent.name + (agent.role === "script" ? "" : agentSuffix(agent, agents));

  useLayoutEffect(() => box.current?.focus(), []);
  useLayoutEffect(() => {
    box.current?.closest(".scroll")?.scrollTo(0, 0);
  }, [page]);
  useKeys(({ key, target }) => {
    // In the search box, Escape first empties it. In the message box, the person is busy with something else.
    const isTaken = target === box.current ? query !== "" : (target as Element).closest("footer");
    if (key === "Escape" && !isTaken) showsHistory.value = false;
  });

  return (
    <main class="card history">
      <div class="scroll">
        <div class="sheet">
          <h1>History</h1>
          <div class="history-search row">
            <input
              ref={box}
              type="search"
              aria-label="Search history"
              placeholder="Search"
              value={query}
              onInput={(event) => changeSearch({ query: event.currentTarget.value })}
            />
            <select
              aria-label="Project"
              value={project ?? ""}
              onChange={(event) => changeSearch({ project: event.currentTarget.value || undefined })}
            >
              <option value="">All projects</option>
              {projects.map((path) => (
                <option key={path} value={path}>
                  {labelOf(path)}
                </option>
              ))}
            </select>
          </div>
          {(uncollected || savedAnswers.value.length > 0) && (
            <label class="row note">
              <input
                type="checkbox"
                checked={uncollected ?? false}
                onChange={(event) => changeSearch({ uncollected: event.currentTarget.checked })}
              />
              Only answers that no agent has collected
            </label>
          )}
          {uncollected && <Clear uncollected project={scope} onCleared={() => changeSearch({})} />}
          {results && total === 0 && (
            <p class="note">{query || uncollected ? "Nothing matches." : "Nothing has been decided yet."}</p>
          )}
          <ul>
            {items.map((item) => (
              <Row key={item.id} item={item} project={labelOf(item.project)} agent={nameOf(item)} />
            ))}
          </ul>
        </div>
      </div>
      <div class="dock">
        <div class="actions row wraps">
          <Clear project={scope} onCleared={() => changeSearch({ project: undefined })} />
          <span class="note" role="status">
            {items.length > 0 && `${page * pageSize + 1}–${page * pageSize + items.length} of ${total}`}
          </span>
          {total > pageSize && (
            <>
              <Button label="Newer" disabled={page === 0} onClick={() => changeSearch({ page: page - 1 })} />
              <Button label="Older" disabled={isLastPage} onClick={() => changeSearch({ page: page + 1 })} />
            </>
          )}
        </div>
      </div>
    </main>
  );
}
