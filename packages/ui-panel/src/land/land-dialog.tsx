import { MAX_COMMIT_MESSAGE, type Worktree } from "@openclaw/worktrees-core/protocol";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useRepository } from "../create/fields.tsx";
import { useAction, useRead } from "../data/calls.ts";
import { withHint } from "../data/failure.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Combobox } from "../ui/combobox.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Progress } from "../ui/progress.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { describeLanding, FORM_HINTS } from "./outcome.tsx";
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

  async function landAsShown(): Promise<void> {
    const latest = await work.refetch({ throwOnError: true });
    if (latest.data?.commits[0]?.id !== work.data?.commits[0]?.id)
      throw new Error("Its commits have changed since they were listed. Look at them, then land it again.");
    const params = {
      id,
      squash,
      ...(into.trim() && { into: into.trim() }),
      ...(squash && message.trim() && { message }),
    };
    const result = await land
      .mutateAsync(params)
      .catch((error) => Promise.reject(withHint(error, FORM_HINTS)));
    onClose();
    notify(describeLanding(worktree, result));
  }
  const attempt = useMutation({ mutationFn: landAsShown });
  const failure = useDialogFailure(`Could not land ${name}`, attempt);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    attempt.mutateAsync().catch(failure.report);
  }

  return (
    <Dialog
      title={`Land ${name}`}
      description="Rebases its commits on a local branch, moves that branch forward, and removes the worktree. Nothing is pushed."
      busy={attempt.isPending}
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
        <DialogActions busy={attempt.isPending} onClose={onClose}>
          <Button
            type="submit"
            variant="primary"
            blocked={blocked ?? (work.data ? undefined : "Wait for the list of its commits.")}
            busy={attempt.isPending}
          >
            Land
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
