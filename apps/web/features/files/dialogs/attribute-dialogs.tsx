import { Group, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import type { ReactNode } from "react";
import { AttributeForm, commonValue } from "./attribute-form.tsx";
import type { ItemsDialogProps } from "./items-dialog.ts";

export function OwnerDialog(props: ItemsDialogProps): ReactNode {
  const [owner, onOwner] = useInputState(commonValue(props.items, "owner"));
  const [group, onGroup] = useInputState(commonValue(props.items, "group"));
  const ownership = { owner: owner.trim() || undefined, group: group.trim() || undefined };
  return (
    <AttributeForm
      {...props}
      attribute="owner"
      isValid={Boolean(ownership.owner ?? ownership.group)}
      change={ownership}
    >
      <Group grow>
        <TextInput
          label="Owner"
          placeholder="As it is"
          data-autofocus
          value={owner}
          onChange={onOwner}
        />
        <TextInput label="Group" placeholder="As it is" value={group} onChange={onGroup} />
      </Group>
    </AttributeForm>
  );
}

export function ReplicationDialog(props: ItemsDialogProps): ReactNode {
  const [copies, onCopies] = useInputState(
    commonValue(props.items, "replication").replace(/^0$/, ""),
  );
  return (
    <AttributeForm
      {...props}
      filesOnly
      attribute="replication"
      isValid={Number(copies) >= 1}
      change={{ replication: Number(copies) }}
    >
      <TextInput
        type="number"
        min={1}
        label="Copies of each block"
        description="Each copy needs a volume or a node of its own."
        data-autofocus
        value={copies}
        onChange={onCopies}
      />
    </AttributeForm>
  );
}
