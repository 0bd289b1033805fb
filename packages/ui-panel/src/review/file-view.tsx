import {
  type ChangedFile,
  type DiffParams,
  shortId,
  type WorktreeDiff,
} from "@openclaw/worktrees-core/protocol";
import type { ReactNode } from "react";
import { useRead } from "../data/calls.ts";
import { useSettled } from "../data/use-settled.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Notice } from "../ui/notice.tsx";
import { Marks } from "./file-facts.tsx";
import { spellOutUnseen } from "./lines.ts";
import { Patch } from "./patch.tsx";

/** An arrow key that is held down passes over files without reading each. */
const BROWSING_PAUSE_MS = 80;

function whyNoLines({ files: [file] }: WorktreeDiff): string {
  if (!file) return "It no longer differs. Refresh to see the files as they are now.";
  if (file.omitted) return file.omitted === "large" ? "It is too large to show." : "It could not be read.";
  return file.binary ? "A binary file." : "No lines changed.";
}

interface FileViewProps {
  file: ChangedFile;
  params: DiffParams;
  /** The buttons that lead to other files. */
  children: ReactNode;
}

/** Each file is read on its own, so a huge one hides no other. */
export function FileView({ file, params, children }: FileViewProps): ReactNode {
  const { path, oldPath } = file;
  const enabled = useSettled(path, BROWSING_PAUSE_MS) === path;
  const diff = useRead(
    "worktrees.diff",
    { ...params, paths: oldPath ? [path, oldPath] : [path] },
    { enabled },
  );
  return (
    <div className="ocw-pane">
      <div className="ocw-pane-header">
        <h3 className="ocw-file">
          <code>{spellOutUnseen(oldPath ? `${oldPath} → ${path}` : path)}</code>
          <Marks file={file} />
        </h3>
        {children}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <section key={path} className="ocw-patch" aria-label="Lines" tabIndex={0}>
        <Loaded query={diff} what="the file">
          {(data) => (
            <>
              {data.truncated && (
                <Notice tone="warning" title="Only the start of this change fits here">
                  <p>
                    For all of it, run <code>openclaw-worktrees diff {shortId(params.id)}</code>.
                  </p>
                </Notice>
              )}
              <Patch path={path} patch={data.patch} otherwise={whyNoLines(data)} />
            </>
          )}
        </Loaded>
      </section>
    </div>
  );
}
