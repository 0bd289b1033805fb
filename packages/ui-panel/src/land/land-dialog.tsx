import { MAX_COMMIT_MESSAGE, type Worktree } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useRepository } from "../create/fields.tsx";
import { useAction, useRead } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Combobox } from "../ui/combobox.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { describeLanding } from "./outcome.tsx";
import { WhatLands } from "./what-lands.tsx";

export function LandDialog({ worktree, onClose }: { worktree: Worktree; onClose(): void }): ReactNode {
  const { id, name, repoRoot, baseRef } = worktree;
  const { blocked, notify } = usePanel();
  const [into, setInto] = useState("");
  const [squash, setSquash] = useState(false);
  const [message, setMessage] = useState("");
  const branches = useRepository(repoRoot)?.data?.branches ?? [];
  const work = useRead("worktrees.diff", { id, patch: false });
  const land = useAction("worktrees.land");
  const failure = useDialogFailure(`Could not land ${name}`, land);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const params = {
      id,
      head: work.data?.head,
      squash,
      ...(into.trim() && { into: into.trim() }),
      ...(squash && message.trim() && { message }),
    };
    land.mutateAsync(params).then(
      (result) => {
        onClose();
        notify(describeLanding(worktree, result));
      },
      (error) => {
        failure.report(error);
        // The next try is for the commits that it has now, which a squash or a rebase may have changed too.
        void work.refetch();
      },
    );
  }

  return (
    <Dialog
      title={`Land ${name}`}
      description="Rebases its commits on a local branch, moves that branch forward, and removes the worktree. Nothing is pushed."
      busy={land.isPending}
      isForm
      onClose={onClose}
    >
      <form className="ocw-stack" onSubmit={submit} onInput={failure.clear}>
        <Loaded query={work} what="its commits">
          {(diff) => <WhatLands diff={diff} />}
        </Loaded>
        <label className="ocw-check">
          <input type="checkbox" checked={squash} onChange={(event) => setSquash(event.target.checked)} />
          Squash into one commit
        </label>
        {squash && (
          <textarea
            className="ocw-input"
            aria-label="Commit message"
            placeholder="Commit message. Empty joins those of its commits."
            maxLength={MAX_COMMIT_MESSAGE}
            value={message}
            onChange={(event) => setMessage(event.target.value)}
          />
        )}
        <Combobox
          label="Land on"
          opensUp
          placeholder="The branch that it started from"
          hint={`A local branch. It started from ${baseRef}.`}
          options={branches.flatMap(({ name, kind }) =>
            kind === "local" ? { value: name.replace(/^refs\/heads\//, "") } : [],
          )}
          value={into}
          onChange={(text) => {
            setInto(text);
            failure.clear();
          }}
        />
        {failure.view}
        <Progress action={land} />
        <DialogActions busy={land.isPending} onClose={onClose}>
          <Button
            type="submit"
            variant="primary"
            blocked={
              blocked ??
              (work.isSuccess && !work.isFetching ? undefined : "Wait for the list of its commits.")
            }
            busy={land.isPending}
          >
            Land
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
