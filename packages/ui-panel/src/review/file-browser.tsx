import type { ChangedFile, DiffParams } from "@openclaw/worktrees-core/protocol";
import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../format.ts";
import { Button } from "../ui/button.tsx";
import { Counts } from "./file-facts.tsx";
import { FileList } from "./file-list.tsx";
import { FileView } from "./file-view.tsx";

/** The list of files, beside the lines of the one that is chosen. */
export function FileBrowser({ files, params }: { files: ChangedFile[]; params: DiffParams }): ReactNode {
  const [search, setSearch] = useState("");
  const [wanted, choose] = useState<ChangedFile>();
  const matches = files.filter(({ path }) => path.toLowerCase().includes(search.trim().toLowerCase()));
  // A refresh makes new objects, and the same file is then known by its path.
  const found =
    wanted && matches.includes(wanted) ? wanted : matches.find(({ path }) => path === wanted?.path);
  const chosen = found ? matches.indexOf(found) : 0;
  const file = matches[chosen];
  const total = (key: "additions" | "deletions"): number => files.reduce((sum, it) => sum + it[key], 0);
  const step = (title: string, to: ChangedFile | undefined) => ({
    variant: "icon" as const,
    title,
    "aria-label": title,
    blocked: to ? undefined : `There is no ${title.toLowerCase()}.`,
    onClick: () => choose(to),
  });

  return (
    <div className="ocw-review">
      <div className="ocw-pane">
        <div className="ocw-pane-header">
          <strong>{counted(files.length, "file")}</strong>
          <Counts additions={total("additions")} deletions={total("deletions")} />
          <input
            className="ocw-input"
            type="search"
            aria-label="Find a file"
            placeholder="Find"
            spellCheck={false}
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
        <FileList files={matches} chosen={chosen} onChoose={choose} />
      </div>
      {file ? (
        <FileView file={file} params={params}>
          <Button icon={ChevronUp} {...step("Previous file", matches[chosen - 1])} />
          <Button icon={ChevronDown} {...step("Next file", matches[chosen + 1])} />
        </FileView>
      ) : (
        <p className="ocw-file-note">No file's path has that in it.</p>
      )}
    </div>
  );
}
