import { NotebookPen, Trash2 } from "lucide-react";
import { type ReactNode } from "react";
import { launchLink } from "../../../lib/links.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Empty } from "../../../ui/states.tsx";
import { toast } from "../../../ui/toast.tsx";
import { discardDraft, keepDraft, type KeptDraft } from "../draft/kept-drafts.ts";
import { StartRow, type ListProps } from "./start-row.tsx";
import classes from "./start.module.css";

interface DraftsProps extends ListProps {
  readonly drafts: readonly KeptDraft[];
  readonly onChanged: () => void;
}

export function Drafts({ drafts, inputs, onChanged }: DraftsProps): ReactNode {
  if (drafts.length === 0) {
    return (
      <Empty icon={NotebookPen} title="No drafts">
        Code that you have changed waits here until you save or launch it.
      </Empty>
    );
  }
  function discard({ id, draft }: KeptDraft): void {
    discardDraft(id);
    onChanged();
    const run = (): void => {
      keepDraft(id, draft);
      onChanged();
    };
    toast("Discarded the draft.", { action: { label: "Undo", run } });
  }
  return (
    <ul aria-label="Drafts" className={classes.rows}>
      {drafts.map((kept) => {
        const name = kept.draft.code?.sources.map((file) => file.name).join(", ") || "streaming";
        const action = (
          <IconButton icon={Trash2} label={`Discard ${name}`} onClick={() => discard(kept)} />
        );
        return (
          <StartRow
            key={kept.id}
            to={launchLink({ draft: kept.id, inputs })}
            name={name}
            time={kept.time}
            action={action}
          >
            {kept.draft.inputs.at(0)}
          </StartRow>
        );
      })}
    </ul>
  );
}
