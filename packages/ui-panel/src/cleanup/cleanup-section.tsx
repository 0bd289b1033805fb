import { type CleanupLimits, cleanupLimitsSchema, formatBytes, GiB } from "@openclaw/worktrees-core/protocol";
import { useQueryClient } from "@tanstack/react-query";
import { Sparkles } from "lucide-react";
import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { useAction, useRead } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { FailureNotice } from "../ui/notice.tsx";
import { Gauge } from "./gauge.tsx";

type Limit = keyof CleanupLimits;

const RULES: Record<Limit, string> = {
  maxCount: "The count must be a whole number, or empty for no limit.",
  maxTotalSizeGb: "The size must be a number of GiB, such as 2.5, or empty for no limit.",
};

export function CleanupSection(): ReactNode {
  const { blocked, connected, open, notify } = usePanel();
  const titleId = useId();
  const cache = useQueryClient();
  const query = useRead("worktrees.cleanup.get", {});
  const save = useAction("worktrees.cleanup.set");
  // Only edited limits are held and sent, so a change to the other from elsewhere is not undone.
  const [edits, setEdits] = useState<Partial<Record<Limit, string>>>({});
  const changes = Object.entries(edits).map(([key, text]) => [key as Limit, Number(text)] as const);
  const invalid = changes
    .filter(([key, value]) => !cleanupLimitsSchema.shape[key].safeParse(value).success)
    .map(([key]) => key);
  const problem = invalid[0] && RULES[invalid[0]];
  const { usage, limits } = query.data ?? {};

  const field = (key: Limit) => ({
    limit: edits[key] ?? String(limits?.[key] || ""),
    invalid: invalid.includes(key),
    blocked,
    onChange: (text: string) => setEdits({ ...edits, [key]: text }),
  });

  function discard(): void {
    setEdits({});
    save.reset();
  }

  const unsaved = changes.length > 0 ? { limits: Object.fromEntries(changes), onSaved: discard } : undefined;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    save.mutate(Object.fromEntries(changes), {
      onSuccess: (saved) => {
        cache.setQueryData(["worktrees.cleanup.get", {}], { usage, limits: saved.limits });
        setEdits({});
        notify({ tone: "success", title: "Limits saved", children: "They apply from the next cleanup." });
      },
    });
  }

  return (
    <form className="ocw-card ocw-cleanup" aria-labelledby={titleId} onSubmit={submit}>
      <div>
        <h2 id={titleId} className="ocw-subtitle">
          Cleanup
        </h2>
        <p className="ocw-hint">
          Saves and removes idle agent worktrees every hour. Manual ones stay. Disk use includes snapshots.
        </p>
      </div>
      {usage ? (
        <>
          <Gauge
            label="Worktree count"
            reading={[String(usage.count), "active"]}
            used={usage.count}
            {...field("maxCount")}
          />
          <Gauge
            label="Disk use"
            reading={[formatBytes(usage.totalBytes), usage.mayUseLess ? "at most" : ""]}
            used={usage.totalBytes / GiB}
            unit="GiB"
            {...field("maxTotalSizeGb")}
          />
        </>
      ) : (
        <>
          <span className={query.isPending ? "ocw-skeleton" : ""} />
          <span className={query.isPending ? "ocw-skeleton" : ""} />
        </>
      )}
      <Button icon={Sparkles} blocked={problem} onClick={() => open({ kind: "cleanup", unsaved })}>
        {blocked ? "Preview cleanup" : "Clean up now"}
      </Button>
      {changes.length > 0 && (
        <div className="ocw-cleanup-wide ocw-actions">
          <p className="ocw-hint" data-tone={problem ? "danger" : "neutral"} aria-live="polite">
            {problem ?? "A limit is a target for cleanup. It never blocks a new worktree."}
          </p>
          <Button onClick={discard}>Discard</Button>
          <Button type="submit" variant="primary" blocked={blocked ?? problem} busy={save.isPending}>
            Save limits
          </Button>
        </div>
      )}
      {(save.error || (connected && query.error)) && (
        <div className="ocw-cleanup-wide">
          {save.error && <FailureNotice title="Could not save the limits" error={save.error} />}
          {query.error && (
            <FailureNotice title="Could not read the limits" error={query.error} onRetry={query.refetch} />
          )}
        </div>
      )}
    </form>
  );
}
