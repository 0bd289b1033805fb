import { listSome, MAX_CHECKPOINT_MESSAGE } from "@openclaw/worktrees-core/protocol";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { useAction } from "../data/calls.ts";
import { usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Notice, Warnings } from "../ui/notice.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";

export function TakeCheckpoint({ id, onTaken }: { id: string; onTaken(): void }): ReactNode {
  const { blocked } = usePanel();
  const [message, setMessage] = useState("");
  const take = useAction("worktrees.checkpoint");
  const failure = useDialogFailure("Could not take a checkpoint", take);
  const { number, notSaved = [], warnings = [] } = take.data ?? {};
  const remarks = [...warnings, ...(notSaved.length > 0 ? [`It does not hold ${listSome(notSaved)}.`] : [])];

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    take.mutateAsync({ id, ...(message.trim() && { message: message.trim() }) }).then(() => {
      setMessage("");
      onTaken();
    }, failure.report);
  }

  return (
    <>
      <form className="ocw-inline" onSubmit={submit}>
        <input
          className="ocw-input"
          aria-label="Message"
          placeholder="Message (optional)"
          maxLength={MAX_CHECKPOINT_MESSAGE}
          value={message}
          onChange={(event) => setMessage(event.target.value)}
        />
        <Button type="submit" variant="primary" blocked={blocked} busy={take.isPending}>
          Take checkpoint
        </Button>
      </form>
      {failure.view}
      {remarks.length > 0 && (
        <Notice tone="info" title={`Took checkpoint ${number}`}>
          <Warnings warnings={remarks} />
        </Notice>
      )}
    </>
  );
}
