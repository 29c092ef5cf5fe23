import { TextInput } from "@mantine/core";
import { Waypoints } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { chosenRow, followLink } from "../../../lib/following.ts";
import { useIsReadOnly } from "../../../lib/place.ts";

/** For a row that is not among those shown. */
export function FollowBox({ job }: { readonly job: string }): ReactNode {
  const navigate = useNavigate();
  const [text, setText] = useState("");
  if (useIsReadOnly()) return null;
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const link = followLink({ job, text });
        chosenRow.set(link);
        void navigate(link);
      }}
    >
      <TextInput
        required
        mt={6}
        size="xs"
        aria-label="Key to follow"
        placeholder="Follow a key: type it, or paste a row"
        leftSection={<Waypoints size={13} />}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </form>
  );
}
