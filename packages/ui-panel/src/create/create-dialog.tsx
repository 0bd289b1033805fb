import type { BranchesResult, MethodResult, Worktree } from "@openclaw/worktrees-core/protocol";
import type { UseQueryResult } from "@tanstack/react-query";
import { type ReactNode, type SubmitEvent, useState } from "react";
import { failureOf } from "../data/failure.ts";
import { type CreateDraft, usePanel } from "../panel-context.ts";
import { Button } from "../ui/button.tsx";
import { Combobox, type Option } from "../ui/combobox.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { DialogActions } from "../ui/dialog-actions.tsx";
import { useDialogFailure } from "../use-dialog-failure.tsx";
import { BaseField, NameField, nameProblem, useRepository } from "./fields.tsx";
import { useStart } from "./use-creates.tsx";

type Overview = MethodResult<"worktrees.overview">;

function knownRepositories({ workspaces, worktrees }: Overview): Option[] {
  const notes = new Map<string, string | undefined>(workspaces.map(({ path, agentId }) => [path, agentId]));
  for (const { repoRoot } of worktrees) if (!notes.has(repoRoot)) notes.set(repoRoot, undefined);
  return Array.from(notes, ([value, note]) => ({ value, note }));
}

function describe(query: UseQueryResult<BranchesResult> | undefined): { hint: string; invalid: boolean } {
  if (query?.error) return { hint: failureOf(query.error).message, invalid: true };
  switch (query?.data?.repositoryStatus) {
    case "git":
      return { hint: "This is a git repository.", invalid: false };
    case "not_git":
      return { hint: "This folder is not in a git repository. Choose one that is.", invalid: true };
    case "unavailable":
      return { hint: "This folder is missing, or its repository has no commits yet.", invalid: true };
    default:
      return { hint: "The full path of a git repository, or of a folder in one.", invalid: false };
  }
}

function describeClash({ status }: Worktree): string {
  return status === "removed"
    ? "A removed worktree has that name. Restore it, purge it, or choose another name."
    : "This repository already has a worktree of that name.";
}

interface CreateDialogProps {
  overview: Overview;
  draft: CreateDraft;
  onClose(): void;
}

export function CreateDialog({ overview, draft, onClose }: CreateDialogProps): ReactNode {
  const { blocked } = usePanel();
  const repositories = knownRepositories(overview);
  const [folder, setFolder] = useState(draft.repoRoot ?? repositories[0]?.value ?? "");
  const [name, setName] = useState(draft.name ?? "");
  const [base, setBase] = useState(draft.baseRef ?? "");
  const source = folder.trim();
  const baseRef = base.trim();
  const repository = useRepository(source);
  const create = useStart("worktrees.creates.start");
  const failure = useDialogFailure("Could not create the worktree", create);

  // Once the call is made, the worktree that has the name is the one being made. This check only saves a click:
  // the Gateway refuses the name however the folder was written.
  const { isSent } = create;
  const existing = overview.worktrees.find((it) => it.repoRoot === source && it.name === name);
  const taken = existing && !isSent ? describeClash(existing) : undefined;
  const obstacle = source ? (nameProblem(name) ?? taken) : "Choose a repository.";

  const editing = (set: (text: string) => void) => (text: string) => {
    set(text);
    failure.clear();
  };

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const params = { repoRoot: source, ...(name && { name }), ...(baseRef && { baseRef }) };
    create.run(params).then(onClose, failure.report);
  }

  return (
    <Dialog
      title="New worktree"
      description="Its own branch and folder, apart from your checkout. Cleanup never removes it."
      busy={isSent}
      isForm
      onClose={onClose}
    >
      <form className="ocw-stack" onSubmit={submit}>
        <Combobox
          label="Repository"
          placeholder="/path/to/repository"
          options={repositories}
          value={folder}
          onChange={editing(setFolder)}
          {...describe(repository)}
        />
        <NameField
          value={name}
          onChange={editing(setName)}
          taken={taken}
          prefix={repository?.data?.branchPrefix}
        />
        <BaseField value={base} onChange={editing(setBase)} opensUp repository={repository?.data} />
        {failure.view}
        <DialogActions busy={isSent} onClose={onClose}>
          <Button type="submit" variant="primary" blocked={blocked ?? obstacle} busy={isSent}>
            Create
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
